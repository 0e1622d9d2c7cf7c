#pragma once

#include "core/base/error.h"
#include "core/base/job.h"

#include <QImage>

#include <optional>

namespace cw {

/// The times that a format can give a frame, and that browsers then keep to.
struct DelayRule {
    int unitsPerSecond;
    int least, most;  ///< units
};

/// What a GIF, APNG or WebP is made from.
struct MovingPicture {
    QString name;            ///< the subject of errors
    QList<QImage> pictures;  ///< at least one; straight-alpha Format_ARGB32, of one size
    QList<int> delays;       ///< by the format's rule
    bool loops = false;
    std::optional<QList<QRgb>> palette{};  ///< of pixel art, which a GIF or APNG then holds in this order
};

// Browsers show a frame of 10 ms or less for 100 ms.
constexpr DelayRule gifDelays{100, 2, 0xffff};
constexpr DelayRule apngDelays{1000, 11, 0xffff};
constexpr DelayRule webpDelays{1000, 11, 0xffffff};

// Each frame replaces the whole of the one before, so nothing leaves a trail in any reader. They throw Error.

/// With one palette for all frames, so that colours do not flicker. A pixel is solid from half cover on.
[[nodiscard]] QByteArray encodeGif(const MovingPicture& moving, const Job& job);
/// Without loss.
[[nodiscard]] QByteArray encodeApng(const MovingPicture& moving, const Job& job);
/// Without loss, but for the colour under clear pixels.
[[nodiscard]] QByteArray encodeWebp(const MovingPicture& moving, const Job& job);

/// For a failure within an encoder's library.
[[nodiscard]] inline Error encodingFailed(const QString& name, const QString& format, const QString& reason) {
    return {name, QObject::tr("It cannot be written as %1 (%2).").arg(format, reason),
            QObject::tr("Ask for fewer frames or a smaller height, or choose another format.")};
}

}  // namespace cw
