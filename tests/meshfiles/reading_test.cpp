#include "core/formats/mesh/fbx_writer.h"
#include "core/formats/mesh/gltf_writer.h"
#include "tests/meshfiles/mesh_folder.h"

#include <QStringEncoder>
#include <QtEndian>

using namespace cw;
using namespace cw::test;

namespace {

const QList<QVector3D> corners{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}};

const QByteArray obj =
    "mtllib look.mtl\nv 0 0 0\nv 1 0 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl skin\nf 1/1 2/2 3/3\n";

const QByteArray stl = "solid one\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\nendloop\n"
                       "endfacet\nendsolid one\n";

const QByteArray ply = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
                       "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"
                       "property list uchar int vertex_indices\nend_header\n"
                       "0 0 0 255 128 0\n1 0 0 255 128 0\n0 2 0 255 128 0\n3 0 1 2\n";

/// Z up, in centimetres.
const QByteArray dae = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
<source id="p"><float_array id="a" count="9">0 0 0 100 0 0 0 0 200</float_array>
<technique_common><accessor source="#a" count="3" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
</accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="n"><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene>
</COLLADA>
)";

template <class Number> QByteArray bytesFrom(std::initializer_list<Number> numbers) {
    QByteArray bytes(qsizetype(numbers.size() * sizeof(Number)), '\0');
    qToLittleEndian<Number>(numbers.begin(), qsizetype(numbers.size()), bytes.data());
    return bytes;
}

QByteArray binaryStl(quint32 count = 1, float height = 2) {
    return QByteArray("solid, though binary").leftJustified(80) + bytesFrom({count}) +
           bytesFrom<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, height, 0}) + QByteArray(2, '\0');
}

/// Its first byte of data is that of a line's end.
QByteArray binaryPly() {
    return ply.left(ply.indexOf("0 0 0")).replace("ascii", "binary_little_endian") + QByteArray("\n\0\0\0", 4) +
           bytesFrom<float>({0, 0}) + "abc" + bytesFrom<float>({1, 0, 0}) + "abc" + bytesFrom<float>({0, 2, 0}) +
           "abc\3" + bytesFrom<qint32>({0, 1, 2});
}

/// The accessors are: 0 positions, 1 joints, 2 weights, 3 inverse binds of joints at heights 0 and 1, 4 times, 5
/// shifts.
QByteArray gltfBuffer() {
    return bytesFrom<float>({0, 0, 0, 1, 0, 0, 0, 2, 0}) + bytesFrom<quint8>({0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0}) +
           bytesFrom<float>({1, 0, 0, 0, 1, 3, 0, 0, 1, 0, 0, 0}) +
           bytesFrom<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}) +
           bytesFrom<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}) + bytesFrom<float>({1, 2}) +
           bytesFrom<float>({0, 1, 0, 0, 1, 4});
}

QByteArray gltfWith(const QByteArray& rest, const QByteArray& uri = "data:;base64," + gltfBuffer().toBase64()) {
    return R"({"asset": {"version": "2.0"}, "buffers": [{"byteLength": 256, "uri": ")" + uri + R"("}],
        "bufferViews": [{"buffer": 0, "byteLength": 256}], "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5121, "count": 3, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 3, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 2, "type": "MAT4"},
        {"bufferView": 0, "byteOffset": 224, "componentType": 5126, "count": 2, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 232, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]},
        {"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}], )" +
           rest + '}';
}

const QByteArray oneNode = R"("nodes": [{"mesh": 0}])";

