#include "core/media/run_deflater.h"

#include <QtEndian>

#include <libdeflate.h>

#include <algorithm>
#include <queue>
#include <utility>
#include <vector>

namespace cw {
namespace {

using std::uint32_t;
using std::uint64_t;

constexpr int endSymbol = 256, firstMatchSymbol = 257, symbolCount = 286;
constexpr int shortestMatch = 3;
/// Four codes of this length, and the 7 bits that may be waiting, fit one 64-bit store.
constexpr uint32_t longestCode = 14;
/// Zeros are looked for this many bytes at a time. Fewer are cheaper as literals.
constexpr size_t group = sizeof(uint64_t);

bool isZeroGroup(const uchar* bytes) {
    return qFromUnaligned<uint64_t>(bytes) == 0;
}

/// Huffman's code lengths, with rare symbols made commoner until none is over longestCode. Every symbol gets a code.
std::vector<uint32_t> codeLengthsFor(const std::vector<uint64_t>& counts) {
    using Node = std::pair<uint64_t, int>;
    for (uint64_t least = 1 + (std::ranges::max(counts) >> longestCode);; least *= 2) {
        std::priority_queue<Node, std::vector<Node>, std::greater<>> roots;
        for (int symbol = 0; symbol < symbolCount; ++symbol) roots.emplace(std::max(counts[symbol], least), symbol);
        std::vector<int> parents(2 * symbolCount - 1);
        for (int joined = symbolCount; roots.size() > 1; ++joined) {
            uint64_t weight = 0;
            for (int child = 0; child < 2; ++child, roots.pop()) {
                weight += roots.top().first;
                parents[roots.top().second] = joined;
            }
            roots.emplace(weight, joined);
        }
        std::vector<uint32_t> depths(parents.size());
        for (int node = int(parents.size()) - 2; node >= 0; --node) depths[node] = depths[parents[node]] + 1;
        depths.resize(symbolCount);
        if (std::ranges::max(depths) <= longestCode) return depths;
    }
}

/// Codes go into the stream from their top bit, and everything else from its lowest.
uint32_t reversed(uint32_t bits, uint32_t length) {
    uint32_t result = 0;
    for (uint32_t bit = 0; bit < length; ++bit) result = result << 1 | (bits >> bit & 1);
    return result;
}

std::vector<uint32_t> canonicalCodes(const std::vector<uint32_t>& lengths) {
    std::vector<uint32_t> codes(symbolCount);
    for (uint32_t length = 1, next = 0; length <= longestCode; ++length, next *= 2)
        for (int symbol = 0; symbol < symbolCount; ++symbol)
            if (lengths[symbol] == length) codes[symbol] = reversed(next++, length);
    return codes;
}

}  // namespace

void RunDeflater::Forecast::add(std::span<const uchar> sample, int times) {
    bool inRun = false;
    for (; sample.size() >= group; sample = sample.subspan(group)) {
        const bool wasInRun = std::exchange(inRun, isZeroGroup(sample.data()));
        if (inRun) {
            runs += wasInRun ? 0 : times;
            zerosInRuns += group * times;
        } else {
            for (const uchar byte : sample.first(group)) bytes[byte] += times;
        }
    }
}

void RunDeflater::Tip::put(uint64_t value, uint32_t length) {
    bits |= value << count;
    count += length;
    qToLittleEndian(bits, next);
    next += count / 8;
    bits >>= count & ~7U;
    count %= 8;
}

RunDeflater::RunDeflater(const Forecast& forecast) {
    std::vector<uint64_t> counts(forecast.bytes.begin(), forecast.bytes.end());
    counts.resize(symbolCount, forecast.runs / (symbolCount - firstMatchSymbol));
    counts.back() += forecast.zerosInRuns / longestMatch;
    const std::vector<uint32_t> lengths = codeLengthsFor(counts), codes = canonicalCodes(lengths);

    for (int byte = 0; byte < endSymbol; ++byte) m_literals[byte] = {codes[byte], lengths[byte]};
    m_end = {codes[endSymbol], lengths[endSymbol]};
    // A match is its symbol, extra bits that choose among the symbol's lengths, and a 0 bit for the distance.
    for (int symbol = firstMatchSymbol, match = shortestMatch; symbol < symbolCount - 1; ++symbol) {
        const uint32_t extraBits = std::max((symbol - firstMatchSymbol) / 4 - 1, 0);
        for (uint32_t extra = 0; extra < 1U << extraBits; ++extra)
            m_matches[match++] = {codes[symbol] | extra << lengths[symbol], lengths[symbol] + extraBits + 1};
    }
    m_matches[longestMatch] = {codes.back(), lengths.back() + 1};

    makeRoom(symbolCount);
    m_tip.put(0x0178, 16);  // zlib's header: deflate, at its fastest
    m_tip.put(0b101, 3);    // the one and last block, with codes of its own
    m_tip.put(symbolCount - firstMatchSymbol, 5);
    m_tip.put(2 - 1, 5);   // two distances, the fewest that make a complete code
    m_tip.put(19 - 4, 4);  // all 19 length symbols: the three for repeats unused, and 0 to 15 in four bits each
    for (int symbol = 0; symbol < 19; ++symbol) m_tip.put(symbol < 3 ? 0 : 4, 3);
    for (const uint32_t length : lengths) m_tip.put(reversed(length, 4), 4);
    for (int distance = 0; distance < 2; ++distance) m_tip.put(reversed(1, 4), 4);
}

void RunDeflater::write(std::span<const uchar> bytes) {
    m_checksum = libdeflate_adler32(m_checksum, bytes.data(), bytes.size());
    makeRoom(bytes.size());
    Tip tip = m_tip;
    uint64_t zeros = m_zerosOwed;
    const auto putFour = [&](const uchar* four) {
        const Code a = m_literals[four[0]], b = m_literals[four[1]], c = m_literals[four[2]], d = m_literals[four[3]];
        const uint64_t low = a.bits | b.bits << a.length, high = c.bits | d.bits << c.length;
        tip.put(low | high << (a.length + b.length), a.length + b.length + c.length + d.length);
    };
    for (; bytes.size() >= group; bytes = bytes.subspan(group)) {
        if (isZeroGroup(bytes.data())) {
            zeros += group;
            continue;
        }
        if (zeros > 0) tip = withZeros(tip, std::exchange(zeros, 0));
        putFour(bytes.data());
        putFour(bytes.data() + 4);
    }
    if (!bytes.empty()) tip = withZeros(tip, std::exchange(zeros, 0));
    for (const uchar byte : bytes) tip.put(m_literals[byte]);
    m_tip = tip;
    m_zerosOwed = zeros;
}

void RunDeflater::writeZeros(uint64_t count) {
    // A zero leaves the checksum's low half as it is, and adds that half to the high one.
    constexpr uint64_t modulus = 65521;
    const uint32_t low = m_checksum & 0xffff;
    m_checksum = uint32_t(((m_checksum >> 16) + count % modulus * low) % modulus) << 16 | low;
    m_zerosOwed += count;
}

QByteArray RunDeflater::finish() && {
    makeRoom(0);
    m_tip = withZeros(m_tip, m_zerosOwed);
    m_tip.put(m_end);
    m_tip.put(0, (8 - m_tip.count) % 8);
    qToBigEndian(m_checksum, m_tip.next);
    m_stream.resize(m_tip.next - m_stream.constData() + qsizetype(sizeof m_checksum));
    return std::move(m_stream);
}

void RunDeflater::makeRoom(uint64_t newBytes) {
    constexpr uint64_t slack = 64;  // bytes: for a run's ends, the stream's end, and a store that reaches past the tip
    const uint64_t mostCodes = newBytes + m_zerosOwed / longestMatch;  // none is over two bytes
    const qsizetype used = m_tip.next ? m_tip.next - m_stream.constData() : 0;
    const qsizetype needed = used + qsizetype(2 * mostCodes + slack);
    if (needed <= m_stream.size()) return;
    m_stream.resize(2 * needed);
    m_tip.next = m_stream.data() + used;
}

RunDeflater::Tip RunDeflater::withZeros(Tip tip, uint64_t count) const {
    if (count > shortestMatch) {
        tip.put(m_literals[0]);  // for the matches to repeat
        for (--count; count >= shortestMatch; count -= std::min<uint64_t>(count, longestMatch))
            tip.put(m_matches[std::min<uint64_t>(count, longestMatch)]);
    }
    for (; count > 0; --count) tip.put(m_literals[0]);
    return tip;
}

}  // namespace cw
