#pragma once

#include "core/base/error.h"
#include "core/base/job.h"
#include "core/formats/mesh/companions.h"
#include "core/formats/mesh/mesh_reader.h"

#include <QJsonArray>
#include <QJsonObject>

#include <map>
#include <vector>

namespace cw::gltf {

/// Numbers that glTF takes from OpenGL.
enum Component : std::uint16_t { Byte = 5120, UnsignedByte, Short, UnsignedShort, UnsignedInt = 5125, Float };

/// The key, in `extras`, of what only we read back.
inline constexpr QLatin1String ownKey("cyclewright");
inline constexpr QLatin1String dracoKey("KHR_draco_mesh_compression");

/// A glTF 2.0 file, binary or text: its JSON and the numbers behind it. Every member throws Error on damage.
class File {
public:
    /// `bytes` must outlive it. Clips that `choose` does not want are left out of the JSON, unread.
    File(QString path, const QByteArray& bytes, scene::Companions& companions, const ClipChoice& choose = {});

    [[nodiscard]] const QJsonObject& json() const { return m_json; }
    /// An entry of one of the top lists.
    [[nodiscard]] QJsonObject entry(const char* list, const QJsonValue& index) const;
    [[nodiscard]] QByteArrayView view(const QJsonValue& index);
    [[nodiscard]] qsizetype rowsOf(const QJsonValue& accessor) const;
    [[nodiscard]] std::vector<std::uint32_t> integers(const QJsonValue& accessor, int width);
    /// Rows of floats. What a narrower accessor lacks is taken from `absent`.
    template <class Row> [[nodiscard]] QList<Row> rows(const QJsonValue& accessor, const Row& absent = {}) {
        QList<Row> result(rowsOf(accessor), absent);
        read(accessor, sizeof(Row) / sizeof(float), reinterpret_cast<float*>(result.data()));
        return result;
    }
    /// If Draco packs `primitive`, gives its accessors their numbers.
    void unpackDraco(const QJsonObject& primitive, const Job& job);
    [[nodiscard]] Error damage(const char* list) const;

private:
    struct Layout;
    struct Decoded {
        int width = 1;
        std::vector<double> numbers{};
    };

    void keepClips(const ClipChoice& choose);
    /// 0 if its type is unknown.
    [[nodiscard]] static int widthOf(const QJsonObject& accessor);
    template <class Number> void read(const QJsonValue& accessor, int width, Number* out);
    template <class Number> void copy(const QJsonObject& place, const Layout& layout, int width, Number* out);
    [[nodiscard]] QByteArrayView slice(const QJsonObject& place);

    QString m_path;
    scene::Companions& m_companions;
    QJsonObject m_json;
    /// The text of the entries of those top lists that `m_json` lacks, and those of them that have been read.
    std::map<QByteArray, std::vector<QByteArrayView>> m_unread;
    mutable std::map<const char*, QJsonObject> m_read;
    QHash<int, QByteArray> m_buffers, m_unpacked;
    std::map<int, Decoded> m_decoded;  ///< by accessor
};

/// The bytes of a "data:" address, or nothing if it is of another kind.
[[nodiscard]] std::optional<QByteArray> dataOf(const QString& uri);

}  // namespace cw::gltf
