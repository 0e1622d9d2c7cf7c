#pragma once

#include "core/formats/mesh/gltf_writer.h"
#include "tests/support/desk/desk.h"
#include "tests/support/files.h"
#include "tests/support/meshes/made_humanoid.h"
#include "widgets/common/viewport/viewport.h"
#include "widgets/rig/rig_workspace.h"

namespace cw::test {

/// A desk for the Rig workspace. Link cw_meshes and cw_viewport with it.
class RigDesk : public Desk {
public:
    [[nodiscard]] RigEditor& rig() const { return window->rigWorkspace().editor(); }
    [[nodiscard]] const RigRecipe& recipe() const { return rig().recipe(); }
    [[nodiscard]] const SolvedRig& result() const {
        REQUIRE(rig().result());
        return *rig().result();
    }
    [[nodiscard]] Viewport& view() const { return *window->rigWorkspace().findChild<Viewport*>(); }

    /// Writes it into `folder`, and gives the path.
    [[nodiscard]] QString glb(const QString& name, const RiggedMesh& content) const {
        writeBytes(folder.filePath(name), glbOf(content, Job()));
        return folder.filePath(name);
    }
    [[nodiscard]] QString hero(const Physique& physique = {.armDrop = aPose}, const MeshMaking& making = {}) const {
        return glb("hero.glb", {makeHumanoid(physique, making).mesh});
    }

    /// Until the view, too, has caught up.
    void rest() const {
        settle();
        waitUntil([this] { return !view().isVisible() || view().isSettled(); });
    }
    void openMesh(const QString& path) const {
        drop(path);
        rest();
    }
    void act(const QString& buttonText) const {
        click(buttonText);
        rest();
    }

    [[nodiscard]] QPoint placeOf(QVector3D point) const { return view().vantage().placeOf(point).value().toPoint(); }
    [[nodiscard]] QVector3D marker(const QString& name) const {
        REQUIRE(recipe().anatomy.markers.contains(name));
        return recipe().anatomy.markers[name];
    }
    /// Drags in the view between two points of the rig's space.
    void stroke(QVector3D from, QVector3D to, Qt::KeyboardModifiers modifiers = {}) const {
        drag(view(), {placeOf(from), placeOf(to)}, modifiers);
        rest();
    }
};

}  // namespace cw::test
