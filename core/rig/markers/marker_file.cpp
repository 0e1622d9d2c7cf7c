#include "core/rig/markers/marker_file.h"

#include "core/base/json_reading.h"
#include "core/base/safe_files.h"
#include "core/rig/markers/marker_edits.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>

namespace cw {
namespace {

constexpr qint64 mostBytes = 1 << 20;

/// Other tools mark the ends of the head, hands and feet. We find those from the shape.
bool isEndPoint(QString name) {
    name.remove("left_").remove("right_");
    return name == "top" || name == "finger" || name == "sole";
}

QList<float> numbersOf(const QString& name, const QJsonValue& value, const QString& subject, const QString& remedy) {
    QList<float> numbers;
    const QJsonArray array = value.toArray();
    for (const auto& each : array)
        if (each.isDouble()) numbers.append(float(std::clamp(each.toDouble(), -1e30, 1e30)));
    if (numbers.size() == array.size() && (numbers.size() == 2 || numbers.size() == 3)) return numbers;
    throw Error(subject, QObject::tr("The marker \"%1\" is not a list of two or three numbers.").arg(name), remedy);
}

QVector3D pointOf(const QList<float>& numbers, float side, const Solid& solid) {
    if (numbers.size() == 3) return {numbers[0] * side, numbers[1], numbers[2]};
    const Bounds box = solid.bounds();
    const float height = box.size().y();
    const QVector3D point(box.middle().x() + numbers[0] * side * height, box.low.y() + numbers[1] * height,
                          box.middle().z());
    // A point that just misses a limb takes that limb's depth.
    constexpr int mostMiss = 10;  // percent of the height
    for (int miss = 0; miss <= mostMiss; ++miss)
        for (const QVector3D way : {QVector3D(-1, 0, 0), QVector3D(1, 0, 0), QVector3D(0, -1, 0), QVector3D(0, 1, 0)})
            if (const auto deepest = solid.deepestAlong(point + way * height * float(miss) / 100, {0, 0, 1}))
                return {point.x(), point.y(), deepest->z()};
    return point;
}

void checkNear(const QString& name, QVector3D point, const Solid& solid, const QString& subject) {
    const Bounds box = solid.bounds();
    if (point.distanceToPoint(box.middle()) <= box.size().length()) return;
    throw Error(subject, QObject::tr("The marker \"%1\" lies far outside the mesh.").arg(name),
                QObject::tr("Give [x, y] as shares of the height, or [x, y, z] in metres."));
}

}  // namespace

Markers readMarkerFile(const QString& path, const Solid& solid) {
    return readMarkerFile(path, QObject::tr("Give [x, y] as shares of the height, or [x, y, z] in metres."),
                          [&](const QString& name, const QList<float>& numbers, float side) {
                              const QVector3D point = pointOf(numbers, side, solid);
                              if (side > 0) checkNear(name, point, solid, QDir::toNativeSeparators(path));
                              return point;
                          });
}

Markers readMarkerFile(const QString& path, const QString& remedy, const MarkerPlacer& place) {
    const QString subject = QDir::toNativeSeparators(path);
    const QJsonObject object = parsedJson(asUtf8(readWhole(path, mostBytes)), subject).object();
    const QStringList humanoid = humanoidMarkerNames();
    Markers markers;
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
        const QString name = entry.key();
        const QList<float> numbers = numbersOf(name, entry.value(), subject, remedy);
        if (isEndPoint(name)) continue;
        const bool isPair = humanoid.contains("left_" + name);
        // Only creatures have other names, and a front view cannot place those.
        if (!isPair && !humanoid.contains(name) && numbers.size() == 2)
            throw Error(subject, QObject::tr("A humanoid has no marker called \"%1\".").arg(name),
                        QObject::tr("Use any of these: %1.").arg(humanoid.join(", ")));
        const QVector3D point = place(name, numbers, 1);
        if (!isPair) markers[name] = point;
        if (isPair && !object.contains("left_" + name)) markers["left_" + name] = point;
        if (isPair && !object.contains("right_" + name)) markers["right_" + name] = place(name, numbers, -1);
    }
    if (!markers.isEmpty()) return markers;
    throw Error(subject, QObject::tr("It holds no markers."),
                QObject::tr("Write a JSON object such as {\"elbow\": [0.25, 0.8]}."));
}

QByteArray markerFileOf(const Markers& markers) {
    QByteArrayList lines;
    for (const QString& name : markerOrder(markers)) {
        const QVector3D point = markers[name];
        const QJsonObject entry{{name, QJsonArray{point.x(), point.y(), point.z()}}};
        lines << "  " + QJsonDocument(entry).toJson(QJsonDocument::Compact).mid(1).chopped(1);
    }
    return "{\n" + lines.join(",\n") + "\n}\n";
}

}  // namespace cw
