#pragma once

#include "core/base/job.h"
#include "core/render/puppet/puppet_recipe.h"

#include <QImage>
#include <QStringList>

#include <memory>

namespace cw {

namespace figure {
struct Chart;
}

struct PuppetProposal {
    /// Its markers are those of humanoidMarkerNames(), hips included. A limb's end lies beyond its wrist or ankle.
    PuppetRecipe recipe{};
    QStringList doubts{};  ///< why a limb is not free, and what to do, in translated sentences
};

struct PartMap {
    /// Format_Grayscale8, of the cut-out's size: a PuppetPart for each pixel. It is Nothing where the cut-out is clear
    /// or a stroke has erased it. A limb that is not free is Body, and so is its prop.
    /// Where one leg hides the other in a side view, the nearer has all the pixels: draw them for both.
    QImage parts{};
    QList<PuppetPart> backToFront{};  ///< every part but Nothing, whether it has pixels or not

    [[nodiscard]] PuppetPart at(int x, int y) const { return PuppetPart(parts.constScanLine(y)[x]); }
};

/// What can be seen in a cut-out whatever its markers are. It is cheap to copy, and any thread may use it.
class FigureStudy {
public:
    /// `cutout` is as cutFigureOut() gives it.
    explicit FigureStudy(const QImage& cutout);

    [[nodiscard]] const QImage& cutout() const { return m_cutout; }
    [[nodiscard]] PuppetProposal propose(const Job& job) const;
    /// Quick enough to follow a dragged marker. Markers may lie anywhere, and missing ones are guessed.
    [[nodiscard]] PartMap partsOf(const PuppetRecipe& recipe) const;

private:
    QImage m_cutout;
    std::shared_ptr<const figure::Chart> m_chart;
};

}  // namespace cw
