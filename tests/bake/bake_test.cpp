#include "core/formats/mesh/gltf_writer.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/media/clip.h"
#include "core/ops/bake/bake.h"
#include "core/ops/check.h"
#include "tests/bake/shapes.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/thread_count.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>

#include <numbers>

using namespace cw;
using namespace cw::test;

namespace {

constexpr float robotHeight = 2;  // m
constexpr float legLength = 0.9F, swing = 25;
constexpr int keys = 30;  // in a second

MotionClip clipOf(const Skeleton& skeleton, const QString& name,
                  const std::function<void(SkeletonPose&, float)>& move) {
    MotionClip clip{name, keys};
    for (int key = 0; key <= keys; ++key) move(clip.poses.emplace_back(restPoseOf(skeleton)), float(key) / keys);
    return clip;
}

float sineAt(float share) {
    return std::sin(2 * std::numbers::pi_v<float> * share);
}

void stride(SkeletonPose& pose, float share) {
    for (const int leg : {1, 2})
        pose[leg].rotation = QQuaternion::fromAxisAndAngle(1, 0, 0, (leg == 1 ? swing : -swing) * sineAt(share));
    pose[0].translation[1] -= 0.05F * std::max(0.F, sineAt(share + 0.25F));
}

/// A grey body with a red nose, on a green left leg and a blue right one.
RiggedMesh robot() {
    RiggedMesh made{.skeleton = {{{"Hips", -1, {0, legLength, 0}},
                                  {"LeftUpLeg", 0, {0.2F, legLength, 0}},
                                  {"RightUpLeg", 0, {-0.2F, legLength, 0}}}}};
    const auto add = [&](QVector3D low, QVector3D high, QVector4D colour, std::uint16_t bone) {
        addBox(made.mesh, low, high, paint(colour));
        made.skin.resize(made.mesh.positions.size(), {{bone}, {1}});
    };
    add({-0.3F, legLength, -0.2F}, {0.3F, robotHeight, 0.2F}, {0.5F, 0.5F, 0.5F, 1}, 0);
    add({-0.08F, 1.6F, 0.2F}, {0.08F, 1.76F, 0.45F}, {1, 0, 0, 1}, 0);
    add({0.1F, 0, -0.1F}, {0.3F, legLength, 0.1F}, {0, 1, 0, 1}, 1);
    add({-0.3F, 0, -0.1F}, {-0.1F, legLength, 0.1F}, {0, 0, 1, 1}, 2);
    made.clips = {
        clipOf(made.skeleton, "Jump",
               [](SkeletonPose& pose, float share) { pose[0].translation[1] += 4 * share * (1 - share); }),
        clipOf(made.skeleton, "Walking_Backwards", [](SkeletonPose& pose, float share) { stride(pose, -share); }),
        clipOf(made.skeleton, "Walking", stride)};
    return made;
}

struct Bakery {
    QTemporaryDir folder;
    RiggedMesh model = robot();
    BakeOptions options{};
    SpritifyOptions sheet{.height = 64};
    BakeResult result{};

    MoveSet bake(const Job& job = Job()) {
        result = cw::bake(model, "robot.glb", folder.path(), options, sheet, job);
        return result.sheet.exported.sets.first();
    }
    [[nodiscard]] QString path(const QString& name) const { return folder.filePath(name); }
};

QStringList namesIn(const MoveSet& set) {
    QStringList names;
    for (const Animation& animation : set) names.append(animation.name);
    return names;
}

/// About the pivot.
QRect boxOf(const Animation& animation, int cell) {
    return trimmed({animation.cells[cell].picture, -animation.pivot}).box();
}

/// The box of the nose in the first cell, about the pivot.
QRectF noseOf(const Animation& animation) {
    const QImage& picture = animation.cells.first().picture;
    QRect box;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (const QRgb pixel = picture.pixel(x, y); qAlpha(pixel) > 128 && qRed(pixel) > qGreen(pixel) + 80)
                box |= QRect(x, y, 1, 1);
    return box.translated(-animation.pivot);
}

/// The most px by which their figures lie apart in any cell.
int gapBetween(const Animation& one, const Animation& other) {
    REQUIRE(one.cells.size() == other.cells.size());
    int gap = 0;
    for (int cell = 0; cell < one.cells.size(); ++cell) {
        const QRect first = boxOf(one, cell), second = boxOf(other, cell);
        gap = std::max({gap, (first.topLeft() - second.topLeft()).manhattanLength(),
                        (first.bottomRight() - second.bottomRight()).manhattanLength()});
    }
    return gap;
}

}  // namespace

