#include "core/render/puppet/puppeteer.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/motion/presets/presets.h"
#include "core/render/puppet/cloth/wardrobe.h"
#include "core/render/puppet/pose/projector.h"
#include "core/render/puppet/pose/whole_moves.h"

namespace cw {

struct puppet::Staging {
    std::shared_ptr<const Wardrobe> wardrobe;
    Wardrobe::Cut cut;
    std::vector<Cue> cues{};
};

namespace {

using namespace puppet;
using Kind = PuppetMove::Kind;

/// A move as a function of the share that has passed, with no sway yet.
struct Script {
    std::function<Cue(double share)> at{};
    double seconds = 1;
    int frames = 1;  ///< unless the artist says otherwise
    bool loops = true;
    float pace = 0;     ///< heights a second, to the right
    float flutter = 0;  ///< as in Cue
    Wardrobe::Cut cut = Wardrobe::Cut::AsDrawn;
};

/// Ten a second, in fours, so that a walk's contacts and passings each get one.
int usualFramesFor(double seconds, bool loops) {
    constexpr int least = 8, mostInLoop = 24, most = 48;
    return std::clamp(4 * int(std::lround(std::min(seconds, 60.0) * 2.5)), least, loops ? mostInLoop : most);
}

Script scriptOf(const WholeMove& whole, const Build& build, const PuppetMove& move) {
    const auto at = [&whole, &build, strength = float(move.settings.strength)](double share) {
        Warp warp = whole.at(float(share), strength, build.pixel / build.height);
        if (!whole.loops && build.facing < 0) {  // a blow comes from the front
            warp.upper = -warp.upper;
            warp.shift = -warp.shift;
        }
        return Cue{build.drawn, warp};
    };
    return {at,
            whole.seconds / move.motion.speed,
            whole.frames,
            whole.loops,
            0,
            0.5F,
            build.hasFreeLimbs() ? Wardrobe::Cut::AsDrawn : Wardrobe::Cut::Whole};
}

Script scriptOf(const Rehearsal& rehearsal, const Build& build, const PuppetMove& move) {
    const MotionClip& clip = rehearsal.played().clip;
    const Projector projector(build, rehearsal);
    Script script{[projector](double share) { return Cue{projector.attitudeAt(share)}; },
                  std::max(clip.seconds(), 1 / clip.fps),
                  usualFramesFor(clip.seconds(), clip.loops),
                  clip.loops,
                  projector.pace() / build.height,
                  projector.isGait() ? 1 : 0.6F,
                  Wardrobe::Cut::ToMove};
    if (build.hasFreeLimbs()) return script;

    script.cut = Wardrobe::Cut::Whole;
    const bool isPreset = move.kind == Kind::Preset;
    if (isPreset && move.name == "idle") return scriptOf(*wholeMoveCalled("breathe"), build, move);
    if (projector.isGait() && clip.loops)
        script.at = scriptOf(*wholeMoveCalled("waddle"), build, move).at;
    else
        script.at = [projector, &build](double share) { return Cue{build.drawn, projector.warpAt(share)}; };
    return script;
}

/// With the artist's keys, and with what makes loose parts sway.
Cue cueOf(const Script& script, const Build& build, const PuppetMove& move, double share) {
    constexpr double waveSeconds = 1.3;
    constexpr float lagging = 0.8F, mostLag = 0.07F, drag = 0.04F;  // of the way; heights; s
    const auto keyed = [&](double when) {
        Cue cue = script.at(when);
        if (build.hasFreeLimbs()) cue.attitude = pulled(cue.attitude, move.keys, when, script.loops, build.height);
        return cue;
    };
    const auto neckOf = [&](const Cue& cue) {
        // Sway is added before the warp, which may turn the picture over.
        Warp plain = cue.warp;
        plain.wide = 1;
        return plain.of(cue.attitude.neck, build.height) / build.height;
    };
    Cue cue = keyed(share);
    const auto sway = float(move.settings.sway);
    if (script.flutter == 0 || sway == 0) return cue;
    for (size_t step = 1; step < cue.trail.size(); ++step) {
        const double before = share - double(step) * Cue::trailStep / script.seconds;
        const Point way =
            neckOf(keyed(script.loops ? before - std::floor(before) : std::max(before, 0.0))) - neckOf(cue);
        const float reach = float(step) / float(cue.trail.size() - 1);
        const Point lag = unitOf(way) * saturated(lagging * lengthOf(way), mostLag * reach);
        cue.trail[step] = (lag - saturated(drag * script.pace, mostLag) * reach * reach) * sway;
    }
    const double waves = std::max(1.0, std::round(script.seconds / waveSeconds));
    cue.phase = float(2 * halfTurn * waves * share);
    cue.flutter = sway * script.flutter * (script.loops ? 1 : std::sin(halfTurn * float(share)));
    return cue;
}

Routine routineFor(const PuppetMove& move, const MotionReader& read, const Job& job) {
    if (move.kind == Kind::Keyed) return keyedRoutine(move.file, move.motion);
    if (move.kind == Kind::Preset && presetNames().contains(move.name)) return presetRoutine(move.name, move.motion);
    if (move.kind != Kind::File || !read)
        throw Error(move.name, QObject::tr("There is no such motion."),
                    QObject::tr("Choose one of: %1.").arg((presetNames() + wholeMoveNames()).join(", ")));
    const RiggedMesh content = read(move.file, job.part(0, 0.5));
    const auto clip = std::ranges::find_if(
        content.clips, [&](const MotionClip& each) { return move.name.isEmpty() || each.name == move.name; });
    // A lone clip is named after its file, which may have been renamed since.
    if (clip == content.clips.end() && content.clips.size() != 1)
        throw Error(move.name, QObject::tr("The motion file has no clip of that name."),
                    QObject::tr("Choose another."));
    const MotionClip& chosen = clip == content.clips.end() ? content.clips.first() : *clip;
    const BoneMap map = humanoidMapOf(content.skeleton, move.motion.bones, chosen.name, "--bones");
    return routineOf(content.skeleton, map, chosen, move.motion, job.part(0.5, 1));
}

}  // namespace

Patch PuppetAct::frame(int beat, double height, const Job& job) const {
    return staging->wardrobe->frame(staging->cut, staging->cues.at(size_t(beat)), height, job);
}

QList<Patch> PuppetAct::frames(double height, const Job& job) const {
    constexpr double mostPixels = 16'384.0 * 16'384;  // those of the largest sheet
    const double width = 2 * staging->wardrobe->build().halfWidth * height / span;
    if (width * height * double(beats.size()) > mostPixels)
        throw Error(QObject::tr("The puppet"), QObject::tr("Its frames are more than a sheet holds."),
                    QObject::tr("Ask for fewer frames or a smaller height."));
    std::vector<Patch> patches(size_t(beats.size()));
    parallelFor(int(patches.size()), job, [&](int beat) { patches[beat] = frame(beat, height, job.part(0, 0)); });
    return {patches.begin(), patches.end()};
}

struct Puppeteer::State {
    FigureStudy study;
    std::shared_ptr<const Sitter> sitter;

