#include "core/sprite/matte/rulings.h"

#include "core/sprite/matte/edge.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

/// `taken`, with the thin rim of `side` that it would leave standing: its blurred edge, or its ink outline.
cv::Mat1b withRim(const cv::Mat1b& taken, const cv::Mat1b& side, int thickest) {
    if (cv::countNonZero(taken) == 0) return taken;
    const cv::Mat1b rest = side & ~taken;
    return taken | (rest & ~opened(rest, thickest / 2) & grown(taken, thickest));
}

}  // namespace

Rulings::Rulings(const std::vector<Ruling>& rulings, const cv::Rect& extent, float figureHeight) {
    if (rulings.empty()) return;
    constexpr float inkWidth = 0.01F;  // of the figure's height
    constexpr int blur = 3;            // px
    m_thickestRim = blur + int(inkWidth * figureHeight);
    cv::Mat1b kinds(extent.size(), 0);
    for (const Ruling& ruling : rulings) {
        ruling.region.paintWithin(extent, kinds, uchar(1 + int(ruling.kind)));
        m_box |= ruling.region.box - extent.tl();
    }
    m_box = padded(m_box, 2 * m_thickestRim + deepestMix) & cv::Rect({}, extent.size());
    m_kept = kinds == 1 + int(Ruling::Kind::Keep);
    m_gaps = kinds == 1 + int(Ruling::Kind::Gap);
    m_things = kinds == 1 + int(Ruling::Kind::Thing);
}

void Rulings::correct(Plate& plate, cv::Mat1b& bare) {
    if (m_box.empty()) return;
    constexpr int widestHalo = 4;  // px that the matte takes off beside a hole
    cv::Mat1b part = bare(m_box), kept = m_kept(m_box), things = m_things(m_box);
    // Where the matte has found a gap by itself, its own outline stands.
    cv::Mat1b gaps = m_gaps(m_box);
    if (cv::countNonZero(gaps) > 0) gaps &= opened(gaps & ~part, 2) | ~grown(gaps & part, widestHalo);
    part |= gaps;
    things |= withRim(things, ~part, m_thickestRim) & ~kept;
    part |= things;
    kept |= withRim(kept, part, widestHalo) & ~things & ~gaps;
    part &= ~kept;
    if (cv::countNonZero(things) == 0) return;
    for (cv::Mat1b* plane :
         {&plate.backdrop[0], &plate.backdrop[1], &plate.backdrop[2], &plate.distance, &plate.smoothDistance})
        *plane = plane->clone();
    plate.takeAsBackdrop(m_box, things, part, deepestMix + 1);
}

void Rulings::uphold(const Plate& plate, const cv::Mat1b& bare, const cv::Mat4b& picture, cv::Mat4b& cutout) const {
    if (m_box.empty()) return;
    cv::Mat4b part = cutout(m_box);
    const cv::Mat1b kept = m_kept(m_box), things = m_things(m_box);
    picture(m_box).copyTo(part, kept & shrunk(~bare(m_box), 2) & (alphaOf(part) < 255));
    part.setTo(cv::Scalar(), (things | m_gaps(m_box)) & shrunk(bare(m_box), 1));
    featherFaintEdges(plate, bare, picture, m_box, grown(kept, 1) | grown(things, 2), cutout);
}

void Rulings::blendIn(const cv::Mat4b& picture, cv::Mat4b& cutout) const {
    if (m_box.empty()) return;
    cv::Mat4b part = cutout(m_box);
    const cv::Mat4b source = picture(m_box);
    const cv::Mat1b gone = withRim(m_things(m_box), alphaOf(part) > 0, m_thickestRim) & ~m_kept(m_box);
    const cv::Mat1b removed = feathered(gone | m_gaps(m_box)), kept = feathered(m_kept(m_box));
    forEachSetPixel((removed | kept) > 0, [&](cv::Point at) {
        part(at)[3] = uchar(part(at)[3] * (255 - removed(at)) / 255);
        const auto alpha = uchar(source(at)[3] * kept(at) / 255);
        if (alpha > part(at)[3]) part(at) = {source(at)[0], source(at)[1], source(at)[2], alpha};
    });
}

}  // namespace cw
