#include "core/ops/commands/animate_command.h"

#include "core/ops/animate/animate.h"

#include <QDir>
#include <QJsonArray>

namespace cw::ops {
namespace {

double rounded(double value) {
    return std::round(value * 1e5) / 1e5;
}

QJsonObject recordOf(const NamedBones& bones) {
    QJsonObject record;
    for (const auto& [role, name] : bones) record[role] = name;
    return record;
}

QJsonObject recordOf(const AnimatedClip& made) {
    const MotionClip& clip = made.played.clip;
    const QVector3D velocity = made.played.velocity;
    QJsonObject record{{"name", clip.name},
                       {"motion", made.motion},
                       {"seconds", rounded(clip.seconds())},
                       {"fps", clip.fps},
                       {"loops", clip.loops},
                       {"oneShot", made.isOneShot},
                       {"sourceRange", QJsonArray{rounded(made.from), rounded(made.to)}},
                       {"velocity", QJsonArray{rounded(velocity.x()), rounded(velocity.y()), rounded(velocity.z())}}};
    if (clip.strideSpeed) record["strideSpeed"] = rounded(*clip.strideSpeed);
    if (!made.bones.isEmpty()) record["bones"] = recordOf(made.bones);
    return record;
}

Report runAnimate(const Request& request, const Job& job) {
    const QStringList motions = request.flags.values("motion") + request.inputs.mid(1);
    const AnimateResult result = animate(request.inputs.first(), motions, request.out, request.over<AnimateOptions>(),
                                         request.over<MotionRecipe>(), job);
    Report report{
        {{"path", request.out}, {"bones", recordOf(result.bones)}, {"notes", QJsonArray::fromStringList(result.notes)}},
        {}};
    QJsonArray clips;
    for (const AnimatedClip& clip : result.clips) {
        clips.append(recordOf(clip));
        report.lines.append(lineOn(clip.played.clip));
    }
    report.json["clips"] = clips;
    report.lines += result.notes;
    report.lines.append(QObject::tr("Wrote %1").arg(QDir::toNativeSeparators(request.out)));
    for (QString& line : report.lines) line = printable(line);
    return report;
}

}  // namespace

QString lineOn(const MotionClip& clip) {
    const QString length = QString::number(clip.seconds(), 'f', 2);
    const QString line = clip.loops ? QObject::tr("%1: loops in %2 s").arg(clip.name, length)
                                    : QObject::tr("%1: plays once in %2 s").arg(clip.name, length);
    return clip.strideSpeed
               ? QObject::tr("%1, covering %2 m a second").arg(line, QString::number(*clip.strideSpeed, 'f', 2))
               : line;
}

Command animateCommand() {
    std::vector<Parameter> fields = fieldsOf<MotionRecipe, AnimateOptions>();
    fields.insert(fields.begin(),
                  Parameter{"motion", "NAME|FILE",
                            QT_TRANSLATE_NOOP("Options", "A built-in motion, or a BVH, FBX, GLB, glTF or DAE "
                                                         "file; more may follow")}
                      .repeated());
    return {"animate",
            QObject::tr("Put built-in or captured motions on a rigged character"),
            "RIGGED [MOTION]...",
            QObject::tr("A 3D file with a skeleton. The built-in motions are: %1").arg(builtInMotions().join(", ")),
            Command::Out::File,
            fields,
            runAnimate};
}

}  // namespace cw::ops
