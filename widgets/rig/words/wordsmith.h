#pragma once

#include "core/ops/generate/motion_orders.h"

#include <QSet>
#include <QTimer>

class QWidget;

namespace cw {

class ClipEditor;
class Form;

/// Follows the motions that have been ordered in words, and gives each to its character when that is in hand.
class Wordsmith : public QObject {
    Q_OBJECT
public:
    Wordsmith(ClipEditor& clips, QObject* owner);

    ClipEditor& editor;
    MotionWish wish{"A person "};  ///< as the dialog was left
    QString model;                 ///< its ref, likewise

    /// The open orders of the character in hand that have not become clips.
    [[nodiscard]] QList<Order> awaited() const;
    /// Makes the clip of an order that has its result, for the character that asked.
    void take(const Order& order);
    /// Another clip of it, for the character in hand.
    void takeAgain(const Order& order, double rotationScale);

signals:
    /// awaited() may have.
    void changed();

private:
    void follow();
    void announce(const Order& order);
    void closeSaved();
    void add(const Order& order, double rotationScale, const QString& rig, const QString& clipId);

    // Ids of orders, since the project was opened. An undo or a delete must not bring a clip back.
    QSet<QString> m_begun, m_given;
    QDateTime m_opened;
    QTimer m_soon;
};

/// For the character in hand. It deletes itself.
void askForMotion(Wordsmith& wordsmith, QWidget& parent);
/// A row for each awaited order, with what can be done about it. It hides while there is none.
[[nodiscard]] QWidget* makeAwaitedMotions(Wordsmith& wordsmith);
/// A slider that shows while the clip in hand comes from a model.
void addRotationScale(Form& form, ClipEditor& editor);

}  // namespace cw
