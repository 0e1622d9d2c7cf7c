#include "widgets/storyboard/scene/stagehand.h"

#include "core/ops/film/scenery.h"
#include "core/project/store.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/director.h"

#include <QFileInfo>

namespace cw::staging {

Stagehand::Stagehand(Director& given) : director(given) {
    connect(&director, &Director::changed, this, &Stagehand::follow);
    connect(&director, &Director::selectionChanged, this, &Stagehand::follow);
    connect(&director, &Director::playheadChanged, this, [this] {
        m_outsideFrame.reset();
        if (m_isActive) emit frameChanged();
    });
    connect(&director.session, &Session::assetsChanged, this, [this] {
        m_fetched = {};  // one that was lost may be back
        follow();
    });
}

void Stagehand::setActive(bool isActive) {
    m_isActive = isActive;
    follow();
}

void Stagehand::follow() {
    if (!m_isActive) return;
    fetch();
    emit changed();
}

void Stagehand::fetch() {
    Project project = director.session.project();
    project.storyboard = Boxed<Storyboard>();
    QSet<QString> pictures, animations;
    for (const SceneLayer& each : scene().layers) {
        pictures.insert(each.asset);
        for (const SceneKey& key : each.keys) animations << key.animation << walkOf(project, key.animation);
    }
    pictures.remove({});
    animations.remove({});
    const std::tuple wanted(project, pictures, animations);
    if (std::exchange(m_fetched, wanted) == wanted || !director.projector()) return;
    const auto read = [film = director.film(), pictures, animations](const Job& job) {
        const SceneArt source = film.art(job);
        Props props;
        for (const QString& id : pictures + animations) try {
                if (pictures.contains(id)) props.pictures[id] = source.picture(id);
                if (animations.contains(id)) props.animations[id] = source.animation(id);
            } catch (const Error& error) {
                props.problems[id] = error.message();
            }
        return props;
    };
    m_fetcher.start(tr("Scene"), read, [this](const Props& props) {
        m_props = props;
        emit changed();
    });
}

bool Stagehand::hasScene() const {
    return director.currentShot() && director.currentShot()->isComposed;
}

const PixelScene& Stagehand::scene() const {
    static const PixelScene none;
    return hasScene() ? director.currentShot()->pixels : none;
}

FrameRange Stagehand::shown() const {
    const StoryShot* shot = director.currentShot();
    return shot ? FrameRange{shot->skipped, shot->skipped + shot->frames} : FrameRange{0, 1};
}

int Stagehand::frame() const {
    return m_outsideFrame.value_or(shown().first + director.frameInShot());
}

void Stagehand::setFrame(int frame) {
    const FrameRange range = shown();
    const int inShot = std::clamp(frame - range.first, 0, range.length() - 1);
    director.setPlayhead(director.playhead() - director.frameInShot() + inShot);
    m_outsideFrame = range.contains(frame) ? std::nullopt : std::optional(std::max(0, frame));
    emit frameChanged();
}

QString Stagehand::chosen() const {
    return layer() ? m_chosen : cameraOfScene;
}

void Stagehand::choose(const QString& id) {
    if (std::exchange(m_chosen, id) != id) emit changed();
}

QStringList Stagehand::lanes() const {
    QStringList ids;
    for (const SceneLayer& each : scene().layers) ids.prepend(each.id);
    return QStringList{cameraOfScene} + ids;
}

void Stagehand::chooseBy(int steps) {
    const QStringList ids = lanes();
    choose(ids[std::clamp<qsizetype>(ids.indexOf(chosen()) + steps, 0, ids.size() - 1)]);
}

void Stagehand::setTile(int number) {
    if (std::exchange(m_tile, number) != number) emit changed();
}

SceneArt Stagehand::art() const {
    SceneArt art = director.film().art();
    art.picture = [pictures = m_props.pictures](const QString& id) { return pictures.value(id); };
    art.animation = [animations = m_props.animations](const QString& id) { return animations.value(id); };
    return art;
}

std::shared_ptr<const Animation> Stagehand::walk() const {
    return m_props.animations.value(walkOf(director.session.project(), keyAt(keys(), frame()).animation));
}

QString Stagehand::problem() const {
    if (!layer()) return {};
    if (!isLayer(SceneLayer::Kind::Sprite)) return m_props.problems.value(layer()->asset);
    const QString id = keyAt(keys(), frame()).animation;
    return director.session.project().animation(id) ? m_props.problems.value(id)
                                                    : tr("Its animation has been deleted. Choose another.");
}

void Stagehand::apply(const QString& label, const PixelScene& next, int gesture) {
    if (next == scene() && hasScene()) return;
    const std::optional<int> outside = m_outsideFrame;
    const auto compose = [next](StoryShot& shot) {
        shot.pixels = next;
        shot.isComposed = true;
    };
    director.editShot(label, director.current(), compose, gesture);
    if (outside) setFrame(*outside);
}

void Stagehand::editLayer(const QString& label, const std::function<void(SceneLayer&)>& change, int gesture) {
    if (!layer()) return;
    SceneLayer next = *layer();
    change(next);
    apply(label, withLayerChanged(scene(), next), gesture);
}

void Stagehand::editKey(const QString& label, const std::function<void(SceneKey&)>& change, int gesture) {
    const SceneKey before = keyToEdit(scene(), chosen(), frame());
    SceneKey key = before;
    change(key);
    if (key != before) apply(label, withSceneKey(scene(), chosen(), key), gesture);
}

void Stagehand::addScenery(const QStringList& sources, bool isAsset) {
    Session& session = director.session;
    for (const QString& source : sources) {
        const auto bring = [=, store = session.store(), project = session.project()](const Job& job) {
            return isAsset ? sceneryOfAsset(source, *store, project, job) : importScenery(source, *store, project, job);
        };
        const auto place = [this, &session, id = director.current()](const NewScenery& scenery) {
            session.refreshAssets();
            QString added;
            director.editShot(tr("Add scenery"), id, [&](StoryShot& shot) {
                added = nextLayerId(shot.pixels);
                shot.pixels = withScenery(shot.pixels, scenery);
                shot.isComposed = true;
            });
            if (id == director.current()) choose(added);
            for (const QString& note : scenery.notes) session.tell(note);
        };
        session.jobs().add(isAsset ? tr("Scenery") : QFileInfo(source).fileName(), bring, place);
    }
}

}  // namespace cw::staging
