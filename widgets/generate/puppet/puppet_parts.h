#pragma once

class QMenu;
class QObject;
class QWidget;

/// The parts of the Puppet step.
namespace cw {

class PuppetEditor;
class PuppetIntake;
class Wordsmith;

/// The picture, with its joints or its parts.
[[nodiscard]] QWidget* makePuppetPicture(PuppetEditor& editor);
/// The motion in hand as it plays, with its ghost, the joints that are keyed, and its frames.
[[nodiscard]] QWidget* makePuppetPreview(PuppetEditor& editor);

[[nodiscard]] Wordsmith* makePuppetWordsmith(PuppetEditor& editor, QObject* owner);
/// The list of motions, with the ways to add and remove one.
[[nodiscard]] QWidget* makePuppetMotions(PuppetEditor& editor, PuppetIntake& intake, Wordsmith& wordsmith);
/// Adds an action for each move of the whole picture.
void offerWholeMoves(QMenu& menu, PuppetEditor& editor);
/// A tab for each PuppetTab. The keys go back to `view` when a value has been typed.
[[nodiscard]] QWidget* makePuppetSettings(PuppetEditor& editor, PuppetIntake& intake, QWidget& view);

}  // namespace cw
