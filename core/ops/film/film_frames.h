#pragma once

#include "core/story/film/film.h"

/// A film's frames on their way into files. Memory does not grow with their number. Each function throws Error.
namespace cw::filming {

/// A film at one size and rate.
struct Printing {
    Film film;
    QSize size;
    int rate;
    QString name;  ///< the subject of errors

    [[nodiscard]] int frameCount() const;
    [[nodiscard]] Time timeOf(int frame) const;
};

/// `ending` is "mp4", "webm", "ogv" or "mkv". Without sounds it has no track for them.
void writeVideo(const Printing& printing, const QList<PlacedSound>& sounds, const QString& ending, const QString& path,
                const Job& job);
void writeGif(const Printing& printing, const QString& path, const Job& job);
/// The name of one of the files of writeFrames().
[[nodiscard]] QString frameNameOf(const QString& out, int frame);
/// All or none, named as `out` is with a number after the stem. Gives the first's path.
QString writeFrames(const Printing& printing, const QString& out, const Job& job);

}  // namespace cw::filming
