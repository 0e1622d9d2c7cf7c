#include "core/sprite/still/still_figure.h"

#include "core/base/error.h"
#include "core/media/mat_view.h"
#include "core/sprite/body/facing.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/stance.h"
#include "core/sprite/still/lifted_picture.h"
#include "core/sprite/still/pixel_blocks.h"
#include "core/sprite/still/still_halo.h"
#include "core/sprite/survey.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

struct Lifted {
    QImage picture;  // of the source's size
    QList<Contact> cuts;
    bool isLight = false;
};

/// Art is often trimmed to its outline, so only a long, straight side tells that something is missing.
Lifted asItIs(QImage picture) {
    constexpr double straightSide = 0.3;
    constexpr int dust = 16;  // alpha; generators leave such specks all over, and they would count towards the size
    cv::Mat4b pixels = matView(picture);
    pixels.setTo(0, alphaOf(pixels) < dust);
    if (isPlainlyPixelArt(picture)) return {picture, {}};
    return {picture, edgeContactsOf(picture, picture.rect(), straightSide)};
}

QString plainPictureRemedy() {
    return QObject::tr("Use a picture of the character on one plain colour, or on none.");
}

Survey surveyOf(const Clip& still, const Job& job) {
    try {
        return {still, job};
    } catch (Error& error) {
        error.remedy = plainPictureRemedy();
        throw;
    }
}

/// With fewer than this many a side, a picture's blocks are shapes and not pixels.
int pixelSideOf(const QImage& picture) {
    constexpr int fewestPixels = 8;
    const int side = blockSideOf(picture);
    return std::max(picture.width(), picture.height()) < side * fewestPixels ? 1 : side;
}

Lifted liftedFrom(const Clip& clip, bool isEffect, const Job& job) {
    constexpr int mostSide = 4096;  // px; no model takes more, and a larger cut-out would slow every layout
    int factor = 1;
    while (std::max(clip.size().width(), clip.size().height()) > mostSide * factor &&
           std::min(clip.size().width(), clip.size().height()) >= 2 * factor)
        factor *= 2;
    const QImage picture = factor == 1 ? clip.frame(0).picture() : clip.frame(0).shrunk(factor);
    if (isCutOutAlready(picture)) return asItIs(picture);
    // The matte reads an edge over several pixels, and would soften those of pixel art.
    const QImage art = withoutBlocks(picture, pixelSideOf(picture));
    if (const QImage bare = isEffect || !isPlainlyPixelArt(art) ? QImage() : withoutFlatBackdrop(art); !bare.isNull())
        return {bare, {}};
    const Clip still(clip.path(), {picture});
    const Survey survey = surveyOf(still, job);
    if (survey.scene(0).kind == Scene::Kind::Transparent) return asItIs(picture);
    QImage cutout =
        onCanvas(survey.cutOut(0, still.frame(0), {.mode = isEffect ? "effect" : "figure"}), picture.rect());
    if (!isEffect) dropHalo(survey.scene(0).backdrop, cutout);
    return {cutout, edgeContactsOf(cutout, toQt(survey.scene(0).backdrop.area), 0), survey.traits().isLight};
}

}  // namespace

bool isCutOutAlready(const QImage& picture) {
    constexpr double leastClearShare = 0.02;
    const cv::Mat1b shown = alphaOf(matView(picture)) >= 250;
    const cv::Rect box = cv::boundingRect(shown);
    return box.empty() || cv::countNonZero(shown(box)) < (1 - leastClearShare) * box.area();
}

QImage liftedPictureOf(const Clip& clip, const Job& job) {
    QImage picture = liftedFrom(clip, false, job).picture;
    const bool isInBlocks = std::max(picture.width(), picture.height()) <= largestPixelArt;
    return picture
        .scaled(clip.size(), Qt::IgnoreAspectRatio, isInBlocks ? Qt::FastTransformation : Qt::SmoothTransformation)
        .convertToFormat(QImage::Format_ARGB32);
}

StillFigure stillFigureOf(const Clip& clip, bool isEffect, const Job& job) {
    constexpr double matteShare = 0.8;  // of the time
    const Lifted lifted = liftedFrom(clip, isEffect, job.part(0, matteShare));
    const Patch cutout = trimmed({lifted.picture, {}});
    if (cutout.picture.isNull())
        throw Error(clip.path(), QObject::tr("There is no character in it: nothing stands out from the backdrop."),
                    plainPictureRemedy());
    job.checkpoint(matteShare);

    const int side = pixelSideOf(cutout.picture);
    StillFigure figure{.cutout = withoutBlocks(cutout.picture, side), .isLight = lifted.isLight};
    figure.isPixelArt = isPlainlyPixelArt(figure.cutout);
    figure.colouring = Colouring(figure.cutout);
    const std::optional<Stance> stance = stanceOf({figure.cutout, {}});
    figure.soles = stance ? stance->soles : figure.cutout.height();
    figure.facing = guessFacings({Animation{.cells = {Cell{cutout.picture}}}}, job.part(matteShare, 1)).first();
    if (!isEffect) figure.contacts = limbContactsOf(figure.cutout, figure.facing == Direction::South);
    for (const Contact& cut : lifted.cuts) {
        const QRectF place = cut.place.translated(-cutout.place);
        figure.contacts.append({cut.kind, {place.topLeft() / side, place.size() / side}});
    }
    return figure;
}

}  // namespace cw
