#pragma once

#include "core/base/job.h"
#include "core/project/asset.h"
#include "core/project/project.h"

/// The style bible's five pictures. A `kind` is one of referenceKinds.
namespace cw {

class Store;

/// Translated: its name, and a sentence on what becomes of it.
[[nodiscard]] QString referenceLabel(const QString& kind);
[[nodiscard]] QString referenceHelp(const QString& kind);

/// Whether the artist would know the asset as one picture.
[[nodiscard]] bool mayBeReference(const Asset& asset);
/// Copies a picture in. Throws Error, before copying, if the file is anything else.
[[nodiscard]] Asset takeInReference(Store& store, const QString& path, const Job& job);
/// The same for a picture that has no file.
[[nodiscard]] Asset takeInReference(Store& store, const QImage& picture, const Job& job);
/// An empty `assetId` takes the reference away.
[[nodiscard]] Project withReference(Project project, const QString& kind, const QString& assetId);

/// The bible's palette anew from its palette reference, with the locked colours kept. A picture that has no more
/// colours than a palette may have gives exactly those. Throws Error.
[[nodiscard]] Palette paletteOfReference(const StyleBible& bible, const Store& store, const Job& job);
/// Gives the whole project that palette. An empty one leaves each character to its own.
[[nodiscard]] Project withBiblePalette(Project project, const Palette& palette);

}  // namespace cw
