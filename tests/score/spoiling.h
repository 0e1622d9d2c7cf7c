#pragma once

#include "core/ops/generate/appraisal.h"
#include "tests/support/stage/stage.h"

#include <QTemporaryDir>

/// Faults of generated clips, planted in the fox.
namespace cw::test {

/// Cut-out frames of one size.
using Cuts = QList<QImage>;
/// `amount` runs from 0, which changes nothing, to 1, which no artist would let pass.
using Spoiler = QImage (*)(const QImage& cut, double amount);

[[nodiscard]] QImage recoloured(const QImage& cut, double amount);
[[nodiscard]] QImage faded(const QImage& cut, double amount);
[[nodiscard]] QImage widened(const QImage& cut, double amount);
[[nodiscard]] QImage swollen(const QImage& cut, double amount);
[[nodiscard]] QImage melted(const QImage& cut, double amount);

[[nodiscard]] Cuts cutsOf(const Shot& shot);
/// From nothing in the first frame to `amount` in the last.
[[nodiscard]] Cuts rising(Cuts cuts, Spoiler spoil, double amount);
/// Only in the frames of `range`.
[[nodiscard]] Cuts during(Cuts cuts, FrameRange range, Spoiler spoil, double amount);

/// Frames on a backdrop, as a folder of pictures that lasts as long as this does.
struct Reeled {
    explicit Reeled(const Cuts& cuts);

    [[nodiscard]] QString path() const { return folder.path(); }
    [[nodiscard]] QString firstFrame() const { return folder.filePath("0000.png"); }

    QTemporaryDir folder;
};

/// `contender` says all but the path.
[[nodiscard]] Score scoreOfCuts(const Cuts& cuts, Contender contender = {});

}  // namespace cw::test
