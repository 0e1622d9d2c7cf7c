#include "tests/orders/shop.h"

#include "core/media/clip.h"
#include "core/ops/board.h"
#include "core/ops/generate/intake.h"
#include "core/ops/story/scripting.h"
#include "core/ops/story/story_results.h"
#include "core/project/edits.h"
#include "core/story/sounding.h"
#include "tests/support/program.h"

#include <QJsonDocument>

using namespace cw;
using namespace cw::test;

namespace {

constexpr auto painter = "fal:fal-ai/nano-banana-2", filmer = "fal:fal-ai/bytedance/seedance/v1.5/pro/image-to-video";
constexpr auto writer = "ollama:gemma3", foley = "fal:fal-ai/elevenlabs/sound-effects/v2";
constexpr auto threeShots = "EXT. MILL - NIGHT\n\nFog on the pond.\n\nThe fox trots in. PAN LEFT.\n\nA door opens.\n";
constexpr auto writtenScript = R"({"title": "Fog", "scenes": [{"heading": "the mill", "shots": [
    {"action": "# 1 in a *row* [[of]] lamps /* flickers */.", "dialogue": []},
    {"action": "INT. is painted on a door.", "dialogue": [{"speaker": "Fox", "words": "Hello?"}]}]}]})";
constexpr auto writtenShot = R"({"action": "The fox bolts.", "beat": "cut", "camera": "follow", "cast": ["FOX"],
    "dialogue": [], "framing": "close", "seconds": 1.5})";

const QByteArray& shortClip() {
    static const QByteArray bytes = encoded("-f lavfi -i testsrc=s=64x36:d=0.5 -pix_fmt yuv420p", "mp4");
    return bytes;
}

/// What the window does: it orders, and puts what the inbox delivers in the project.
struct Crew : Shop {
    explicit Crew(const QString& providerId = "fal") : Shop(providerId) {
        project = withCharacter(project, {"fox", "fox"});
        project.generating.designs["fox"].guise.options.description = "a red fox in a green scarf";
        project.bible.options.words = "soft gouache";
        setBoard(revisedStory(project, threeShots, {}).board);
        for (const StoryShot& each : board().shots) ids.append(each.id);
    }

    [[nodiscard]] const Storyboard& board() const { return *project.storyboard; }
    void setBoard(const Storyboard& next) { project = withStoryboard(project, next); }
    [[nodiscard]] const StoryShot& shot(int number) const { return *board().shot(ids[number]); }

    [[nodiscard]] StoryOffer offer(const StoryAsk& ask, const QString& model) const {
        return storyOffer(project, ask, *catalogue.find(model), catalogue);
    }
    void place(const StoryAsk& ask, const QString& model) {
        const QList<Draft> drafts = storyDrafts(project, ask, *catalogue.find(model), catalogue, *store, Job());
        CHECK(offer(ask, model).costs == QList<Cost>(drafts.size(), drafts.first().request.cost));
        queue->place(drafts, 100);
    }
    StoryDelivery collect() {
        settle();
        const StoryDelivery delivery = inbox.collect(project, *queue, store->assets());
        project = delivery.project;
        return delivery;
    }
    StoryDelivery get(const StoryAsk& ask, const QString& model) {
        place(ask, model);
        return collect();
    }
    void reopen() {
        restart();
        inbox = {};
    }
    [[nodiscard]] QStringList panelsOf(const QString& id) const {
        QStringList found;
        for (const Asset& asset : assetsOfShot(board(), id, StoryTask::Panel, *queue, store->assets()))
            found << asset.id;
        return found;
    }
    QString givePanel(int number, QColor colour) {
        QImage image(64, 36, QImage::Format_ARGB32);
        image.fill(colour);
        REQUIRE(image.save(folder.filePath("panel.png")));
        const Asset asset = takeIn(*store, folder.filePath("panel.png"), Job());
        setBoard(withShotGiven(board(), ids[number], asset, *queue));
        return asset.id;
    }
    [[nodiscard]] QImage sent(const QJsonValue& file) const { return QImage::fromData(fake.uploaded(file)); }

