#include "core/ops/commands/rig_command.h"

#include "core/ops/rig/rig_file.h"
#include "core/rig/markers/marker_file.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace cw::ops {
namespace {

Report runRig(const Request& request, const Job& job) {
    const auto options = request.over<RigOptions>();
    const RigResult result = rigFile(request.inputs.first(), request.out, options, job);
    const Mesh& mesh = result.content.mesh;
    QJsonArray bones;
    for (const Bone& bone : result.content.skeleton.bones) bones.append(bone.name);
    const double height = std::round(double(boundsOf(mesh.positions).size().y()) * 1000) / 1000;
    Report report{{{"path", request.out},
                   {"triangles", mesh.triangles.size()},
                   {"vertices", mesh.positions.size()},
                   {"height", height},
                   {"bones", bones},
                   {"notes", QJsonArray::fromStringList(result.notes)}},
                  {QObject::tr("Triangles: %1. Bones: %2. Height: %3 m.")
                       .arg(mesh.triangles.size())
                       .arg(bones.size())
                       .arg(height)}};
    if (!options.keepsSkeleton) {
        report.json["body"] = wordOf(result.recipe.anatomy.plan);
        report.json["markers"] = QJsonDocument::fromJson(markerFileOf(result.recipe.anatomy.markers)).object();
    }
    for (const QString& note : result.notes) report.lines.append(printable(note));
    report.lines.append(QObject::tr("Wrote %1").arg(printable(QDir::toNativeSeparators(request.out))));
    return report;
}

}  // namespace

Command rigCommand() {
    return {"rig",
            QObject::tr("Give a mesh a skeleton and skin weights"),
            "MESH",
            QObject::tr("A GLB, glTF, FBX, OBJ, DAE, PLY or STL file"),
            Command::Out::File,
            fieldsOf<RigOptions>(),
            runRig};
}

}  // namespace cw::ops
