#pragma once

#include "core/ops/puppet/project/puppet_making.h"
#include "core/ops/set_plan.h"
#include "core/project/asset.h"

/// What the artist is shown while working on a puppet.
namespace cw {

class Renderer;

/// Left is blue and right is red, as with markers.
[[nodiscard]] QRgb colourOf(PuppetPart part);
/// Such as "Left arm".
[[nodiscard]] QString labelOf(PuppetPart part);
/// The `area` of the cut-out, with each pixel tinted by its part, and faint where it has been erased.
[[nodiscard]] QImage tintedByParts(const QImage& cutout, const PartMap& map, const QRect& area);

/// The marker that a line joins it to, nearer to the pelvis; empty for that itself.
[[nodiscard]] QString jointAbove(const QString& marker);
/// False for the joints of a limb that stays part of the body.
[[nodiscard]] bool isJointFree(const PuppetRecipe& recipe, const QString& marker);
/// Whoever moves a limb's joint vouches for that limb, which is free from then on.
[[nodiscard]] PuppetRecipe withJointAt(PuppetRecipe recipe, const QString& marker, QPointF place);

/// Which settings of its recipe change a move.
struct MoveKnobs {
    bool hasStride = false, hasBounce = false;
};
[[nodiscard]] MoveKnobs knobsOf(const PuppetMove& move);

/// The clips of the project that can stand behind a puppet.
[[nodiscard]] bool canBeGhost(const Asset& asset);
/// The clip `source` as the project has cut it, or else as it would be, for a figure `height` px tall. Throws Error.
[[nodiscard]] Animation ghostOf(const Project& project, const QString& source, const ProjectPaths& paths, int height,
                                Renderer& renderer, const Job& job);
/// The cell of that which shows when the puppet's motion is `share` of the way through.
[[nodiscard]] int ghostCellAt(const Animation& frames, const PuppetGhost& ghost, double share);

}  // namespace cw
