#include "core/render/puppet/cloth/wardrobe.h"

#include "core/base/error.h"
#include "core/base/size_limits.h"
#include "core/media/mat_view.h"
#include "core/pixel/exact_colours.h"
#include "core/pixel/palette/making.h"
#include "core/pixel/palette/mapping.h"
#include "core/render/puppet/figure/cut_figure.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/still/pixel_blocks.h"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace cw::puppet {
namespace {

constexpr size_t mostKept = 4;  // sizes: a preview's, a sheet's, its double, and one to measure by

/// The box of what is plainly there, or else of whatever is.
cv::Rect figureBoxOf(const cv::Mat1b& alpha) {
    const cv::Rect plain = cv::boundingRect(alpha >= 128);
    return plain.empty() ? cv::boundingRect(alpha) : plain;
}

QImage withAlphaTimes(QImage picture, double times) {
    for (cv::Vec4b& pixel : matView(picture)) pixel[3] = cv::saturate_cast<uchar>(pixel[3] * times);
    return picture;
}

/// Halfway between the ends of the lowest rows, which are the feet.
int footingOf(const cv::Mat1b& alpha, const cv::Rect& box) {
    const int rows = std::max(1, box.height / 12);
    const cv::Rect feet = figureBoxOf(alpha(cv::Rect(box.x, box.br().y - rows, box.width, rows)));
    return box.x + feet.x + feet.width / 2;
}

/// The row of the lower half that is most like the one above it, and so holds no eye or belt.
int plainestRowOf(const cv::Mat4b& pixels, const cv::Rect& box) {
    int plainest = box.br().y - 1;
    double least = std::numeric_limits<double>::max();
    for (int row = box.y + std::max(1, box.height / 2); row < box.br().y - box.height / 5; ++row)
        if (const double change = cv::norm(pixels.row(row), pixels.row(row - 1), cv::NORM_L1); change < least) {
            least = change;
            plainest = row;
        }
    return plainest;
}

/// What is loose but hangs on nothing but an arm has to go where that arm goes.
PartMap withLoadsCarried(PartMap map) {
    using enum PuppetPart;
    cv::Mat1b parts(map.parts.height(), map.parts.width(), map.parts.bits(), size_t(map.parts.bytesPerLine()));
    for (const Region& region : regionsOf(parts == int(Loose), Joins::Sides)) {
        std::array<int, size_t(Loose) + 1> borders{};
        for (const Run& run : region.runs) {
            ++borders[parts(run.y, std::max(run.left - 1, 0))];
            ++borders[parts(run.y, std::min(run.right, parts.cols - 1))];
            for (const int y : {std::max(run.y - 1, 0), std::min(run.y + 1, parts.rows - 1)})
                for (int x = run.left; x < run.right; ++x) ++borders[parts(y, x)];
        }
        borders[size_t(Nothing)] = borders[size_t(Loose)] = 0;
        const int all = std::accumulate(borders.begin(), borders.end(), 0);
        for (int side = 0; side < 2; ++side)
            if (10 * (borders[size_t(sided(LeftArm, side))] + borders[size_t(sided(LeftProp, side))]) > 9 * all)
                region.paint(parts, uchar(sided(LeftProp, side)));
    }
    return map;
}

}  // namespace

Sitter::Sitter(const QImage& cutout, bool seeksGrid, const Job& job) : m_cutout(cutout) {
    constexpr int seeThrough = 240;
    double most = 0;
    cv::minMaxLoc(alphaOf(matView(cutout)), nullptr, &most);
    // Only solid parts can hide one another, so a ghost is moved solid and faded afterwards.
    if (most > 0 && most < seeThrough) m_cutout = withAlphaTimes(cutout, 1 / (m_opacity = most / 255));
    const cv::Mat1b alpha = alphaOf(matView(std::as_const(m_cutout)));
    const cv::Rect box = figureBoxOf(alpha);
    if (box.empty()) return;
    m_pivot = QPointF(footingOf(alpha, box), box.br().y);
    m_span = box.height;
    if (const std::optional<Grid> grid = seeksGrid && m_opacity == 1 ? pixelGridOf(cutout, job) : std::nullopt)
        takeGrid(*grid, job);
}

