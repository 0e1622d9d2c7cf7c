#pragma once

#include <QByteArray>
#include <QList>

#include <cstdint>

namespace cw::fbx {

/// Bytes that are not text.
struct Raw {
    QByteArray bytes;
};

/// The bytes of a binary FBX 7.4 file, built in order. A record is a name, a row of values and the records inside it.
class Records {
public:
    /// Writes the header and the records that identify the file.
    Records();

    template <class... Values> void add(const char* name, const Values&... values) {
        end(begin(name, values...), false);
    }
    /// `fill` adds the records inside it.
    template <class Fill, class... Values> void nest(const char* name, const Fill& fill, const Values&... values) {
        const qsizetype start = begin(name, values...);
        fill();
        end(start, true);
    }
    /// Throws Error if it is too large for the format.
    [[nodiscard]] QByteArray finished();

private:
    template <class... Values> qsizetype begin(const char* name, const Values&... values) {
        const qsizetype start = m_bytes.size();
        putHead(name, sizeof...(values));
        const qsizetype first = m_bytes.size();
        (put(values), ...);
        setWord(start + 8, m_bytes.size() - first);
        return start;
    }
    void end(qsizetype start, bool hasInside);

    void putHead(QByteArrayView name, quint32 values);
    void setWord(qsizetype at, qsizetype value);
    template <class Number> void putNumber(Number number);
    template <class Number> void putList(char kind, const QList<Number>& numbers);

    void put(bool value);
    void put(qint32 value);
    void put(qint64 value);
    void put(double value);
    void put(const char* text);
    void put(const QByteArray& text);
    void put(const Raw& raw);
    void put(const QList<qint32>& values);
    void put(const QList<qint64>& values);
    void put(const QList<float>& values);
    void put(const QList<double>& values);

    QByteArray m_bytes;
};

}  // namespace cw::fbx
