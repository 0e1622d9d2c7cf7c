#include "core/base/safe_files.h"
#include "core/formats/mesh/assimp_calls.h"
#include "core/formats/mesh/assimp_reader.h"
#include "core/formats/mesh/mesh_refusal.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>

#include <cstring>
#include <mutex>

namespace cw::scene {
namespace {

constexpr qint64 mostCompanionBytes = qint64(2) << 30;

/// All the files that Assimp sees. It opens none itself, so that names work alike on every system.
struct Shelf {
    QByteArray mainName, main;
    Format format;
    Companions& companions;
    const Job& job;
    QString stem;
    bool isCancelled = false, hidesCompanions = false;

    /// Null if there is no such file.
    QByteArray contentOf(const QByteArray& name) {
        if (name == mainName) return main;
        if (hidesCompanions) return {};
        const QString written = nameFrom(name);
        const bool isOwnLibrary = name == "cyclewright-mesh.mtl";  // Assimp's second try: the OBJ's name, with ".mtl"
        const QString path = companions.find(isOwnLibrary ? stem + ".mtl" : written);
        if (path.isEmpty()) return {};
        const QByteArray bytes = readWhole(path, mostCompanionBytes);
        // Assimp crashes on a setting that comes before the first material.
        return format == Format::Obj ? "newmtl cyclewright-none\n" + asUtf8(bytes) + '\n' : bytes;
    }
};

struct OpenFile {
    aiFile calls{};
    Shelf* shelf = nullptr;
    QByteArray bytes{};
    size_t at = 0;

    static OpenFile& of(aiFile* file) { return *reinterpret_cast<OpenFile*>(file->UserData); }
    [[nodiscard]] size_t size() const { return size_t(bytes.size()); }
};

size_t readFrom(aiFile* file, char* out, size_t size, size_t count) {
    OpenFile& open = OpenFile::of(file);
    try {
        open.shelf->job.checkpoint(open.bytes.isSharedWith(open.shelf->main) ? double(open.at) / double(open.size())
                                                                             : 0);
    } catch (const Cancelled&) {
        // An OBJ is parsed as it is read, so an early end stops the work. Other readers do not bear one.
        open.shelf->isCancelled = true;
        if (open.shelf->format == Format::Obj) return 0;
    }
    count = size == 0 ? 0 : std::min(count, (open.size() - open.at) / size);
    std::memcpy(out, open.bytes.constData() + open.at, size * count);
    open.at += size * count;
    return count;
}

aiReturn seekIn(aiFile* file, size_t offset, aiOrigin origin) {
    OpenFile& open = OpenFile::of(file);
    const size_t at = origin == aiOrigin_END   ? open.size() - offset
                      : origin == aiOrigin_CUR ? open.at + offset
                                               : offset;
    if (at > open.size()) return aiReturn_FAILURE;
    open.at = at;
    return aiReturn_SUCCESS;
}

aiFile* openOn(aiFileIO* system, const char* name, const char* /*mode*/) {
    auto* shelf = reinterpret_cast<Shelf*>(system->UserData);
    auto open = std::make_unique<OpenFile>();
    try {
        open->bytes = shelf->contentOf(name);
    } catch (const Error&) {
        return nullptr;
    }
    if (open->bytes.isNull()) return nullptr;
    open->shelf = shelf;
    open->calls = {readFrom,
                   [](aiFile*, const char*, size_t, size_t) { return size_t(0); },
                   [](aiFile* file) { return OpenFile::of(file).at; },
                   [](aiFile* file) { return OpenFile::of(file).size(); },
                   seekIn,
                   [](aiFile*) {},
                   reinterpret_cast<aiUserData>(open.get())};
    return &open.release()->calls;
}

QByteArray suffixOf(Format format) {
    constexpr std::array suffixes{"gltf", "fbx", "obj", "dae", "ply", "stl"};  // in the order of Format
    return suffixes[size_t(format)];
}

/// Names the material library of an OBJ, if there is none to be found.
void noteMissingLibrary(const QByteArray& obj, Companions& companions) {
    constexpr qsizetype head = 65'536;  // bytes; exporters name it before the vertices
    if (!companions.paths().isEmpty()) return;
    for (const QByteArray& line : obj.left(head).split('\n'))
        if (line.trimmed().startsWith("mtllib"))
            companions.note(QObject::tr("The material file %1 is missing, so its colours and textures are too.")
                                .arg(nameFrom(line.trimmed().mid(6).trimmed())));
}

}  // namespace

std::shared_ptr<const aiScene> imported(const QString& path, Format format, const QByteArray& bytes,
                                        Companions& companions, const Job& job) {
    Shelf shelf{"cyclewright-mesh." + suffixOf(format), bytes, format, companions, job,
                QFileInfo(path).completeBaseName()};
    aiFileIO system{openOn, [](aiFileIO*, aiFile* file) { delete &OpenFile::of(file); },
                    reinterpret_cast<aiUserData>(&shelf)};
    const std::shared_ptr<aiPropertyStore> settings(aiCreatePropertyStore(),
                                                    [](aiPropertyStore* store) { aiReleasePropertyStore(store); });
    for (const char* key : {AI_CONFIG_IMPORT_NO_SKELETON_MESHES, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES,
                            AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS})
        aiSetImportPropertyInteger(settings.get(), key, 1);
    for (const char* key : {AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES})
        aiSetImportPropertyInteger(settings.get(), key, 0);

    static std::mutex lastErrorMutex;  // Assimp keeps one error for the whole program
    const std::scoped_lock lock(lastErrorMutex);
    const auto attempt = [&] {
        return std::shared_ptr<const aiScene>(
            aiImportFileExWithProperties(shelf.mainName.constData(), 0, &system, settings.get()),
            [](const aiScene* done) { aiReleaseImport(done); });
    };
    std::shared_ptr<const aiScene> scene = attempt();
    if (!scene && !shelf.isCancelled && format == Format::Obj && !companions.paths().isEmpty()) {
        shelf.hidesCompanions = true;
        scene = attempt();
        companions.note(QObject::tr("The material file %1 is damaged, so its colours and textures are left out.")
                            .arg(QFileInfo(companions.paths().last()).fileName()));
    }
    if (shelf.isCancelled) throw Cancelled();
    constexpr int longestDetail = 120;  // letters; Assimp may quote any amount of the file
    if (!scene)
        throw refusal::damagedMesh(path, QString::fromUtf8(aiGetErrorString())
                                             .replace(shelf.mainName, QFileInfo(path).fileName())
                                             .simplified()
                                             .left(longestDetail));
    if (format == Format::Obj) noteMissingLibrary(bytes, companions);
    return scene;
}

}  // namespace cw::scene
