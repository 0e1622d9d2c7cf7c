#include "core/formats/aseprite.h"

#include "core/base/parallel.h"
#include "core/formats/aseprite_note.h"
#include "core/formats/aseprite_palette.h"
#include "core/formats/pixel_art.h"
#include "core/media/aseprite/bytes.h"
#include "core/media/aseprite/pixels.h"
#include "core/media/aseprite/stamps.h"
#include "core/media/colour_table.h"
#include "core/sprite/drawing.h"

#include <array>
#include <map>

namespace cw {
namespace {

using namespace ase;

constexpr QRgb pivotColour = 0xffffcc00, boxColour = 0xffff4040, pointColour = 0xff30c0ff, eventColour = 0xffff9020;
constexpr std::array<QRgb, 6> tagColours{0xffe8a04c, 0xff6cb86c, 0xff5c9ce0, 0xffd878a8, 0xffa888e0, 0xff58c0b8};

QList<Cell> cellsOf(const Sheet& sheet) {
    QList<Cell> cells;
    for (const Animation& animation : sheet.animations) cells += animation.cells;
    return cells;
}

/// None unless the sprite can be indexed. Its transparent colour follows the palette, whose indices so stay the same.
std::optional<ColourTable> tableOf(const Sheet& sheet) {
    if (!holdsPixelArt(sheet)) return std::nullopt;
    const std::optional<ColourTable> table = ColourTable::of(sheet.pages, paletteOfSheet(sheet) << 0);
    return table && table->entries().contains(0) ? table : std::nullopt;
}

QByteArray userData(const QString& text, QRgb colour, const QString& stamp = {}) {
    Bytes body;
    body.doubleWord((text.isEmpty() ? 0 : HasText) | (colour == 0 ? 0 : HasColour) |
                    (stamp.isEmpty() ? 0 : HasProperties));
    if (!text.isEmpty()) body.text(text);
    if (colour != 0) body.colour(colour).byte(255);
    if (!stamp.isEmpty()) body.raw(propertiesWith(stamp));
    return body.asChunk(UserDataChunk);
}

QByteArray paletteChunk(const QList<QRgb>& palette) {
    Bytes body;
    body.doubleWord(palette.size()).doubleWord(0).doubleWord(palette.size() - 1).zeros(8);
    for (const QRgb colour : palette) body.word(0).colour(colour).byte(qAlpha(colour));
    return body.asChunk(PaletteChunk);
}

Note noteOn(const Animation& animation, const Shipment& shipment, const Job& job) {
    Note note{.id = animation.id,
              .action = animation.action,
              .facing = animation.isFacingGuessed ? std::nullopt : animation.facing,
              .isMirrorCopy = animation.isMirrorCopy,
              .height = shipment.heights.value(animation.id),
              .pivot = animation.pivot,
              .fingerprint = fingerprintOf(animation, job)};
    if (animation.strideSpeed) note.stride = *animation.strideSpeed * toSeconds(animation.length());
    return note;
}

QByteArrayList tagChunks(const Shipment& shipment, const Job& job) {
    constexpr int forward = 0;
    const MoveSet& set = shipment.sheet.animations;
    Bytes body;
    body.word(set.size()).zeros(8);
    QByteArrayList notes;
    qsizetype first = 0;
    for (const Animation& animation : set) {
        const QRgb colour = tagColours[notes.size() % tagColours.size()];
        const auto done = double(notes.size()), all = double(set.size());
        body.word(first).word(first + animation.cells.size() - 1).byte(forward).word(animation.loops ? 0 : 1);
        body.zeros(6).colour(colour).zeros(1).text(animation.name);
        notes.append(userData(textOfNote(noteOn(animation, shipment, job.part(done / all, (done + 1) / all))), colour));
        first += animation.cells.size();
    }
    return QByteArrayList{body.asChunk(TagsChunk)} + notes;
}

/// `boxes` are by frame, and null where it is hidden. `pivot` is from their corners.
QByteArrayList sliceChunks(const QString& name, const QList<QRect>& boxes, std::optional<QPoint> pivot, QRgb colour) {
    Bytes keys;
    QMap<int, QRect> changes;
    for (qsizetype frame = 0; frame < boxes.size(); ++frame) {
        const QRect& box = boxes[frame];
        if (box == boxes.value(frame - 1)) continue;
        keys.doubleWord(frame).doubleWord(box.x()).doubleWord(box.y()).doubleWord(box.width()).doubleWord(box.height());
        if (pivot) keys.doubleWord(pivot->x()).doubleWord(pivot->y());
        changes[int(frame)] = box;
    }
    return {Bytes()
                .doubleWord(changes.size())
                .doubleWord(pivot ? HasPivot : 0)
                .zeros(4)
                .text(name)
                .raw(keys.all())
                .asChunk(SliceChunk),
            userData({}, colour, pivot.value_or(QPoint()).isNull() ? stampOfKeys(changes) : QString())};
}

/// A slice for each name, and more where one cell uses a name twice.
QByteArrayList markChunks(const QList<Cell>& cells, QPoint pivot) {
    struct Track {
        QString name;
        bool isPoint = false;
        QList<QRect> boxes;
    };
    QList<Track> tracks;
    for (qsizetype frame = 0; frame < cells.size(); ++frame) {
        const auto place = [&](const QString& name, bool isPoint, const QRect& box) {
            const auto isFree = [&](const Track& track) {
                return track.name == name && track.isPoint == isPoint && track.boxes[frame].isNull();
            };
            const qsizetype index = std::find_if(tracks.cbegin(), tracks.cend(), isFree) - tracks.cbegin();
            if (index == tracks.size()) tracks.append({name, isPoint, QList<QRect>(cells.size())});
            tracks[index].boxes[frame] = box.translated(pivot);
        };
        for (const HitBox& hitBox : cells[frame].marks.boxes) place(hitBox.name, false, hitBox.box);
        for (const Attachment& attachment : cells[frame].marks.attachments)
            place(attachment.name, true, {attachment.point, QSize(1, 1)});
    }
    QByteArrayList chunks;
    for (const Track& track : std::as_const(tracks))
        chunks += track.isPoint ? sliceChunks(track.name, track.boxes, QPoint(), pointColour)
                                : sliceChunks(track.name, track.boxes, {}, boxColour);
    return chunks;
}

/// For each frame. Linked cels share their user data, so only those with the same events and no stamp are linked.
QList<QByteArrayList> celChunks(const QList<Cell>& cells, int layer, const std::optional<ColourTable>& table,
                                bool areStamped, const Job& job) {
    struct Packed {
        QRect box;
        QByteArray pixels;
    };
    std::vector<Packed> packed(cells.size());
    parallelFor(int(cells.size()), job, [&](int frame) {
        Patch cel = celOf(cells[frame]);
        // An event needs a cel to be written on.
        if (cel.picture.isNull() && !cells[frame].marks.events.isEmpty()) cel.picture = onCanvas({}, {0, 0, 1, 1});
        if (cel.picture.isNull()) return;
        packed[frame] = {cel.box(), table ? packedPixels(table->indicesOf(cel.picture)) : packedPixels(cel.picture)};
    });
    QList<QByteArrayList> chunks(cells.size());
    std::map<std::tuple<int, int, int, QByteArray, QByteArray>, qsizetype> firstFrames;
    for (qsizetype frame = 0; frame < cells.size(); ++frame) {
        const auto& [box, pixels] = packed[frame];
        if (pixels.isEmpty()) continue;
        const QString events = textOfEvents(cells[frame].marks.events);
        const QByteArray data =
            userData(events, events.isEmpty() ? 0 : eventColour, areStamped ? QString::number(frame) : QString());
        const auto [first, isNew] = firstFrames.try_emplace({box.x(), box.y(), box.width(), data, pixels}, frame);
        Bytes body;
        body.word(layer).word(box.x()).word(box.y()).byte(255).word(isNew ? PackedCel : LinkedCel).zeros(7);
        isNew ? body.word(box.width()).word(box.height()).raw(pixels) : body.word(first->second);
        chunks[frame].append(body.asChunk(CelChunk));
        if (isNew && (areStamped || !events.isEmpty())) chunks[frame].append(data);
    }
    return chunks;
}

QByteArray layerChunk(const QString& name, int flags) {
    return Bytes().word(flags).zeros(10).byte(255).zeros(3).text(name).asChunk(LayerChunk);
}

QByteArray frameOf(const QByteArrayList& chunks, int milliseconds) {
    const QByteArray body = chunks.join();
    Bytes frame;
    frame.doubleWord(frameHeaderBytes + body.size()).word(frameMark).word(std::min<qint64>(chunks.size(), largestWord));
    return frame.word(milliseconds).zeros(2).doubleWord(chunks.size()).raw(body).all();
}

}  // namespace

QList<OutputFile> asepriteFiles(const Shipment& shipment) {
    return {asepriteFile(shipment, {}, {})};
}

OutputFile asepriteFile(const Shipment& shipment, const QString& hiddenName, const QList<Cell>& hidden) {
    constexpr int sRgbProfile = 1;
    const Sheet& sheet = shipment.sheet;
    const QList<Cell> cells = cellsOf(sheet);
    const QString name = shipment.name + ".aseprite";
    if (cells.size() > largestWord)
        throw Error(name, QObject::tr("An Aseprite file holds at most %1 frames.").arg(largestWord),
                    QObject::tr("Leave some animations out of the move set."));
    QList<int> durations;
    for (const Animation& animation : sheet.animations) durations += millisecondsOf(animation);
    const std::optional<ColourTable> table = hidden.isEmpty() ? tableOf(sheet) : std::nullopt;
    const QList<QRgb> palette = table ? table->entries() : paletteOf(cells);
    const int depth = table ? 8 : 32, clearIndex = int(palette.indexOf(0));

    QByteArrayList opening{Bytes().word(sRgbProfile).zeros(14).asChunk(ProfileChunk), paletteChunk(palette)};
    opening += tagChunks(shipment, shipment.job.part(0, 0.3));
    opening += layerChunk(shipment.name, Visible | Editable);
    if (!hidden.isEmpty()) opening += layerChunk(hiddenName, Editable);
    opening += sliceChunks(pivotSliceName, {QRect({}, sheet.cellSize)}, sheet.pivot, pivotColour);
    const QByteArrayList marks = markChunks(cells, sheet.pivot);
    opening += marks;
    QList<QByteArrayList> chunks = celChunks(cells, 0, table, !marks.isEmpty(), shipment.job.part(0.3, 1));
    const QList<QByteArrayList> unseen = celChunks(hidden, 1, table, false, shipment.job.part(1, 1));
    for (qsizetype frame = 0; frame < unseen.size(); ++frame) chunks[frame] += unseen[frame];
    chunks.first() = opening + chunks.first();
    QByteArray frames;
    for (qsizetype frame = 0; frame < cells.size(); ++frame) frames += frameOf(chunks[frame], durations[frame]);

    Bytes file;
    file.doubleWord(fileHeaderBytes + frames.size()).word(fileMark).word(cells.size());
    file.word(sheet.cellSize.width()).word(sheet.cellSize.height()).word(depth).doubleWord(LayersHaveOpacity);
    file.word(durations.first()).zeros(8).byte(clearIndex).zeros(3).word(palette.size()).byte(1).byte(1);
    return {name, file.zeros(fileHeaderBytes - int(file.all().size())).raw(frames).all()};
}

QStringList asepriteLosses(const Sheet& sheet) {
    const QList<Cell> cells = cellsOf(sheet);
    QStringList losses;
    if (std::ranges::max(cells, {}, &Cell::duration).duration > std::chrono::milliseconds(largestWord))
        losses.append(QObject::tr("Aseprite holds a frame for at most 65.5 s, so longer holds are cut to that."));
    if (cells.size() > limits::clipFrames ||
        (cells.size() > 1 && std::max(sheet.cellSize.width(), sheet.cellSize.height()) > limits::clipSide))
        losses.append(QObject::tr("The Aseprite file is over the limit of %1 frames or %2 px a side, so it cannot be "
                                  "imported again.")
                          .arg(limits::clipFrames)
                          .arg(limits::clipSide));
    return losses;
}

}  // namespace cw
