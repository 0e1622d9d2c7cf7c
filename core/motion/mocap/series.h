#pragma once

#include "core/motion/turns.h"

#include <vector>

/// Filters over one value for each frame. Beyond its ends a series stands still.
namespace cw::mocap {

/// Frames `first` to `last`, with both.
struct Run {
    int first = 0, last = 0;
};

/// The value that `share` (0 to 1) of the others lie below; 0 if there are none.
inline float quantileOf(std::vector<float> values, double share) {
    if (values.empty()) return 0;
    const auto place = values.begin() + qRound(share * double(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

/// A bell-shaped mean that reaches `radius` frames each way.
template <class Value> std::vector<Value> smoothed(const std::vector<Value>& values, int radius) {
    const int count = int(values.size());
    std::vector<Value> result(count);
    for (int frame = 0; frame < count; ++frame) {
        float total = 0;
        for (int step = -radius; step <= radius; ++step) {
            const float weight = eased(1 - float(std::abs(step)) / float(radius + 1));
            result[frame] += values[std::clamp(frame + step, 0, count - 1)] * weight;
            total += weight;
        }
        result[frame] /= total;
    }
    return result;
}

/// A smooth series that is nowhere below `values`.
inline std::vector<float> envelopeOf(const std::vector<float>& values, int radius) {
    const int count = int(values.size());
    std::vector<float> peaks(count);
    for (int frame = 0; frame < count; ++frame)
        peaks[frame] = *std::max_element(values.begin() + std::max(frame - radius, 0),
                                         values.begin() + std::min(frame + radius + 1, count));
    return smoothed(peaks, radius);
}

/// Between the runs, lets the values at their ends die away within `fade` frames, or turn into each other.
template <class Value> void bridge(std::vector<Value>& values, const std::vector<Run>& runs, int fade) {
    const int count = int(values.size());
    for (size_t next = 0; next <= runs.size(); ++next) {
        const int from = next > 0 ? runs[next - 1].last : -1, to = next < runs.size() ? runs[next].first : count;
        const auto reach = float(from >= 0 && to < count ? std::min(fade, to - from) : fade);
        for (int frame = from + 1; frame < to; ++frame) {
            values[frame] = {};
            if (from >= 0) values[frame] += values[from] * eased(1 - float(frame - from) / reach);
            if (to < count) values[frame] += values[to] * eased(1 - float(to - frame) / reach);
        }
    }
}

inline std::vector<Run> runsOf(const std::vector<bool>& flags) {
    std::vector<Run> runs;
    for (int frame = 0; frame < int(flags.size()); ++frame) {
        if (!flags[frame]) continue;
        if (frame == 0 || !flags[frame - 1]) runs.push_back({frame, frame});
        runs.back().last = frame;
    }
    return runs;
}

}  // namespace cw::mocap
