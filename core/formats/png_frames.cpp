#include "core/formats/png_frames.h"

#include "core/base/parallel.h"
#include "core/formats/engine_text.h"
#include "core/formats/pixel_art.h"
#include "core/formats/sheet_files.h"
#include "core/formats/sheet_json.h"
#include "core/media/png.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace cw {
namespace {

/// By animation, what the sheet's own JSON says of each frame, but for its place.
QHash<QString, QList<QJsonObject>> frameRecords(const Sheet& sheet) {
    QHash<QString, QList<QJsonObject>> records;
    for (int page = 0; page < sheet.pages.size(); ++page) {
        const QJsonDocument json = QJsonDocument::fromJson(sheetJson(sheet, {}, page));
        const QJsonObject keysByName = json["animations"].toObject(), frames = json["frames"].toObject();
        for (const QString& name : keysByName.keys())
            for (const QJsonValue key : keysByName[name].toArray()) {
                QJsonObject& record = records[name].emplace_back(frames[key.toString()].toObject());
                for (const char* place :
                     {"frame", "rotated", "trimmed", "spriteSourceSize", "sourceSize", "pivot", "anchor"})
                    record.remove(place);
            }
    }
    return records;
}

}  // namespace

QList<OutputFile> pngFrameFiles(const Shipment& shipment) {
    const Sheet& sheet = shipment.sheet;
    const QStringList stems = animationStems(shipment);
    const QHash<QString, QList<QJsonObject>> records = frameRecords(sheet);
    QList<OutputFile> files;
    QList<CellPlace> places;
    QJsonArray animations;
    for (int index = 0; index < stems.size(); ++index) {
        const Animation& animation = sheet.animations[index];
        QJsonArray frames;
        for (QJsonObject frame : records[animation.name]) {
            const QString name = stems[index] + '/' + numberedName(stems[index], frames.size(), animation.cells.size());
            files.append({name + ".png", {}});
            frame["file"] = files.last().name;
            frames.append(frame);
        }
        places += sheet.places[index];
        QJsonObject record = animationRecord(animation);
        record["frames"] = frames;
        animations.append(record);
    }
    // Cut from the pages, whose clear pixels already have their neighbours' colours.
    parallelFor(int(files.size()), shipment.job, [&, pictures = files.data()](int index) {
        const auto& [page, area, offset] = places.at(index);
        const QImage part = sheet.pages[page].copy(area);
        pictures[index].bytes = holdsPixelArt(sheet)
                                    ? pngFor(sheet, part.copy({-offset, sheet.cellSize}), PngEffort::Small)
                                    : encodePng(part, offset, sheet.cellSize, PngEffort::Fast);
    });
    const QJsonObject list{{"cell", QJsonObject{{"w", sheet.cellSize.width()}, {"h", sheet.cellSize.height()}}},
                           {"pivot", QJsonObject{{"x", sheet.pivot.x()}, {"y", sheet.pivot.y()}}},
                           {"animations", animations}};
    files.append({shipment.name + ".frames.json", QJsonDocument(list).toJson()});
    return files;
}

QStringList pngFrameLosses(const Sheet&) {
    return {QObject::tr("A PNG holds no time, loop flag, pivot or marks; the .frames.json file lists them.")};
}

}  // namespace cw