    const Catalogue catalogue = readCatalogue(folder.filePath("none.json"));
    Project project;
    QStringList ids;
    StoryInbox inbox;
};

}  // namespace

TEST_CASE("A panel's request has the shot, its cast and the bible in it") {
    Crew crew;
    crew.project.generating.designs["fox"].guise.picture = crew.addPicture(50);
    crew.project.bible.references["environment"] = crew.addPicture(51);
    crew.get({StoryTask::Panel, {crew.ids[1]}, "backlit"}, painter);
    const FakeSubmit job = crew.fake.submits().value(0);
    CHECK(job.model == "fal-ai/nano-banana-2/edit");
    for (const char* words :
         {"The fox trots in", "Backlit", "Mill, night", "green scarf", "Picture 1 shows fox", "soft gouache"})
        CHECK_THAT(job.input["prompt"].toString().toStdString(), Catch::Contains(words));
    CHECK((job.input["image_urls"].toArray().size() == 2 && job.input["aspect_ratio"] == "16:9"));
    CHECK(crew.shot(1).panel == crew.order().results.value(0));
    CHECK(crew.shot(0).panel.isEmpty());
}

TEST_CASE("A take starts from its panel and ends on the next, or goes by its words") {
    Crew crew;
    crew.fake.serve(shortClip());
    crew.givePanel(0, Qt::red);
    Storyboard board = crew.board();
    board.shots[0].endsOnNextPanel = true;
    crew.setBoard(board);
    CHECK(crew.offer({StoryTask::Take, {crew.ids[0]}}, filmer).obstacle.contains("there is none"));
    crew.givePanel(1, Qt::blue);
    CHECK(crew.offer({StoryTask::Take, {crew.ids[0]}}, "fal:xai/grok-imagine-video/image-to-video")
              .obstacle.contains("cannot"));

    crew.get({StoryTask::Take, {crew.ids[0]}}, filmer);
    crew.get({.task = StoryTask::Take, .shots = {crew.ids[1]}, .isFromText = true}, filmer);
    const QJsonObject first = crew.fake.submits()[0].input, second = crew.fake.submits()[1].input;
    const QImage start = crew.sent(first["image_url"]);
    CHECK((start.pixelColor(0, 0) == Qt::red && start.height() >= 480 && start.width() > start.height()));
    CHECK(crew.sent(first["end_image_url"]).pixelColor(0, 0) == Qt::blue);
    CHECK(crew.fake.submits()[1].model.endsWith("text-to-video"));
    CHECK((second["prompt"].toString().contains("pans left") && second["camera_fixed"] == false));
    CHECK(Clip(crew.store->assets().pathOf(crew.shot(0).take)).frameCount() > 1);
}

TEST_CASE("Every model that is offered for a shot takes its request") {
    Crew crew;
    crew.project.generating.designs["fox"].guise.picture = crew.addPicture(50);
    crew.project.bible.adapter = "weights";
    crew.givePanel(1, Qt::red);
    crew.givePanel(2, Qt::blue);
    int offered = 0;
    for (const StoryTask task :
         {StoryTask::Script, StoryTask::Rewrite, StoryTask::Panel, StoryTask::Take, StoryTask::Sound})
        for (const Model& model : crew.catalogue.models) {
            if (!suitsStory(task, model)) continue;
            CAPTURE(model.ref());
            Storyboard board = crew.board();
            board.shots[1].endsOnNextPanel = model.control(Role::EndImage) != nullptr;
            crew.setBoard(board);
            CHECK(crew.offer({task, {crew.ids[1]}, "A fox finds a lantern"}, model.ref()).obstacle == QString());
            ++offered;
        }
    CHECK(offered > 50);
}

