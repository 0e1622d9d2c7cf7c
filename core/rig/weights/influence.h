#pragma once

#include "core/rig/skin.h"

#include <algorithm>

namespace cw::weights {

/// Puts a bone that `influence` lacks in its place by strength, and returns the share that fell off the end.
inline float insert(Influence& influence, int bone, float share) {
    int place = Influence::most - 1;
    const float dropped = influence.shares[place];
    if (share <= dropped) return share;
    for (; place > 0 && influence.shares[place - 1] < share; --place) {
        influence.shares[place] = influence.shares[place - 1];
        influence.bones[place] = influence.bones[place - 1];
    }
    influence.shares[place] = share;
    influence.bones[place] = std::uint16_t(bone);
    return dropped;
}

[[nodiscard]] inline Influence wholly(int bone) {
    return {{std::uint16_t(bone)}, {1}};
}

/// Clears the places that have no share, and makes the rest sum to one. The first must have a share.
[[nodiscard]] inline Influence normalised(Influence influence) {
    float sum = 0;
    for (int place = 0; place < Influence::most; ++place) {
        if (influence.shares[place] <= 0) {
            influence.shares[place] = 0;
            influence.bones[place] = 0;
        }
        sum += influence.shares[place];
    }
    for (float& share : influence.shares) share /= sum;
    return influence;
}

/// Without the shares that are too small to see, so that paint can take a bone away for good.
[[nodiscard]] inline Influence withoutTraces(Influence influence) {
    constexpr float trace = 0.001F;
    bool hasTrace = false;
    for (float& share : influence.shares)
        if (share > 0 && share < trace) {
            share = 0;
            hasTrace = true;
        }
    return hasTrace ? normalised(influence) : influence;
}

/// A weighted sum of influences.
class Blend {
public:
    void add(int bone, float share) {
        if (!(share > 0)) return;
        const auto end = m_entries.begin() + m_count;
        const auto known = std::find_if(m_entries.begin(), end, [&](const Entry& entry) { return entry.bone == bone; });
        if (known != end) {
            known->share += share;
        } else if (m_count < int(m_entries.size())) {
            m_entries[m_count++] = {bone, share};
        } else if (Entry& least = *std::ranges::min_element(m_entries, {}, &Entry::share); least.share < share) {
            least = {bone, share};
        }
    }
    void add(const Influence& influence, float weight) {
        for (int place = 0; place < Influence::most; ++place)
            add(influence.bones[place], influence.shares[place] * weight);
    }

    [[nodiscard]] bool isEmpty() const { return m_count == 0; }
    /// The strongest four, summing to one. It must not be empty.
    [[nodiscard]] Influence influence() const {
        Influence strongest;
        for (int entry = 0; entry < m_count; ++entry) insert(strongest, m_entries[entry].bone, m_entries[entry].share);
        return normalised(strongest);
    }

private:
    struct Entry {
        int bone;
        float share;
    };
    std::array<Entry, 4 * Influence::most> m_entries;
    int m_count = 0;
};

}  // namespace cw::weights
