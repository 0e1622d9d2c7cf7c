#include "tests/orders/shop.h"

#include "core/generate/catalogue/catalogue.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonDocument>

#ifdef Q_OS_UNIX
#include <csignal>
#endif

using namespace cw;
using namespace cw::test;

namespace {

/// For the providers whose models are the artist's own.
Model ownModel(const QString& provider) {
    Model model{.provider = provider,
                .id = "painter",
                .label = "Painter",
                .controls = {{"prompt", "Prompt", Role::Prompt},
                             {"seed", "Seed", Role::Seed, Control::Type::Integer},
                             {"image", "Picture", Role::Image, Control::Type::File}}};
    if (provider == "comfyui")
        model.extra =
            QJsonDocument::fromJson(
                R"({"workflow": {"1": {"class_type": "Paint", "inputs": {"text": "", "seed": 0, "image": ""}}},
            "inputs": {"prompt": [["1", "text"]], "seed": [["1", "seed"]], "image": [["1", "image"]]}})")
                .object();
    return model;
}

/// The real program, a fake provider, and the one command that is run again and again.
struct Terminal {
    explicit Terminal(const QString& provider = "fal") : fake(provider) {
        const QMap<QString, QString> models{{"fal", "fal-ai/z-image/turbo/image-to-image"},
                                            {"replicate", "replicate:google/nano-banana-2/edit"},
                                            {"openai", "gpt-image-2.6-flare/edit"},
                                            {"gemini", "gemini-3.1-flash-image/edit"},
                                            {"runway", "gen4.5"},
                                            {"ollama", "gemma3"}};
        fake.enterEnvironment();
        fake.setRetryAfter(0);
        fake.serve(result = provider == "ollama" ? "A fox runs." : picture(1));
        qputenv("CYCLEWRIGHT_CATALOGUE", folder.filePath("catalogue.json").toUtf8());
        if (!models.contains(provider)) addToOwnCatalogue(ownModel(provider));
        writeBytes(still, picture(900));
        const QString verb = provider == "runway" ? "video" : provider == "ollama" ? "text" : "image";
        command = {"generate",        verb, "--project", home, "--model", models.value(provider, "painter"), "--prompt",
                   "a fox, “running”"};
        if (verb != "text") command << "--image" << still;
    }
    ~Terminal() { qunsetenv("CYCLEWRIGHT_CATALOGUE"); }
    Q_DISABLE_COPY_MOVE(Terminal)

    QJsonObject runWith(const QStringList& arguments, int status) {
        last = run(arguments + QStringList{"--json"});
        INFO(last.errors.toStdString());
        CHECK(last.status == status);
        if (!fake.key().isEmpty()) {
            CHECK(!(last.out + last.errors).contains(fake.key()));
            CHECK(filesHolding(folder.path(), fake.key()).isEmpty());
        }
        return QJsonDocument::fromJson(last.out.toUtf8()).object();
    }
    QJsonObject again(int status = 0, const QStringList& more = {}) { return runWith(command + more, status); }
    QJsonObject verb(const QString& word, int status = 0) {
        return runWith({"generate", word, "--project", home}, status);
    }

    void start(const QStringList& more = {}) { process.start(CYCLEWRIGHT_PROGRAM, command + more); }
    void kill() {
        process.kill();
        REQUIRE(process.waitForFinished());
    }
    void waitForLine(const QByteArray& text) const {
        waitUntil([&] { return QFile::exists(journal) && bytesOf(journal).contains(text); });
    }

    FakeProvider fake;
    QTemporaryDir folder;
    QString home = folder.filePath("new/Rénard's game"), journal = home + "/journal.jsonl",
            still = folder.filePath("a fox.png");
    QByteArray result;
    QStringList command;
    QProcess process;
    Outcome last;
};

QString statesIn(const QJsonObject& report) {
    QStringList states;
    for (const QJsonValue order : report["orders"].toArray()) states.append(order["state"].toString());
    return states.join(' ');
}

/// As if the program had been killed just before it wrote the first line that holds `text`.
void cutJournalBefore(const QString& path, const QByteArray& text) {
    const QByteArray whole = bytesOf(path);
    REQUIRE(whole.contains(text));
    writeBytes(path, whole.left(whole.lastIndexOf('\n', whole.indexOf(text)) + 1));
}

}  // namespace

