#include "core/sprite/still/pixel_blocks.h"
#include "tests/puppet/drawings.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cw::test {
namespace {

/// A folder with one picture in it.
struct Desk2d {
    QTemporaryDir folder;
    QString picture = folder.filePath("héro one.png"), out = folder.filePath("out");

    explicit Desk2d(const QImage& image) { REQUIRE(image.save(picture)); }

    [[nodiscard]] Outcome attempt(const QStringList& words) const {
        return run(QStringList{"puppet", picture, "--out", out, "--json"} + words);
    }
    [[nodiscard]] QJsonObject report(const QStringList& words) const {
        const Outcome outcome = attempt(words);
        INFO(outcome.errors.toStdString());
        REQUIRE(outcome.status == 0);
        return QJsonDocument::fromJson(outcome.out.toUtf8()).object();
    }
};

QImage onGreen(const QImage& picture) {
    QImage flat(picture.size(), QImage::Format_RGB32);
    flat.fill(0xff00ff00);
    QPainter(&flat).drawImage(0, 0, picture);
    return flat;
}

/// A person in centimetres who stands still and lifts the left arm sideways, from hanging to straight up.
QByteArray armRaisingBvh(int frames) {
    QByteArray text = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\n"
                      "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n";
    QByteArrayList names;
    const auto open = [&](const QByteArray& name, int x, int y) {
        names << name;
        text += "JOINT " + name + QString("\n{\nOFFSET %1 %2 0\n").arg(x).arg(y).toLatin1() +
                "CHANNELS 3 Zrotation Xrotation Yrotation\n";
    };
    const auto close = [&](const QByteArray& tip, int joints) {
        text += "End Site\n{\nOFFSET " + tip + "\n}\n" + QByteArray("}\n").repeated(joints);
    };
    const std::array<std::pair<QByteArray, int>, 2> sides{{{"Left", 1}, {"Right", -1}}};
    for (const auto& [side, out] : sides) {
        open(side + "UpLeg", 9 * out, -5);
        open(side + "Leg", 0, -42);
        open(side + "Foot", 0, -42);
        close("0 -6 15", 3);
    }
    open("Spine", 0, 12);
    open("Spine1", 0, 20);
    for (const auto& [side, out] : sides) {
        open(side + "Arm", 18 * out, 15);
        open(side + "ForeArm", 28 * out, 0);
        open(side + "Hand", 26 * out, 0);
        close(QByteArray::number(10 * out) + " 0 0", 3);
    }
    open("Neck", 0, 20);
    open("Head", 0, 10);
    close("0 18 0", 5);
    text += "MOTION\nFrames: " + QByteArray::number(frames) + "\nFrame Time: 0.05\n";
    for (int frame = 0; frame < frames; ++frame) {
        text += "0 95 0 0 0 0";
        for (const QByteArray& name : names) {
            const int lift = name == "LeftArm" ? 160 * frame / (frames - 1) - 80 : name == "RightArm" ? 80 : 0;
            text += ' ' + QByteArray::number(lift) + " 0 0";
        }
        text += '\n';
    }
    return text;
}

/// The highest row of `cell` that shows a sleeve, in its left or its right half.
int topOfSleeve(const QImage& cell, int half) {
    for (int y = 0; y < cell.height(); ++y)
        for (int x = half * cell.width() / 2; x < (half + 1) * cell.width() / 2; ++x)
            if (cell.pixel(x, y) == sleeveColour) return y;
    return -1;
}

}  // namespace

TEST_CASE("One picture on a backdrop gives an idle and a walk that pass the checklist") {
    const Desk2d desk(onGreen(drawn({.hasArmsOut = true}).picture));
    const QJsonObject report = desk.report({"--motion", "idle", "Walk"});
    CHECK(entriesOf(desk.out) == QStringList{"héro one.json", "héro one.png"});
    CHECK(report["height"] == 128);
    CHECK(report["free"].toArray().size() == 3);
    CHECK(report["animations"][1]["name"] == "walk");
    CHECK(report["animations"][1]["loops"] == true);
    const Outcome check = run({"check", report["json"].toString()});
    INFO(check.out.toStdString());
    CHECK(check.status == 0);
}

TEST_CASE("The sheet's options set the frames, the rate, the size and the mirror copies") {
    const Desk2d desk(drawn({.view = PuppetRecipe::View::FacingRight}).picture);
    const QJsonObject report = desk.report(
        {"walk", "--view", "right", "--free", "legs", "--frames", "6", "--fps", "12", "--height", "64", "--mirror"});
    REQUIRE(report["animations"].toArray().size() == 2);
    CHECK(report["animations"][0]["frames"] == 6);
    CHECK(report["animations"][0]["fps"] == 12);
    CHECK(report["animations"][0]["strideSpeed"].toDouble() > 40);
    CHECK(desk.report({"jump", "--loop", "pingpong", "--frames", "10"})["animations"][0]["frames"] == 10);
    CHECK(desk.report({"bob", "--loop", "once"})["animations"][0]["loops"] == false);
}

TEST_CASE("Enlarged pixel art comes out at its own size, in its own colours") {
    const QImage native = drawn({.isPixelArt = true}).picture;
    const Desk2d desk(inBlocks(native, 6));
    const QJsonObject report = desk.report({"walk"});
    CHECK(report["height"] == report["nativeHeight"]);
    CHECK(report["height"].toInt() == Approx(60).margin(2));
    CHECK(report["palette"].toArray().size() == 6);
    CHECK(run({"check", desk.report({"idle", "walk", "breathe", "bob", "sway"})["json"].toString()}).status == 0);
    CHECK(desk.report({"walk", "--height", "100"})["notes"][0].toString().contains("multiple"));
    CHECK(desk.report({"walk", "--colors", "4"})["palette"].toArray().size() <= 4);
    CHECK(desk.report({"walk", "--no-grid"})["height"] == 128);
}

