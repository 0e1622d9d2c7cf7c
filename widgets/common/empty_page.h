#pragma once

#include <QFrame>

namespace cw {

/// A drop target with a headline, a sentence under it that may be empty, and the ways to begin, of which the first is
/// the prominent one.
[[nodiscard]] QFrame* makeInvitation(const QString& headline, const QString& sentence, const QList<QAction*>& ways,
                                     const QString& emblem = "drop-clip");

/// What a workspace shows before it has anything: an invitation of one sentence.
class EmptyPage : public QFrame {
    Q_OBJECT
public:
    EmptyPage(const QString& sentence, const QList<QAction*>& ways);
};

}  // namespace cw
