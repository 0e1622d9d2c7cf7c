#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/thread_count.h"
#include "tests/support/toy.h"

#include "core/base/error.h"
#include "core/formats/mesh/gltf_writer.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/ops/lift/lift_asset.h"
#include "core/ops/rig/rigger.h"
#include "core/render/rasteriser.h"
#include "core/rig/mesh_vertices.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>

#include <map>

using namespace cw;
using namespace cw::test;

namespace {

using View = PuppetRecipe::View;

LiftedMesh lifted(const QImage& cutout, const QImage& back = {}) {
    return liftedMeshOf({cutout, back}, Job());
}

/// Edges that are not walked exactly once each way, and triangles with no area or that face inwards on the whole.
int faultsOf(const Mesh& mesh) {
    const std::vector<std::uint32_t> sites = siteNumbersOf(mesh.positions);
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> walks;
    int faults = 0;
    double volume = 0;
    for (const Triangle& corners : mesh.triangles) {
        const QVector3D a = mesh.positions[corners[0]], b = mesh.positions[corners[1]], c = mesh.positions[corners[2]];
        faults += int(!(QVector3D::crossProduct(b - a, c - a).length() > 0));
        volume += QVector3D::dotProduct(a, QVector3D::crossProduct(b, c));
        for (int corner = 0; corner < 3; ++corner) ++walks[{sites[corners[corner]], sites[corners[(corner + 1) % 3]]}];
    }
    for (const auto& [edge, count] : walks) faults += int(count != 1 || !walks.contains({edge.second, edge.first}));
    return faults + int(!(volume > 0));
}

/// Of the two silhouettes, over their union, at a size at which a sprite's pixel is many.
double overlapOf(const LiftedMesh& result, const QImage& cutout) {
    const int zoom = std::max(1, 400 / std::max(cutout.width(), cutout.height()));
    const QImage picture = cutout.scaled(cutout.size() * zoom);
    QImage shadow(picture.size(), QImage::Format_ARGB32);
    shadow.fill(0);
    QPainter painter(&shadow);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::black);
    const QTransform toPicture = result.fromPicture.inverted() * QTransform::fromScale(zoom, zoom);
    for (const Triangle& corners : result.mesh.triangles) {
        QPolygonF triangle;
        for (const std::uint32_t corner : corners) {
            const QVector3D place = result.mesh.positions[corner];
            triangle.append(toPicture.map(QPointF(place.x(), place.y())));
        }
        painter.drawPolygon(triangle);
    }
    painter.end();
    double both = 0, either = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) {
            const bool isDrawn = qAlpha(picture.pixel(x, y)) >= 128, isCovered = shadow.pixel(x, y) != 0;
            both += int(isDrawn && isCovered);
            either += int(isDrawn || isCovered);
        }
    return both / either;
}

QImage seenFrom(const Mesh& mesh, float turn) {
    return pictureOfMesh(mesh, {turn, 0}, {300, 300}, Job(), {.lighting = Lighting::Flat, .hasHardEdges = true});
}

/// Of the visible pixels.
double shareOf(QRgb colour, const QImage& picture) {
    double alike = 0, all = 1;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) {
            const QRgb pixel = picture.pixel(x, y);
            if (qAlpha(pixel) == 0) continue;
            ++all;
            alike += int(std::max({std::abs(qRed(pixel) - qRed(colour)), std::abs(qGreen(pixel) - qGreen(colour)),
                                   std::abs(qBlue(pixel) - qBlue(colour))}) < 40);
        }
    return alike / all;
}

QImage sheetOf(const QList<QImage>& views, QRgb backdrop = 0) {
    QImage sheet(int(views.size()) * views.first().width(), views.first().height(), QImage::Format_ARGB32);
    sheet.fill(backdrop);
    QPainter painter(&sheet);
    for (int view = 0; view < views.size(); ++view) painter.drawImage(view * views.first().width(), 0, views[view]);
    painter.end();
    return sheet;
}

