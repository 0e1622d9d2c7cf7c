#pragma once

#include "core/project/asset.h"

namespace cw {

/// The text of the file beside an asset that says where it came from. The id is that file's name.
[[nodiscard]] QByteArray assetToJson(const Asset& asset);
/// Without its id. Throws Error.
[[nodiscard]] Asset assetFromJson(const QByteArray& text, const QString& subject);

}  // namespace cw
