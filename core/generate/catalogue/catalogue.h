#pragma once

#include "core/base/error.h"
#include "core/generate/catalogue/model.h"

namespace cw {

/// The models that come with Cyclewright, with the artist's own file laid over them.
struct Catalogue {
    QList<Model> models{};    ///< within a medium and use, those that suit sprites best come first
    QList<Error> problems{};  ///< in the artist's file; its sound entries are still taken

    /// By Model::ref(). Null if there is none.
    [[nodiscard]] const Model* find(const QString& ref) const;
};

/// The artist's own file, which need not exist.
[[nodiscard]] QString ownCataloguePath();
[[nodiscard]] Catalogue readCatalogue(const QString& ownPath = ownCataloguePath());
/// Adds or replaces an entry, and leaves the rest of the file as it is. Throws Error.
void addToOwnCatalogue(const Model& model, const QString& ownPath = ownCataloguePath());

}  // namespace cw
