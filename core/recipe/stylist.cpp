#include "core/recipe/stylist.h"

#include "core/pixel/light.h"
#include "core/pixel/palette/mapping.h"
#include "core/recipe/art_kind.h"
#include "core/sprite/style/painted.h"
#include "core/sprite/style/pixel_sprite.h"

namespace cw {
namespace {

/// Frames are styled before they are mirrored, and the light is meant as they are shown.
Style beforeTheMirror(const Recipe& recipe) {
    Style style = recipe.style;
    if (recipe.isMirrored) style.options.light = mirroredLight(style.options.light);
    return style;
}

/// Each once, so that a frame which is shown twice looks the same both times.
QList<int> framesInOrder(const Recipe& recipe) {
    QList<int> frames;
    for (const Pick& pick : recipe.picks)
        if (!frames.contains(pick.sourceFrame)) frames.append(pick.sourceFrame);
    return frames;
}

}  // namespace

Stylist::Stylist(const Recipe& recipe, const DrawnFrames& picks, const Job& job, double zoom)
    : m_style(beforeTheMirror(recipe)), m_zoom(zoom),
      m_keepsPixels(isFinishedArt(recipe) && (!recipe.style.options.isPixelArt || keepsItsPixels(recipe))) {
    if (!needsPicks(recipe)) return;
    const QList<int> frames = framesInOrder(recipe);
    QList<Patch> patches;
    for (const int frame : frames) patches.append(picks.at(frame).patch);
    if (m_style.colours.isEmpty()) m_style.colours = spritePalette(patches, m_style.options, {}, job.part(0, 0.5));
    if (m_style.colours.isEmpty()) return;  // nothing is visible
    const Playback playback = recipe.action.playback;
    patches = asPixelArt(patches, playback == Playback::Loop || playback == Playback::ClosedSeam, m_style.options,
                         m_style.colours, job.part(0.5, 1));
    for (qsizetype index = 0; index < frames.size(); ++index) m_picks[frames[index]] = patches[index];
}

Patch Stylist::styled(int frame, const Patch& unstyled) const {
    if (!m_style.options.isPixelArt) return m_keepsPixels ? unstyled : asPainted(unstyled, m_style, m_zoom);
    if (const auto pick = m_picks.find(frame); pick != m_picks.end()) return pick->second;
    if (m_style.colours.isEmpty() || unstyled.picture.isNull()) return unstyled;
    if (m_keepsPixels) return {inPalette(unstyled.picture, m_style.colours), unstyled.place};
    return asPixelArt({unstyled}, false, m_style.options, m_style.colours, Job()).first();
}

bool Stylist::needsPicks(const Recipe& recipe) {
    return recipe.style.options.isPixelArt && !recipe.picks.isEmpty() && (isBaked(recipe) || !keepsItsPixels(recipe));
}

}  // namespace cw