    std::mutex mutex{};
    PuppetRecipe recipe{};
    std::shared_ptr<const Wardrobe> wardrobe{};
    std::vector<std::pair<PuppetMove, std::shared_ptr<const Rehearsal>>> rehearsals{};

    std::shared_ptr<const Wardrobe> wardrobeFor(const PuppetRecipe& wanted) {
        const std::scoped_lock lock(mutex);
        if (!wardrobe || recipe != wanted) {
            wardrobe = std::make_shared<const Wardrobe>(sitter, wanted, study.partsOf(wanted));
            recipe = wanted;
        }
        return wardrobe;
    }

    std::shared_ptr<const Rehearsal> rehearsalOf(const PuppetMove& move, const MotionReader& read, const Job& job) {
        constexpr size_t mostKept = 32;
        const PuppetMove source{move.kind, move.name, move.file, move.motion};
        std::unique_lock lock(mutex);
        for (const auto& [kept, rehearsal] : rehearsals)
            if (kept == source) return rehearsal;
        lock.unlock();
        const auto made =
            std::make_shared<const Rehearsal>(routineFor(move, read, job.part(0, 0.6)), move.motion, job.part(0.6, 1));
        lock.lock();
        if (rehearsals.size() == mostKept) rehearsals.erase(rehearsals.begin());
        return rehearsals.emplace_back(source, made).second;
    }

