#pragma once

#include "core/base/job.h"

#include <QByteArray>

namespace cw::scene {

enum class Format : std::uint8_t { Gltf, Fbx, Obj, Dae, Ply, Stl };

/// Text in any Unicode form as UTF-8 without a mark and with line feeds, and anything else as it is.
[[nodiscard]] QByteArray asUtf8(const QByteArray& bytes);

/// A name from a format that states no encoding. What is not UTF-8 is taken for Latin-1, which is right for the accents
/// of Western Windows programs, and keeps any other names apart.
[[nodiscard]] QString nameFrom(QByteArrayView bytes);

/// By the first bytes where they tell, and else by the name. Throws Error if neither does.
[[nodiscard]] Format formatOf(const QString& path, const QByteArray& bytes);

/// Throws Error for a file that is cut off or over the limit, which Assimp would read in part, slowly or for ever.
/// Returns the bytes to give to Assimp.
[[nodiscard]] QByteArray checkedForAssimp(const QString& path, Format format, const QByteArray& bytes, const Job& job);

}  // namespace cw::scene
