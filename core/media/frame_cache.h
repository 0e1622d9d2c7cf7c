#pragma once

#include "core/media/frame.h"

#include <list>
#include <mutex>
#include <optional>
#include <span>
#include <unordered_map>

namespace cw {

/// The frames used most lately, up to a number of bytes. After a pass over a clip these are its last frames, which
/// are the dearest to reach again. Every member may be called from any thread.
class FrameCache {
public:
    explicit FrameCache(qsizetype byteLimit) : m_byteLimit(byteLimit) {}

    [[nodiscard]] std::optional<Frame> find(int number);
    [[nodiscard]] bool contains(int number) const;
    /// Makes room by dropping the frames that have gone unused longest, but none of `spared`, which rise: a second
    /// pass must not push out what it is about to use. One frame is kept even if it is over the limit alone.
    void add(int number, const Frame& frame, std::span<const int> spared = {});

private:
    struct Entry {
        int number;
        Frame frame;
    };

    mutable std::mutex m_mutex;
    std::list<Entry> m_entries;  ///< the most lately used last
    std::unordered_map<int, std::list<Entry>::iterator> m_places;
    qsizetype m_byteLimit;
    qsizetype m_bytes = 0;
};

}  // namespace cw
