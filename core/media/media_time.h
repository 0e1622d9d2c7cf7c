#pragma once

#include <chrono>
#include <cstdint>

namespace cw {

/// Exact time. The tick divides a millisecond and a frame of every common rate (24, 25, 30, 30000/1001...).
using Time = std::chrono::duration<std::int64_t, std::ratio<1, 705'600'000>>;

[[nodiscard]] constexpr double toSeconds(Time time) {
    return std::chrono::duration<double>(time).count();
}

[[nodiscard]] constexpr Time fromSeconds(double seconds) {
    return std::chrono::round<Time>(std::chrono::duration<double>(seconds));
}

}  // namespace cw
