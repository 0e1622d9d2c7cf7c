#include "core/render/raster/sample_grid.h"
#include "tests/bake/shapes.h"
#include "tests/support/catch.h"
#include "tests/support/meshes/capsules.h"

#include <QRandomGenerator>
#include <QSet>

using namespace cw;
using namespace cw::test;

namespace {

const Material red = paint({1, 0, 0, 1}), green = paint({0, 1, 0, 1}), blue = paint({0, 0, 1, 1}),
               grey = paint({0.4F, 0.4F, 0.4F, 1});
constexpr RasterLook flat{.lighting = Lighting::Flat};

/// A unit is a pixel, and Y up is y below 0.
Rastered drawn(const Mesh& mesh, const RasterLook& look, ViewAngle angle = {}, float scale = 1) {
    return Rasteriser(mesh, Job()).draw(mesh, screenFrom(angle, scale), look, Job());
}

double areaOf(const Patch& patch) {
    double area = 0;
    for (const QRgb pixel : pixelsOf(patch.picture)) area += qAlpha(pixel) / 255.0;
    return area;
}

/// Of radius 1, about the origin.
Mesh ball() {
    static const Mesh made = [] {
        Mesh mesh = meshOfCapsules({{{0, -0.001F, 0}, {0, 0.001F, 0}, 1, 1}}, {.triangles = 3000});
        for (qsizetype vertex = 0; vertex < mesh.positions.size(); ++vertex)
            mesh.normals[vertex] = mesh.positions[vertex] = mesh.positions[vertex].normalized();
        mesh.materials = {grey};
        return mesh;
    }();
    return made;
}

QImage checks(int side, QRgb one, QRgb other) {
    QImage picture(side, side, QImage::Format_ARGB32);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) picture.setPixel(x, y, (x + y) % 2 == 0 ? one : other);
    return picture;
}

}  // namespace

TEST_CASE("A card covers just its own pixels, in its own colour") {
    Mesh mesh;
    addCard(mesh, {-3, 0}, {7, 20}, 0, paint({0.2159F, 1, 0, 1}));
    const Patch card = drawn(mesh, flat).colours;
    CHECK(card.box() == QRect(-3, -20, 10, 20));
    CHECK(pixelsOf(card.picture) == QList<QRgb>(200, qRgb(128, 255, 0)));
}

TEST_CASE("Smooth edges add up to a shape's area, and its inner edges leave no crack") {
    QRandomGenerator random(5);
    for (int round = 0; round < 40; ++round) {
        const auto side = float(20 + random.bounded(round < 36 ? 60.0 : 700.0));
        Mesh mesh;
        addCard(mesh, {-side / 2, -side / 2}, {side / 2, side / 2}, 0, red);
        QMatrix4x4 toScreen = screenFrom({}, 1);
        toScreen.rotate(float(random.bounded(360.0)), 0, 0, 1);
        const Patch card = Rasteriser(mesh, Job()).draw(mesh, toScreen, flat, Job()).colours;
        CAPTURE(round, side);
        CHECK(areaOf(card) == Approx(side * side).epsilon(0.015));
        int flaws = 0;
        for (int y = -int(side / 3) + 1; y < int(side / 3); ++y)
            for (int x = -int(side / 3) + 1; x < int(side / 3); ++x) flaws += colourAt(card, x, y) != qRgb(255, 0, 0);
        CHECK(flaws == 0);
    }
}

TEST_CASE("Triangles of any size and slope cover the same samples together as one by one") {
    using namespace raster;
    constexpr int side = 150;  // px
    QRandomGenerator random(9);
    for (const int reach : {3, 40, 1000, side * subpixels}) {
        std::vector<Corner> corners;
        std::vector<Triangle> triangles;
        std::vector<int> chosen;
        SampleGrid together, apart;
        for (SampleGrid* grid : {&together, &apart}) grid->cover(side, 30, 90);
        for (std::uint32_t first = 0; first < 600; first += 3) {
            const QPoint start(random.bounded(side * subpixels - reach + 1),
                               random.bounded(side * subpixels - reach + 1));
            for (int corner = 0; corner < 3; ++corner)
                corners.push_back({start.x() + random.bounded(reach), start.y() + random.bounded(reach),
                                   random.bounded(greatestDepth / 2, greatestDepth)});
            chosen.push_back(int(triangles.size()));
            triangles.push_back({first, first + 1, first + 2});
            apart.fill(corners[first], corners[first + 1], corners[first + 2], chosen.back() + 1);
        }
        together.fillEach(corners, triangles, chosen);
        int flaws = 0;
        for (int y = 30; y < 120; ++y)
            for (int x = 0; x < side; ++x)
                flaws += together.at(x, y).owners != apart.at(x, y).owners ||
                         together.at(x, y).depths != apart.at(x, y).depths;
        CHECK(flaws == 0);
    }
}