/// Its arm is stored bent, and holds a prop.
const QByteArray posedRig = R"("skins": [{"joints": [1, 2], "inverseBindMatrices": 3}], "nodes": [
    {"mesh": 1, "skin": 0, "translation": [9, 9, 9]}, {"name": "hip", "children": [2]},
    {"name": "arm", "translation": [0, 1, 0], "rotation": [0, 0, 1, 0], "children": [3, 4]},
    {"name": "sword", "mesh": 0, "translation": [5, 0, 0]}, {"name": "tip", "translation": [0, 1, 0]}],
    "animations": [{"name": "Armature|reach", "samplers": [{"input": 4, "output": 5}],
    "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}])";

QList<std::pair<QString, QByteArray>> triangleFiles() {
    return {{"a.obj", obj},         {"a.stl", stl}, {"b.stl", binaryStl()},       {"a.ply", ply},
            {"b.ply", binaryPly()}, {"a.dae", dae}, {"a.gltf", gltfWith(oneNode)}};
}

bool isTheTriangle(const Mesh& mesh) {
    return farthestApart(atCorners(mesh, mesh.positions), corners) < 1e-5F &&
           farthestApart(mesh.normals, QList<QVector3D>(3, QVector3D(0, 0, 1))) < 1e-5F;
}

QRgb colourMapOf(const Mesh& mesh) {
    const int map = mesh.materials[mesh.parts[0].material].colourMap;
    REQUIRE(map >= 0);
    return QImage::fromData(mesh.textures[map].file).pixel(0, 0);
}

}  // namespace

TEST_CASE("Every format gives the same triangle, in metres and Y up") {
    const MeshFolder folder;
    for (const auto& [name, bytes] : triangleFiles()) {
        CAPTURE(name);
        CHECK(isTheTriangle(folder.read(name, bytes).content.mesh));
        CHECK(folder.read("Drachen König #1 " + name.toUpper(), bytes).content == folder.read(name, bytes).content);
    }
}

TEST_CASE("Text files read alike however they were saved") {
    const MeshFolder folder;
    for (const auto& [name, bytes] : triangleFiles()) {
        if (name.startsWith('b')) continue;
        const QByteArray wide = QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString(bytes));
        for (const QByteArray& saved :
             QList<QByteArray>{QByteArray(bytes).replace("\n", "\r\n"), QByteArray(bytes).replace("\n", "\r"),
                               QByteArray(bytes).replace("\n", " \n"), "\xef\xbb\xbf" + bytes, bytes.trimmed(),
                               bytes + "\n\n", wide}) {
            CAPTURE(name, saved.toPercentEncoding(" ").toStdString());
            CHECK(isTheTriangle(folder.read(name, saved).content.mesh));
        }
    }
    CHECK(isTheTriangle(folder.read("a.stl", stl.toUpper()).content.mesh));
}

TEST_CASE("No form of an OBJ's vertex is passed over") {
    const MeshFolder folder;
    for (const char* line : {"v 1 .0 0", "  v\t1 0 0 # right", "v 1 0 0 1", "v 1,0 0,0 0,0", "v +1e0 -.0 0.",
                             "v 1 0 0 1 0 0 1", "v 1\\\n0 \\\r\n 0", "# C:\\art\\\nv 1 0 0"}) {
        CAPTURE(line);
        const Mesh mesh =
            folder.read("a.obj", "v 0 0 0\n" + QByteArray(line) + "\nv 0 2 0\nv 9 9 9\nf 1 2 3 # one\n").content.mesh;
        CHECK(isTheTriangle(mesh));
        if (!mesh.colours.isEmpty()) CHECK(mesh.colours == QList<QVector4D>{{1, 1, 1, 1}, {1, 0, 0, 1}, {1, 1, 1, 1}});
    }
    CHECK(folder.refusalOf("a.obj", "v 0 0 0\nv 1 0\nv 0 2 0\nv 9 9 9\nf 1 2 3\n").contains("line 2"));
}

TEST_CASE("A PLY's other elements are passed over, and the UVs in its faces keep their seams") {
    const MeshFolder folder;
    folder.put("skin.png", pictureFile(qRgb(1, 2, 3)));
    const QByteArray header =
        "ply\nformat ascii 1.0\ncomment TextureFile skin.png\nelement camera 1\nproperty float a\n"
        "element vertex 4\nproperty float x\nproperty float y\nproperty float z\nelement face 2\n"
        "property list uchar uchar vertex_indices\nproperty list uchar float texcoord\nend_header\n";
    const QByteArray text = header + "7\n0 0 0\n1 0 0\n0 2 0\n1 2 0\n3 0 1 2 6 0 0 1 0 0 1\n3 2 1 3 6 0.5 1 1 0 1 1\n";
    const QByteArray binary = QByteArray(header).replace("ascii", "binary_little_endian") +
                              bytesFrom<float>({7, 0, 0, 0, 1, 0, 0, 0, 2, 0, 1, 2, 0}) +
                              bytesFrom<quint8>({3, 0, 1, 2, 6}) + bytesFrom<float>({0, 0, 1, 0, 0, 1}) +
                              bytesFrom<quint8>({3, 2, 1, 3, 6}) + bytesFrom<float>({0.5F, 1, 1, 0, 1, 1});
    for (const QByteArray& file : {text, binary}) {
        const Mesh mesh = folder.read("a.ply", file).content.mesh;
        CHECK(atCorners(mesh, mesh.positions) == corners + QList<QVector3D>{{0, 2, 0}, {1, 0, 0}, {1, 2, 0}});
        CHECK(atCorners(mesh, mesh.uvs) == QList<QVector2D>{{0, 1}, {1, 1}, {0, 0}, {0.5F, 0}, {1, 1}, {1, 0}});
        CHECK(mesh.positions.size() == 5);
        CHECK(colourMapOf(mesh) == qRgb(1, 2, 3));
    }
    CHECK(folder.refusalOf("a.ply", QByteArray(text).replace("3 2 1 3", "3 2 1 4")).contains("damaged"));
}

