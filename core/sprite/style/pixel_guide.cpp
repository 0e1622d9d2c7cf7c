#include "core/sprite/style/pixel_guide.h"

#include "core/media/mat_view.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

namespace cw::pixels {
namespace {

constexpr int fineness = 2;  // samples to a pixel
constexpr int room = 16;     // px round the box, for the search's pyramid and for what has moved out of it

/// Over mid grey, where both a dark and a light outline show.
cv::Mat1b greyOf(const Patch& likeness, const QRect& box) {
    const QImage picture = onCanvas(likeness, {box.topLeft() * fineness, box.size() * fineness})
                               .convertToFormat(QImage::Format_ARGB32_Premultiplied);
    cv::Mat1b grey;
    cv::transform(matView(picture), grey, cv::Matx<float, 1, 5>(0.2F, 0.5F, 0.3F, -0.6F, 153));
    cv::GaussianBlur(grey, grey, {3, 3}, 0.6);
    return grey;
}

cv::Mat2f flowOf(const cv::Mat1b& from, const cv::Mat1b& to) {
    const cv::Ptr<cv::DISOpticalFlow> search = cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_FAST);
    search->setFinestScale(0);
    search->setVariationalRefinementIterations(0);
    cv::Mat flow;
    search->calc(from, to, flow);
    return flow;
}

/// Levels by which each pixel's neighbourhood differs from where the flow leads.
cv::Mat1f mismatchOf(const cv::Mat1b& from, const cv::Mat1b& to, const cv::Mat2f& flow) {
    cv::Mat2f places = flow.clone();
    for (int y = 0; y < places.rows; ++y)
        for (int x = 0; x < places.cols; ++x) places(y, x) += cv::Vec2f(float(x), float(y));
    cv::Mat1b moved;
    cv::remap(to, moved, places, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    cv::absdiff(moved, from, moved);
    cv::Mat1f mismatch;
    cv::boxFilter(moved, mismatch, CV_32F, {5 * fineness, 5 * fineness});
    cv::resize(mismatch, mismatch, mismatch.size() / fineness, 0, 0, cv::INTER_AREA);
    return mismatch;
}

}  // namespace

Patch likenessOf(const Patch& cutout, QPointF origin, double scale) {
    return resampled(cutout, origin, fineness * scale);
}

Leads leadsOf(const PixelGuide& guide, const Patch& likeness, const QRect& box) {
    constexpr float alike = 8, unlike = 20;       // levels
    constexpr float rigid = 0.05F, bent = 0.15F;  // px of flow to the px
    const QRect searched = box.adjusted(-room, -room, room, room);
    const cv::Mat1b own = greyOf(likeness, searched), guides = greyOf(guide.likeness, searched);
    cv::Mat2f flow = flowOf(own, guides);
    const cv::Mat1f mismatch = mismatchOf(own, guides, flow);
    cv::resize(flow / fineness, flow, flow.size() / fineness, 0, 0, cv::INTER_AREA);
    cv::medianBlur(flow, flow, 5);

    const cv::Size size(box.width(), box.height());
    Leads leads{{size, cv::Vec2f()}, {size, cv::Vec2f()}, {size, 0.F}};
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x) {
            const cv::Point at(x + room, y + room), right(2, 0), down(0, 2);
            // A part stays put until it has plainly left its place, so that half a pixel's sway does not shake it.
            const auto wholeOf = [](float way) { return std::abs(way) < 0.65F ? 0 : cvRound(way); };
            const QPoint whole(wholeOf(flow(at)[0]), wholeOf(flow(at)[1]));
            const QPoint spot = box.topLeft() + QPoint(x, y) + whole;
            if (!guide.box.contains(spot)) continue;
            const float strain = float(std::max(cv::norm(flow(at + right) - flow(at - right)),
                                                cv::norm(flow(at + down) - flow(at - down)))) /
                                 4;
            leads.inherited(y, x) = guide.offsets(spot.y() - guide.box.y(), spot.x() - guide.box.x());
            cv::Vec2f& offset = leads.offsets(y, x);
            offset = leads.inherited(y, x) + cv::Vec2f(float(whole.x()), float(whole.y())) - flow(at);
            leads.trust(y, x) = (1 - ramp(mismatch(at), alike, unlike)) * (1 - ramp(strain, rigid, bent));
        }
    return leads;
}

}  // namespace cw::pixels
