#include "core/formats/unity.h"

#include "core/base/names.h"
#include "core/formats/engine_notes.h"
#include "core/formats/engine_text.h"
#include "core/formats/pixel_art.h"
#include "core/formats/sheet_files.h"

#include <QCryptographicHash>
#include <QRegularExpression>

#include <bit>

namespace cw {
namespace {

QString hashOf(const QString& text) {
    return QCryptographicHash::hash(("Cyclewright " + text).toUtf8(), QCryptographicHash::Md5).toHex();
}

/// Positive, and never 0 or one of the small numbers that Unity gives to main objects.
QString fileIdOf(const QString& text) {
    return QString::number(('1' + hashOf(text).left(15)).toLongLong(nullptr, 16));
}

/// What a sprite's ids come from: neither its place on the sheet nor the other animations.
QString spriteKey(const Animation& animation, int cell) {
    return animation.name + ' ' + QString::number(cell);
}

/// The value that the .meta of `file` has now under `key`, or else `usual`.
QString kept(const Shipment& shipment, const QString& file, const QString& key, const QString& form,
             const QString& usual) {
    const QRegularExpression line("^ *" + key + ": *(" + form + ")\\s*$", QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = line.match(QString::fromUtf8(shipment.existing(file + ".meta")));
    return match.hasMatch() ? match.captured(1) : usual;
}

/// It comes from `subject`, and so follows an asset whose file gets another name. One that Unity gave the file is kept.
QString guidOf(const Shipment& shipment, const QString& file, const QString& subject) {
    const QString ourEnding = "c1c1e0",
                  ours = hashOf(shipment.name + '/' + subject).chopped(ourEnding.size()) + ourEnding;
    const QString found = kept(shipment, file, "guid", "[0-9a-fA-F]{32}", ours);
    return found.endsWith(ourEnding) ? ours : found;
}

/// A page that is new takes what the artist set for the first, so that all frames have one size.
QString pixelsPerUnit(const Shipment& shipment, int page) {
    QString value = "100";
    for (const QString& stem :
         QStringList{shipment.name + "-1", shipment.name, pageStem(shipment, 0), pageStem(shipment, page)})
        value = kept(shipment, stem + ".png", "spritePixelsToUnits", "[0-9.]+", value);
    return value;
}

QString listOf(const QString& items) {
    return items.isEmpty() ? " []" : items;
}

/// Unity counts outlines in px from the middle of the sprite's rectangle, with y up.
QString physicsShape(const Marks& marks, QPointF middle) {
    QString outlines;
    for (const HitBox& hitBox : marks.boxes) {
        const QRectF box = QRectF(hitBox.box).translated(-middle);
        QStringList corners;
        for (const QPointF corner : {box.bottomLeft(), box.topLeft(), box.topRight(), box.bottomRight()})
            corners << QString("- {x: %1, y: %2}").arg(asDecimal(corner.x()), asDecimal(-corner.y()));
        outlines += "\n      - " + corners.join("\n        ");
    }
    return listOf(outlines);
}

QString textureMeta(const Shipment& shipment, int page, const QString& guid) {
    constexpr unsigned usualMostSize = 2048;  // px
    const Sheet& sheet = shipment.sheet;
    const QSize size = sheet.pages[page].size();
    const QStringList stems = animationStems(shipment);
    QString sprites, namesById, idsByName;
    for (int index = 0; index < sheet.animations.size(); ++index)
        for (int cell = 0; cell < sheet.places[index].size(); ++cell) {
            const auto& [itsPage, area, offset] = sheet.places[index][cell];
            if (itsPage != page) continue;
            const Animation& animation = sheet.animations[index];
            const QString name = asQuoted(stems[index] + '_' + QString::number(cell));
            const QString id = fileIdOf(spriteKey(animation, cell));
            const QPointF pivot = sheet.pivot - offset, middle = QPointF(area.width(), area.height()) / 2 - pivot;
            sprites +=
                engineTemplate("unity_sprite.yaml", {{"name", name},
                                                     {"x", QString::number(area.x())},
                                                     {"y", QString::number(size.height() - area.y() - area.height())},
                                                     {"width", QString::number(area.width())},
                                                     {"height", QString::number(area.height())},
                                                     {"pivotX", asDecimal(pivot.x() / area.width())},
                                                     {"pivotY", asDecimal(1 - pivot.y() / area.height())},
                                                     {"shape", physicsShape(animation.cells[cell].marks, middle)},
                                                     {"spriteId", hashOf(spriteKey(animation, cell))},
                                                     {"id", id}});
            namesById += "\n  - first:\n      213: " + id + "\n    second: " + name;
            idsByName += "\n      " + name + ": " + id;
        }
    const unsigned mostSize = std::bit_ceil(unsigned(std::max(size.width(), size.height())));
    return engineTemplate("unity_texture.yaml", {{"guid", guid},
                                                 {"namesById", namesById},
                                                 {"mostSize", QString::number(std::max(usualMostSize, mostSize))},
                                                 {"filter", isFiltered(shipment) ? "1" : "0"},
                                                 {"pixelsPerUnit", pixelsPerUnit(shipment, page)},
                                                 {"sprites", sprites},
                                                 {"idsByName", idsByName}});
}

QString clip(const Animation& animation, const QList<CellPlace>& places, const QString& stem,
             const QStringList& pageGuids) {
    // Keys lie on samples, where the Animation window can move them.
    const SteadyRate steady = steadyRateOf(animation);
    const double rate = steady.isExact ? steady.fps : 1000;
    QList<int> samples = roundedDurations(animation);
    for (int cell = 0; steady.isExact && cell < samples.size(); ++cell) samples[cell] = int(steady.cells.count(cell));

    QString keys, mapping, events;
    const auto addKey = [&](int sample, int cell) {
        const QString sprite = QString("{fileID: %1, guid: %2, type: 3}")
                                   .arg(fileIdOf(spriteKey(animation, cell)), pageGuids[places[cell].page]);
        keys += "\n    - time: " + asDecimal(sample / rate) + "\n      value: " + sprite;
        mapping += "\n    - " + sprite;
    };
    int sample = 0;
    for (int cell = 0; cell < samples.size(); sample += samples[cell++]) {
        addKey(sample, cell);
        for (const QString& event : animation.cells[cell].marks.events)
            events +=
                engineTemplate("unity_event.yaml", {{"time", asDecimal(sample / rate)}, {"name", asQuoted(event)}});
    }
    // A clip ends one sample after its last key.
    if (samples.last() > 1) addKey(sample - 1, int(samples.size()) - 1);
    return engineTemplate("unity_clip.yaml", {{"name", asQuoted(stem)},
                                              {"keys", keys},
                                              {"rate", asDecimal(rate)},
                                              {"mapping", mapping},
                                              {"stop", asDecimal(sample / rate)},
                                              {"loops", animation.loops ? "1" : "0"},
                                              {"events", listOf(events.isEmpty() ? "" : '\n' + events.chopped(1))}});
}

QString controller(const Shipment& shipment, const QStringList& clipGuids) {
    constexpr int statesInColumn = 8, columnPitch = 240, rowPitch = 60;  // of the Animator window
    static const QRegularExpression unfitForState(R"([./\x00-\x1f])");
    const MoveSet& animations = shipment.sheet.animations;
    QStringList names;
    QString states, children;
    for (int index = 0; index < animations.size(); ++index) {
        names << distinctName(QString(animations[index].name).replace(unfitForState, "_"), names);
        const QString id = fileIdOf(animations[index].name);
        states += engineTemplate("unity_state.yaml",
                                 {{"id", id}, {"name", asQuoted(names.last())}, {"guid", clipGuids[index]}});
        children +=
            QString("\n  - serializedVersion: 1\n    m_State: {fileID: %1}\n    m_Position: {x: %2, y: %3, z: 0}")
                .arg(id)
                .arg(columnPitch * (1 + index / statesInColumn))
                .arg(rowPitch * (index % statesInColumn));
    }
    return engineTemplate("unity_controller.yaml", {{"name", asQuoted(shipment.name)},
                                                    {"states", states},
                                                    {"children", children},
                                                    {"first", fileIdOf(animations.first().name)}});
}

}  // namespace

QList<OutputFile> unityFiles(const Shipment& shipment) {
    const Sheet& sheet = shipment.sheet;
    QList<OutputFile> files;
    QStringList pageGuids, clipGuids;
    const auto addAsset = [&](const QString& name, const QString& subject, const QString& text,
                              const QString& mainObject) {
        const QString guid = guidOf(shipment, name, subject);
        files.append({name, text.toUtf8()});
        files.append(
            {name + ".meta", engineTemplate("unity_asset.yaml", {{"guid", guid}, {"main", mainObject}}).toUtf8()});
        return guid;
    };
    for (int page = 0; page < sheet.pages.size(); ++page) {
        const QString picture = pageStem(shipment, page) + ".png";
        pageGuids << guidOf(shipment, picture, "page " + QString::number(page));
        files.append({picture + ".meta", textureMeta(shipment, page, pageGuids.last()).toUtf8()});
    }
    const QStringList stems = animationStems(shipment);
    for (int index = 0; index < stems.size(); ++index)
        clipGuids << addAsset(stems[index] + ".anim", "clip " + sheet.animations[index].name,
                              clip(sheet.animations[index], sheet.places[index], stems[index], pageGuids), "7400000");
    addAsset(shipment.name + ".controller", "controller", controller(shipment, clipGuids), "9100000");
    return files;
}

QStringList unityLosses(const Sheet& sheet) {
    QStringList losses;
    if (hasMarks(sheet, &Marks::boxes))
        losses << QObject::tr("Unity takes boxes as physics shapes, which have no names; the sheet's JSON has those.");
    if (hasMarks(sheet, &Marks::attachments))
        losses << QObject::tr("Unity's sprites have no attachment points; they are in the sheet's JSON.");
    if (sheet.pages.size() > 1)
        losses << QObject::tr("Unity knows a sprite by its page. Clips follow one that moves to another page; a scene "
                              "that names the sprite itself does not.");
    return losses;
}

}  // namespace cw