TEST_CASE("A texture is found where people keep it") {
    const auto [written, kept] = GENERATE(table<QString, QString>({
        {"skin.png", "a/skin.png"},
        {"Maps/SKIN.PNG", "a/maps/skin.png"},
        {"maps\\my skin.png", "a/maps/my skin.png"},
        {"C:\\Users\\ö\\Desktop\\skin.png", "a/skin.png"},
        {"/home/someone/art/skin.png", "a/Textures/skin.png"},
        {"skin.psd", "textures/skin.png"},
        {"my%20skin.png", "a/my skin.png"},
        {"he\u0301ros.png", "a/h\u00e9ros.png"},
    }));
    CAPTURE(written, kept);
    const MeshFolder folder;
    folder.put(kept, pictureFile(qRgb(1, 2, 3)));
    folder.put("a/LOOK.mtl", "newmtl skin\r\nmap_Kd " + written.toUtf8() + "\r\n");
    const MeshFile file = folder.read("a/a.obj", obj);
    CHECK(colourMapOf(file.content.mesh) == qRgb(1, 2, 3));
    CHECK(file.content.mesh.uvs[0] == QVector2D(0, 1));
    CHECK(file.notes.join(' ') == QString());
    CHECK(file.companions.size() == 2);
}

TEST_CASE("Names in a Windows code page find their files, and keep their bones apart") {
    const MeshFolder folder;
    folder.put("h\u00e9ros.png", pictureFile(qRgb(1, 2, 3)));
    folder.put("k\u00f6nig.mtl", "newmtl skin\nmap_Kd h\xe9ros.png\n");
    CHECK(colourMapOf(folder.read("a.obj", QByteArray(obj).replace("look", "k\xf6nig")).content.mesh) == qRgb(1, 2, 3));

    const QByteArray fbx = fbxOf(madeWorm(1), Job());
    const RiggedMesh plain = folder.read("a.fbx", fbx).content;
    const RiggedMesh accented =
        folder.read("a.fbx", QByteArray(fbx).replace("Bone 1", "Bone \xe4").replace("Bone 2", "Bone \xf6")).content;
    CHECK(accented.skeleton.find("Bone \u00f6") == 2);
    CHECK(accented.skin == plain.skin);
}

TEST_CASE("Pictures of other kinds become ones that every engine takes") {
    const MeshFolder folder;
    const QByteArray packedTga = QByteArray::fromHex("00000a000000000000000000020002001800"
                                                     "83030201");
    for (const QByteArray& picture : {pictureFile(qRgb(1, 2, 3), "bmp"), packedTga}) {
        folder.put("skin.tga", picture);
        folder.put("look.mtl", "newmtl skin\nmap_Kd skin.tga\n");
        const Mesh mesh = folder.read("a.obj", obj).content.mesh;
        CHECK(colourMapOf(mesh) == qRgb(1, 2, 3));
        CHECK(mesh.textures[0].file.startsWith("\x89PNG"));
    }
}

TEST_CASE("An opacity map cuts out by its alpha, or by its lightness if it is solid") {
    const MeshFolder folder;
    folder.put("skin.png", pictureFile(qRgb(1, 2, 3)));
    folder.put("look.mtl", "newmtl skin\nmap_Kd skin.png\nmap_d mask.png\n");
    for (const QByteArray& mask :
         {pictureFile(qRgba(255, 255, 255, 0)), pictureFile(qRgb(0, 0, 0)), pictureFile(qRgb(0, 0, 0), "bmp")}) {
        folder.put("mask.png", mask);
        CHECK(colourMapOf(folder.read("a.obj", obj).content.mesh) == qRgba(1, 2, 3, 0));
    }
}

