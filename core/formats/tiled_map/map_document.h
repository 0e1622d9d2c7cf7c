#pragma once

#include <QJsonObject>

#include <vector>

namespace cw::tiled {

/// A map, tileset or template as Tiled's JSON has it, from a file in that form or in XML. Throws Error.
[[nodiscard]] QJsonObject readDocument(const QString& path);

/// The `count` cells of a layer, or of one of its chunks, by the layer's encoding. Throws Error about `path`.
[[nodiscard]] std::vector<quint32> cellsOf(const QJsonValue& data, const QJsonObject& layer, qsizetype count,
                                           const QString& path);

}  // namespace cw::tiled
