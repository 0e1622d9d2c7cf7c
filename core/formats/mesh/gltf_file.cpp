#include "core/formats/mesh/gltf_file.h"

#include "core/base/safe_files.h"
#include "core/base/size_limits.h"
#include "core/formats/mesh/mesh_refusal.h"

#include <QJsonDocument>
#include <QtEndian>

#include <meshoptimizer.h>

#include <limits>

namespace cw::gltf {
namespace {

constexpr qint64 mostRows = qint64(limits::meshTriangles) * 3;
constexpr qint64 mostBufferBytes = qint64(2) << 30;

int bytesOf(int component) {
    if (component == Byte || component == UnsignedByte) return 1;
    if (component == Short || component == UnsignedShort) return 2;
    return component == UnsignedInt || component == Float ? 4 : 0;
}

/// A fraction that can be no index becomes the highest one, which every check refuses.
template <class Number, class Stored> Number converted(Stored stored) {
    if constexpr (std::is_integral_v<Number> && !std::is_integral_v<Stored>)
        if (!(stored >= 0 && stored < Stored(mostRows))) return ~Number();
    return Number(stored);
}

/// Undoes EXT_meshopt_compression. Empty if the bytes are damaged.
QByteArray unpacked(const QJsonObject& packing, QByteArrayView packed) {
    const qint64 rows = packing["count"].toInteger(), bytes = packing["byteStride"].toInteger();
    const QString mode = packing["mode"].toString(), filter = packing["filter"].toString("NONE");
    const bool isVertices = mode == "ATTRIBUTES", isTriangles = mode == "TRIANGLES";
    constexpr int widestRow = 256;  // bytes
    const bool fits = isVertices ? bytes > 0 && bytes <= widestRow && bytes % 4 == 0 : bytes == 2 || bytes == 4;
    if (!fits || rows <= 0 || rows > mostRows || rows * bytes > mostBufferBytes || (isTriangles && rows % 3 != 0))
        return {};
    QByteArray out(rows * bytes, Qt::Uninitialized);
    const auto count = size_t(rows), stride = size_t(bytes);
    const auto* from = reinterpret_cast<const uchar*>(packed.data());
    const auto size = size_t(packed.size());
    const int failure = isVertices    ? meshopt_decodeVertexBuffer(out.data(), count, stride, from, size)
                        : isTriangles ? meshopt_decodeIndexBuffer(out.data(), count, stride, from, size)
                                      : meshopt_decodeIndexSequence(out.data(), count, stride, from, size);
    if (failure != 0) return {};
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(out.data(), count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(out.data(), count, stride);
    else if (filter == "EXPONENTIAL" && isVertices)
        meshopt_decodeFilterExp(out.data(), count, stride);
    else if (filter != "NONE")
        return {};
    return out;
}

/// Past the end of the string, list or object that starts at `at`; null if the text ends first.
const char* pastValue(const char* at, const char* end) {
    static constexpr std::array<std::int8_t, 256> descents = [] {
        std::array<std::int8_t, 256> all{};
        all['{'] = all['['] = 1;
        all['}'] = all[']'] = -1;
        return all;
    }();
    for (int depth = 0, outside = ~0; at < end;) {
        const auto letter = uchar(*at++);
        if (letter == '\\' && at < end) ++at;
        outside ^= -int(letter == '"');
        depth += descents[letter] & outside;
        if ((depth | ~outside) == 0) return at;
    }
    return nullptr;
}

/// A JSON object with some of its lists of objects emptied, and their entries' text.
struct Skimmed {
    QByteArray rest;
    std::map<QByteArray, std::vector<QByteArrayView>> lists{};
};

/// Finding where the entries are takes a tenth of the time of parsing them. Text that is amiss is left to the parser.
Skimmed skimmed(QByteArrayView text, const QByteArrayList& keys) {
    const char *at = text.begin(), *taken = at, *const end = text.end();
    const auto next = [&] {
        while (at < end && uchar(*at) <= ' ') ++at;
        return at < end ? *at : '\0';
    };
    const auto passes = [&](char mark) { return next() == mark && ++at; };
    const auto value = [&] {
        const char* past = pastValue(at, end);
        const char* start = std::exchange(at, past ? past : end);
        return QByteArrayView(start, at);
    };
    Skimmed parts;
    for (bool goesOn = passes('{'); goesOn && next() == '"'; goesOn = passes(',')) {
        const QByteArray key = value().toByteArray().replace('"', "");
        if (!passes(':')) break;
        if (keys.contains(key) && passes('[')) {
            const char* first = at;
            std::vector<QByteArrayView> entries;
            for (bool hasMore = true; hasMore && next() == '{'; hasMore = passes(',')) entries.push_back(value());
            if (!passes(']')) break;
            parts.rest.append(QByteArrayView(std::exchange(taken, at - 1), first));
            parts.lists[key] = std::move(entries);
        } else if (const char mark = next(); mark == '"' || mark == '[' || mark == '{') {
            value();
        } else {
            at = std::find(at, end, ',');
        }
    }
    parts.rest.append(QByteArrayView(taken, end));
    return parts;
}

QJsonDocument parsed(QByteArrayView text) {
    return QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), text.size()));
}

}  // namespace

