#pragma once

#include "core/base/error.h"
#include "core/generate/catalogue/model.h"

namespace cw {

/// The models that come with Cyclewright, with the artist's own file laid over them.
struct Catalogue {
    QList<Model> models{};    ///< within a medium and use, those that suit sprites best come first
    QList<Error> problems{};  ///< in the artist's file; its sound entries are still taken

    QStringList suggestions{};  ///< refs of models that are known to exist, and whose fields their schema must give

    /// By Model::ref(). Null if there is none.
    [[nodiscard]] const Model* find(const QString& ref) const;
};

/// By its ref or the provider's own id. Of several with one id, the first whose provider is ready. Throws UsageError.
[[nodiscard]] const Model& modelNamed(const Catalogue& catalogue, const QString& text, Medium medium,
                                      const std::function<bool(const QString& provider)>& isReady);
/// The text-to-video entry of an image-to-video one, or the other way round. Null if there is none.
[[nodiscard]] const Model* siblingOf(const Catalogue& catalogue, const Model& model);

/// The artist's own file, which need not exist. CYCLEWRIGHT_CATALOGUE moves it.
[[nodiscard]] QString ownCataloguePath();
[[nodiscard]] Catalogue readCatalogue(const QString& ownPath = ownCataloguePath());
/// Makes the file, with no entries, unless it is there. Throws Error.
void startOwnCatalogue(const QString& ownPath = ownCataloguePath());
/// Adds or replaces an entry, and leaves the rest of the file as it is. Before it replaces one, it keeps a copy of the
/// file beside it. Throws Error.
void addToOwnCatalogue(const Model& model, const QString& ownPath = ownCataloguePath());

}  // namespace cw
