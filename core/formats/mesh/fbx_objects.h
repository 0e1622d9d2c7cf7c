#pragma once

#include "core/formats/mesh/fbx_records.h"

#include <QRegularExpression>
#include <QVector3D>

#include <array>

namespace cw::fbx {

using Id = qint64;
constexpr Id sceneId = 0;

inline std::array<double, 3> numbersOf(const QVector3D& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// Control characters would end a name, and "::" would start its class.
inline QByteArray plainName(QString name) {
    static const QRegularExpression reserved(R"([\x00-\x1f]|::)");
    return name.replace(reserved, "_").toUtf8();
}

/// Records that are numbered objects with properties, and the links between them.
class Objects : public Records {
public:
    Id newId() { return ++m_lastId; }

    template <class Fill>
    Id addObject(const char* record, const char* type, const char* kind, const QString& name, const Fill& fill) {
        const Id id = newId();
        nest(record, fill, id, plainName(name) + QByteArray("\0\1", 2) + type, kind);
        return id;
    }
    template <class Fill> void addProperties(const Fill& fill) { nest("Properties70", fill); }
    void setWhole(const QByteArray& name, int value) { add("P", name, "int", "Integer", "", value); }
    void setTime(const char* name, qint64 ticks) { add("P", name, "KTime", "Time", "", ticks); }
    void setNumber(const char* name, double value) { add("P", name, "Number", "", "A", value); }
    void setVector(const char* name, const char* type, const std::array<double, 3>& value) {
        add("P", name, type, "", "A", value[0], value[1], value[2]);
    }

    /// `property` is one of `to`.
    void link(Id from, Id to, const char* property = nullptr) { m_links.append(Link{from, to, property}); }
    void addConnections() {
        nest("Connections", [&] {
            for (const Link& each : std::as_const(m_links))
                if (each.property)
                    add("C", "OP", each.from, each.to, each.property);
                else
                    add("C", "OO", each.from, each.to);
        });
    }

private:
    struct Link {
        Id from = 0, to = 0;
        const char* property = nullptr;
    };

    QList<Link> m_links;
    Id m_lastId = 1'000'000;  // readers keep small numbers for themselves
};

}  // namespace cw::fbx
