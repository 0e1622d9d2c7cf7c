#include "core/formats/mesh/assimp_reader.h"

#include "core/formats/mesh/mesh_refusal.h"
#include "core/formats/mesh/polygon.h"
#include "core/rig/mesh_vertices.h"

#include <QSet>

#include <assimp/commonMetaData.h>
#include <assimp/scene.h>

#include <algorithm>
#include <cmath>

namespace cw::scene {
namespace {

constexpr QLatin1String pivotMark("_$AssimpFbx$_");

QString textOf(const aiString& text) {
    return nameFrom(text.C_Str());
}

QMatrix4x4 matrixFrom(const aiMatrix4x4& matrix) {
    return QMatrix4x4(&matrix.a1);
}

QVector3D vectorFrom(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

float linear(float level) {
    return level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
}

double settingOf(const aiScene& source, const char* key, double absent) {
    if (!source.mMetaData) return absent;
    if (std::int32_t whole = 0; source.mMetaData->Get(std::string(key), whole)) return whole;
    if (float single = 0; source.mMetaData->Get(std::string(key), single)) return single;
    source.mMetaData->Get(std::string(key), absent);
    return absent;
}

/// From an FBX's axes and unit to ours. Assimp 5.2 leaves both alone, and later ones turn the scene into centimetres.
QMatrix4x4 fbxRootOf(const aiScene& source) {
    QMatrix4x4 turn;
    const std::array<std::string, 3> keys{"CoordAxis", "UpAxis", "FrontAxis"};
    for (int row = 0; row < 3; ++row) {
        QVector4D way;
        way[std::clamp(int(settingOf(source, keys[row].c_str(), row)), 0, 2)] =
            settingOf(source, (keys[row] + "Sign").c_str(), 1) < 0 ? -1 : 1;
        turn.setRow(row, way);
    }
    if (turn.determinant() == 0) turn = {};
    const double centimetres = settingOf(source, "UnitScaleFactor", 1);
    turn.scale(float(centimetres > 0 ? centimetres / 100 : 0.01));
    return turn;
}

bool isFromBlender(const aiScene& source) {
    aiString tool;
    return source.mMetaData && source.mMetaData->Get(std::string(AI_METADATA_SOURCE_GENERATOR), tool) &&
           textOf(tool).contains("Blender");
}

class Reader {
public:
    Reader(const aiScene& source, const QString& path, Format format)
        : m_source(source), m_format(format), m_scene{.path = path} {}

    Scene read(MeshNeed need, Companions& companions, const Job& job) {
        readNodes();
        QList<unsigned> materials;
        QList<int> bindings;
        for (unsigned index = 0; index < m_source.mNumMeshes; ++index) {
            job.checkpoint(double(index) / m_source.mNumMeshes);
            const aiMesh& mesh = *m_source.mMeshes[index];
            bindings.append(mesh.mNumBones > 0 ? int(m_scene.bindings.size()) : -1);
            Piece piece;
            if (mesh.mNumBones > 0) m_scene.bindings.append(bindingOf(mesh, piece.skin));
            if (need == MeshNeed::Motion) continue;
            if (!materials.contains(mesh.mMaterialIndex)) materials.append(mesh.mMaterialIndex);
            readShape(mesh, piece);
            piece.mesh.parts = {{{}, 0, int(piece.mesh.triangles.size()), int(materials.indexOf(mesh.mMaterialIndex))}};
            if (mesh.mNumAnimMeshes > 0) companions.note(QObject::tr("Its blend shapes are left out."));
            m_scene.pieces.append(piece);
        }
        for (Node& node : m_scene.nodes)
            for (Shown& shown : node.shown) shown.binding = bindings[shown.piece];
        if (m_format == Format::Dae && isFromBlender(m_source)) bindInParentSpace();
        m_scene.materials = materialsOf(m_source, materials, m_format, companions);
        if (need != MeshNeed::Shape)
            for (const aiAnimation* animation : std::span(m_source.mAnimations, m_source.mNumAnimations))
                m_scene.clips.append(clipOf(*animation));
        return m_scene;
    }

private:
    void readNodes() {
        QList<std::pair<const aiNode*, int>> waiting{{m_source.mRootNode, -1}};
        while (m_source.mRootNode && !waiting.isEmpty()) {
            const auto [source, parent] = waiting.takeLast();
            const int place = int(m_scene.nodes.size());
            Node node{.name = textOf(source->mName), .parent = parent};
            node.matrix =
                parent < 0 && m_format == Format::Fbx ? fbxRootOf(m_source) : matrixFrom(source->mTransformation);
            node.pose = poseOf(node.matrix);
            node.isHelper = parent < 0 || node.name.contains(pivotMark);
            // Assimp made these names up. The file's would not do, since a project stores it under its hash.
            if (node.name.startsWith("cyclewright-mesh.") || node.name.startsWith('<') || node.name == "defaultobject")
                node.name = "Mesh";
            for (const unsigned mesh : std::span(source->mMeshes, source->mNumMeshes))
                if (mesh < m_source.mNumMeshes) node.shown.append(Shown{int(mesh)});
            if (!m_nodeNamed.contains(node.name)) m_nodeNamed.insert(node.name, place);
            if (node.shown.isEmpty() && !m_bareNodeNamed.contains(node.name)) m_bareNodeNamed.insert(node.name, place);
            m_scene.nodes.append(node);
            for (unsigned child = source->mNumChildren; child > 0; --child)
                waiting.append({source->mChildren[child - 1], place});
        }
        // Of a bone and a mesh that have one name, Assimp numbers the later one's node, but not the bone's weights or
        // keys.
        for (const Node& node : QList<Node>(m_scene.nodes))
            if (const int twin = m_bareNodeNamed.value(node.name + "001", -1);
                m_format == Format::Fbx && twin >= 0 && !m_bareNodeNamed.contains(node.name)) {
                m_scene.nodes[twin].name = node.name;
                m_bareNodeNamed.insert(node.name, twin);
            }
    }

    /// -1 if there is none.
    [[nodiscard]] int nodeNamed(const aiString& name) const {
        return m_bareNodeNamed.value(textOf(name), m_nodeNamed.value(textOf(name), -1));
    }

    Binding bindingOf(const aiMesh& mesh, Skin& skin) const {
        Binding binding;
        skin.resize(mesh.mNumVertices);
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const int node = nodeNamed(bone->mName);
            if (node < 0) continue;
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mWeights ? bone->mNumWeights : 0))
                if (weight.mVertexId < mesh.mNumVertices)
                    addShare(skin[weight.mVertexId], int(binding.joints.size()), weight.mWeight);
            binding.joints.append(node);
            binding.inverseBinds.append(matrixFrom(bone->mOffsetMatrix));
        }
        return binding;
    }

