#include "core/formats/mesh/mesh_outline.h"

#include "core/formats/mesh/mesh_refusal.h"

#include <QFileInfo>
#include <QHash>
#include <QStringDecoder>
#include <QtEndian>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <string>
#include <string_view>

namespace cw::scene {
namespace {

using Text = std::string_view;

constexpr Text binaryFbxMark = "Kaydara FBX Binary";

Text textOf(const QByteArray& bytes) {
    return {bytes.constData(), size_t(bytes.size())};
}

bool isBlank(char letter) {
    return uchar(letter) <= ' ';
}

/// Takes the first line off `text`, and returns it without its end.
Text takeLine(Text& text) {
    const Text line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

Text takeWord(Text& text) {
    size_t first = 0;
    while (first < text.size() && isBlank(text[first])) ++first;
    size_t end = first;
    while (end < text.size() && !isBlank(text[end])) ++end;
    const Text word = text.substr(first, end - first);
    text.remove_prefix(end);
    return word;
}

qint64 wordsIn(Text text) {
    qint64 words = text.empty() || isBlank(text[0]) ? 0 : 1;
    for (size_t at = 1; at < text.size(); ++at) words += int(isBlank(text[at - 1])) & int(!isBlank(text[at]));
    return words;
}

/// Of the digits that `text` starts with; -1 if there are none, or too many.
qint64 numberIn(Text text) {
    std::uint32_t number = 0;
    return std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc() ? qint64(number) : -1;
}

/// The sum of the numbers that follow each `mark`, after the next `lead`.
qint64 sumAfter(const QByteArray& bytes, const char* mark, const char* lead) {
    qint64 sum = 0;
    for (qsizetype at = 0; (at = bytes.indexOf(mark, at)) >= 0 && (at = bytes.indexOf(lead, at)) >= 0;)
        sum += std::max<qint64>(0, numberIn(textOf(bytes).substr(size_t(at) + Text(lead).size())));
    return sum;
}

/// Nothing marks an OBJ's end. But a cut leaves no faces, or a last line that is unfinished.
bool isObjCutOff(Text text, bool hasFaces) {
    Text last = text.substr(text.rfind('\n') + 1);
    const Text key = takeWord(last);
    if (key == "v" || key == "vn" || key == "vt") return !hasFaces || wordsIn(last) < (key == "vt" ? 2 : 3);
    if (key != "f") return false;
    if (wordsIn(last) < 3) return true;
    const Text first = takeWord(last);
    Text end = first;
    for (Text word = takeWord(last); !word.empty() && word[0] != '#'; word = takeWord(last)) end = word;
    return end.ends_with('/') != first.ends_with('/') || std::ranges::count(end, '/') != std::ranges::count(first, '/');
}

/// Assimp passes over a vertex in any form but the commonest, and every later face then takes the wrong ones.
class PlainObj {
public:
    /// With `paintsAll`, a vertex that has no colour becomes white.
    PlainObj(const QString& path, Text text, bool paintsAll, const Job& job) : m_path(path), m_paintsAll(paintsAll) {
        m_bytes.reserve(qsizetype(text.size()) + 1);
        std::string begun;
        for (Text rest = text; !rest.empty();) {
            if (++m_line % 65'536 == 0) job.checkpoint(1 - double(rest.size()) / double(text.size()));
            const Text line = takeLine(rest);
            const size_t last = line.find_last_not_of('\r');
            // A backslash carries a line on, but in a comment it is the end of a Windows path.
            if (last != Text::npos && line[last] == '\\' && line.find('#') == Text::npos && !rest.empty()) {
                begun.append(line.substr(0, last)).append(" ");
                continue;
            }
            if (rest.empty() && isObjCutOff(text, m_triangles > 0)) throw refusal::cutOff(path);
            addLine(begun.empty() ? line : Text(begun.append(line)));
            begun.clear();
        }
        if (m_triangles == 0) throw refusal::noFaces(path);
    }

    [[nodiscard]] const QByteArray& bytes() const { return m_bytes; }
    [[nodiscard]] bool isPartlyColoured() const { return m_hasColoured && m_hasBare; }

private:
    void add(Text text) { m_bytes.append(text.data(), qsizetype(text.size())); }

    void addLine(Text line) {
        const Text key = takeWord(line);
        if (key.starts_with('#')) return;
        add(key);
        if (key == "v" || key == "vt" || key == "vn") {
            addNumbers(line, key == "v");
        } else {
            if (key == "f") {
                line = line.substr(0, line.find('#'));
                refusal::checkTriangles(m_path, m_triangles += std::max<qint64>(wordsIn(line) - 2, 0));
            }
            add(line);
        }
        add("\n");
    }

    void addNumbers(Text line, bool isPosition) {
        constexpr size_t coloured = 6;  // numbers; an alpha after them is dropped
        std::array<Text, coloured> words;
        size_t count = 0;
        for (Text word; count < coloured && !(word = takeWord(line)).empty() && word[0] != '#';) words[count++] = word;
        if (isPosition && count < 3) throw refusal::damagedMesh(m_path, QObject::tr("on line %1").arg(m_line));
        if (count < coloured || !isPosition) count = std::min<size_t>(count, 3);
        for (const Text word : std::span(words).first(count)) {
            const bool isNumber = std::ranges::all_of(
                word, [](char letter) { return (letter >= '+' && letter <= '9') || letter == 'e' || letter == 'E'; });
            if (!isNumber && isPosition) throw refusal::notNumbers(m_path);
            add(word[0] == '.' || !isNumber ? " 0" : " ");
            if (isNumber) add(word);
        }
        if (!isPosition) return;
        (count == coloured ? m_hasColoured : m_hasBare) = true;
        if (count < coloured && m_paintsAll) add(" 1 1 1");
    }

    const QString& m_path;
    bool m_paintsAll, m_hasColoured = false, m_hasBare = false;
    qint64 m_line = 0, m_triangles = 0;
    QByteArray m_bytes;
};

QByteArray checkedObj(const QString& path, const QByteArray& bytes, const Job& job) {
    const PlainObj plain(path, textOf(bytes), false, job);
    return plain.isPartlyColoured() ? PlainObj(path, textOf(bytes), true, job).bytes() : plain.bytes();
}

QByteArray checkedStl(const QString& path, const QByteArray& bytes) {
    constexpr qint64 headerBytes = 84, faceBytes = 50;
    // A binary file's header may start with "solid" too, but a count under 16 million holds a zero byte.
    if (!bytes.left(headerBytes + faceBytes).contains('\0') &&
        bytes.left(headerBytes).trimmed().toLower().startsWith("solid")) {
        if (!bytes.right(1024).toLower().contains("endsolid")) throw refusal::cutOff(path);
        const qint64 inLowerCase = bytes.count("endfacet"),
                     triangles = inLowerCase > 0 ? inLowerCase : bytes.count("ENDFACET");
        refusal::checkTriangles(path, triangles);
        if (triangles == 0) throw refusal::noFaces(path);
        return inLowerCase > 0 ? bytes : bytes.toLower();
    }
    if (bytes.size() < headerBytes) throw refusal::cutOff(path);
    const qint64 triangles = qFromLittleEndian<quint32>(bytes.constData() + headerBytes - 4);
    if (triangles == 0) throw refusal::noFaces(path);
    refusal::checkTriangles(path, triangles);
    if (bytes.size() < headerBytes + triangles * faceBytes) throw refusal::cutOff(path);
    return bytes.left(headerBytes + triangles * faceBytes);
}

struct PlyProperty {
    Text name, countType, type;  ///< only a list has a count
    int countBytes = 0, bytes = 0;

    [[nodiscard]] bool isCorners() const { return countBytes > 0 && name.starts_with("vertex_ind"); }
};

struct PlyElement {
    Text name;
    qint64 count = 0;
    QList<PlyProperty> properties{};
    Text rows{};
};

/// Assimp reads another element's rows as vertices or faces, and gives a vertex the UVs of the last face that has it.
/// So it gets only those two elements, and where faces hold UVs, a vertex for each corner.
class PlainPly {
public:
    PlainPly(const QString& path, Text text, const Job& job) : m_path(path) {
        Text body = text;
        QList<PlyElement> elements = takeHeader(body);
        for (const PlyElement& element : elements)
            if (element.name == "face") refusal::checkTriangles(path, element.count);
        qint64 triangles = 0;
        for (PlyElement& element : elements) {
            if (element.count < 0 || (element.count > 0 && element.properties.isEmpty())) throw badHeader();
            const Text start = body;
            const bool isFaces = element.name == "face";
            for (qint64 row = 0; row < element.count; ++row) {
                if (row % 65'536 == 0) job.checkpoint(1 - double(body.size()) / double(text.size()));
                for (const PlyProperty& property : std::as_const(element.properties))
                    if (const qint64 count = skip(body, property); isFaces && property.isCorners() && count > 2)
                        triangles += count - 2;
            }
            element.rows = taken(start, body);
            if (isFaces || element.name == "vertex") (isFaces ? m_faces : m_vertices) = element;
        }
        refusal::checkTriangles(path, triangles);
        if (triangles == 0 || m_vertices.count == 0) throw refusal::noFaces(path);
    }

    [[nodiscard]] QByteArray bytes() const {
        QByteArray body;
        if (std::ranges::count(m_faces.properties, Text("texcoord"), &PlyProperty::name) > 0) return unshared();
        addRows(body, m_vertices.rows);
        addRows(body, m_faces.rows);
        return headerOf(m_vertices, m_faces) + body + '\n';
    }

private:
    static Text taken(Text before, Text after) { return before.substr(0, before.size() - after.size()); }
    [[nodiscard]] bool isText() const { return m_encoding == "ascii"; }
    [[nodiscard]] bool isBigEndian() const { return m_encoding == "binary_big_endian"; }
    [[nodiscard]] Error badHeader() const { return refusal::damagedMesh(m_path, QObject::tr("in its header")); }

    [[nodiscard]] int bytesOf(Text type) const {
        if (type.ends_with("char") || type.ends_with("int8")) return 1;
        if (type.ends_with("short") || type.ends_with("int16")) return 2;
        if (type.ends_with("int") || type.ends_with("32") || type == "float") return 4;
        if (type == "double" || type == "float64") return 8;
        throw badHeader();
    }

    QList<PlyElement> takeHeader(Text& text) {
        QList<PlyElement> elements;
        for (Text key; key != "end_header";) {
            if (text.empty()) throw refusal::cutOff(m_path);
            Text line = takeLine(text);
            const QByteArray whole = QByteArray(line.data(), qsizetype(line.size())).simplified();
            if (whole.startsWith("comment TextureFile ")) m_texture = whole + "\r\n";
            key = takeWord(line);
            const Text first = takeWord(line), second = takeWord(line), third = takeWord(line);
            if (key == "format") m_encoding = first;
            if (key == "element") elements.append({first, numberIn(second)});
            if (key != "property" || elements.isEmpty() || text.empty()) continue;
            PlyProperty property =
                first == "list" ? PlyProperty{takeWord(line), second, third} : PlyProperty{second, {}, first};
            if (first == "list") property.countBytes = bytesOf(second);
            property.bytes = bytesOf(property.type);
            elements.last().properties.append(property);
        }
        return elements;
    }

    /// A count or an index, from text that holds at least that many bytes if it is binary. Negative if it is none.
    qint64 takeNumber(Text& text, int bytes) const {
        if (isText()) return numberIn(takeWord(text));
        qint64 number = 0;
        for (int place = 0; place < std::min(bytes, 4); ++place)
            number = number << 8 | uchar(text[size_t(isBigEndian() ? place : bytes - 1 - place)]);
        text.remove_prefix(size_t(bytes));
        return number;
    }

    /// Takes one property off `text`, and returns how many numbers it holds.
    qint64 skip(Text& text, const PlyProperty& property) const {
        if (!isText() && text.size() < size_t(property.countBytes)) throw refusal::cutOff(m_path);
        const qint64 count = property.countBytes > 0 ? takeNumber(text, property.countBytes) : 1;
        if (count < 0) throw text.empty() ? refusal::cutOff(m_path) : refusal::damaged(m_path);
        if (isText()) {
            for (qint64 number = 0; number < count; ++number)
                if (takeWord(text).empty()) throw refusal::cutOff(m_path);
        } else {
            if (text.size() < size_t(count * property.bytes)) throw refusal::cutOff(m_path);
            text.remove_prefix(size_t(count * property.bytes));
        }
        return count;
    }

    [[nodiscard]] QByteArray headerOf(const PlyElement& vertices, const PlyElement& faces) const {
        // Assimp takes a body's first byte for part of the line's end if it looks like one, unless that end is CR LF.
        std::string header = "ply\r\nformat " + std::string(m_encoding) + " 1.0\r\n" + m_texture.toStdString();
        const auto addLine = [&](std::initializer_list<Text> words) {
            for (const Text word : words) header.append(word).append(" ");
            header.replace(header.size() - 1, 1, "\r\n");
        };
        for (const PlyElement* element : {&vertices, &faces}) {
            addLine({"element", element->name, std::to_string(element->count)});
            for (const PlyProperty& property : element->properties)
                if (property.countBytes > 0)
                    addLine({"property list", property.countType, property.type, property.name});
                else
                    addLine({"property", property.type, property.name});
        }
        addLine({"end_header"});
        return QByteArray::fromStdString(header);
    }

    void addRows(QByteArray& body, Text rows) const {
        const QByteArrayView view(rows.data(), qsizetype(rows.size()));
        if (isText())
            body.append(view.trimmed()).append('\n');
        else
            body.append(view);
    }

    void addIndex(std::string& row, quint32 index) const {
        const quint32 stored = isBigEndian() ? qToBigEndian(index) : qToLittleEndian(index);
        if (isText())
            row += ' ' + std::to_string(index);
        else
            row.append(reinterpret_cast<const char*>(&stored), sizeof stored);
    }

    [[nodiscard]] QByteArray unshared() const {
        QList<Text> given;
        for (Text rest = m_vertices.rows; given.size() < m_vertices.count;) {
            const Text start = rest;
            for (const PlyProperty& property : m_vertices.properties) skip(rest, property);
            given.append(taken(start, rest));
        }
        PlyElement vertices{m_vertices.name, 0, m_vertices.properties}, faces = m_faces;
        for (PlyProperty& property : faces.properties)
            if (property.isCorners()) property.type = "uint";
        QByteArray vertexRows, faceRows;
        Text rest = m_faces.rows;
        for (qint64 face = 0; face < faces.count; ++face) {
            std::string row;
            for (const PlyProperty& property : m_faces.properties) {
                const Text start = rest;
                qint64 corners = 0;
                if (property.isCorners())
                    corners = takeNumber(rest, property.countBytes);
                else
                    skip(rest, property);
                row += taken(start, rest);
                for (; corners > 0; --corners) {
                    const qint64 index = takeNumber(rest, property.bytes);
                    if (index < 0 || index >= given.size()) throw refusal::damaged(m_path);
                    addRows(vertexRows, given[index]);
                    addIndex(row, quint32(vertices.count++));
                }
            }
            addRows(faceRows, row);
        }
        return headerOf(vertices, faces) + vertexRows + faceRows + '\n';
    }

    const QString& m_path;
    Text m_encoding;
    QByteArray m_texture;  // the header's line that names it
    PlyElement m_vertices, m_faces;
};

QByteArray checkedDae(const QString& path, QByteArray bytes) {
    if (bytes.lastIndexOf("</COLLADA>") < 0) throw refusal::cutOff(path);
    refusal::checkTriangles(path,
                            sumAfter(bytes, "<triangles ", "count=\"") + sumAfter(bytes, "<polylist ", "count=\""));
    // A skin may leave this matrix out, and Assimp 5.2 then takes it for all zeros.
    if (bytes.contains("<bind_shape_matrix")) return bytes;
    return bytes.replace("</skin>", "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix></skin>");
}

void checkFbx(const QString& path, const QByteArray& bytes) {
    // A face of N corners has N - 2 triangles, so a third of the corners is the fewest that there can be.
    if (!textOf(bytes).starts_with(binaryFbxMark)) {
        // Every whole file goes on from its objects to their connections.
        if (bytes.count('{') > bytes.count('}') || bytes.lastIndexOf("Connections:") < 0) throw refusal::cutOff(path);
        return refusal::checkTriangles(path, sumAfter(bytes, "PolygonVertexIndex: *", "*") / 3);
    }
    constexpr qsizetype headerBytes = 27;
    constexpr quint32 firstRead = 7100, firstWide = 7500;  // versions
    if (bytes.size() < headerBytes) throw refusal::cutOff(path);
    const auto version = qFromLittleEndian<quint32>(bytes.constData() + headerBytes - 4);
    if (version < firstRead) throw refusal::unknownMeshFeature(path, QObject::tr("a form of FBX from before 2011"));
    // Each top record starts with where it ends, and an empty one closes the list.
    for (qsizetype at = headerBytes;;) {
        if (bytes.size() - at < (version < firstWide ? 13 : 25)) throw refusal::cutOff(path);
        const quint64 end = version < firstWide ? qFromLittleEndian<quint32>(bytes.constData() + at)
                                                : qFromLittleEndian<quint64>(bytes.constData() + at);
        if (end == 0) break;
        if (end > quint64(bytes.size())) throw refusal::cutOff(path);
        if (qsizetype(end) <= at) throw refusal::damaged(path);
        at = qsizetype(end);
    }
    const QByteArray mark = "\x12PolygonVertexIndexi";
    qint64 corners = 0;
    for (qsizetype at = 0; (at = bytes.indexOf(mark, at)) >= 0 && (at += mark.size()) + 4 <= bytes.size();)
        corners += qFromLittleEndian<quint32>(bytes.constData() + at);
    refusal::checkTriangles(path, corners / 3);
}

}  // namespace

QByteArray asUtf8(const QByteArray& bytes) {
    const std::optional<QStringConverter::Encoding> encoding = QStringConverter::encodingForData(bytes);
    QByteArray text = encoding ? QString(QStringDecoder(*encoding)(bytes)).toUtf8() : bytes;
    return text.contains('\n') || text.contains('\0') ? text : text.replace('\r', '\n');
}

QString nameFrom(QByteArrayView bytes) {
    const QString name = QString::fromUtf8(bytes);
    return name.contains(QChar::ReplacementCharacter) ? QString::fromLatin1(bytes) : name;
}

Format formatOf(const QString& path, const QByteArray& bytes) {
    static const QHash<QString, Format> formats{{"glb", Format::Gltf}, {"gltf", Format::Gltf}, {"fbx", Format::Fbx},
                                                {"obj", Format::Obj},  {"dae", Format::Dae},   {"ply", Format::Ply},
                                                {"stl", Format::Stl}};
    const QString suffix = QFileInfo(path).suffix().toLower();
    const QByteArray head = bytes.left(1024).trimmed();
    if (head.startsWith("glTF")) return Format::Gltf;
    if (textOf(head).starts_with(binaryFbxMark) || head.startsWith("; FBX")) return Format::Fbx;
    if (head.simplified().startsWith("ply ")) return Format::Ply;
    if (head.contains("<COLLADA")) return Format::Dae;
    // A download that failed leaves a web page or an archive under the mesh's name.
    const bool isOther = head.toLower().contains("<html") || head.startsWith("PK\3\4") || head.startsWith("\x89PNG");
    const bool lacksMark = suffix == "ply" || ((suffix == "glb" || suffix == "gltf") && !head.startsWith('{'));
    if (!formats.contains(suffix) || isOther || lacksMark) throw refusal::notAMesh(path);
    return formats.value(suffix);
}

QByteArray checkedForAssimp(const QString& path, Format format, const QByteArray& bytes, const Job& job) {
    if (format == Format::Obj) return checkedObj(path, bytes, job);
    if (format == Format::Stl) return checkedStl(path, bytes);
    if (format == Format::Ply) return PlainPly(path, textOf(bytes), job).bytes();
    if (format == Format::Fbx) checkFbx(path, bytes);
    return format == Format::Dae ? checkedDae(path, bytes) : bytes;
}

}  // namespace cw::scene
