#include "core/formats/pixel_art.h"

#include "core/media/colour_table.h"

#include <algorithm>

namespace cw {

bool holdsPixelArt(const Sheet& sheet) {
    return !sheet.animations.isEmpty() && std::ranges::all_of(sheet.animations, &Animation::isPixelArt);
}

QList<QRgb> paletteOfSheet(const Sheet& sheet) {
    QList<QRgb> palette = sheet.animations.first().palette;
    for (const Animation& animation : sheet.animations)
        for (const QRgb colour : animation.palette)
            if (!palette.contains(colour)) palette.append(colour);
    return palette;
}

bool isFiltered(const Shipment& shipment) {
    return shipment.isSmooth && !holdsPixelArt(shipment.sheet);
}

QByteArray pngFor(const Sheet& sheet, const QImage& picture, PngEffort effort) {
    return holdsPixelArt(sheet) ? encodeIndexedPng(picture, paletteOfSheet(sheet), effort) : encodePng(picture, effort);
}

QStringList pixelArtNotes(const Shipment& shipment) {
    if (!holdsPixelArt(shipment.sheet)) return {};
    QStringList notes;
    if (shipment.isSmooth) notes.append(QObject::tr("Smooth scaling is left off, since it would blur pixel art."));
    if (std::ranges::any_of(shipment.sheet.pages, [](const QImage& page) { return !ColourTable::of({page}, {}); }))
        notes.append(QObject::tr("%1 has more colours than an indexed picture holds, so it is written in full colour.")
                         .arg(shipment.name));
    return notes;
}

}  // namespace cw
