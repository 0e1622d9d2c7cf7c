#include "tests/rig/rigs.h"
#include "tests/support/program.h"

#include "core/ops/rig/rig_options.h"
#include "core/rig/markers/upright.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace cw;
using namespace cw::test;

namespace {

/// Rigs `input` and reads the result.
RiggedMesh rigged(const QString& input, const QStringList& flags = {}) {
    const QString out = QFileInfo(input).dir().filePath("out/rigged.glb");
    const Outcome outcome = run(QStringList{"rig", input, "--out", out} + flags);
    CAPTURE(outcome.errors);
    REQUIRE(outcome.status == 0);
    return readMeshFile(out, MeshNeed::Whole, Job()).content;
}

}  // namespace

TEST_CASE("A figure that lies on its back in centimetres comes out standing, with Mixamo's bones in its limbs") {
    const QTemporaryDir folder;
    const Mesh lying = stood(figure().mesh, {QQuaternion::fromAxisAndAngle(1, 0, 0, 90), 100});
    const RiggedMesh content = rigged(written(folder, "héros du jeu.GLB", {lying}));
    const float height = boundsOf(content.mesh.positions).size().y();
    REQUIRE((height > 1 && height < 2.5));
    const float growth = height / boundsOf(figure().mesh.positions).size().y();
    for (const auto& [bone, marker] :
         {std::pair("LeftForeArm", "left_elbow"), {"RightHand", "right_wrist"}, {"LeftLeg", "left_knee"}})
        CHECK(jointOf(content, bone).distanceToPoint(figure().joints[marker] * growth) < 0.05 * height);
    CHECK(jointOf(content, "LeftToeBase").z() > jointOf(content, "LeftFoot").z());
    REQUIRE(content.skin.size() == content.mesh.positions.size());
    CHECK(std::ranges::all_of(content.skin, [](const Influence& each) {
        return std::abs(std::accumulate(each.shares.begin(), each.shares.end(), -1.0F)) < 0.001F;
    }));
}

