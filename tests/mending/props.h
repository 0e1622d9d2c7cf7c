#pragma once

#include "core/generate/catalogue/catalogue.h"
#include "core/generate/queue/order.h"
#include "core/project/store.h"
#include "core/sprite/resample.h"
#include "tests/support/files.h"
#include "tests/support/own_data_folder.h"
#include "tests/support/stage/stage.h"

namespace cw::test {

/// The fox, walking before a panning wall of many-coloured stones, as folders of frames.
struct Street {
    explicit Street(QSize size = {320, 240}, int frameCount = 24);

    [[nodiscard]] QString frames() const { return folder.filePath("street"); }
    /// The frames through ffmpeg, with these arguments, into a file of that name.
    [[nodiscard]] QString filmed(const QString& name, const QStringList& arguments = {}, double fps = 24) const;
    /// The true matte in the same way, as a rough H.264 file, after `filter`.
    [[nodiscard]] QString mask(const QString& filter = "null", double fps = 24) const;
    /// The fox alone, with alpha.
    [[nodiscard]] QString alone(const QString& name, const QStringList& arguments) const;

    Stage stage;
    QTemporaryDir folder;
};

/// The fox on green, as a folder of frames, in one of which it has a blot on its tail.
struct Blotted {
    static constexpr int badFrame = 8;
    Blotted();

    [[nodiscard]] QString frames() const { return folder.filePath("walk"); }
    [[nodiscard]] QPoint blot() const;

    Stage stage;
    QTemporaryDir folder;
};

/// How an edit model strays from what it was given.
struct Straying {
    QSize canvas{640, 640};
    double scale = 1.7;
    QPointF shift{31.4, -22.7};  ///< of the picture's middle from the canvas's
    double gain = 0.9, gamma = 1.1, warmth = 14;
    QColor backdrop{10, 240, 30};
};
[[nodiscard]] QImage strayed(const QImage& cutout, const Straying& straying = {});
[[nodiscard]] QByteArray pngOf(const QImage& picture);

/// How a cut-out differs from the truth.
struct Mismatch {
    double overlap = 0;     ///< shared alpha over joint alpha
    double colour = 0;      ///< mean levels, where both are solid
    double edgeColour = 0;  ///< the same along the truth's soft edge
    double offset = 0;      ///< px between their centres
};
[[nodiscard]] Mismatch mismatchOf(const QImage& found, const QImage& truth);
[[nodiscard]] int blotPixelsIn(const QImage& picture);

/// An untitled project's store, with no window.
struct Shelved {
    [[nodiscard]] Asset take(const QString& path);
    [[nodiscard]] const Model& model(const QString& id) const;
    /// As if it had been placed, and these files had come back.
    [[nodiscard]] Order answered(const Draft& draft, const QStringList& files);

    OwnDataFolder home;
    Store store;
    Catalogue catalogue = readCatalogue();
};

}  // namespace cw::test
