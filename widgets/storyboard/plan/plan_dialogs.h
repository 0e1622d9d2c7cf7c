#pragma once

#include "core/ops/story/story_orders.h"

class QWidget;

/// Dialogs about the current shot. Each returns at once, and deletes itself.
namespace cw {

class Director;
struct Asset;

/// To draw its panel, or on it. `keep` gets the picture unless it is discarded or untouched.
void askForSketch(Director& director, QWidget& parent, const std::function<void(const QImage&)>& keep);

/// Its takes, playing in step, or its panels, to choose among.
void showAssetsSideBySide(Director& director, StoryTask task, QWidget& parent);
/// Makes that its panel or its take. With none, it has none.
void chooseShotAsset(Director& director, const QString& shotId, StoryTask task, const QString& asset);
/// The model and the seed, or else its name.
[[nodiscard]] QString makingOf(const Asset& asset);

}  // namespace cw
