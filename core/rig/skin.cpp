#include "core/rig/skin.h"

namespace cw {

Mesh deformed(Mesh mesh, const Skin& skin, const QList<QMatrix4x4>& moves) {
    QVector3D* positions = mesh.positions.data();
    QVector3D* normals = mesh.normals.data();
    for (qsizetype vertex = 0; vertex < skin.size(); ++vertex) {
        std::array<float, 16> blend{};
        for (int place = 0; place < Influence::most; ++place) {
            const float* move = moves[skin[vertex].bones[place]].constData();
            for (size_t entry = 0; entry < blend.size(); ++entry)
                blend[entry] += move[entry] * skin[vertex].shares[place];
        }
        const auto column = [&](size_t index) {
            return QVector3D(blend[4 * index], blend[4 * index + 1], blend[4 * index + 2]);
        };
        const auto turned = [&](QVector3D from) {
            return column(0) * from.x() + column(1) * from.y() + column(2) * from.z();
        };
        positions[vertex] = turned(positions[vertex]) + column(3);
        normals[vertex] = turned(normals[vertex]).normalized();
    }
    return mesh;
}

}  // namespace cw