/// Blobs, thin strokes, holes and loose pieces; every third is a small sprite.
QImage scribble(int seed) {
    QRandomGenerator random(seed);
    const bool isSprite = seed % 3 == 0;
    const int side = isSprite ? random.bounded(12, 48) : random.bounded(200, 900);
    QImage picture(side, side, QImage::Format_ARGB32);
    picture.fill(0);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing, !isSprite);
    const auto anywhere = [&] { return QPointF(random.bounded(side), random.bounded(side)); };
    for (int stroke = 0; stroke < 14; ++stroke) {
        const double width = stroke < 4 ? side * (0.1 + random.bounded(0.15)) : 1 + random.bounded(0.02 * side);
        painter.setCompositionMode(stroke % 5 == 4 ? QPainter::CompositionMode_Clear
                                                   : QPainter::CompositionMode_SourceOver);
        painter.setPen(QPen(QColor(random.generate()), width, Qt::SolidLine, Qt::RoundCap));
        const QPointF from = anywhere();
        painter.drawLine(from, anywhere());
    }
    painter.end();
    return picture;
}

QJsonObject succeed(const QStringList& arguments) {
    const Outcome outcome = run(arguments + QStringList{"--json"});
    CAPTURE(outcome.errors);
    REQUIRE(outcome.status == 0);
    return QJsonDocument::fromJson(outcome.out.toUtf8()).object();
}

}  // namespace

TEST_CASE("Any scribble becomes a closed surface with its silhouette") {
    for (int seed = 1; seed <= 12; ++seed) {
        CAPTURE(seed);
        const QImage picture = scribble(seed);
        const LiftedMesh result = lifted(picture);
        CHECK(faultsOf(result.mesh) == 0);
        CHECK(overlapOf(result, picture) >= 0.97);
    }
}

TEST_CASE("One pixel, one line, a chequer and a faint ghost are closed too, and a clear picture gives nothing") {
    for (const auto& [size, alpha] : {std::pair(QSize(1, 1), 255), {{3000, 1}, 255}, {{1, 40}, 255}, {{30, 20}, 60}}) {
        CAPTURE(size.width());
        QImage picture(size, QImage::Format_ARGB32);
        picture.fill(qRgba(200, 40, 40, alpha));
        CHECK(faultsOf(lifted(picture).mesh) == 0);
    }
    QImage chequer(16, 16, QImage::Format_ARGB32);
    chequer.fill(0);
    CHECK(lifted(chequer).mesh.triangles.isEmpty());
    for (int pixel = 0; pixel < 256; ++pixel)
        if ((pixel + pixel / 16) % 2 == 0) chequer.setPixel(pixel % 16, pixel / 16, toy::shirt);
    CHECK(faultsOf(lifted(chequer).mesh) == 0);
}

TEST_CASE("Noise is refused before it becomes millions of triangles") {
    QRandomGenerator random(1);
    QImage noise(600, 600, QImage::Format_ARGB32);
    for (int y = 0; y < noise.height(); ++y)
        for (int x = 0; x < noise.width(); ++x) noise.setPixel(x, y, random.bounded(2) == 0 ? 0 : toy::shirt);
    CHECK_THROWS_AS(lifted(noise), Error);
}

TEST_CASE("An arm is round, and the two halves meet with no crease") {
    const Mesh mesh = lifted(toy::inTPose()).mesh;
    QList<QVector3D> forearm = mesh.positions;
    forearm.removeIf([](QVector3D place) { return place.x() < 0.5F || place.x() > 0.65F; });
    const QVector3D section = boundsOf(forearm).size();
    CHECK(section.z() / section.y() > 0.9F);
    CHECK(section.z() / section.y() < 1.1F);

    const std::vector<std::uint32_t> sites = siteNumbersOf(mesh.positions);
    std::map<std::uint32_t, QVector3D> normals;
    float sharpest = 1;
    for (qsizetype vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const QVector3D normal = mesh.normals[vertex];
        sharpest =
            std::min(sharpest, QVector3D::dotProduct(normals.emplace(sites[vertex], normal).first->second, normal));
    }
    CHECK(sharpest > 0.999F);
}

TEST_CASE("Neither the backdrop nor the outline runs down its side, and its back has no face") {
    constexpr QRgb magenta = 0xffff00ff;
    const Mesh mesh = liftPicture(sheetOf({toy::inTPose()}, magenta), "toy", {}, Job()).lifted.mesh;
    CHECK(shareOf(toy::eye, seenFrom(mesh, 0)) > 0.004);
    CHECK(shareOf(magenta, QImage::fromData(mesh.textures.first().file)) == 0);
    CHECK(shareOf(toy::ink, seenFrom(mesh, 90)) < 0.01);
    const QImage back = seenFrom(mesh, 180);
    CHECK(shareOf(toy::eye, back) == 0);
    CHECK(shareOf(toy::hair, back) > 0.1);
    CHECK(shareOf(toy::shirt, back) + shareOf(toy::trousers, back) > 0.7);
}

