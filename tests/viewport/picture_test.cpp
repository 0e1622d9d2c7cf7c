#include "tests/viewport/booth.h"

#include <QBuffer>
#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

int gapBetween(const QColor& one, const QColor& other) {
    return std::max({std::abs(one.red() - other.red()), std::abs(one.green() - other.green()),
                     std::abs(one.blue() - other.blue())});
}

int pixelsThatDiffer(const QImage& one, const QImage& other) {
    constexpr int rounding = 3;  // levels
    REQUIRE(one.size() == other.size());
    int count = 0;
    for (int y = 0; y < one.height(); ++y)
        for (int x = 0; x < one.width(); ++x)
            count += one.pixel(x, y) != other.pixel(x, y) &&
                     gapBetween(one.pixelColor(x, y), other.pixelColor(x, y)) > rounding;
    return count;
}

bool isLike(const QColor& shown, const QColor& wanted) {
    constexpr int hueSlack = 15;  // degrees, by which the lights may tint it
    return shown.saturation() > 70 && std::abs(std::remainder(shown.hue() - wanted.hue(), 360)) <= hueSlack;
}

/// A square of 1 m that faces +Z. Its texture is red and green above, and blue and clear below.
Mesh flag() {
    QImage picture(64, 64, QImage::Format_ARGB32);
    constexpr std::array<QRgb, 4> quarters{0xffc80000, 0xff00c800, 0xff0000c8, 0x00c8c800};
    for (int y = 0; y < 64; ++y)
        for (int x = 0; x < 64; ++x) picture.setPixel(x, y, quarters[size_t(y / 32 * 2 + x / 32)]);
    QBuffer file;
    picture.save(&file, "PNG");
    Mesh mesh;
    mesh.positions = {{0, 1, 0}, {0, 0, 0}, {1, 0, 0}, {1, 1, 0}};
    mesh.normals.fill({0, 0, 1}, 4);
    mesh.uvs = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    mesh.triangles = {{0, 1, 2}, {0, 2, 3}};
    mesh.parts = {{.count = 2}};
    mesh.materials = {{.colourMap = 0}};
    mesh.textures = {{"flag", file.data()}};
    return mesh;
}

}  // namespace

TEST_CASE("The view draws, or else says that it needs OpenGL 3.3 and turns its buttons off", "[opengl]") {
    const Booth booth;
    const bool draws = booth.draws();
    CHECK(booth.view.fault().contains("OpenGL 3.3") != draws);
    CHECK(booth.action("clay").isEnabled() == draws);

    QImage blank = booth.picture();
    blank.fill(blank.pixel(0, 0));
    CHECK(pixelsThatDiffer(booth.picture(), blank) > 500);  // a figure, or words

    booth.view.setMesh(flag());
    booth.drag({100, 100}, {160, 100});
    CHECK((booth.view.viewpoint() == Viewpoint::Front) != draws);
}

TEST_CASE("A texture shows the right way up, in its own colours", "[ratio]") {
    const Booth booth;
    if (!booth.draws()) return;
    constexpr QVector3D red(0.25F, 0.75F, 0), green(0.75F, 0.75F, 0), blue(0.25F, 0.25F, 0), clear(0.75F, 0.25F, 0);
    Mesh mesh = flag();
    booth.view.setMesh(mesh);
    CHECK(isLike(booth.colourAt(red), Qt::red));
    CHECK(isLike(booth.colourAt(green), Qt::green));
    CHECK(isLike(booth.colourAt(blue), Qt::blue));
    CHECK(isLike(booth.colourAt(clear), Qt::yellow));
    CHECK(booth.colourAt(green).green() == Approx(200).margin(20));

    mesh.materials[0].isUnlit = true;
    for (const Material::Alpha alpha : {Material::Alpha::Mask, Material::Alpha::Blend}) {
        mesh.materials[0].alpha = alpha;
        booth.view.setMesh(mesh);
        CHECK(gapBetween(booth.colourAt(green), QColor(0, 200, 0)) <= 1);
        CHECK(booth.colourAt(clear).saturation() < 70);
    }

    mesh.textures[0].file.truncate(20);
    mesh.colours.fill({1, 0, 1, 1}, 4);
    booth.view.setMesh(mesh);
    CHECK(isLike(booth.colourAt(green), Qt::magenta));  // a broken texture leaves the vertex colours
}

