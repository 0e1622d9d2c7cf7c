#pragma once

#include "core/ops/homecoming.h"
#include "core/ops/renderer.h"
#include "core/project/store.h"

namespace cw {

class Studies;

/// What an import needs to know of the project, as it is when the import starts.
struct ImportTarget {
    std::shared_ptr<Store> store;
    std::shared_ptr<Studies> studies;
    Project project;
    int height;  ///< of the character, in sheet px
    std::shared_ptr<Renderer> renderer;
    SetPlan company;  ///< the move set that the new animation will join
};

/// The place in a move set that a clip was made for.
struct Casting {
    QString character{};  ///< its id
    QString action{};
    std::optional<Direction> facing{};
    std::optional<bool> loops{};  ///< if known
    /// The artist has kept it: that is noted, and a take that ships in its place becomes a spare. If not, this one is
    /// the spare.
    bool displaces = false;
};

struct Cast {
    Project project{};
    QString animation{};  ///< its id; empty if the character has gone, or the asset is finished art
};

struct Imported {
    Asset asset{};                   ///< the source of the new animation
    QString name{};                  ///< for it
    std::optional<Recipe> recipe{};  ///< none if the import only mended an asset that the project had lost
    QImage preview{};                ///< its first pick, cut out; null if it has none
    QStringList apart{};  ///< the files are clips, not frames: nothing was done, and each needs its own import
    SetPlan company{}, fittedCompany{};  ///< the move set that the recipe was matched to, before and after
    std::optional<Arrivals> arrivals{};  ///< what an Aseprite file brings, in place of a recipe
    QStringList notes{};                 ///< translated sentences on how it was matched, if the artist should look
};

/// Copies one group in and cuts it. A bad file is refused before it is copied, and a failed or cancelled import leaves
/// no asset behind. A busy scene gets a recipe with no picks.
[[nodiscard]] Imported importFiles(const ImportTarget& target, const QStringList& group, Asset::Origin origin,
                                   const Job& job);
[[nodiscard]] Imported importPicture(const ImportTarget& target, const QImage& picture, const Job& job);
/// Cuts an asset that the project has.
[[nodiscard]] Imported importAgain(const ImportTarget& target, const QString& assetId, const Job& job);

/// The id of the character of the animation `beside`, or of the last character; empty if there is none.
[[nodiscard]] QString characterBeside(const Project& project, const QString& beside);

/// The project with an animation `id` for `imported`, which has a recipe. It goes to that character, or to a new one.
[[nodiscard]] Project withImported(Project project, const Imported& imported, const QString& id, const QString& beside);
/// Adds the entry, which holds the import's recipe, at the height that its character has by now.
[[nodiscard]] Project withNewcomer(Project project, const Imported& imported, AnimationEntry entry);

/// Makes a clip of the store an animation of the character, named as "walk_e" and matched to its others. A clip that
/// the character has already is not cut again. Each place has one shipped take.
[[nodiscard]] Cast castClip(const std::shared_ptr<Store>& store, const Project& project, const QString& assetId,
                            const Casting& casting, const Job& job);

// Its three steps, for a window whose project goes on changing while the second runs.
[[nodiscard]] ImportTarget targetFor(ImportTarget target, const Casting& casting, const ProjectPaths& paths);
[[nodiscard]] Imported importCast(const ImportTarget& target, const QString& assetId, const Casting& casting,
                                  const Job& job);
[[nodiscard]] Cast withCast(Project project, const Imported& imported, const Casting& casting);

/// The id of the character's animation that is cut from the asset, a shipped one if there is; empty for none. An empty
/// `character` is any.
[[nodiscard]] QString takeOf(const Project& project, const QString& assetId, const QString& character);
/// Ships a spare take if its place is free, or if it `displaces` the one there, whose name it then takes.
[[nodiscard]] Project withTakeSettled(Project project, const QString& id, bool displaces);

}  // namespace cw
