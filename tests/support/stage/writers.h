#pragma once

#include "tests/support/stage/stage.h"

#include <QString>

namespace cw::test {

struct Encoding {
    int crf = 18;  ///< x264's quality: lower is better and larger
    QString preset = "veryfast";
};

/// Writes the pictures as H.264 4:2:0, tagged BT.709, through the `ffmpeg` program. Width and height must be even.
void writeMp4(const Stage& stage, const QString& path, const Encoding& encoding = {});

/// Writes the pictures as 0000.png, 0001.png... in `folder`, which is made if absent.
void writePngs(const Stage& stage, const QString& folder);

}  // namespace cw::test
