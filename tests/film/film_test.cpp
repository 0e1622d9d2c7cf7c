#include "core/base/parallel.h"
#include "core/ops/film/export_film.h"
#include "core/ops/film/projector.h"
#include "core/ops/sample/sample_film.h"
#include "core/project/store.h"
#include "core/story/film/subtitles.h"
#include "tests/film/props.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace cw;
using namespace cw::test;

namespace {

using Move = StoryShot::CameraMove;

StoryShot composed(QRgb backdrop, int frames) {
    return {.id = QString::number(backdrop), .frames = frames, .isComposed = true, .pixels = {backdrop}};
}

int countOf(const QImage& picture, QRgb colour) {
    const auto* pixels = reinterpret_cast<const QRgb*>(picture.constBits());
    return int(std::count(pixels, pixels + qsizetype(picture.width()) * picture.height(), colour));
}

QRect boxOf(const QImage& picture, QRgb colour) {
    QRect box;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (picture.pixel(x, y) == colour) box |= QRect(x, y, 1, 1);
    return box;
}

/// One second at 12 fps in which a dot moves at each frame, with a coin's sound at the frame 5.
Film movingDot() {
    const Props props{{{"dot", flat({4, 4}, red)}}};
    Storyboard board{.shots = {composed(blue, 12)}, .rate = 12, .nativeSize = {32, 18}};
    board.shots[0].pixels.layers = {{.asset = "dot", .keys = {{0, {0, 7}}, {12, {24, 7}}}}};
    board.sound.tracks = {{.cues = {{.source = {.chip = {.kind = "coin"}}, .frame = 5}}}};
    return props.film(board);
}

QByteArray outputOf(const QString& program, const QString& path, const QString& arguments) {
    QProcess process;
    process.start(program, QStringList{"-v", "error", "-i", path} + arguments.split(' '));
    REQUIRE(process.waitForFinished(-1));
    REQUIRE(process.exitCode() == 0);
    return process.readAllStandardOutput();
}

QJsonObject probed(const QString& path) {
    return QJsonDocument::fromJson(outputOf("ffprobe", path, "-show_streams -show_format -of json")).object();
}

QList<QImage> framesOf(const QString& path, QSize size, int rate) {
    const QByteArray bytes = outputOf("ffmpeg", path, QString("-vf fps=%1 -f rawvideo -pix_fmt rgb32 -").arg(rate));
    QList<QImage> frames;
    for (qsizetype at = 0; at < bytes.size(); at += frames.last().sizeInBytes())
        frames.append(QImage(reinterpret_cast<const uchar*>(bytes.constData() + at), size.width(), size.height(),
                             QImage::Format_ARGB32)
                          .copy());
    return frames;
}

int distanceOf(QRgb one, QRgb other) {
    return std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                     std::abs(qBlue(one) - qBlue(other))});
}

}  // namespace

TEST_CASE("Shots follow each other, and pixel scenes are enlarged only by whole numbers") {
    const Film film = Props().film({.shots = {composed(red, 3), composed(green, 2)}, .rate = 11, .nativeSize = {8, 4}});
    CHECK(film.frameCount() == 5);
    CHECK(QList{film.shotAt(-1), film.shotAt(2), film.shotAt(3), film.shotAt(99)} == QList{0, 0, 1, 1});
    CHECK(boxOf(film.frame(2, {28, 20}), red) == QRect(2, 4, 24, 12));
    CHECK(boxOf(film.frame(3, {4, 2}), green) == QRect(0, 0, 4, 2));
    CHECK(boxOf(film.shotPicture(1, 0, {28, 14}), green) == QRect(0, 0, 28, 14));
    CHECK(film.sizeWithin({28, 20}) == QSize(24, 12));
    CHECK(coloursIn(Props().film({}).frame(0, {8, 8})) == QSet{black});
}

TEST_CASE("Fades, titles and subtitles of a pixel film keep to its palette") {
    constexpr QRgb night = 0xff101020, cream = 0xfff8f0d0;
    Storyboard board{.shots = {composed(red, 8), composed(green, 8)}, .rate = 12};
    board.shots[0].fadeIn = board.shots[1].fadeIn = board.shots[1].fadeOut = 3;
    board.shots[0].title = "Forêt";
    board.shots[0].dialogue = {{"Fox", "Привет"}};
    const Film film = Props{.palette = {night, red, green, cream}}.film(board);
    QList<QImage> frames;
    for (int frame = 0; frame < 16; ++frame) {
        frames.append(film.frame(frame, {320, 180}));
        CHECK(QSet{night, red, green, cream}.contains(coloursIn(frames.last())));
    }
    CHECK(countOf(frames[0], red) == 0);
    CHECK(boxOf(frames[5], cream).top() < 60);
    CHECK(countOf(film.withoutSubtitles().frame(5, {320, 180}), cream) < countOf(frames[5], cream));
    CHECK(countOf(frames[8], green) == 320 * 180 / 4);
    CHECK(countOf(frames[9], green) == 320 * 180 / 2);
    CHECK(coloursIn(frames[11]) == QSet{green});
    CHECK(coloursIn(frames[15]) == QSet{night});
}

