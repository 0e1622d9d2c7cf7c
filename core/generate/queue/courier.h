#pragma once

#include "core/generate/providers/provider.h"
#include "core/generate/queue/order.h"

#include <cstdint>

namespace cw {

class Scribe;
class Uploads;

/// One blocking step of an order's way, for another thread. What cannot be undone or learnt again, it writes to the
/// journal itself, so that nothing depends on the queue being there to hear of it. Whether to try again is not its say.
struct Courier {
    enum class Step : std::uint8_t { Send, Search, Poll, Fetch };

    Step step;
    Order order;
    std::shared_ptr<Scribe> scribe;
    std::shared_ptr<const Provider> provider;  ///< null only for a search, which then looks no further than the disk
    std::shared_ptr<Uploads> uploads;
    Job job;                                  ///< a cancel stops any step, but for a submit that is on the wire
    bool mustCancel = false;                  ///< before a poll; false once the provider has heard
    bool isRetry = false, isLastTry = false;  ///< of a fetch
    QList<Output> outputs{};                  ///< as the provider last gave them

    // What came of it.
    std::optional<Setback> setback{};
    std::optional<int> place{};
    bool isQueued = false;

    /// Lets no exception out.
    void run();

private:
    void send();
    void submit(const Request& request);
    void search();
    void poll();
    void accept(const Standing& standing);
    void noteReady(const Standing& standing);
    void endWith(const Setback& verdict);

    void fetch();
    void refreshOutputs();
    [[nodiscard]] QString incomingPath(qsizetype index) const;
    void keepAnswer();
    [[nodiscard]] QList<Output> keptAnswer() const;
};

/// The provider has had its last word: neither time nor a key would change it.
[[nodiscard]] bool isVerdict(const Setback& setback);
[[nodiscard]] Setback asSetback(const Error& error, Setback::Kind kind);

}  // namespace cw
