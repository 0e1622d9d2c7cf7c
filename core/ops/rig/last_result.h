#pragma once

#include <mutex>
#include <optional>

namespace cw {

/// A stage's result for the input that it last had. A thread that asks meanwhile waits, and does not repeat the work.
template <class Key, class Value> class LastResult {
public:
    template <class Make> [[nodiscard]] Value get(const Key& key, Make make) {
        const std::scoped_lock lock(m_mutex);
        if (!m_last || !(m_last->first == key)) m_last.emplace(key, make());
        return m_last->second;
    }

private:
    std::mutex m_mutex;
    std::optional<std::pair<Key, Value>> m_last;
};

}  // namespace cw