TEST_CASE("A soft edge has the figure's colour, with no dark fringe") {
    Mesh mesh = ball();
    mesh.materials = {green};
    const QList<QRgb> pixels = pixelsOf(drawn(mesh, flat, {}, 20).colours.picture);
    CHECK(std::ranges::count_if(pixels, [](QRgb pixel) { return qAlpha(pixel) % 255 != 0; }) > 50);
    CHECK(std::ranges::all_of(pixels, [](QRgb pixel) { return pixel == 0 || (pixel & RGB_MASK) == 0x00ff00; }));
}

TEST_CASE("The nearer surface shows, whichever comes first, and a back shows only if it is two-sided") {
    const float z = GENERATE(-1.F, 1.F);
    Mesh mesh;
    addCard(mesh, {-8, -8}, {8, 8}, z, red);
    addCard(mesh, {-8, -8}, {8, 8}, -z, blue);
    CHECK(colourAt(drawn(mesh, flat).colours, 0, 0) == (z > 0 ? qRgb(255, 0, 0) : qRgb(0, 0, 255)));
    CHECK(drawn(mesh, flat, {180, 0}).colours.picture.isNull());
    mesh.materials[1].isTwoSided = true;
    CHECK(colourAt(drawn(mesh, flat, {180, 0}).colours, 0, 0) == qRgb(0, 0, 255));
}

TEST_CASE("A two-sided box is solid also if it is open or inside out, and shows its far wall through glass") {
    Mesh mesh;
    addBox(mesh, {-8, -8, -8}, {8, 8, 8}, {.colour = {1, 0, 0, 1}, .isTwoSided = true});
    mesh.materials[1].colour = {0, 0, 1, 1};
    QRgb seen = qRgb(255, 0, 0);
    SECTION("Closed") {}
    SECTION("Inside out") {
        for (Triangle& triangle : mesh.triangles) std::swap(triangle[0], triangle[1]);
    }
    SECTION("Open") {
        mesh.triangles[0] = mesh.triangles[1] = {0, 0, 0};
        seen = qRgb(0, 0, 255);
    }
    SECTION("Glass") {
        mesh.materials[0] = {.colour = {1, 0, 0, 0.5F}, .alpha = Material::Alpha::Blend};
        seen = qRgb(188, 0, 188);
    }
    CHECK(colourAt(drawn(mesh, flat).colours, 2, 3) == seen);
}

TEST_CASE("A texture is upright, and fine detail blends in linear light and does not sparkle") {
    QImage corners = checks(2, qRgb(255, 0, 0), qRgb(0, 0, 255));
    corners.setPixel(1, 1, qRgb(0, 255, 0));
    Mesh mesh;
    addCard(mesh, {0, 0}, {20, 20}, 0, {.colourMap = addTexture(mesh, corners)});
    const Patch sharp = drawn(mesh, {.lighting = Lighting::Flat, .hasHardEdges = true}).colours;
    CHECK(colourAt(sharp, 5, -15) == qRgb(255, 0, 0));
    CHECK(colourAt(sharp, 15, -5) == qRgb(0, 255, 0));

    mesh.materials[0].colourMap = addTexture(mesh, checks(256, qRgb(0, 0, 0), qRgb(255, 255, 255)));
    CHECK(pixelsOf(drawn(mesh, flat).colours.picture) == QList<QRgb>(400, qRgb(188, 188, 188)));
    for (QVector2D& uv : mesh.uvs) uv.setX(0.5F / 256);  // as on a strip of a palette
    CHECK(pixelsOf(drawn(mesh, flat).colours.picture) == QList<QRgb>(400, qRgb(188, 188, 188)));
}

