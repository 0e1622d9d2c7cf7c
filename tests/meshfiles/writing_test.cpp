#include "core/formats/mesh/fbx_writer.h"
#include "core/formats/mesh/gltf_writer.h"
#include "core/rig/mesh_vertices.h"
#include "core/rig/reduce_mesh.h"
#include "tests/meshfiles/mesh_folder.h"

#include <map>

using namespace cw;
using namespace cw::test;

namespace {

void checkPlaysAlike(const RiggedMesh& read, const RiggedMesh& written) {
    REQUIRE(read.clips.size() == written.clips.size());
    for (const MotionClip& clip : written.clips) {
        const auto other = std::ranges::find(read.clips, clip.name, &MotionClip::name);
        REQUIRE(other != read.clips.end());
        CHECK(other->fps == clip.fps);
        REQUIRE(other->poses.size() == clip.poses.size());
        for (qsizetype frame = 0; frame < clip.poses.size(); ++frame)
            CHECK(farthestApart(posedCorners(read, other->poses[frame]), posedCorners(written, clip.poses[frame])) <
                  2e-4F);
    }
}

void splitInTwoParts(Mesh& mesh) {
    const int half = int(mesh.triangles.size()) / 2;
    mesh.materials.append({.name = "Glass", .colour = {0.25F, 0.5F, 1, 0.5F}, .alpha = Material::Alpha::Blend});
    mesh.parts = {{"Body", 0, half, 0}, {"Bone 1", half, int(mesh.triangles.size()) - half, 1}};
}

/// Edges that no triangle runs back along.
int openEdgesOf(const Mesh& mesh) {
    const std::vector<std::uint32_t> sites = siteNumbersOf(mesh.positions);
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> balances;
    for (const Triangle& triangle : mesh.triangles)
        for (size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t from = sites[triangle[corner]], to = sites[triangle[(corner + 1) % 3]];
            if (from != to) balances[std::minmax(from, to)] += from < to ? 1 : -1;
        }
    return int(std::ranges::count_if(balances, [](const auto& edge) { return edge.second != 0; }));
}

}  // namespace

TEST_CASE("A GLB or glTF gives back all that was written") {
    const unsigned seed = GENERATE(range(0U, 6U));
    RiggedMesh worm = madeWorm(seed);
    if (seed % 2) splitInTwoParts(worm.mesh);
    if (seed % 3) worm.mesh.colours.fill({0.5F, 0.25F, 1, 1}, worm.mesh.positions.size());
    dropUnusedVertices(worm.mesh, worm.skin);
    const MeshFolder folder;
    for (const MeshFile& file :
         {folder.read("a.glb", glbOf(worm, Job())), folder.read("a.gltf", gltfOf(worm, Job()))}) {
        CHECK(file.content.mesh == worm.mesh);
        CHECK(file.content.skeleton == worm.skeleton);
        CHECK(file.content.skin == worm.skin);
        checkPlaysAlike(file.content, worm);
        CHECK(file.content.clips[0].loops);
        CHECK(file.content.clips[0].strideSpeed == 1.25);
        CHECK_FALSE(file.content.clips[1].loops);
        CHECK(file.companions.isEmpty());
    }
}

TEST_CASE("An FBX plays as the GLB does, at the same size and speed") {
    const unsigned seed = GENERATE(range(0U, 8U));
    RiggedMesh worm = madeWorm(seed);
    if (seed % 2) {
        worm.skeleton.bones[3].parent = -1;
        // A quarter turn about Y is where Euler angles lock.
        const SkeletonPose rest = restPoseOf(worm.skeleton);
        for (int frame = 0; frame < 7; ++frame)
            worm.clips[0].poses[frame][1].rotation = rest[1].rotation *
                                                     QQuaternion::fromAxisAndAngle(0, 1, 0, frame % 2 ? 90 : -90) *
                                                     QQuaternion::fromAxisAndAngle(1, 0, 0, 40 * float(frame));
    }
    const QByteArray bytes = fbxOf(worm, Job());
    CHECK(bytes == fbxOf(worm, Job()));
    const RiggedMesh read = MeshFolder().read("a.fbx", bytes).content;
    CHECK(farthestApart(atCorners(read.mesh, read.mesh.positions), atCorners(worm.mesh, worm.mesh.positions)) < 1e-4F);
    for (const Bone& bone : std::as_const(worm.skeleton.bones)) {
        const Bone other = read.skeleton.bones.value(read.skeleton.find(bone.name));
        CHECK(other.name == bone.name);
        CHECK(other.deforms == bone.deforms);
        CHECK((other.head - bone.head).length() < 1e-4F);
    }
    checkPlaysAlike(read, worm);
}

