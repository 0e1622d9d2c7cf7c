#pragma once

#include "core/formats/engine.h"

/// Writing into a folder that holds other people's files. A ledger in that folder says which files are ours.
namespace cw {

/// The files of one sheet for one engine.
struct Consignment {
    QString label;  ///< the same each time, so that files which it no longer has can be taken away
    QList<OutputFile> files;
    QString owner{};  ///< the id of what it shows: another owner's files are never replaced unasked
};

/// What the artist has agreed to have replaced.
struct Consent {
    QStringList names{};
    bool isForAll = false;
    bool keepsLedger = true;  ///< false leaves no record, and so takes nothing away later
};

struct Clash {
    QString name;
    bool wasOurs = false;  ///< and has been changed since; otherwise something else wrote it
};

/// Names from the folder.
struct Delivered {
    QList<Clash> clashes{};  ///< if there are any, nothing was written
    QStringList files{};     ///< all that the parcels hold
    QStringList written{};   ///< those that were new or different
    QStringList kept{};      ///< changed by someone else, and left so, since the export has nothing new for them
    QStringList removed{};   ///< written earlier, untouched since, and no longer wanted
};

/// Writes all or nothing. Throws Error.
[[nodiscard]] Delivered deliver(const QList<Consignment>& parcels, const QString& folder, const Consent& consent,
                                const Job& job);

/// For an interface that cannot ask.
[[nodiscard]] Error refusalFor(const QList<Clash>& clashes, const QString& folder);

}  // namespace cw
