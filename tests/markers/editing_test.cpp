#include "core/rig/markers/marker_edits.h"
#include "tests/support/catch.h"
#include "tests/support/meshes/made_humanoid.h"

using namespace cw;
using namespace cw::test;

TEST_CASE("A mesh is solid through, even if it is hollow, holed or in pieces") {
    for (const MeshMaking making : {MeshMaking{}, MeshMaking{.hasLooseParts = true}, MeshMaking{.isHollow = true},
                                    MeshMaking{.hasHoles = true}}) {
        CAPTURE(making.hasLooseParts, making.isHollow, making.hasHoles);
        const MadeHumanoid made = makeHumanoid({}, making);
        const Solid solid(made.mesh, Job());
        const Capsule& trunk = made.capsules.first();
        CHECK(solid.depthAt(trunk.to) == Approx(trunk.toRadius * trunk.depthShare).margin(0.02));
        CHECK(solid.depthAt(made.joints["left_knee"]) > 0.03F);
        CHECK(solid.depthAt((made.joints["left_knee"] + made.joints["right_knee"]) / 2) == 0);
        CHECK(solid.depthAt({0, 50, 0}) == 0);
    }
}

TEST_CASE("A dragged marker snaps to the middle of the limb, and its twin follows") {
    const MadeHumanoid made = makeHumanoid();
    const Solid solid(made.mesh, Job());
    const QVector3D forearm = (made.joints["left_elbow"] + made.joints["left_wrist"]) / 2;
    const QVector3D pointer = forearm + QVector3D(0, 0.02F, 0.5F);

    const Markers snapped = withMarkerMoved(made.joints, "left_elbow", pointer, {}, solid);
    CHECK(snapped["left_elbow"].distanceToPoint(forearm) < 0.012F);
    CHECK(snapped["right_elbow"] == snapped["left_elbow"] * QVector3D(-1, 1, 1));

    const Markers loose =
        withMarkerMoved(made.joints, "left_elbow", pointer, {.isMirrored = false, .snaps = false}, solid);
    CHECK(loose["left_elbow"] == pointer);
    CHECK(loose["right_elbow"] == made.joints["right_elbow"]);

    const QVector3D beside(0.6F, 0.5F, 0);
    CHECK(withMarkerMoved(made.joints, "left_elbow", beside, {}, solid)["left_elbow"] == beside);
    CHECK(withMarkerMoved(made.joints, "pelvis", {0.05F, 1, 0}, {}, solid)["pelvis"].x() == 0);
    CHECK(withMarkerMoved(made.joints, "antler", pointer, {}, solid) == made.joints);
}

TEST_CASE("The hips can be taken away and put back") {
    const Markers joints = makeHumanoid().joints;
    const Markers thirteen = withoutHipMarkers(joints);
    CHECK(thirteen.size() == 13);
    CHECK_FALSE(hasHipMarkers(thirteen));
    CHECK(withHipMarkers(thirteen)["right_hip"].distanceToPoint(joints["right_hip"]) < 0.03F);
    CHECK(withHipMarkers(joints) == joints);
}

TEST_CASE("Markers are listed from head to foot, under plain labels") {
    CHECK(markerOrder(makeHumanoid().joints) == humanoidMarkerNames());
    CHECK(markerLabel("right_elbow") == "Right elbow");
    CHECK(markerLabel("pelvis") == "Pelvis");
}
