#include "core/render/puppet/cloth/painter.h"

#include "core/base/error.h"
#include "core/base/size_limits.h"
#include "core/media/mat_view.h"
#include "core/render/raster/sample_grid.h"
#include "core/sprite/matte/masks.h"

namespace cw::puppet {
namespace {

/// One triangle, with the way from the picture to its piece's pixels.
struct Facet {
    raster::Corners corners;
    const cv::Mat4b* pixels;
    Point origin, perX, perY;  ///< `origin` is for the middle of the picture's first pixel
};

/// Weighs all four channels, by `weight` in 256.
QRgb weighed(QRgb colour, unsigned weight) {
    constexpr QRgb lanes = 0x00ff00ff, halves = 0x00800080;
    return (((colour & lanes) * weight + halves) >> 8 & lanes) | (((colour >> 8 & lanes) * weight + halves) & ~lanes);
}

QRgb between(QRgb one, QRgb other, unsigned weight) {
    constexpr QRgb lanes = 0x00ff00ff, halves = 0x00800080;
    const QRgb even = (one & lanes) * (256 - weight) + (other & lanes) * weight + halves;
    const QRgb odd = (one >> 8 & lanes) * (256 - weight) + (other >> 8 & lanes) * weight + halves;
    return (even >> 8 & lanes) | (odd & ~lanes);
}

/// The rim of `pixels` is clear.
QRgb blendedAt(const cv::Mat4b& pixels, Point place) {
    const int x = cvRound(place.real() * 256) - 128, y = cvRound(place.imag() * 256) - 128;
    if (unsigned(x >> 8) >= unsigned(pixels.cols - 1) || unsigned(y >> 8) >= unsigned(pixels.rows - 1)) return 0;
    const QRgb *upper = pixels.ptr<QRgb>(y >> 8) + (x >> 8), *lower = pixels.ptr<QRgb>((y >> 8) + 1) + (x >> 8);
    return between(between(upper[0], upper[1], x & 255), between(lower[0], lower[1], x & 255), y & 255);
}

QRgb nearestAt(const cv::Mat4b& pixels, Point place) {
    constexpr float bias = 1.F / 64;  // px; a place that is on a border falls the same way in every frame
    const int x = cvFloor(place.real() + bias), y = cvFloor(place.imag() + bias);
    return unsigned(x) < unsigned(pixels.cols) && unsigned(y) < unsigned(pixels.rows) ? pixels.ptr<QRgb>(y)[x] : 0;
}

QRect boxRound(const std::vector<Points>& places) {
    constexpr float farthest = 1e6F;  // px
    float left = farthest, top = farthest, right = -farthest, bottom = -farthest;
    bool isNear = true;
    for (const Points& knots : places)
        for (const Point knot : knots) {
            isNear = isNear && lengthOf(knot) < farthest;
            left = std::min(left, knot.real());
            right = std::max(right, knot.real());
            top = std::min(top, knot.imag());
            bottom = std::max(bottom, knot.imag());
        }
    if (!isNear || std::max(right - left, bottom - top) > limits::pictureSide)
        throw Error(QObject::tr("The puppet"),
                    QObject::tr("In one pose it is over %1 pixels across.").arg(limits::pictureSide),
                    QObject::tr("Ask for a smaller height, or bring its markers nearer to the figure."));
    return {QPoint(cvFloor(left) - 1, cvFloor(top) - 1), QPoint(cvCeil(right), cvCeil(bottom))};
}

void addFacets(std::vector<Facet>& facets, const Flap& flap, const Points& places, Point corner) {
    constexpr float leastArea = 1e-3F;
    const Points& knots = flap.lattice().knots;
    const Point own(float(flap.piece().place.x), float(flap.piece().place.y));
    const auto cornerOf = [&](int knot) {
        const Point place = (places[knot] - corner) * float(raster::subpixels);
        return raster::Corner{cvRound(place.real()), cvRound(place.imag()), 1};
    };
    for (const Lattice::Cell& cell : flap.lattice().cells)
        for (const auto& [a, b, c] : {std::array{cell[0], cell[1], cell[2]}, std::array{cell[0], cell[2], cell[3]}}) {
            const Point toB = places[b] - places[a], toC = places[c] - places[a];
            const float area = toB.real() * toC.imag() - toB.imag() * toC.real();
            if (std::abs(area) < leastArea) continue;
            const Point drawnB = knots[b] - knots[a], drawnC = knots[c] - knots[a];
            const Point perX = (drawnB * toC.imag() - drawnC * toB.imag()) / area,
                        perY = (drawnC * toB.real() - drawnB * toC.real()) / area;
            const Point first = corner + Point(0.5F, 0.5F) - places[a];
            facets.push_back({{cornerOf(a), cornerOf(b), cornerOf(c)},
                              &flap.piece().pixels,
                              knots[a] - own + perX * first.real() + perY * first.imag(),
                              perX,
                              perY});
        }
}

/// Later facets lie over earlier ones. A mesh reaches beyond its piece, so its own edges need no smoothing, and one
/// sample says which of two triangles has a pixel.
void draw(const std::vector<Facet>& facets, bool isPixelArt, QImage& picture, const Job& job) {
    constexpr int rows = 16;
    std::vector<std::vector<const Facet*>> bands(size_t(picture.height() / rows + 1));
    for (const Facet& facet : facets) {
        const auto& [a, b, c] = facet.corners;
        for (int band = raster::leastOf(a.y, b.y, c.y) / raster::subpixels / rows;
             band <= raster::mostOf(a.y, b.y, c.y) / raster::subpixels / rows; ++band)
            bands[band].push_back(&facet);
    }
    cv::Mat4b pixels = matView(picture);
    const Facet* facet = nullptr;
    const raster::SampleGrid::Visitor paint = [&](int x, int y, unsigned mask, const raster::Lanes&) {
        if ((mask & 1) == 0) return;
        const Point place = facet->origin + facet->perX * float(x) + facet->perY * float(y);
        const QRgb colour = isPixelArt ? nearestAt(*facet->pixels, place) : blendedAt(*facet->pixels, place);
        if (colour == 0) return;
        QRgb& under = pixels.ptr<QRgb>(y)[x];
        const auto alpha = unsigned(qAlpha(colour));
        under = isPixelArt || alpha == 255 ? colour : colour + weighed(under, 256 - alpha - (alpha > 0));
    };
    raster::SampleGrid grid;
    for (int band = 0; band < std::ssize(bands); ++band) {
        job.checkpoint(double(band) / double(bands.size()));
        if (bands[band].empty()) continue;
        grid.cover(picture.width(), band * rows, std::min(rows, picture.height() - band * rows));
        for (const Facet* each : bands[band]) {
            facet = each;
            grid.visit(each->corners[0], each->corners[1], each->corners[2], paint);
        }
    }
}

/// Turning drops a pixel of an outline here and there, and a cut edge has none.
void mendOutline(cv::Mat4b pixels, const cv::Vec4b& ink) {
    const cv::Mat1b alpha = alphaOf(pixels), inner = alpha == innerAlpha;
    forEachSetPixel(inner, [&](cv::Point at) {
        pixels(at)[3] = 255;
        if (std::ranges::any_of(sideSteps, [&](cv::Point step) { return alpha(at + step) == 0; })) pixels(at) = ink;
    });
}

void flash(cv::Mat4b pixels, const Canvas& canvas, float share) {
    if (share == 0 || (canvas.isPixelArt && (share < 0.5F || canvas.palette.empty()))) return;
    if (canvas.isPixelArt) {
        const auto brightness = [](const cv::Vec4b& colour) { return colour[0] + 5 * colour[1] + 3 * colour[2]; };
        const cv::Vec4b lightest = std::ranges::max(canvas.palette, {}, brightness);
        pixels.setTo(lightest, alphaOf(pixels) > 0);
        return;
    }
    for (cv::Vec4b& pixel : pixels)
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] = uchar(cvRound(std::lerp(float(pixel[channel]), float(pixel[3]), share)));
}

}  // namespace

Patch painted(const Canvas& canvas, const std::vector<Flap>& flaps, const Cue& cue, const Job& job) {
    if (flaps.empty()) return {};
    std::vector<Points> places;
    for (const Flap& flap : flaps) places.push_back(flap.placed(cue));
    const QRect box = boxRound(places);
    std::vector<Facet> facets;
    for (size_t index = 0; index < flaps.size(); ++index)
        addFacets(facets, flaps[index], places[index], pointOf(box.topLeft()));

    QImage picture(box.size(), QImage::Format_ARGB32_Premultiplied);
    if (picture.isNull()) throw std::bad_alloc();
    picture.fill(0);
    draw(facets, canvas.isPixelArt, picture, job);
    if (canvas.isPixelArt && canvas.lineWidth > 0) mendOutline(matView(picture), canvas.ink);
    if (canvas.isPixelArt && canvas.lineWidth == 0)
        for (cv::Vec4b& pixel : matView(picture)) pixel[3] = pixel[3] > 0 ? 255 : 0;
    flash(matView(picture), canvas, cue.warp.flash);
    return trimmed({std::move(picture).convertToFormat(QImage::Format_ARGB32), box.topLeft()});
}

}  // namespace cw::puppet
