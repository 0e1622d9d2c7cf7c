#include "core/formats/tiled_map/map_document.h"

#include "core/base/json_reading.h"
#include "core/base/safe_files.h"

#include <QDir>
#include <QJsonArray>
#include <QXmlStreamReader>
#include <QtEndian>

#include <zlib.h>

#include <map>

namespace cw::tiled {
namespace {

constexpr qint64 mostBytes = 32 << 20;
constexpr int deepest = 64;  // elements within elements

QJsonValue valueOf(const QString& name, const QString& text) {
    static const QStringList words{"name", "source", "template", "trans", "type", "class"};
    static const QStringList switches{"visible", "infinite", "repeatx", "repeaty"};
    if (switches.contains(name)) return text != "0" && text != "false";
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && !words.contains(name) ? QJsonValue(number) : QJsonValue(text);
}

/// Reads the element that has just begun.
QJsonObject objectOf(QXmlStreamReader& xml, int depth) {
    static const QHash<QString, QString> layerTypes{
        {"layer", "tilelayer"}, {"imagelayer", "imagelayer"}, {"objectgroup", "objectgroup"}, {"group", "group"}};
    const QString own = xml.name().toString();
    QJsonObject object;
    for (const QXmlStreamAttribute& attribute : xml.attributes()) {
        const QString name = attribute.name().toString();
        object[name] = valueOf(name, attribute.value().toString());
    }
    if (depth > deepest) xml.raiseError(QObject::tr("Its groups lie too deep."));
    const bool holdsCells = own == "data" || own == "chunk";
    std::map<QString, QJsonArray> lists;
    QString text;
    while (!xml.atEnd() && xml.readNext() != QXmlStreamReader::EndElement) {
        if (xml.isCharacters() && holdsCells) text += xml.text();
        if (!xml.isStartElement()) continue;
        const QString name = xml.name().toString();
        QJsonObject child = objectOf(xml, depth + 1);
        if (holdsCells && name == "tile") {
            lists["data"].append(child.value("gid").toDouble());
        } else if (layerTypes.contains(name)) {
            child["type"] = layerTypes[name];
            lists["layers"].append(child);
        } else if (name == "data") {
            for (const QString& key : child.keys()) object[key] = child.value(key);
        } else if (name == "image") {
            object["image"] = child.value("source");
            if (const QString key = child.value("trans").toString(); !key.isEmpty())
                object["transparentcolor"] = key.startsWith('#') ? key : '#' + key;
        } else if (own == "template" || name == "tileoffset" || name == "animation" || name == "text") {
            object[name] = child;
        } else {
            lists[name + 's'].append(child);
        }
    }
    if (holdsCells) object["data"] = text;
    for (const auto& [key, list] : lists) object[key] = list;
    return object;
}

/// Of zlib or gzip data. Empty unless it holds just `size` bytes.
QByteArray inflated(QByteArray packed, qsizetype size) {
    constexpr int eitherHeader = 32;
    QByteArray bytes(size, Qt::Uninitialized);
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = uInt(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = uInt(size);
    if (inflateInit2(&stream, MAX_WBITS + eitherHeader) != Z_OK) throw std::bad_alloc();
    const bool isWhole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return isWhole ? bytes : QByteArray();
}

}  // namespace

QJsonObject readDocument(const QString& path) {
    const QString subject = QDir::toNativeSeparators(path);
    const QByteArray bytes = readWhole(path, mostBytes), text = asUtf8(bytes).trimmed();
    if (!text.startsWith('<')) return parsedJson(text, subject).object();
    QXmlStreamReader xml(bytes.startsWith('\n') || bytes.startsWith('\r') || bytes.startsWith(' ') ? text : bytes);
    const QJsonObject document = xml.readNextStartElement() ? objectOf(xml, 0) : QJsonObject();
    if (xml.hasError())
        throw Error(subject, QObject::tr("Line %1 cannot be read: %2").arg(xml.lineNumber()).arg(xml.errorString()),
                    QObject::tr("Open it in Tiled, and save it again."));
    return document;
}

std::vector<quint32> cellsOf(const QJsonValue& data, const QJsonObject& layer, qsizetype count, const QString& path) {
    const QString subject = QDir::toNativeSeparators(path), name = layer["name"].toString();
    const QString compression = layer["compression"].toString(), text = data.toString();
    std::vector<quint32> cells;
    bool isSound = true;
    if (data.isArray()) {
        for (const QJsonValue cell : data.toArray()) {
            isSound &= cell.isDouble();
            cells.push_back(quint32(cell.toInteger()));
        }
    } else if (layer["encoding"] != "base64") {
        for (const QStringView cell : QStringView(text).trimmed().tokenize(u',', Qt::SkipEmptyParts))
            if (isSound) cells.push_back(cell.trimmed().toUInt(&isSound));
    } else if (compression.isEmpty() || compression == "zlib" || compression == "gzip") {
        QByteArray bytes = QByteArray::fromBase64(text.toLatin1());
        if (!compression.isEmpty()) bytes = inflated(bytes, count * qsizetype(sizeof(quint32)));
        cells.resize(size_t(bytes.size()) / sizeof(quint32));
        if (!cells.empty()) qFromLittleEndian<quint32>(bytes.constData(), std::ssize(cells), cells.data());
    } else {
        throw Error(subject, QObject::tr("The layer \"%1\" is compressed with %2.").arg(name, compression),
                    QObject::tr("In Tiled's Map Properties, choose the tile layer format CSV, zlib or gzip."));
    }
    if (!isSound || std::ssize(cells) != count)
        throw Error(subject, QObject::tr("The tiles of the layer \"%1\" are damaged.").arg(name),
                    QObject::tr("Open it in Tiled, and save it again."));
    return cells;
}

}  // namespace cw::tiled