    /// Blender's COLLADA places a skinned mesh within its parent, where the format asks for its place in the scene.
    void bindInParentSpace() {
        QList<QMatrix4x4> places;
        QSet<int> done;
        for (const Node& node : std::as_const(m_scene.nodes)) {
            places.append(node.parent < 0 ? QMatrix4x4() : places[node.parent] * node.matrix);
            for (const Shown& shown : node.shown) {
                if (shown.binding < 0 || done.contains(shown.binding)) continue;
                done.insert(shown.binding);
                const QMatrix4x4 toScene = node.matrix.inverted() * places.value(node.parent) * node.matrix;
                for (QMatrix4x4& inverse : m_scene.bindings[shown.binding].inverseBinds) inverse *= toScene;
            }
        }
    }

    void readShape(const aiMesh& source, Piece& piece) const {
        Mesh& mesh = piece.mesh;
        const auto take = [&](auto& values, const auto* given, const auto& convert) {
            if (!given) return;
            values.resize(source.mNumVertices);
            std::transform(given, given + source.mNumVertices, values.begin(), convert);
        };
        take(mesh.positions, source.mVertices, vectorFrom);
        // An STL's normals are those of its faces, and would keep every triangle apart.
        if (m_format != Format::Stl) take(mesh.normals, source.mNormals, vectorFrom);
        take(mesh.uvs, source.mTextureCoords[0], [](const aiVector3D& uv) { return QVector2D(uv.x, 1 - uv.y); });
        take(mesh.colours, source.mColors[0],
             [](const aiColor4D& colour) { return QVector4D(colour.r, colour.g, colour.b, colour.a); });

        mesh.triangles.reserve(source.mNumFaces);
        for (const aiFace& face : std::span(source.mFaces, source.mFaces ? source.mNumFaces : 0)) {
            const std::span<const std::uint32_t> corners(face.mIndices, face.mIndices ? face.mNumIndices : 0);
            if (std::ranges::any_of(corners, [&](std::uint32_t corner) { return corner >= mesh.positions.size(); }))
                throw refusal::damagedMesh(m_scene.path, QObject::tr("a face has a corner that does not exist"));
            addPolygon(mesh, corners);
        }
        // Each corner comes with a vertex of its own, but from a PLY whose faces hold no UVs.
        if (m_format != Format::Ply || !mesh.uvs.isEmpty()) joinEqualVertices(mesh, piece.skin);
        // Some programs write an OBJ's colours from 0 to 255.
        const bool isInBytes = std::ranges::any_of(
            mesh.colours, [](const QVector4D& colour) { return std::max({colour.x(), colour.y(), colour.z()}) > 2; });
        const float unit = isInBytes ? 255 : 1;
        for (QVector4D& colour : mesh.colours)
            colour = {linear(colour.x() / unit), linear(colour.y() / unit), linear(colour.z() / unit), colour.w()};
    }

