#include "core/media/png.h"
#include "tests/briefs/fox_films.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QPainter>
#include <QTemporaryDir>

using namespace cw;
using namespace cw::test;

namespace {

QImage foxOn(QColor backdrop, int frame = 0) {
    const QImage fox = Stage({.move = Move::Idle}).cutOut(frame);
    QImage picture(fox.size(), QImage::Format_ARGB32);
    picture.fill(backdrop);
    QPainter(&picture).drawImage(0, 0, fox);
    return picture;
}

/// A project's folder, the fox as a file, and a fal that draws and films it.
struct Shell {
    Shell() {
        fal.enterEnvironment();
        fal.serveWith([film = filmByPrompt()](const FakeSubmit& submit) {
            if (submit.model.contains("video")) return film(submit);
            return QList<FakeFile>{{encodePng(foxOn(Qt::magenta, submit.index), PngEffort::Fast)}};
        });
        REQUIRE(foxOn(Qt::transparent).save(fox));
    }

    [[nodiscard]] Outcome attempt(const QStringList& words) const {
        return run(QStringList{"generate"} + words + QStringList{"--project", project, "--json"});
    }
    QJsonValue generate(const QStringList& words) const {
        const Outcome outcome = attempt(words);
        INFO(outcome.errors.toStdString() + outcome.out.toStdString());
        REQUIRE(outcome.status == 0);
        return QJsonDocument::fromJson(outcome.out.toUtf8()).object();
    }
    [[nodiscard]] QString exported(const QString& file) const {
        REQUIRE(run({"export", project, "--out", folder.filePath("game")}).status == 0);
        return folder.filePath("game/" + file);
    }
    [[nodiscard]] QImage sentPicture(int submit) const {
        return QImage::fromData(fal.uploaded(fal.submits().at(submit).input["image_url"]));
    }

    FakeProvider fal;
    QTemporaryDir folder;
    const QString project = folder.filePath("my héro"), fox = folder.filePath("fox.png");
};

bool isKeyColour(QColor colour) {
    return colour.alpha() == 255 && colour.hsvSaturation() > 200 && colour.value() > 120;
}

}  // namespace

TEST_CASE_METHOD(Shell, "The command line goes from a description to a sheet") {
    const QJsonValue drawn =
        generate({"character", "--character", "Fox", "--description", "a fox knight", "--count", "2"});
    REQUIRE(drawn["assets"].toArray().size() == 2);
    CHECK(fal.submits().first().input["prompt"].toString().contains("fox knight"));

    const QJsonValue approved = generate({"approve", drawn["assets"][1].toString()});
    CHECK(approved["seed"] == drawn["orders"][1]["seed"]);
    const QJsonValue turned = generate({"turnaround", "--views", "south"});
    CHECK(generate({"approve", turned["assets"][0].toString()})["views"].toObject().size() == 1);

    const QJsonValue clips = generate({"clips", "--action", "walk", "--count", "2", "--keep"});
    REQUIRE(fal.submitCount() == 5);
    CHECK(isKeyColour(sentPicture(4).pixelColor(2, 2)));
    CHECK(clips["clips"][0]["acceptable"] == true);
    CHECK(clips["kept"] == QJsonArray{"walk_e"});
    CHECK(bytesOf(exported("Fox.json")).contains("walk_e"));
}

TEST_CASE_METHOD(Shell, "A move set stops at its quota, and the same command again pays for nothing") {
    const QStringList words{"set",      "--image", fox,          "--actions", "walk,run",
                            "--enough", "1",       "--attempts", "2",         "--keep"};
    CHECK(attempt(words + QStringList{"--dry-run"}).errors.contains("Orders: 2 to 4"));
    CHECK_FALSE(QFileInfo::exists(project));

    for (int time = 0; time < 2; ++time) {
        const Outcome outcome = attempt(words);
        INFO(outcome.errors.toStdString() + outcome.out.toStdString());
        const QJsonValue moves = QJsonDocument::fromJson(outcome.out.toUtf8())["moves"];
        CHECK(outcome.status == 1);  // the run never came out
        CHECK(moves[0]["acceptable"] == 1);
        CHECK(moves[1]["attempts"] == 2);
        CHECK(fal.submitCount() == 3);
    }
    const QByteArray sheet = bytesOf(exported("character.json"));
    CHECK(sheet.contains("walk_e"));
    CHECK_FALSE(sheet.contains("run_e"));
}

TEST_CASE_METHOD(Shell, "No order of move sets pays twice for one, unless it is asked to") {
    fal.serve(bytesOf(fox));
    const auto setOf = [&](const QString& action) {
        return QStringList{"set", "--image", fox, "--actions", action, "--enough", "1", "--attempts", "1"};
    };
    for (const char* action : {"walk", "run", "walk", "run", "walk"}) std::ignore = attempt(setOf(action));
    CHECK(fal.submitCount() == 2);
    CHECK(attempt(setOf("walk")).errors.contains("--again"));
    std::ignore = attempt(setOf("walk") << "--again");
    CHECK(fal.submitCount() == 3);
}

