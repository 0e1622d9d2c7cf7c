#include "core/render/lift/lifted_mesh.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/media/mat_view.h"
#include "core/media/png.h"
#include "core/render/lift/cushion.h"
#include "core/render/lift/paintwork.h"
#include "core/render/lift/pieces.h"
#include "core/rig/mesh_vertices.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <QMatrix4x4>
#include <QObject>
#include <opencv2/imgproc.hpp>

#include <numeric>

namespace cw {

using namespace lifting;

namespace {

using View = PuppetRecipe::View;

constexpr int workingSide = 768;  // px of the figure's longer side; all sizes in px in this folder are at that scale
constexpr int border = 12;        // px round the drawing, and round each piece in the texture

/// The visible part of a cut-out, at the working size.
struct Sized {
    QImage picture{};
    QTransform fromSource{};
    float fringe = 0;  ///< px of its edge that may hold some backdrop
};

Sized sizedOf(const QImage& cutout) {
    constexpr double pixelArtScale = 4;  // a picture that needs more is a sprite, whose pixels should stay squares
    constexpr float sourceFringe = 2;    // px
    const cv::Mat4b source = matView(cutout);
    const cv::Mat1b alpha = alphaOf(source);
    double densest = 0;
    cv::minMaxIdx(alpha, nullptr, &densest);
    constexpr double solidEnough = 192;  // a fainter figure is a ghost, and is taken to be as solid as it gets
    if (densest >= solidEnough) densest = 255;
    const cv::Rect box = cv::boundingRect(alpha > densest / 2);
    if (box.empty()) return {};
    const double scale = double(workingSide) / std::max(box.width, box.height);
    const cv::Size size(std::max(1, cvRound(box.width * scale)), std::max(1, cvRound(box.height * scale)));
    QImage part = cutout.copy(toQt(box)).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    QImage picture(size.width + 2 * border, size.height + 2 * border, part.format());
    picture.fill(0);
    const cv::Mat4b inner = matView(picture)(cv::Rect({border, border}, size));
    const bool isSprite = scale >= pixelArtScale;
    cv::resize(matView(part), inner, size, 0, 0,
               isSprite ? cv::INTER_NEAREST_EXACT : (scale < 1 ? cv::INTER_AREA : cv::INTER_LINEAR));
    inner *= 255 / densest;
    const double across = double(size.width) / box.width, down = double(size.height) / box.height;
    return {picture.convertToFormat(QImage::Format_ARGB32),
            {across, 0, 0, down, border - box.x * across, border - box.y * down},
            isSprite ? 0 : sourceFringe * float(std::max(scale, 1.0))};
}

/// Dust would be a cloud of tiny meshes, and a pinhole a deep dimple.
cv::Mat1b tidied(cv::Mat1b mask) {
    constexpr int speck = 12;         // px
    constexpr double budget = 0.003;  // of the area, for each of the two
    const double area = cv::countNonZero(mask);
    const cv::Rect within = padded(cv::boundingRect(mask), -1);
    for (const bool isHole : {false, true}) {
        std::vector<Region> regions = isHole ? regionsOf(~mask) : regionsOf(mask, Joins::SidesAndCorners);
        std::ranges::stable_sort(regions, {}, &Region::area);
        double spent = 0;
        for (const Region& region : regions) {
            spent += region.area;
            if (region.area > (isHole ? 8 : 1) * speck || spent > budget * area) break;
            // One that marks an end of the figure stays, so that the mesh has the picture's size.
            if (isHole || (region.box & within) == region.box)
                region.paint(mask, isHole ? 255 : 0);
            else
                mask(padded(region.box, 2) & padded(within, 1)) = 255;  // large enough for an outline
        }
    }
    return mask;
}

/// Each px of outline costs up to some ten triangles, and a figure has a few thousand px of it.
void requireWholeShapes(const QImage& picture, const QString& name) {
    constexpr int longestOutline = 80'000;  // px
    const cv::Mat1b mask = alphaOf(matView(picture)) >= 128;
    if (cv::countNonZero(mask & ~shrunk(mask, 1)) <= longestOutline) return;
    throw Error(name, QObject::tr("It is all specks and holes, with no shape to inflate."),
                QObject::tr("Use a picture of one solid figure, with no dithered transparency."));
}

bool hasLimbs(const PuppetRecipe& recipe) {
    return recipe.areLegsFree || recipe.isLeftArmFree || recipe.isRightArmFree;
}

Drawn drawnOf(const QImage& picture, std::optional<View> view, const Job& job) {
    const FigureStudy study(picture);
    Drawn drawn{matView(picture), tidied(alphaOf(matView(picture)) >= 128), {}, study.propose(job).recipe};
    drawn.height = float(picture.height() - 2 * border);
    if (view && *view != drawn.recipe.view) {
        // The limbs that were found belong to another view.
        drawn.recipe = {*view, drawn.recipe.markers, false, false, false};
    }
    QImage parts = study.partsOf(drawn.recipe).parts;
    drawn.parts = cv::Mat1b(parts.height(), parts.width(), parts.bits(), size_t(parts.bytesPerLine())) & drawn.mask;
    drawn.parts.setTo(int(PuppetPart::Body), drawn.mask & (drawn.parts == int(PuppetPart::Nothing)));
    trimLimbs(drawn);
    return drawn;
}

/// A piece, blown up and painted. All but its depths is in the px of `box`.
struct Shell {
    cv::Rect box{};
    Cushion cushion{};
    cv::Mat4b front{}, back{};
    cv::Point2f root{}, way{};  ///< in the drawing's px: the depth of its middle is `depth` + `way` . (point - `root`)
    float depth = 0;