TEST_CASE("Written markers read back to the same sheet, and shares of the height place both sides") {
    const Desk2d desk(drawn({}).picture);
    const QString file = desk.folder.filePath("markers.json");
    const QString sheet = desk.report({"walk", "--write-markers", file})["image"].toString();
    const QByteArray before = bytesOf(sheet);
    std::ignore = desk.report({"walk", "--markers", file});
    CHECK(bytesOf(sheet) == before);
    CHECK(desk.attempt({"walk", "--write-markers", file}).status == 1);

    writeBytes(file, R"({"elbow": [0.2, 0.5], "neck": [200, 120]})");
    const QJsonValue markers = desk.report({"walk", "--markers", file})["markers"];
    CHECK(markers["left_elbow"][0].toDouble() == Approx(260).margin(2));
    CHECK(markers["right_elbow"][0].toDouble() == Approx(140).margin(2));
    CHECK(markers["right_elbow"][1].toDouble() == Approx(190).margin(2));
    CHECK(markers["neck"][1] == 120);
    CHECK(bytesOf(sheet) != before);
}

TEST_CASE("An item is said to have no limbs, is offered the moves that need none") {
    QImage coin(200, 200, QImage::Format_ARGB32);
    coin.fill(0);
    {
        QPainter painter(&coin);
        painter.setRenderHint(QPainter::Antialiasing);
        QLinearGradient gold(0, 0, 200, 130);
        gold.setStops({{0, QColor(sleeveColour)}, {1, QColor(capeColour)}});
        painter.setBrush(gold);
        painter.drawEllipse(20, 20, 160, 160);
    }
    const Desk2d desk(coin);
    const QJsonObject report = desk.report({"idle", "breathe", "bob", "sway", "squash", "hop", "spin", "hit-flash"});
    CHECK(report["free"].toArray().isEmpty());
    CHECK(report["doubts"].toArray().last().toString().contains("breathe, bob, sway, squash, hop, spin, hit-flash"));
    const Outcome check = run({"check", report["json"].toString()});
    INFO(check.out.toStdString());
    CHECK(check.status == 0);
}

TEST_CASE("A motion file drives the puppet, under its own name") {
    const Desk2d desk(drawn({}).picture);
    const QString keyed = desk.folder.filePath("Bow.json");
    writeBytes(keyed, R"({"seconds": 1, "seat": [[0, 0, 0.99, 0], [0.5, 0, 0.7, 0], [1, 0, 0.99, 0]],
                          "left-foot": [[0, 0.14, 0, 0, 0, 8]]})");
    const QJsonValue animation = desk.report({"--motion", keyed})["animations"][0];
    CHECK(animation["name"] == "Bow");
    CHECK(animation["loops"] == false);
}

TEST_CASE("A BVH file that lifts the left arm lifts the puppet's left arm, and not its right") {
    const Desk2d desk(drawn({}).picture);
    const QString file = desk.folder.filePath("Reach.bvh");
    writeBytes(file, armRaisingBvh(21));
    const QJsonObject report = desk.report({"--motion", file, "--height", "200"});
    CHECK(report["animations"][0]["name"] == "Reach");
    CHECK(report["animations"][0]["loops"] == false);

    const QImage sheet(report["image"].toString());
    const QJsonObject frames = QJsonDocument::fromJson(bytesOf(report["json"].toString()))["frames"].toObject();
    QList<QImage> cells;
    for (const QJsonValue frame : frames) {
        const QJsonValue box = frame["frame"];
        cells << sheet.copy(box["x"].toInt(), box["y"].toInt(), box["w"].toInt(), box["h"].toInt());
    }
    REQUIRE(cells.size() > 4);
    const auto riseIn = [&](int half) {
        QList<int> tops;
        for (const QImage& cell : cells) tops << topOfSleeve(cell, half);
        REQUIRE(std::ranges::min(tops) >= 0);
        return std::ranges::max(tops) - std::ranges::min(tops);
    };
    // The figure faces us, so its left is the picture's right. An arm is 65 px long.
    CHECK(riseIn(1) > 45);
    CHECK(riseIn(0) < 8);
}

TEST_CASE("Wrong requests say what to do, and write nothing") {
    const Desk2d desk(drawn({}).picture);
    const QString markers = desk.folder.filePath("markers.json"), motion = desk.folder.filePath("cut.bvh");
    writeBytes(markers, R"({"tail": [1, 2, 0]})");
    writeBytes(motion, "HIERARCHY\nROOT");
    for (const auto& [words, status, hint] : QList<std::tuple<QStringList, int, QString>>{
             {{}, 2, "walk"},
             {{"moonwalk"}, 2, "hit-flash"},
             {{"walk", "--free", "wings"}, 2, "left-arm"},
             {{"walk", "--loop", "2:9"}, 2, "--from"},
             {{"walk", "--markers", markers}, 1, "left_elbow"},
             {{motion}, 1, "cut.bvh"},
             {{"walk", "--height", "4096", "--frames", "500"}, 1, "fewer frames"}}) {
        CAPTURE(words.join(' '));
        const Outcome outcome = desk.attempt(words);
        CHECK(outcome.status == status);
        CHECK(outcome.errors.contains(hint));
        CHECK_FALSE(QFileInfo::exists(desk.out));
    }
}

}  // namespace cw::test
