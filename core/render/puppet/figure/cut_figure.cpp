#include "core/render/puppet/figure/cut_figure.h"

#include "core/base/error.h"
#include "core/media/clip.h"
#include "core/media/mat_view.h"
#include "core/render/puppet/figure/paper.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/resample.h"
#include "core/sprite/still/lifted_picture.h"
#include "core/sprite/still/pixel_blocks.h"

namespace cw {
namespace {

QImage offPaper(const figure::PaperDrawing& drawing, QImage picture) {
    cv::Mat4b pixels = matView(picture);
    figure::liftOffPaper(drawing, pixels);
    return picture;
}

QImage withoutBackdrop(const QImage& picture, const QString& name, const Job& job) {
    const bool mayBePaper = !isCutOutAlready(picture) && blockSideOf(picture) == 1;
    const auto drawing = mayBePaper ? figure::readPaper(matView(picture)) : std::nullopt;
    job.checkpoint(0.3);
    if (drawing && drawing->defeatsKey) return offPaper(*drawing, picture);
    try {
        return liftedPictureOf(Clip(name, {picture}), job.part(0.3, 1));
    } catch (const BusyScene&) {
        // A table round the sheet makes a busy scene, but a picture that is marks all over is no drawing.
        if (!drawing || size_t(cv::countNonZero(drawing->marks)) * 3 > drawing->marks.total()) throw;
        return offPaper(*drawing, picture);
    }
}

}  // namespace

QImage cutFigureOut(const QImage& picture, const QString& name, const Job& job) {
    QImage cutout;
    if (!picture.isNull()) cutout = withoutBackdrop(picture.convertToFormat(QImage::Format_ARGB32), name, job);
    if (trimmed({cutout, {}}).picture.isNull())
        throw Error(name, QObject::tr("There is no figure in it: nothing stands out from the backdrop."),
                    QObject::tr("Use a picture of one figure on paper, on one plain colour, or on none."));
    job.checkpoint(1);
    return cutout;
}

std::optional<Grid> pixelGridOf(const QImage& cutout, const Job& job) {
    const QImage shown = trimmed({cutout, {}}).picture;
    if (shown.isNull()) return {};
    const GridSearch search = findGrid({cutout}, job);
    if (search.outcome == GridSearch::Outcome::Found) return search.grids.first();
    if (search.outcome == GridSearch::Outcome::None && !isPlainlyPixelArt(shown)) return {};
    Grid grid = evenGrid(cutout.size(), cutout.size());
    grid.isCrisp = true;
    return grid;
}

}  // namespace cw
