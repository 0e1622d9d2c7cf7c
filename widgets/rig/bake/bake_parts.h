#pragma once

class QWidget;

/// The widgets of the Bake step.
namespace cw {

class BakeEditor;

/// All directions of one clip, playing. The preview is drawn while it shows.
[[nodiscard]] QWidget* makeBakeView(BakeEditor& editor);
/// `view` gets the keyboard back from a field.
[[nodiscard]] QWidget* makeBakePanel(BakeEditor& editor, QWidget& view);
/// For under the panel: the button that bakes, and the way to the result.
[[nodiscard]] QWidget* makeBakeFoot(BakeEditor& editor);

}  // namespace cw