TEST_CASE("The rig's file is the same at any thread count, and the solve's time is reported") {
    const QTemporaryDir folder;
    const QString input = written(folder, "hero.glb", {makeHumanoid({}, {.triangles = 30'000}).mesh});
    QSet<QByteArray> files;
    for (const char* threads : {"1", "2", "5"}) {
        qputenv("CYCLEWRIGHT_THREADS", threads);
        const Outcome outcome = run({"rig", input, "--out", folder.filePath("rigged.glb"), "--json"});
        qunsetenv("CYCLEWRIGHT_THREADS");
        const QJsonDocument report = QJsonDocument::fromJson(outcome.out.toUtf8());
        CHECK(report["seconds"]["weights"].isDouble());
        CHECK(report["bones"].toArray().contains("Hips"));
        files.insert(bytesOf(folder.filePath("rigged.glb")));
    }
    CHECK(files.size() == 1);
}

TEST_CASE("Markers that are saved, corrected and given back move their joints") {
    const QTemporaryDir folder;
    const QString input = written(folder, "hero.glb", {figure().mesh}), file = folder.filePath("hero.json");
    const RiggedMesh first = rigged(input, {"--save-markers", file});
    const QVector3D knee = jointOf(first, "LeftLeg") + QVector3D(0, 0.1F, 0);
    QJsonObject markers = QJsonDocument::fromJson(bytesOf(file)).object();
    markers["left_knee"] = QJsonArray{knee.x(), knee.y(), knee.z()};
    writeBytes(file, QJsonDocument(markers).toJson());
    const RiggedMesh second = rigged(input, {"--markers", file});
    CHECK(jointOf(second, "LeftLeg").distanceToPoint(knee) < 0.001);
    CHECK(jointOf(second, "RightLeg").distanceToPoint(jointOf(first, "RightLeg")) < 0.001);
}

TEST_CASE("A kept skeleton keeps its joints, space and clips, and gets new weights") {
    const QTemporaryDir folder;
    RiggedMesh given = Rigger({waver()}).evaluate(
        {.upright = {QQuaternion::fromAxisAndAngle(0, 1, 0, 90), 40, {5, 0, 0}}, .kept = KeptRig::Whole}, Job());
    given.skin.fill({{}, {1}});
    const RiggedMesh content = rigged(written(folder, "waver.glb", given), {"--keep-skeleton"});
    for (const Bone& bone : std::as_const(given.skeleton.bones))
        CHECK(jointOf(content, bone.name).distanceToPoint(bone.head) < 0.01);
    CHECK(boundsOf(content.mesh.positions).low.distanceToPoint(boundsOf(given.mesh.positions).low) < 0.01);
    CHECK(content.clips.value(0).name == "wave");
    const qsizetype top =
        std::ranges::max_element(content.mesh.positions, {}, &QVector3D::y) - content.mesh.positions.begin();
    CHECK(content.skin[top].shareOf(content.skeleton.find("Head")) > 0.9);
}

TEST_CASE("A height, a budget and a facing are obeyed") {
    const QTemporaryDir folder;
    const QString input = written(folder, "hero.glb", {makeHumanoid({.hasStaff = true}).mesh});
    const Bounds found = boundsOf(rigged(input, {"--height", "3"}).mesh.positions);
    const RiggedMesh content = rigged(input, {"--height", "3", "--triangles", "2500", "--facing", "-z"});
    const Bounds bounds = boundsOf(content.mesh.positions);
    CHECK(content.mesh.triangles.size() <= 2500);
    CHECK(bounds.size().y() == Approx(3).epsilon(0.02));
    CHECK(bounds.high.x() == Approx(-found.low.x()).margin(0.03));
}

TEST_CASE("Any axes that are named come to lie up and forward, whatever was found") {
    const QMap<QString, QVector3D> axes{{"auto", {}},       {"x", {1, 0, 0}}, {"-x", {-1, 0, 0}}, {"y", {0, 1, 0}},
                                        {"-y", {0, -1, 0}}, {"z", {0, 0, 1}}, {"-z", {0, 0, -1}}};
    for (const QQuaternion found :
         {QQuaternion(), QQuaternion::fromEulerAngles(-90, 0, 0), QQuaternion::fromEulerAngles(0, 30, 90)})
        for (const QString& up : axes.keys())
            for (const QString& facing : axes.keys()) {
                if (up != "auto" && up.back() == facing.back()) continue;
                const QQuaternion turn = RigOptions{.up = up, .facing = facing}.turn(found);
                CAPTURE(up, facing);
                CHECK(turn.rotatedVector(axes[up]).y() == Approx(axes[up].length()));
                CHECK(turn.rotatedVector(axes[facing]).z() == Approx(axes[facing].length()));
            }
}

TEST_CASE("What cannot be rigged is refused with its cause, and nothing is written") {
    const QTemporaryDir folder;
    const QString hero = written(folder, "hero.glb", {figure().mesh}), out = folder.filePath("new/rigged.glb");
    const QByteArray bytes = bytesOf(hero);
    writeBytes(folder.filePath("cut.glb"), bytes.left(bytes.size() / 2));
    writeBytes(folder.filePath("points.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\n");
    writeBytes(folder.filePath("nan.obj"), "v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n");
    const QStringList before = entriesOf(folder.path());
    struct Refusal {
        QStringList arguments;
        int status;
        QString named;
    };
    QList<Refusal> refusals{{{hero, "--out", hero}, 1, "replace what it is made from"},
                            {{hero, "--out", folder.filePath("hero.png")}, 2, ".glb"},
                            {{hero}, 2, "--out FILE"},
                            {{hero, "--out", out, "--keep-skeleton"}, 1, "no skeleton"},
                            {{hero, "--out", out, "--keep-skeleton", "--height", "2"}, 2, "--height"},
                            {{hero, "--out", out, "--up", "z", "--facing", "-z"}, 2, "--facing"},
                            {{hero, "--out", out, "--markers", folder.filePath("none.json")}, 1, "none.json"}};
    for (const char* name : {"cut.glb", "points.obj", "nan.obj", "absent.fbx"})
        refusals.append(
            {{folder.filePath(name), "--out", out, "--save-markers", folder.filePath("m/m.json")}, 1, name});
    for (const Refusal& refusal : std::as_const(refusals)) {
        const Outcome outcome = run(QStringList{"rig"} + refusal.arguments);
        CAPTURE(refusal.named, outcome.errors);
        CHECK(outcome.status == refusal.status);
        CHECK(outcome.errors.contains(refusal.named));
        CHECK(entriesOf(folder.path()) == before);
    }
    CHECK(bytesOf(hero) == bytes);
}