TEST_CASE("Killed in any state and run again, the command submits once, and the result arrives or shows as unknown") {
    const QString provider = GENERATE("fal", "replicate", "openai", "gemini", "runway", "runpod", "comfyui", "ollama");
    const bool hasQueue = provider != "openai" && provider != "gemini" && provider != "ollama";
    QStringList states{"waiting", "submitting", "storing", "stored"};
    if (hasQueue) states << "queued" << "running";
    if (hasQueue && provider != "runpod") states << "downloading";
    if (provider == "fal" || provider == "replicate" || provider == "comfyui") states << "uploading";
    for (const QString& state : std::as_const(states)) {
        CAPTURE(provider, state);
        Terminal terminal(provider);
        FakeProvider& fake = terminal.fake;
        const Step held = state == "uploading" ? Step::Upload : state == "submitting" ? Step::Submit : Step::Download;
        if (state == "waiting") {
            fake.setRetryAfter(3000);
            fake.spoil(Step::Submit, Mishap::Busy);
            terminal.start();
            terminal.waitForLine("\"unsent\"");
        } else if (state == "queued" || state == "running") {
            fake.keepJobs(state == "queued" ? Phase::Queued : Phase::Running);
            terminal.start();
            REQUIRE(fake.waitFor(Step::Poll));
        } else if (state == "storing") {
            fake.hold(Step::Submit);
            terminal.start();
            REQUIRE(fake.waitFor(Step::Submit));
            QDir(terminal.home).rename("assets", "aside");
            writeBytes(terminal.home + "/assets", "in the way");
            fake.release(Step::Submit);
            terminal.waitForLine("\"ready\"");
        } else if (state == "stored") {
            terminal.again();
            cutJournalBefore(terminal.journal, "\"memo\"");
        } else {
            fake.hold(held);
            terminal.start();
            REQUIRE(fake.waitFor(held));
        }
        if (state != "stored") terminal.kill();
        if (state == "storing") {
            REQUIRE(QFile::remove(terminal.home + "/assets"));
            QDir(terminal.home).rename("aside", "assets");
        }
        fake.release(held);
        fake.keepJobs(Phase::Done);

        const bool isUnknown = state == "submitting" && provider != "comfyui";
        const QJsonObject report = terminal.again(isUnknown ? 1 : 0);
        CHECK(fake.submitCount() == 1);
        CHECK(statesIn(report) == (isUnknown ? "unknown" : "done"));
        if (!isUnknown) CHECK(bytesOf(report["assets"][0].toString()) == terminal.result);
    }
}

TEST_CASE("The command says what it costs and sends, makes the project, and gives each order its own seed") {
    Terminal terminal;
    const QJsonObject report = terminal.again(0, {"--count", "3"});
    CHECK(terminal.last.errors.contains("Estimated cost: $0.01"));
    CHECK(terminal.last.errors.contains("leave this machine"));
    CHECK(statesIn(report) == "done done done");
    CHECK(report["cost"] == 0.015);
    CHECK(report["seconds"].isObject());
    QSet<int> seeds;
    for (const FakeSubmit& submit : terminal.fake.submits()) {
        seeds.insert(submit.input["seed"].toInt());
        CHECK(submit.input["prompt"] == "a fox, “running”");
    }
    CHECK(seeds.size() == 3);

    terminal.again(0, {"--count", "3"});  // a run that has been reported is over
    CHECK(terminal.fake.submitCount() == 6);
}

TEST_CASE("A run with an unknown order keeps saying so until --again, which pays only for that one, once") {
    Terminal terminal;
    terminal.command << "--count" << "2";
    terminal.fake.spoil(Step::Submit, Mishap::Drop);
    for (int time = 0; time < 2; ++time) {
        CHECK(statesIn(terminal.again(1)).contains("unknown"));
        CHECK(terminal.last.errors.contains("--again"));
    }
    CHECK(terminal.fake.submitCount() == 2);

    terminal.fake.hold(Step::Submit);
    terminal.start({"--again"});
    REQUIRE(terminal.fake.waitFor(Step::Submit, 3));
    terminal.kill();
    terminal.fake.release(Step::Submit);
    CHECK(statesIn(terminal.again(1, {"--again"})) == "done unknown");
    CHECK(terminal.fake.submitCount() == 3);
    CHECK(statesIn(terminal.again(0, {"--again"})) == "done done");
    CHECK(terminal.fake.submitCount() == 4);
}

TEST_CASE("The same command fetches what could not be downloaded, and sends what an empty balance paused") {
    const auto [step, mishap] =
        GENERATE(std::pair(Step::Download, Mishap::Expired), std::pair(Step::Submit, Mishap::NoCredit));
    Terminal terminal;
    terminal.fake.spoil(step, mishap, FakeProvider::always);
    terminal.again(1);
    terminal.fake.spoil(step, mishap, 0);
    CHECK(statesIn(terminal.again()) == "done");
    CHECK(terminal.fake.submitCount() == 1);
}