    /// What a person does with one arm, the puppet does with its better one. The artist's mirror swaps that again.
    std::shared_ptr<const Rehearsal> rehearsalFor(const Build& build, PuppetMove move, const MotionReader& read,
                                                  const Job& job) {
        const std::shared_ptr<const Rehearsal> asGiven = rehearsalOf(move, read, job.part(0, 0.5));
        const int leading = asGiven->leadingArm();
        if (leading < 0 || !build.prefersArm(move.motion.isMirrored ? leading : 1 - leading)) return asGiven;
        move.motion.isMirrored = !move.motion.isMirrored;
        return rehearsalOf(move, read, job.part(0.5, 1));
    }
};

Puppeteer::Puppeteer(const FigureStudy& study, bool seeksGrid, const Job& job)
    : m_state([&] {
          const auto sitter = std::make_shared<const Sitter>(study.cutout(), seeksGrid, job);
          return std::unique_ptr<State>(new State{study, sitter});
      }()) {}

Puppeteer::~Puppeteer() = default;

const FigureStudy& Puppeteer::study() const {
    return m_state->study;
}

int Puppeteer::nativeHeight() const {
    return m_state->sitter->nativeHeight();
}

bool Puppeteer::keepsGridAt(double height) const {
    return m_state->sitter->keepsGridAt(height);
}

PuppetAct Puppeteer::act(const PuppetRecipe& recipe, const PuppetMove& move, const Job& job,
                         const MotionReader& read) const {
    constexpr int mostFrames = 512;
    constexpr double leastStride = 0.01;  // heights
    const WholeMove* whole = move.kind == Kind::Whole ? wholeMoveCalled(move.name) : nullptr;

    const std::shared_ptr<const Wardrobe> wardrobe = m_state->wardrobeFor(recipe);
    const Build& build = wardrobe->build();
    const std::shared_ptr<const Rehearsal> rehearsal =
        whole || move.kind == Kind::Rest ? nullptr : m_state->rehearsalFor(build, move, read, job);
    Script script{[&](double) { return Cue{build.drawn}; }, 1 / move.motion.speed};
    if (move.kind == Kind::Rest && !move.keys.isEmpty()) {
        script.frames = usualFramesFor(script.seconds, true);
        script.flutter = 0.3F;
    }
    if (whole) script = scriptOf(*whole, build, move);
    if (rehearsal) script = scriptOf(*rehearsal, build, move);

    int count = move.fps > 0 ? qRound(std::min(script.seconds * move.fps, double(mostFrames))) : script.frames;
    count = std::clamp(move.frames > 0 ? move.frames : count, 1, mostFrames);
    PuppetAct act{.loops = script.loops, .pivot = m_state->sitter->pivot(), .span = m_state->sitter->span()};
    if (const double stride = std::abs(script.pace) * script.seconds; script.loops && stride > leastStride)
        act.stride = stride;
    if (rehearsal) act.notes = rehearsal->played().notes;
    Staging staging{wardrobe, script.cut};
    const Time each = fromSeconds(move.fps > 0 ? 1 / move.fps : script.seconds / count);
    for (int beat = 0; beat < count; ++beat) {
        job.checkpoint(1);
        const double share = double(beat) / (script.loops ? count : std::max(1, count - 1));
        const Cue& cue = staging.cues.emplace_back(cueOf(script, build, move, share));
        act.beats.append({share, each, markersOf(cue, act.pivot, build.height)});
    }
    act.staging = std::make_shared<const Staging>(std::move(staging));
    return act;
}

}  // namespace cw
