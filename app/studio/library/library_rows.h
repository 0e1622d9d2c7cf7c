#pragma once

#include "core/project/asset.h"

#include <QList>
#include <QString>

#include <cstdint>

namespace cw {

class Session;
struct Asset;

/// What one line of the library stands for. It holds no part of the project, which is read when the line is painted.
struct LibraryRow {
    enum class Kind : std::uint8_t { None, Character, Animation, Rigs, Rig, Shelf, Asset };

    Kind kind = Kind::None;
    QString id{};

    /// A group that is only a heading.
    [[nodiscard]] bool isHeading() const { return kind == Kind::Rigs || kind == Kind::Shelf; }
    [[nodiscard]] bool isGroup() const { return kind == Kind::Character || isHeading(); }
    [[nodiscard]] bool canBeEdited() const {
        return kind == Kind::Character || kind == Kind::Animation || kind == Kind::Rig;
    }
    bool operator==(const LibraryRow&) const = default;
};

/// The words of the library's lines.
class LibraryWords {
public:
    explicit LibraryWords(const Session& session) : m_session(session) {}

    /// Whether the row's asset, or the one that its animation is cut from, cannot be read.
    [[nodiscard]] bool isMissing(const LibraryRow& row) const;
    /// False for a mesh, a sound and the like.
    [[nodiscard]] bool hasPictures(const LibraryRow& row) const;
    [[nodiscard]] bool isMesh(const LibraryRow& row) const;
    /// The line under the name.
    [[nodiscard]] QString detail(const LibraryRow& row) const;
    /// All that is known of where the row's asset, or its animation's, came from.
    [[nodiscard]] QString origin(const LibraryRow& row) const;

private:
    [[nodiscard]] QString assetOf(const LibraryRow& row) const;
    [[nodiscard]] QString originOf(const Asset& asset, bool inFull) const;

    const Session& m_session;
};

/// It was made only to be sent to a model, and would crowd out the artist's own.
[[nodiscard]] inline bool isSentCopy(const Asset& asset) {
    return asset.origin == Asset::Origin::Prepared && asset.making.isEmpty();
}

}  // namespace cw
