#include "tests/support/desk/generate_journey.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QJsonArray>
#include <QJsonDocument>

using namespace cw;
using namespace cw::test;

namespace {

/// The sheet holds a looping walk of a cut-out figure.
void checkWalkIn(const QString& stem) {
    const QJsonDocument json = QJsonDocument::fromJson(bytesOf(stem + ".json"));
    const QJsonValue walk = json["meta"]["cyclewright"]["animations"][0];
    CHECK(walk["name"].toString().contains("walk"));
    CHECK(walk["loops"] == true);
    CHECK(walk["strideSpeed"].toDouble() > 0);

    const QImage sheet(stem + ".png");
    REQUIRE_FALSE(sheet.isNull());
    int solid = 0, green = 0;
    for (int y = 0; y < sheet.height(); ++y)
        for (int x = 0; x < sheet.width(); ++x) {
            const QRgb pixel = sheet.pixel(x, y);
            if (qAlpha(pixel) < 255) continue;
            ++solid;
            green += qGreen(pixel) > std::max(qRed(pixel), qBlue(pixel)) + 40;
        }
    CHECK(solid > sheet.width() * sheet.height() / 10);
    CHECK(solid < sheet.width() * sheet.height() * 2 / 3);
    CHECK(green < solid / 500);
}

void exportCharacter(const JourneyDesk& desk) {
    desk.press(Qt::Key_2, Qt::AltModifier);
    desk.clickWhenReady("Export character");
    desk.answerFileDialog(desk.folder.path());
    desk.settle();
}

}  // namespace

TEST_CASE("From a prompt to an exported sheet") {
    const JourneyDesk desk(GenerateDesk::Start::Unasked);
    desk.makeCharacter();
    desk.clickWhenReady("Next: Still");
    desk.clickWhenReady("Next: Clips");
    waitUntil([&] { return desk.words().contains("4 runs: about $"); });
    desk.clickWhenReady("Make 4 clips");
    desk.clickWhenReady("Send to fal");
    desk.waitForOrders(8);
    const QJsonObject sent = desk.fal.submits().last().input;
    CHECK(sent["prompt"].toString().contains("walks"));
    CHECK(sent["end_image_url"] == sent["image_url"]);
    CHECK(sent["generate_audio"] == false);

    desk.waitForKeyboard();
    desk.clickWhenReady("Frame-pick");
    waitUntil([&] { return desk.window->framePick().isVisible(); });
    desk.settle();
    exportCharacter(desk);
    checkWalkIn(desk.folder.filePath("character"));
    CHECK(desk.fal.submitCount() == 8);
}

TEST_CASE("With no key, a pasted picture and a dropped clip reach a sheet, and nothing is sent") {
    const JourneyDesk desk(GenerateDesk::Start::NoKey);
    QGuiApplication::clipboard()->setImage(Stage({.move = Move::Idle}).cutOut(0));
    desk.press(Qt::Key_V, Qt::ControlModifier);
    waitUntil([&] { return !desk.atelier().design().guise.picture.isEmpty(); });
    CHECK(desk.project().animations.isEmpty());

    desk.drop(desk.sample);
    desk.clickWhenReady("Keep");
    desk.settle();
    exportCharacter(desk);
    checkWalkIn(desk.folder.filePath("character"));
    CHECK(desk.fal.calls().isEmpty());
}