TEST_CASE("By default the walk is baked in eight directions, and each faces the way that its tag says") {
    Bakery bakery;
    const MoveSet set = bakery.bake();
    REQUIRE(namesIn(set).join(' ') == "walk_e walk_ne walk_n walk_nw walk_w walk_sw walk_s walk_se");
    CHECK(bakery.result.clipOf.first() == "Walking");
    CHECK(entriesOf(bakery.folder.path()) == QStringList{"robot.json", "robot.png"});
    for (const Animation& animation : set) {
        CAPTURE(animation.name);
        CHECK(animation.loops);
        CHECK(animation.cells.size() == 8);
        CHECK(toSeconds(animation.length()) == Approx(1).margin(0.001));
        CHECK(animation.pivot == set.first().pivot);
        if (const int side = stepOf(*animation.facing).x(); side != 0) CHECK(noseOf(animation).center().x() * side > 4);
    }
    CHECK(noseOf(set[6]).width() > 3);
    CHECK(noseOf(set[6]).center().x() == Approx(0).margin(0.6));
    CHECK(noseOf(set[2]).isEmpty());
}

TEST_CASE("Each number of directions has its own tags, and any other is refused") {
    Bakery bakery;
    bakery.sheet = {.frames = 1, .height = 16};
    const auto tagsOf = [&](int directions, const QString& view) {
        bakery.options = {.directions = directions, .view = view};
        return namesIn(bakery.bake()).join(' ').remove("walk_");
    };
    CHECK(tagsOf(1, "auto") == "e");
    CHECK(tagsOf(4, "top-down") == "e n w s");
    CHECK(tagsOf(4, "isometric") == "se ne nw sw");
    bakery.sheet.set.mirrors = true;
    CHECK(tagsOf(1, "side") == "e w");
    CHECK(tagsOf(16, "auto") == "e ene ne nne n nnw nw wnw w wsw sw ssw s sse se ese");
    CHECK_THROWS_AS(tagsOf(6, "auto"), UsageError);
}

TEST_CASE("From the side, the model has the asked height and stands on the pivot, whatever its unit and place") {
    QRandomGenerator random(3);
    for (int round = 0; round < 6; ++round) {
        Bakery bakery;
        bakery.model = {bakery.model.mesh};
        const auto unit = float(std::pow(10, round - 2));
        const QVector3D shift(float(random.bounded(20.0)), float(random.bounded(20.0) - 10), 5);
        for (QVector3D& position : bakery.model.mesh.positions) position = (position + shift) * unit;
        bakery.options = {.directions = 4, .view = "side"};
        bakery.sheet.height = 20 + random.bounded(200);
        CAPTURE(round, bakery.sheet.height);
        for (const Animation& animation : bakery.bake()) {
            CHECK(animation.name.startsWith("still_"));
            REQUIRE(animation.cells.size() == 1);
            CHECK(boxOf(animation, 0).top() == -bakery.sheet.height);
            CHECK(boxOf(animation, 0).bottom() == -1);
            CHECK(std::abs(QRectF(boxOf(animation, 0)).center().x()) <= 1);
        }
    }
}