TEST_CASE("A texture that cannot be read is named, and the model is drawn without it") {
    Mesh mesh{.textures = {{"skin.png", "\x89PNG and no more"}}};
    addCard(mesh, {0, 0}, {4, 4}, 0, {.colour = {1, 0, 0, 1}, .colourMap = 0});
    CHECK(Rasteriser(mesh, Job()).notes().join(' ').contains("skin.png"));
    CHECK(colourAt(drawn(mesh, flat).colours, 1, -1) == qRgb(255, 0, 0));
}

TEST_CASE("Glass tints what lies behind it, in any order, and a cut-out has holes") {
    Mesh mesh;
    addCard(mesh, {-8, -8}, {8, 8}, 2, {.colour = {0, 0, 1, 0.5F}, .alpha = Material::Alpha::Blend});
    addCard(mesh, {0, -8}, {8, 8}, 0, red);
    const Patch glass = drawn(mesh, flat).colours;
    CHECK(colourAt(glass, 4, 1) == qRgb(188, 0, 188));
    CHECK(colourAt(glass, -4, 1) == qRgba(0, 0, 255, 128));

    mesh.materials[0] = {.colourMap = addTexture(mesh, checks(2, qRgb(0, 255, 0), 0)), .alpha = Material::Alpha::Mask};
    const Patch leaf = drawn(mesh, flat).colours;
    CHECK(colourAt(leaf, 4, 4) == qRgb(0, 255, 0));
    CHECK(colourAt(leaf, 4, -4) == qRgb(255, 0, 0));
    CHECK(colourAt(leaf, -4, 4) == 0);
}

TEST_CASE("The light stays with the camera, on the side that was asked for") {
    const ViewAngle angle = GENERATE(ViewAngle{0, 0}, ViewAngle{135, 30}, ViewAngle{270, 90});
    const Lighting lighting = GENERATE(Lighting::Lit, Lighting::Toon);
    const int side = GENERATE(-1, 1);
    const Patch lit = drawn(ball(), {.lighting = lighting, .towardsLight = {side, -1}}, angle, 30).colours;
    CHECK(qGray(colourAt(lit, 15 * side, -15)) > qGray(colourAt(lit, -15 * side, 15)) + 40);
    CHECK(qGray(colourAt(lit, 0, 0)) == Approx(170).margin(12));  // its own grey
}

TEST_CASE("Toon shading with pixel-exact edges has three tones and no soft pixel") {
    const QList<QRgb> pixels =
        pixelsOf(drawn(ball(), {.lighting = Lighting::Toon, .hasHardEdges = true}, {}, 24).colours.picture);
    QSet<QRgb> tones(pixels.begin(), pixels.end());
    CHECK(tones.remove(0));
    CHECK(tones.size() == 3);
    CHECK(std::ranges::all_of(tones, [](QRgb tone) { return qAlpha(tone) == 255; }));
}

TEST_CASE("A part casts a shadow away from the light, unless shadows are off") {
    Mesh mesh;
    addCard(mesh, {-50, -50}, {50, 50}, 0, grey);
    addCard(mesh, {-30, 10}, {-10, 30}, 30, grey);
    const Patch shadowed = drawn(mesh, {}).colours, plain = drawn(mesh, {.castsShadows = false}).colours;
    CHECK(qGray(colourAt(shadowed, 0, 4)) < qGray(colourAt(plain, 0, 4)) - 30);
    CHECK(colourAt(shadowed, 35, -35) == colourAt(plain, 35, -35));
}