TEST_CASE("An FBX holds its pictures, materials, UVs and colours") {
    Mesh mesh = madeWorm(1).mesh;
    splitInTwoParts(mesh);
    mesh.colours.fill({0.5F, 0.25F, 1, 1}, mesh.positions.size());
    mesh.textures.append({"skin", pictureFile(qRgb(128, 128, 255))});
    mesh.materials[0].normalMap = 1;
    const MeshFile file = MeshFolder().read("a.fbx", fbxOf({mesh}, Job()));
    const Mesh& read = file.content.mesh;
    CHECK(file.notes.isEmpty());
    REQUIRE(read.parts.size() == 2);
    const Material skin = read.materials[read.parts[0].material], glass = read.materials[read.parts[1].material];
    CHECK(skin.name == "Häut");
    CHECK(read.textures.value(skin.colourMap).file == mesh.textures[0].file);
    CHECK(read.textures.value(skin.normalMap).file == mesh.textures[1].file);
    CHECK(glass.colour == mesh.materials[1].colour);
    CHECK((read.colours.value(0) - mesh.colours[0]).length() < 1e-4F);
    CHECK((atCorners(read, read.uvs).last() - atCorners(mesh, mesh.uvs).last()).length() < 1e-5F);
    CHECK(farthestApart(atCorners(read, read.normals), atCorners(mesh, mesh.normals)) < 1e-4F);
}

TEST_CASE("Bones and clips need no mesh") {
    const RiggedMesh worm = madeWorm(2), motion{{}, worm.skeleton, {}, worm.clips};
    const MeshFolder folder;
    for (const auto& [name, bytes] : {std::pair{"a.glb", glbOf(motion, Job())}, {"a.fbx", fbxOf(motion, Job())}}) {
        CAPTURE(name);
        const RiggedMesh read = folder.read(name, bytes, MeshNeed::Motion).content;
        REQUIRE(read.clips.size() == 2);
        const QVector3D tip =
            placesOf(read.skeleton, read.clips[0].poses.last()).value(read.skeleton.find("Bone 4")).map(QVector3D());
        CHECK((tip - placesOf(worm.skeleton, worm.clips[0].poses.last())[4].map(QVector3D())).length() < 1e-4F);
        CHECK(folder.refusalOf(name, bytes).contains("no faces"));
    }
}

TEST_CASE("A reduced mesh keeps its shape, UVs, weights and parts, and opens no crack") {
    const bool hasSeams = GENERATE(false, true);
    RiggedMesh worm = madeWorm(1, {.triangles = 12'000, .hasSplitSeams = hasSeams});
    splitInTwoParts(worm.mesh);
    REQUIRE(openEdgesOf(worm.mesh) == 0);
    // Each vertex's UV and weight tell where it belongs, and the sides of a seam differ by rounding.
    for (qsizetype vertex = 0; vertex < worm.skin.size(); ++vertex) {
        QVector3D& point = worm.mesh.positions[vertex];
        worm.mesh.uvs[vertex].setY(point.y());
        worm.skin[vertex] = {{0, 1}, {0.75F + point.x() / 2, 0.25F - point.x() / 2}};
        point.setZ(point.z() + float(vertex % 3) * 1e-7F);
    }
    const int budget = hasSeams ? 6000 : 1000;
    reduceMesh(worm.mesh, worm.skin, budget, Job());
    const Mesh& mesh = worm.mesh;
    CHECK(mesh.triangles.size() <= budget);
    CHECK(mesh.triangles.size() > budget * 9 / 10);
    CHECK(openEdgesOf(mesh) == 0);
    CHECK(boundsOf(mesh.positions).size().y() == Approx(2).margin(0.03));
    REQUIRE(mesh.parts.size() == 2);
    CHECK(mesh.parts[1].first == mesh.parts[0].count);
    CHECK(mesh.parts[1].first + mesh.parts[1].count == mesh.triangles.size());
    REQUIRE(worm.skin.size() == mesh.positions.size());
    float worst = 0;
    for (qsizetype vertex = 0; vertex < worm.skin.size(); ++vertex)
        worst = std::max({worst, std::abs(mesh.uvs[vertex].y() - mesh.positions[vertex].y()),
                          std::abs(mesh.normals[vertex].length() - 1),
                          std::abs(worm.skin[vertex].shares[0] - 0.75F - mesh.positions[vertex].x() / 2)});
    CHECK(worst < 1e-4F);
}

TEST_CASE("A mesh with flat faces is reduced too, and one within its budget is left alone") {
    const Mesh smooth = madeWorm(1, {.triangles = 4000}).mesh;
    Mesh flat{.positions = atCorners(smooth, smooth.positions), .parts = smooth.parts, .materials = smooth.materials};
    for (std::uint32_t first = 0; first < flat.positions.size(); first += 3) {
        flat.triangles.append({first, first + 1, first + 2});
        flat.normals.insert(
            first, 3, QVector3D::normal(flat.positions[first], flat.positions[first + 1], flat.positions[first + 2]));
    }
    Skin none;
    const Mesh before = flat;
    reduceMesh(flat, none, int(flat.triangles.size()), Job());
    CHECK(flat == before);
    reduceMesh(flat, none, 500, Job());
    CHECK(flat.triangles.size() <= 500);
    CHECK(openEdgesOf(flat) == 0);
}