TEST_CASE("No clip changes the scale or the pivot, and a jump keeps its height and plays once") {
    Bakery bakery;
    bakery.options.directions = 1;
    const Animation alone = bakery.bake().first();
    bakery.options.animation = "walk, JUMP";
    const MoveSet both = bakery.bake();
    REQUIRE(namesIn(both) == QStringList{"walk_e", "jump_e"});
    CHECK(gapBetween(alone, both[0]) == 0);
    CHECK_FALSE(both[1].loops);
    CHECK(boxOf(both[1], 3).bottom() == Approx(-32).margin(1.5));
    CHECK(boxOf(both[1], 7).bottom() == -1);

    bakery.options.scale = 50;
    bakery.sheet.height = 0;
    CHECK(boxOf(bakery.bake().last(), 0).height() == 100);
}

TEST_CASE("A walk that covers ground is baked on the spot, with its speed") {
    constexpr float speed = 1.5F;  // m a second
    Bakery bakery;
    bakery.options = {.directions = 2};
    const Animation inPlace = bakery.bake().first();
    MotionClip& walk = bakery.model.clips.last();
    for (int key = 0; key <= keys; ++key) walk.poses[key][0].translation[2] += 7 + speed * float(key) / keys;
    for (const Animation& animation : bakery.bake()) {
        CHECK(animation.loops);
        CHECK(animation.strideSpeed.value_or(0) == Approx(speed * 64 / robotHeight).epsilon(0.01));
    }
    CHECK(gapBetween(inPlace, bakery.bake().first()) <= 1);
}

TEST_CASE("A walk whose last keys were left out has the same frames and length") {
    const int missing = GENERATE(1, 3);
    Bakery bakery;
    bakery.options.directions = 1;
    const Animation whole = bakery.bake().first();
    bakery.model.clips.last().poses.resize(keys + 1 - missing);
    const Animation shorter = bakery.bake().first();
    CHECK(shorter.loops);
    CHECK(toSeconds(shorter.length()) == Approx(toSeconds(whole.length())).margin((missing - 0.9) / 2 / keys));
    CHECK(gapBetween(whole, shorter) < missing);
}

TEST_CASE("A rigged model that faces another way is turned to its front, unless its axes are given") {
    const float degrees = GENERATE(90.F, 180.F, 270.F);
    Bakery bakery;
    const QQuaternion turn = QQuaternion::fromAxisAndAngle(0, 1, 0, degrees);
    Mesh& mesh = bakery.model.mesh;
    for (QVector3D& position : mesh.positions) position = turn.rotatedVector(position);
    for (QVector3D& normal : mesh.normals) normal = turn.rotatedVector(normal);
    for (Bone& bone : bakery.model.skeleton.bones)
        bone = {bone.name, bone.parent, turn.rotatedVector(bone.head), {}, turn};
    for (SkeletonPose& pose : bakery.model.clips.last().poses) pose[0].rotation = turn;
    bakery.options.directions = 1;
    CHECK(noseOf(bakery.bake().first()).left() > 5);
    bakery.options.up = "y";
    CHECK(noseOf(bakery.bake().first()).left() < 5);
}

TEST_CASE("Pixel art has solid pixels in few colours, and a baked sheet has clean edges, records and names") {
    Bakery bakery;
    bakery.sheet.style.colours = GENERATE(0, 8);
    const MoveSet set = bakery.bake();
    const Checklist checklist = checkSheet(bakery.path("robot.json"), {}, Job()).checklist;
    for (const CheckItem item : {CheckItem::Edges, CheckItem::CutOff, CheckItem::Records, CheckItem::Names})
        CHECK(checklist[item].verdict == Verdict::Pass);
    QSet<QRgb> colours;
    for (const Animation& animation : set)
        for (const QRgb pixel : pixelsOf(animation.cells[3].picture))
            if (qAlpha(pixel) > 0) colours.insert(pixel);
    CHECK((colours.size() <= 8) == set.first().isPixelArt);
    CHECK(std::ranges::all_of(colours, [](QRgb colour) { return qAlpha(colour) == 255; }) == set.first().isPixelArt);
}

