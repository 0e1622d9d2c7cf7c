#include "core/project/story_json.h"

#include "core/project/project_members.h"
#include "core/story/edits.h"
#include "core/story/words.h"

namespace cw::json {
namespace {

constexpr Number<int> framesOfShot{0, mostShotFrames};
constexpr Number<int> framesOfSound{0, mostSoundFrames};
constexpr Number<double> loudness{0, mostVolume};

struct Sides {
    int most;  // px

    [[nodiscard]] QJsonValue write(QSize size) const { return QJsonArray{size.width(), size.height()}; }
    void read(const QJsonValue& json, QSize& size) const {
        const QJsonArray array = json.toArray();
        if (array.size() != 2) throw Fault{QObject::tr("a list of %1 numbers").arg(2)};
        Number<int>{1, most}.read(array[0], size.rwidth());
        Number<int>{1, most}.read(array[1], size.rheight());
    }
};

struct Argb {
    [[nodiscard]] QJsonValue write(QRgb colour) const { return QColor::fromRgba(colour).name(QColor::HexArgb); }
    void read(const QJsonValue& json, QRgb& colour) const {
        const QColor named = QColor::fromString(json.toString());
        if (!named.isValid()) throw Fault{QObject::tr("a colour such as #ff203040")};
        colour = named.rgba();
    }
};

/// As text, since a list would take a line for each.
struct Cells {
    [[nodiscard]] QJsonValue write(const QList<int>& cells) const {
        QStringList numbers;
        for (const int cell : cells) numbers.append(QString::number(cell));
        return numbers.join(' ');
    }
    void read(const QJsonValue& json, QList<int>& cells) const {
        QString text;
        Text().read(json, text);
        for (const QStringView number : QStringView(text).split(u' ', Qt::SkipEmptyParts)) {
            bool isNumber = false;
            cells.append(number.toInt(&isNumber));
            if (!isNumber || cells.last() < -1) throw Fault{QObject::tr("tiles' numbers, with spaces between")};
        }
    }
};

/// For a list that is not empty by default.
template <class Form> struct Anew : ListOf<Form> {
    template <class T> void read(const QJsonValue& json, QList<T>& items) const {
        items.clear();
        ListOf<Form>::read(json, items);
    }
};

struct Keys : Anew<Struct> {
    void read(const QJsonValue& json, QList<SceneKey>& keys) const {
        Anew::read(json, keys);
        if (keys.isEmpty() || std::ranges::adjacent_find(keys, std::greater(), &SceneKey::frame) != keys.end())
            throw Fault{QObject::tr("at least one key, in the order of their frames")};
    }
};

/// Leaves out a member that has its default, which keeps a board of many shots short and quick to save.
template <class Io, class T, class Form>
void unless(Io& io, const char* key, T& value, const std::type_identity_t<T>& usual, const Form& form) {
    if (std::is_same_v<Io, Reader> || value != usual) io.ifPresent(key, value, form);
}

template <class Item> void requireOwnIds(const QList<Item>& items, const QString& place, QSet<QString> ids = {}) {
    for (qsizetype index = 0; index < items.size(); ++index) {
        if (ids.contains(items[index].id))
            throw Fault{QObject::tr("an id that nothing else has"), QString("%1/%2/id").arg(place).arg(index)};
        ids.insert(items[index].id);
    }
}

void requireSound(const Storyboard& board) {
    if (board.shots.size() > mostShots) throw Fault{QObject::tr("at most %1 shots").arg(mostShots), "/shots"};
    requireOwnIds(board.scenes, "/scenes");
    requireOwnIds(board.shots, "/shots");
    requireOwnIds(board.sound.tracks, "/sound/tracks");
    QSet<QString> cues;
    for (qsizetype index = 0; index < board.sound.tracks.size(); ++index) {
        requireOwnIds(board.sound.tracks[index].cues, QString("/sound/tracks/%1/cues").arg(index), cues);
        for (const SoundCue& cue : board.sound.tracks[index].cues) cues.insert(cue.id);
    }
}

template <class Item> void readUnderstood(const QJsonValue& list, QList<Item>& items) {
    QSet<QString> ids;
    for (const QJsonValue json : list.toArray()) {
        Item item;
        try {
            Struct().read(json, item);
        } catch (const Fault&) {
            continue;
        }
        if (ids.contains(item.id) || items.size() == mostShots) continue;
        ids.insert(item.id);
        items.append(item);
    }
}

}  // namespace

template <class Io> void members(Io& io, SceneKey& key) {
    io("frame", key.frame, Number<int>{0, mostStoryFrame});
    io("place", key.place, Numbers());
    unless(io, "flipped", key.isFlipped, false, Flag());
    unless(io, "quarterTurns", key.quarterTurns, 0, Number<int>{-farthest, farthest});
    unless(io, "shown", key.isShown, true, Flag());
    unless(io, "animation", key.animation, {}, IdOrNone());
}

template <class Io> void members(Io& io, TileGrid& grid) {
    io("tile", grid.tile, Sides{limits::pictureSide});
    io("columns", grid.columns, Number<int>{0, limits::pictureSide});
    io("cells", grid.cells, Cells());
    if (std::is_same_v<Io, Reader> && grid.columns == 0 && !grid.cells.isEmpty())
        throw Fault{QObject::tr("a number from %1 to %2").arg(1).arg(limits::pictureSide), "/columns"};
}

template <class Io> void members(Io& io, SceneLayer& layer) {
    io("id", layer.id, IdOrNone());
    io("name", layer.name, Text());
    io("kind", layer.kind, Word{{"picture", "tiles", "sprite"}});
    unless(io, "asset", layer.asset, {}, IdOrNone());
    unless(io, "grid", layer.grid, {}, Struct());
    io("repeats", layer.repeats, Flag());
    io("parallax", layer.parallax, Number<double>{-100, 100});
    unless(io, "level", layer.isLevel, false, Flag());
    io("dimming", layer.dimming, Number<double>{0, 1});
    io("keys", layer.keys, Keys());
}

template <class Io> void members(Io& io, PixelScene& scene) {
    io("backdrop", scene.backdrop, Argb());
    io("layers", scene.layers, ListOf{Struct()});
    io("camera", scene.camera, Keys());
}

template <class Io> void members(Io& io, SpokenLine& line) {
    io("speaker", line.speaker, Text());
    io("words", line.words, Text());
}

template <class Io> void members(Io& io, StoryShot& shot) {
    io("id", shot.id, Id());
    io("scene", shot.scene, IdOrNone());
    io("beat", shot.beat, Word{wordsOf(beatChoices())});
    io("frames", shot.frames, Number<int>{1, mostShotFrames});
    io("action", shot.action, Text());
    unless(io, "dialogue", shot.dialogue, {}, ListOf{Struct()});
    io("framing", shot.framing, Word{wordsOf(framingChoices())});
    io("camera", shot.cameraMove, Word{wordsOf(cameraMoveChoices())});
    unless(io, "cast", shot.cast, {}, ListOf{Text()});
    unless(io, "notes", shot.notes, {}, Text());
    unless(io, "composed", shot.isComposed, false, Flag());
    unless(io, "pixels", shot.pixels, {}, Struct());
    unless(io, "panel", shot.panel, {}, IdOrNone());
    unless(io, "take", shot.take, {}, IdOrNone());
    unless(io, "endsOnNextPanel", shot.endsOnNextPanel, false, Flag());
    unless(io, "skipped", shot.skipped, 0, Number<int>{0, mostStoryFrame});
    unless(io, "fadeIn", shot.fadeIn, 0, framesOfShot);
    unless(io, "fadeOut", shot.fadeOut, 0, framesOfShot);
    unless(io, "title", shot.title, {}, Text());
    unless(io, "takeVolume", shot.takeVolume, 1, loudness);
    unless(io, "origin", shot.origin, {}, Text());
    unless(io, "leftScript", shot.hasLeftScript, false, Flag());
    unless(io, "kin", shot.kin, {}, ListOf{Id()});
}

template <class Io> void members(Io& io, StoryScene& scene) {
    io("id", scene.id, Id());
    io("heading", scene.heading, Text());
    unless(io, "number", scene.number, {}, Text());
    unless(io, "synopsis", scene.synopsis, {}, Text());
}

template <class Io> void members(Io& io, SoundSource& source) {
    io("asset", source.asset, IdOrNone());
    io("chip", source.chip, Options());
}

template <class Io> void members(Io& io, SoundCue& cue) {
    io("id", cue.id, Id());
    io("name", cue.name, Text());
    io("source", cue.source, Struct());
    io("shot", cue.shot, IdOrNone());
    io("frame", cue.frame, Number<int>{0, mostShots * mostShotFrames});
    io("frames", cue.frames, framesOfSound);
    io("skipped", cue.skipped, framesOfSound);
    io("loops", cue.loops, Flag());
    io("volume", cue.volume, loudness);
    io("fadeIn", cue.fadeIn, framesOfSound);
    io("fadeOut", cue.fadeOut, framesOfSound);
}

template <class Io> void members(Io& io, SoundTrack& track) {
    io("id", track.id, Id());
    io("name", track.name, Text());
    io("volume", track.volume, loudness);
    io("muted", track.isMuted, Flag());
    io("cues", track.cues, ListOf{Struct()});
}

template <class Io> void members(Io& io, EventSound& sound) {
    io("event", sound.event, Text());
    io("source", sound.source, Struct());
    io("volume", sound.volume, loudness);
}

template <class Io> void members(Io& io, Soundtrack& sound) {
    io("tracks", sound.tracks, ListOf{Struct()});
    io("events", sound.events, Anew<Struct>());
}

template <class Io> void members(Io& io, Storyboard& board) {
    io.ifPresent("title", board.title, Text());
    io.ifPresent("script", board.script, Text());
    io.ifPresent("scenes", board.scenes, ListOf{Struct()});
    io.ifPresent("shots", board.shots, ListOf{Struct()});
    io.ifPresent("rate", board.rate, Number<int>{1, mostStoryRate});
    io.ifPresent("nativeSize", board.nativeSize, Sides{limits::clipSide});
    io.ifPresent("font", board.font, IdOrNone());
    io.ifPresent("subtitles", board.showsSubtitles, Flag());
    io.ifPresent("sound", board.sound, Struct());
    io.ifPresent("comparedShots", board.comparedShots, Number<int>{0, mostShots});
}

QJsonValue StoryForm::write(const Boxed<Storyboard>& board) const {
    return Struct().write(*board);
}

void StoryForm::read(const QJsonValue& json, Boxed<Storyboard>& board) const {
    Storyboard read;
    Struct().read(json, read);
    requireSound(read);
    board = std::move(read);
}

void readUnderstoodStory(const QJsonValue& json, Boxed<Storyboard>& board) {
    const QJsonObject object = json.toObject();
    Storyboard story;
    const auto tryToAdd = [&](const auto& read) {
        Storyboard next = story;
        try {
            read(next);
            requireSound(next);
        } catch (const Fault&) {
            return;
        }
        story = next;
    };
    for (const QString& key : object.keys())
        if (key != "scenes" && key != "shots")
            tryToAdd([&](Storyboard& next) { Struct().read(QJsonObject{{key, object[key]}}, next); });
    if (story.sound.tracks.isEmpty())
        tryToAdd([&](Storyboard& next) { readUnderstood(json["sound"]["tracks"], next.sound.tracks); });
    readUnderstood(object["scenes"], story.scenes);
    readUnderstood(object["shots"], story.shots);
    board = std::move(story);
}

}  // namespace cw::json

namespace cw {

QMap<QString, QStringList> assetsOfStory(const Boxed<Storyboard>& board) {
    QMap<QString, QStringList> needers;
    const auto add = [&](const QString& asset, const QString& needer) {
        if (!asset.isEmpty() && !needers[asset].endsWith(needer)) needers[asset].append(needer);
    };
    for (qsizetype index = 0; index < board->shots.size(); ++index) {
        const StoryShot& shot = board->shots[index];
        const QString name = QObject::tr("shot %1").arg(index + 1);
        add(shot.panel, name);
        add(shot.take, name);
        for (const SceneLayer& layer : shot.pixels.layers) add(layer.asset, name);
    }
    add(board->font, QObject::tr("the film's titles"));
    for (const SoundTrack& track : board->sound.tracks)
        for (const SoundCue& cue : track.cues) add(cue.source.asset, QObject::tr("the track \"%1\"").arg(track.name));
    for (const EventSound& sound : board->sound.events)
        add(sound.source.asset, QObject::tr("the event \"%1\"").arg(sound.event));
    return needers;
}

}  // namespace cw
