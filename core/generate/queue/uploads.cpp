#include "core/generate/queue/uploads.h"

namespace cw {

QJsonValue Uploads::of(const QString& assetId, const std::function<QJsonValue()>& upload) {
    constexpr std::chrono::minutes lifetime(30);  // providers keep them for a day or more, and a job may wait for hours
    std::unique_lock lock(m_mutex);
    m_entries.removeIf([](auto each) { return each.value()->life.hasExpired(); });
    if (!m_entries.contains(assetId)) {
        m_entries[assetId] = std::make_shared<Entry>();
        m_entries[assetId]->life.setRemainingTime(lifetime);
    }
    const std::shared_ptr<Entry> entry = m_entries[assetId];
    lock.unlock();
    const std::scoped_lock turn(entry->turn);
    if (entry->value.isNull()) entry->value = upload();
    return entry->value;
}

}  // namespace cw
