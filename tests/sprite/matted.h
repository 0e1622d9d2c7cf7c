#pragma once

#include "core/sprite/survey.h"
#include "tests/support/filmed.h"

namespace cw::test {

/// How a cut-out differs from the truth, in per cent of the figure's area.
struct MatteErrors {
    double alpha = 0;
    double holes = 0;     ///< solid inside that is not solid
    double leftover = 0;  ///< anything over 3 px from the figure
};

/// A shot, filmed and surveyed.
class Matted {
public:
    explicit Matted(const Shot& shot);

    [[nodiscard]] QImage cutOut(int frame) const;
    [[nodiscard]] MatteErrors errorsAt(int frame) const;
    /// The cut-out's pixel at a point given in character heights from the ground between the feet.
    [[nodiscard]] QRgb pixelAt(int frame, QPointF onFigure) const;
    [[nodiscard]] const Stage& stage() const { return m_filmed.stage; }

private:
    Filmed m_filmed;
    Clip m_clip;
    Survey m_survey;
};

}  // namespace cw::test
