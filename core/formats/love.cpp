#include "core/formats/love.h"

#include "core/formats/engine_text.h"
#include "core/formats/pixel_art.h"
#include "core/formats/sheet_files.h"

namespace cw {
namespace {

QString luaString(const QString& text) {
    QString quoted;
    for (const QChar letter : text) {
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += letter < QChar(' ') ? '\\' + QString::number(letter.unicode()).rightJustified(3, '0') : letter;
    }
    return '"' + quoted + '"';
}

QString fieldsOf(QPoint point) {
    return QString("x = %1, y = %2").arg(point.x()).arg(point.y());
}

QString fieldsOf(const QRect& box) {
    return fieldsOf(box.topLeft()) + QString(", w = %1, h = %2").arg(box.width()).arg(box.height());
}

QString listField(const QString& key, const QStringList& items) {
    return items.isEmpty() ? QString() : ",\n        " + key + " = {" + items.join(", ") + '}';
}

QString frameLine(const Cell& cell, const CellPlace& place, QPoint pivot) {
    QStringList events, boxes, points;
    for (const QString& event : cell.marks.events) events << luaString(event);
    for (const auto& [name, box] : cell.marks.boxes) boxes << "{name = " + luaString(name) + ", " + fieldsOf(box) + '}';
    for (const auto& [name, point] : cell.marks.attachments)
        points << "{name = " + luaString(name) + ", " + fieldsOf(point) + '}';
    const QPoint origin = pivot - place.offset;
    return QString("      {page = %1, %2, ox = %3, oy = %4, seconds = %5")
               .arg(place.page + 1)
               .arg(fieldsOf(place.area))
               .arg(origin.x())
               .arg(origin.y())
               .arg(asDecimal(toSeconds(cell.duration))) +
           listField("events", events) + listField("boxes", boxes) + listField("attachments", points) + "},\n";
}

QString table(const Shipment& shipment) {
    const Sheet& sheet = shipment.sheet;
    QStringList pages;
    for (int page = 0; page < sheet.pages.size(); ++page) pages << luaString(pageStem(shipment, page) + ".png");
    QString animations;
    for (int index = 0; index < sheet.animations.size(); ++index) {
        const Animation& animation = sheet.animations[index];
        animations += "    {name = " + luaString(animation.name) + ", loops = " + (animation.loops ? "true" : "false");
        if (animation.strideSpeed) animations += ", strideSpeed = " + asDecimal(*animation.strideSpeed);
        animations += ", frames = {\n";
        for (int cell = 0; cell < animation.cells.size(); ++cell)
            animations += frameLine(animation.cells[cell], sheet.places[index][cell], sheet.pivot);
        animations += "    }},\n";
    }
    return engineTemplate("love_sheet.lua", {{"pages", pages.join(", ")},
                                             {"filter", isFiltered(shipment) ? "linear" : "nearest"},
                                             {"isPixelArt", holdsPixelArt(sheet) ? "true" : "false"},
                                             {"cell", fieldsOf(QRect(-sheet.pivot, sheet.cellSize))},
                                             {"animations", animations}});
}

}  // namespace

QList<OutputFile> loveFiles(const Shipment& shipment) {
    // With its own ending, the table of a character called "main" or "conf" is not taken for the game's file.
    const QString tableName = shipment.name + ".sheet.lua";
    return {{tableName, table(shipment).toUtf8()},
            {"cyclewright.lua", engineTemplate("love_player.lua").toUtf8()},
            {shipment.name + "_demo/main.lua",
             engineTemplate("love_demo.lua", {{"table", luaString(tableName)}}).toUtf8()}};
}

}  // namespace cw
