#include "core/ops/bake/bake_edits.h"

#include "core/generate/prompts/motion_memory.h"
#include "core/ops/bake/baked_frames.h"
#include "core/ops/dressing.h"
#include "core/project/asset_shelf.h"
#include "core/project/clip_edits.h"
#include "core/project/copies.h"
#include "core/project/edits.h"
#include "core/project/style_edits.h"
#include "core/recipe/art_kind.h"
#include "core/recipe/edits.h"
#include "core/sprite/set/naming.h"

namespace cw {
namespace {

std::optional<BakeRecord> recordOf(const AnimationEntry& entry, const AssetShelf& assets) {
    return isBaked(entry.recipe) ? bakeRecordOf(assets.find(entry.source).value_or(Asset())) : std::nullopt;
}

bool areAlike(std::optional<double> one, std::optional<double> other) {
    constexpr double rounding = 1e-4;  // of a number that has been saved
    return one && other ? std::abs(*one - *other) < rounding : one == other;
}

/// The height is the character's, and the style is the bible's.
bool hasHandEdits(Recipe recipe, const BakeRecord& record) {
    const Recipe baked = record.recipe();
    recipe.height = baked.height;
    recipe.style = {};
    if (areAlike(recipe.stride, baked.stride)) recipe.stride = baked.stride;
    return recipe != baked;
}

/// Paint belongs to the pixels under it, and picks, marks and nudges to a frame's number and scale.
bool canCarryEdits(const Recipe& edited, const BakeRecord& older, const BakeRecord& newer) {
    return edited.touchUp == TouchUp() && older.frames == newer.frames && edited.height == newer.height &&
           older.loops == newer.loops;
}

Recipe withEditsCarried(Recipe edited, const BakeRecord& older, const BakeRecord& newer) {
    const double slowing = double(newer.duration.count()) / double(older.duration.count());
    for (Pick& pick : edited.picks) pick.duration = Time(std::llround(double(pick.duration.count()) * slowing));
    for (Placement& placement : edited.track) placement = {newer.pivot, double(newer.height)};
    if (areAlike(edited.stride, older.stride)) edited.stride = newer.stride;
    return edited;
}

/// One bake on its way into a project.
class Rebake {
public:
    Rebake(Project project, QString character, QList<AnimationEntry> older, const AssetShelf& assets)
        : m_arrival{std::move(project)}, m_character(std::move(character)), m_older(std::move(older)),
          m_assets(assets) {}

    /// Clears away what has no successor, so that its names are free.
    void makeWayFor(const QList<AnimationEntry>& newer) {
        QList<AnimationEntry> left = std::exchange(m_older, {});
        for (const AnimationEntry& entry : newer) {
            const BakeRecord record = recordOf(entry, m_assets).value();
            const auto found = std::ranges::find_if(
                left, [&](const AnimationEntry& each) { return record.succeeds(recordOf(each, m_assets).value()); });
            m_older.append(found == left.end() ? AnimationEntry() : left.takeAt(found - left.begin()));
        }
        for (const AnimationEntry& entry : std::as_const(left)) {
            const BakeRecord record = recordOf(entry, m_assets).value();
            const auto isItsOriginal = [&](const AnimationEntry& each) {
                return !each.id.isEmpty() && record.succeeds(recordOf(each, m_assets).value());
            };
            if (std::ranges::any_of(m_older, isItsOriginal)) continue;  // a duplicate is the artist's own
            m_arrival.project.animations.removeOne(entry);
            if (hasHandEdits(entry.recipe, record))
                keepAsSpare(entry);
            else
                m_arrival.dropped.append(entry.name);
        }
    }

    /// In the order that makeWayFor() had them.
    void add(AnimationEntry entry) {
        const AnimationEntry older = m_older.takeFirst();
        Project& project = m_arrival.project;
        entry.id = older.id.isEmpty() ? newId() : older.id;
        entry.character = m_character;
        if (m_arrival.first.isEmpty()) m_arrival.first = entry.id;
        const QString before = std::exchange(m_last, entry.id);
        if (older.id.isEmpty()) {
            project = withAnimation(std::move(project), entry, before);
            return;
        }
        if (older.source == entry.source) return;
        AnimationEntry& place = project.animations[project.animations.indexOf(older)];
        place.source = entry.source;
        place.recipe = entry.recipe;
        const BakeRecord was = recordOf(older, m_assets).value(), now = recordOf(entry, m_assets).value();
        if (const bool isEdited = hasHandEdits(older.recipe, was); isEdited && canCarryEdits(older.recipe, was, now)) {
            place.recipe = withEditsCarried(older.recipe, was, now);
            m_arrival.carried.append(older.name);
        } else if (isEdited) {
            keepAsSpare(older);
        }
        // It follows its clip's name, unless the artist has given it another.
        if (older.name == was.name && now.name != was.name)
            project = withActionName(withAnimationName(project, older.id, now.name), older.id, entry.action);
    }

