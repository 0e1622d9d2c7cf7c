#include "core/media/colour_numbers.h"

#include <algorithm>
#include <bit>

namespace cw {
namespace {

/// The table is at most half full, and a small one is so empty that a palette's colours seldom collide.
int bitsFor(int most) {
    constexpr int leastBits = 11;
    return std::max(leastBits, int(std::bit_width(2 * unsigned(most) - 1)));
}

}  // namespace

ColourNumbers::ColourNumbers(int most) : m_most(size_t(most)), m_bits(bitsFor(most)), m_slots(size_t(1) << m_bits) {}

}  // namespace cw
