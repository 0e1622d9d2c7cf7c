#pragma once

#include "core/generate/catalogue/model.h"
#include "core/ops/lift/lift.h"
#include "core/project/asset.h"

namespace cw {

class Store;

struct LiftWish {
    QString name{};     ///< for the mesh, without an ending
    QString picture{};  ///< a file
    QImage pasted{};    ///< in place of that
    LiftOptions options{};
};

/// For one still picture, or for two of which one has "back" in its name. Empty for any other files.
[[nodiscard]] std::optional<LiftWish> liftWishFor(const QStringList& paths);

/// Adds the mesh to the project's assets, from where it is rigged as any other. Throws Error.
[[nodiscard]] Asset addLifted(Store& store, const LiftWish& wish, const Job& job);
[[nodiscard]] bool isLifted(const Asset& asset);
/// Translated sentences on what to expect of it. None for any other asset.
[[nodiscard]] QStringList liftNotesOf(const Asset& asset);

/// Lift as if it were in the catalogue, so that its pictures are chosen as a model's are: the front, and then the back.
[[nodiscard]] Model liftAsModel();

}  // namespace cw