TEST_CASE("The checklist does not take a direction between two others for one of them") {
    Bakery bakery;
    for (QVector3D& position : bakery.model.mesh.positions) position[2] *= 6;  // a long beast shows each turn
    bakery.options.directions = 16;
    std::ignore = bakery.bake();
    const Checklist checklist = checkSheet(bakery.path("robot.json"), {}, Job()).checklist;
    CHECK(checklist[CheckItem::Facing].verdict != Verdict::Fail);
    CHECK(std::ranges::none_of(checklist[CheckItem::Anchor].findings,
                               [](const auto& finding) { return finding.text.contains("from where"); }));
}

TEST_CASE("A hidden part is left out") {
    Bakery bakery;
    for (MeshPart& part : bakery.model.mesh.parts) part.name = part.material / 6 == 1 ? "Red_Nose" : "Body";
    bakery.options = {.hidden = " nose,", .directions = 1};
    const Animation walk = bakery.bake().first();
    CHECK(noseOf(walk).isEmpty());
    CHECK(boxOf(walk, 2).width() > 25);  // the legs still swing
    CHECK(bakery.result.parts == QStringList{"Body", "Red_Nose"});
    bakery.options.hidden = "hat";
    CHECK(errorFrom([&] { bakery.bake(); }).remedy.contains("Body, Red_Nose"));
    bakery.options.hidden = "nose,body";
    CHECK(errorFrom([&] { bakery.bake(); }).cause.contains("no surface"));
}

TEST_CASE("A file gives the same sheet as the model that it holds, and names a clip that a tool has named") {
    Bakery bakery;
    bakery.options = {.animation = GENERATE("", "jump,back", "still"), .directions = 2};
    const MoveSet direct = bakery.bake();
    const auto fromFile = [&] {
        const QTemporaryDir folder;
        writeBytes(folder.filePath("Punching.glb"), glbOf(bakery.model, Job()));
        return bake(folder.filePath("Punching.glb"), folder.path(), bakery.options, bakery.sheet, Job());
    };
    const BakeResult read = fromFile();
    CHECK(read.clips == bakery.result.clips);
    REQUIRE(namesIn(read.sheet.exported.sets.first()) == namesIn(direct));
    CHECK(gapBetween(read.sheet.exported.sets.first().last(), direct.last()) == 0);

    bakery.model.clips.resize(1);
    bakery.model.clips.first().name = "mixamo.com";
    bakery.options.animation.clear();
    CHECK(fromFile().sheet.exported.sets.first().first().name == "punching_e");
}

TEST_CASE("A fixed cell holds every frame") {
    Bakery bakery;
    bakery.options.view = GENERATE("side", "isometric", "overhead");
    bakery.sheet = {.set = {.cell = "48x48"}};
    int widest = 0;
    for (const Animation& animation : bakery.bake())
        for (int cell = 0; cell < animation.cells.size(); ++cell) {
            CHECK(animation.cells[cell].picture.size() == QSize(48, 48));
            CHECK_FALSE(animation.cells[cell].overflows);
            widest = std::max({widest, boxOf(animation, cell).width(), boxOf(animation, cell).height()});
        }
    CHECK(widest > 32);
}

TEST_CASE("The normal map lies where the colours do, also in mirror copies and at twice the size") {
    Bakery bakery;
    bakery.options = {
        .directions = 1, .facing = "se", .view = "side", .shading = "flat", .outlineWidth = 0, .writesNormals = true};
    bakery.sheet.set.mirrors = true;
    bakery.sheet.exporting.scales = "both";
    bakery.sheet.style.isPixelArt = GENERATE(false, true);
    const MoveSet set = bakery.bake();
    REQUIRE(namesIn(set) == QStringList{"walk_se", "walk_sw"});
    for (const QString stem : {"robot", "robot@2x"}) {
        const QImage colours(bakery.path(stem + ".png")), normals(bakery.path(stem + "_n.png"));
        REQUIRE(normals.size() == colours.size());
        // No face of a box that is turned by 45 degrees looks at the viewer.
        int solid = 0, strays = 0, rightward = 0;
        const QList<QRgb> pixels = pixelsOf(colours), ways = pixelsOf(normals);
        for (qsizetype place = 0; place < pixels.size(); ++place) {
            const bool isBlank = ways[place] == qRgb(128, 128, 255);
            solid += qAlpha(pixels[place]) == 255;
            strays += qAlpha(pixels[place]) == (isBlank ? 255 : 0);
            rightward += qAlpha(pixels[place]) == 255 && qRed(ways[place]) > 127;
        }
        CAPTURE(stem, solid);
        CHECK(solid > 5000);
        CHECK(strays < solid / 100);
        CHECK(rightward == Approx(solid / 2.0).epsilon(0.02));
    }
}

