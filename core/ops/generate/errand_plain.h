#pragma once

#include "core/generate/catalogue/wish.h"
#include "core/ops/generate/errand.h"

namespace cw {

/// A prompt and files for one model, with nothing added but the style bible.
struct PlainOptions {
    QString model, prompt, negative;
    QString image, endImage, clip;  ///< paths
    int count = 1;
    int seed = -1;  ///< of the first; the next have the numbers after it
    double seconds = Wish().seconds;
    bool isOnce = false;
    bool ignoresBible = false;
    QStringList references{};  ///< paths
    QStringList settings{};    ///< as "resolution=720p"

    static const Fields<PlainOptions>& fields();
};

/// By its ref or the provider's own id. One of fal's or Replicate's that the catalogue lacks is read from its schema.
/// Throws Error.
[[nodiscard]] Model modelFor(ProjectErrand& errand, const QString& name, Medium medium, const Job& job);
/// Takes the files in as assets. Throws UsageError for one that the model has no use for.
[[nodiscard]] Wish plainWish(Store& store, const Model& model, const PlainOptions& options, const Job& job);
/// The same under the project's bible, of which the artist is told.
[[nodiscard]] Wish plainWish(ProjectErrand& errand, const Model& model, const PlainOptions& options, const Job& job);
/// `count` of them, each with a seed of its own: the wish's and those after it, or else new ones.
[[nodiscard]] QList<Draft> seededDrafts(const Model& model, Wish wish, int count);

}  // namespace cw