TEST_CASE("A take of another shape and rate is fitted, trimmed, and held at its end") {
    const auto clip =
        std::make_shared<const Clip>("take", QList{flat({30, 30}, red), flat({30, 30}, green), flat({30, 30}, blue)});
    const Time each = clip->startOf(1);
    const Props props{.clips = {{"take", clip}}};
    Storyboard board{.shots = {{.frames = 60, .take = "take"}}, .rate = 60};
    const Film film = props.film(board);
    CHECK(boxOf(film.frame(0, {160, 90}), red) == QRect(35, 0, 90, 90));
    CHECK(film.picture(each * 9 / 10, {16, 9}).pixel(8, 4) == red);
    CHECK(film.picture(each, {16, 9}).pixel(8, 4) == green);
    CHECK(film.frame(59, {16, 9}).pixel(8, 4) == blue);
    board.shots[0].skipped = film.frameAt(each) + 1;
    CHECK(props.film(board).frame(0, {16, 9}).pixel(8, 4) == green);
}

TEST_CASE("The camera moves over a still the way that the shot says") {
    QImage still = flat({320, 180}, blue);
    for (int y = 70; y < 110; ++y)
        for (int x = 140; x < 180; ++x) still.setPixel(x, y, red);
    const auto boxes = [&](Move move) {
        const Film film = Props{{{"still", still}}}.film({.shots = {{.cameraMove = move, .panel = "still"}}});
        CHECK(countOf(film.frame(47, {160, 90}), black) == 0);
        return std::pair(boxOf(film.frame(0, {160, 90}), red), boxOf(film.frame(47, {160, 90}), red));
    };
    const auto [before, after] = boxes(Move::PanRight);
    CHECK(after.x() < before.x() - 20);
    CHECK(std::abs(after.width() - after.height()) <= 1);
    CHECK(boxes(Move::TiltUp).second.y() > boxes(Move::TiltUp).first.y() + 10);
    CHECK(boxes(Move::PushIn).second.width() > boxes(Move::PushIn).first.width());
    CHECK(boxes(Move::Still).first == boxes(Move::Still).second);
}

TEST_CASE("A shot without a picture shows its action, and a lost picture stops only an export") {
    Storyboard board{.shots = {{.action = "The fox runs."}, {.panel = "lost"}}};
    const Film film = Props().film(board);
    board.shots[0].action = "The owl waits.";
    CHECK(film.frame(0, {320, 180}) != Props().film(board).frame(0, {320, 180}));
    CHECK(coloursIn(film.forgiving().frame(50, {320, 180})).size() > 2);

    const QTemporaryDir folder;
    const auto write = [&] { return writeFilm(film, folder.filePath("new/film.mp4"), {.size = "64x36"}, Job()); };
    CHECK(errorFrom(write).subject == "lost");
    CHECK(entriesOf(folder.path()).isEmpty());
}

TEST_CASE("A picture is only ever held where nothing changes") {
    StoryShot card{.frames = 9, .dialogue = {{"A", "Yes."}, {"B", "No."}}, .fadeIn = 2, .fadeOut = 2};
    StoryShot still = card, moving = card, scene = card;
    still.panel = moving.panel = "still";
    moving.cameraMove = Move::PanLeft;
    scene.isComposed = true;
    scene.pixels.layers = {{.asset = "still", .keys = {{}, {9, {9, 0}}}}};
    const Film film =
        Props{{{"still", pictureOf("rgb gbr")}}}.film({.shots = {card, still, moving, scene}, .rate = 12});
    int held = 0;
    for (int half = 1; half < 2 * film.frameCount(); ++half) {
        const Time before = film.timeOf(half - 1) / 2, now = film.timeOf(half) / 2;
        if (!film.holds(before, now)) continue;
        ++held;
        CHECK(film.picture(before, {320, 180}) == film.picture(now, {320, 180}));
    }
    CHECK(held >= 15);
}

