#pragma once

#include "core/base/job.h"
#include "core/motion/rigged_mesh.h"

#include <QMap>
#include <QStringList>

#include <optional>

namespace cw {

enum class MeshNeed : std::uint8_t {
    Shape,   ///< the mesh and its rig, without clips
    Whole,   ///< with clips
    Motion,  ///< skeleton and clips; a mesh is neither needed nor kept
};

/// Given the names of a file's clips as it spells them, says which are wanted. Others may then be left out unread.
using ClipChoice = std::function<QStringList(const QStringList& names)>;

struct MeshFile {
    RiggedMesh content;
    QStringList notes{};       ///< translated sentences on what was left out, such as a missing texture
    QStringList companions{};  ///< the paths of the other files that were read: materials, buffers and textures
    /// Only in a file that we made standing: its humanoid's markers, or none for another body.
    std::optional<QMap<QString, QVector3D>> markers{};
    float turn = 0;  ///< degrees about Y that make such a one face +Z
};

/// In lower case, without the dot.
[[nodiscard]] QStringList meshSuffixes();
[[nodiscard]] bool isMeshPath(const QString& path);

/// The scene in one space: metres and Y up, as far as the file tells. In a rigged file a prop follows its bone. Throws
/// Error.
[[nodiscard]] MeshFile readMeshFile(const QString& path, MeshNeed need, const Job& job, const ClipChoice& choose = {});

}  // namespace cw
