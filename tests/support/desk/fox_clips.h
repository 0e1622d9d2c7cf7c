#pragma once

#include <QString>

/// Short clips of the fox, filmed once for the whole run.
namespace cw::test {

/// walk.mp4
[[nodiscard]] QString walkClip();
/// A folder "jump" of numbered pictures. The top of the jump leaves the frame.
[[nodiscard]] QString jumpFolder();
/// still.png, which is the quickest to import.
[[nodiscard]] QString stillPicture();

}  // namespace cw::test
