// mesh_files_bench IN OUT [TRIANGLES]: reads a 3D file, reduces it if asked, writes it, and prints each step's time.
#include "core/base/memory.h"
#include "core/base/safe_files.h"
#include "core/formats/mesh/fbx_writer.h"
#include "core/formats/mesh/gltf_writer.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/rig/reduce_mesh.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cstdio>

int main(int count, char** words) {
    using namespace cw;
    keepHeapWarm();
    const QCoreApplication application(count, words);
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.size() < 3) return 2;
    try {
        const Job job;
        job.beginStage("read", {});
        MeshFile file = readMeshFile(arguments[1], MeshNeed::Whole, job);
        RiggedMesh& content = file.content;
        job.beginStage("reduce", {});
        reduceMesh(content.mesh, content.skin, arguments.value(3).toInt(), job);
        job.beginStage("write", {});
        const QString& out = arguments[2];
        writeAtomically(out, (out.endsWith(".gltf") ? gltfOf : out.endsWith(".fbx") ? fbxOf : glbOf)(content, job));
        QJsonObject seconds;
        for (const StageTime& stage : job.stageTimes()) seconds[stage.key] = stage.seconds;
        const QJsonObject result{{"triangles", content.mesh.triangles.size()},
                                 {"vertices", content.mesh.positions.size()},
                                 {"height", boundsOf(content.mesh.positions).size().y()},
                                 {"textures", content.mesh.textures.size()},
                                 {"bones", content.skeleton.bones.size()},
                                 {"clips", content.clips.size()},
                                 {"notes", QJsonArray::fromStringList(file.notes)},
                                 {"seconds", seconds}};
        std::puts(QJsonDocument(result).toJson(QJsonDocument::Compact).constData());
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", qUtf8Printable(error.message()));
        return 1;
    }
}
