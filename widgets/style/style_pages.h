#pragma once

#include <QList>
#include <QString>

namespace cw {

class Session;
class StylePage;

struct StylePageKind {
    const char* id;  ///< of the action that shows it
    QString title;
    Qt::Key key;
    StylePage* (*make)(Session&);
};

/// In the order of their buttons and their keys, from F5 on.
[[nodiscard]] QList<StylePageKind> stylePages();

}  // namespace cw
