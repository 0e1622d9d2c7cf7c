#include "core/formats/sheet_files.h"

#include "core/base/names.h"
#include "core/base/parallel.h"
#include "core/formats/pixel_art.h"
#include "core/formats/sheet_json.h"
#include "core/media/large_png.h"
#include "core/media/png.h"

namespace cw {

QString pageStem(const Shipment& shipment, int page) {
    return shipment.sheet.pages.size() == 1 ? shipment.name : shipment.name + '-' + QString::number(page + 1);
}

QStringList animationStems(const Shipment& shipment) {
    QStringList stems{shipment.name};
    for (const Animation& animation : shipment.sheet.animations) {
        // Two characters may share a folder, and each has a walk.
        const bool namesSheet = animation.name.startsWith(shipment.name + '_');
        stems.append(
            distinctName(asFileName(namesSheet ? animation.name : shipment.name + '_' + animation.name), stems));
    }
    return stems.mid(1);
}

QList<int> roundedDurations(const Animation& animation, int unitsPerSecond) {
    QList<int> durations;
    Time elapsed{};
    qint64 written = 0;
    for (const Cell& cell : animation.cells) {
        elapsed += cell.duration;
        durations.append(int(std::max<qint64>(1, std::llround(toSeconds(elapsed) * unitsPerSecond) - written)));
        written += durations.last();
    }
    return durations;
}

QList<OutputFile> sheetFiles(const Shipment& shipment) {
    const Sheet& sheet = shipment.sheet;
    const int count = int(sheet.pages.size());
    QStringList jsonNames;
    for (int page = 0; page < count; ++page) jsonNames.append(pageStem(shipment, page) + ".json");
    qint64 pixels = 0;
    for (const QImage& page : sheet.pages) pixels += qint64(page.width()) * page.height();
    // The search for the smallest PNG takes 0.1 s a megapixel on one thread. It gains far less on shaded art.
    const qint64 mostForSearch = holdsPixelArt(sheet) ? 2'000'000 : 300'000;

    std::vector<OutputFile> files(2 * size_t(count));
    // A lone page gives the progress itself.
    const Job each = count == 1 ? shipment.job : shipment.job.part(0, 0);
    parallelFor(count, shipment.job, [&](int page) {
        const QString imageName = pageStem(shipment, page) + ".png";
        const QImage& picture = sheet.pages[page];
        const PngEffort effort = pixels > mostForSearch ? PngEffort::Fast : PngEffort::Small;
        files[2 * size_t(page)] = {imageName, effort == PngEffort::Fast && !holdsPixelArt(sheet)
                                                  ? encodeLargePng(picture, each)
                                                  : pngFor(sheet, picture, effort)};
        files[2 * size_t(page) + 1] = {jsonNames.at(page), sheetJson(sheet, imageName, page, jsonNames)};
    });
    return {files.begin(), files.end()};
}

}  // namespace cw