TEST_CASE("Bare arms that hang beside a vest leave no bare back") {
    toy::Drawing drawing;
    for (const double side : {-1, 1}) {
        drawing.add({200 + 20 * side, 260, 200 + 42 * side, 410}, 28, toy::trousers);
        drawing.add({200 + 38 * side, 135, 200 + 44 * side, 260}, 24, toy::skin);
    }
    drawing.add({200, 145, 200, 235}, 60, toy::shirt);
    drawing.add({200, 90, 200, 115}, 24, toy::skin);
    drawing.add({200, 55, 200, 58}, 80, toy::hair);
    const Mesh mesh = liftedMeshOf({.cutout = drawing.picture(), .view = View::Front}, Job()).mesh;
    CHECK(shareOf(toy::shirt, seenFrom(mesh, 180).copy(140, 100, 20, 55)) > 0.9);
}

TEST_CASE("A back view of any size is painted on the back, the right way round") {
    const QImage behind = seenFrom(lifted(toy::inTPose(), toy::inTPose(true).scaled(230, 300)).mesh, 180);
    CHECK(shareOf(toy::badge, behind.copy(0, 0, 150, 300)) > 0.04);
    CHECK(shareOf(toy::badge, behind.copy(152, 0, 148, 300)) == 0);
}

TEST_CASE("A turnaround sheet gives its front and its back, but a strip of frames does not") {
    const QImage front = toy::inTPose(), side = toy::facingRight(), back = toy::inTPose(true);
    for (const QList<QImage>& views : {QList{front, side, back}, {side, front, side.mirrored(true, false), back}}) {
        const LiftResult result = liftPicture(sheetOf(views), "sheet", {}, Job());
        CHECK(result.facts.hasBackView);
        CHECK(boundsOf(result.lifted.mesh.positions).size().x() < 1.8F);
        CHECK(shareOf(toy::eye, seenFrom(result.lifted.mesh, 0)) > 0.004);
        CHECK(shareOf(toy::badge, seenFrom(result.lifted.mesh, 180)) > 0.02);
    }
    CHECK_FALSE(turnaroundIn(sheetOf({front, front, front})));
    CHECK_FALSE(turnaroundIn(front));
    CHECK_FALSE(liftPicture(sheetOf({front, back}), "sheet", {.back = "none"}, Job()).facts.hasBackView);
}

TEST_CASE("A side view is written as it is drawn, and is rigged facing +Z with a leg on either side") {
    for (const bool isMirrored : {false, true}) {
        CAPTURE(isMirrored);
        const QImage picture = toy::facingRight().mirrored(isMirrored, false);
        const LiftedMesh result = lifted(picture);
        REQUIRE(result.view == (isMirrored ? View::FacingLeft : View::FacingRight));
        CHECK(faultsOf(result.mesh) == 0);
        CHECK(overlapOf(result, picture) >= 0.97);
        const QTemporaryDir folder;
        writeBytes(folder.filePath("toy.glb"), standingGlbOf(result.mesh, result.markers, result.turn, Job()));
        const Rigger rigger(readMeshFile(folder.filePath("toy.glb"), MeshNeed::Shape, Job()));
        const RigRecipe recipe = rigger.propose({}, Job());
        const Mesh mesh = rigger.mesh(recipe, Job());
        CHECK(shareOf(toy::skin, seenFrom(mesh, 0).copy(0, 0, 300, 60)) > 0.3);
        CHECK(shareOf(toy::hair, seenFrom(mesh, 180).copy(0, 0, 300, 50)) > 0.8);
        CHECK(recipe.anatomy.markers["left_ankle"].x() > 0.05F);
        CHECK(recipe.anatomy.markers["right_ankle"].x() < -0.05F);
    }
}

TEST_CASE("The same picture gives the same mesh at any thread count") {
    const auto with = [](int threads) {
        const ThreadCount count(threads);
        return lifted(toy::inTPose()).mesh;
    };
    CHECK((with(1) == with(3)));
}

