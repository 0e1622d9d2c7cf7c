#include "tests/project/home.h"

#include "core/project/project_json.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>
#include <QStringEncoder>

using namespace cw;
using namespace cw::test;

namespace {

QByteArray firstFormat() {
    return bytesOf(CYCLEWRIGHT_SOURCE_DIR "/tests/project/format1/project.json");
}

QJsonValue withValue(const QJsonValue& whole, const QStringList& place, const QJsonValue& value) {
    if (place.isEmpty()) return value;
    if (whole.isArray()) {
        QJsonArray array = whole.toArray();
        array[place[0].toInt()] = withValue(array[place[0].toInt()], place.mid(1), value);
        return array;
    }
    QJsonObject object = whole.toObject();
    object.insert(place[0], withValue(object.value(place[0]), place.mid(1), value));
    return object;
}

QByteArray firstFormatWith(const QString& place, const QJsonValue& value) {
    return QJsonDocument(withValue(QJsonDocument::fromJson(firstFormat()).object(), place.split('/'), value).toObject())
        .toJson();
}

}  // namespace

TEST_CASE("Any project is the same after saving and opening, and saves to the same bytes") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        const Project project = madeUpProject(seed, int(seed % 6));
        const Home home(project);
        const QByteArray text = bytesOf(home.path("project.json"));
        Store store(home.folder, Opening::Saved);
        REQUIRE(store.contents().project == project);
        // Points compare equal when they are close; the text shows every bit.
        store.save(store.contents().project);
        REQUIRE(bytesOf(home.path("project.json")) == text);
        for (qsizetype index = 0; index < project.animations.size(); ++index)
            for (qsizetype frame = 0; frame < project.animations[index].recipe.track.size(); ++frame)
                if (store.contents().project.animations[index].recipe.track[frame].pivot.x() !=
                    project.animations[index].recipe.track[frame].pivot.x())
                    FAIL("A pivot has moved");
    }
}

TEST_CASE("A project of the first format opens with what it was saved with") {
    const Project project = projectFromJson(firstFormat(), "project.json").project;
    REQUIRE(project.animations.size() == 2);
    const Recipe& walk = project.animations[0].recipe;
    CHECK(project.characters[0].name == "Héros");
    CHECK(walk.action == Action{{10, 14}, Playback::Loop});
    CHECK(
        walk.picks ==
        QList<Pick>{{10, fromSeconds(2.0 / 24)},
                    {12, fromSeconds(0.125), {1, -2}, {{"hit"}, {{"blade", {4, -60, 30, 8}}}, {{"hand", {9, -55}}}}}});
    CHECK(walk.track[3] == Placement{{163.25, 201.5}, 140.5});
    CHECK((walk.height == 96 && walk.speed == 1.5 && walk.isMirrored && walk.stride == 0.8));
    CHECK((walk.anchor == Anchor::Feet && !walk.keepsLift && walk.picking == PickOptions{2, 12}));
    CHECK(walk.touchUp.pins == QList<Pin>{{10, QList<QPoint>{{150, 70}, {180, 70}, {165, 100}}}});
    CHECK(walk.touchUp.layers ==
          QList<Layer>{
              {Layer::Space::Sheet, 12, true, {{162, 201}, 140.5}, 96, {-3, -80}, {}, "00112233445566778899aabb"}});
    CHECK(project.animations[1].recipe.picks.isEmpty());
    const Matte matte = project.mattes.value(project.animations[0].source);
    CHECK((matte.options.keepShadow && matte.options.tolerance == -20));
    CHECK(matte.hints == QList<Hint>{{Hint::Kind::Remove, 11, {{160.5, 150}}, 3}});
}

TEST_CASE("A project file opens as editors save it") {
    const QByteArray text = firstFormat();
    const Project project = projectFromJson(text, {}).project;
    const QByteArray wide =
        QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(text));
    for (const QByteArray& variant :
         {QByteArray(QByteArray(text).replace("\n", "\r\n")), QByteArray("\xef\xbb\xbf" + text), wide, text.trimmed(),
          QJsonDocument::fromJson(text).toJson(), firstFormatWith("note", "mine")})
        CHECK(projectFromJson(variant, {}).project == project);
}

