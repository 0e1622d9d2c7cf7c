#pragma once

#include "core/pixel/palette/palette.h"

#include <QJsonValue>

/// How colours are spelt in a project: as "#rrggbb".
namespace cw::json {

struct ColourList {
    [[nodiscard]] QJsonValue write(const Colours& colours) const;
    void read(const QJsonValue& json, Colours& colours) const;
};

struct ColourSwaps {
    [[nodiscard]] QJsonValue write(const QMap<QRgb, QRgb>& swaps) const;
    void read(const QJsonValue& json, QMap<QRgb, QRgb>& swaps) const;
};

}  // namespace cw::json
