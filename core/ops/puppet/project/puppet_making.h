#pragma once

#include "core/project/puppet_edits.h"
#include "core/render/puppet/puppeteer.h"

#include <mutex>

/// How a picture of a project becomes a puppet.
namespace cw {

class AssetShelf;
class Store;

/// A picture, cut out and studied.
struct ReadyPuppet {
    std::shared_ptr<const Puppeteer> puppeteer{};
    PuppetProposal proposal{};
    QRect box{};         ///< of the figure, in the picture's px
    int gridHeight = 0;  ///< the native height that was found, whether or not it is heeded

    /// Files come from `assets`. Throws Error.
    [[nodiscard]] PuppetAct act(const PuppetRecipe& recipe, const PuppetMove& move, const AssetShelf& assets,
                                const Job& job) const;
};

/// Keeps the last few pictures ready. Any thread may ask.
class PuppetRack {
public:
    /// Throws Error, with the name that the artist knows.
    [[nodiscard]] ReadyPuppet ready(const AssetShelf& assets, const QString& source, bool seeksGrid, const Job& job);
    /// The same for a picture that is not in the project yet, and will have that id.
    [[nodiscard]] ReadyPuppet ready(const QImage& picture, const QString& source, const QString& name, const Job& job);

private:
    [[nodiscard]] std::optional<ReadyPuppet> kept(const QString& key);
    void keep(const QString& key, const ReadyPuppet& puppet);

    std::mutex m_mutex;
    QList<std::pair<QString, ReadyPuppet>> m_kept;  // the last to be asked for comes first
};

/// No limb is free, so only moves of the whole picture do it justice.
[[nodiscard]] bool movesAsAWhole(const PuppetRecipe& recipe);
/// Whether the doubts of the proposal still bear on `recipe`: a limb that it could not free is not free yet.
[[nodiscard]] bool isInDoubt(const PuppetRecipe& recipe, const PuppetProposal& proposal);

/// A puppet on its way into a project.
struct NewPuppet {
    PuppetEntry entry{};  ///< for withPuppet(), once it has been told its character
    QString name{};
};

/// Of a picture that the store has. `motions` are words for builtInMove(); with none it gets an idle and a walk, or if
/// it movesAsAWhole() a breath, a hop and a walk that waddles. Throws Error.
[[nodiscard]] NewPuppet puppetOfAsset(PuppetRack& rack, const AssetShelf& assets, const QString& assetId,
                                      const QStringList& motions, const Job& job);
/// The same for a file, which is copied in only once a figure has been found in it.
[[nodiscard]] NewPuppet puppetOfFile(PuppetRack& rack, Store& store, const QString& path, const Job& job);
[[nodiscard]] NewPuppet puppetOfPasted(PuppetRack& rack, Store& store, const QImage& picture, const Job& job);

/// False for a clip, an Aseprite file, a sheet of poses and what cannot be read: those are for the usual import.
[[nodiscard]] bool isLonePicture(const QString& path, const Job& job);
[[nodiscard]] bool isLonePicture(const QImage& picture, const Job& job);

/// All in one: gives the character a puppet of a picture that the store has, and an animation for each motion. An
/// empty `characterId`, or one that has a puppet, asks for a new character, named as the picture. Throws Error.
[[nodiscard]] Project withPuppetOf(Project project, Store& store, const QString& assetId, const QString& characterId,
                                   const QStringList& motions, const Job& job);

}  // namespace cw
