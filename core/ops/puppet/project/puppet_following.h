#pragma once

#include "core/base/error.h"
#include "core/project/asset.h"
#include "core/project/project.h"

/// How a puppet's motions become animations, and how those follow a change. The frames are stored as a bake's are, so
/// all that comes after them needs to know nothing of puppets.
namespace cw {

class AssetShelf;
class Job;
class PuppetRack;
class Store;

/// The motions whose animations are missing, lost, or older than an edit: by id, the drawingKeyOf() that each should
/// have.
using StaleClips = QMap<QString, QString>;

[[nodiscard]] StaleClips staleClipsOf(const Project& project, const AssetShelf& assets);

/// A motion whose frames are in the store, and not yet in the project.
struct DrawnClip {
    QString id{};
    QString asked{};  ///< its key among the stale clips
    QString source{};
    Recipe recipe{};  ///< that plays the frames as they are
    QImage preview{};
    std::optional<Error> failure{};  ///< then it has no frames
};

/// Painted frames are stored at up to twice their height, so that a sheet at twice the size is sharp too. A character's
/// first animations get the height of the picture's own grid, or else the usual one.
[[nodiscard]] QList<DrawnClip> drawClips(const Project& project, const StaleClips& stale, PuppetRack& rack,
                                         Store& store, const Job& job);

struct PuppetArrival {
    Project project{};
    QStringList spared{};  ///< names of animations whose hand edits fit no longer, and stay as spare takes
};

/// Timing, marks, nudges, pins and paint stay with their frames. A motion that has been edited since is passed over.
[[nodiscard]] PuppetArrival withDrawnClips(const Project& project, const QList<DrawnClip>& drawn,
                                           const AssetShelf& assets);

/// Whether it holds a puppet's frames.
[[nodiscard]] bool isPuppetsFrames(const Asset& asset);

}  // namespace cw
