#pragma once

class QWidget;

namespace cw {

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
};

[[nodiscard]] QWidget* makeMeshPanel(const RigParts& parts);
[[nodiscard]] QWidget* makeSkeletonPanel(const RigParts& parts);
[[nodiscard]] QWidget* makeWeightsPanel(const RigParts& parts);
/// Banners for above the view: what a file lacked, and the offer to reduce a heavy mesh.
[[nodiscard]] QWidget* makeRigBanners(const RigParts& parts);

}  // namespace cw
