#pragma once

#include "core/project/project.h"
#include "core/story/scene/scene_edits.h"
#include "widgets/common/job_runner.h"

namespace cw {
class Director;
}

namespace cw::staging {

/// What the parts of the Scene step share: the scene in hand, its chosen layer and frame, and its art.
class Stagehand : public QObject {
    Q_OBJECT
public:
    explicit Stagehand(Director& given);

    Director& director;

    /// While it is not, it reads no art and sends no signal.
    void setActive(bool isActive);

    /// Whether the current shot is a pixel scene. If not, scene() is an empty one.
    [[nodiscard]] bool hasScene() const;
    [[nodiscard]] const PixelScene& scene() const;
    /// The scene's frames that the shot shows.
    [[nodiscard]] FrameRange shown() const;
    /// Of the scene. It is the playhead's, unless a key outside the shot has been gone to.
    [[nodiscard]] int frame() const;
    void setFrame(int frame);

    /// A layer's id, or cameraOfScene.
    [[nodiscard]] QString chosen() const;
    void choose(const QString& id);
    /// The camera, and then the layers from front to back.
    [[nodiscard]] QStringList lanes() const;
    /// The one `steps` further on among those.
    void chooseBy(int steps);
    /// Null for the camera.
    [[nodiscard]] const SceneLayer* layer() const { return findLayer(scene(), m_chosen); }
    [[nodiscard]] const QList<SceneKey>& keys() const { return *findKeys(scene(), chosen()); }
    [[nodiscard]] bool isLayer(SceneLayer::Kind kind) const { return layer() && layer()->kind == kind; }

    /// What the pencil and the bucket put down.
    [[nodiscard]] int tile() const { return m_tile; }
    void setTile(int number);

    /// It never waits: what has not been read yet is left out, and changed() follows.
    [[nodiscard]] SceneArt art() const;
    /// Of the chosen sprite's character; null until it has been read.
    [[nodiscard]] std::shared_ptr<const Animation> walk() const;
    /// Why the chosen layer cannot be drawn; empty if it can.
    [[nodiscard]] QString problem() const;

    /// Each is one undo step, or a part of that of `gesture`.
    void apply(const QString& label, const PixelScene& next, int gesture = -1);
    void editLayer(const QString& label, const std::function<void(SceneLayer&)>& change, int gesture = -1);
    /// The chosen layer's keyToEdit().
    void editKey(const QString& label, const std::function<void(SceneKey&)>& change, int gesture = -1);
    /// Files or, if `isAsset`, assets' ids, as jobs. They go to the shot that is current now.
    void addScenery(const QStringList& sources, bool isAsset);

signals:
    /// Anything but frame() alone.
    void changed();
    void frameChanged();

private:
    struct Props {
        QHash<QString, QImage> pictures{};
        QHash<QString, std::shared_ptr<const Animation>> animations{};
        QHash<QString, QString> problems{};
    };
    void follow();
    void fetch();

    bool m_isActive = false;
    QString m_chosen;
    std::optional<int> m_outsideFrame;
    int m_tile = 0;
    Props m_props;
    std::tuple<Project, QSet<QString>, QSet<QString>> m_fetched;  // without its board; pictures; animations
    JobRunner m_fetcher;
};

}  // namespace cw::staging
