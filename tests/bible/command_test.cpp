#include "core/media/png.h"
#include "core/pixel/palette/files.h"
#include "core/project/bible.h"
#include "tests/bible/props.h"
#include "tests/support/fakes/fake_provider.h"
#include "tests/support/files.h"
#include "tests/support/filmed.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QRegularExpression>

using namespace cw;
using namespace cw::test;

namespace {

/// A project's folder, and a fal that trains and draws.
struct Script {
    Script() {
        fal.enterEnvironment();
        fal.serveWith([](const FakeSubmit& submit) {
            if (submit.model.contains("train")) return QList<FakeFile>{{someWeights(), "diffusers_lora_file.url"}};
            return QList<FakeFile>{{encodePng(barsOf(dusk), PngEffort::Fast)}};
        });
    }

    static QJsonValue answerTo(const QStringList& words) {
        const Outcome outcome = run(words + QStringList("--json"));
        INFO(outcome.errors.toStdString() + outcome.out.toStdString());
        REQUIRE(outcome.status == 0);
        return QJsonDocument::fromJson(outcome.out.toUtf8()).object();
    }
    QJsonValue style(const QStringList& flags = {}) const { return answerTo(QStringList{"style", project} + flags); }
    QJsonValue generate(const QStringList& words) const {
        return answerTo(QStringList("generate") + words + QStringList{"--project", project});
    }
    [[nodiscard]] QString saved(const QImage& picture, const QString& name) const {
        REQUIRE(picture.save(folder.filePath(name)));
        return folder.filePath(name);
    }
    void addWalk(const QString& character) const {
        static const Filmed walk({.size = {240, 200}, .frameCount = 32, .cycleFrames = 16, .height = 140}, "walk.mp4");
        generate({"keep", walk.path, "--character", character, "--action", "walk", "--facing", "e"});
    }

    FakeProvider fal;
    QTemporaryDir folder;
    const QString project = folder.filePath("my héro");
};

Colours paletteIn(const QJsonValue& answer) {
    Colours colours;
    for (const QJsonValue code : answer["palette"].toArray()) colours.append(QColor(code.toString()).rgb());
    return colours;
}

}  // namespace

TEST_CASE_METHOD(Script, "The style command keeps what it is given, leaves the rest, and shows every option") {
    const QString words = "encre \"sèche\" <b>%1</b>";
    style({"--pixel", "--light", "right", "--screen-width", "480", "--words", words});
    style({"--outline", "selective", "--native-height", "40"});
    const QJsonValue shown = style();
    CHECK(shown["pixel"] == true);
    CHECK(shown["light"] == "right");
    CHECK(shown["screen-width"] == 480);
    CHECK(shown["native-height"] == 40);
    CHECK(shown["words"] == words);
    CHECK(shown["prompt"].toString().contains(words));
    CHECK(shown["references"]["avoid"].isNull());
    const QString text = run({"style", project}).out;
    for (const auto& field : StyleOptions::fields()) CHECK(text.contains(field.info.key));
    for (const auto& field : BibleOptions::fields()) CHECK(text.contains(field.info.key));

    const QJsonValue back = style({"--reset", "pixel", "--reset", "native-height"});
    CHECK(back["pixel"] == false);
    CHECK(back["native-height"] == 0);
    CHECK(back["outline"] == "selective");
}

