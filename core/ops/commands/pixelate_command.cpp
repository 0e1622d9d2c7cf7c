#include "core/ops/commands/pixelate_command.h"

#include "core/ops/pixelate/pixelate.h"

#include <QDir>
#include <QJsonArray>

#include <array>

namespace cw::ops {
namespace {

QString wordFor(PixelLayout::Outcome outcome) {
    constexpr std::array words{"found", "native", "none", "typed", "skipped"};
    return words.at(size_t(outcome));
}

QJsonObject recordOf(const PixelateResult& result) {
    QJsonArray shots, colours;
    for (const ShotGrid& shot : result.layout.shots)
        shots.append(QJsonObject{{"range", QJsonArray{shot.frames.first, shot.frames.end}},
                                 {"followsCells", shot.followsCells},
                                 {"pitch", QJsonArray{qRound(shot.grid.pitch.width() * 100) / 100.0,
                                                      qRound(shot.grid.pitch.height() * 100) / 100.0}}});
    for (const QRgb colour : result.colours.value_or(Colours())) colours.append(QColor(colour).name());
    QJsonObject record{{"path", result.path},
                       {"outcome", wordFor(result.layout.outcome)},
                       {"width", result.size.width()},
                       {"height", result.size.height()},
                       {"frames", result.frameCount},
                       {"shots", shots},
                       {"colors", result.colours ? QJsonValue(colours) : QJsonValue()},
                       {"notes", QJsonArray::fromStringList(result.notes)}};
    if (result.framesPerSecond > 0) record["fps"] = qRound(result.framesPerSecond * 1000) / 1000.0;
    return record;
}

Report runPixelate(const Request& request, const Job& job) {
    const PixelateResult result = pixelate(request.inputs.first(), request.out, request.over<PixelateOptions>(), job);
    Report report{recordOf(result), {result.layout.summary()}};
    report.files =
        result.framesPerSecond > 0 ? numberedFrames(result.path, result.frameCount) : QStringList{result.path};
    QJsonArray runnersUp;
    QStringList others;
    for (const QSize size : result.layout.candidates) {
        if (size == result.layout.size) continue;
        runnersUp.append(QJsonObject{{"width", size.width()}, {"height", size.height()}});
        others.append(textOf(size));
    }
    report.json["runnersUp"] = runnersUp;
    if (!others.isEmpty()) report.lines.append(QObject::tr("Other choices for --size: %1").arg(others.join(", ")));
    report.lines += result.notes;
    if (result.colours) report.lines.append(QObject::tr("Colours: %1").arg(result.colours->size()));
    const QString path = printable(QDir::toNativeSeparators(result.path));
    report.lines.append(result.framesPerSecond > 0
                            ? QObject::tr("Frames written to %1: %2").arg(path, QString::number(result.frameCount))
                            : QObject::tr("Wrote %1").arg(path));
    return report;
}

}  // namespace

Command pixelateCommand() {
    return {"pixelate",
            QObject::tr("Turn a picture or clip into true pixel art at its native size"),
            "INPUT",
            QObject::tr("One picture, a clip, or a folder of numbered pictures"),
            Command::Out::FileOrFolder,
            fieldsOf<PixelateOptions>(),
            runPixelate};
}

}  // namespace cw::ops
