#pragma once

#include "core/generate/queue/courier.h"
#include "core/generate/queue/order_book.h"
#include "core/generate/queue/order_queue.h"

#include <QThreadPool>
#include <QTimer>

#include <array>

namespace cw {

/// Decides, for one project, which step of which order is taken when. All members belong to the queue's thread.
class Dispatcher : public std::enable_shared_from_this<Dispatcher> {
public:
    /// Steps run in `threads`, which must be idle before `queue` goes.
    Dispatcher(OrderQueue& queue, Accounts& accounts, QThreadPool& threads, Patience patience,
               const std::shared_ptr<Store>& store);
    /// Stops all steps but submits that are on the wire.
    ~Dispatcher();
    Q_DISABLE_COPY_MOVE(Dispatcher)

    std::function<void()> changed;
    std::function<void(const Order&)> ended;

    [[nodiscard]] const OrderBook& book() const { return m_book; }
    [[nodiscard]] Scribe& scribe() const { return *m_scribe; }
    /// As it was when the project was taken up.
    [[nodiscard]] bool isReadOnly() const { return m_isReadOnly; }
    [[nodiscard]] std::optional<Error> obstacle() const;
    [[nodiscard]] bool isOnItsWay(const Order& order) const;

    /// Puts it in the book now, and on the disk soon.
    void record(const QJsonObject& event);
    /// Stops its uploads, or has the provider asked at once.
    void hurry(const QString& id);

private:
    using Clock = std::chrono::steady_clock;
    using Step = Courier::Step;

    /// An order that has not ended.
    struct Track {
        std::optional<Job> job{};  ///< while a step is being taken
        Clock::time_point due{}, since = Clock::now(), runningSince = since;
        int setbacks = 0, setbacksOffline = 0;  ///< in a row
        bool hasCancelled = false, isLockedOut = false, isRetry = false;
        QList<Output> outputs{};
        std::optional<Error> ifNotFound{};  ///< what to say of a lost answer
    };
    /// A provider.
    struct Lane {
        Account account{};
        std::shared_ptr<Uploads> uploads{};
        std::array<int, 4> steps{};  ///< under way, by Step
        Clock::time_point submitsDue{}, pollsDue{};
        int setbacks = 0, lostAnswers = 0;  ///< of its submits, in a row
    };

    void takeNews();
    void writeSoon();
    void dispatchSoon();
    void dispatch();
    /// When to look at it again.
    Clock::time_point advance(Order& order, Clock::time_point now);
    void start(Order& order, Step step);

    void settle(Step step, const Courier& courier);
    void settleUnsent(Order& order, const Setback& setback);
    void settleSent(Order& order, const Setback& setback);
    void pauseAll(const QString& provider, const Error& problem);
    [[nodiscard]] Clock::time_point after(int setbacks, const Setback& setback) const;
    [[nodiscard]] static Error unknownOutcome(const Order& order, const std::optional<Error>& lostAnswer);

    static constexpr int fetchTries = 4;  // each may be a long download

    OrderQueue& m_queue;
    Accounts& m_accounts;
    QThreadPool& m_threads;
    Patience m_patience;
    std::shared_ptr<Scribe> m_scribe;
    bool m_isReadOnly, m_hasAskedKeychain = false;
    OrderBook m_book;
    QStringList m_open;  // oldest first
    QHash<QString, Track> m_tracks;
    QHash<QString, Lane> m_lanes;
    QTimer m_timer, m_rewrite;
};

}  // namespace cw