TEST_CASE("An outline of the asked width goes round the figure and round a nearer part, but not along a slope") {
    const int width = GENERATE(1, 2, 4);
    Mesh mesh;
    addQuad(mesh, {QVector3D(-40, -40, -160), {40, -40, 0}, {40, 40, 0}, {-40, 40, -160}}, green);
    addCard(mesh, {-10, -10}, {10, 10}, 20, green);
    const Patch lined = drawn(mesh, {.lighting = Lighting::Flat, .outline = width}).colours;
    CHECK(lined.box() == QRect(-40, -40, 80, 80).adjusted(-width, -width, width, width));
    for (int x = 0; x < 40 + width; ++x) {
        CAPTURE(x);
        CHECK((qGreen(colourAt(lined, x, 0)) < 80) == (x >= 40 || (x >= 10 && x < 10 + width)));
    }
}

TEST_CASE("Normals have red to the right and green up, and the picture's own alpha") {
    const Rastered both = drawn(ball(), {.wantsNormals = true}, {70, 30}, 40);
    REQUIRE(both.normals.box() == both.colours.box());
    for (const QPoint place : {QPoint(0, 0), {24, 0}, {0, -24}, {-20, 20}}) {
        const QRgb normal = colourAt(both.normals, place.x(), place.y());
        CHECK(qRed(normal) == Approx(127.5 * (1 + (place.x() + 0.5) / 40)).margin(2));
        CHECK(qGreen(normal) == Approx(127.5 * (1 - (place.y() + 0.5) / 40)).margin(2));
    }
    CHECK(areaOf(both.normals) == areaOf(both.colours));
}

TEST_CASE("Any soup of triangles is drawn within its box, and one that is too large is refused") {
    QRandomGenerator random(11);
    for (int round = 0; round < 60; ++round) {
        const auto any = [&] { return float(random.bounded(7) - 3) * (round % 2 == 0 ? 10 : 0.3F); };
        const auto corner = [&] { return QVector3D{any(), any(), any()}; };
        Mesh mesh;
        for (int quad = 0; quad < 6; ++quad)
            addQuad(mesh, {corner(), corner(), corner(), corner()},
                    {.colour = {1, 1, 1, 0.6F}, .alpha = Material::Alpha(quad % 3), .isTwoSided = quad < 3});
        const RasterLook look{Lighting(round % 3), {-1, -1}, true, round % 4 == 0, round % 5, true};
        const ViewAngle angle{45.F * float(round), 30.F * float(round % 4)};
        const Patch soup = drawn(mesh, look, angle).colours;
        const QRect box = boxOnScreen(mesh.positions, screenFrom(angle, 1)).toAlignedRect();
        const int margin = look.outline + 1;
        CHECK((soup.picture.isNull() || box.adjusted(-margin, -margin, margin, margin).contains(soup.box())));
    }
    CHECK(errorFrom([] { drawn(ball(), flat, {}, 20'000); }).cause.contains("16384"));
}

TEST_CASE("A picture of a mesh has it large and in the middle, wherever it is") {
    Mesh mesh;
    addBox(mesh, {500, 70, 0}, {501, 72, 1}, red);
    const QRect box = trimmed({pictureOfMesh(mesh, {}, {200, 100}, Job()), {}}).box();
    CHECK(box.height() == Approx(92).margin(2));
    CHECK((QRectF(box).center() - QPointF(100, 50)).manhattanLength() <= 1);
}

TEST_CASE("A texture is sharp, clamped or mirrored as its file asks") {
    using enum TextureSampling::Edge;
    const QRgb first = qRgb(255, 0, 0), second = qRgb(0, 0, 255);
    Mesh mesh;
    addCard(mesh, {0, 0}, {60, 20}, 0, {.colourMap = addTexture(mesh, checks(2, first, second))});
    for (QVector2D& uv : mesh.uvs) uv = {3 * uv.x() - 1, 0.25F};  // the top row, from one width before to one after
    const auto row = [&](TextureSampling sampling) {
        mesh.textures[0].sampling = sampling;
        const Patch colours = drawn(mesh, flat).colours;
        QList<QRgb> seen;
        for (const int x : {0, 19, 20, 39, 40, 59}) seen.append(colourAt(colours, x, -10));
        return seen;
    };
    CHECK(row({.isSharp = true}) == QList{first, second, first, second, first, second});
    CHECK(row({.across = Clamp}) == QList{first, first, first, second, second, second});
    CHECK(row({.across = Mirror}) == QList{second, first, first, second, second, first});
}