void Sitter::takeGrid(const Grid& grid, const Job& job) {
    QImage native = sampleCells(m_cutout, grid);
    if (!grid.isCrisp) native = withNoiseMerged(native);
    // Generated art may keep more shades of noise than any palette holds.
    if (!grid.isCrisp && exactColoursOf({native}).isEmpty())
        if (const Colours colours = makePalette({native}, largestPalette / 2, {}, job); !colours.isEmpty())
            native = inPalette(native, colours);
    const cv::Mat1b alpha = alphaOf(matView(std::as_const(native)));
    const cv::Rect box = figureBoxOf(alpha);
    // Large, flat artwork has few colours too.
    if (box.empty() || (grid.size() == m_cutout.size() && box.height > largestPixelArt)) return;
    m_grid = grid;
    m_native = native;
    m_nativePivot = {footingOf(alpha, box), box.br().y};
    m_nativeHeight = box.height;
    m_waist = float(box.br().y - plainestRowOf(matView(std::as_const(m_native)), box)) / float(box.height);
    m_pivot = QPointF(std::round(grid.columns[m_nativePivot.x()]), std::round(grid.rows[m_nativePivot.y()]));
    m_span = m_pivot.y() - std::round(grid.rows[box.y]);
}

bool Sitter::keepsGridAt(double height) const {
    return m_nativeHeight > 0 && height >= m_nativeHeight && std::fmod(height, m_nativeHeight) == 0;
}

std::shared_ptr<const Canvas> Sitter::canvas(double height) const {
    const std::scoped_lock lock(m_mutex);
    for (const auto& [size, canvas] : m_canvases)
        if (size == height) return canvas;
    Patch patch = height == 0 ? trimmed({m_native, -m_nativePivot}) : trimmed({m_cutout, {}});
    if (height == m_span)
        patch.place -= m_pivot.toPoint();
    else if (height > 0)
        patch = resampled(patch, m_pivot, height / m_span);
    if (patch.picture.isNull()) patch.picture = onCanvas({}, {0, 0, 1, 1});
    if (m_canvases.size() == mostKept) m_canvases.erase(m_canvases.begin());
    return m_canvases
        .emplace_back(height, std::make_shared<const Canvas>(patch.picture, cv::Point(patch.place.x(), patch.place.y()),
                                                             height == 0 ? m_nativeHeight : float(height), height == 0))
        .second;
}

cv::Mat1b Sitter::partsOn(const Canvas& canvas, const PartMap& map) const {
    const auto sourcesOf = [&](int first, int count, double pivot, int nativePivot, const std::vector<double>& cuts) {
        std::vector<int> sources;
        for (int place = first; place < first + count; ++place) {
            const int cell = place + nativePivot;
            if (!canvas.isPixelArt)
                sources.push_back(cvFloor(pivot + (place + 0.5) * m_span / canvas.height));
            else
                sources.push_back(cell >= 0 && cell + 1 < std::ssize(cuts) ? cvFloor((cuts[cell] + cuts[cell + 1]) / 2)
                                                                           : -1);
        }
        return sources;
    };
    const std::vector<int> xs = sourcesOf(canvas.place.x, canvas.pixels.cols, m_pivot.x(), m_nativePivot.x(),
                                          m_grid.columns),
                           ys = sourcesOf(canvas.place.y, canvas.pixels.rows, m_pivot.y(), m_nativePivot.y(),
                                          m_grid.rows);
    const cv::Mat4b cutout = matView(m_cutout);
    cv::Mat1b parts = cv::Mat1b::zeros(canvas.pixels.size()), known = cv::Mat1b::zeros(parts.size());
    const cv::Mat1b visible = alphaOf(canvas.pixels) > 0;
    forEachSetPixel(visible, [&](cv::Point at) {
        const cv::Point source(xs[at.x], ys[at.y]);
        if (!cv::Rect({}, cutout.size()).contains(source) || cutout(source)[3] == 0) return;
        parts(at) = uchar(map.at(source.x, source.y));
        known(at) = 255;
    });
    // A soft edge reaches beyond the picture's own pixels, and a thin line may pass between those that were asked.
    spread(parts, known, visible);
    if (cv::countNonZero(visible & ~known) > 0) spread(parts, known, cv::Mat1b(parts.size(), 255));
    parts.setTo(0, ~visible);
    return parts;
}

