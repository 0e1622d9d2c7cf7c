#include "core/ops/bake/sitter.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/ops/bake/clip_choice.h"
#include "core/rig/markers/upright.h"
#include "core/rig/mesh_vertices.h"
#include "core/sprite/check/action_words.h"

#include <QDir>
#include <QRegularExpression>

namespace cw {
namespace {

constexpr float alongAnAxis = 0.8F;  // the least cosine

/// The quarter turns about Y that bring the bones which are called left to +X. None if it has no plain sides.
QQuaternion turnBySides(const Skeleton& skeleton) {
    QList<QVector3D> lefts, rights;
    for (const Bone& bone : skeleton.bones) {
        if (check::hasAnyWord(bone.name, "left l")) lefts.append(bone.head);
        if (check::hasAnyWord(bone.name, "right r")) rights.append(bone.head);
    }
    if (lefts.isEmpty() || rights.isEmpty()) return {};
    const QVector3D way = (boundsOf(lefts).middle() - boundsOf(rights).middle()).normalized();
    if (std::abs(way.z()) > alongAnAxis) return QQuaternion::fromAxisAndAngle(0, 1, 0, way.z() > 0 ? 90 : -90);
    return way.x() < -alongAnAxis ? QQuaternion::fromAxisAndAngle(0, 1, 0, 180) : QQuaternion();
}

/// Of a file's names for its clips, those that are asked for. All of them if the reader is going to change any.
QStringList wantedAmong(const QStringList& names, const QString& animation) {
    if (QStringList(names).removeDuplicates() > 0 || names.contains(QString()) || names.join(' ').contains('|'))
        return names;
    QList<MotionClip> clips;
    for (const QString& name : names) clips.append({name});
    try {
        QStringList wanted;
        for (const ChosenClip& chosen : clipsNamed(clips, animation, {}))
            if (names.contains(chosen.clip.name) && !wanted.contains(chosen.clip.name)) wanted.append(chosen.clip.name);
        return wanted;
    } catch (const Error&) {
        return names;
    }
}

/// Such as "mixamo.com" or "Take 001", which a tool gives to any clip.
bool saysNothing(const QString& name) {
    static const QRegularExpression stock(R"(^(mixamo\.com|take|clip|anim|animation|(armature)?action)[ ._\d]*$)",
                                          QRegularExpression::CaseInsensitiveOption);
    return name.contains(stock);
}

}  // namespace

MeshFile readSitter(const QString& input, const QString& animation, QStringList& allClips, const Job& job) {
    QStringList wanted;
    MeshFile file = readMeshFile(input, MeshNeed::Whole, job, [&](const QStringList& names) {
        return wanted = wantedAmong(allClips = names, animation);
    });
    QList<MotionClip>& clips = file.content.clips;
    if (wanted != allClips) {
        if (clips.size() == wanted.size()) return file;
        file = readMeshFile(input, MeshNeed::Whole, job);  // one of them moves no bone, so the choice may differ
    }
    if (clips.size() == 1 && saysNothing(clips.first().name) &&
        animation.compare(clips.first().name, Qt::CaseInsensitive) != 0)
        clips.first().name = stemOf(input);
    allClips.clear();
    for (const MotionClip& clip : std::as_const(clips)) allClips.append(clip.name);
    return file;
}

QStringList partNamesOf(const Mesh& mesh) {
    QStringList names;
    for (const MeshPart& part : mesh.parts)
        if (!part.name.isEmpty()) names.append(part.name);
    names.removeDuplicates();
    return names;
}

RiggedMesh withoutParts(RiggedMesh model, const QString& hidden, const QString& input) {
    const QString subject = QDir::toNativeSeparators(input);
    Mesh& mesh = model.mesh;
    const QStringList names = partNamesOf(mesh);
    QStringList gone;
    for (const QString& asked : hidden.split(',')) {
        if (asked.trimmed().isEmpty()) continue;
        const QStringList matches = names.filter(asked.trimmed(), Qt::CaseInsensitive);
        if (matches.isEmpty())
            throw Error(subject, QObject::tr("It has no part called \"%1\".").arg(asked.trimmed()),
                        names.isEmpty() ? QObject::tr("Its parts have no names. Leave out --hide.")
                                        : QObject::tr("Choose among: %1.").arg(names.join(", ")));
        gone += matches;
    }
    if (!gone.isEmpty()) {
        const QList<Triangle> all = std::exchange(mesh.triangles, {});
        mesh.parts.removeIf([&](const MeshPart& part) { return gone.contains(part.name); });
        for (MeshPart& part : mesh.parts)
            mesh.triangles += all.sliced(std::exchange(part.first, int(mesh.triangles.size())), part.count);
        dropUnusedVertices(mesh, model.skin);
    }
    if (mesh.triangles.isEmpty() || boundsOf(mesh.positions).size().isNull())
        throw Error(subject, QObject::tr("It has no surface to draw."),
                    gone.isEmpty() ? QObject::tr("Give a file with a mesh.") : QObject::tr("Hide fewer parts."));
    return model;
}

QQuaternion standOf(const RiggedMesh& model, const QString& input, const QString& up, const Job& job) {
    if (up != "auto") return up == "z" ? QQuaternion::fromAxisAndAngle(1, 0, 0, -90) : QQuaternion();
    const QStringList withoutAxes{"obj", "ply", "stl"};
    if (!withoutAxes.contains(QFileInfo(input).suffix(), Qt::CaseInsensitive)) return turnBySides(model.skeleton);
    // The search takes everything for a creature, so a prop that it would stand on its side or its head stays as it is.
    const QQuaternion turn = findUpright(model.mesh, model.skeleton, {}, job).turn;
    const QVector3D top = turn.conjugated().rotatedVector({0, 1, 0});
    return std::max(top.y(), top.z()) > alongAnAxis ? turn : QQuaternion();
}

}  // namespace cw
