#pragma once

#include <QVector3D>

#include <array>

namespace cw::raster {

/// One number for each of the points that are shaded together, so that a loop can take eight at a time.
constexpr int batchSize = 64;
using Floats = std::array<float, batchSize>;
struct Vectors {
    Floats xs, ys, zs;

    [[nodiscard]] QVector3D at(int index) const { return {xs[index], ys[index], zs[index]}; }
    void set(int index, QVector3D vector) {
        xs[index] = vector.x();
        ys[index] = vector.y();
        zs[index] = vector.z();
    }
};

/// Places on a texture, and colours that it is to tint.
struct Swatches {
    Floats us, vs;
    Floats spreads;  ///< see MipMap::levelFor()
    Vectors colours;
    Floats alphas;
};

}  // namespace cw::raster
