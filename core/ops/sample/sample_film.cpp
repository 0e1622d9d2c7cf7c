#include "core/ops/sample/sample_film.h"

#include "core/base/safe_files.h"
#include "core/ops/tagged_file.h"
#include "core/project/edits.h"
#include "core/project/store.h"
#include "core/recipe/study.h"
#include "core/story/scene/scene_edits.h"

#include <QDir>
#include <QTemporaryDir>

namespace cw {
namespace {

using Kind = SceneLayer::Kind;

constexpr int rate = 12;
constexpr int ground = 148;  // px from the top of the screen

/// Each letter stands for the tile at its place here: turf, soil, then a bridge, water and plants.
constexpr QStringView tileLetters = u"=#][ox)(_-+~wv*m";

TileGrid gridOf(const QStringList& rows) {
    TileGrid grid{.columns = int(rows.first().size())};
    for (const QChar letter : rows.join(QString())) grid.cells.append(int(tileLetters.indexOf(letter)));
    return grid;
}

class Director {
public:
    Director(Project project, Store& store, const Job& job)
        : m_project(std::move(project)), m_store(store), m_job(job) {}

    Project make() {
        castFox();
        const QString scene = newId();
        Storyboard board{.title = QObject::tr("The Way Home"),
                         .scenes = {{scene, QObject::tr("EXT. PINE FOREST - DUSK")}},
                         .shots = {opening(), crossing(), homecoming()},
                         .rate = rate};
        for (StoryShot& shot : board.shots) {
            shot.id = newId();
            shot.scene = scene;
            shot.cast = {foxName()};
            shot.isComposed = true;
        }
        board.shots.first().title = board.title;
        addSounds(board);
        m_project.storyboard = board;
        return m_project;
    }

private:
    static constexpr int litFrame = 10, jumpFrame = 12;  // of the last shot

    static QString foxName() { return QObject::tr("Pixel fox"); }

    QString assetOf(const QString& file) {
        if (m_assets.contains(file)) return m_assets.value(file);
        constexpr qint64 mostBytes = 1 << 20;
        const QTemporaryDir scratch;
        if (!scratch.isValid()) throw cannotWrite(QDir::tempPath(), scratch.errorString());
        const QString path = scratch.filePath(file);
        writeAtomically(path, readWhole(":/sample/film/" + file, mostBytes));
        const Clip clip(path);
        const Asset record{
            .name = file, .origin = Asset::Origin::Sample, .size = clip.size(), .frameCount = clip.frameCount()};
        return *m_assets.insert(file, m_store.addAsset(record, {path}, m_job.part(1, 1)).asset.id);
    }

    void castFox() {
        const QString source = assetOf("pixel-fox.aseprite");
        const auto clip = std::make_shared<const Clip>(m_store.assets().pathOf(source));
        const Cutouts cutouts(std::make_shared<const Study>(clip, Matte(), m_job), {});
        const Character fox{newId(), foxName()};
        m_project = withCharacter(m_project, fox);
        for (const Tagged& tagged : taggedIn(cutouts, {}, m_job)) {
            AnimationEntry entry = tagged.entry;
            entry.id = newId();
            entry.character = fox.id;
            entry.source = source;
            entry.recipe.facing = Direction::East;
            constexpr int landing = 9;  // the jump's pick
            QList<Pick>& picks = entry.recipe.picks;
            if (entry.name == "walk") picks[0].marks.events = picks[picks.size() / 2].marks.events = {"footstep"};
            if (entry.name == "jump") picks[landing].marks.events = {"footstep"};
            m_moves.insert(entry.name, entry.id);
            m_project = withAnimation(m_project, entry);
        }
    }

    SceneLayer picture(const QString& name, const QString& file, QPoint place, double parallax = 1) {
        return {.name = name, .asset = assetOf(file + ".png"), .parallax = parallax, .keys = {{.place = place}}};
    }

