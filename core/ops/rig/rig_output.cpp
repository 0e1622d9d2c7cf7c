#include "core/ops/rig/rig_output.h"

#include "core/base/error.h"
#include "core/base/output_batch.h"
#include "core/formats/mesh/fbx_writer.h"
#include "core/formats/mesh/gltf_writer.h"

#include <QDir>

namespace cw {
namespace {

using Writer = QByteArray (*)(const RiggedMesh&, const Job&);

const QList<std::pair<QString, Writer>>& writers() {
    static const QList<std::pair<QString, Writer>> bySuffix{{"glb", glbOf}, {"gltf", gltfOf}, {"fbx", fbxOf}};
    return bySuffix;
}

Writer writerFor(const QString& path) {
    const QFileInfo file(path);
    for (const auto& [suffix, writer] : writers())
        if (file.suffix().toLower() == suffix && !file.isDir()) return writer;
    throw UsageError(QDir::toNativeSeparators(path),
                     file.isDir() ? QObject::tr("This is a folder, not a file.")
                                  : QObject::tr("The file's ending names no format that can be written."),
                     QObject::tr("Give a name that ends in one of: %1.").arg('.' + writtenMeshSuffixes().join(", .")));
}

}  // namespace

QStringList writtenMeshSuffixes() {
    QStringList suffixes;
    for (const auto& entry : writers()) suffixes.append(entry.first);
    return suffixes;
}

void requireMeshDestination(const QString& path, const QStringList& sources) {
    writerFor(path);
    const QFileInfo file(path);
    if (file.exists() && std::ranges::any_of(sources, [&](const QString& source) { return QFileInfo(source) == file; }))
        throw Error(QDir::toNativeSeparators(path), QObject::tr("The result would replace what it is made from."),
                    QObject::tr("Choose another name or folder."));
}

void writeMeshFile(const RiggedMesh& content, const QString& path, const Job& job) {
    const Writer writer = writerFor(path);
    job.beginStage("write", QObject::tr("Writing"));
    const QFileInfo file(path);
    OutputBatch batch(file.path());
    batch.add(file.fileName(), writer(content, job));
    job.checkpoint(1);
    batch.commit();
}

}  // namespace cw