TEST_CASE_METHOD(Script, "A palette comes from the reference, a file or a name, and can be saved or taken away") {
    const QJsonValue taken =
        style({"--reference", "palette=" + saved(barsOf(dusk), "a=b.png"), "--palette", "reference"});
    CHECK(paletteIn(taken) == dusk);
    CHECK(coloursIn(QImage(taken["references"]["palette"].toString())).size() == dusk.size());
    style({"--save-palette", folder.filePath("dusk.gpl")});
    CHECK(paletteIn(style({"--palette", builtInPalettes().first().word})) == builtInPalettes().first().colours);
    CHECK(paletteIn(style({"--palette", folder.filePath("dusk.gpl")})) == dusk);

    QImage noise(64, 64, QImage::Format_RGB32);
    QRandomGenerator(6).fillRange(reinterpret_cast<quint32*>(noise.bits()), noise.sizeInBytes() / 4);
    CHECK(paletteIn(style({"--reference", "palette=" + saved(noise, "noise.bmp"), "--colors", "12", "--palette",
                           "reference"}))
              .size() == 12);
    const QJsonValue bare = style({"--palette", "none", "--reference", "palette=none"});
    CHECK(paletteIn(bare).isEmpty());
    CHECK(bare["references"]["palette"].isNull());
}

TEST_CASE_METHOD(Script, "A style command that fails says why, and leaves the project as it was, or unmade") {
    writeBytes(folder.filePath("notes.png"), "no picture");
    QImage clear(8, 8, QImage::Format_ARGB32);
    clear.fill(0);
    const QString good = "lighting=" + saved(barsOf(dusk), "good.png");
    const QList<std::tuple<QStringList, int, QString>> faults{
        {{"--reference", "mood=a.png"}, 2, "environment"},
        {{"--reference", "lighting"}, 2, "lighting=dusk.png"},
        {{"--reset", "everything"}, 2, "everything"},
        {{"--screen-width", "3"}, 2, "16"},
        {{"--reference", good, "--reference", "palette=" + folder.filePath("notes.png")}, 1, "notes.png"},
        {{"--reference", "avoid=" CYCLEWRIGHT_SOURCE_DIR "/resources/sample/fox-walk.mp4"}, 1, "a clip"},
        {{"--reference", good, "--palette", "reference"}, 1, "no palette reference"},
        {{"--reference", "palette=" + saved(clear, "clear.png"), "--palette", "reference"}, 1, "transparent"},
        {{"--palette", "characters"}, 1, "no frames"},
        {{"--adapter", folder.filePath("good.png")}, 1, "good.png"},
        {{"--save-palette", folder.filePath("none.gpl")}, 1, "no palette"}};
    for (const bool exists : {false, true}) {
        if (exists) style({"--words", "ink"});
        for (const auto& [flags, status, cause] : faults) {
            const Outcome outcome = run(QStringList{"style", project, "--grain", "5"} + flags);
            CAPTURE(flags.join(' '), outcome.errors);
            CHECK(outcome.status == status);
            CHECK(outcome.errors.contains(cause));
            CHECK(QFileInfo::exists(project) == exists);
            CHECK(entriesOf(project + "/assets").isEmpty());
        }
    }
    CHECK(style()["grain"] == 0);
    CHECK(run({"style", folder.filePath("elsewhere")}).status == 1);
}

TEST_CASE_METHOD(Script, "What the style command sets is what the game gets") {
    addWalk("fox");
    const Colours palette =
        paletteIn(style({"--pixel", "--native-height", "40", "--colors", "8", "--palette", "characters"}));
    CHECK(palette.size() == 8);
    REQUIRE(run({"export", project, "--out", folder.filePath("game")}).status == 0);
    CHECK(isDrawnIn(QImage(folder.filePath("game/fox.png")), palette));

    const auto cellHeight = [&](const QStringList& flags) {
        style(flags);
        REQUIRE(run({"export", project, "--out", folder.filePath("game")}).status == 0);
        const QString sheet = bytesOf(folder.filePath("game/fox.json"));
        return QRegularExpression(R"("sourceSize"[^}]*"h": ?(\d+))").match(sheet).captured(1).toInt();
    };
    CHECK(cellHeight({"--native-height", "24"}) >= 40);
    CHECK(std::abs(cellHeight({"--resize"}) - 28) <= 4);
}

