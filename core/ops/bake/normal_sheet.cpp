#include "core/ops/bake/normal_sheet.h"

#include "core/formats/sheet_files.h"
#include "core/media/colour_numbers.h"
#include "core/media/large_png.h"

namespace cw {
namespace {

void drawNormals(const QImage& normals, bool isMirrored, QImage& page, QPoint corner) {
    for (int y = 0; y < normals.height(); ++y) {
        QRgb* target = reinterpret_cast<QRgb*>(page.scanLine(corner.y() + y)) + corner.x();
        for (const QRgb normal : pixelRow(normals, y)) {
            if (qAlpha(normal) > 0)
                *target = qRgb(isMirrored ? 255 - qRed(normal) : qRed(normal), qGreen(normal), qBlue(normal));
            ++target;
        }
    }
}

}  // namespace

QList<OutputFile> normalPages(const Shipment& shipment, const NormalsOf& normalsOf) {
    constexpr QRgb facingTheViewer = qRgb(128, 128, 255);
    const Sheet& sheet = shipment.sheet;
    QList<OutputFile> files;
    const double each = 1 / double(sheet.pages.size());
    for (int number = 0; number < sheet.pages.size(); ++number) {
        QImage page(sheet.pages[number].size(), QImage::Format_ARGB32);
        if (page.isNull()) throw std::bad_alloc();
        page.fill(facingTheViewer);
        for (qsizetype index = 0; index < sheet.animations.size(); ++index) {
            const Animation& animation = sheet.animations[index];
            if (std::ranges::count(sheet.places[index], number, &CellPlace::page) == 0) continue;
            const QList<Patch> frames = normalsOf(animation);
            for (qsizetype cell = 0; cell < animation.cells.size(); ++cell) {
                const CellPlace& place = sheet.places[index][cell];
                if (place.page != number) continue;
                const Patch normals = frames.value(animation.cells[cell].sourceFrame);
                drawNormals(onCanvas(animation.isMirrorCopy ? mirrored(normals) : normals,
                                     {place.offset - sheet.pivot, place.area.size()}),
                            animation.isMirrorCopy, page, place.area.topLeft());
            }
        }
        files.append({pageStem(shipment, number) + "_n.png",
                      encodeLargePng(page, shipment.job.part(each * number, each * (number + 1)))});
    }
    return files;
}

}  // namespace cw