    [[nodiscard]] float depthAt(cv::Point2f point) const { return depth + way.dot(point - root); }
};

/// A face or a shirt front may be on whatever looks at the viewer and is too thick for a limb.
cv::Mat4b plainBackOf(const Drawn& drawn, const Shell& shell, const cv::Mat1b& seen, const Ink& ink) {
    constexpr float facing = 0.62F;    // a normal's z; about the inner three quarters of a round body
    constexpr float thinnest = 0.02F;  // of the height
    std::vector<float> scores;
    for (size_t point = 0; point < shell.cushion.heights.size(); ++point)
        scores.push_back(std::min(shell.cushion.normals[point].z / facing,
                                  shell.cushion.heights[point] / (thinnest * drawn.height)));
    cv::Mat1f chart = chartOf(shell.cushion, scores, shell.box.size());
    cv::blur(chart, chart, {7, 7});
    cv::Mat1b limbs = cv::Mat1b::zeros(seen.size());
    for (const PuppetPart limb : {PuppetPart::LeftArm, PuppetPart::RightArm, PuppetPart::LeftLeg, PuppetPart::RightLeg,
                                  PuppetPart::LeftProp, PuppetPart::RightProp})
        limbs |= seen & (drawn.parts(shell.box) == int(limb));
    constexpr float thickestLimb = 0.07F;  // of the height; a leg that lies deeper than this has a cape behind it
    limbs &= chartOf(shell.cushion, shell.cushion.heights, shell.box.size()) < thickestLimb * drawn.height;
    BackPlan plan{(chart > 1) & ~limbs, seen & (chart <= 1) & ~limbs};

    const auto at = [&](const QString& marker) { return cv::Point(drawn.at(marker)) - shell.box.tl(); };
    constexpr double chestShare = 0.7, slimmest = 0.04;  // of the way from shoulder to shoulder, and of the height
    const double chest =
        std::max(chestShare * cv::norm(at("left_shoulder") - at("right_shoulder")), slimmest * drawn.height);
    cv::Mat1b trunk = cv::Mat1b::zeros(seen.size());
    cv::line(trunk, at("neck"), (at("left_knee") + at("right_knee")) / 2, 255, int(chest));
    if (!hasLimbs(drawn.recipe)) trunk = 255;  // its middle may as well be a face
    trunk.rowRange(0, std::clamp(at("neck").y, 0, trunk.rows)) = 0;
    plan.clothes = plan.faced & seen & (trunk | (drawn.parts(shell.box) == int(PuppetPart::Loose)));
    return backPaint(shell.front, plan, ink);
}

struct Paints {
    Ink ink{};
    float fringe = 0;
    cv::Mat4b back{};  ///< as fittedBack() gives it, or empty
};

Shell shellOf(const Drawn& drawn, const Piece& piece, const Paints& paints) {
    if (cv::countNonZero(piece.seen) == 0) return {};
    Shell shell{padded(cv::boundingRect(piece.mask), border)};
    const cv::Mat1b mask = piece.mask(shell.box).clone(), seen = piece.seen(shell.box).clone();
    shell.cushion = inflated(mask, plumpnessOf(drawn, piece)(shell.box));
    shell.back = shell.front = frontPaint(piece.picture(shell.box), seen, paints.ink, paints.fringe);
    const cv::Mat1b behind = paints.back.empty() ? cv::Mat() : mask & (alphaOf(paints.back(shell.box)) >= 128);
    if (!behind.empty() && cv::countNonZero(behind) > 0)
        shell.back = frontPaint(paints.back(shell.box), behind, paints.ink, paints.fringe);
    else if (piece.part == PuppetPart::Body && !drawn.isFromSide())
        shell.back = plainBackOf(drawn, shell, seen, paints.ink);
    return shell;
}

/// The trunk's heights under `mask`, of which `share` lie below the result.
float heightUnder(const cv::Mat1b& mask, const Shell& trunk, double share) {
    std::vector<float> heights;
    for (size_t point = 0; point < trunk.cushion.heights.size(); ++point)
        if (mask(cv::Point(trunk.cushion.membrane.points[point]) + trunk.box.tl()))
            heights.push_back(trunk.cushion.heights[point]);
    return quantile(heights, share);
}

/// A cape hangs behind the trunk, and an arm lies on it. From the side, limbs go to the left and the right of it.
void setDepth(Shell& shell, const Piece& piece, const Drawn& drawn, const Shell& trunk) {
    constexpr float legsApart = 1.1F, hipShare = 0.42F, shoulderShare = 0.8F;
    const float under = heightUnder(piece.mask, trunk, 0.95);
    const QStringList joints = jointsOf(piece.part);
    if (joints.isEmpty()) {
        shell.depth = -shoulderShare * under;
        return;
    }
    const float side = drawn.recipe.view == View::FacingLeft ? sideOf(piece.part) : -sideOf(piece.part);
    float end = 0;
    if (isLeg(piece.part) && drawn.isFromSide()) {
        end = shell.depth = side * std::max(legsApart * piece.radius, hipShare * under);
    } else if (drawn.isFromSide()) {
        shell.depth = side * std::max(shoulderShare * under, piece.radius);
        end = side * (under + piece.radius);
    } else if (!isLeg(piece.part)) {
        end = under;
    }
    shell.root = drawn.at(joints.first());
    const cv::Point2f along = drawn.at(joints.last()) - shell.root;
    shell.way = along * ((end - shell.depth) / std::max(along.dot(along), piece.radius * piece.radius));
}

/// Shelves of pictures, as the texture.
class Atlas {
public:
    explicit Atlas(int width) : m_size(width, 0) {}

