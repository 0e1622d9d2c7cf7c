#pragma once

#include <QCache>

#include <memory>
#include <mutex>

namespace cw {

/// The values used most lately, of those that can be made again just the same. Any thread may call it, and two may
/// well both make one value.
template <class Key, class Value> class Memo {
public:
    explicit Memo(qsizetype mostCost) : m_values(mostCost) {}

    [[nodiscard]] std::shared_ptr<const Value> find(const Key& key) {
        const std::scoped_lock lock(m_mutex);
        const auto* value = m_values.object(key);
        return value ? *value : nullptr;
    }
    void add(const Key& key, const std::shared_ptr<const Value>& value, qsizetype cost) {
        const std::scoped_lock lock(m_mutex);
        m_values.insert(key, new std::shared_ptr<const Value>(value), cost);
    }
    template <class Make> [[nodiscard]] std::shared_ptr<const Value> get(const Key& key, Make make) {
        std::shared_ptr<const Value> value = find(key);
        if (!value) add(key, value = std::make_shared<const Value>(make()), 1);
        return value;
    }

private:
    std::mutex m_mutex;
    QCache<Key, std::shared_ptr<const Value>> m_values;
};

}  // namespace cw
