#pragma once

#include "widgets/framepick/sheet_dialog.h"

#include <QAction>

namespace cw {

class Editor;

/// The ways from Frame-pick to a sheet on disk.
class Exporter : public QObject {
    Q_OBJECT
public:
    /// Dialogs open over `window`.
    Exporter(Editor& editor, QWidget& window);

    QAction* const animation;  ///< the current one
    QAction* const character;  ///< all of its character's animations, on one sheet
    QAction* const again;      ///< the last export, to the same files, with no questions

private:
    struct Order {
        QString animationId, characterId;  ///< one of the two
        SheetPlace place{};
    };

    void ask(const Order& order, const QString& name);
    void write(const Order& order);
    void refresh();
    [[nodiscard]] QString suggestedFolder() const;

    Editor& m_editor;
    QWidget& m_window;
    std::optional<Order> m_last;
};

}  // namespace cw
