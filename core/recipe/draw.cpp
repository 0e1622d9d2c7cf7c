#include "core/recipe/draw.h"

namespace cw {

Draughtsman::Draughtsman(const Cutouts& cutouts, const Recipe& recipe, Layer::Space space, const Job& job,
                         DrawnFrames* drawn)
    : m_cutouts(cutouts), m_recipe(recipe), m_space(space) {
    if (space == Layer::Space::Source) return;
    DrawnFrames own;
    DrawnFrames& picks = drawn ? *drawn : own;
    if (Stylist::needsPicks(recipe)) drawFrames(cutouts, recipe, picks, job);
    m_guide = guideFor(cutouts, recipe, job.part(1, 1));
    m_stylist.emplace(recipe, picks, job.part(1, 1));
}

Unpainted Draughtsman::unpainted(int frame, const Patch& cutout, const Job& job) const {
    Unpainted drawn = drawUnstyled(m_cutouts, m_recipe, m_space, frame, cutout, m_guide.get(), job);
    if (m_stylist) drawn.picture = m_stylist->styled(frame, trimmed(drawn.picture));
    return drawn;
}

Patch Draughtsman::painted(int frame, const Patch& cutout, const Job& job) const {
    return trimmed(drawLayers(m_recipe, m_space, frame, unpainted(frame, cutout, job).picture));
}

Patch drawFrame(const Cutouts& cutouts, const Recipe& recipe, int frame, const Patch& cutout, const Job& job,
                Layer::Space space) {
    return Draughtsman(cutouts, recipe, space, job).painted(frame, cutout, job);
}

}  // namespace cw