    [[nodiscard]] BakeArrival arrival() const { return m_arrival; }

private:
    void keepAsSpare(AnimationEntry spare) {
        m_arrival.spared.append(spare.name);
        spare.id = newId();
        spare.name = QObject::tr("%1 before bake").arg(spare.name);
        spare.isShipped = false;
        m_arrival.project = withAnimation(std::move(m_arrival.project), spare);
    }

    BakeArrival m_arrival;
    QString m_character, m_last;
    QList<AnimationEntry> m_older;
    const AssetShelf& m_assets;
};

Livery liveryAfter(Livery livery, const RigEntry& rig, const StyleBible& bible, int height, const Palette& stale) {
    if (bible.style.isPixelArt) livery.paintedHeight = height;      // the artist has chosen it
    if (livery.stillFrom.isEmpty()) livery.stillFrom = rig.source;  // a colour lock has no drift to take back
    return livery.palette == stale ? withOwnPalette(livery, {{}, stale.locked}) : livery;
}

}  // namespace

const Character* bakedCharacterOf(const Project& project, const RigEntry& entry) {
    return project.character(entry.bake.character);
}

QList<AnimationEntry> bakedAnimationsOf(const Project& project, const RigEntry& entry, const AssetShelf& assets) {
    QList<AnimationEntry> baked;
    for (const AnimationEntry& animation : project.animations) {
        if (animation.character != entry.bake.character) continue;
        // One that has only been left out keeps its name, and a spare has another.
        const std::optional<BakeRecord> record = recordOf(animation, assets);
        if (record && record->rig == entry.id && (animation.isShipped || animation.name == record->name))
            baked.append(animation);
    }
    return baked;
}

QStringList clipsOutOfDate(const Project& project, const RigEntry& entry, const AssetShelf& assets) {
    const QMap<QString, QString> premises = premisesOf(entry, project.bible.style);
    QMap<QString, QSet<QString>> current;  // the directions of each clip that are as they would be baked now
    for (const AnimationEntry& animation : bakedAnimationsOf(project, entry, assets)) {
        const BakeRecord record = recordOf(animation, assets).value();
        QSet<QString>& directions = current[record.clip];
        if (premises.contains(record.clip) && record.premises == premises[record.clip])
            directions.insert(record.direction);
    }
    QStringList ids;
    for (const QString& id : clipsToBake(entry))
        if (current.take(id).size() != entry.bake.options.directions) ids.append(id);
    for (const QString& id : current.keys()) ids.append(entry.clip(id) || id == restPoseId ? id : QString());
    return ids;
}

bool hasPaletteOfItsBake(const SetPlan& plan, Renderer& renderer, const Job& job) {
    const Palette& own = plan.character.livery.palette;
    if (!plan.bible.style.isPixelArt || !plan.bible.palette.colours.isEmpty() || own.colours.isEmpty() ||
        plan.items.isEmpty() || !std::ranges::all_of(plan.items, [](auto& item) { return isBaked(item.entry.recipe); }))
        return false;
    try {
        return paletteFor({plan}, own, renderer, job) == own;
    } catch (const Error&) {
        return false;  // its frames are lost, which a new bake mends
    }
}

BakeArrival withBake(Project project, const StoredBake& bake, const AssetShelf& assets, const Palette& stale) {
    if (!project.rig(bake.rig)) return {project};
    RigEntry rig = *project.rig(bake.rig);
    if (!bakedCharacterOf(project, rig)) {
        rig.bake.character = newId();
        project = withCharacter(project, {rig.bake.character, freeCharacterName(project, rig.name)});
        project = withRigBake(std::move(project), rig.id, rig.bake);
    }
    const Character character = *bakedCharacterOf(project, rig);
    Rebake rebake(project, character.id, bakedAnimationsOf(project, rig, assets), assets);
    rebake.makeWayFor(bake.animations);
    for (const AnimationEntry& entry : bake.animations) rebake.add(entry);
    BakeArrival arrival = rebake.arrival();
    // A spare keeps its height, since its paint is for that.
    for (AnimationEntry& entry : arrival.project.animations)
        if (entry.character == character.id && entry.isShipped) entry.recipe = withHeight(entry.recipe, bake.height);
    arrival.project = withLivery(std::move(arrival.project), character.id,
                                 liveryAfter(character.livery, rig, project.bible, bake.height, stale));
    return arrival;
}

Project withDrivingClip(Project project, const QString& characterId, const QString& name, const QString& assetId,
                        const QString& clipName, Direction facing) {
    if (!project.character(characterId))
        project = withCharacter(project, {characterId, freeCharacterName(project, name)});
    Design& design = project.generating.designs[characterId];
    const QString action = partsOfName(wordsIn(clipName).join('_').toLower()).action;
    design.brief = briefFor(design.brief, action.isEmpty() ? design.brief.action : action, facing);
    design.brief.road = "drive";
    design.drivingClip = assetId;
    return project;
}

}  // namespace cw
