#include "core/media/frame_cache.h"

#include <algorithm>

namespace cw {

std::optional<Frame> FrameCache::find(int number) {
    const std::scoped_lock lock(m_mutex);
    const auto found = m_places.find(number);
    if (found == m_places.end()) return std::nullopt;
    m_entries.splice(m_entries.end(), m_entries, found->second);
    return found->second->frame;
}

bool FrameCache::contains(int number) const {
    const std::scoped_lock lock(m_mutex);
    return m_places.contains(number);
}

void FrameCache::add(int number, const Frame& frame, std::span<const int> spared) {
    const std::scoped_lock lock(m_mutex);
    if (m_places.contains(number)) return;
    m_places[number] = m_entries.insert(m_entries.end(), {number, frame});
    m_bytes += frame.bytes();
    for (auto entry = m_entries.begin(); entry != m_entries.end() && m_bytes > m_byteLimit && m_entries.size() > 1;) {
        if (std::ranges::binary_search(spared, entry->number)) {
            ++entry;
            continue;
        }
        m_bytes -= entry->frame.bytes();
        m_places.erase(entry->number);
        entry = m_entries.erase(entry);
    }
}

}  // namespace cw
