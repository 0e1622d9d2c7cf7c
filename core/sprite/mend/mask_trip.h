#pragma once

#include "core/media/clip.h"
#include "core/sprite/resample.h"

#include <QStringList>

/// A clip's trip to a model that removes backgrounds, and the way from its answer back to the artist's own pixels.
namespace cw {

/// Frames a second. Whatever their own times, all frames go out at this one rate, so that each gets one mask.
[[nodiscard]] double tripRate(const Clip& clip);
/// Of the video that is sent.
[[nodiscard]] QSize tripSize(const Clip& clip);
/// An H.264 file with no sound. Throws Error about `name`.
[[nodiscard]] QByteArray tripVideo(const Clip& clip, const QString& name, const Job& job);
/// One frame as it is sent: opaque, and no larger than a model can use.
[[nodiscard]] QImage tripPicture(const Frame& frame);

/// Calls `take` with a PNG of each frame of `clip`, cut out, in order. Each of `answers` is the path of a mask, of a
/// result with alpha, or of a result on one plain colour, at any size and rate; the most exact is used. Returns
/// translated sentences on frames that got no mask of their own. Throws Error about `name` if the answers show no
/// figure.
[[nodiscard]] QStringList cutByAnswer(const Clip& clip, const QStringList& answers, const QString& name, const Job& job,
                                      const std::function<void(const QByteArray& png)>& take);

}  // namespace cw