TEST_CASE("A value that would crash or mislead is refused, by its place") {
    const QString recipe = "animations/0/recipe/", matte = "mattes/aaaaaaaaaaaaaaaaaaaaaaaa/";
    const QList<std::pair<QString, QJsonValue>> faults{{"format", 0},
                                                       {"format", "1"},
                                                       {"animations", QJsonValue()},
                                                       {"animations/0/source", "../../secret"},
                                                       {"animations/0/id", "a/b"},
                                                       {"animations/0/character", "nobody"},
                                                       {"animations/1/id", "walk"},
                                                       {recipe + "speed", 0},
                                                       {recipe + "speed", "fast"},
                                                       {recipe + "height", 1e9},
                                                       {recipe + "height", 12.5},
                                                       {recipe + "track", QJsonArray()},
                                                       {recipe + "track/1", QJsonArray{1, 2, 0}},
                                                       {recipe + "track/1", QJsonArray{1e300, 2, 3}},
                                                       {recipe + "picks/0/ticks", -5},
                                                       {recipe + "picks/0/nudge", QJsonArray{1}},
                                                       {recipe + "action/first", -1},
                                                       {recipe + "action/playback", "sideways"},
                                                       {recipe + "layers/0/picture", "/etc/passwd"},
                                                       {recipe + "mirrored", 1},
                                                       {matte + "options/tolerance", 101},
                                                       {matte + "options/subject", "ghost"},
                                                       {matte + "options/keep-shadow", ""},
                                                       {matte + "hints/0/radius", -1}};
    for (const auto& fault : faults) {
        const Error error =
            errorFrom([&] { return projectFromJson(firstFormatWith(fault.first, fault.second), "project.json"); });
        CAPTURE(error.message());
        CHECK(error.cause.contains('/' + fault.first));
    }
    CHECK(errorFrom([&] {
              return projectFromJson(firstFormatWith(recipe + "picks/1/frame", 14), {});
          }).cause.contains("picks/1"));
    CHECK(errorFrom([&] {
              return projectFromJson(firstFormatWith(recipe + "action/end", 9), {});
          }).cause.contains("action"));
}

TEST_CASE("A spoilt text is either refused or can be saved again") {
    QRandomGenerator dice(2);
    int refused = 0;
    for (int round = 0; round < 1500; ++round) {
        QByteArray text = firstFormat();
        const int at = dice.bounded(int(text.size()));
        round % 10 == 0 ? text.truncate(at) : void(text[at] = "0123456789-e.\"[]{}\0\xff"[dice.bounded(20)]);
        ProjectFile file;
        try {
            file = projectFromJson(text, {});
        } catch (const Error&) {
            ++refused;
            continue;
        }
        REQUIRE(projectFromJson(projectToJson(file.project, {}), {}).project == file.project);
    }
    CHECK(refused > 1000);
}

TEST_CASE("A project that could not be opened again is not saved over one that can") {
    const Home home(madeUpProject(1));
    Store store(home.folder, Opening::Saved);
    const auto before = filesUnder(home.folder);
    Project broken = madeUpProject(1), huge = broken;
    broken.animations[0].recipe.speed = qQNaN();
    huge.characters[0].name.fill('x', projectFileBytes);
    CHECK(errorFrom([&] { store.save(broken); }).cause.contains("speed"));
    CHECK(errorFrom([&] { store.save(huge); }).cause.contains("32 MiB"));
    CHECK(filesUnder(home.folder) == before);
}

TEST_CASE("A newer format opens read-only with what can be understood, and is never written to") {
    const Home home({});
    const QByteArray newer = firstFormatWith("animations/1/recipe", "a puppet");
    writeBytes(home.path("project.json"),
               QJsonDocument(withValue(QJsonDocument::fromJson(newer).object(), {"format"}, 2).toObject()).toJson());
    const auto before = filesUnder(home.folder);
    Store store(home.folder, Opening::Recovered);
    CHECK(store.contents().project.animations.size() == 1);
    CHECK(errorFrom([&] { store.save({}); }).cause.contains("newer"));
    CHECK(errorFrom([&] { store.writeRecovery({}); }).cause.contains("newer"));
    CHECK(errorFrom([&] { store.removeUnused({}); }).cause.contains("newer"));
    store.discardRecovery();
    CHECK(filesUnder(home.folder) == before);
}
