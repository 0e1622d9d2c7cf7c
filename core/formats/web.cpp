#include "core/formats/web.h"

#include "core/formats/engine_text.h"
#include "core/formats/pixel_art.h"
#include "core/formats/sheet_files.h"

#include <QUrl>

namespace cw {
namespace {

/// Some development servers decode only what JavaScript's encodeURI would have encoded.
QString asUrl(const QString& fileName) {
    return QUrl::toPercentEncoding(fileName, "@&+,;=$");
}

/// `word` names the engine's templates and its own script, which sets the variable `global`.
QList<OutputFile> webFiles(const Shipment& shipment, const QString& word, const QString& label, const QString& global) {
    const Sheet& sheet = shipment.sheet;
    const QString stem = shipment.name + '.' + word;
    QStringList pages, names;
    for (int page = 0; page < sheet.pages.size(); ++page) pages << asQuoted(asUrl(pageStem(shipment, page)));
    for (const Animation& animation : sheet.animations) names << asQuoted(animation.name);
    const QString module = engineTemplate(word + ".js", {{"import", asQuoted("./art/" + asUrl(stem) + ".js")},
                                                         {"first", names.first()},
                                                         {"pages", pages.join(", ")},
                                                         {"names", names.join(", ")},
                                                         {"isSmooth", isFiltered(shipment) ? "true" : "false"},
                                                         {"isPixelArt", holdsPixelArt(sheet) ? "true" : "false"},
                                                         {"reader", engineTemplate("web_reader.js")}});
    const QString cell = QString("x: %1, y: %2, w: %3, h: %4")
                             .arg(-sheet.pivot.x())
                             .arg(-sheet.pivot.y())
                             .arg(sheet.cellSize.width())
                             .arg(sheet.cellSize.height());
    const QString page = engineTemplate("web_page.html", {{"title", shipment.name.toHtmlEscaped()},
                                                          {"engine", label},
                                                          {"global", global},
                                                          {"library", word + ".min.js"},
                                                          {"module", asQuoted("./" + asUrl(stem) + ".js")},
                                                          {"cell", cell},
                                                          {"start", engineTemplate(word + "_page.js")}});
    return {{stem + ".js", module.toUtf8()}, {stem + ".html", page.toUtf8()}};
}

}  // namespace

QList<OutputFile> phaserFiles(const Shipment& shipment) {
    return webFiles(shipment, "phaser", "Phaser", "Phaser");
}

QList<OutputFile> pixiFiles(const Shipment& shipment) {
    return webFiles(shipment, "pixi", "PixiJS", "PIXI");
}

}  // namespace cw