TEST_CASE("A late result lands on its own shot after a reordering and a restart, and only once") {
    Crew crew;
    crew.fake.keepJobs(Phase::Running);
    crew.place({StoryTask::Panel, {crew.ids[0]}}, painter);
    REQUIRE(crew.fake.waitFor(Step::Poll));
    crew.setBoard(withShotsMoved(crew.board(), {crew.ids[0]}, 3));
    const QString without = QString(threeShots).remove("Fog on the pond.\n\n");
    CHECK(revisedStory(crew.project, without, shotsInWork(crew.board(), *crew.queue)).stranded ==
          QStringList{crew.ids[0]});
    CHECK(awaitedStoryOrders(*crew.queue).size() == 1);
    crew.reopen();
    crew.fake.keepJobs(Phase::Done);

    const Project before = crew.project;
    crew.setBoard(withoutShots(crew.board(), {crew.ids[0]}));
    CHECK(crew.collect().news.isEmpty());
    crew.project = before;
    CHECK(crew.collect().news == QStringList{"Shot 3 has a new panel."});
    CHECK(crew.resultOf(crew.order()) == bytesOf(crew.store->assets().pathOf(crew.board().shots[2].panel)));

    crew.project = before;
    CHECK(crew.collect().project == before);
    crew.reopen();
    CHECK(crew.collect().project != before);
    crew.project = before;
    crew.inbox.closeDelivered(*crew.queue);
    crew.queue->flush();
    crew.reopen();
    CHECK(crew.collect().project == before);
    CHECK((crew.panelsOf(crew.ids[0]).size() == 1 && crew.fake.submitCount() == 1));
}

TEST_CASE("A shot keeps all its panels through undo and clean-up, and a later choice stands") {
    Crew crew;
    const Project before = crew.project;
    crew.get({.shots = {crew.ids[0]}, .count = 2}, painter);
    const QString first = crew.shot(0).panel;
    crew.get({.shots = {crew.ids[0]}}, painter);
    CHECK(crew.shot(0).panel != first);
    crew.place({.shots = {crew.ids[0]}}, painter);
    const QString sketch = crew.givePanel(0, Qt::red);
    crew.collect();
    CHECK(crew.shot(0).panel == sketch);

    crew.project = before;
    crew.queue->flush();
    crew.store->removeUnused({});
    crew.reopen();
    CHECK((crew.panelsOf(crew.ids[0]).size() == 5 && crew.panelsOf(crew.ids[0]).contains(sketch)));
    CHECK(crew.panelsOf(crew.ids[1]).isEmpty());
    crew.setBoard(withShotSplit(crew.board(), crew.ids[0], 5, "half"));
    CHECK(crew.panelsOf("half") == crew.panelsOf(crew.ids[0]));
}

TEST_CASE("A sound is laid on a track where it was asked for") {
    Crew crew;
    crew.fake.serve(encoded("-f lavfi -i sine=d=0.2", "wav"));
    crew.place({.task = StoryTask::Sound, .shots = {crew.ids[2]}, .frame = 6}, foley);
    crew.setBoard(withStoryRate(withShotsMoved(crew.board(), {crew.ids[2]}, 0), 12));
    crew.collect();
    CHECK(crew.fake.submits()[0].input["text"].toString().contains("A door opens"));
    const SoundCue cue = crew.board().sound.tracks.value(0).cues.value(0);
    CHECK((cue.source.asset == crew.order().results.value(0) && startOfCue(crew.board(), cue) == 3));
}

TEST_CASE("A language model expands a premise, and its words stay words") {
    Crew crew("ollama");
    crew.fake.serve(writtenScript);
    crew.get({StoryTask::Script, {}, "A fox looks for a light"}, writer);
    const QByteArray request = QJsonDocument(crew.fake.submits()[0].input).toJson();
    CHECK((request.contains("looks for a light") && request.contains("green scarf") && request.contains("gouache")));
    const Storyboard& board = crew.board();
    REQUIRE((board.title == "Fog" && board.scenes.size() == 1 && board.shots.size() == 3));
    CHECK(board.shots[0].action == "# 1 in a *row* [ [of]] lamps /* flickers */.");
    CHECK(board.shots[1].action == "INT. is painted on a door.");
    CHECK(board.shots[2].dialogue == QList<SpokenLine>{{"fox", "Hello?"}});
}