TEST_CASE("lift, rig, animate and bake turn a T-pose picture into a walk in eight directions") {
    const QTemporaryDir folder;
    const QString picture = folder.filePath("héros 1.PNG"), mesh = folder.filePath("new/toy.glb"),
                  rigged = folder.filePath("rigged.glb"), walking = folder.filePath("walking.glb");
    REQUIRE(sheetOf({toy::inTPose()}, 0xffffffff).save(picture, "png"));
    const QJsonObject report = succeed({"lift", picture, "--out", mesh, "--save-cutout", folder.filePath("cut.png")});
    CHECK(report["notes"][0].toString().contains("toy"));
    CHECK(qAlpha(QImage(folder.filePath("cut.png")).pixel(0, 0)) == 0);
    const MeshFile file = readMeshFile(mesh, MeshNeed::Whole, Job());
    CHECK(faultsOf(file.content.mesh) == 0);
    REQUIRE(file.markers);

    CHECK(succeed({"rig", mesh, "--out", rigged})["notes"].toArray().isEmpty());
    const Skeleton skeleton = readMeshFile(rigged, MeshNeed::Shape, Job()).content.skeleton;
    const auto joint = [&](const char* bone) { return skeleton.bones[skeleton.find(bone)].head; };
    CHECK(joint("LeftForeArm") == file.markers->value("left_elbow"));
    CHECK(joint("LeftHand").x() > 0.55F);
    CHECK(joint("RightFoot").y() < 0.25F);
    CHECK(joint("LeftToeBase").z() > joint("LeftFoot").z());
    const QJsonValue taller = succeed({"rig", mesh, "--out", walking, "--height", "3.6"})["markers"];
    CHECK(std::abs(taller["left_elbow"][1].toDouble() - 2 * joint("LeftForeArm").y()) < 0.01);

    succeed({"animate", rigged, "--motion", "walk", "--out", walking});
    succeed({"bake", walking, "--out", folder.filePath("sheet"), "--name", "toy"});
    const QJsonDocument sheet = QJsonDocument::fromJson(bytesOf(folder.filePath("sheet/toy.json")));
    CHECK(sheet["meta"]["cyclewright"]["animations"].toArray().size() == 8);
    CHECK(shareOf(toy::trousers, QImage(folder.filePath("sheet/toy.png"))) > 0.02);
}

TEST_CASE("Joints that came with the file give way where they are doubtful and the shape is plain") {
    LiftedMesh made = lifted(toy::inTPose());
    for (const char* joint : {"left_elbow", "left_wrist"}) made.markers[joint].setX(0.05F);
    const Rigger rigger(MeshFile{.content = {made.mesh}, .markers = made.markers});
    CHECK(rigger.propose({}, Job()).anatomy.markers["left_wrist"].x() > 0.55F);
}

TEST_CASE("Bad requests are refused in plain words, and write nothing") {
    const QTemporaryDir folder;
    const QString picture = folder.filePath("toy.png"), blank = folder.filePath("blank.png"),
                  out = folder.filePath("toy.glb");
    REQUIRE(toy::inTPose().save(picture));
    REQUIRE(sheetOf({toy::Drawing().picture()}, 0xffffffff).save(blank));
    using Refusal = std::tuple<QStringList, int, QString>;
    for (const auto& [arguments, status, word] :
         {Refusal{{blank, "--out", out}, 1, "blank.png"},
          Refusal{{picture, "--out", out, "--back", folder.filePath("lost.png")}, 1, "lost.png"},
          Refusal{{picture, "--out", out, "--back", picture, "--view", "left"}, 2, "--back"},
          Refusal{{picture, "--out", out, "--save-cutout", picture}, 2, "--save-cutout"},
          Refusal{{picture, "--out", folder.filePath("toy.obj")}, 2, ".glb"}}) {
        const Outcome outcome = run(QStringList{"lift"} + arguments);
        CHECK(outcome.status == status);
        CHECK(outcome.errors.contains(word));
    }
    CHECK(entriesOf(folder.path()) == QStringList{"blank.png", "toy.png"});
}

TEST_CASE("Two pictures are a front and a back only if a name says so") {
    const QTemporaryDir folder;
    const auto saved = [&](const QString& name) {
        REQUIRE(toy::inTPose().save(folder.filePath(name), "png"));
        return folder.filePath(name);
    };
    const QString front = saved("hunchback.png");
    for (const char* name : {"hero_BACK.png", "HeroBack.png", "back.png"}) {
        const std::optional<LiftWish> wish = liftWishFor({saved(name), front});
        REQUIRE(wish);
        CHECK(wish->picture == front);
    }
    CHECK_FALSE(liftWishFor({front, saved("backpack.png")}));
    CHECK_FALSE(liftWishFor({folder.path()}));
}