TEST_CASE_METHOD(Shell, "A command that cannot order leaves no project, and says why") {
    const auto [words, cause] = GENERATE(table<QStringList, QString>({
        {QStringList{"clips", "--budget", "0.01"}, "budget"},
        {QStringList{"set", "--budget", "0.01"}, "budget"},
        {QStringList{"clips", "--facing", "n"}, "still"},
        {QStringList{"clips", "--model", "fal-ai/z-image/turbo"}, "z-image"},
    }));
    const Outcome outcome = attempt(words + QStringList{"--image", fox});
    INFO(outcome.errors.toStdString() + outcome.out.toStdString());
    CHECK(outcome.status != 0);
    CHECK(outcome.errors.contains(cause, Qt::CaseInsensitive));
    CHECK(fal.submitCount() == 0);
    CHECK_FALSE(QFileInfo::exists(project));
}

TEST_CASE_METHOD(Shell, "A video's picture is put on a key colour if it is transparent, and else is sent as it is") {
    const QStringList words{"video",   "--model", "xai/grok-imagine-video/image-to-video", "--prompt", "it walks",
                            "--image", fox};
    generate(words);
    CHECK(isKeyColour(sentPicture(0).pixelColor(2, 2)));

    REQUIRE(foxOn(Qt::gray).save(fox));
    generate(words);
    CHECK(fal.uploaded(fal.submits().last().input["image_url"]) == bytesOf(fox));
}

TEST_CASE_METHOD(Shell, "The artist's own clip is scored and kept, and one of its frames drawn again") {
    const Filmed walk({.frameCount = 50}), frozen({.frameCount = 30, .faults = {.frozenFrames = 30}});
    const Outcome scored = run({"generate", "score", frozen.path, walk.path, "--action", "walk", "--json"});
    CHECK(QJsonDocument::fromJson(scored.out.toUtf8())["clips"][0]["file"] == walk.path);

    CHECK(generate({"keep", walk.path, "--action", "walk", "--facing", "right"})["kept"] == QJsonArray{"walk_e"});
    const QByteArray before = bytesOf(exported("character.png"));
    CHECK(attempt({"frame", "walk_e", "--frame", "99"}).status == 2);
    generate({"frame", "walk_e", "--frame", "2", "--prompt", "the sword is bent"});
    CHECK(fal.submits().at(0).input["prompt"].toString().contains("sword is bent"));
    CHECK(bytesOf(exported("character.png")) != before);
}

TEST_CASE_METHOD(Shell, "A busy picture is cut out by a model, once") {
    const QImage figure = foxOn(Qt::transparent);
    QImage busy(figure.size(), QImage::Format_ARGB32), mask = busy;
    for (int y = 0; y < busy.height(); ++y)
        for (int x = 0; x < busy.width(); ++x) {
            const int alpha = qAlpha(figure.pixel(x, y));
            busy.setPixel(x, y, qRgb(x / 9 * 71 % 256, y / 7 * 113 % 256, (x / 9 + y / 7) * 37 % 256));
            mask.setPixel(x, y, qRgb(alpha, alpha, alpha));
        }
    QPainter(&busy).drawImage(0, 0, figure);
    REQUIRE(busy.save(fox));
    fal.serveWith(
        [&](const FakeSubmit&) { return QList<FakeFile>{{encodePng(mask, PngEffort::Fast), "mask_image.url"}}; });

    for (int time = 0; time < 2; ++time) {
        const QImage cut(generate({"cutout", fox})["cutout"].toString());
        REQUIRE(cut.size() == figure.size());
        CHECK(qAlpha(cut.pixel(3, 3)) == 0);
        CHECK(qAlpha(cut.pixel(cut.rect().center())) == qAlpha(figure.pixel(cut.rect().center())));
        CHECK(fal.submitCount() == 1);
    }
    CHECK_FALSE(QImage(exported("character.png")).isNull());
}

TEST_CASE_METHOD(Shell, "A trained style goes with the character's later pictures") {
    const QByteArray header = R"({"w":{"dtype":"U8","shape":[4],"data_offsets":[0,4]}})";
    const QByteArray weights = char(header.size()) + QByteArray(7, 0) + header + "abcd";
    fal.serveWith([&](const FakeSubmit& submit) {
        return QList<FakeFile>{submit.index == 0 ? FakeFile{weights, "diffusers_lora_file.url"}
                                                 : FakeFile{bytesOf(fox)}};
    });
    QStringList words{"style", "--caption", "inked cartoon"};
    for (int frame = 0; frame < 10; ++frame) {
        words.append(folder.filePath(QString("%1.png").arg(frame)));
        REQUIRE(foxOn(Qt::white, frame).save(words.last()));
    }
    generate(words);
    generate({"character", "--description", "a badger", "--count", "1", "--model", "fal-ai/z-image/turbo/lora"});
    CHECK(fal.uploaded(fal.submits().last().input.value("loras")[0]["path"]) == weights);
}
