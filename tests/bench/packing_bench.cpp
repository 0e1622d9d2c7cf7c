// packing_bench area
//     reads a line for each set, as GAP MOST_SIDE and each animation's COUNT W H W H..., and prints each page's W H
// packing_bench export FOLDER ENGINE LAYOUT MOST_SIDE PICTURE...
//     exports 500 different frames of 256 px, made from the pictures, and prints the cost

#include "core/formats/sheet_files.h"
#include "core/ops/delivery.h"

#include <QElapsedTimer>
#include <QJsonDocument>
#include <QJsonObject>

#include <ctime>
#include <iostream>
#include <sstream>

using namespace cw;

namespace {

MoveSet solidSet(std::istream& numbers) {
    MoveSet set;
    for (int count = 0; numbers >> count;) {
        QList<QSize> sizes(count);
        QSize cell(0, 0);
        for (QSize& size : sizes) {
            numbers >> size.rwidth() >> size.rheight();
            cell = cell.expandedTo(size);
        }
        Animation& animation = set.emplace_back();
        for (const QSize size : sizes) {
            QImage solid(size, QImage::Format_ARGB32);
            solid.fill(Qt::red);
            animation.cells.append({solid.copy(QRect({}, cell))});
        }
    }
    return set;
}

void printAreas() {
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream numbers(line);
        int gap = 0, mostSide = 0;
        numbers >> gap >> mostSide;
        const Sheet sheet = pack(solidSet(numbers), {"tight", gap % 2, gap / 2, true, mostSide}, "sheet", Job());
        for (const QImage& page : sheet.pages) std::cout << page.width() << ' ' << page.height() << ' ';
        std::cout << '\n';
    }
}

MoveSet largeSet(const QStringList& files) {
    constexpr int animations = 20, length = 25, side = 256;
    MoveSet set;
    for (int index = 0; index < animations * length; ++index) {
        if (index % length == 0) set.append({.name = QString::number(set.size()), .pivot = {side / 2, side}});
        QImage picture = QImage(files[index % files.size()]).convertToFormat(QImage::Format_ARGB32);
        picture = picture.copy((picture.width() - side) / 2, (picture.height() - side) / 2, side, side);
        picture.setPixel(side / 2, side / 2, qRgb(index / 256, index % 256, 0));  // so that none is shared
        set.last().cells.append({picture, fromSeconds(0.1)});
    }
    return set;
}

void printExportCost(const MoveSet& set, const QString& folder, const Engine& engine, const PackOptions& options) {
    QElapsedTimer timer;
    timer.start();
    const std::clock_t start = std::clock();
    const Sheet sheet = pack(set, options, "sheet", Job());
    Consignment parcel{"sheet", sheetFiles({sheet, "sheet"})};
    if (engine.write) parcel.files += engine.write({sheet, "sheet"});
    const Delivered delivered = deliver({parcel}, folder, {}, Job());
    qint64 bytes = 0;
    for (const OutputFile& file : std::as_const(parcel.files)) bytes += file.bytes.size();
    const QJsonObject cost{{"seconds", double(timer.nsecsElapsed()) / 1e9},
                           {"cpuSeconds", double(std::clock() - start) / CLOCKS_PER_SEC},
                           {"pages", sheet.pages.size()},
                           {"files", delivered.written.size()},
                           {"bytes", bytes}};
    std::cout << QJsonDocument(cost).toJson(QJsonDocument::Compact).toStdString() << '\n';
}

}  // namespace

int main(int count, char** words) {
    const QStringList arguments(words + 1, words + count);
    if (arguments == QStringList{"area"})
        printAreas();
    else if (arguments.size() > 5 && arguments[0] == "export")
        printExportCost(largeSet(arguments.mid(5)), arguments[1], engineNamed(arguments[2]),
                        {.layout = arguments[3], .mostSide = arguments[4].toInt()});
    else
        return 2;
    return 0;
}
