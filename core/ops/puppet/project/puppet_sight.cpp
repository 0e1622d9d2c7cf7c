#include "core/ops/puppet/project/puppet_sight.h"

#include "core/motion/presets/presets.h"
#include "core/ops/puppet/project/puppet_following.h"
#include "core/ops/renderer.h"
#include "core/recipe/propose.h"
#include "core/recipe/study.h"
#include "core/sprite/action/candidates.h"

#include <QCoreApplication>

namespace cw {
namespace {

struct PartLook {
    QRgb colour;
    const char* label;
};

constexpr std::array<PartLook, 11> partLooks{{
    {0xff8a8f99, QT_TRANSLATE_NOOP("Parts", "Erase")},
    {0xffffd84d, QT_TRANSLATE_NOOP("Parts", "Body")},
    {0xffff9d3d, QT_TRANSLATE_NOOP("Parts", "Head")},
    {0xff4db2ff, QT_TRANSLATE_NOOP("Parts", "Left arm")},
    {0xffff6470, QT_TRANSLATE_NOOP("Parts", "Right arm")},
    {0xff3b55e6, QT_TRANSLATE_NOOP("Parts", "Left leg")},
    {0xffc4182f, QT_TRANSLATE_NOOP("Parts", "Right leg")},
    {0xff7af0e6, QT_TRANSLATE_NOOP("Parts", "In left hand")},
    {0xffffb3dc, QT_TRANSLATE_NOOP("Parts", "In right hand")},
    {0xff4fc86a, QT_TRANSLATE_NOOP("Parts", "Skirt")},
    {0xffb46bff, QT_TRANSLATE_NOOP("Parts", "Hair, cape, tail")},
}};

QString sideOf(const QString& marker) {
    return marker.left(marker.indexOf('_') + 1);
}

QString withoutSide(const QString& marker) {
    return marker.mid(sideOf(marker).size());
}

/// Of the limb that has the marker.
bool PuppetRecipe::* freedomOf(const QString& marker) {
    if (QStringList{"hip", "knee", "ankle"}.contains(withoutSide(marker))) return &PuppetRecipe::areLegsFree;
    return marker.startsWith("left") ? &PuppetRecipe::isLeftArmFree : &PuppetRecipe::isRightArmFree;
}

}  // namespace

QRgb colourOf(PuppetPart part) {
    return partLooks.at(size_t(part)).colour;
}

QString labelOf(PuppetPart part) {
    return QCoreApplication::translate("Parts", partLooks.at(size_t(part)).label);
}

QImage tintedByParts(const QImage& cutout, const PartMap& map, const QRect& area) {
    constexpr int tintShare = 150, erasedShare = 50;  // of 255: the drawing's lines must show through
    QImage tinted = cutout.copy(area);
    for (int y = 0; y < area.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(tinted.scanLine(y));
        for (int x = 0; x < area.width(); ++x) {
            if (qAlpha(row[x]) == 0) continue;
            const PuppetPart part = map.at(area.x() + x, area.y() + y);
            const int grey = qGray(row[x]);
            const auto mixed = [grey](int tint) { return (tint * tintShare + grey * (255 - tintShare)) / 255; };
            const QRgb tint = colourOf(part);
            row[x] = qRgba(mixed(qRed(tint)), mixed(qGreen(tint)), mixed(qBlue(tint)),
                           part == PuppetPart::Nothing ? qAlpha(row[x]) * erasedShare / 255 : qAlpha(row[x]));
        }
    }
    return tinted;
}

QString jointAbove(const QString& marker) {
    static const QMap<QString, QString> middle{
        {"chin", "neck"}, {"neck", "pelvis"}, {"shoulder", "neck"}, {"hip", "pelvis"}};
    static const QMap<QString, QString> sameSide{
        {"elbow", "shoulder"}, {"wrist", "elbow"}, {"knee", "hip"}, {"ankle", "knee"}};
    const QString joint = withoutSide(marker);
    return sameSide.contains(joint) ? sideOf(marker) + sameSide[joint] : middle.value(joint);
}

bool isJointFree(const PuppetRecipe& recipe, const QString& marker) {
    return sideOf(marker).isEmpty() ? !movesAsAWhole(recipe) : recipe.*freedomOf(marker);
}

PuppetRecipe withJointAt(PuppetRecipe recipe, const QString& marker, QPointF place) {
    recipe.markers[marker] = QVector3D(place);
    if (!sideOf(marker).isEmpty()) recipe.*freedomOf(marker) = true;
    return recipe;
}

MoveKnobs knobsOf(const PuppetMove& move) {
    constexpr float leastStride = 0.1F;  // legs that a loop which goes anywhere covers
    if (move.kind != PuppetMove::Kind::Preset || !presetNames().contains(move.name)) return {};
    const mocap::Performance whole = presetRoutine(move.name, {}).performance;
    return {whole.loops && whole.travel().length() > leastStride, whole.loops};
}

bool canBeGhost(const Asset& asset) {
    const bool isSentCopy = asset.origin == Asset::Origin::Prepared && asset.making.isEmpty();
    return asset.frameCount > 1 && !isSentCopy && !isPuppetsFrames(asset);
}

Animation ghostOf(const Project& project, const QString& source, const ProjectPaths& paths, int height,
                  Renderer& renderer, const Job& job) {
    const auto cut = std::ranges::find_if(project.animations, [&](const AnimationEntry& entry) {
        return entry.source == source && !entry.recipe.picks.isEmpty();
    });
    SheetItem item = itemOf(project, cut == project.animations.end() ? AnimationEntry{.source = source} : *cut, paths);
    if (item.entry.recipe.picks.isEmpty()) {
        const std::shared_ptr<const Cutouts> cutouts = renderer.cutouts(item, job.part(0, 0.6));
        const Study& study = cutouts->study();
        item.entry.recipe =
            proposeRecipe(*cutouts, actionAmong(study.footage, study.candidates, {}), {}, height, job.part(0.6, 0.8));
    }
    const Animation frames = renderer.draw(unstyled(item), job.part(0.8, 1), height);
    renderer.rest();
    return frames;
}

int ghostCellAt(const Animation& frames, const PuppetGhost& ghost, double share) {
    constexpr double slack = 1e-6;  // so that a cell which starts just then counts
    const double ahead = share + ghost.lead;
    double left = (frames.loops ? std::fmod(ahead + slack, 1.0) : ahead + slack) * toSeconds(frames.length());
    for (int cell = 0; cell < frames.cells.size(); ++cell) {
        left -= toSeconds(frames.cells[cell].duration);
        if (left < 0) return cell;
    }
    return int(frames.cells.size()) - 1;
}

}  // namespace cw
