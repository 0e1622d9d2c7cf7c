#include "core/ops/puppet/project/puppet_following.h"

#include "core/ops/bake/baked_frames.h"
#include "core/ops/dressing.h"
#include "core/ops/puppet/project/puppet_making.h"
#include "core/project/edits.h"
#include "core/project/puppet_json.h"
#include "core/project/store.h"
#include "core/project/style_edits.h"
#include "core/sprite/paint/paint.h"

namespace cw {
namespace {

constexpr auto puppetMark = "puppet";  // stands for a BakeRecord's 3D character

/// That of its animation, or else of its character; 0 while neither has one.
int heightFor(const Project& project, const PuppetEntry& entry, const PuppetClip& clip) {
    if (const AnimationEntry* animation = project.animation(clip.id)) return animation->recipe.height;
    const auto sibling = std::ranges::find_if(project.animations, [&](const AnimationEntry& each) {
        return each.character == entry.character && each.isShipped;
    });
    return sibling == project.animations.end() ? 0 : sibling->recipe.height;
}

int firstHeightOf(const Puppeteer& puppeteer, const StyleBible& bible) {
    if (puppeteer.nativeHeight() > 0) return puppeteer.nativeHeight();
    if (!bible.style.isPixelArt) return Recipe().height;
    return bible.options.height > 0 ? bible.options.height : usualNativeHeight;
}

/// No finer than the picture is. With the spare px, a pixel-art style finds its cells as it does in a clip.
int storedHeightFor(int height, double span) {
    constexpr int mostSpare = 512;  // px; larger frames would swell the project with every edit
    return std::max(height, std::min({2 * height, qRound(span), mostSpare}));
}

Direction facingOf(PuppetRecipe::View view) {
    if (view == PuppetRecipe::View::Front) return Direction::South;
    return view == PuppetRecipe::View::FacingRight ? Direction::East : Direction::West;
}

Time meanDurationOf(const PuppetAct& act) {
    Time length{};
    for (const PuppetBeat& beat : act.beats) length += beat.duration;
    return length / act.beats.size();
}

void draw(DrawnClip& drawn, const Project& project, const PuppetEntry& entry, PuppetRack& rack, Store& store,
          const Job& job) {
    const PuppetClip& clip = *entry.clip(drawn.id);
    const ReadyPuppet ready = rack.ready(store.assets(), entry.source, entry.seeksGrid, job.part(0, 0.2));
    job.beginStage("render", QObject::tr("Drawing the puppet"));
    const PuppetAct act = ready.act(entry.recipe, clip.move, store.assets(), job.part(0.2, 0.4));
    const int given = heightFor(project, entry, clip);
    const int height = given > 0 ? given : firstHeightOf(*ready.puppeteer, project.bible);
    const bool keepsGrid = ready.puppeteer->keepsGridAt(height);

    const BakeRecord record{.rig = puppetMark,
                            .direction = clip.name,
                            .name = clip.name,
                            .frames = int(act.beats.size()),
                            .height = keepsGrid ? height : storedHeightFor(height, act.span),
                            .duration = meanDurationOf(act),
                            .loops = act.loops,
                            .stride = act.stride,
                            .facing = facingOf(entry.recipe.view)};
    QList<Rastered> frames;
    for (const Patch& frame : act.frames(record.height, job.part(0.4, 0.8))) frames.append({frame, {}});
    const QString name = project.character(entry.character)->name + ' ' + clip.name;
    const Asset asset = storeBakedFrames(store, name, record, frames, job.part(0.8, 1));

    drawn.source = asset.id;
    drawn.recipe = bakeRecordOf(asset).value().recipe();
    drawn.recipe.height = height;
    if (keepsGrid) drawn.recipe.anchor = Anchor::None;  // it is finished art
    for (Pick& pick : drawn.recipe.picks) pick.duration = act.beats[pick.sourceFrame].duration;
    drawn.preview = frames.first().colours.picture;
}

/// Each frame stands about its pivot in both.
QTransform between(const Placement& from, const Placement& to) {
    const double scale = to.span / from.span;
    return QTransform::fromTranslate(-from.pivot.x(), -from.pivot.y()) * QTransform::fromScale(scale, scale) *
           QTransform::fromTranslate(to.pivot.x(), to.pivot.y());
}

TouchUp carried(TouchUp touchUp, const QTransform& toNewer) {
    for (Pin& pin : touchUp.pins) pin.outline = toNewer.map(pin.outline);
    for (Layer& layer : touchUp.layers) {
        layer.placement = {toNewer.map(layer.placement.pivot), layer.placement.span * toNewer.m22()};
        if (layer.space == Layer::Space::Sheet) continue;
        const Patch paint = layer.picture.isNull() ? Patch{{}, toNewer.map(layer.place)}
                                                   : nearestMapped({layer.picture, layer.place}, toNewer);
        layer.picture = paint.picture;
        layer.place = paint.place;
    }
    return touchUp;
}

/// The edits that hold for the whole animation, on the new frames.
Recipe withWholeEdits(Recipe fresh, const Recipe& edited, const BakeRecord& older) {
    constexpr double rounding = 1e-4;  // of a number that has been saved
    fresh.speed = edited.speed;
    fresh.isMirrored = edited.isMirrored;
    fresh.fit = edited.fit;
    fresh.startPhase = edited.startPhase;
    const auto shown = [&](Direction facing) { return edited.isMirrored ? mirrorOf(facing) : facing; };
    fresh.facing = edited.facing == shown(older.facing) ? shown(fresh.facing.value_or(older.facing)) : edited.facing;
    if (std::abs(edited.stride.value_or(0) - older.stride.value_or(0)) > rounding) fresh.stride = edited.stride;
    return fresh;
}

/// For as many frames as before.
Recipe withFrameEdits(Recipe fresh, const Recipe& edited, const BakeRecord& older, const BakeRecord& newer) {
    const Recipe plain = older.recipe();
    const Placement placement = fresh.track.first();
    const double slowing = double(newer.duration.count()) / double(older.duration.count());
    fresh.picks = edited.picks;
    for (Pick& pick : fresh.picks)
        pick.duration = std::max(Time(1), Time(std::llround(double(pick.duration.count()) * slowing)));
    if (edited.action != plain.action) fresh.action = edited.action;
    fresh.track = QList<Placement>(fresh.action.range.length(), placement);
    fresh.picking = edited.picking;
    fresh.touchUp = carried(edited.touchUp, between(plain.track.first(), placement));
    return fresh;
}

bool hasFrameEdits(const Recipe& recipe, const BakeRecord& record) {
    constexpr Time rounding = std::chrono::milliseconds(1);
    Recipe plain = record.recipe();
    plain.speed = recipe.speed;
    const auto isAsDrawn = [](const Pick& pick, const Pick& drawn) {
        return pick == Pick{drawn.sourceFrame, pick.duration};
    };
    return recipe.touchUp != TouchUp() || recipe.action != plain.action ||
           !std::ranges::equal(recipe.picks, plain.picks, isAsDrawn) ||
           std::chrono::abs(recipe.length() - plain.length()) > rounding;
}

void replaceFrames(PuppetArrival& arrival, const DrawnClip& drawn, const AssetShelf& assets) {
    const AnimationEntry older = *arrival.project.animation(drawn.id);
    const Asset olderAsset = assets.find(older.source).value_or(Asset());
    // The artist may have put frames of another source in their place.
    const std::optional<BakeRecord> was = isPuppetsFrames(olderAsset) ? bakeRecordOf(olderAsset) : std::nullopt;
    const BakeRecord now = bakeRecordOf(assets.find(drawn.source).value()).value();
    const bool isEdited = !was || hasFrameEdits(older.recipe, *was), fits = was && was->frames == now.frames;

    AnimationEntry& entry = arrival.project.animations[arrival.project.animations.indexOf(older)];
    entry.source = drawn.source;
    entry.recipe = was ? withWholeEdits(drawn.recipe, older.recipe, *was) : drawn.recipe;
    if (!isEdited) return;
    if (fits) {
        entry.recipe = withFrameEdits(entry.recipe, older.recipe, *was, now);
        return;
    }
    AnimationEntry spare = older;
    spare.id = newId();
    spare.name = QObject::tr("%1 as edited").arg(older.name);
    spare.isShipped = false;
    arrival.spared.append(older.name);
    arrival.project = withAnimation(std::move(arrival.project), spare, older.id);
}

}  // namespace

StaleClips staleClipsOf(const Project& project, const AssetShelf& assets) {
    StaleClips stale;
    for (const PuppetEntry& entry : project.puppets->entries)
        for (const PuppetClip& clip : entry.clips) {
            const QString key = drawingKeyOf(entry, clip, heightFor(project, entry, clip));
            const AnimationEntry* animation = project.animation(clip.id);
            if (key != clip.drawnFrom || !animation || assets.health(animation->source) != AssetShelf::Health::Sound)
                stale.insert(clip.id, key);
        }
    return stale;
}

QList<DrawnClip> drawClips(const Project& project, const StaleClips& stale, PuppetRack& rack, Store& store,
                           const Job& job) {
    QList<DrawnClip> all;
    const double each = 1 / double(stale.size());
    for (const PuppetEntry& entry : project.puppets->entries)
        for (const PuppetClip& clip : entry.clips) {
            if (!stale.contains(clip.id)) continue;
            const Job share = job.part(each * double(all.size()), each * double(all.size() + 1));
            DrawnClip& drawn = all.emplace_back(DrawnClip{clip.id, stale[clip.id]});
            try {
                draw(drawn, project, entry, rack, store, share);
            } catch (const Error& error) {
                drawn.failure = error;
            }
        }
    return all;
}

PuppetArrival withDrawnClips(const Project& project, const QList<DrawnClip>& drawn, const AssetShelf& assets) {
    PuppetArrival arrival{project};
    for (const DrawnClip& each : drawn) {
        if (each.failure || !project.puppets->ofAnimation(each.id)) continue;
        const PuppetEntry& entry = *project.puppets->ofAnimation(each.id);
        PuppetClip clip = *entry.clip(each.id);
        if (drawingKeyOf(entry, clip, heightFor(project, entry, clip)) != each.asked) continue;
        if (arrival.project.animation(each.id)) {
            replaceFrames(arrival, each, assets);
        } else {
            const AnimationEntry animation{clip.id, clip.name, entry.character, each.source, each.recipe};
            arrival.project = withAnimation(std::move(arrival.project), animation);
        }
        clip.drawnFrom = drawingKeyOf(entry, clip, each.recipe.height);
        arrival.project = withPuppetClipChanged(std::move(arrival.project), clip);
    }
    arrival.project = inStyle(std::move(arrival.project));
    return arrival;
}

bool isPuppetsFrames(const Asset& asset) {
    return bakeRecordOf(asset).value_or(BakeRecord()).rig == puppetMark;
}

}  // namespace cw