struct File::Layout {
    qsizetype rows = 0;
    int width = 1, component = Float;
    bool isNormalised = false;
};

std::optional<QByteArray> dataOf(const QString& uri) {
    if (!uri.startsWith("data:")) return {};
    return QByteArray::fromBase64(QStringView(uri).mid(uri.indexOf(',') + 1).toLatin1());
}

File::File(QString path, const QByteArray& bytes, scene::Companions& companions, const ClipChoice& choose)
    : m_path(std::move(path)), m_companions(companions) {
    QByteArrayView text = bytes;
    if (bytes.startsWith("glTF")) {
        constexpr qint64 headerBytes = 20, chunkHeaderBytes = 8;
        const auto word = [&](qint64 at) { return qint64(qFromLittleEndian<quint32>(bytes.constData() + at)); };
        if (bytes.size() < headerBytes) throw refusal::cutOff(m_path);
        if (word(4) != 2) throw refusal::unknownMeshFeature(m_path, "glTF " + QString::number(word(4)));
        const qint64 second = headerBytes + word(12);
        if (std::max(word(8), second) > bytes.size()) throw refusal::cutOff(m_path);
        text = text.sliced(headerBytes, word(12));
        while (text.endsWith('\0')) text.chop(1);
        if (second + chunkHeaderBytes <= bytes.size() && bytes.mid(second + 4, 3) == "BIN") {
            if (second + chunkHeaderBytes + word(second) > bytes.size()) throw refusal::cutOff(m_path);
            m_buffers[0] = QByteArray::fromRawData(bytes.constData() + second + chunkHeaderBytes, word(second));
        }
    }
    // In a file of many clips, nearly all the text is theirs.
    Skimmed parts = choose ? skimmed(text, {"accessors", "animations", "bufferViews"})
                           : Skimmed{QByteArray::fromRawData(text.data(), text.size())};
    m_unread = std::move(parts.lists);
    QJsonParseError failure;
    m_json = QJsonDocument::fromJson(parts.rest, &failure).object();
    if (failure.error != QJsonParseError::NoError)
        throw text.count('{') > text.count('}') ? refusal::cutOff(m_path)
                                                : refusal::damagedMesh(m_path, failure.errorString());
    const QJsonValue version = json()["asset"]["version"];
    if (version.isUndefined()) throw refusal::notAMesh(m_path);
    if (version.toString().startsWith('1')) throw refusal::unknownMeshFeature(m_path, "glTF 1");
    if (m_unread.contains("animations")) keepClips(choose);
}

void File::keepClips(const ClipChoice& choose) {
    QStringList names;
    for (const QByteArrayView animation : m_unread.at("animations"))
        names.append(parsed(skimmed(animation, {"channels", "samplers"}).rest)["name"].toString());
    const QStringList wanted = choose(names);
    const bool wantsAll = wanted == names;  // which may then repeat
    QJsonArray kept;
    for (qsizetype place = 0; place < wanted.size(); ++place)
        kept.append(entry("animations", wantsAll ? place : names.indexOf(wanted[place])));
    m_json["animations"] = kept;
}

Error File::damage(const char* list) const {
    return refusal::damagedMesh(m_path, QObject::tr("in its %1").arg(list));
}

QJsonObject File::entry(const char* list, const QJsonValue& index) const {
    if (const auto unread = m_unread.find(list); unread != m_unread.end()) {
        if (size_t(index.toInt(-1)) >= unread->second.size()) throw damage(list);
        const QByteArrayView text = unread->second[size_t(index.toInt())];
        if (const auto known = m_read.find(text.data()); known != m_read.end()) return known->second;
        const QJsonDocument document = parsed(text);
        if (!document.isObject()) throw damage(list);
        return m_read[text.data()] = document.object();
    }
    const QJsonValue found = m_json[QLatin1String(list)][index.toInt(-1)];
    if (!found.isObject()) throw damage(list);
    return found.toObject();
}

QByteArrayView File::slice(const QJsonObject& place) {
    const int index = place["buffer"].toInt(-1);
    const QJsonObject buffer = entry("buffers", index);
    QString holder = m_path;
    if (!m_buffers.contains(index)) {
        const QString uri = buffer["uri"].toString();
        if (uri.isEmpty()) throw refusal::cutOff(m_path);
        std::optional<QByteArray> data = dataOf(uri);
        if (!data) holder = m_companions.find(uri);
        if (holder.isEmpty()) throw refusal::missingCompanion(m_path, uri);
        m_buffers[index] = data ? *data : readWhole(holder, mostBufferBytes);
    }
    const QByteArray& bytes = m_buffers[index];
    if (bytes.size() < buffer["byteLength"].toInteger()) throw refusal::cutOff(holder);
    const qint64 start = place["byteOffset"].toInteger(), length = place["byteLength"].toInteger(-1);
    if (start < 0 || length < 0 || length > bytes.size() - start) throw damage("bufferViews");
    return QByteArrayView(bytes).sliced(start, length);
}

