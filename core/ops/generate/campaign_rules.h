#pragma once

#include <QList>

#include <cstdint>

namespace cw {

/// When one action in one direction has had its share.
struct Quota {
    int enough = 3;  ///< acceptable candidates
    int attempts = 5;

    bool operator==(const Quota&) const = default;
};

/// How one action in one direction stands.
struct MoveTally {
    int acceptable = 0;
    int pending = 0;   ///< on their way, or not yet judged
    int attempts = 0;  ///< with those on their way, and those whose outcome is unknown
    bool hasResult = false;
    bool isRefused = false;  ///< a request has failed that never worked, and would only fail again
    QList<double> prices{};  ///< dollars, of each model; they take turns

    [[nodiscard]] double priceOf(int attempt) const { return prices.at(attempt % prices.size()); }
};

/// Why nothing more is ordered for it.
enum class Halt : std::uint8_t { None, Enough, Attempts, Budget, Refused };

struct NextOrders {
    QList<int> moves{};   ///< an index into the tallies for each order to place now
    QList<Halt> halts{};  ///< for each tally; None while anything is or will be on its way
};

/// Never more are on their way than could still be needed, and only one until a first has come back. If `dollars`
/// might not last, no move gets a further acceptable candidate while one that has fewer can still be tried.
[[nodiscard]] NextOrders nextOrders(const QList<MoveTally>& tallies, Quota quota, double dollars);

/// In orders and in dollars.
struct Outlay {
    int orders = 0;
    double dollars = 0;
};

/// What is still to be ordered if every clip is acceptable, and if none is.
[[nodiscard]] Outlay leastOutlay(const QList<MoveTally>& tallies, Quota quota);
[[nodiscard]] Outlay mostOutlay(const QList<MoveTally>& tallies, Quota quota);

}  // namespace cw
