#pragma once

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/project/asset.h"
#include "core/project/project.h"

#include <memory>

namespace cw {

class Animator;
class AssetShelf;
class Store;

/// Stands for the rest pose among the ids of clips.
inline constexpr auto restPoseId = "still";

/// The ids of the clips that its settings choose, in their order, or the rest pose if it has none. At first they are
/// all that the artist has added, and of a file's many own clips only the idle, the walk and the run.
[[nodiscard]] QStringList clipsToBake(const RigEntry& entry);
/// Its settings with that choice. While it is the first one, or all clips, each new clip is chosen too.
[[nodiscard]] RigBake withClipsToBake(const RigEntry& entry, const QStringList& ids);
/// Its settings name whole parts of the mesh, where the command takes any piece of a name.
[[nodiscard]] bool hidesPart(const RigBake& bake, const QString& part);
[[nodiscard]] RigBake withPartHidden(RigBake bake, const QString& part, bool isHidden);
/// In each direction of a clip.
[[nodiscard]] int framesToBake(const RigBake& bake);

/// For each of clipsToBake(), a hash of all that decides its frames.
[[nodiscard]] QMap<QString, QString> premisesOf(const RigEntry& entry, const StyleOptions& style);

/// One clip from every direction.
struct BakePreview {
    QStringList directions{};  ///< as in Compass::word
    /// One for each direction, all with one cell and one pivot. There are normals only if they were asked for.
    QList<Animation> colours{}, normals{};
};

/// A bake whose frames are in the store, and not yet in the project.
struct StoredBake {
    QString rig{};  ///< its id
    int height = 0;
    QList<AnimationEntry> animations{};  ///< with no id or character
    QList<Error> leftOut{};              ///< one for each chosen clip that cannot be played
};

/// Draws an animator's character by its stored settings, and keeps the model ready from one call to the next. Any
/// thread may ask. Each throws Error if there is no clip that can be played.
class RigBaker {
public:
    explicit RigBaker(std::shared_ptr<const Animator> animator);
    ~RigBaker();
    Q_DISABLE_COPY_MOVE(RigBaker)

    /// As it will look in that style. Pixel art with no colours gets a palette for this clip alone.
    [[nodiscard]] BakePreview preview(const RigEntry& entry, const QString& clipId, Style style,
                                      const AssetShelf& assets, const Job& job) const;
    [[nodiscard]] StoredBake bake(const RigEntry& entry, const StyleOptions& style, Store& store, const Job& job) const;
    /// Stores what drivingVideoOf() gives, seen from the bake's height.
    [[nodiscard]] Asset drivingClip(const RigEntry& entry, const QString& clipId, Direction facing, Store& store,
                                    const Job& job) const;

private:
    class Stages;
    const std::unique_ptr<Stages> m_stages;
};

}  // namespace cw
