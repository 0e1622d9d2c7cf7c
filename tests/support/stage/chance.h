#pragma once

#include <cstdint>
#include <initializer_list>

namespace cw::test {

/// Keeps apart the numbers that one seed gives to different faults.
enum class Draw { ShakeX, ShakeY, Grain, SpeckX, SpeckY, SpeckSize };

/// A number in [0, 1) that depends only on the arguments, so frames can be made in any order on any platform.
[[nodiscard]] inline double chance(unsigned seed, Draw draw, int index) {
    std::uint64_t state = 0;
    for (const unsigned word : {seed, unsigned(draw), unsigned(index)}) {  // one round of SplitMix64 for each word
        state += word + 0x9e3779b97f4a7c15U;
        state = (state ^ (state >> 30U)) * 0xbf58476d1ce4e5b9U;
        state = (state ^ (state >> 27U)) * 0x94d049bb133111ebU;
        state ^= state >> 31U;
    }
    return double(state >> 11U) * 0x1p-53;
}

}  // namespace cw::test