TEST_CASE("Pixel-art, clamped and mirrored textures stay so, also when one picture is used in several ways") {
    using enum TextureSampling::Edge;
    const MeshFolder folder;
    folder.put("skin.png", pictureFile(qRgb(1, 2, 3)));
    const QByteArray rest = R"(, "images": [{"uri": "skin.png"}],
        "samplers": [{"magFilter": 9728}, {"magFilter": 9729, "wrapS": 33071, "wrapT": 33648}],
        "textures": [{"source": 0, "sampler": 0}, {"source": 0, "sampler": 1}, {"source": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
                       "normalTexture": {"index": 1}, "occlusionTexture": {"index": 2}}])";
    const QByteArray file =
        gltfWith(oneNode + rest).replace(R"({"POSITION": 0}})", R"({"POSITION": 0, "TEXCOORD_0": 0}, "material": 0})");
    const RiggedMesh first = folder.read("a.gltf", file).content;
    for (const Mesh& mesh : {first.mesh, folder.read("again.glb", glbOf(first, Job())).content.mesh}) {
        const Material material = mesh.materials.value(0);
        REQUIRE(mesh.textures.size() == 3);
        CHECK(mesh.textures.value(material.colourMap).sampling == TextureSampling{.isSharp = true});
        CHECK(mesh.textures.value(material.normalMap).sampling == TextureSampling{.across = Clamp, .down = Mirror});
        CHECK(mesh.textures.value(material.occlusionMap).sampling == TextureSampling());
    }
}

TEST_CASE("A map that lies on other UVs than the colours is named and left out") {
    const MeshFolder folder;
    folder.put("skin.png", pictureFile(qRgb(1, 2, 3)));
    const auto read = [&](const QByteArray& material) {
        return folder.read(
            "a.gltf",
            gltfWith(oneNode + R"(, "images": [{"uri": "skin.png"}], "textures": [{"source": 0}],
                                    "materials": [{"name": "fur", )" +
                     material + "}]")
                .replace(R"({"POSITION": 0}})",
                         R"({"POSITION": 0, "TEXCOORD_0": 0, "TEXCOORD_1": 2, "TEXCOORD_2": 0}, "material": 0})"));
    };
    const QByteArray shade = R"("occlusionTexture": {"index": 0, "texCoord": 1})";
    const MeshFile both = read(shade + R"(, "normalTexture": {"index": 0, "texCoord": 2},
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})");
    CHECK(both.content.mesh.uvs[1] == QVector2D(1, 0));
    CHECK(both.content.mesh.materials[0].normalMap == 0);
    CHECK(both.content.mesh.materials[0].occlusionMap == -1);
    CHECK(both.notes.filter("fur").size() == 1);

    const MeshFile alone = read(shade);
    CHECK(alone.content.mesh.uvs[1] == QVector2D(1, 3));
    CHECK(alone.content.mesh.materials[0].occlusionMap == 0);
    CHECK(alone.notes.isEmpty());
}

TEST_CASE("What is missing or damaged beside a mesh is named, and the mesh is still read") {
    const MeshFolder folder;
    const auto checkNote = [&](const QString& words) {
        const MeshFile file = folder.read("a.obj", obj);
        CHECK(isTheTriangle(file.content.mesh));
        CHECK(file.content.mesh.textures.isEmpty());
        CAPTURE(file.notes.join(' '));
        CHECK(file.notes.filter(words).size() == 1);
    };
    checkNote("look.mtl is missing");
    folder.put("look.mtl", "newmtl skin\nKd spectral skin.rfl\n");
    checkNote("look.mtl is damaged");
    folder.put("look.mtl", "Kd 1 1 1\nmap_Kd stray.png\nnewmtl skin\nmap_Kd D:\\art\\skin.png\n");
    checkNote("skin.png is missing");
    folder.put("skin.png", pictureFile(0).left(50));
    checkNote("skin.png is damaged");
}

TEST_CASE("Vertex colours become linear") {
    const MeshFolder folder;
    const auto coloured = [](const char* colour) {
        return QString("v 0 0 0 %1\nv 1 0 0 %1\nv 0 2 0 %1\nf 1 2 3\n").arg(colour).toUtf8();
    };
    for (const MeshFile& file : {folder.read("a.ply", ply), folder.read("a.obj", coloured("1 0.502 0")),
                                 folder.read("b.obj", coloured("255 128 0"))}) {
        REQUIRE(file.content.mesh.colours.size() == 3);
        CHECK((file.content.mesh.colours[0] - QVector4D(1, 0.216F, 0, 1)).length() < 0.002F);
        CHECK(file.content.mesh.materials[0].colour == QVector4D(1, 1, 1, 1));
    }
}

