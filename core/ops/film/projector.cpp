#include "core/ops/film/projector.h"

#include "core/media/clip.h"
#include "core/ops/assemble.h"
#include "core/ops/dressing.h"
#include "core/ops/fitting.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/ops/sound_bank.h"

namespace cw {
namespace {

constexpr qsizetype keptPictureBytes = 192 << 20;
constexpr qsizetype keptSpriteBytes = 128 << 20;
constexpr qsizetype keptTakes = 3;         // the two of a fade, and one for a thumbnail
constexpr qsizetype takeBytes = 48 << 20;  // of each one's frames; a film plays forwards

/// An animation as it was drawn for a plan.
struct Sprite {
    SetPlan plan;
    std::shared_ptr<const Animation> animation;
};

/// All that decides how the animation looks. Empty if it has gone.
SetPlan planFor(const Project& project, const QString& id, const ProjectPaths& paths) {
    const AnimationEntry* entry = project.animation(id);
    if (!entry || entry->recipe.picks.isEmpty()) return {};
    SetPlan plan = planOf(project, entry->character, paths);
    if (!entry->isShipped || plan.items.isEmpty()) plan.items.append(itemOf(project, *entry, paths));
    // A scene flips its sprites itself, and cuts nothing off.
    plan.character.set = {.locksFeet = plan.character.set.locksFeet};
    return plan;
}

Animation drawn(SetPlan plan, const QString& id, Renderer& renderer, const Job& job) {
    plan = dressed(fitted(std::move(plan), renderer, job), renderer, job);
    plan.items.removeIf([&](const SheetItem& item) { return item.entry.id != id; });
    return assemble(plan, renderer, job).value(0);
}

}  // namespace

struct Projector::State {
    State(std::shared_ptr<const Store> given, std::shared_ptr<Renderer> shared)
        : store(std::move(given)), renderer(shared ? std::move(shared) : std::make_shared<Renderer>()),
          sounds(store->assets()) {}

    [[nodiscard]] QString pathOf(const QString& asset) const {
        return store->assets().pathOf(intactAsset(store->assets(), asset).id);
    }

    /// Its errors name the asset as the artist knows it.
    template <class Read> auto read(const QString& asset, Read reading) const {
        const QString path = pathOf(asset);
        try {
            return reading(path);
        } catch (Error& error) {
            error.subject = store->assets().find(asset).value_or(Asset{.name = error.subject}).name;
            throw;
        }
    }

    QImage picture(const QString& asset) {
        if (const auto kept = pictures.find(asset)) return *kept;
        const QImage made = read(asset, [](const QString& path) { return Clip(path, 0).frame(0).picture(); });
        pictures.add(asset, std::make_shared<const QImage>(made), std::min(made.sizeInBytes(), keptPictureBytes / 2));
        return made;
    }

    std::shared_ptr<const Clip> clip(const QString& asset) {
        if (auto kept = takes.find(asset)) return kept;
        const auto made =
            read(asset, [](const QString& path) { return std::make_shared<const Clip>(path, takeBytes); });
        takes.add(asset, made, 1);
        return made;
    }

    std::shared_ptr<const Animation> animation(const Project& project, const QString& id, const Job& job) {
        const ProjectPaths paths{[&](const QString& asset) { return store->assets().pathOf(asset); },
                                 store->isUntitled() ? QString() : store->cacheFolder()};
        const SetPlan plan = planFor(project, id, paths);
        if (plan.items.isEmpty()) return {};
        if (const auto kept = sprites.find(id); kept && kept->plan == plan) return kept->animation;
        const auto made = std::make_shared<const Animation>(
            read(project.animation(id)->source, [&](const QString&) { return drawn(plan, id, *renderer, job); }));
        qsizetype bytes = 0;
        for (const Cell& cell : made->cells) bytes += cell.picture.sizeInBytes();
        sprites.add(id, std::make_shared<const Sprite>(Sprite{plan, made}), std::min(bytes, keptSpriteBytes / 2));
        return made;
    }

    std::shared_ptr<const Store> store;
    std::shared_ptr<Renderer> renderer;
    SoundBank sounds;
    Memo<QString, QImage> pictures{keptPictureBytes};
    Memo<QString, Clip> takes{keptTakes};
    Memo<QString, Sprite> sprites{keptSpriteBytes};
};

Projector::Projector(std::shared_ptr<const Store> store, std::shared_ptr<Renderer> renderer)
    : m_state(std::make_shared<State>(std::move(store), std::move(renderer))) {}

Film Projector::film(const Project& project) const {
    const std::shared_ptr<State> state = m_state;
    // A scene asks for its sprites at every frame, and within one film they cannot change.
    constexpr qsizetype spritesInHand = 64;
    const auto inHand = std::make_shared<Memo<QString, Animation>>(spritesInHand);
    FilmSources sources;
    sources.picture = [state](const QString& asset) { return state->picture(asset); };
    sources.clip = [state](const QString& asset) { return state->clip(asset); };
    sources.animation = [state, project, inHand](const QString& id, const Job& job) {
        std::shared_ptr<const Animation> animation = inHand->find(id);
        if (!animation) inHand->add(id, animation = state->animation(project, id, job), 1);
        return animation;
    };
    sources.sound = [state](const SoundSource& source, const Job& job) { return state->sounds.sound(source, job); };
    sources.path = [state](const QString& asset) { return state->pathOf(asset); };
    if (project.bible.style.isPixelArt) sources.palette = project.bible.palette.colours;
    return {*project.storyboard, sources};
}

SoundBank& Projector::sounds() const {
    return m_state->sounds;
}

}  // namespace cw
