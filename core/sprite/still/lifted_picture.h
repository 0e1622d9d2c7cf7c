#pragma once

#include <QImage>

/// The first step of stillFigureOf(), for work that goes on in the picture's own px.
namespace cw {

class Clip;
class Job;

/// A clear margin about a solid rectangle is only a bar round a backdrop.
[[nodiscard]] bool isCutOutAlready(const QImage& picture);

/// The clip's first frame without its backdrop, at its own size. It may be all clear. Throws BusyScene, or Error.
[[nodiscard]] QImage liftedPictureOf(const Clip& clip, const Job& job);

}  // namespace cw
