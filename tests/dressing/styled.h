#pragma once

#include "core/ops/assemble.h"
#include "core/ops/dressing.h"
#include "core/project/style_edits.h"
#include "tests/sets/troupe.h"

#include <QSet>

namespace cw::test {

inline QString heroOf(const Troupe& troupe) {
    return troupe.project.characters.first().id;
}

/// Sets the style, and dresses the character as the window then would.
inline void restyle(Troupe& troupe, const StyleOptions& style) {
    StyleBible bible = troupe.project.bible;
    bible.style = style;
    troupe.project = withBible(troupe.project, bible);
    troupe.project = withDressing(troupe.project, heroOf(troupe), dressingFor(troupe.plan(), *troupe.renderer, Job()));
}

inline MoveSet setOf(const Troupe& troupe, const SetOptions& options = {}) {
    return assemble(troupe.plan(options), *troupe.renderer, Job());
}

/// Of all pixels that are not clear, with their alpha.
inline QSet<QRgb> coloursIn(const QImage& picture) {
    QSet<QRgb> colours;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (qAlpha(picture.pixel(x, y)) > 0) colours.insert(picture.pixel(x, y));
    return colours;
}

inline QSet<QRgb> coloursIn(const MoveSet& set) {
    QSet<QRgb> colours;
    for (const Animation& animation : set)
        for (const Cell& cell : animation.cells) colours += coloursIn(cell.picture);
    return colours;
}

inline bool holds(const Colours& palette, const QSet<QRgb>& colours) {
    return !colours.isEmpty() && QSet(palette.begin(), palette.end()).contains(colours);
}

}  // namespace cw::test
