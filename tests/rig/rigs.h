#pragma once

#include "core/formats/mesh/gltf_writer.h"
#include "core/ops/rig/rigger.h"
#include "tests/support/files.h"
#include "tests/support/meshes/made_humanoid.h"

namespace cw::test {

inline const MadeHumanoid& figure() {
    static const MadeHumanoid made = makeHumanoid({.armDrop = aPose}, {.triangles = 4000, .hasSplitSeams = true});
    return made;
}

/// The figure with a rig, and a clip in which it steps forward and lifts an arm.
inline const RiggedMesh& waver() {
    static const RiggedMesh made = [] {
        const Rigger rigger(MeshFile{{figure().mesh}});
        RiggedMesh content = rigger.evaluate(rigger.propose({}, Job()), Job());
        SkeletonPose pose = restPoseOf(content.skeleton);
        pose[0].translation += QVector3D(0, 0, 0.3F);
        pose[content.skeleton.find("LeftArm")].rotation *= QQuaternion::fromAxisAndAngle(1, 0, 0, 60);
        content.clips = {{.name = "wave", .poses = {restPoseOf(content.skeleton), pose}}};
        return content;
    }();
    return made;
}

inline QString written(const QTemporaryDir& folder, const QString& name, const RiggedMesh& content) {
    writeBytes(folder.filePath(name), glbOf(content, Job()));
    return folder.filePath(name);
}

inline QVector3D jointOf(const RiggedMesh& content, const QString& name) {
    REQUIRE(content.skeleton.find(name) >= 0);
    return content.skeleton.bones[content.skeleton.find(name)].head;
}

inline float widestGap(const QList<QVector3D>& some, const QList<QVector3D>& others) {
    REQUIRE(some.size() == others.size());
    float widest = 0;
    for (qsizetype index = 0; index < some.size(); ++index)
        widest = std::max(widest, some[index].distanceToPoint(others[index]));
    return widest;
}

}  // namespace cw::test
