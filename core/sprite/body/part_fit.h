#pragma once

#include "core/sprite/body/parts.h"

namespace cw {

/// The sighting moved, turned and stretched until the part's edges lie on the other picture's, comparing them on the
/// rung that is `rungsFiner` than the part's own. The misfit is then the px of that rung by which edges typically
/// miss. Empty if the fit runs away.
[[nodiscard]] std::optional<PartSighting> fittedExactly(PartSighting sighting, int rungsFiner);

/// What the slack of its sightings will be, at best.
[[nodiscard]] double slackOf(const BodyPart& part);

}  // namespace cw
