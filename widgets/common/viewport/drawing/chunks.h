#pragma once

#include "core/rig/mesh.h"

#include <QMatrix4x4>
#include <QRect>

#include <span>
#include <vector>

namespace cw::viewing {

/// Triangles of one material that lie together, so that a small part of the view needs few of them.
struct Chunk {
    int first = 0, count = 0;
    int material = 0;
    Bounds bounds{};  ///< in the pose on view
    QRect area{};     ///< the px that it may touch
};

struct ChunkedMesh {
    std::vector<Triangle> triangles{};
    std::vector<Chunk> chunks{};  ///< those of a material follow each other

    [[nodiscard]] std::span<const Triangle> trianglesOf(const Chunk& chunk) const {
        return std::span(triangles).subspan(size_t(chunk.first), size_t(chunk.count));
    }
};

/// Without bounds or areas.
[[nodiscard]] ChunkedMesh chunked(const Mesh& mesh);

/// There is at least one triangle.
[[nodiscard]] Bounds boundsOf(std::span<const Triangle> triangles, const QList<QVector3D>& positions);

/// The px of a frame that anything within `bounds` may touch.
[[nodiscard]] QRect areaOf(const Bounds& bounds, const QMatrix4x4& toClip, QSize pixels);

/// How far off each pixel of a frame is, from 0 to 1.
struct Depths {
    QSize pixels{};
    std::vector<float> rows{};
};

/// Those of the `triangles` that may show in the frame whose `depths` they helped to make.
[[nodiscard]] std::vector<Triangle> seenAmong(std::span<const Triangle> triangles, const QList<QVector3D>& positions,
                                              const QMatrix4x4& toClip, const Depths& depths);

/// A few rectangles, apart from each other, that cover all of `areas`.
[[nodiscard]] QList<QRect> gathered(const QList<QRect>& areas);

}  // namespace cw::viewing