TEST_CASE_METHOD(Script, "A picture in the artist's own words gets the bible and its references, unless told not to") {
    style({"--words", "ink wash", "--negatives", "chrome", "--reference",
           "environment=" + saved(barsOf({dusk[0]}), "e.png"), "--reference",
           "avoid=" + saved(barsOf({dusk[1]}), "no.png")});
    const QStringList order{"image", "--model", "fal-ai/nano-banana-2/edit", "--prompt", "a harbour"};
    const Outcome dry = run(QStringList("generate") + order + QStringList{"--project", project, "--dry-run"});
    CHECK(dry.errors.contains("are sent too: environment"));
    CHECK(fal.submitCount() == 0);
    generate(order);
    const QJsonValue sent = fal.submits().last().input;
    CHECK(sent["prompt"].toString().startsWith("a harbour. Style: ink wash."));
    CHECK(sent["prompt"].toString().contains("Avoid chrome."));
    REQUIRE(sent["image_urls"].toArray().size() == 1);
    CHECK(coloursIn(QImage::fromData(fal.uploaded(sent["image_urls"][0]))) == QSet{dusk[0]});

    generate({"image", "--model", "fal-ai/nano-banana-2", "--prompt", "a harbour", "--no-bible"});
    CHECK(fal.submits().last().input.value("prompt") == "a harbour");
    generate({"character", "--description", "a badger", "--count", "1"});
    CHECK(fal.submits().last().input.value("prompt").toString().contains("ink wash"));
}

TEST_CASE_METHOD(Script, "An adapter is trained on chosen frames as the game has them, and draws later characters") {
    addWalk("fox");
    addWalk("wolf");
    style({"--pixel", "--native-height", "40", "--reference", "palette=" + saved(barsOf(dusk), "p.png"), "--palette",
           "reference", "--words", "dusk pixels"});
    for (const char* frames : {"walk_e", "fox/walk_e:0", "fox/walk_e:1,99"})
        CHECK(run({"generate", "style", "--project", project, "--bible", "--frames", frames}).status == 2);
    generate({"style", "--bible", "--frames", "fox/walk_e:1,3", "--frames", "wolf/walk_e:2", folder.filePath("p.png")});
    REQUIRE(fal.submitCount() == 1);
    const QByteArray zip = fal.uploaded(fal.submits().first().input.value("image_data_url"));
    const QList<QImage> pictures = picturesInZip(zip);
    REQUIRE(pictures.size() == 4);
    CHECK(zip.count("dusk pixels") == 4);
    CHECK(pictures[0] != pictures[1]);
    for (const QImage& picture : pictures) {
        CHECK(picture.width() >= 512);
        CHECK(isDrawnIn(picture, dusk + Colours{0xffffffff}));
    }
    CHECK(bytesOf(style()["adapter"].toString()) == someWeights());
    CHECK(style()["words"] == "dusk pixels");

    generate({"character", "--character", "badger", "--description", "a badger", "--count", "1"});
    CHECK(fal.uploaded(fal.submits().last().input.value("loras")[0]["path"]) == someWeights());
    style({"--adapter", "none"});
    generate({"image", "--model", "fal-ai/z-image/turbo/lora", "--prompt", "a crate"});
    CHECK_FALSE(fal.submits().last().input.contains("loras"));
}

TEST_CASE_METHOD(Script,
                 "Painted frames are learnt from at a trainer's size, and their caption joins the style words") {
    addWalk("fox");
    style({"--words", "soft"});
    generate({"style", "--bible", "--frames", "walk_e", "--caption", "fxstyle"});
    const QList<QImage> pictures = picturesInZip(fal.uploaded(fal.submits().first().input.value("image_data_url")));
    CHECK(pictures.size() >= 6);
    for (const QImage& picture : pictures) {
        CHECK(picture.width() == picture.height());
        CHECK(picture.width() > 640);
        CHECK(picture.pixel(0, 0) == 0xffffffff);
    }
    CHECK(style()["words"] == "fxstyle, soft");
}