TEST_CASE("A concave face is filled without covering its notch") {
    const Mesh mesh = MeshFolder().read("a.obj", "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n").content.mesh;
    const QList<QVector3D> points = atCorners(mesh, mesh.positions);
    REQUIRE(points.size() == 6);
    for (const int first : {0, 3})
        CHECK(QVector3D::crossProduct(points[first + 1] - points[first], points[first + 2] - points[first]).z() ==
              Approx(4));
}

TEST_CASE("A mirrored object still faces outwards") {
    const Mesh mesh =
        MeshFolder().read("a.gltf", gltfWith(R"("nodes": [{"mesh": 0, "scale": [-1, 1, 1]}])")).content.mesh;
    CHECK(boundsOf(mesh.positions).low.x() == -1);
    CHECK(mesh.normals[0] == QVector3D(0, 0, 1));
}

TEST_CASE("A rig that is stored in a pose is read in its bind pose, with its prop and its clip") {
    const MeshFolder folder;
    const RiggedMesh rig = folder.read("a.gltf", gltfWith(posedRig)).content;
    REQUIRE(rig.skeleton.bones.size() == 3);
    CHECK(rig.skeleton.bones[1] == Bone{"arm", 0, {0, 1, 0}, {0, 2, 0}});
    CHECK_FALSE(rig.skeleton.bones[2].deforms);
    CHECK(rig.mesh.positions.first(3) == corners);
    CHECK(rig.skin[1] == Influence{{1, 0}, {0.75F, 0.25F}});
    CHECK(rig.mesh.positions[3] == QVector3D(5, 1, 0));
    CHECK(rig.skin[3] == Influence{{1}, {1}});

    REQUIRE(rig.clips.size() == 1);
    CHECK(rig.clips[0].name == "reach");
    CHECK(rig.clips[0].seconds() == Approx(1));
    CHECK((posedCorners(rig, poseAt(rig.clips[0], 0.5))[3] - QVector3D(-5, 1, 2)).length() < 1e-4F);

    CHECK(folder.read("a.gltf", gltfWith(posedRig), MeshNeed::Shape).content.clips.isEmpty());
    CHECK(folder.read("a.gltf", gltfWith(posedRig), MeshNeed::Motion).content ==
          RiggedMesh{{}, rig.skeleton, {}, rig.clips});
}

TEST_CASE("A rig whose hips are turned in the stored pose is read upright all the same") {
    const MeshFolder folder;
    const RiggedMesh upright = folder.read("a.gltf", gltfWith(posedRig)).content;
    QByteArray leaning = posedRig;
    leaning.replace(R"("hip",)", R"("hip", "translation": [0, 1, 2], "rotation": [0.38268343, 0, 0, 0.92387953],)");
    leaning.replace("[0, 0, 1, 0]", "[0, 0, 0.6, 0.8]").replace("[9, 9, 9]", "[0, 0, 0]");
    const RiggedMesh rig = folder.read("b.gltf", gltfWith(leaning)).content;
    CHECK(rig.mesh.positions == upright.mesh.positions);
    CHECK(rig.skeleton == upright.skeleton);
}

TEST_CASE("A clip whose keys are out of order still runs forward") {
    const QByteArray buffer = gltfBuffer().replace(224, 8, bytesFrom<float>({2, 0.987F}));
    const RiggedMesh rig = MeshFolder().read("a.gltf", gltfWith(posedRig, "data:;base64," + buffer.toBase64())).content;
    REQUIRE(rig.clips.size() == 1);
    CHECK(rig.clips[0].seconds() == Approx(1.013).margin(0.001));
}

