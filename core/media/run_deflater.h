#pragma once

#include <QByteArray>

#include <array>
#include <cstdint>
#include <span>

namespace cw {

/// Writes a zlib stream (RFC 1950 and 1951) whose only matches are runs of zeros. That suits a cut-out frame: its
/// clear canvas costs no time, where libdeflate would hash every byte of it, and its noisy pixels hold few matches.
class RunDeflater {
public:
    /// How often each byte and a run of zeros are expected. A poor guess only makes the stream longer.
    struct Forecast {
        std::array<std::uint64_t, 256> bytes{};
        std::uint64_t runs = 0;
        std::uint64_t zerosInRuns = 0;

        /// Counts `sample` as if it came `times` times.
        void add(std::span<const uchar> sample, int times);
    };

    explicit RunDeflater(const Forecast& forecast);

    void write(std::span<const uchar> bytes);
    void writeZeros(std::uint64_t count);
    [[nodiscard]] QByteArray finish() &&;

private:
    struct Code {
        std::uint32_t bits = 0;
        std::uint32_t length = 0;
    };

    /// The end of the stream. Loops work on a copy, which the compiler can keep in registers.
    struct Tip {
        char* next = nullptr;
        std::uint64_t bits = 0;  ///< not yet a whole byte
        std::uint32_t count = 0;

        void put(std::uint64_t value, std::uint32_t length);
        void put(Code code) { put(code.bits, code.length); }
    };

    static constexpr int longestMatch = 258;

    void makeRoom(std::uint64_t newBytes);
    [[nodiscard]] Tip withZeros(Tip tip, std::uint64_t count) const;

    std::array<Code, 256> m_literals;
    std::array<Code, longestMatch + 1> m_matches;  ///< by length, each complete with its distance of 1
    Code m_end;
    QByteArray m_stream;
    Tip m_tip;
    std::uint64_t m_zerosOwed = 0;
    std::uint32_t m_checksum = 1;
};

}  // namespace cw