QByteArrayView File::view(const QJsonValue& index) {
    const QJsonObject place = entry("bufferViews", index);
    const QJsonObject packing = place["extensions"]["EXT_meshopt_compression"].toObject();
    if (packing.isEmpty()) return slice(place);
    QByteArray& bytes = m_unpacked[index.toInt()];
    if (bytes.isEmpty()) bytes = unpacked(packing, slice(packing));
    return bytes;
}

int File::widthOf(const QJsonObject& accessor) {
    static const QHash<QString, int> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    return widths.value(accessor["type"].toString());
}

qsizetype File::rowsOf(const QJsonValue& accessor) const {
    if (const auto decoded = m_decoded.find(accessor.toInt(-1)); decoded != m_decoded.end())
        return qsizetype(decoded->second.numbers.size()) / decoded->second.width;
    const qint64 rows = entry("accessors", accessor).value("count").toInteger(-1);
    if (rows < 0) throw damage("accessors");
    if (rows > mostRows) refusal::checkTriangles(m_path, rows);
    return rows;
}

template <class Number> void File::copy(const QJsonObject& place, const Layout& layout, int width, Number* out) {
    const QByteArrayView bytes = view(place["bufferView"]);
    const qint64 rowBytes = qint64(layout.width) * bytesOf(layout.component), start = place["byteOffset"].toInteger();
    const qint64 given = entry("bufferViews", place["bufferView"]).value("byteStride").toInt();
    const qint64 stride = given == 0 ? rowBytes : given;
    if (layout.rows == 0) return;
    if (rowBytes == 0 || stride < rowBytes || start < 0 || (layout.rows - 1) * stride + rowBytes > bytes.size() - start)
        throw damage("accessors");
    const auto copyAs = [&]<class Stored>(Stored) {
        const int columns = std::min(width, layout.width);
        for (qsizetype row = 0; row < layout.rows; ++row)
            for (int column = 0; column < columns; ++column) {
                const auto stored =
                    qFromLittleEndian<Stored>(bytes.data() + start + row * stride + column * sizeof(Stored));
                Number& number = out[row * width + column];
                number = converted<Number>(stored);
                if constexpr (std::is_integral_v<Stored> && !std::is_integral_v<Number>)
                    if (layout.isNormalised)
                        number = std::max(number / Number(std::numeric_limits<Stored>::max()), Number(-1));
            }
    };
    switch (layout.component) {
    case Byte:
        return copyAs(qint8());
    case UnsignedByte:
        return copyAs(quint8());
    case Short:
        return copyAs(qint16());
    case UnsignedShort:
        return copyAs(quint16());
    case UnsignedInt:
        return copyAs(quint32());
    default:
        return copyAs(float());
    }
}

template <class Number> void File::read(const QJsonValue& accessor, int width, Number* out) {
    if (const auto found = m_decoded.find(accessor.toInt(-1)); found != m_decoded.end()) {
        const Decoded& decoded = found->second;
        for (size_t first = 0; first < decoded.numbers.size(); first += size_t(decoded.width), out += width)
            std::transform(&decoded.numbers[first], &decoded.numbers[first] + std::min(width, decoded.width), out,
                           converted<Number, double>);
        return;
    }
    const QJsonObject spec = entry("accessors", accessor);
    Layout layout{rowsOf(accessor), widthOf(spec), spec["componentType"].toInt(), spec["normalized"].toBool()};
    if (spec.contains("bufferView")) copy(spec, layout, width, out);
    const QJsonObject sparse = spec["sparse"].toObject();
    if (sparse.isEmpty()) return;
    const qsizetype rows = std::exchange(layout.rows, sparse["count"].toInteger());
    if (layout.rows < 0 || layout.rows > rows) throw damage("accessors");
    std::vector<std::uint32_t> places(size_t(layout.rows));
    std::vector<Number> values(places.size() * size_t(width));
    copy(sparse["indices"].toObject(), {layout.rows, 1, sparse["indices"]["componentType"].toInt()}, 1, places.data());
    copy(sparse["values"].toObject(), layout, width, values.data());
    for (size_t row = 0; row < places.size(); ++row) {
        if (places[row] >= rows) throw damage("accessors");
        std::copy_n(values.data() + row * size_t(width), std::min(width, layout.width),
                    out + qsizetype(places[row]) * width);
    }
}

template void File::read(const QJsonValue&, int, float*);

std::vector<std::uint32_t> File::integers(const QJsonValue& accessor, int width) {
    std::vector<std::uint32_t> numbers(size_t(rowsOf(accessor) * width));
    read(accessor, width, numbers.data());
    return numbers;
}

}  // namespace cw::gltf
