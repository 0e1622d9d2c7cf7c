#pragma once

#include "core/base/job.h"
#include "core/project/asset.h"

#include <QMap>

#include <mutex>
#include <optional>

namespace cw {

/// The clips and pictures in a project's assets folder: `ID.ext`, or `ID/` for frames, with `ID.json` beside each.
/// The const members may be called from any thread at any time; the others by one thread at a time.
class AssetShelf {
public:
    enum class Health : std::uint8_t { Sound, Missing, Damaged };
    enum class Change : std::uint8_t { None, Added, Healed };
    struct Addition {
        Asset asset;
        Change change = Change::None;
    };

    /// Lists what `folder` holds, in place of what was listed before.
    void open(const QString& folder);
    /// Clears what a crash in the middle of a copy has left.
    void sweep();

    /// Oldest first.
    [[nodiscard]] QList<Asset> list() const;
    [[nodiscard]] std::optional<Asset> find(const QString& id) const;
    [[nodiscard]] QString pathOf(const QString& id) const;
    /// As last seen. Damage is known only after check().
    [[nodiscard]] Health health(const QString& id) const;
    /// Reads every asset, to see that it holds what its id says.
    void check(const Job& job) const;

    /// Copies in one file, or the frames of a run, and gives `record` its id and date. Content that is here already is
    /// not copied again unless it is damaged. Throws Error.
    Addition add(Asset record, const QStringList& files, const Job& job);
    void remove(const QString& id);
    /// Copies every asset into `folder`. Throws Error.
    void copyTo(const QString& folder, const Job& job) const;
    /// Goes on in the copy. What did not get there is missing from now on.
    void moveTo(const QString& folder);

private:
    struct Item {
        Asset record{};
        QString entry{};  ///< the name of its file or folder; empty if that is missing
        bool isDamaged = false;
        int serial = 0;  ///< rises when it is put on the shelf again
    };

    [[nodiscard]] std::pair<QString, QMap<QString, Item>> snapshot() const;

    mutable std::mutex m_mutex;  // never held while a file is read or written
    QString m_folder;
    mutable QMap<QString, Item> m_items;
};

}  // namespace cw
