#pragma once

#include "tests/support/fakes/dialect.h"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <set>
#include <variant>

namespace cw::test {

/// Where a fake receives requests: it records each, and holds, spoils or answers it.
struct FakeCounter {
    using Step = FakeProvider::Step;
    using Mishap = FakeProvider::Mishap;

    struct Plan {
        std::variant<Mishap, WireReply> what;
        int times = 0;
    };

    std::unique_ptr<Dialect> dialect{};
    QString key{};
    bool takesAnyKey = false;
    int retryAfter = 1;  ///< seconds
    FakeBooks books{};
    QList<std::pair<Step, WireCall>> calls{};
    QMap<Step, QList<Plan>> plans{};
    std::set<Step> held{};
    std::mutex mutex{};  ///< guards all of the above
    std::condition_variable released{};

    [[nodiscard]] WireReply receive(const WireCall& call);

private:
    [[nodiscard]] WireReply honestReply(const WireCall& call, Step step);
    [[nodiscard]] WireReply spoiltReply(const WireCall& call, Step step, Mishap mishap);
    [[nodiscard]] WireReply plannedReply(const WireCall& call, Step step);
    [[nodiscard]] WireReply record() const;
};

}  // namespace cw::test
