#include "core/formats/mesh/mesh_refusal.h"

#include "core/base/size_limits.h"

#include <QDir>

namespace cw::refusal {

Error notAMesh(const QString& path) {
    return {QDir::toNativeSeparators(path), QObject::tr("This is not a 3D file that Cyclewright reads."),
            QObject::tr("Choose a GLB, glTF, FBX, OBJ, DAE, PLY or STL file.")};
}

Error damagedMesh(const QString& path, const QString& detail) {
    Error error = damaged(path);
    error.cause = QObject::tr("The file is damaged (%1).").arg(detail);
    return error;
}

Error noFaces(const QString& path) {
    return {QDir::toNativeSeparators(path), QObject::tr("The file holds no faces."),
            QObject::tr("Export the character's surface; points, lines or bones alone cannot be rigged.")};
}

Error notNumbers(const QString& path) {
    return {QDir::toNativeSeparators(path),
            QObject::tr("Some of its positions are not numbers (NaN), or are infinite or far out of range."),
            QObject::tr("Delete those vertices in a 3D editor, or generate the mesh again.")};
}

Error missingCompanion(const QString& path, const QString& name) {
    return {QDir::toNativeSeparators(path), QObject::tr("Its shape is kept in %1, which is missing.").arg(name),
            QObject::tr("Put that file in the same folder, or export the mesh as one GLB.")};
}

Error unknownMeshFeature(const QString& path, const QString& what) {
    Error error = unknownFeature(path, what);
    error.remedy = QObject::tr("Open it in a 3D editor and export it as a plain GLB.");
    return error;
}

void checkTriangles(const QString& path, qint64 triangles) {
    if (triangles <= limits::meshTriangles) return;
    throw Error(
        QDir::toNativeSeparators(path),
        QObject::tr("It has more than the limit of %1 million triangles.").arg(limits::meshTriangles / 1'000'000),
        QObject::tr("Reduce it in a 3D editor first."));
}

}  // namespace cw::refusal
