#pragma once

class QWidget;

namespace cw {

class BakeEditor;
class ClipCommands;
class ClipEditor;
class RigCommands;
class RigEditor;
class RigFiles;
class RigKit;

/// What the panels of the steps work with.
struct RigParts {
    RigEditor& editor;
    RigKit& kit;
    RigCommands& commands;
    RigFiles& files;
    QWidget& view;  ///< it gets the keyboard back from a field
    ClipEditor& clips;
    ClipCommands& clipCommands;
    BakeEditor& bakes;
};

[[nodiscard]] QWidget* makeMeshPanel(const RigParts& parts);
[[nodiscard]] QWidget* makeSkeletonPanel(const RigParts& parts);
[[nodiscard]] QWidget* makeWeightsPanel(const RigParts& parts);
[[nodiscard]] QWidget* makeClipPanel(const RigParts& parts);
/// For under the view. The clips are worked out and played while it shows.
[[nodiscard]] QWidget* makeClipTimeline(const RigParts& parts);
/// Banners for above the view: what a file lacked, and the offer to reduce a heavy mesh.
[[nodiscard]] QWidget* makeRigBanners(const RigParts& parts);

}  // namespace cw