TEST_CASE("The driving video plays whole cycles of a large figure before a plain backdrop") {
    Bakery bakery;
    bakery.options = {.directions = 1, .writesVideo = true};
    std::ignore = bakery.bake();
    const Clip video(bakery.path("robot_walk_e.mp4"));
    CHECK(video.frameCount() == 3 * keys);
    CHECK(toSeconds(video.startOf(video.frameCount())) == Approx(3).margin(0.01));
    const auto legsIn = [&](int frame) {
        const QImage picture = video.frame(frame).picture();
        QRect box;
        for (int y = 0; y < picture.height(); y += 2)
            for (int x = 0; x < picture.width(); x += 2)
                if (qRed(picture.pixel(x, y)) < qRed(picture.pixel(0, 0)) - 120) box |= QRect(x, y, 2, 2);
        return box;
    };
    CHECK(legsIn(0).height() > 230);
    CHECK(legsIn(7).width() > 3 * legsIn(0).width());
    CHECK(legsIn(7 + 2 * keys).width() == Approx(legsIn(7).width()).margin(4));
}

TEST_CASE("The bytes are the same on any number of threads") {
    const auto bytesWith = [](int threads) {
        const ThreadCount count(threads);
        Bakery bakery;
        bakery.options = {.shading = "toon", .writesNormals = true};
        std::ignore = bakery.bake();
        return bytesOf(bakery.path("robot.png")) + bytesOf(bakery.path("robot_n.png")) +
               bytesOf(bakery.path("robot.json"));
    };
    CHECK((bytesWith(1) == bytesWith(5)));
}

TEST_CASE("What cannot be baked is refused with a remedy, and leaves no file") {
    Bakery bakery;
    const auto refusal = [&] { return errorFrom([&] { bakery.bake(); }); };
    SECTION("A clip that it lacks") {
        bakery.options.animation = "swim";
        CHECK(refusal().remedy.contains("Jump, Walking_Backwards, Walking"));
    }
    SECTION("Frames that the clip lacks") {
        bakery.sheet.loop = "10:90";
        CHECK(refusal().remedy.contains("31"));
    }
    SECTION("No surface") {
        bakery.model.mesh = {};
        CHECK(refusal().subject == "robot.glb");
    }
    SECTION("More than a sheet holds") {
        bakery.sheet = {.frames = 512, .height = 4096};
        CHECK(refusal().message().contains("16"));
    }
    SECTION("A cancel") {
        CHECK_THROWS_AS(bakery.bake(Job([](double done, const QString&) {
            if (done > 0.4) throw Cancelled();
        })),
                        Cancelled);
    }
    CHECK(entriesOf(bakery.folder.path()).isEmpty());
}

