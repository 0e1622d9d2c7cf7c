#pragma once

#include "core/base/fields.h"
#include "core/story/film/film.h"

namespace cw {

struct FilmOptions {
    QString size = "auto";  ///< or as "1280x720"
    int rate = 0;           ///< frames a second; 0 for the usual one
    bool omitsSubtitles = false;

    static const Fields<FilmOptions>& fields();
    bool operator==(const FilmOptions&) const = default;
};

struct WrittenFilm {
    QString path{};  ///< of PNG frames, the first
    QString ending{};
    QSize size{};  ///< invalid for a PDF or subtitles, which have no rate or frames either
    int rate = 0;
    int frames = 0;
    double seconds = 0;
    int sounds = 0;
    QStringList notes{};  ///< translated sentences
};

/// The endings that name a format, with what each is for.
[[nodiscard]] std::span<const Choice> filmFormats();

/// Those of usual screens in the film's shape, and the default, from the smallest up.
[[nodiscard]] QList<QSize> usualFilmSizes(const Film& film);
/// The size, rate and length that writeFilm() would give, with the notes that follow from them. It reads no file, and
/// throws the same UsageError.
[[nodiscard]] WrittenFilm plannedFilm(const Film& film, const QString& ending, const FilmOptions& options);

/// Writes the file in the format that its ending names, whole or not at all. For NAME.png it writes NAME_0000.png and
/// so on. Throws Error, and UsageError for an ending or options that will not do.
WrittenFilm writeFilm(const Film& film, const QString& out, const FilmOptions& options, const Job& job);

/// The same for a project as it was last saved.
WrittenFilm exportFilm(const QString& project, const QString& out, const FilmOptions& options, const Job& job);

}  // namespace cw