TEST_CASE("A mesh with no colour of its own shows as clay") {
    const Booth booth;
    if (!booth.draws()) return;
    Mesh mesh = figure().made.mesh;
    mesh.materials = {Material()};
    booth.view.setMesh(mesh);
    const QImage bare = booth.picture();
    booth.view.setLook(MeshLook::Clay);
    CHECK(pixelsThatDiffer(booth.picture(), bare) == 0);
}

TEST_CASE("Each look has a key and a picture of its own, and weights show as heat") {
    const Booth booth;
    if (!booth.draws()) return;
    booth.view.setBone(ArmedFigure::arm);
    QList<QImage> pictures;
    for (const char* id : {"textured", "clay", "wire", "x-ray", "weights", "all-weights"}) {
        CAPTURE(id);
        booth.press(Qt::Key("TCWXBA"[pictures.size()]), Qt::ShiftModifier);
        CHECK(booth.action(id).isChecked());
        const QImage picture = booth.picture();
        for (const QImage& other : pictures) CHECK(pixelsThatDiffer(picture, other) > 1000);
        pictures.append(picture);
    }
    CHECK(isLike(booth.colourAt(figure().at("left_elbow")), boneColour(ArmedFigure::arm)));
    CHECK(isLike(booth.colourAt(figure().chest()), boneColour(ArmedFigure::body)));

    booth.view.setLook(MeshLook::Weights);
    CHECK(isLike(booth.colourAt(figure().at("left_elbow")), heatColour(1)));
    CHECK(isLike(booth.colourAt(figure().chest()), heatColour(0)));
    booth.view.setBone(ArmedFigure::body);
    CHECK(isLike(booth.colourAt(figure().chest()), heatColour(1)));
}

TEST_CASE("A pose moves the mesh and its bones, and one that does not fit shows the rest pose", "[ratio]") {
    const Booth booth;
    if (!booth.draws()) return;
    booth.view.setLook(MeshLook::AllWeights);
    const QImage resting = booth.picture();
    booth.view.setPose(figure().lowered());
    CHECK(isLike(booth.colourAt(figure().loweredElbow()), boneColour(ArmedFigure::arm)));
    CHECK_FALSE(isLike(booth.colourAt(figure().at("left_elbow")), boneColour(ArmedFigure::arm)));

    booth.view.setBone(ArmedFigure::arm);
    booth.press(Qt::Key_K, Qt::ShiftModifier);
    CHECK(isLike(booth.colourAt(figure().loweredElbow()), colours().accent));
    booth.press(Qt::Key_K, Qt::ShiftModifier);

    SkeletonPose raised = figure().lowered();
    raised[ArmedFigure::arm].rotation = QQuaternion::fromAxisAndAngle(0, 0, 1, 90);
    booth.view.setPose(raised);
    const QVector3D wrist = movesOf(figure().skeleton, raised)[ArmedFigure::arm].map(figure().at("left_wrist"));
    CHECK(booth.view.rect().contains(booth.placeOf(wrist)));

    booth.view.setPose(figure().lowered().first(1));
    CHECK(pixelsThatDiffer(booth.picture(), resting) == 0);
}

TEST_CASE("Dabs that are drawn one by one leave the picture that a fresh frame gives", "[ratio]") {
    const Booth booth;
    if (!booth.draws()) return;
    QRandomGenerator random(7);
    const QList<QVector3D>& positions = figure().made.mesh.positions;
    Skin skin = figure().skin;
    booth.view.setBone(ArmedFigure::arm);
    for (const auto& [look, isPosed] : {std::pair(MeshLook::Weights, false), std::pair(MeshLook::AllWeights, true),
                                        std::pair(MeshLook::Clay, true)}) {
        CAPTURE(int(look));
        booth.view.setLook(look);
        booth.view.setPose(isPosed ? figure().lowered() : SkeletonPose());
        booth.view.orbit({random.bounded(30.0) - 15, 5});
        booth.view.setGridShown(!isPosed);  // a dab does not recast the shadow
        const QImage before = booth.picture();
        for (int dab = 0; dab < 6; ++dab) {
            const QVector3D middle = positions[random.bounded(positions.size())];
            for (qsizetype vertex = 0; vertex < skin.size(); ++vertex)
                if (positions[vertex].distanceToPoint(middle) < 0.12F) skin[vertex] = {{0, 1}, {0.6F, 0.4F}};
            booth.view.setSkin(skin);
            booth.settle();
        }
        const QImage patched = booth.picture();
        CHECK(pixelsThatDiffer(patched, before) > 100);

        const Vantage vantage = booth.view.vantage();
        booth.view.setMesh({});
        booth.settle();
        booth.view.setVantage(vantage);
        booth.view.setMesh(figure().made.mesh);
        CHECK(pixelsThatDiffer(patched, booth.picture()) == 0);
    }
}

