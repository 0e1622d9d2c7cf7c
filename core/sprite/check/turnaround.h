#pragma once

#include "core/sprite/check/subject.h"

namespace cw::check {

/// Directions that show one performance at the same moments, as those baked from a model do. A fault of the performance
/// shows in many of them, and a fault of one's frames sets it apart from the rest. What does neither is the view's own:
/// a foot that passes behind the other, or one that steps towards a raised camera.
struct Turnaround {
    std::vector<const Subject*> views{};  ///< empty if the subject is not one of such
    const Subject* opposite = nullptr;

    /// Whether at least half of the views show it, which is so if there are none.
    template <class Test> [[nodiscard]] bool bearsOut(Test shows) const {
        return 2 * std::ranges::count_if(views, [&](const Subject* view) { return shows(*view); }) >= std::ssize(views);
    }
};

/// It is told from the pixels: seen from opposite sides, a figure reaches as far to the left as to the right.
[[nodiscard]] Turnaround turnaroundOf(const Subject& subject, const Subjects& subjects);

}  // namespace cw::check
