#pragma once

#include "core/pixel/style.h"

#include <QSize>

namespace cw {

/// What decides the cells.
struct SizeOptions {
    int height = 0;  ///< px of the whole result; 0 for what the grid gives
    QString size{};  ///< "WxH", "Wx" or "xH": cells that the artist has counted
    bool skipsGrid = false;

    /// Of `size`; a side that was not given is 0. Throws UsageError.
    [[nodiscard]] QSize typedSize() const;
    bool operator==(const SizeOptions&) const = default;
};

/// As SizeOptions::size has it.
[[nodiscard]] QString textOf(QSize size);

struct PixelateOptions : SizeOptions {
    bool cutsOut = false;
    QString holes = "auto";      ///< see withoutBackdrop()
    bool limitsColours = false;  ///< to as few as the art needs, if no number is given
    int colours = 0;             ///< 0 for no cap
    QString palette{};           ///< a file, or a built-in palette's word
    bool reservesBlackAndWhite = false;
    bool hasShotPalettes = false;
    bool dithers = false;
    bool tidies = false;
    QString outline = StyleOptions().outline;
    QString light = StyleOptions().light;
    int scale = 1;
    QString paletteFile{};  ///< to write

    Colours given{};   ///< the palette itself, in place of `palette`
    Colours locked{};  ///< stay in a palette that is made

    [[nodiscard]] bool capsColours() const {
        return limitsColours || colours > 0 || !given.isEmpty() || !palette.isEmpty();
    }
    /// The rules that it shares with a style bible.
    [[nodiscard]] StyleOptions style() const;
    void setStyle(const StyleOptions& style);

    static const Fields<PixelateOptions>& fields();
    /// One of those.
    static const Field<PixelateOptions>& field(const QString& key);
    bool operator==(const PixelateOptions&) const = default;
};

}  // namespace cw
