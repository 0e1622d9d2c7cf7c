#include "core/formats/gamemaker.h"

#include "core/base/parallel.h"
#include "core/formats/engine_notes.h"
#include "core/formats/engine_text.h"
#include "core/formats/pixel_art.h"
#include "core/media/mat_view.h"
#include "core/media/png.h"

namespace cw {
namespace {

int mostFramesOf(const Sheet& sheet) {
    return limits::pictureSide / sheet.cellSize.width();
}

/// Cut from the pages, whose clear pixels already have their neighbours' colours.
QImage stripOf(const Sheet& sheet, const QList<CellPlace>& places, const QList<int>& cells) {
    QImage strip(sheet.cellSize.width() * int(cells.size()), sheet.cellSize.height(), QImage::Format_ARGB32);
    strip.fill(0);
    for (int frame = 0; frame < cells.size(); ++frame) {
        const auto& [page, area, offset] = places[cells[frame]];
        const QRect target(offset + QPoint(frame * sheet.cellSize.width(), 0), area.size());
        matView(sheet.pages[page])(toCv(area)).copyTo(matView(strip)(toCv(target)));
    }
    return strip;
}

}  // namespace

QList<OutputFile> gameMakerFiles(const Shipment& shipment) {
    const Sheet& sheet = shipment.sheet;
    const QString folder = shipment.name + "_strips/";
    const QStringList names = animationIdentifiers(shipment);
    const QString x = QString::number(sheet.pivot.x()), y = QString::number(sheet.pivot.y());
    QString notes =
        engineTemplate("gamemaker.txt", {{"x", x}, {"y", y}, {"filter", isFiltered(shipment) ? "on" : "off"}});
    if (holdsPixelArt(sheet)) notes += engineTemplate("gamemaker_pixels.txt");
    QString script = engineTemplate("gamemaker.gml");
    QList<SteadyRate> rates;
    for (const Animation& animation : sheet.animations) {
        if (animation.cells.size() > mostFramesOf(sheet))
            throw Error(animation.name, QObject::tr("Its strip would be over %1 pixels wide.").arg(limits::pictureSide),
                        QObject::tr("Ask for fewer frames or a smaller height, or export PNG frames."));
        const SteadyRate rate = steadyRateOf(animation, mostFramesOf(sheet));
        notes += notesOn(animation, names[rates.size()], rate);
        script += QString("sprite_set_offset(%1, %2, %3);\nsprite_set_speed(%1, %4, spritespeed_framespersecond);\n")
                      .arg(names[rates.size()], x, y, asDecimal(rate.fps));
        rates << rate;
    }
    QList<OutputFile> files(names.size());
    parallelFor(int(names.size()), shipment.job, [&, strips = files.data()](int index) {
        const QList<int>& cells = rates.at(index).cells;
        strips[index] = {folder + names[index] + "_strip" + QString::number(cells.size()) + ".png",
                         pngFor(sheet, stripOf(sheet, sheet.places[index], cells), PngEffort::Fast)};
    });
    files.append({folder + "sprites.txt", notes.toUtf8()});
    files.append({folder + "sprites.gml", script.toUtf8()});
    return files;
}

QStringList gameMakerLosses(const Sheet& sheet) {
    return QStringList{QObject::tr("A strip has no speed or origin; paste sprites.gml into a script to set them.")} +
           lossesToNotes(sheet, "GameMaker", mostFramesOf(sheet));
}

}  // namespace cw
