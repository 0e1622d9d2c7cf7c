#include "core/ops/bake/baked_clip.h"

namespace cw {
namespace {

MotionClip within(MotionClip clip, FrameRange range, bool loops, const QString& subject) {
    if (range.end > clip.poses.size())
        throw Error(subject,
                    QObject::tr("The animation has %1 frames, fewer than the loop asks for.").arg(clip.poses.size()),
                    QObject::tr("Give FIRST:END with END at most %1.").arg(clip.poses.size()));
    // The frame at a loop's END is where its last one leads.
    clip.poses = clip.poses.mid(range.first, range.length() + int(loops));
    return clip;
}

int cellCountFor(double seconds, const SpritifyOptions& sheet) {
    constexpr int usual = 8, most = 512;
    if (sheet.frames > 0) return sheet.frames;
    return sheet.fps > 0 ? qRound(std::clamp(seconds * sheet.fps, 1.0, double(most))) : usual;
}

}  // namespace

BakedClip::BakedClip(std::shared_ptr<const BakeStage> stage, const ChosenClip& chosen, const SpritifyOptions& sheet,
                     const QString& subject, const Job& job)
    : m_stage(std::move(stage)), m_word(chosen.word) {
    constexpr double stillSeconds = 1;
    const LoopRequest request = parseLoopOption(sheet.loop);
    std::optional<bool> loops;
    if (request.playback) loops = request.playback == Playback::Loop || request.playback == Playback::ClosedSeam;
    m_staged = m_stage->baker.stage(
        request.range ? within(chosen.clip, *request.range, loops.value_or(true), subject) : chosen.clip, loops, job);

    const bool isStill = m_staged.isStill(), bounces = !isStill && request.playback == Playback::PingPong;
    const Playback playback =
        isStill ? Playback::Loop : request.playback.value_or(m_staged.clip.loops ? Playback::Loop : Playback::Once);
    const double seconds = isStill ? stillSeconds : m_staged.clip.seconds() * (bounces ? 2 : 1);
    const int cells = isStill ? 1 : cellCountFor(seconds, sheet);
    m_moments = momentsOf(m_staged, bounces ? cells / 2 + 1 : cells);
    const Time each = fromSeconds(sheet.fps > 0 ? 1 / sheet.fps : seconds / cells);
    for (int cell = 0; cell < cells; ++cell)
        m_recipe.picks.append({bounces ? std::min(cell, cells - cell) : cell, each});
    m_recipe.action = {{0, int(m_moments.size())}, playback};
    m_recipe.track.resize(m_moments.size());
    m_recipe.fit.isSet = true;  // one scale for all, so there is nothing to match
}

AnimationEntry BakedClip::entry(int direction) const {
    constexpr double leastStride = 0.01;  // heights; a level camera sees none of a walk towards it
    const Compass& point = m_stage->compass[direction];
    AnimationEntry entry{.name = m_word + '_' + point.word, .recipe = m_recipe};
    // A game has only eight facings for an action, so a direction between two of them is an action of its own.
    entry.action = point.isBetween() ? entry.name : m_word;
    entry.recipe.facing = point.nearest;
    if (m_staged.isStill()) return entry;
    const double onScreen = screenFrom(point.angle, 1).mapVector(m_staged.velocity).toVector2D().length();
    if (const double stride = onScreen * m_staged.clip.seconds() / m_stage->span; stride > leastStride)
        entry.recipe.stride = stride;
    return entry;
}

QList<Rastered> BakedClip::frames(int direction, double height, int outline, const Job& job) {
    const std::scoped_lock lock(m_mutex);
    QList<QList<Rastered>>& drawn = m_drawn[{height, outline}];
    if (drawn.isEmpty()) {
        job.beginStage("render", QObject::tr("Drawing the model"));
        QList<QMatrix4x4> views;
        for (const Compass& point : m_stage->compass)
            views.append(screenFrom(point.angle, float(height / m_stage->span)));
        RasterLook look = m_stage->look;
        look.outline = outline;
        drawn = m_stage->baker.draw(m_staged, m_moments, views, look, job);
    }
    return drawn.at(direction);
}

}  // namespace cw
