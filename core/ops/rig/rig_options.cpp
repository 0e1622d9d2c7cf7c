#include "core/ops/rig/rig_options.h"

#include "core/base/error.h"
#include "core/base/size_limits.h"

namespace cw {
namespace {

const Choice automatic{"auto", QT_TRANSLATE_NOOP("Options", "Automatic")};
/// After the first, in the order of BodyPlan.
const std::vector<Choice> bodies{automatic,
                                 {"humanoid", QT_TRANSLATE_NOOP("Options", "Humanoid")},
                                 {"four-legs", QT_TRANSLATE_NOOP("Options", "Four legs")},
                                 {"many-legs", QT_TRANSLATE_NOOP("Options", "Many legs")}};
const std::vector<Choice> axes{automatic,    {"x", "+X"}, {"-x", "-X"}, {"y", "+Y"},
                               {"-y", "-Y"}, {"z", "+Z"}, {"-z", "-Z"}};

std::optional<QVector3D> axisOf(const QString& word) {
    if (word == automatic.word) return {};
    QVector3D axis;
    axis[word.back().unicode() - u'x'] = word.startsWith('-') ? -1 : 1;
    return axis;
}

/// The part of `wanted` that is square to `fixed`; where there is none to speak of, that of `spare`.
QVector3D squareTo(QVector3D fixed, QVector3D wanted, QVector3D spare) {
    constexpr float alike = 0.7F;  // the cosine of half a right angle
    const QVector3D chosen = std::abs(QVector3D::dotProduct(fixed, wanted)) < alike ? wanted : spare;
    return (chosen - fixed * QVector3D::dotProduct(fixed, chosen)).normalized();
}

}  // namespace

const Fields<RigOptions>& RigOptions::fields() {
    static const Fields<RigOptions> fields{
        {&RigOptions::markers,
         {"markers", "FILE", QT_TRANSLATE_NOOP("Options", "A JSON file that places any of the markers")}},
        {&RigOptions::savedMarkers,
         {"save-markers", "FILE", QT_TRANSLATE_NOOP("Options", "Also write the markers, to correct and give back")}},
        {&RigOptions::keepsSkeleton,
         {"keep-skeleton", "",
          QT_TRANSLATE_NOOP("Options", "Keep the file's joints, clips and space, and solve only the weights")}},
        {&RigOptions::body, {"body", "PLAN", QT_TRANSLATE_NOOP("Options", "The kind of body"), 0, 0, nullptr, bodies}},
        {&RigOptions::up,
         {"up", "AXIS", QT_TRANSLATE_NOOP("Options", "Which way is up in the file"), 0, 0, nullptr, axes}},
        {&RigOptions::facing,
         {"facing", "AXIS", QT_TRANSLATE_NOOP("Options", "Which way the character faces in the file"), 0, 0, nullptr,
          axes}},
        {&RigOptions::height,
         {"height", "METRES",
          QT_TRANSLATE_NOOP("Options", "The character's height; by default a plausible one is kept"), leastRigHeight,
          mostRigHeight}},
        {&RigOptions::triangles,
         {"triangles", "N", QT_TRANSLATE_NOOP("Options", "Reduce the mesh to this many triangles, keeping its UVs"),
          leastTriangleBudget, limits::meshTriangles}},
    };
    return fields;
}

std::optional<BodyPlan> RigOptions::plan() const {
    for (size_t index = 1; index < bodies.size(); ++index)
        if (body == bodies[index].word) return BodyPlan(index - 1);
    return {};
}

QString wordOf(BodyPlan plan) {
    return bodies[size_t(plan) + 1].word;
}

QQuaternion RigOptions::turn(const QQuaternion& found) const {
    std::optional<QVector3D> top = axisOf(up), front = axisOf(facing);
    if (!top && !front) return found;
    const QVector3D foundTop = found.conjugated().rotatedVector({0, 1, 0});
    const QVector3D foundFront = found.conjugated().rotatedVector({0, 0, 1});
    // The spares are what a quarter turn about the figure's side-to-side axis gives.
    if (!front) front = squareTo(*top, foundFront, foundTop * -QVector3D::dotProduct(*top, foundFront));
    if (!top) top = squareTo(*front, foundTop, foundFront * -QVector3D::dotProduct(*front, foundTop));
    return QQuaternion::fromAxes(QVector3D::crossProduct(*top, *front), *top, *front).conjugated().normalized();
}

void RigOptions::requireSense() const {
    if (axisOf(up) && up.back() == facing.back())
        throw UsageError("--facing", QObject::tr("It lies along the axis that --up names."),
                         QObject::tr("Give two different axes."));
    const bool movesJoints = !markers.isEmpty() || !savedMarkers.isEmpty() || plan() || axisOf(up) || axisOf(facing);
    if (keepsSkeleton && (movesJoints || height > 0))
        throw UsageError("--keep-skeleton", QObject::tr("It keeps the file's joints and space."),
                         QObject::tr("Leave out --markers, --save-markers, --body, --up, --facing and --height."));
}

}  // namespace cw
