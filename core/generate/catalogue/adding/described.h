#pragma once

#include "core/generate/catalogue/model.h"

#include <QMap>

/// Models that publish no schema, from what the artist says of them.
namespace cw {

struct RunPodEndpoint {
    QString id{};  ///< or its address
    Medium medium = Medium::Image;
    QMap<Role, QString> fields{};  ///< the worker's names for what it takes; "a.b" is b within a
    bool takesDataUris = false;    ///< or else bare base64
    QString fixed{};               ///< JSON of the fields that never change
};

/// Each of these throws UsageError.
[[nodiscard]] Model modelOfEndpoint(const RunPodEndpoint& endpoint);
[[nodiscard]] Model ollamaModel(const QString& name);

/// A workflow has no id but its name, so two that were saved as the same file can both be kept.
[[nodiscard]] Model withName(Model model, const QString& name);
/// With the price that the artist gives: by the second for a clip, or else by the run. 0 leaves it to be guessed.
[[nodiscard]] Model withPrice(Model model, double dollars);

/// Translated: a line on what it takes, one on what a run is and costs by the presets, and any on what it lacks.
[[nodiscard]] QString summaryOf(const Model& model);

}  // namespace cw
