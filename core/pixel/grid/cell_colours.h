#pragma once

#include <QImage>

#include <array>
#include <vector>

namespace cw {

/// Lightness, blueness and redness as codecs split them, in 8-bit levels. Noise is about even over this space.
using CellTone = std::array<float, 3>;

[[nodiscard]] CellTone toneOf(QRgb colour);
/// Opaque, and clipped.
[[nodiscard]] QRgb colourOf(const CellTone& tone);

/// What a cell was meant to be, as far as its own colour tells.
struct CellReading {
    CellTone tone{};
    float lightVariance = 0;
    float colourVariance = 0;  ///< of each of the other two parts
};

/// Measures how a picture of sampled cells was damaged, from neighbours that were meant to be of one colour.
class CellReader {
public:
    explicit CellReader(const QImage& native);

    /// Whether such neighbours are exactly alike.
    [[nodiscard]] bool isClean() const { return m_isClean; }
    /// The noise of a cell in a flat patch, with no tone.
    [[nodiscard]] CellReading flatNoise() const { return {{}, m_lightVariance, m_colourVariance}; }
    /// With what its neighbours have bled into it taken out.
    [[nodiscard]] CellReading read(int x, int y) const;

private:
    QImage m_native;
    bool m_isClean = true;
    float m_lightBleed = 0, m_colourBleed = 0;  ///< the share of a cell that comes from each neighbour
    float m_lightVariance = 0, m_colourVariance = 0;
};

}  // namespace cw