TEST_CASE("An enlarged picture keeps its flat colours and its ramps, up to its edges") {
    QImage ramp(61, 35, QImage::Format_ARGB32);
    for (int y = 0; y < 35; ++y)
        for (int x = 0; x < 61; ++x) ramp.setPixel(x, y, qRgb(4 * x, 7 * y, 255));
    const QImage large = Props{{{"still", ramp}}}.film({.shots = {{.panel = "still"}}}).frame(0, {183, 105});
    int worst = 0;
    for (int y = 0; y < 105; ++y)
        for (int x = 0; x < 183; ++x) {
            const QRgb expected =
                qRgb(qRound(4 * std::clamp(x - 1, 0, 180) / 3.0), qRound(7 * std::clamp(y - 1, 0, 102) / 3.0), 255);
            worst = std::max({worst, distanceOf(large.pixel(x, y), expected), 2 * (255 - qAlpha(large.pixel(x, y)))});
        }
    CHECK(worst <= 1);
}

TEST_CASE("A sprite's events sound at their frames of the film") {
    Props props;
    props.add("walk", {"r", "g"}, {}).cells[1].marks.events = {"footstep"};
    Storyboard board{.shots = {composed(red, 10), composed(blue, 8)}, .rate = 12};
    board.shots[1].pixels.layers = {{.kind = SceneLayer::Kind::Sprite, .keys = {{.animation = "walk"}}}};
    board.shots[1].skipped = 4;
    const QList<PlacedSound> sounds = props.film(board).sounds();
    REQUIRE(sounds.size() == 1);
    CHECK(sounds[0].start == 15 * Sound::rate / 12);
}

TEST_CASE("Subtitles cover their shots in readable parts, and stay text") {
    const QString speech = QString("We have walked a long way to get here. ").repeated(6).trimmed();
    const Storyboard board{.shots = {{.frames = 12},
                                     {.frames = 24, .dialogue = {{"A<b>", "<i>x</i> {\\an8} &\n\n1 --> 2"}}},
                                     {.frames = 240, .dialogue = {{"Fox", speech}, {"Owl", " "}}}}};
    const QList<Subtitle> subtitles = subtitlesOf(board);
    QStringList parts;
    for (qsizetype index = 1; index < subtitles.size(); ++index) {
        CHECK(subtitles[index].first == subtitles[index - 1].end);
        CHECK(subtitles[index].words.size() <= 84);
        CHECK(subtitles[index].words.endsWith('.'));
        parts.append(subtitles[index].words);
    }
    CHECK(parts.join(' ') == speech);
    CHECK(subtitles.last().end == 276);
    CHECK(asWebVtt(board).startsWith("WEBVTT\n\n00:00:00.500 --> 00:00:01.500\n"
                                     "<v A&lt;b&gt;>&lt;i&gt;x&lt;/i&gt; {\\an8} &amp; 1 --&gt; 2\n\n"));

    const QTemporaryDir folder;
    writeFilm(Props().film(board), folder.filePath("a.srt"), {}, Job());
    const QString read = outputOf("ffmpeg", folder.filePath("a.srt"), "-c:s text -f srt -");
    CHECK(QString(read).remove(QChar(0x2060)).contains("00:00:01,500\n<i>x</i> {\\an8} & 1 --> 2"));
}

TEST_CASE("Each video has its length, rate and colours, and its sound starts at its frame") {
    const auto [ending, codec, space] = GENERATE(table<QString, QString, QString>(
        {{"mp4", "h264", "bt709"}, {"webm", "vp9", "bt709"}, {"ogv", "theora", "bt470bg"}, {"MKV", "ffv1", "gbr"}}));
    CAPTURE(ending);
    const QTemporaryDir folder;
    const QString path = folder.filePath("é 100%d." + ending);
    const Film film = movingDot();
    const QSize size(192, 108);
    writeFilm(film, path, {.size = "192x108"}, Job());
    CHECK(entriesOf(folder.path()).size() == 1);

    const QJsonObject facts = probed(path), video = facts["streams"][0].toObject();
    CHECK(video["codec_name"].toString() == codec);
    CHECK(video["r_frame_rate"].toString() == "24/1");
    CHECK(video["color_space"].toString() == space);
    CHECK(video["start_time"].toString().toDouble() == 0);
    CHECK(facts["format"]["duration"].toString().toDouble() == Approx(1).margin(0.025));
    const QList<QImage> frames = framesOf(path, size, 24);
    REQUIRE(frames.size() == 24);
    for (int frame = 0; frame < 24; ++frame) {
        if (codec == "ffv1") CHECK(frames[frame] == film.frame(frame / 2, size));
        CHECK(distanceOf(frames[frame].pixel(frame / 2 * 12 + 6, 54), red) <= 8);
        CHECK(distanceOf(frames[frame].pixel(frame / 2 * 12 + 30, 54), blue) <= 8);
    }

    const QByteArray bytes = outputOf("ffmpeg", path, "-af pan=mono|c0=c0 -f s16le -");
    const std::span samples(reinterpret_cast<const qint16*>(bytes.constData()), size_t(bytes.size() / 2));
    const int loudest = std::ranges::max(samples);
    const auto onset = std::ranges::find_if(samples, [&](int sample) { return std::abs(sample) > loudest / 3; });
    CHECK(std::abs(onset - samples.begin() - 5 * Sound::rate / 12) <= Sound::rate / 1000);
}

