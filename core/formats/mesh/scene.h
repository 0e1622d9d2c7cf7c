#pragma once

#include "core/base/job.h"
#include "core/formats/mesh/mesh_reader.h"

/// A 3D file as its format lays it out, on the way to a RiggedMesh. Readers check every index that they put here.
namespace cw::scene {

/// A mesh in its own space, which any number of nodes may show.
struct Piece {
    Mesh mesh{};  ///< its parts name the scene's materials, or -1; normals may be absent or of any length
    Skin skin{};  ///< its bones are places in the joints of the node's binding; shares may have any sum
};

struct Binding {
    QList<int> joints{};               ///< nodes
    QList<QMatrix4x4> inverseBinds{};  ///< for each, from a piece's space to the joint's
};

struct Shown {
    int piece = 0;
    int binding = -1;
};

struct Node {
    QString name{};
    int parent = -1;  ///< it comes before its children
    BonePose pose{};
    QMatrix4x4 matrix{};  ///< the same as `pose`, but that it may shear
    QList<Shown> shown{};
    bool isHelper = false;        ///< made by a reader, for the file's axes or a pivot; never a bone
    std::optional<Bone> noted{};  ///< the bone, in a file that we wrote
};

enum class Curve : std::uint8_t { Linear, Step, Cubic };
enum class Channel : std::uint8_t { Translation, Rotation, Scale };

struct Track {
    int node = 0;
    Channel channel = Channel::Rotation;
    Curve curve = Curve::Linear;
    QList<double> times{};      ///< s, at least one
    QList<QVector4D> values{};  ///< one for each time, or for Cubic three: slope in, value, slope out
};

struct Clip {
    MotionClip noted{};  ///< without poses; its rate is 0 unless we wrote the file
    QList<Track> tracks{};
};

struct Scene {
    QString path{};
    QList<Node> nodes{};
    QList<Piece> pieces{};
    QList<Binding> bindings{};
    QList<Material> materials{};
    QList<Clip> clips{};
};

[[nodiscard]] QMatrix4x4 matrixOf(const BonePose& pose);
/// Shear is lost, and a mirror becomes a negative scale in X.
[[nodiscard]] BonePose poseOf(const QMatrix4x4& matrix);
/// Leaves a rotation that is of unit length, within rounding, as it is.
[[nodiscard]] QQuaternion unit(const QQuaternion& rotation);
[[nodiscard]] bool isFinite(const QMatrix4x4& matrix);
/// Puts `share` in its place among the strongest, if it is one of them.
void addShare(Influence& influence, int bone, float share);
/// Leaves shares as they are if their sum is as near to one as glTF asks. The first must not be zero.
[[nodiscard]] std::array<float, Influence::most> summingToOne(std::array<float, Influence::most> shares);

}  // namespace cw::scene
