#include "core/formats/mesh/fbx_records.h"

#include "core/base/error.h"

#include <QtEndian>

#include <limits>

namespace cw::fbx {
namespace {

constexpr qint32 version = 7400;
constexpr int emptyRecordBytes = 13;
constexpr const char* creator = "Cyclewright " CYCLEWRIGHT_VERSION;

// Autodesk's reader checks a file's id and its footer's against its time, by a rule that is not published. These three
// are known to fit each other, and a fixed time keeps the bytes the same on every run.
constexpr const char* creationTime = "1970-01-01 10:00:00:000";
constexpr const char* fileId = "28b32aebb624ccc2bfc8b02aa92bfcf1";
constexpr const char* footerId = "fabcab09d0c8d466b176fb831cf7267e";
constexpr const char* endMark = "f85a8c6adef5d97eece90ce3758f290b";

}  // namespace

template <class Number> void Records::putNumber(Number number) {
    m_bytes.resize(m_bytes.size() + qsizetype(sizeof number));
    qToLittleEndian<Number>(number, m_bytes.end() - sizeof number);
}

template <class Number> void Records::putList(char kind, const QList<Number>& numbers) {
    constexpr quint32 unpacked = 0;
    const qsizetype bytes = numbers.size() * qsizetype(sizeof(Number));
    m_bytes.append(kind);
    for (const quint32 word : {quint32(numbers.size()), unpacked, quint32(bytes)}) putNumber(word);
    m_bytes.resize(m_bytes.size() + bytes);
    if (bytes > 0) qToLittleEndian<Number>(numbers.constData(), numbers.size(), m_bytes.end() - bytes);
}

Records::Records() : m_bytes("Kaydara FBX Binary  \0\x1a\0", 23) {
    putNumber(version);
    nest("FBXHeaderExtension", [&] {
        add("FBXHeaderVersion", 1003);
        add("FBXVersion", version);
        add("EncryptionType", 0);
        nest("CreationTimeStamp", [&] {
            add("Version", 1000);
            add("Year", 1970);
            add("Month", 1);
            add("Day", 1);
            add("Hour", 10);
            for (const char* unit : {"Minute", "Second", "Millisecond"}) add(unit, 0);
        });
        add("Creator", creator);
    });
    add("FileId", Raw{QByteArray::fromHex(fileId)});
    add("CreationTime", creationTime);
    add("Creator", creator);
}

QByteArray Records::finished() {
    constexpr int alignment = 16, gapBytes = 120;
    m_bytes.append(emptyRecordBytes, '\0').append(QByteArray::fromHex(footerId)).append(4, '\0');
    m_bytes.append(alignment - m_bytes.size() % alignment, '\0');
    putNumber(version);
    m_bytes.append(gapBytes, '\0').append(QByteArray::fromHex(endMark));
    if (m_bytes.size() > std::numeric_limits<qint32>::max())
        throw Error("FBX", QObject::tr("The file would be over the format's limit of 2 GiB."),
                    QObject::tr("Use smaller textures, or fewer clips."));
    return std::move(m_bytes);
}

void Records::end(qsizetype start, bool hasInside) {
    if (hasInside) m_bytes.append(emptyRecordBytes, '\0');
    setWord(start, m_bytes.size());
}

/// Where the record ends and how long its values are is filled in later.
void Records::putHead(QByteArrayView name, quint32 values) {
    for (const quint32 word : {0U, values, 0U}) putNumber(word);
    m_bytes.append(char(name.size())).append(name);
}

void Records::setWord(qsizetype at, qsizetype value) {
    qToLittleEndian<quint32>(quint32(value), m_bytes.data() + at);
}

void Records::put(bool value) {
    m_bytes.append('C').append(char(value));
}

void Records::put(qint32 value) {
    m_bytes.append('I');
    putNumber(value);
}

void Records::put(qint64 value) {
    m_bytes.append('L');
    putNumber(value);
}

void Records::put(double value) {
    m_bytes.append('D');
    putNumber(value);
}

void Records::put(const char* text) {
    put(QByteArray(text));
}

void Records::put(const QByteArray& text) {
    m_bytes.append('S');
    putNumber(quint32(text.size()));
    m_bytes.append(text);
}

void Records::put(const Raw& raw) {
    m_bytes.append('R');
    putNumber(quint32(raw.bytes.size()));
    m_bytes.append(raw.bytes);
}

void Records::put(const QList<qint32>& values) {
    putList('i', values);
}

void Records::put(const QList<qint64>& values) {
    putList('l', values);
}

void Records::put(const QList<float>& values) {
    putList('f', values);
}

void Records::put(const QList<double>& values) {
    putList('d', values);
}

}  // namespace cw::fbx
