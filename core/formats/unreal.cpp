#include "core/formats/unreal.h"

#include "core/formats/engine_notes.h"
#include "core/formats/engine_text.h"
#include "core/formats/pixel_art.h"
#include "core/formats/sheet_files.h"
#include "core/formats/sheet_json.h"

namespace cw {

QList<OutputFile> unrealFiles(const Shipment& shipment) {
    const Sheet& sheet = shipment.sheet;
    const QStringList names = animationIdentifiers(shipment);
    QString notes = engineTemplate("unreal.txt", {{"filter", isFiltered(shipment) ? "Bi-linear" : "Nearest"}});
    QList<KeyedFrames> framesByPage(sheet.pages.size());
    for (int index = 0; index < names.size(); ++index) {
        const SteadyRate rate = steadyRateOf(sheet.animations[index]);
        notes += notesOn(sheet.animations[index], names[index], rate);
        // Create Flipbooks groups sprites by what comes before their last number.
        for (int beat = 0; beat < rate.cells.size(); ++beat) {
            const CellPlace& place = sheet.places[index][rate.cells[beat]];
            framesByPage[place.page].emplace_back(numberedName(names[index], beat, rate.cells.size()),
                                                  placeJson(sheet, place));
        }
    }
    QList<OutputFile> files{{shipment.name + ".unreal.txt", notes.toUtf8()}};
    for (int page = 0; page < sheet.pages.size(); ++page) {
        const QString stem = pageStem(shipment, page);
        files.append({stem + ".paper2dsprites",
                      atlasJson(framesByPage[page], {{"meta", pageMeta(sheet, page, stem + ".png")}})});
    }
    return files;
}

QStringList unrealLosses(const Sheet& sheet) {
    QStringList losses{
        QObject::tr("Unreal does not import frame times; give each flipbook the rate in the text file.")};
    if (const QStringList split = namesOnSeveralPages(sheet); !split.isEmpty())
        losses << QObject::tr("Unreal makes flipbooks page by page; for %1, select the sprites themselves.")
                      .arg(split.join(", "));
    return losses + lossesToNotes(sheet, "Unreal");
}

}  // namespace cw