#ifdef Q_OS_UNIX
TEST_CASE("Ctrl+C waits for the answer to a submit, so that its result is kept") {
    Terminal terminal("openai");
    terminal.fake.hold(Step::Submit);
    terminal.start();
    REQUIRE(terminal.fake.waitFor(Step::Submit));
    ::kill(pid_t(terminal.process.processId()), SIGINT);
    QByteArray said;
    waitUntil([&] { return (said += terminal.process.readAllStandardError()).contains("Waiting for the answer"); });
    terminal.fake.release(Step::Submit);
    REQUIRE(terminal.process.waitForFinished());
    CHECK(terminal.process.exitCode() == 1);
    CHECK(statesIn(terminal.again()) == "done");
    CHECK(terminal.fake.submitCount() == 1);
}
#endif

TEST_CASE("Open orders are listed by jobs, and ended by resume, cancel or any other run") {
    const QString verb = GENERATE("resume", "cancel", "image");
    Terminal terminal;
    terminal.fake.keepJobs(Phase::Queued);
    terminal.start();
    REQUIRE(terminal.fake.waitFor(Step::Poll));
    terminal.again(1);  // the project is taken
    terminal.kill();
    CHECK(statesIn(terminal.verb("jobs")) == "running");
    if (verb != "cancel") terminal.fake.keepJobs(Phase::Done);
    verb == "image" ? terminal.again(0, {"--seed", "3"}) : terminal.verb(verb);
    CHECK(statesIn(terminal.verb("jobs")) == (verb == "cancel" ? "cancelled" : verb == "image" ? "done done" : "done"));
}

TEST_CASE("A dry run, a refusal or wrong usage sends nothing and leaves nothing") {
    Terminal terminal;
    writeBytes(terminal.folder.filePath("broken.png"), picture(1).left(60));
    CHECK(terminal.again(0, {"--dry-run", "--count", "2"})["cost"] == 0.01);
    terminal.again(1, {"--budget", "0.001"});
    CHECK(terminal.last.errors.contains("--budget"));
    terminal.again(1, {"--image", terminal.folder.filePath("broken.png")});
    terminal.again(1, {"--image", terminal.folder.filePath("absent.png")});
    for (const QStringList& wrong : QList<QStringList>{{"--count", "0"},
                                                       {"--model", "nothing"},
                                                       {"--set", "colour=red"},
                                                       {"--clip", terminal.still},
                                                       {"--out", "x"},
                                                       {"stray"}})
        terminal.again(2, wrong);
    CHECK(run({"generate"}).status == 2);
    CHECK(run({"generate", "image", "--model", "x"}).status == 2);
    CHECK(terminal.fake.calls().isEmpty());
    CHECK(!QFileInfo::exists(terminal.folder.filePath("new")));
}

TEST_CASE("A video that starts from a picture ends on it, unless it is to play once") {
    Terminal terminal;
    terminal.command = {"generate", "video", "--project", terminal.home, "--model", "fal-ai/wan/v2.7/image-to-video",
                        "--prompt", "walk",  "--image",   terminal.still};
    terminal.fake.serve(encoded("-f lavfi -i testsrc=size=64x48:duration=1 -pix_fmt yuv420p", "mp4"));
    terminal.again();
    terminal.again(0, {"--once", "--set", "resolution=1080p"});
    const QList<FakeSubmit> submits = terminal.fake.submits();
    REQUIRE(submits.size() == 2);
    CHECK(submits[0].input["end_image_url"] == submits[0].input["image_url"]);
    CHECK(!submits[1].input.contains("end_image_url"));
    CHECK(submits[1].input["resolution"] == "1080p");
}

TEST_CASE("A model that the catalogue lacks is ordered by its published schema") {
    Terminal terminal;
    terminal.fake.serveSchema("maker/new-painter", QJsonDocument::fromJson(R"({"components": {"schemas": {
        "PainterInput": {"required": ["prompt"], "properties": {"prompt": {"type": "string"}, "image_url": {"type": "string"}}},
        "PainterOutput": {"properties": {"images": {"type": "array", "items": {"properties": {"url": {"type": "string"}}}}}}}}})")
                                                       .object());
    CHECK(statesIn(terminal.again(0, {"--model", "maker/new-painter"})) == "done");
    REQUIRE(terminal.fake.submitCount() == 1);
    CHECK(terminal.fake.uploaded(terminal.fake.submits().first().input["image_url"]) == picture(900));
    terminal.again(1, {"--model", "maker/no-such-painter"});
    CHECK(terminal.fake.submitCount() == 1);
}
