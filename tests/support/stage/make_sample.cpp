#include "core/base/error.h"
#include "tests/support/stage/writers.h"

#include <QCommandLineParser>
#include <QCoreApplication>
#include <QPainter>
#include <QSvgRenderer>
#include <QTextStream>

#include <algorithm>

namespace {

using namespace cw::test;

/// Lengths follow the frame's size, so that every size shows the same film.
Shot sampleShot(QSize size, int frameCount) {
    const double unit = std::min(size.width(), size.height()) / 100.0;
    const int bar = 2 * qRound(2.5 * unit);
    return {.size = size,
            .frameCount = frameCount,
            .height = 68 * unit,
            .ground = QPointF(size.width() / 2.0 + 3 * unit, size.height() / 2.0 + 34 * unit),
            .backdrop = QColor(74, 172, 98),
            .faults = {.gradient = 18,
                       .vignette = 0.06,
                       .drift = 10,
                       .grain = 1,
                       .shadow = Shadow::Soft,
                       .bars = {0, bar, 0, bar},
                       .mark = Mark::Fixed,
                       .frozenFrames = 8,
                       .easeInFrames = 6,
                       .pan = {6 * unit, -unit},
                       .zoom = 0.05,
                       .shake = 0.2 * unit}};
}

/// One move at 12 poses a second, with no faults, for the pixel fox of the sample's film.
Shot cleanShot(Move move) {
    const int frames = move == Move::Walk ? 8 : 12;
    return {.move = move,
            .size = {768, 768},
            .frameCount = frames + 1,
            .fps = 12,
            .cycleFrames = double(frames),
            .height = 400,
            .ground = QPointF(384, 680)};
}

bool writeFrontPicture(const QString& path) {
    constexpr double scale = 1.5;  // px for each unit of the drawing
    QSvgRenderer drawing(QString(CYCLEWRIGHT_SAMPLE_DIR "/parts/front.svg"));
    QImage picture((drawing.viewBoxF().size() * scale).toSize(), QImage::Format_ARGB32_Premultiplied);
    picture.fill(0);
    QPainter painter(&picture);
    drawing.render(&painter);
    return painter.end() && picture.save(path);
}

}  // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription(QObject::tr("Films the walking fox with the usual faults of a generated clip."));
    parser.addHelpOption();
    parser.addPositionalArgument("output", QObject::tr("The MP4 to write; by default the bundled sample."), "[output]");
    parser.addOption({"size", QObject::tr("Width and height in px, both even."), "WxH", "768x576"});
    parser.addOption({"frames", QObject::tr("Length, at 24 frames a second."), "N", "96"});
    parser.addOption({"moves", QObject::tr("Instead, write walk.mp4, idle.mp4 and jump.mp4 here."), "DIR"});
    parser.addOption({"picture", QObject::tr("Write the fox from the front as this PNG, and film nothing."), "FILE"});
    parser.process(application);
    if (parser.isSet("picture")) return writeFrontPicture(parser.value("picture")) ? 0 : 1;

    const QString sides = parser.value("size");
    const QSize size(sides.section('x', 0, 0).toInt(), sides.section('x', 1).toInt());
    const int frameCount = parser.value("frames").toInt();
    const bool even = size.width() % 2 == 0 && size.height() % 2 == 0;
    if (size.isEmpty() || !even || frameCount < 1 || parser.positionalArguments().size() > 1) parser.showHelp(2);

    try {
        if (parser.isSet("moves")) {
            for (const auto& [name, move] : {std::pair{"walk", Move::Walk}, {"idle", Move::Idle}, {"jump", Move::Jump}})
                writeMp4(Stage(cleanShot(move)), parser.value("moves") + '/' + name + ".mp4", {.crf = 8});
            return 0;
        }
        const QString output = parser.positionalArguments().value(0, CYCLEWRIGHT_SAMPLE_DIR "/fox-walk.mp4");
        writeMp4(Stage(sampleShot(size, frameCount)), output, {.crf = 21, .preset = "medium"});
    } catch (const cw::Error& error) {
        QTextStream(stderr) << error.message() << '\n';
        return 1;
    }
    return 0;
}