Wardrobe::Wardrobe(std::shared_ptr<const Sitter> sitter, const PuppetRecipe& recipe, PartMap map)
    : m_sitter(std::move(sitter)), m_map(withLoadsCarried(std::move(map))),
      m_build(buildOf(recipe, m_map, m_sitter->pivot(), float(m_sitter->span()),
                      m_sitter->nativeHeight() > 0 ? float(m_sitter->span() / m_sitter->nativeHeight()) : 0)) {}

std::shared_ptr<const Wardrobe::Costume> Wardrobe::costume(Cut cut, std::shared_ptr<const Canvas> canvas) const {
    if (cut == Cut::ToMove && m_build.hiddenLeg < 0) cut = Cut::AsDrawn;
    const std::scoped_lock lock(m_mutex);
    for (const std::shared_ptr<const Costume>& kept : m_costumes)
        if (kept->cut == cut && kept->canvas == canvas) return kept;
    const float scale = canvas->height / m_build.height;
    const Attitude drawn = (cut == Cut::ToMove ? m_build.understudied() : m_build.drawn).times(scale);
    const Harness harness{drawn, canvas->height, m_build.facing, m_build.areLegsFree, canvas->isPixelArt};
    cv::Mat1b parts = m_sitter->partsOn(*canvas, m_map);
    if (cut == Cut::Whole) parts.setTo(int(PuppetPart::Body), parts != 0);
    QList<PuppetPart> hidden;
    if (cut == Cut::ToMove) hidden.append(sided(PuppetPart::LeftLeg, m_build.hiddenLeg));
    if (cut == Cut::ToMove && m_build.hiddenArm >= 0) hidden.append(sided(PuppetPart::LeftArm, m_build.hiddenArm));
    Costume made{cut, canvas, harness};
    for (Piece& piece : piecesOf(*canvas, parts, m_map.backToFront, drawn, m_build.facing, hidden))
        made.flaps.emplace_back(std::move(piece), harness);
    if (m_costumes.size() == 2 * mostKept) m_costumes.erase(m_costumes.begin());
    return m_costumes.emplace_back(std::make_shared<const Costume>(std::move(made)));
}

Patch Wardrobe::frame(Cut cut, Cue cue, double height, const Job& job) const {
    constexpr double tallestDoubled = 200;  // px; a smaller figure is moved at twice its size, so that it stays crisp
    const double span = m_sitter->span();
    if (const double across = 2 * m_build.halfWidth * height / span;
        !(height > 0 && std::max(height, across) <= limits::pictureSide))
        throw Error(QObject::tr("The puppet"),
                    QObject::tr("At that height it is over %1 pixels across.").arg(limits::pictureSide),
                    QObject::tr("Ask for a smaller height."));
    const bool isOnGrid = m_sitter->keepsGridAt(height);
    const double moved = std::min(span, height <= tallestDoubled ? 2 * height : height);
    const std::shared_ptr<const Costume> worn = costume(cut, m_sitter->canvas(isOnGrid ? 0 : moved));
    const Canvas& canvas = *worn->canvas;
    cue.attitude = cue.attitude.times(canvas.height / m_build.height);
    if (isOnGrid) {
        cue = onTheGrid(cue, worn->harness.drawn, canvas.height);
        cue.warp.waist = m_sitter->waist();
    }
    Patch patch = painted(canvas, worn->flaps, cue, job);
    if (patch.picture.isNull()) return {};
    if (m_sitter->opacity() < 1) patch.picture = withAlphaTimes(patch.picture, m_sitter->opacity());
    if (!isOnGrid) return moved == height ? patch : resampled(patch, {}, height / moved);
    const int times = int(height) / m_sitter->nativeHeight();
    return {times == 1 ? patch.picture : inBlocks(patch.picture, times), patch.place * times};
}

}  // namespace cw::puppet