TEST_CASE("A mesh that Draco packs keeps its weights") {
    // The triangle of gltfBuffer(), through draco_transcoder.
    const QByteArray file = R"({"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"],
        "buffers": [{"byteLength": 176, "uri": "data:;base64,)"
                            "RFJBQ08CAgEBAAAAAwECAQAAAQf/AREBAQABAQADAAAA/wAAAQAAAQQCBAAAAQEACQMAAQIBBAkEAAIC"
                            "AQEBAAIDAUABADIBAAAAAAEAAAABAQEADAdVFR+tKgP1b4H/BwAA/h8AACAAAAAA/wcAAAAAAAAAAAAA"
                            "AAAAAAAAAEALAQEBAAMDrSpVFQNRZYGSAAAAAAD/AAAAAACAPgAAAAAAAAAAAAAAAAAAQD8IAAA="
                            R"("}], "bufferViews": [{"buffer": 0, "byteLength": 176}], "accessors": [
        {"componentType": 5121, "count": 3, "type": "SCALAR"}, {"componentType": 5126, "count": 3, "type": "VEC3"},
        {"componentType": 5121, "count": 3, "type": "VEC4"}, {"componentType": 5126, "count": 3, "type": "VEC4"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 1, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 0,
        "extensions": {"KHR_draco_mesh_compression":
        {"bufferView": 0, "attributes": {"JOINTS_0": 0, "POSITION": 1, "WEIGHTS_0": 2}}}}]}],
        "skins": [{"joints": [1, 2]}], "nodes": [{"mesh": 0, "skin": 0}, {"children": [2]}, {}]})";
    try {
        const RiggedMesh rig = MeshFolder().read("a.gltf", file).content;
        REQUIRE(rig.skin.size() == 3);
        for (int vertex = 0; vertex < 3; ++vertex) {
            const QVector3D point = rig.mesh.positions[vertex];
            CHECK(rig.skin[vertex].shareOf(1) == Approx(point.x() * 0.75 + point.y() / 2).margin(0.01));
        }
        CHECK(boundsOf(rig.mesh.positions).high.y() == Approx(2));
    } catch (const Error& error) {
        // Debian's Assimp has Draco, and others may be built without.
        CHECK_FALSE(QFile::exists("/etc/debian_version"));
        CHECK(error.cause.contains("Draco"));
    }
}

TEST_CASE("Blender's COLLADA of a mesh under a scaled armature keeps its size") {
    QByteArray file = dae;
    file.replace("<asset>", "<asset><contributor><authoring_tool>Blender 3.4</authoring_tool></contributor>");
    file.replace("<library_visual_scenes>", R"(<library_controllers><controller id="c"><skin source="#g">
        <source id="j"><Name_array id="ja" count="1">hip</Name_array><technique_common>
        <accessor source="#ja" count="1"><param name="JOINT" type="name"/></accessor></technique_common></source>
        <source id="i"><float_array id="ia" count="16">0.5 0 0 0 0 0.5 0 0 0 0 0.5 0 0 0 0 1</float_array>
        <technique_common><accessor source="#ia" count="1" stride="16"><param name="TRANSFORM" type="float4x4"/>
        </accessor></technique_common></source>
        <source id="w"><float_array id="wa" count="1">1</float_array><technique_common>
        <accessor source="#wa" count="1"><param name="WEIGHT" type="float"/></accessor></technique_common></source>
        <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#i"/></joints>
        <vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/>
        <input semantic="WEIGHT" source="#w" offset="1"/><vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights>
        </skin></controller></library_controllers><library_visual_scenes>)");
    file.replace(R"(<instance_geometry url="#g"/>)", R"(<scale>2 2 2</scale>
        <node id="hip" name="hip" sid="hip" type="JOINT"/><node id="m"><instance_controller url="#c"/></node>)");
    const MeshFolder folder;
    const RiggedMesh rig = folder.read("a.dae", file).content;
    CHECK(rig.skeleton.find("hip") == 0);
    CHECK(boundsOf(rig.mesh.positions).high.y() == Approx(4));
    CHECK(boundsOf(folder.read("a.dae", file.replace("Blender", "Other")).content.mesh.positions).high.y() ==
          Approx(2));
}

TEST_CASE("A glTF's buffer is read from beside it, and never from outside its folder") {
    const MeshFolder folder;
    CHECK(folder.refusalOf("a.gltf", gltfWith(oneNode, "my%20shape.bin")).contains("which is missing"));
    folder.put("My Shape.bin", gltfBuffer());
    CHECK(isTheTriangle(folder.read("a.gltf", gltfWith(oneNode, "my%20shape.bin")).content.mesh));
    CHECK(errorFrom([&] { folder.read("in/a.gltf", gltfWith(oneNode, "../My Shape.bin")); }).cause.contains("missing"));
}

