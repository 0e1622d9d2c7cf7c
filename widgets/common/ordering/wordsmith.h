#pragma once

#include "core/ops/generate/motion_orders.h"

#include <QSet>
#include <QTimer>

class QSlider;
class QWidget;

namespace cw {

class Form;
class Session;

/// Follows the motions that have been ordered in words, and gives each to its actor, a 3D character or a puppet, when
/// that is in hand.
class Wordsmith : public QObject {
    Q_OBJECT
public:
    /// Called on another thread. It throws Error if money should not be spent.
    using Audition = std::function<void(Store&, const Job&)>;

    Wordsmith(Session& open, QObject* owner);

    Session& session;
    MotionWish wish{"A person "};  ///< as the dialog was left
    QString model;                 ///< its ref, likewise

    /// The id of the one in hand.
    [[nodiscard]] virtual QString actor() const = 0;
    /// None if the project has no such actor of this kind.
    [[nodiscard]] virtual std::optional<QString> nameOf(const QString& actorId) const = 0;
    /// Why the one in hand cannot play a person's motion, as far as that is known at once.
    [[nodiscard]] virtual QString obstacle() const = 0;
    /// Of the one in hand; null until it is ready.
    [[nodiscard]] virtual Audition audition() const = 0;

    /// The open orders of the actor in hand that have not become clips.
    [[nodiscard]] QList<Order> awaited() const;
    /// Makes the clip of an order that has its result, for the actor that asked.
    void take(const Order& order);
    /// Another clip of it, for the actor in hand.
    void takeAgain(const Order& order, double rotationScale);

signals:
    /// awaited() may have.
    void changed();
    /// The subclass, or its owner, emits it.
    void actorChanged();

protected:
    [[nodiscard]] virtual bool isInView() const = 0;
    /// The actor is one that nameOf() knows.
    [[nodiscard]] virtual bool hasClip(const QString& actorId, const QString& clipId) const = 0;
    virtual void give(const QString& actorId, const RigClip& clip) = 0;

private:
    [[nodiscard]] QList<Order> openOrders() const;
    void follow();
    void announce(const Order& order);
    void closeSaved();
    void add(const Order& order, double rotationScale, const QString& actorId, const QString& clipId);

    // Ids of orders, since the project was opened. An undo or a delete must not bring a clip back.
    QSet<QString> m_begun, m_given;
    QDateTime m_opened;
    QTimer m_soon;
};

/// For the actor in hand. It deletes itself.
void askForMotion(Wordsmith& wordsmith, QWidget& parent);
/// A row for each awaited order, with what can be done about it. It hides while there is none.
[[nodiscard]] QWidget* makeAwaitedMotions(Wordsmith& wordsmith);
/// For MotionWish::rotationScale, in per cent, by fives.
QSlider* addScaleSlider(Form& form, const std::function<double()>& get, const std::function<void(double)>& set);

}  // namespace cw
