#pragma once

#include <QFrame>

namespace cw {

/// What a workspace shows before it has anything: a drop target with one sentence and the ways to begin.
class EmptyPage : public QFrame {
    Q_OBJECT
public:
    /// The first of `ways` is the prominent one.
    EmptyPage(const QString& sentence, const QList<QAction*>& ways);
};

}  // namespace cw