    SceneLayer tiles(const QString& name, QPoint place, const QStringList& rows) {
        SceneLayer layer = picture(name, "tiles", place);
        layer.kind = Kind::Tiles;
        layer.grid = gridOf(rows);
        return layer;
    }

    SceneLayer fox(const QList<SceneKey>& keys) const {
        return {.name = foxName(), .kind = Kind::Sprite, .keys = keys};
    }

    /// At the pace of its stride, so that its feet do not slide.
    SceneLayer walkingFox(int from, int frames) const {
        const Recipe& walk = m_project.animation(m_moves["walk"])->recipe;
        const int way = qRound(walk.stride.value_or(0) * walk.height / toSeconds(walk.length()) * frames / rate);
        return fox({{.place = {from, ground}, .animation = m_moves["walk"]},
                    {.frame = frames, .place = {from + way, ground}, .animation = m_moves["walk"]}});
    }

    SceneLayer firefly(const QList<SceneKey>& keys) {
        SceneLayer layer = picture(QObject::tr("Firefly"), "firefly", {});
        layer.keys = keys;
        return layer;
    }

    /// The forest as it is `along` px down the path, round the shot's own layers.
    PixelScene inForest(int along, const QList<SceneLayer>& own) {
        constexpr QRgb night = 0xff171738;
        PixelScene scene{night};
        const auto addPlane = [&](const QString& name, const QString& file, int top, double parallax, double dimming) {
            SceneLayer layer = picture(name, file, {-qRound(along * parallax), top}, parallax);
            layer.repeats = true;
            layer.dimming = dimming;
            scene = withLayer(scene, layer);
        };
        addPlane(QObject::tr("Sky"), "sky", -34, 0.15, 0);
        addPlane(QObject::tr("Mountains"), "mountains", 66, 0.25, 0);
        addPlane(QObject::tr("Far pines"), "far-pines", 100, 0.45, 0);
        addPlane(QObject::tr("Near pines"), "near-pines", 80, 0.7, 0);
        for (const SceneLayer& layer : own) scene = withLayer(scene, layer);
        addPlane(QObject::tr("Ferns"), "ferns", 152, 1.5, 0.45);
        return scene;
    }

    StoryShot opening() {
        constexpr int frames = 36;
        const QStringList path{"v *  m  v   *v  m  * ", "=#==#=##=#==#=#==#=#=", "oxooxxoxoxxooxoxoxxox"};
        StoryShot shot{.beat = StoryShot::Beat::Establish,
                       .frames = frames,
                       .action =
                           QObject::tr("A firefly sinks from the evening sky. On the path below, a fox follows it."),
                       .framing = StoryShot::Framing::Wide,
                       .cameraMove = StoryShot::CameraMove::TiltDown,
                       .fadeIn = 4};
        shot.pixels = inForest(0, {picture(QObject::tr("Oak"), "oak", {-58, ground - 150}),
                                   tiles(QObject::tr("Ground"), {0, ground - 16}, path), walkingFox(-10, frames),
                                   firefly({{0, {40, -50}},
                                            {5, {66, -30}},
                                            {10, {96, -36}},
                                            {15, {122, 0}},
                                            {21, {140, 76}},
                                            {26, {160, 98}},
                                            {31, {178, 88}},
                                            {36, {198, 96}}})});
        // More keys at each end ease the move.
        shot.pixels.camera = {{7, {0, -120}}, {10, {0, -114}}, {13, {0, -96}},
                              {21, {0, -24}}, {24, {0, -6}},   {27, {0, 0}}};
        return shot;
    }

