#include "core/media/run_deflate.h"

#include <QtEndian>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

// The format is that of RFC 1951.
namespace cw {
namespace {

constexpr int endOfBlock = 256, symbolCount = 286;
constexpr int longestCode = 14;  // bits; four of them and a byte's leftover fit in 64
constexpr size_t shortestCopy = 3, longestCopy = 258;

struct Bits {
    std::uint64_t value = 0;
    unsigned count = 0;

    [[nodiscard]] Bits then(Bits next) const { return {value | next.value << count, count + next.count}; }
};
using Counts = std::array<size_t, symbolCount>;
using Codes = std::array<Bits, symbolCount>;

/// It writes up to 8 bytes past its end.
struct BitWriter {
    char* end;
    Bits pending{};

    /// At most 56.
    void put(Bits bits) {
        pending = pending.then(bits);
        qToLittleEndian<quint64>(pending.value, end);
        end += pending.count / 8;
        pending = {pending.value >> (pending.count & ~7U), pending.count % 8};
    }
    void fillByte() { put({0, (8 - pending.count) % 8}); }
};

/// A Huffman code is written from its highest bit.
Bits reversed(unsigned code, unsigned count) {
    Bits bits{0, count};
    for (unsigned bit = 0; bit < count; ++bit) bits.value = bits.value << 1 | (code >> bit & 1);
    return bits;
}

/// The depths in a Huffman tree of at least two weights, which are in rising order.
std::vector<unsigned> depthsFor(std::vector<size_t> weights) {
    const size_t leaves = weights.size();
    std::vector<size_t> parents(2 * leaves - 1);
    for (size_t leaf = 0, fork = leaves; weights.size() < parents.size();) {
        size_t sum = 0;
        for (int child = 0; child < 2; ++child) {
            const bool takesLeaf = leaf < leaves && (fork == weights.size() || weights[leaf] <= weights[fork]);
            const size_t lightest = takesLeaf ? leaf++ : fork++;
            parents[lightest] = weights.size();
            sum += weights[lightest];
        }
        weights.push_back(sum);
    }
    std::vector<unsigned> depths(parents.size());
    for (size_t node = parents.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
    depths.resize(leaves);
    return depths;
}

Codes codesFor(const Counts& counts) {
    std::vector<size_t> used;
    for (size_t symbol = 0; symbol < counts.size(); ++symbol)
        if (counts[symbol] > 0 || symbol == 0 || symbol == endOfBlock) used.push_back(symbol);
    std::ranges::stable_sort(used, {}, [&](size_t symbol) { return counts[symbol]; });
    std::vector<size_t> weights(used.size());
    std::vector<unsigned> depths;
    // The rarest are made out to be commoner until no code is too long.
    for (size_t least = 1; depths.empty() || std::ranges::max(depths) > longestCode; least *= 2) {
        std::ranges::transform(used, weights.begin(), [&](size_t symbol) { return std::max(least, counts[symbol]); });
        depths = depthsFor(weights);
    }
    Codes codes{};
    for (size_t place = 0; place < used.size(); ++place) codes[used[place]].count = depths[place];
    for (unsigned length = 1, next = 0; length <= longestCode; ++length, next *= 2)
        for (Bits& code : codes)
            if (code.count == length) code = reversed(next++, length);
    return codes;
}

/// The symbol for a copy's length, and the bits that follow it.
std::pair<size_t, Bits> copyOf(size_t length) {
    if (length == longestCopy) return {symbolCount - 1, {}};
    const auto over = unsigned(length - shortestCopy), extra = unsigned(std::bit_width(over >> 3));
    return {endOfBlock + 1 + 4 * extra + (over >> extra), {over & ((1U << extra) - 1), extra}};
}

/// Calls `four(bytes)`, `one(byte)`, and `copy(length)` for zeros that repeat the zero before them.
template <class Four, class One, class Copy> void parse(std::span<const uchar> bytes, Four four, One one, Copy copy) {
    constexpr std::ptrdiff_t word = 8;
    const uchar *at = bytes.data(), *const end = at + bytes.size();
    const auto isAtZeros = [&] { return end - at >= word && qFromUnaligned<quint64>(at) == 0; };
    while (end - at >= word) {
        if (!isAtZeros()) {
            four(at);
            at += 4;
            continue;
        }
        const uchar* first = at;
        while (isAtZeros()) at += word;
        at += end - at >= word ? std::countr_zero(qFromLittleEndian<quint64>(at)) / 8 : 0;
        if (first == bytes.data() || first[-1] != 0) one(*first++);
        auto left = size_t(at - first);
        for (; left >= shortestCopy; left -= std::min(left, longestCopy)) copy(std::min(left, longestCopy));
        at -= left;
    }
    for (; at < end; ++at) one(*at);
}

void putHeader(BitWriter& out, const Codes& codes, bool isLast) {
    constexpr unsigned ownCodes = 2, lengthKinds = 19, repeatKinds = 3, lengthBits = 4;
    out.put(Bits{unsigned(isLast), 1}
                .then({ownCodes, 2})
                .then({symbolCount - 257, 5})
                .then({2 - 1, 5})
                .then({lengthKinds - 4, 4}));
    // Each code's length is written plainly, with none of the three kinds of repeat.
    for (unsigned kind = 0; kind < lengthKinds; ++kind) out.put({kind < repeatKinds ? 0 : lengthBits, 3});
    for (const Bits& code : codes) out.put(reversed(code.count, lengthBits));
    // Only the first distance is used, but some readers refuse a code with a gap in it.
    out.put(reversed(1, lengthBits).then(reversed(1, lengthBits)));
}

}  // namespace

QByteArray deflateZeroRuns(std::span<const uchar> bytes, bool isLast) {
    std::array<Counts, 4> tallies{};  // or like bytes in a row would wait for each other
    Counts& counts = tallies[0];
    parse(
        bytes,
        [&](const uchar* four) {
            for (size_t place = 0; place < 4; ++place) ++tallies[place][four[place]];
        },
        [&](uchar byte) { ++counts[byte]; }, [&](size_t length) { ++counts[copyOf(length).first]; });
    for (size_t byte = 0; byte < endOfBlock; ++byte)
        counts[byte] += tallies[1][byte] + tallies[2][byte] + tallies[3][byte];
    const Codes codes = codesFor(counts);

    constexpr size_t framing = 200, mostAfterCopy = 6;  // bytes, and bits
    size_t bits = 0;
    for (size_t symbol = 0; symbol < symbolCount; ++symbol)
        bits += counts[symbol] * (codes[symbol].count + (symbol > endOfBlock ? mostAfterCopy : 0));
    QByteArray packed(qsizetype(bits / 8 + framing), Qt::Uninitialized);
    BitWriter header{packed.data()};
    putHeader(header, codes, isLast);
    BitWriter out = header;  // whose address nothing takes, so it stays in registers
    parse(
        bytes,
        [&](const uchar* four) {
            out.put(codes[four[0]].then(codes[four[1]]).then(codes[four[2]].then(codes[four[3]])));
        },
        [&](uchar byte) { out.put(codes[byte]); },
        [&](size_t length) {
            const auto [symbol, extra] = copyOf(length);
            out.put(codes[symbol].then(extra).then({0, 1}));
        });
    out.put(codes[endOfBlock]);
    if (!isLast) out.put({0, 3});  // an empty stored block follows, which starts on a whole byte
    out.fillByte();
    if (!isLast) out.put({0xffff0000, 32});
    packed.resize(out.end - packed.constData());
    return packed;
}

}  // namespace cw