TEST_CASE("A GIF and PNG frames of a pixel film are exact") {
    const QTemporaryDir folder;
    const Film film = movingDot();
    const QSize size(100, 60);
    writeFilm(film, folder.filePath("a.gif"), {.size = "100x60"}, Job());
    const Clip gif(folder.filePath("a.gif"));
    REQUIRE(gif.frameCount() == 12);
    CHECK(toSeconds(gif.startOf(12)) == Approx(1).margin(0.011));
    for (int frame = 0; frame < 12; ++frame) CHECK(gif.frame(frame).picture() == film.frame(frame, size));

    writeFilm(film, folder.filePath("run/a.png"), {.size = "100x60", .rate = 36}, Job());
    writeFilm(film, folder.filePath("run/a.png"), {.size = "100x60"}, Job());
    const Clip run(folder.filePath("run"));
    REQUIRE(run.frameCount() == 24);
    for (int frame = 0; frame < 24; ++frame) CHECK(run.frame(frame).picture() == film.frame(frame / 2, size));
}

TEST_CASE("A cancelled export leaves the older file as it was") {
    const QTemporaryDir folder;
    writeBytes(folder.filePath("a.mkv"), "older");
    const Job job([](double fraction, const QString&) {
        if (fraction > 0.5) throw Cancelled();
    });
    CHECK_THROWS_AS(writeFilm(movingDot(), folder.filePath("a.mkv"), {.size = "64x36"}, job), Cancelled);
    CHECK(entriesOf(folder.path()) == QStringList{"a.mkv"});
    CHECK(bytesOf(folder.filePath("a.mkv")) == "older");
}

TEST_CASE("The command writes a film of cards and a PDF with no display, and refuses what will not do") {
    const QTemporaryDir folder;
    const QString project = folder.filePath("project");
    Storyboard board;
    for (int shot = 0; shot < 13; ++shot)
        board.shots.append({.id = QString::number(shot), .frames = 2, .action = "Go."});
    Project saved;
    saved.storyboard = board;
    Store().saveAs(project, saved, Job());
    const auto film = [&](const QString& name, const QStringList& more = {}) {
        return run(QStringList{"film", project, "--out", folder.filePath(name)} + more);
    };
    const Outcome made = film("a.gif", {"--size", "160x90", "--json"});
    CHECK(made.errors == "");
    CHECK(QJsonDocument::fromJson(made.out.toUtf8())["frames"].toInt() == 26);
    CHECK(film("a.pdf").status == 0);
    CHECK(bytesOf(folder.filePath("a.pdf")).count("/Type /Page\n") == 3);

    CHECK(film("b.avi").errors.contains(".mp4, .webm"));
    CHECK(film("b.mp4", {"--size", "161x90"}).status == 2);
    CHECK(film("b.mp4", {"--size", "large"}).status == 2);
    CHECK(film("b.gif", {"--fps", "60"}).status == 2);
    CHECK(entriesOf(folder.path()) == QStringList{"a.gif", "a.pdf", "project"});
}

TEST_CASE("The sample's cutscene has footsteps and few colours, and its master is exact") {
    const QTemporaryDir folder;
    const auto store = std::make_shared<Store>();
    const QString saved = folder.filePath("sample");
    store->saveAs(saved, {}, Job());
    const Project project = withSampleFilm({}, *store, Job());
    store->save(project);
    const Film film = Projector(store).film(project);
    CHECK(film.board().shots.size() == 3);
    CHECK(film.timeOf(film.frameCount()) == std::chrono::seconds(8));
    CHECK(film.events().size() >= 16);

    const Film cold = Projector(store).film(project);
    std::vector<QImage> together(8);
    parallelFor(8, Job(), [&](int index) { together[size_t(index)] = cold.frame(12 * index, {320, 180}); });
    for (int index = 0; index < 8; ++index) CHECK(together[size_t(index)] == film.frame(12 * index, {320, 180}));

    const Outcome made = run({"film", saved, "--out", folder.filePath("a.mkv"), "--size", "320x180"});
    REQUIRE(made.errors == "");
    const QList<QImage> frames = framesOf(folder.filePath("a.mkv"), {320, 180}, 24);
    REQUIRE(frames.size() == 192);
    QSet<QRgb> colours;
    for (int frame = 0; frame < 192; frame += 7) {
        CHECK(frames[frame] == film.frame(frame / 2, {320, 180}));
        colours += coloursIn(frames[frame]);
    }
    CHECK(colours.size() <= 64);
}