    StoryShot crossing() {
        constexpr int frames = 28;
        SceneLayer river = tiles(QObject::tr("River"), {0, ground + 10}, {"~w~ww", "w~w~~"});
        river.repeats = true;
        river.keys.append({frames, {-frames / 2, ground + 10}});
        const QStringList banks{" *v m+-+-+-+-+-+-+v  *m v  *",
                                "=#==#]___________[=#==#=#=#=", "oxoox)           (oxxoxooxox"};
        StoryShot shot{.frames = frames,
                       .action = QObject::tr("The fox hurries after it, over the old bridge."),
                       .dialogue = {{foxName(), QObject::tr("Wait for me, little light!")}},
                       .framing = StoryShot::Framing::Full,
                       .cameraMove = StoryShot::CameraMove::Follow};
        shot.pixels =
            inForest(380, {river, tiles(QObject::tr("Bridge"), {0, ground - 16}, banks), walkingFox(130, frames),
                           firefly({{0, {184, 84}},
                                    {5, {208, 70}},
                                    {10, {234, 84}},
                                    {15, {258, 66}},
                                    {20, {284, 80}},
                                    {frames, {326, 64}}})});
        const auto walker = std::ranges::find(std::as_const(shot.pixels.layers), Kind::Sprite, &SceneLayer::kind);
        shot.pixels = withCameraFollowing(shot.pixels, walker->id, 0, frames);
        return shot;
    }

    StoryShot homecoming() {
        const QPoint house(116, ground - 136), lantern = house + QPoint(20, 69);
        SceneLayer dark = picture(QObject::tr("House"), "house", house);
        SceneLayer lit = picture(QObject::tr("House, lit"), "lit-house", house);
        dark.keys.append({.frame = litFrame, .place = house, .isShown = false});
        lit.keys = {{.place = house, .isShown = false}, {litFrame, house}};
        constexpr int arrival = 8, landed = jumpFrame + 13;  // frames
        SceneLayer walker = walkingFox(50, arrival);
        const QPoint stand = walker.keys.last().place;
        walker.keys.last().animation = m_moves["idle"];
        walker.keys += {{.frame = jumpFrame, .place = stand, .animation = m_moves["jump"]},
                        {.frame = landed, .place = stand, .animation = m_moves["idle"]}};
        const QStringList garden{"*v m   v *m *    v*m", "=#==#=##=#==#=#==#=#", "oxooxxoxoxxooxoxoxxo"};
        StoryShot shot{.beat = StoryShot::Beat::React,
                       .frames = 32,
                       .action =
                           QObject::tr("It settles in the lantern, and the house lights up. The fox jumps for joy."),
                       .framing = StoryShot::Framing::Wide,
                       .fadeOut = 5};
        shot.pixels = inForest(1560, {dark, lit, tiles(QObject::tr("Ground"), {0, ground - 16}, garden), walker,
                                      firefly({{0, {104, 74}},
                                               {4, {118, 56}},
                                               {7, {130, 62}},
                                               {litFrame - 1, lantern},
                                               {.frame = litFrame, .place = lantern, .isShown = false}})});
        return shot;
    }

    static void addSounds(Storyboard& board) {
        constexpr int takeOff = jumpFrame + 3;
        const auto cue = [](const QString& name, const QString& kind, const QString& shot, int frame) {
            return SoundCue{newId(), name, {.chip = {.kind = kind}}, shot, frame};
        };
        SoundCue tune = cue(QObject::tr("Walking tune"), "bright-music", {}, 0);
        tune.loops = true;
        tune.fadeOut = board.shots.last().fadeOut;
        const QString last = board.shots.last().id;
        const QList<SoundCue> effects{cue(QObject::tr("Lantern"), "coin", last, litFrame),
                                      cue(QObject::tr("Jump"), "jump", last, takeOff)};
        board.sound.tracks.append({.id = newId(), .name = QObject::tr("Music"), .volume = 0.6, .cues = {tune}});
        board.sound.tracks.append({.id = newId(), .name = QObject::tr("Effects"), .cues = effects});
    }

    Project m_project;
    Store& m_store;
    const Job& m_job;
    QHash<QString, QString> m_assets;  // ids, by file name
    QHash<QString, QString> m_moves;   // the same, by the animation's name
};

}  // namespace

Project withSampleFilm(Project project, Store& store, const Job& job) {
    return Director(std::move(project), store, job).make();
}

}  // namespace cw
