#include "core/ops/renderer.h"

#include "core/base/error.h"
#include "core/ops/drawn_cache.h"
#include "core/project/content_id.h"
#include "core/recipe/art_kind.h"
#include "core/recipe/edits.h"
#include "core/recipe/frame_drawer.h"
#include "core/recipe/studies.h"
#include "core/recipe/study.h"

#include <QCache>
#include <QDataStream>

namespace cw {
namespace {

constexpr qsizetype keptBytes = qsizetype(192) << 20;  // some 400 animations of 128 px

qsizetype bytesIn(const DrawnFrames& frames) {
    qsizetype bytes = 0;
    for (const auto& [number, frame] : frames) bytes += frame.patch.picture.sizeInBytes();
    return bytes;
}

/// Tells apart all that finishFrames() can make of the same drawn frames. It lasts only as long as the program runs.
QString finishingKey(const Recipe& recipe, double zoom) {
    QByteArray bytes;
    QDataStream stream(&bytes, QDataStream::WriteOnly);
    stream << recipe.style.colours << recipe.isMirrored << int(recipe.action.playback) << zoom << isBaked(recipe);
    for (const Field<StyleOptions>& field : StyleOptions::fields())
        std::visit([&](auto member) { stream << recipe.style.options.*member; }, field.member);
    for (const Pick& pick : recipe.picks) stream << pick.sourceFrame;
    return contentId(bytes);
}

}  // namespace

struct Renderer::State {
    std::shared_ptr<Studies> shared;

    std::mutex clipMutex;  // held while a clip is read
    QString path;
    std::shared_ptr<const Cutouts> inHand;

    std::mutex keptMutex;
    QCache<QString, DrawnFrames> kept{keptBytes};

    DrawnFrames recall(const QString& key) {
        const std::scoped_lock lock(keptMutex);
        const DrawnFrames* frames = kept.object(key);
        return frames ? *frames : DrawnFrames();
    }
    void keep(const QString& key, const DrawnFrames& frames) {
        const std::scoped_lock lock(keptMutex);
        // One that is larger than the whole cache takes its place, for it would be the slowest to draw again.
        kept.insert(key, new DrawnFrames(frames), std::min(keptBytes, bytesIn(frames)));
    }

    /// At least the item's picks. `key` is its drawingKey().
    DrawnFrames drawn(Renderer& renderer, const SheetItem& item, const QString& key, const Job& job) {
        constexpr double studyShare = 0.75;  // of the time
        const Recipe& recipe = item.entry.recipe;
        if (const std::shared_ptr<FrameDrawer> drawer = shared ? shared->drawer(item.sourcePath) : nullptr)
            return drawer->draw(recipe, job);
        DrawnFrames frames = recall(key);
        if (!holdsPicks(frames, recipe)) frames.merge(readDrawnFrames(item.cacheFolder, key));
        if (!holdsPicks(frames, recipe)) {
            // The frames that are not picked stay, for a duplicate of this animation may show them.
            DrawnFrames picked = frames;
            drawFrames(*renderer.cutouts(item, job.part(0, studyShare)), recipe, picked, job.part(studyShare, 1));
            frames.merge(picked);
            keepDrawnFrames(item.cacheFolder, key, frames);
        }
        keep(key, frames);
        return frames;
    }
};

Renderer::Renderer(std::shared_ptr<Studies> shared) : m_state(std::make_unique<State>()) {
    m_state->shared = std::move(shared);
}

Renderer::~Renderer() = default;

Animation Renderer::draw(const SheetItem& item, const Job& job, std::optional<int> height) {
    SheetItem sized = item;
    Recipe& recipe = sized.entry.recipe;
    if (height) recipe = withHeight(recipe, *height);
    const double zoom = double(recipe.height) / item.entry.recipe.height;
    const QString key = drawingKey(sized), finishedKey = key + finishingKey(recipe, zoom);
    if (const DrawnFrames finished = m_state->recall(finishedKey); !finished.empty()) {
        job.checkpoint(1);
        return arrange(recipe, finished, item.entry.name);
    }
    const DrawnFrames frames = m_state->drawn(*this, sized, key, job);
    const DrawnFrames finished = finishFrames(recipe, frames, job.part(1, 1), zoom);
    if (recipe.style != Style()) m_state->keep(finishedKey, finished);
    job.checkpoint(1);
    return arrange(recipe, finished, item.entry.name);
}

QList<Patch> Renderer::unstyledPicks(const SheetItem& item, const Job& job) {
    const DrawnFrames frames = m_state->drawn(*this, item, drawingKey(item), job);
    QList<Patch> patches;
    for (const Pick& pick : item.entry.recipe.picks) patches.append(frames.at(pick.sourceFrame).patch);
    return patches;
}

std::shared_ptr<const Cutouts> Renderer::cutouts(const SheetItem& item, const Job& job) {
    if (m_state->shared)
        if (std::shared_ptr<const Cutouts> held = m_state->shared->held(item.sourcePath, item.matte)) return held;
    const std::scoped_lock lock(m_state->clipMutex);
    std::shared_ptr<const Cutouts>& inHand = m_state->inHand;
    if (std::exchange(m_state->path, item.sourcePath) != item.sourcePath) inHand.reset();
    if (inHand && inHand->matte() != item.matte) inHand = inHand->withMatte(item.matte);
    if (inHand) return inHand;
    job.beginStage("read", QObject::tr("Reading the clip"));
    try {
        const auto study =
            std::make_shared<const Study>(std::make_shared<const Clip>(item.sourcePath), item.matte, job);
        return inHand = std::make_shared<const Cutouts>(study, item.matte);
    } catch (Error& error) {
        // The artist has never seen the name of the project's copy.
        if (!item.entry.source.isEmpty()) error.subject = item.entry.name;
        throw;
    }
}

void Renderer::adopt(const QString& path, std::shared_ptr<const Cutouts> cutouts) {
    const std::scoped_lock lock(m_state->clipMutex);
    m_state->path = path;
    m_state->inHand = std::move(cutouts);
}

void Renderer::rest() {
    adopt({}, nullptr);
}

}  // namespace cw
