#pragma once

#include "core/pixel/palette/palette.h"
#include "core/story/story.h"

#include <QImage>

#include <memory>

namespace cw {

/// Makes a font file known to this process, and gives its family. Throws Error about `name` if it is no font.
[[nodiscard]] QString familyOfFont(const QString& path, const QString& name);

namespace filming {

/// What a shot without a picture says.
struct Card {
    QString heading{};
    QString text{};
    QString footing{};
};

/// Writes on a film's pictures. What it has set in type is kept for all films, and any thread may call it.
struct Lettering {
    QString family{};       ///< empty for the built-in letters
    bool isOnGrid = false;  ///< the picture is native, so nothing is smoothed
    Colours palette{};      ///< that it then keeps to; empty for none

    void addTitle(QImage& picture, const QString& title) const;
    void addSubtitle(QImage& picture, const QString& words) const;
    [[nodiscard]] QImage drawCard(const Card& card, QSize size) const;

    /// The nearest that it may use.
    [[nodiscard]] QRgb allowed(QRgb colour) const;
};

}  // namespace filming
}  // namespace cw