TEST_CASE("A large dab shows in the first frame after it, and paint on the far side stays hidden") {
    Booth booth;
    if (!booth.draws()) return;
    const Mesh& mesh = figure().made.mesh;
    booth.view.setLook(MeshLook::Weights);
    booth.view.setBone(ArmedFigure::arm);
    booth.view.zoomBy(1.2F);
    booth.settle();
    QImage first;
    QObject::connect(
        &booth.view, &Viewport::caughtUp, &booth.window,
        [&] { first = booth.view.grab().toImage().convertToFormat(QImage::Format_RGB32); }, Qt::QueuedConnection);
    for (const float side : {-1.F, 1.F}) {
        CAPTURE(side);
        Skin skin = figure().skin;
        for (qsizetype vertex = 0; vertex < skin.size(); ++vertex)
            if (mesh.normals[vertex].z() * side > 0.5F && mesh.positions[vertex].y() > figure().at("pelvis").y())
                skin[vertex] = ArmedFigure::whollyOn(ArmedFigure::arm);
        first = {};
        booth.view.setSkin(skin);
        REQUIRE(QTest::qWaitFor([&] { return !first.isNull(); }, Booth::patience));
        const QColor chest = first.pixelColor(booth.placeOf(figure().chest()) * booth.view.devicePixelRatioF());
        CHECK((chest.red() > chest.blue()) == (side > 0));
        CHECK(pixelsThatDiffer(first, booth.picture()) < first.width() * first.height() / 50);  // its edges
    }
}

TEST_CASE("The grid can be hidden, and the backdrop follows the theme and the window's size") {
    Booth booth;
    if (!booth.draws()) return;
    for (const bool isPerspective : {false, true}) {
        if (isPerspective) booth.view.orbit({20, 20});
        const QImage withGrid = booth.picture();
        booth.press(Qt::Key_G, Qt::ShiftModifier);
        CHECK(pixelsThatDiffer(booth.picture(), withGrid) > 1000);
        booth.press(Qt::Key_G, Qt::ShiftModifier);
    }
    CHECK(booth.picture().pixelColor(2, 2).lightness() < 60);
    applyTheme(Theme::Light);
    CHECK(booth.picture().pixelColor(2, 2).lightness() > 170);

    booth.view.setFixedWidth(200);
    for (const char* wrist : {"left_wrist", "right_wrist"})
        CHECK(booth.view.rect().contains(booth.placeOf(figure().at(wrist))));
}

TEST_CASE("What does not fit the mesh is left out, and a flat or far mesh is still drawn") {
    const Booth booth;
    if (!booth.draws()) return;
    booth.view.setLook(MeshLook::Clay);
    const QImage clay = booth.picture();
    booth.view.setPose(figure().lowered());
    booth.view.setBone(99);
    booth.view.setSkin(Skin(figure().skin.size(), ArmedFigure::whollyOn(40)));
    CHECK(pixelsThatDiffer(booth.picture(), clay) == 0);
    booth.view.setLook(MeshLook::Weights);
    booth.view.setSkin(figure().skin.first(5));
    CHECK(pixelsThatDiffer(booth.picture(), clay) == 0);

    booth.view.setLook(MeshLook::Textured);
    for (const float scale : {0.001F, 1000.F}) {
        Mesh mesh = flag();
        for (QVector3D& place : mesh.positions) place = (place + QVector3D(20, 0, 0)) * scale;
        booth.view.setMesh(mesh);
        CHECK(isLike(booth.colourAt(QVector3D(20.25F, 0.75F, 0) * scale), Qt::red));
    }
}