    [[nodiscard]] Clip clipOf(const aiAnimation& animation) const {
        constexpr double usualTicks = 25;  // a second, in a file that does not say
        const double ticks = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : usualTicks;
        Clip clip{{textOf(animation.mName), 0}};
        for (const aiNodeAnim* keys : std::span(animation.mChannels, animation.mNumChannels)) {
            const int node = nodeNamed(keys->mNodeName);
            if (node < 0) continue;
            const auto add = [&]<class Key>(Channel channel, const Key* given, unsigned count) {
                Track track{node, channel};
                for (const Key& key : std::span(given, count)) {
                    if (!std::isfinite(key.mTime)) continue;
                    track.times.append(key.mTime / ticks);
                    track.values.append({key.mValue.x, key.mValue.y, key.mValue.z, 0});
                    if constexpr (std::is_same_v<Key, aiQuatKey>) track.values.last().setW(key.mValue.w);
                }
                if (!track.times.isEmpty()) clip.tracks.append(track);
            };
            add(Channel::Translation, keys->mPositionKeys, keys->mNumPositionKeys);
            add(Channel::Rotation, keys->mRotationKeys, keys->mNumRotationKeys);
            add(Channel::Scale, keys->mScalingKeys, keys->mNumScalingKeys);
            if (!clip.tracks.isEmpty()) stillPivotsOf(node, clip);
        }
        return clip;
    }

    /// Keys on an FBX node itself hold all that its pivots do at rest, which must not count twice.
    void stillPivotsOf(int node, Clip& clip) const {
        const QString mark = m_scene.nodes[node].name + pivotMark;
        const QList<double> times{clip.tracks.last().times.first()};
        for (int pivot = m_scene.nodes[node].parent; pivot >= 0 && m_scene.nodes[pivot].name.startsWith(mark);
             pivot = m_scene.nodes[pivot].parent) {
            clip.tracks.append({pivot, Channel::Translation, Curve::Step, times, {QVector4D()}});
            clip.tracks.append({pivot, Channel::Rotation, Curve::Step, times, {QVector4D(0, 0, 0, 1)}});
            clip.tracks.append({pivot, Channel::Scale, Curve::Step, times, {QVector4D(1, 1, 1, 0)}});
        }
    }

    const aiScene& m_source;
    Format m_format;
    Scene m_scene;
    QHash<QString, int> m_nodeNamed, m_bareNodeNamed;  ///< the second has those that show nothing
};

}  // namespace

Scene sceneOf(const aiScene& source, const QString& path, Format format, MeshNeed need, Companions& companions,
              const Job& job) {
    return Reader(source, path, format).read(need, companions, job);
}

}  // namespace cw::scene
