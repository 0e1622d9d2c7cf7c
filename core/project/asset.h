#pragma once

#include <QDateTime>
#include <QJsonObject>
#include <QSize>

#include <cstdint>

namespace cw {

/// A file, or a folder of frames, that the project holds a copy of and never rewrites.
struct Asset {
    enum class Origin : std::uint8_t { Imported, Pasted, Sample, Sliced, Generated, Prepared };

    QString id{};    ///< a hash of its content
    QString name{};  ///< as the artist knows it
    Origin origin = Origin::Imported;
    QString from{};  ///< the path that it was imported from, or the id of the sheet that it was sliced from
    QDateTime added{};
    QSize size{};
    int frameCount = 0;  ///< 0 for what has no pictures, such as a mesh or a sound
    QJsonObject
        making{};  ///< of a generated one: "medium", "provider", "model", "prompt", "seed", "references", "cost"

    bool operator==(const Asset&) const = default;
};

}  // namespace cw
