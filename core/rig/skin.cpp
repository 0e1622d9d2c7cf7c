#include "core/rig/skin.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace cw {
namespace {

constexpr qsizetype verticesInBatch = 16'384;  // fewer are done before a thread has started

using Columns = std::array<float, 16>;

void deform(const Influence& influence, const Columns* moves, QVector3D& position, QVector3D* normal) {
    Columns blend = moves[influence.bones[0]];
    for (float& entry : blend) entry *= influence.shares[0];
    for (int place = 1; place < Influence::most && influence.shares[place] > 0; ++place) {
        const Columns& move = moves[influence.bones[place]];
        for (size_t entry = 0; entry < blend.size(); ++entry) blend[entry] += move[entry] * influence.shares[place];
    }
    const auto moved = [&](QVector3D from, float shift) {
        std::array<float, 4> to;
        for (size_t row = 0; row < to.size(); ++row)
            to[row] =
                blend[row] * from.x() + blend[4 + row] * from.y() + blend[8 + row] * from.z() + blend[12 + row] * shift;
        return QVector3D(to[0], to[1], to[2]);
    };
    position = moved(position, 1);
    if (!normal) return;
    const QVector3D turned = moved(*normal, 0);
    const float square = QVector3D::dotProduct(turned, turned);
    if (square > 0) *normal = turned * (1 / std::sqrt(square));
}

}  // namespace

Mesh deformed(Mesh mesh, const Skin& skin, const QList<QMatrix4x4>& moves) {
    const qsizetype count = std::min(skin.size(), mesh.positions.size());
    if (count == 0) return mesh;
    std::vector<Columns> columns(size_t(moves.size()));
    for (qsizetype bone = 0; bone < moves.size(); ++bone)
        std::copy_n(moves[bone].constData(), columns[bone].size(), columns[bone].begin());
    QVector3D* positions = mesh.positions.data();
    QVector3D* normals = mesh.normals.size() < count ? nullptr : mesh.normals.data();
    const auto batches = int(std::max<qsizetype>(1, count / verticesInBatch));
    parallelFor(batches, Job(), [&](int batch) {
        for (qsizetype vertex = count * batch / batches; vertex < count * (batch + 1) / batches; ++vertex)
            deform(skin[vertex], columns.data(), positions[vertex], normals ? normals + vertex : nullptr);
    });
    return mesh;
}

}  // namespace cw