TEST_CASE("The command bakes a file for an engine, and says what it did") {
    const QTemporaryDir folder;
    const QString input = folder.filePath("röbot one.GLB"), out = folder.filePath("art");
    writeBytes(input, glbOf(robot(), Job()));
    const Outcome outcome = run({"bake", input, "--out", out, "--name", "hero", "--animation", "all", "--directions",
                                 "4", "--frames", "3", "--height", "32", "--engine", "godot", "--json"});
    REQUIRE(outcome.errors == QString());
    const QJsonObject report = QJsonDocument::fromJson(outcome.out.toUtf8()).object();
    CHECK(report["animations"].toArray().size() == 12);
    CHECK(report["animations"][5]["name"].toString() == "walking_backwards_n");
    CHECK(report["animations"][5]["clip"].toString() == "Walking_Backwards");
    CHECK(report["seconds"]["render"].isDouble());
    CHECK(bytesOf(out + "/hero.tres").contains("jump_s"));

    CHECK(run({"bake", input, "--out", out, "--animation", "jump"}).out.contains("Walking_Backwards, Walking"));
    CHECK(run({"bake", input, "--out", out, "--directions", "3"}).status == 2);
    CHECK(run({"bake", out + "/hero.png", "--out", out}).status == 1);
}

TEST_CASE("The checklist takes a bouncing walk from above for sound, but not a frame that was moved or a cut cycle") {
    Bakery bakery;
    bakery.sheet.height = 128;
    const MotionClip bouncing = clipOf(bakery.model.skeleton, "Walking", [](SkeletonPose& pose, float share) {
        stride(pose, share);
        pose[0].translation[1] = legLength + 0.06F * sineAt(2 * share + 0.25F);
    });
    const auto failsIn = [](const MoveSet& set, CheckItem item) {
        QStringList names;
        const Checklist checklist = runChecklist(set, {}, Job());
        for (const Finding& finding : checklist[item].findings) names.append(set[finding.animation].name);
        names.removeDuplicates();
        return names;
    };
    bakery.model.clips = {bouncing};
    const MoveSet set = bakery.bake();
    CHECK(failsIn(set, CheckItem::Anchor).isEmpty());
    CHECK(failsIn(set, CheckItem::Loop).isEmpty());
    const Checklist checklist = runChecklist(set, {}, Job());
    for (const Finding& finding : checklist[CheckItem::Facing].findings)
        CHECK_FALSE(finding.text.contains("out of step"));
    for (const QPoint shift : {QPoint(6, 0), QPoint(0, -8)})
        for (const int direction : {0, 1, 6}) {
            MoveSet moved = set;
            QImage& picture = moved[direction].cells[3].picture;
            picture = onCanvas({picture, shift}, picture.rect());
            CAPTURE(direction, shift.x());
            CHECK(failsIn(moved, CheckItem::Anchor).contains(set[direction].name));
        }

    MoveSet cut = set;
    for (Animation& animation : cut) animation.cells = animation.cells.mid(2, 5);
    CHECK_FALSE(failsIn(cut, CheckItem::Loop).isEmpty());
}

TEST_CASE("A clip that is read alone is the same, whatever the others are called, and a file cut short is refused") {
    Bakery bakery;
    bakery.model.clips[0].name = R"(a "}], \)";
    bakery.model.clips[1].name = R"({"accessors": [{ é)";
    const QByteArray bytes = glbOf(bakery.model, Job());
    writeBytes(bakery.path("robot.glb"), bytes);
    const RiggedMesh whole = readMeshFile(bakery.path("robot.glb"), MeshNeed::Whole, Job()).content;
    for (int place = 0; place < whole.clips.size(); ++place) {
        const auto choose = [place](const QStringList& names) { return names.mid(place, 1); };
        const RiggedMesh part = readMeshFile(bakery.path("robot.glb"), MeshNeed::Whole, Job(), choose).content;
        REQUIRE(part.clips.size() == 1);
        CHECK(part.clips[0].name == whole.clips[place].name);
        CHECK((part.clips[0].poses == whole.clips[place].poses));
        CHECK(part.mesh.positions == whole.mesh.positions);
    }
    const QByteArray text = bytes.sliced(bytes.indexOf(R"({")"));
    for (qsizetype length = 1; length < text.indexOf("BIN") - 8; length += 97) {
        writeBytes(bakery.path("cut.gltf"), text.first(length));
        CHECK_THROWS_AS(readMeshFile(bakery.path("cut.gltf"), MeshNeed::Whole, Job(), std::identity()), Error);
    }
}
