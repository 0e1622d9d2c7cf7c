#include "tests/rig/rigs.h"
#include "tests/support/own_data_folder.h"

#include "core/ops/rig/import_mesh.h"
#include "core/project/asset_use.h"
#include "core/project/rig_edits.h"

#include <QImage>

using namespace cw;
using namespace cw::test;

namespace {

/// An OBJ of the figure, with a material file that names skin.png.
QString writtenObj(const QTemporaryDir& folder) {
    const Mesh& mesh = figure().mesh;
    QString text = "mtllib héros.mtl\nusemtl skin\nvt 0.5 0.5\n";
    for (const QVector3D point : mesh.positions)
        text += QString("v %1 %2 %3\n").arg(point.x()).arg(point.y()).arg(point.z());
    for (const Triangle& face : mesh.triangles)
        text += QString("f %1/1 %2/1 %3/1\n").arg(face[0] + 1).arg(face[1] + 1).arg(face[2] + 1);
    writeBytes(folder.filePath("héros.mtl"), "newmtl skin\nmap_Kd skin.png\n");
    writeBytes(folder.filePath("héros.obj"), text.toUtf8());
    return folder.filePath("héros.obj");
}

}  // namespace

TEST_CASE("A mesh opens from the project as it was imported, with its texture, once its files are gone") {
    const OwnDataFolder data;
    const QTemporaryDir home;
    QTemporaryDir folder;
    QImage skin(4, 4, QImage::Format_ARGB32);
    skin.fill(Qt::red);
    REQUIRE(skin.save(folder.filePath("skin.png")));
    Store store;
    const ImportedMesh imported = importMesh(store, {}, writtenObj(folder), Asset::Origin::Imported, Job());
    REQUIRE(imported.entry);
    CHECK(imported.entry->name == "héros");
    store.saveAs(home.filePath("game"), withRig({}, *imported.entry), Job());
    store.close();
    REQUIRE(folder.remove());

    const Store opened(home.filePath("game"), Opening::Saved);
    const RigEntry entry = opened.contents().project.rigs.value(0);
    const RiggedMesh content = openRigger(opened.assets(), entry.source, Job())->evaluate(entry.recipe, Job());
    CHECK((content == imported.rigger->evaluate(imported.entry->recipe, Job())));
    REQUIRE(content.mesh.textures.size() == 1);
    CHECK(QImage::fromData(content.mesh.textures[0].file).pixelColor(1, 1) == QColor(Qt::red));
}

TEST_CASE("A missing texture is named, also when the mesh is opened again, and it is imported all the same") {
    const OwnDataFolder data;
    const QTemporaryDir folder;
    Store store;
    const ImportedMesh imported = importMesh(store, {}, writtenObj(folder), Asset::Origin::Imported, Job());
    CHECK(imported.entry);
    CHECK(imported.notes.join(' ').contains("skin.png"));
    CHECK(openRigger(store.assets(), imported.asset.id, Job())->file().notes == imported.notes);
}

TEST_CASE("A file's own rig and clips are kept at first") {
    const OwnDataFolder data;
    const QTemporaryDir folder;
    Store store;
    const ImportedMesh imported =
        importMesh(store, {}, written(folder, "waver.glb", waver()), Asset::Origin::Imported, Job());
    REQUIRE(imported.entry);
    CHECK(imported.entry->recipe.kept == KeptRig::Whole);
    CHECK(imported.rigger->evaluate(imported.entry->recipe, Job()).clips.value(0).name == "wave");
}

TEST_CASE("A mesh that the project has lost is named, and importing it again mends it and adds nothing") {
    const OwnDataFolder data;
    const QTemporaryDir folder;
    const QString path = written(folder, "knight.glb", {figure().mesh});
    Store store;
    const Project project = withRig({}, importMesh(store, {}, path, Asset::Origin::Imported, Job()).entry.value());
    const QString source = project.rigs[0].source;
    CHECK(unusedAmong(store.assets().list(), assetsNamedBy({project})).isEmpty());
    CHECK(
        withRig(project, importMesh(store, project, path, Asset::Origin::Imported, Job()).entry.value()).rigs[1].name !=
        "knight");

    writeBytes(store.assets().pathOf(source), "spoilt");
    store.assets().check(Job());
    CHECK(assetProblems(project, store.assets(), {}).size() == 1);
    CHECK(errorFrom([&] { return openRigger(store.assets(), source, Job()); }).subject == "knight.glb");
    CHECK_FALSE(importMesh(store, project, path, Asset::Origin::Imported, Job()).entry);
    CHECK(openRigger(store.assets(), source, Job())->file().content.mesh.triangles.size() > 1000);
}

TEST_CASE("An import that is cancelled at any point leaves no asset") {
    const OwnDataFolder data;
    const QTemporaryDir folder;
    const QString path = written(folder, "knight.glb", {figure().mesh});
    Store store;
    for (const double stop : {0.0, 0.55, 0.8, 1.0}) {
        const Job job([&](double fraction, const QString&) {
            if (fraction >= stop) throw Cancelled();
        });
        CHECK_THROWS_AS(importMesh(store, {}, path, Asset::Origin::Imported, job), Cancelled);
        CHECK(store.assets().list().isEmpty());
    }
}

TEST_CASE("After an edit or its undoing, the character that changed is shown") {
    const Project two = withRig(withRig({}, {"a", "Fox"}), {"b", "fox"});
    CHECK(two.rigs[1].name.compare("fox", Qt::CaseInsensitive) != 0);
    CHECK(rigToShow(two, two, "b") == "b");
    CHECK(rigToShow(two, withRigName(two, "a", "Owl"), "b") == "a");
    CHECK(rigToShow(two, withoutRig(two, "b"), "b") == "a");
    CHECK(rigToShow(withoutRig(two, "b"), two, "a") == "b");
    CHECK(rigToShow(two, {}, "a").isEmpty());
}