    /// Returns where it lies.
    cv::Point add(const cv::Mat4b& picture) {
        if (m_next.x + picture.cols > m_size.width) m_next = {0, m_size.height};
        m_size.height = std::max(m_size.height, m_next.y + picture.rows);
        m_pictures.emplace_back(m_next, picture);
        return std::exchange(m_next, m_next + cv::Point(picture.cols, 0));
    }
    [[nodiscard]] QImage picture() const {
        QImage whole(m_size.width, m_size.height, QImage::Format_ARGB32);
        const cv::Vec4b plain = m_pictures.front().second(0, 0);
        whole.fill(qRgb(plain[2], plain[1], plain[0]));
        for (const auto& [place, picture] : m_pictures) picture.copyTo(matView(whole)(cv::Rect(place, picture.size())));
        return whole;
    }

private:
    cv::Size m_size;
    cv::Point m_next;
    std::vector<std::pair<cv::Point, cv::Mat4b>> m_pictures;
};

/// Seen straight on, the steep rim would have a few px of the picture stretched all over it. So the picture is drawn a
/// little towards the rim, which leaves nothing stretched more than threefold.
cv::Point2f texelOf(const Shell& shell, size_t point) {
    constexpr float pull = 0.5F;
    const cv::Point3f normal = shell.cushion.normals[point];
    const float steepness = 1 - std::abs(normal.z);
    const cv::Point2f texel =
        shell.cushion.membrane.points[point] -
        cv::Point2f(normal.x, normal.y) * (pull * shell.cushion.heights[point] * steepness * steepness);
    return {std::clamp(texel.x, 1.0F, float(shell.box.width - 1)),
            std::clamp(texel.y, 1.0F, float(shell.box.height - 1))};
}

/// Feet that are drawn from the front point at the viewer. Returns how many times further the front swells there.
float toeSwellAt(const Drawn& drawn, cv::Point2f point) {
    constexpr float most = 1.0F;
    if (drawn.isFromSide() || !drawn.recipe.areLegsFree) return 1;
    const cv::Point2f left = drawn.at("left_ankle"), right = drawn.at("right_ankle");
    const cv::Point2f ankle = cv::norm(point - left) < cv::norm(point - right) ? left : right;
    const float foot = 0.04F * drawn.height, below = ramp(point.y - ankle.y, -foot / 2, foot / 2);
    const float near = 1 - ramp(std::abs(point.x - ankle.x), 2 * foot, 4 * foot);
    return 1 + most * near * below * below * (3 - 2 * below);
}

/// One half of a shell, in the drawing's space, with UVs in the texture's px.
void addHalf(Mesh& mesh, const Drawn& drawn, const Shell& shell, float side, cv::Point2f corner) {
    const Cushion& cushion = shell.cushion;
    const auto first = std::uint32_t(mesh.positions.size());
    for (size_t point = 0; point < cushion.heights.size(); ++point) {
        const cv::Point2f place = cushion.membrane.points[point] + cv::Point2f(shell.box.tl());
        const float swell = side > 0 ? toeSwellAt(drawn, place) : 1;
        const cv::Point3f normal = cushion.normals[point];
        const cv::Point2f texel = texelOf(shell, point) + corner;
        mesh.positions.append({place.x, place.y, shell.depthAt(place) + side * swell * cushion.heights[point]});
        mesh.normals.append(QVector3D(normal.x, normal.y, side * normal.z / swell).normalized());
        mesh.uvs.append({texel.x, texel.y});
    }
    // The way to the rig's space turns y up, and with it the triangles over.
    for (const auto& [a, b, c] : cushion.membrane.triangles)
        mesh.triangles.append(side > 0 ? Triangle{first + a, first + c, first + b}
                                       : Triangle{first + a, first + b, first + c});
}

QString nameOf(PuppetPart part) {
    if (holderOf(part) != PuppetPart::Nothing) return part == PuppetPart::LeftProp ? "LeftProp" : "RightProp";
    if (jointsOf(part).isEmpty()) return part == PuppetPart::Body ? "Body" : "Cape";
    return QString(sideOf(part) > 0 ? "Left" : "Right") + (isLeg(part) ? "Leg" : "Arm") + "Shape";
}

Mesh meshOf(const Drawn& drawn, const std::vector<Piece>& pieces, const std::vector<Shell>& shells) {
    Mesh mesh{.materials = {{.name = "Lifted", .colourMap = 0}}};
    Atlas atlas(2 * drawn.mask.cols);
    for (size_t index = 0; index < shells.size(); ++index) {
        const Shell& shell = shells[index];
        if (shell.cushion.heights.empty()) continue;
        const auto first = int(mesh.triangles.size());
        const cv::Point corner = atlas.add(shell.front);
        addHalf(mesh, drawn, shell, 1, corner);
        addHalf(mesh, drawn, shell, -1, shell.back.data == shell.front.data ? corner : atlas.add(shell.back));
        mesh.parts.append({nameOf(pieces[index].part), first, int(mesh.triangles.size()) - first, 0});
    }
    if (mesh.triangles.isEmpty()) return {};
    Skin none;
    dropUnusedVertices(mesh, none);
    const QImage texture = atlas.picture();
    for (QVector2D& uv : mesh.uvs) uv /= QVector2D(float(texture.width()), float(texture.height()));
    constexpr auto clamp = TextureSampling::Edge::Clamp;
    mesh.textures = {{"Lifted", encodePng(texture, PngEffort::Fast), {false, clamp, clamp}}};
    return mesh;
}

/// In the drawing's space.
Markers markersOf(const Drawn& drawn, const std::vector<Piece>& pieces, const std::vector<Shell>& shells) {
    if (!hasLimbs(drawn.recipe)) return {};
    Markers markers = drawn.recipe.markers;
    if (drawn.isFromSide()) {
        // Limbs that are in one with the trunk still need a left and a right.
        const float apart = heightUnder(drawn.mask, shells.front(), 0.75) / 2;
        const float left = drawn.recipe.view == View::FacingLeft ? apart : -apart;
        for (auto marker = markers.begin(); marker != markers.end(); ++marker)
            marker->setZ(marker.key().startsWith("left_") ? left : (marker.key().startsWith("right_") ? -left : 0));
    }
    for (size_t index = 0; index < pieces.size(); ++index)
        for (const QString& joint : jointsOf(pieces[index].part))
            markers[joint].setZ(shells[index].depthAt(drawn.at(joint)));
    return markers;
}

/// From the drawing's space to the rig's.
QMatrix4x4 standingOf(const Drawn& drawn, const Bounds& bounds, float height) {
    const float scale = height / bounds.size().y();
    const float middle = hasLimbs(drawn.recipe) ? drawn.at("pelvis").x : bounds.middle().x();
    QMatrix4x4 matrix;
    matrix.scale(scale, -scale, scale);
    matrix.translate(-middle, -bounds.high.y(), 0);
    return matrix;
}

}  // namespace

LiftedMesh liftedMeshOf(const LiftSource& source, const Job& job) {
    constexpr double jointsShare = 0.35, shellsShare = 0.8;  // of the time, from the start
    constexpr float stagger = 0.1F;                          // px between the rims of two pieces, so that none are one
    job.beginStage("joints", QObject::tr("Finding the joints"));
    const Sized sized = sizedOf(source.cutout), back = source.back.isNull() ? Sized() : sizedOf(source.back);
    if (sized.picture.isNull()) return {};
    requireWholeShapes(sized.picture, source.name);
    const Drawn drawn =
        drawnOf(sized.picture, back.picture.isNull() ? source.view : View::Front, job.part(0, jointsShare));

    job.beginStage("inflate", QObject::tr("Inflating"));
    const std::vector<Piece> pieces = piecesOf(drawn);
    const Paints paints{inkOf(drawn.picture, drawn.mask), sized.fringe,
                        back.picture.isNull() ? cv::Mat4b() : fittedBack(matView(back.picture), drawn.mask)};
    std::vector<Shell> shells(pieces.size());
    parallelFor(int(pieces.size()), job.part(jointsShare, shellsShare),
                [&](int index) { shells[index] = shellOf(drawn, pieces[index], paints); });
    for (size_t index = 1; index < shells.size(); ++index) {
        Shell& shell = shells[index];
        if (const auto arm = std::ranges::find(pieces, holderOf(pieces[index].part), &Piece::part); arm != pieces.end())
            shell.depth = shells[size_t(arm - pieces.begin())].depthAt(drawn.at(jointsOf(arm->part).last()));
        else
            setDepth(shell, pieces[index], drawn, shells.front());
        shell.depth += stagger * float(index);
    }

    LiftedMesh lifted{meshOf(drawn, pieces, shells), markersOf(drawn, pieces, shells), drawn.recipe.view};
    if (lifted.mesh.triangles.isEmpty()) return {};
    const QMatrix4x4 standing = standingOf(drawn, boundsOf(lifted.mesh.positions), source.height);
    for (QVector3D& position : lifted.mesh.positions) position = standing.map(position);
    for (QVector3D& normal : lifted.mesh.normals) normal = standing.mapVector(normal).normalized();
    for (QVector3D& marker : lifted.markers) marker = standing.map(marker);
    if (drawn.isFromSide()) lifted.turn = drawn.recipe.view == View::FacingRight ? -90 : 90;
    lifted.fromPicture =
        sized.fromSource * QTransform(standing(0, 0), 0, 0, standing(1, 1), standing(0, 3), standing(1, 3));
    job.checkpoint(1);
    return lifted;
}

}  // namespace cw
