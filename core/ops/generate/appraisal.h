#pragma once

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/ops/bible/styled_still.h"
#include "core/sprite/animation.h"
#include "core/sprite/matte/matte.h"
#include "core/sprite/score/score.h"

namespace cw {

constexpr int previewHeight = 128;  // px, of the character; less if its cells would be very large

/// A clip to be judged, generated or imported.
struct Contender {
    QString path{};
    QString stillPath{};               ///< the picture that it should look like; if empty, its own start
    QString action{};                  ///< such as "walk"; may be empty
    std::optional<bool> loops = true;  ///< it is meant to; if nobody has said, the clip tells
    Matte matte{};
    std::optional<GameLook> look{};  ///< of its preview; its marks are those of the clip as it is

    bool operator==(const Contender&) const = default;
};

struct Appraisal {
    Score score{};
    Animation preview{};             ///< cut out and steadied, as an import would give it
    std::optional<Error> problem{};  ///< it could not be cut, and so has no preview and a score of nothing
    int height = previewHeight;      ///< of the character in the preview, px
};

/// Throws Error if the picture cannot be read or cut out. appraise() would hold a clip to its own start instead.
void requireStill(const QString& path, const Job& job);

/// Throws only Cancelled.
[[nodiscard]] Appraisal appraise(const Contender& contender, const Job& job);

}  // namespace cw
