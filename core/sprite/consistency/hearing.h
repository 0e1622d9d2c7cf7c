#pragma once

#include "core/sprite/consistency/strays.h"
#include "core/sprite/consistency/traits.h"

#include <functional>

namespace cw::consistency {

/// One specimen, which has samples, and all that it is held against.
struct Hearing {
    const Specimen& own;
    const QList<Specimen>& all;  ///< `own` among them
    const StyleRules& rules;

    [[nodiscard]] const Traits& traits() const { return *own.traits; }
    /// Null if there is none with anything to see.
    [[nodiscard]] const Specimen* reference(Specimen::Role role) const;
    /// The characters' pictures but `own`, without the effects.
    [[nodiscard]] std::vector<const Specimen*> others() const;
};

/// What others have, and who they are.
struct Custom {
    int value = 0;
    QString holder{};  ///< translated, and singular: "the rest of the cast"
};

/// The first that differs from its own of: the `decisive` reference's value, that of nearly all other pictures of its
/// character, and that of nearly all other characters. A value of 0 stands for one that cannot be told.
[[nodiscard]] std::optional<Custom> customBroken(const Hearing& hearing, std::optional<Specimen::Role> decisive,
                                                 const std::function<int(const Specimen&)>& valueOf);

/// With the px of the sample that `marks` gives for its slide.
[[nodiscard]] Stray strayIn(const Sample& sample, Stray::Kind kind, const QString& text,
                            const std::function<cv::Mat1b(const Slide&)>& marks);
[[nodiscard]] QImage asAlpha(const cv::Mat1b& mask);

[[nodiscard]] inline int percentOf(double share) {
    return qRound(100 * share);
}

[[nodiscard]] std::optional<Stray> strayInPalette(const Hearing& hearing);
[[nodiscard]] std::optional<Stray> strayInPixels(const Hearing& hearing);
[[nodiscard]] std::optional<Stray> strayInOutline(const Hearing& hearing);
[[nodiscard]] std::optional<Stray> strayInLight(const Hearing& hearing);

}  // namespace cw::consistency