TEST_CASE("A rewrite changes its one shot, unless the artist has done so meanwhile") {
    Crew crew("ollama");
    crew.fake.serve(writtenShot);
    const QString panel = crew.givePanel(1, Qt::red);
    const Storyboard before = crew.board();
    crew.get({StoryTask::Rewrite, {crew.ids[1]}, "faster"}, writer);
    const StoryShot shot = crew.shot(1);
    CHECK((shot.action == "The fox bolts." && shot.frames == 36 && shot.cast == QStringList{"fox"} &&
           shot.panel == panel));
    CHECK(withShot(crew.board(), before.shots[1]) == before);

    crew.place({StoryTask::Rewrite, {crew.ids[0]}}, writer);
    StoryShot own = crew.shot(0);
    own.action = "Mist.";
    crew.setBoard(withShot(crew.board(), own));
    const StoryDelivery delivery = crew.collect();
    REQUIRE((crew.shot(0) == own && delivery.setAside.size() == 1));
    CHECK(withStoryResult(crew.project, delivery.setAside[0], *crew.queue, crew.store->assets())
              .storyboard->shots[0]
              .action == "The fox bolts.");
}

TEST_CASE("A malformed answer leaves the board as it was") {
    Crew crew("ollama");
    const Project before = crew.project;
    const auto shotWith = [](const char* part, const char* other) {
        return QByteArray(writtenShot).replace(part, other);
    };
    const QList<std::pair<StoryTask, QByteArray>> answers{
        {StoryTask::Script, "Sure! Here is a script."},
        {StoryTask::Script, QByteArray(writtenScript).chopped(9)},
        {StoryTask::Script, R"({"title": "Fog", "scenes": []})"},
        {StoryTask::Script, R"({"title": "Fog", "scenes": [{"heading": "Mill", "shots": [{"action": 7}]}]})"},
        {StoryTask::Rewrite, shotWith("close", "dutch")},
        {StoryTask::Rewrite, shotWith("1.5", "-2")},
        {StoryTask::Rewrite, shotWith("1.5", "1e99")},
        {StoryTask::Rewrite, shotWith("The fox bolts.", " ")}};
    for (const auto& [task, answer] : answers) {
        CAPTURE(answer);
        crew.fake.serve(answer);
        const StoryDelivery delivery = crew.get({task, {crew.ids[0]}, "A fox"}, writer);
        CHECK(crew.project == before);
        CHECK(delivery.problems.size() + crew.queue->orders().last().problem.has_value() == 1);
    }
}

TEST_CASE("The consistency board is offered every ten shots, and marks one that has left the palette") {
    Crew crew;
    crew.project.bible.palette.colours = {qRgb(200, 40, 40), qRgb(90, 20, 20), qRgb(250, 220, 200)};
    const QString red = crew.givePanel(0, QColor(200, 40, 40));
    crew.givePanel(1, QColor(20, 220, 60));
    QList<int> offeredAt;
    for (int count = 3; count <= 25; ++count) {
        crew.setBoard(withShotsAdded(crew.board(), {{.id = newId(), .panel = red}}));
        if (!isComparisonDue(crew.board())) continue;
        offeredAt.append(count);
        crew.setBoard(withComparisonOffered(crew.board()));
        if (count > shotsPerComparison) continue;
        Renderer renderer;
        const ProjectPaths paths{[&](const QString& id) { return crew.store->assets().pathOf(id); }};
        const StyleBoard board = BoardMaker().make(boardPlanOf(crew.project, paths), renderer, Job());
        REQUIRE((board.exhibits.size() == 10 && board.strayCount() == 1));
        CHECK((board.exhibits[1].name == "shot 2" && !board.exhibits[1].remarks.isEmpty()));
    }
    CHECK(offeredAt == QList{10, 20});
}

