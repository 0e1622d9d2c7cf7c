#include "core/formats/godot.h"

#include "core/formats/engine_text.h"
#include "core/formats/pixel_art.h"
#include "core/formats/sheet_files.h"

#include <QRegularExpression>

namespace cw {
namespace {

QString rect2(QPoint corner, QSize size) {
    return QString("Rect2(%1, %2, %3, %4)").arg(corner.x()).arg(corner.y()).arg(size.width()).arg(size.height());
}

QString vector2(QPoint point) {
    return QString("Vector2(%1, %2)").arg(point.x()).arg(point.y());
}

QString metadata(const QString& key, const QStringList& items) {
    return items.isEmpty() ? QString() : "metadata/" + key + " = [" + items.join(", ") + "]\n";
}

QString metadataOf(const Marks& marks) {
    QStringList events, boxes, points;
    for (const QString& event : marks.events) events << asQuoted(event);
    for (const auto& [name, box] : marks.boxes)
        boxes << QString(R"({"name": %1, "rect": %2})").arg(asQuoted(name), rect2(box.topLeft(), box.size()));
    for (const auto& [name, point] : marks.attachments)
        points << QString(R"({"name": %1, "position": %2})").arg(asQuoted(name), vector2(point));
    return metadata("events", events) + metadata("boxes", boxes) + metadata("attachments", points);
}

QString atlasTexture(const QString& id, const CellPlace& place, QSize cellSize) {
    return QString("\n[sub_resource type=\"AtlasTexture\" id=\"%1\"]\n"
                   "atlas = ExtResource(\"%2\")\nregion = %3\nmargin = %4\nfilter_clip = true\n")
        .arg(id, QString::number(place.page + 1), rect2(place.area.topLeft(), place.area.size()),
             rect2(place.offset, cellSize - place.area.size()));
}

QString spriteFrames(const Shipment& shipment) {
    const Sheet& sheet = shipment.sheet;
    QString text = "[gd_resource type=\"SpriteFrames\" format=3]\n\n";
    for (int page = 0; page < sheet.pages.size(); ++page)
        text += QString("[ext_resource type=\"Texture2D\" path=%1 id=\"%2\"]\n")
                    .arg(asQuoted(pageStem(shipment, page) + ".png"), QString::number(page + 1));
    QStringList animations, strides;
    for (int index = 0; index < sheet.animations.size(); ++index) {
        const Animation& animation = sheet.animations[index];
        // The shortest cell counts as 1, so that the editor shows the rate and holds that the artist set.
        const double speed = 1 / toSeconds(std::ranges::min(animation.cells, {}, &Cell::duration).duration);
        QStringList frames;
        for (const Cell& cell : animation.cells) {
            const QString id = QString("f%1_%2").arg(index).arg(frames.size());
            text += atlasTexture(id, sheet.places[index][frames.size()], sheet.cellSize) + metadataOf(cell.marks);
            frames << QString(R"({"duration": %1, "texture": SubResource("%2")})")
                          .arg(asDecimal(toSeconds(cell.duration) * speed), id);
        }
        animations << QString("{\"name\": &%1, \"loop\": %2, \"speed\": %3, \"frames\": [\n%4\n]}")
                          .arg(asQuoted(animation.name), animation.loops ? "true" : "false", asDecimal(speed),
                               frames.join(",\n"));
        if (animation.strideSpeed) strides << asQuoted(animation.name) + ": " + asDecimal(*animation.strideSpeed);
    }
    text += "\n[resource]\nanimations = [" + animations.join(", ") + "]\n";
    return strides.isEmpty() ? text : text + "metadata/stride_speeds = {" + strides.join(", ") + "}\n";
}

QString scene(const Shipment& shipment) {
    static const QRegularExpression unfitForNode(R"([.:@/"%])");
    // The script is built in, so that the scene needs no file but its own frames.
    return engineTemplate("godot.tscn", {{"frames", asQuoted(shipment.name + ".tres")},
                                         {"node", asQuoted(QString(shipment.name).replace(unfitForNode, "_"))},
                                         {"script", engineTemplate("godot.gd").replace('"', "\\\"")},
                                         {"filter", isFiltered(shipment) ? "2" : "1"},
                                         {"isPixelArt", holdsPixelArt(shipment.sheet) ? "true" : "false"},
                                         {"first", asQuoted(shipment.sheet.animations.first().name)},
                                         {"offset", vector2(-shipment.sheet.pivot)}});
}

}  // namespace

QList<OutputFile> godotFiles(const Shipment& shipment) {
    return {{shipment.name + ".tres", spriteFrames(shipment).toUtf8()},
            {shipment.name + ".tscn", scene(shipment).toUtf8()}};
}

}  // namespace cw
