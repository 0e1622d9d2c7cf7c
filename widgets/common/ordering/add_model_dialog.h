#pragma once

#include "core/generate/catalogue/model.h"

class QWidget;

namespace cw {

class Outfitter;

/// Opens the dialog that adds a model to the artist's own catalogue, and returns at once. `medium` is what is being
/// looked for. `added` is called once the model is in the outfitter's catalogue. With a `provider`, it opens on that.
void askToAddModel(Outfitter& outfitter, QWidget& parent, Medium medium, std::function<void(const Model&)> added,
                   const QString& provider = {});

}  // namespace cw
