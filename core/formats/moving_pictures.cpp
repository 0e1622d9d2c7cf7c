#include "core/formats/moving_pictures.h"

#include "core/formats/pixel_art.h"
#include "core/formats/sheet_files.h"
#include "core/media/colour_table.h"
#include "core/media/moving/moving_picture.h"

#include <cmath>

namespace cw {
namespace {

struct Showing {
    int cell;
    qint64 units;
};

/// The running total is rounded, so no error builds up. Cells that are too brief for the format pool their time,
/// and the longest of them shows: the pace is kept, and frames are left out.
QList<Showing> showingsOf(const Animation& animation, const DelayRule& rule) {
    const auto unitsIn = [&](Time time) { return qint64(std::llround(toSeconds(time) * rule.unitsPerSecond)); };
    const QList<Cell>& cells = animation.cells;
    const qint64 total = std::max<qint64>(unitsIn(animation.length()), rule.least);
    QList<Showing> showings;
    Time elapsed{};
    qint64 start = 0;
    for (int cell = 0, longest = 0; cell < cells.size(); ++cell) {
        const bool isLast = cell + 1 == cells.size();
        // What plays once stays on its last pose.
        if (cells[cell].duration > cells[longest].duration || (isLast && !animation.loops)) longest = cell;
        const qint64 end = isLast ? total : unitsIn(elapsed += cells[cell].duration);
        if (!isLast && std::min(end - start, total - end) < rule.least) continue;
        showings.append({longest, end - start});
        start = end;
        longest = cell + 1;
    }
    return showings;
}

MovingPicture movingPictureOf(const Animation& animation, const DelayRule& rule) {
    MovingPicture moving{animation.name, {}, {}, animation.loops};
    if (animation.isPixelArt) moving.palette = animation.palette;
    for (auto [cell, units] : showingsOf(animation, rule))
        for (qint64 parts = (units + rule.most - 1) / rule.most; parts > 0; --parts) {
            moving.pictures.append(animation.cells[cell].picture);
            moving.delays.append(int(units / parts));
            units -= moving.delays.last();
        }
    return moving;
}

QList<OutputFile> filesOf(const Shipment& shipment, const char* ending, const DelayRule& rule,
                          QByteArray (*encode)(const MovingPicture&, const Job&)) {
    const QStringList stems = animationStems(shipment);
    const double share = 1 / double(stems.size());
    QList<OutputFile> files;
    for (int index = 0; index < stems.size(); ++index)
        files.append({stems[index] + ending, encode(movingPictureOf(shipment.sheet.animations[index], rule),
                                                    shipment.job.part(index * share, (index + 1) * share))});
    return files;
}

QStringList lossesOf(const Sheet& sheet, const QString& format, const DelayRule& rule) {
    QStringList losses{QObject::tr("%1 holds no pivot, events or boxes; the sheet's JSON has them.").arg(format)},
        thinned;
    for (const Animation& animation : sheet.animations)
        if (showingsOf(animation, rule).size() < animation.cells.size()) thinned.append(animation.name);
    if (!thinned.isEmpty())
        losses.append(QObject::tr("%1 shows no frame for under %2 ms, so frames of %3 are left out to keep the pace.")
                          .arg(format, QString::number(rule.least * 1000 / rule.unitsPerSecond), thinned.join(", ")));
    return losses;
}

}  // namespace

QList<OutputFile> gifFiles(const Shipment& shipment) {
    return filesOf(shipment, ".gif", gifDelays, encodeGif);
}

QList<OutputFile> apngFiles(const Shipment& shipment) {
    return filesOf(shipment, ".apng", apngDelays, encodeApng);
}

QList<OutputFile> webpFiles(const Shipment& shipment) {
    return filesOf(shipment, ".webp", webpDelays, encodeWebp);
}

QStringList gifLosses(const Sheet& sheet) {
    QStringList losses = lossesOf(sheet, "GIF", gifDelays);
    const auto table = holdsPixelArt(sheet) ? ColourTable::of(sheet.pages, {}) : std::nullopt;
    if (!table || !table->isHard())
        losses.prepend(QObject::tr("GIF has 255 colours and no soft edges; APNG and WebP keep every pixel."));
    return losses;
}

QStringList apngLosses(const Sheet& sheet) {
    return lossesOf(sheet, "APNG", apngDelays);
}

QStringList webpLosses(const Sheet& sheet) {
    return lossesOf(sheet, "WebP", webpDelays);
}

}  // namespace cw
