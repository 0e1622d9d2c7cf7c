#pragma once

#include "core/formats/mesh/gltf_file.h"
#include "core/formats/mesh/scene.h"

#include <QTransform>

// Assimp cannot give back what we write: it drops a clip's extras and its steps, rounds UVs, and finds joints by name.
namespace cw::gltf {

/// Up to four numbers from a JSON list, with `absent` for what it lacks.
[[nodiscard]] QVector4D vectorOf(const QJsonValue& list, QVector4D absent);

/// Where a material's pictures lie on its triangles. A Mesh has one set of UVs, so the map that shows most decides.
struct Mapping {
    int set = 0;
    QTransform transform{};

    bool operator==(const Mapping&) const = default;
};

[[nodiscard]] Mapping mappingOf(const QJsonObject& material);
[[nodiscard]] QList<Material> materialsOf(File& file, scene::Companions& companions);

[[nodiscard]] scene::Scene sceneOf(File& file, const QString& path, MeshNeed need, scene::Companions& companions,
                                   const Job& job);

}  // namespace cw::gltf
