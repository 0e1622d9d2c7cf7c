#pragma once

#include "core/base/error.h"
#include "core/generate/request.h"

#include <QDateTime>

namespace cw {

/// What an order is for, so that its result finds its place even after a restart.
struct Purpose {
    QString kind{};       ///< "guise", "view", "clip", "cutout", "frame" or "style"; empty for anything else
    QString character{};  ///< its id
    QString action{};
    QString facing{};    ///< as wordOf() gives it
    QString batch{};     ///< shared by the orders of one click, command or move set
    QJsonObject more{};  ///< by kind. A clip has "still", the asset that it should look like, and "loops"

    bool operator==(const Purpose&) const = default;
};

/// What is to be ordered.
struct Draft {
    Request request{};
    Purpose purpose{};

    bool operator==(const Draft&) const = default;
};

/// One paid run, as the journal tells it.
struct Order {
    enum class State : std::uint8_t {
        Waiting,   ///< for its turn, its key or the end of a back-off
        Paused,    ///< never sent, and will not be until the artist says
        Sending,   ///< uploading or submitting
        Running,   ///< the provider has it
        Fetching,  ///< downloading and checking
        Done,
        Failed,
        Unknown,  ///< the answer to its submit was lost. It may have been billed, and is never sent again by itself
        Cancelled,
    };
    enum class Money : std::uint8_t { Held, Spent, Released };

    QString id{};
    Request request{};
    Purpose purpose{};
    QDateTime placed{};
    State state = State::Waiting;
    Money money = Money::Held;
    QString remoteId{};
    QStringList results{};           ///< assets' ids, in the order of Request::outputs
    std::optional<Error> problem{};  ///< why it failed, is unknown or paused, or is taking long

    bool isSent = false;  ///< its submit has left the machine, or may have
    bool isCancelAsked = false;
    bool isInDoubt = false;        ///< paused, because a damaged journal cannot show that it was never sent
    bool canFetchAgain = false;    ///< it ended without all of its result, which the provider may still have
    std::optional<int> place{};    ///< in the provider's queue
    std::optional<qint64> seed{};  ///< as the provider reported it, or else as asked for
    QJsonObject ticket{};          ///< Standing::ticket
    QStringList urls{};            ///< of its result
    QString successor{};           ///< the order that was placed instead of it

    [[nodiscard]] bool hasEnded() const { return state >= State::Done; }
};

/// In US dollars, by the estimates.
struct Spending {
    double spent = 0;  ///< billed, or may have been
    double held = 0;   ///< for orders that have not ended
    int attempts = 0;  ///< orders that reached a provider, or may have

    [[nodiscard]] double committed() const { return spent + held; }
};

[[nodiscard]] Spending spendingOf(const QList<Order>& orders);
/// As inDollars(), but a part of a cent shows: "$0.005".
[[nodiscard]] QString sumOf(double dollars);
/// Translated, in a few words: "Waiting", "Outcome unknown".
[[nodiscard]] QString labelOf(Order::State state);
/// "waiting", "unknown" and so on: for files and programs, and so never translated.
[[nodiscard]] QString wordOf(Order::State state);
/// The same again, as a new order that is paid for anew.
[[nodiscard]] Draft draftInsteadOf(const Order& order);
[[nodiscard]] Cost totalOf(const QList<Draft>& drafts);
/// Throws Error if `drafts` would take the project past `budget` dollars.
void requireWithinBudget(const QList<Order>& orders, const QList<Draft>& drafts, double budget);

}  // namespace cw
