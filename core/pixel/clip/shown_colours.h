#pragma once

#include "core/media/colour_numbers.h"
#include "core/pixel/palette/palette.h"

#include <optional>

/// Pictures are straight-alpha Format_ARGB32.
namespace cw {

/// The colours that pictures show, for as long as one palette can hold them.
class ShownColours {
public:
    void add(const QImage& picture);
    void add(const ShownColours& other);
    /// In ramps. None if there are too many.
    [[nodiscard]] std::optional<Colours> colours() const;

private:
    ColourNumbers m_seen{largestPalette + 1};
};

/// Whether no pixel lets anything through.
[[nodiscard]] bool isSolid(const QImage& picture);

}  // namespace cw
