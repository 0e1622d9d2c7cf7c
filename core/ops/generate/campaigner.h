#pragma once

#include "core/ops/generate/campaign_standing.h"

#include <QTimer>

namespace cw {

class OrderQueue;

/// A character's move set as it stands.
struct SetStanding {
    QList<MoveStanding> moves{};
    Quota quota{};
    double dollars = 0;  ///< spent or held by its campaign
    bool isRunning = false;
    std::optional<Outlay> rest{};  ///< the most that going on would still order; none if there is nothing to go on with
    std::optional<Error> problem{};  ///< what stopped all of it
};

/// What a new campaign would order. Clips that there are already count towards it.
struct SetForecast {
    QList<Cost> least{}, most{};  ///< one for each order
    double allowance = 0;         ///< dollars, by the budget and the set's own limit
};

/// Places a move set's orders as results come in and are judged. It orders only between start() or resume() and the
/// end, so never by itself after a restart. All members belong to the thread of the queue.
class Campaigner : public QObject {
    Q_OBJECT
public:
    /// They give the open project; the store is null if there is none.
    using ProjectSource = std::function<const Project&()>;
    using StoreSource = std::function<std::shared_ptr<Store>()>;

    Campaigner(OrderQueue& orders, Appraiser& appraiser, ProjectSource project, StoreSource store);

    /// In place of the character's earlier one. finished() follows, but not from within this call.
    /// Throws Error if the journal cannot be written.
    void start(const Campaign& campaign);
    /// Goes on with the frozen plan, within the budget as it is now. Paused orders are sent, and failures tried again.
    void resume(const QString& character);
    /// Cancels what has not been sent. What has is paid for, and still arrives.
    void stop(const QString& character);
    /// The project has changed: a verdict, perhaps, or the budget.
    void reconsider();

    [[nodiscard]] bool isRunning(const QString& character) const;
    /// The last that was started. It has no lines if there is none.
    [[nodiscard]] Campaign campaignOf(const QString& character) const;
    /// Of the campaign's moves while it runs, and otherwise of those that the design asks for.
    [[nodiscard]] SetStanding standing(const QString& character) const;
    [[nodiscard]] SetForecast forecast(const ClipPlan& set) const;

signals:
    void changed();
    /// It orders no more. After a stop, clips may still be on their way.
    void finished(const QString& character);

private:
    struct Run {
        std::weak_ptr<Store> store{};
        /// As the artist agreed to them, so that no undo can bring an order about.
        double budget = 0;
        QMap<qsizetype, QMap<QString, QString>> onceAcceptable{};  ///< by line; they count until they are rejected
        std::optional<Error> problem{};
        bool isOn = true;
    };
    /// Of a campaign's own lines.
    struct Count {
        QList<MoveStanding> moves{};
        QList<MoveTally> tallies{};
        double dollars = 0, allowance = 0;
    };

    [[nodiscard]] const Run* runOf(const QString& character) const;
    [[nodiscard]] QList<Order> ordersOf(const Campaign& campaign) const;
    [[nodiscard]] MoveEvidence evidenceOf(const QString& character, const Store& store) const;
    [[nodiscard]] Count count(const Campaign& campaign, const Store& store) const;
    [[nodiscard]] std::optional<Outlay> restOf(const Campaign& campaign, Count now) const;
    [[nodiscard]] QSet<QString> forgivenOf(const QString& character) const;
    [[nodiscard]] std::optional<Error> hindranceTo(const Campaign& campaign) const;
    void cancelUnsent(const Campaign& campaign);
    void advance(const QString& character);
    void end(const QString& character, const std::optional<Error>& problem = {});

    OrderQueue& m_orders;
    Appraiser& m_appraiser;
    ProjectSource m_project;
    StoreSource m_store;
    QMap<QString, Run> m_runs;  // by character
    QTimer m_soon;
};

}  // namespace cw
