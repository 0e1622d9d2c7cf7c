#include "core/ops/commands/film_command.h"

#include "core/ops/film/export_film.h"
#include "core/ops/film/film_frames.h"

#include <QDir>
#include <QJsonArray>

namespace cw::ops {
namespace {

Report runFilm(const Request& request, const Job& job) {
    const WrittenFilm film = exportFilm(request.inputs.first(), request.out, request.over<FilmOptions>(), job);
    Report report;
    report.json = {{"files", QJsonArray{film.path}},
                   {"format", film.ending},
                   {"length", film.seconds},
                   {"notes", QJsonArray::fromStringList(film.notes)}};
    report.lines = film.notes;
    for (int frame = 0; film.ending == "png" && frame < film.frames; ++frame)
        report.files.append(QFileInfo(film.path).dir().filePath(filming::frameNameOf(request.out, frame)));
    report.looked = request.inputs;
    if (film.frames > 0) {
        report.json["width"] = film.size.width();
        report.json["height"] = film.size.height();
        report.json["fps"] = film.rate;
        report.json["frames"] = film.frames;
        report.json["sounds"] = film.sounds;
        report.lines.prepend(QObject::tr("%1 s at %2 x %3 and %4 fps; frames: %5; sounds: %6")
                                 .arg(film.seconds, 0, 'f', 1)
                                 .arg(film.size.width())
                                 .arg(film.size.height())
                                 .arg(film.rate)
                                 .arg(film.frames)
                                 .arg(film.sounds));
    }
    const QString wrote = film.ending == "png" ? QObject::tr("Wrote %1 and those after it") : QObject::tr("Wrote %1");
    report.lines.append(wrote.arg(QDir::toNativeSeparators(film.path)));
    for (QString& line : report.lines) line = printable(line);
    return report;
}

}  // namespace

Command filmCommand() {
    return {
        "film",
        QObject::tr("Write a project's storyboard as a video, GIF, frames, PDF or subtitles"),
        "PROJECT",
        QObject::tr(
            "A project's folder. The file to write ends in .mp4, .webm, .ogv, .mkv, .gif, .png, .pdf, .srt or .vtt"),
        Command::Out::File,
        fieldsOf<FilmOptions>(),
        runFilm};
}

}  // namespace cw::ops