TEST_CASE("A file that cannot be rigged is refused with its cause") {
    const MeshFolder folder;
    const auto with = [](QByteArray bytes, const char* before, const char* after) {
        return bytes.replace(before, after);
    };
    const QList<std::tuple<QString, QByteArray, QString>> cases{
        {"a.obj", "", "empty"},
        {"a.glb", "<html>Not found</html>", "not a 3D file"},
        {"a.txt", obj, "not a 3D file"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n", "no faces"},
        {"a.ply", with(ply, "face 1", "face 0"), "no faces"},
        {"a.stl", binaryStl(0), "no faces"},
        {"a.gltf", gltfWith(R"("nodes": [{}])"), "no faces"},
        {"a.gltf", gltfWith(R"("nodes": [{"mesh": 0, "scale": [0, 0, 0]}])"), "no faces"},
        {"a.obj", with(obj, "0 2 0", "0 nan 0"), "NaN"},
        {"a.obj", with(obj, "0 2 0", "0 1e39 0"), "NaN"},
        {"a.ply", with(ply, "0 2 0", "0 nan 0"), "NaN"},
        {"a.stl", binaryStl(1, std::numeric_limits<float>::quiet_NaN()), "NaN"},
        {"a.dae", with(dae, "200", "NaN"), "NaN"},
        {"a.stl", binaryStl(5'000'001), "5 million"},
        {"a.ply", with(ply, "face 1", "face 5000001"), "5 million"},
        {"a.dae", with(dae, "triangles count=\"1", "triangles count=\"5000001"), "5 million"},
        {"a.gltf", with(gltfWith(oneNode), "\"count\": 3", "\"count\": 15000003"), "5 million"},
        {"a.obj", with(obj, "3/3", "7/3"), "damaged"},
        {"a.ply", with(ply, "3 0 1 2", "3 0 1 7"), "damaged"},
        {"a.gltf", gltfWith(R"("nodes": [{"mesh": 0, "children": [0]}])"), "damaged"},
        {"a.gltf", gltfWith(oneNode + R"(, "extensionsRequired": ["KHR_made_up"])"), "KHR_made_up"},
    };
    for (const auto& [name, bytes, words] : cases) {
        const QString cause = folder.refusalOf(name, bytes);
        CAPTURE(name, words, cause);
        CHECK(cause.contains(words));
    }
}

TEST_CASE("A file that is cut off anywhere is refused") {
    const MeshFolder folder;
    auto files = triangleFiles();
    files.append({"a.glb", glbOf(madeWorm(1), Job())});
    files.append({"a.fbx", fbxOf(madeWorm(1), Job())});
    const QString cutOff = folder.refusalOf("a.stl", binaryStl().chopped(1));
    for (const auto& [name, bytes] : files)
        for (int percent = 4; percent < 96; percent += 7) {
            const QString cause = folder.refusalOf(name, bytes.left(bytes.size() * percent / 100));
            CAPTURE(name, percent, cause);
            // Nothing marks the end of an OBJ.
            CHECK((cause == cutOff || (name == "a.obj" && cause.contains("no faces"))));
        }
}

TEST_CASE("A damaged file gives an error or a sound mesh") {
    const MeshFolder folder;
    auto files = triangleFiles();
    files.append({"b.gltf", gltfWith(posedRig)});
    files.append({"a.glb", glbOf(madeWorm(1), Job())});
    files.append({"a.fbx", fbxOf(madeWorm(1), Job())});
    std::mt19937 dice(5);
    for (const auto& [name, whole] : files)
        for (int round = 0; round < 40; ++round) {
            QByteArray bytes = whole;
            bytes[qsizetype(dice() % unsigned(bytes.size()))] = char('0' + dice() % 10);
            CAPTURE(name, round);
            try {
                const RiggedMesh content = folder.read(name, bytes).content;
                CHECK(folder.read("again.glb", glbOf(content, Job())).content.mesh.triangles == content.mesh.triangles);
            } catch (const Error& error) {
                CHECK(error.subject.endsWith(name));
            }
        }
}

TEST_CASE("Reading can be cancelled") {
    const MeshFolder folder;
    const Job job;
    job.cancel();
    for (const auto& [name, bytes] : triangleFiles())
        CHECK_THROWS_AS(readMeshFile(folder.put(name, bytes), MeshNeed::Whole, job), Cancelled);
}
