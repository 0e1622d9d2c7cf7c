#include "core/ops/commands/lift_command.h"

#include "core/ops/lift/lift.h"

#include <QDir>
#include <QJsonArray>

namespace cw::ops {
namespace {

Report runLift(const Request& request, const Job& job) {
    const LiftResult result = liftFile(request.inputs.first(), request.out, request.over<LiftOptions>(), job);
    const Mesh& mesh = result.lifted.mesh;
    Report report{{{"path", request.out},
                   {"triangles", mesh.triangles.size()},
                   {"vertices", mesh.positions.size()},
                   {"view", liftViewWord(result.lifted.view)},
                   {"backView", result.facts.hasBackView},
                   {"joints", result.facts.hasJoints},
                   {"notes", QJsonArray::fromStringList(result.facts.notes())}},
                  result.facts.notes()};
    report.lines.append(QObject::tr("Triangles: %1.").arg(mesh.triangles.size()));
    report.lines.append(QObject::tr("Wrote %1").arg(printable(QDir::toNativeSeparators(request.out))));
    return report;
}

}  // namespace

Command liftCommand() {
    return {"lift",
            QObject::tr("Inflate a picture into a toy-like 3D mesh, with no account"),
            "PICTURE",
            QObject::tr("One figure, or a turnaround sheet of it. The file to write ends in .glb"),
            Command::Out::File,
            fieldsOf<LiftOptions>(),
            runLift};
}

}  // namespace cw::ops