TEST_CASE("The command line goes from a script to panels and takes, and updates the board") {
    FakeProvider fal, chat("openai");
    fal.enterEnvironment();
    chat.enterEnvironment();
    const QTemporaryDir folder;
    const QString script = folder.filePath("Zoë's intro.fountain"), home = folder.filePath("game");
    const auto tell = [&](const QStringList& arguments, int status = 0) {
        const Outcome outcome = run(arguments + QStringList{"--project", home, "--json"});
        INFO(outcome.errors.toStdString());
        REQUIRE(outcome.status == status);
        return QJsonDocument::fromJson(outcome.out.toUtf8());
    };
    writeBytes(script, "[[only a note]]\n");
    tell({"story", script}, 1);
    CHECK_FALSE(QFileInfo::exists(home));
    writeBytes(script, threeShots);
    const QJsonDocument first = tell({"story", script});
    CHECK((first["scenes"].toArray().size() == 1 && first["scenes"][0]["heading"] == "EXT. MILL - NIGHT"));

    fal.serveWith([](const FakeSubmit& job) { return QList<FakeFile>{{picture(job.index)}}; });
    tell({"generate", "panels", "--model", painter, "--budget", "0.1"}, 1);
    tell({"generate", "panels", "--model", painter, "--shots", "4"}, 2);
    tell({"generate", "panels", "--model", painter, "--dry-run"});
    CHECK(fal.submitCount() == 0);
    tell({"generate", "panels", "--model", painter});
    tell({"generate", "panels", "--model", painter});
    CHECK(fal.submitCount() == 3);
    writeBytes(folder.filePath("sketch.png"), picture(77));
    tell({"generate", "shots", folder.filePath("sketch.png"), "--shots", "2"});
    fal.serve(shortClip());
    tell({"generate", "takes", "--model", filmer, "--shots", "2", "--end-on-next"});
    CHECK(fal.submits().last().input.contains("end_image_url"));

    writeBytes(script, "EXT. SKY\n\nThe moon.\n\n" + QByteArray(threeShots).replace("trots", "creeps"));
    CHECK(tell({"story", script, "--fps", "12"})["changes"]["added"] == 1);
    const QJsonValue shot = tell({"generate", "shots"})["shots"][2];
    CHECK((shot["id"] == first["shots"][1]["id"] && shot["action"].toString().contains("creeps")));
    CHECK((shot["panels"].toArray().size() == 2 && shot["takes"].toArray().size() == 1));

    const QByteArray saved = bytesOf(home + "/project.json");
    chat.serve(R"({"title": "", "scenes": []})");
    tell({"generate", "script", "A fox", "--model", "gpt-5.4-mini"}, 2);
    tell({"generate", "script", "A fox", "--model", "gpt-5.4-mini", "--replace"}, 1);
    CHECK(bytesOf(home + "/project.json") == saved);
    chat.serve(writtenShot);
    CHECK(tell({"generate", "rewrite", "faster", "--model", "gpt-5.4-mini", "--shots",
                "1"})["storyboard"]["shots"][0]["action"] == "The fox bolts.");
}

TEST_CASE("A result that \"generate resume\" fetches reaches its shot") {
    Crew crew;
    crew.fake.keepJobs(Phase::Running);
    crew.place({StoryTask::Panel, {crew.ids[0]}}, painter);
    REQUIRE(crew.fake.waitFor(Step::Poll));
    crew.store->save(withStoryboard(crew.project, withShotsMoved(crew.board(), {crew.ids[0]}, 3)));
    crew.close();
    crew.fake.keepJobs(Phase::Done);
    REQUIRE(run({"generate", "resume", "--project", crew.home}).status == 0);
    crew.restart();
    CHECK(crew.store->contents().project.storyboard->shots[2].panel == crew.order().results.value(0));
}
