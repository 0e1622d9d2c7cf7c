#include "core/ops/film/export_film.h"

#include "core/base/output_batch.h"
#include "core/base/safe_files.h"
#include "core/base/size_limits.h"
#include "core/ops/film/film_frames.h"
#include "core/ops/film/projector.h"
#include "core/ops/saved_project.h"
#include "core/project/store.h"
#include "core/story/film/board_pages.h"
#include "core/story/film/fitting.h"
#include "core/story/film/subtitles.h"

#include <QDir>
#include <QRegularExpression>

#include <filesystem>

namespace cw {
namespace {

using namespace filming;

QString endingOf(const QString& out) {
    const QString ending = QFileInfo(out).suffix().toLower();
    QStringList known;
    for (const Choice& format : filmFormats()) known.append(format.word);
    if (known.contains(ending)) return ending;
    throw UsageError(QDir::toNativeSeparators(out), QObject::tr("Its ending names no format of a film."),
                     QObject::tr("End it in one of: %1.").arg('.' + known.join(", .")));
}

bool hasPixelScenes(const Film& film) {
    return std::ranges::any_of(film.board().shots, &StoryShot::isComposed);
}

QSize sizeFor(const Film& film, const FilmOptions& options) {
    constexpr QSize fullHd(1920, 1080);
    constexpr int leastSide = 16;  // px; one block of an encoder
    const QSize native = film.board().nativeSize;
    if (options.size == "auto") {
        const QSize usual = native.height() > native.width() ? fullHd.transposed() : fullHd;
        return usual.expandedTo({native.width() + native.width() % 2, native.height() + native.height() % 2});
    }
    static const QRegularExpression form(R"(^\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*$)");
    const QRegularExpressionMatch match = form.match(options.size);
    const QSize size(match.captured(1).toInt(), match.captured(2).toInt());
    if (std::min(size.width(), size.height()) < leastSide || std::max(size.width(), size.height()) > limits::clipSide)
        throw UsageError(
            "--size", QObject::tr("\"%1\" is not a size for a film.").arg(options.size),
            QObject::tr("Give one such as 1280x720, with sides from %1 to %2.").arg(leastSide).arg(limits::clipSide));
    if (hasPixelScenes(film) && size.expandedTo(native) != size)
        throw UsageError("--size", QObject::tr("Pixel scenes are only ever enlarged, by a whole number."),
                         QObject::tr("Give at least %1x%2.").arg(native.width()).arg(native.height()));
    return size;
}

int rateFor(const Film& film, const FilmOptions& options, const QString& ending) {
    constexpr int leastUsual = 24;  // editors and video sites expect no fewer
    constexpr int mostOfGif = 50;   // browsers slow down a frame of less than 20 ms
    const int own = film.board().rate;
    if (ending == "gif" && options.rate > mostOfGif)
        throw UsageError("--fps", QObject::tr("A GIF shows at most %1 frames a second.").arg(mostOfGif),
                         QObject::tr("Ask for fewer, or choose another format."));
    if (options.rate > 0) return options.rate;
    if (ending == "gif") return own / ((own - 1) / mostOfGif + 1);
    return own * ((leastUsual - 1) / own + 1);
}

/// `write` makes the file beside its place, to which it then moves in one step.
void replaceFile(const QString& out, const std::function<void(const QString& path)>& write) {
    const QFileInfo target(out);
    if (target.isDir()) throw cannotWrite(out, QObject::tr("a folder has this name"));
    OutputBatch folder(target.path());
    const QTemporaryDir staging(target.dir().absoluteFilePath(".cyclewright-XXXXXX"));
    if (!staging.isValid()) throw cannotWrite(out, staging.errorString());
    const QFileInfo made(staging.filePath("film"));
    write(made.filePath());
    std::error_code fault;
    std::filesystem::rename(made.filesystemFilePath(), target.filesystemFilePath(), fault);
    if (fault) throw cannotWrite(out, QString::fromLocal8Bit(fault.message()));
    folder.commit();
}

bool sharesHues(const QString& ending) {
    return ending == "mp4" || ending == "webm" || ending == "ogv";
}

Printing printingFor(const Film& film, const FilmOptions& options, const QString& ending, const QString& name) {
    const QSize size = sizeFor(film, options);
    const int rate = rateFor(film, options, ending);
    if (sharesHues(ending) && (size.width() % 2 != 0 || size.height() % 2 != 0))
        throw UsageError("--size", QObject::tr("This format needs an even width and height."),
                         QObject::tr("Add 1 to the odd side, or write a .mkv."));
    return {options.omitsSubtitles ? film.withoutSubtitles() : film, size, rate, name};
}

QStringList notesOnFit(const Film& film, const Printing& printing) {
    const Storyboard& board = film.board();
    QStringList notes;
    if (const QSize shown = wholeMultipleIn(board.nativeSize, printing.size).size();
        hasPixelScenes(film) && shown != printing.size)
        notes.append(QObject::tr("Pixel scenes have black round them; a size of %1x%2 would have none.")
                         .arg(shown.width())
                         .arg(shown.height()));
    if (hasPixelScenes(film) && printing.rate % board.rate != 0)
        notes.append(QObject::tr("%1 frames a second is no multiple of the board's %2, so moves will be uneven.")
                         .arg(printing.rate)
                         .arg(board.rate));
    return notes;
}

QStringList notesOn(const Film& film, const Printing& printing, const Job& job) {
    const Storyboard& board = film.board();
    const SceneArt art = film.art(job);
    QStringList notes;
    int cards = 0;
    for (int index = 0; index < board.shots.size(); ++index) {
        const StoryShot& shot = board.shots[index];
        cards += !shot.isComposed && shot.take.isEmpty() && shot.panel.isEmpty() && shot.title.isEmpty();
        const auto isLost = [&](const SceneKey& key) {
            return !key.animation.isEmpty() && !art.animation(key.animation);
        };
        for (const SceneLayer& layer : shot.pixels.layers)
            if (shot.isComposed && layer.kind == SceneLayer::Kind::Sprite && std::ranges::any_of(layer.keys, isLost))
                notes.append(QObject::tr("In shot %1, \"%2\" plays an animation that the project no longer has.")
                                 .arg(QString::number(index + 1), layer.name));
    }
    if (cards > 0)
        notes.append(
            QObject::tr("Shots with no picture yet, which show a card: %1 of %2.").arg(cards).arg(board.shots.size()));
    return notes + notesOnFit(film, printing);
}

}  // namespace

const Fields<FilmOptions>& FilmOptions::fields() {
    static const Fields<FilmOptions> fields{
        {&FilmOptions::size,
         {"size", "WxH", QT_TRANSLATE_NOOP("Options", "In px; by default 1920x1080, or 1080x1920 for an upright board"),
          0, 0, QT_TRANSLATE_NOOP("Options", "Size")}},
        {&FilmOptions::rate,
         {"fps", "N",
          QT_TRANSLATE_NOOP("Options", "Frames a second; by default the board's, or its first multiple from 24 up"), 1,
          120, QT_TRANSLATE_NOOP("Options", "Frames a second")}},
        {&FilmOptions::omitsSubtitles,
         {"no-subtitles", "", QT_TRANSLATE_NOOP("Options", "Keep the dialogue out of the picture"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "No subtitles in the picture")}},
    };
    return fields;
}

std::span<const Choice> filmFormats() {
    static constexpr std::array formats{Choice{"mp4", QT_TRANSLATE_NOOP("Options", "MP4, for most players")},
                                        Choice{"webm", QT_TRANSLATE_NOOP("Options", "WebM, for browsers and Unity")},
                                        Choice{"ogv", QT_TRANSLATE_NOOP("Options", "Ogg Theora, for Godot")},
                                        Choice{"mkv", QT_TRANSLATE_NOOP("Options", "Lossless master")},
                                        Choice{"gif", QT_TRANSLATE_NOOP("Options", "GIF")},
                                        Choice{"png", QT_TRANSLATE_NOOP("Options", "PNG frames")},
                                        Choice{"pdf", QT_TRANSLATE_NOOP("Options", "PDF of the board")},
                                        Choice{"srt", QT_TRANSLATE_NOOP("Options", "SubRip subtitles")},
                                        Choice{"vtt", QT_TRANSLATE_NOOP("Options", "WebVTT subtitles")}};
    return formats;
}

QList<QSize> usualFilmSizes(const Film& film) {
    const QSize native = film.board().nativeSize, usual = sizeFor(film, {});
    QList<QSize> sizes{usual};
    if (hasPixelScenes(film)) sizes.append(native);
    for (QSize screen : {QSize(640, 360), QSize(1280, 720), QSize(1920, 1080), QSize(2560, 1440), QSize(3840, 2160)}) {
        if (native.height() > native.width()) screen.transpose();
        const QSize size = hasPixelScenes(film) ? wholeMultipleIn(native, screen).size() : film.sizeWithin(screen);
        sizes.append({size.width() + size.width() % 2, size.height() + size.height() % 2});
    }
    std::ranges::sort(sizes, {}, [](QSize size) { return std::pair(size.width(), size.height()); });
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    return sizes;
}

WrittenFilm plannedFilm(const Film& film, const QString& ending, const FilmOptions& options) {
    WrittenFilm plan{.ending = ending, .seconds = double(film.frameCount()) / film.board().rate};
    if (ending == "srt" || ending == "vtt" || ending == "pdf") return plan;
    const Printing printing = printingFor(film, options, ending, {});
    plan.size = printing.size;
    plan.rate = printing.rate;
    plan.frames = printing.frameCount();
    plan.notes = notesOnFit(film, printing);
    return plan;
}

WrittenFilm writeFilm(const Film& film, const QString& out, const FilmOptions& options, const Job& job) {
    const QString ending = endingOf(out), name = QDir::toNativeSeparators(out);
    const Storyboard& board = film.board();
    if (board.shots.isEmpty())
        throw Error(name, QObject::tr("The storyboard has no shots."), QObject::tr("Add a shot, or a script."));
    WrittenFilm written{.path = out, .ending = ending, .seconds = double(film.frameCount()) / board.rate};
    if (ending == "srt" || ending == "vtt") {
        if (subtitlesOf(board).isEmpty()) written.notes.append(QObject::tr("No shot has dialogue."));
        OutputBatch batch(QFileInfo(out).path());
        batch.add(QFileInfo(out).fileName(), ending == "srt" ? asSubRip(board) : asWebVtt(board));
        batch.commit();
        return written;
    }
    if (ending == "pdf") {
        job.beginStage("pages", QObject::tr("Drawing the pages"));
        replaceFile(out, [&](const QString& path) { writeBoardPages(film, path, name, job); });
        return written;
    }

    const Printing printing = printingFor(film, options, ending, name);
    constexpr double readingShare = 0.05;  // of the time
    job.beginStage("sources", QObject::tr("Drawing the sprites"));
    written.notes = notesOn(film, printing, job.part(0, 0));
    const QList<PlacedSound> sounds = sharesHues(ending) || ending == "mkv" ? film.sounds(job) : QList<PlacedSound>();
    job.beginStage("encode", QObject::tr("Writing the film"));
    const Job writing = job.part(readingShare, 1);
    if (ending == "png")
        written.path = writeFrames(printing, out, writing);
    else if (ending == "gif")
        replaceFile(out, [&](const QString& path) { writeGif(printing, path, writing); });
    else
        replaceFile(out, [&](const QString& path) { writeVideo(printing, sounds, ending, path, writing); });
    written.size = printing.size;
    written.rate = printing.rate;
    written.frames = printing.frameCount();
    written.sounds = int(sounds.size());
    return written;
}

WrittenFilm exportFilm(const QString& project, const QString& out, const FilmOptions& options, const Job& job) {
    endingOf(out);
    const auto store = std::make_shared<const Store>(project, Opening::ToRead);
    requireReadable(*store, project);
    if (store->contents().project.storyboard->shots.isEmpty())
        throw Error(QDir::toNativeSeparators(project), QObject::tr("It has no storyboard."),
                    QObject::tr("Make one with \"cyclewright story\", or in the studio, and save."));
    return writeFilm(Projector(store).film(store->contents().project), out, options, job);
}

}  // namespace cw
