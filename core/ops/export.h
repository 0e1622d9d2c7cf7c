#pragma once

#include "core/ops/delivery.h"
#include "core/ops/renderer.h"

namespace cw {

struct ExportOrder {
    QList<SetPlan> plans;  ///< one sheet for each
    ExportOptions options;
    QString folder;
    Consent consent{};
    QList<Character> cast{};  ///< all of the project's, so that a sheet has one name whichever others are written
    QString name{};           ///< of a lone plan's files, in place of its pattern's
};

struct Exported {
    Delivered files;
    QList<MoveSet> sets;  ///< one for each plan, at single size
    QStringList notes;    ///< translated sentences: overflow, and what the format cannot carry
};

/// An export that is still to be delivered.
struct Packed {
    QList<Consignment> parcels;
    QStringList sheetFiles;  ///< the names of each page's picture and JSON, among those of the parcels
    QList<MoveSet> sets;
    QStringList notes;
};

/// The sheet that an export with these options writes.
[[nodiscard]] Sheet packFor(const MoveSet& set, const ExportOptions& options, const QString& name, const Job& job);

/// Fits what is not yet fitted, assembles and packs. Throws Error if an animation has no frames yet.
[[nodiscard]] Packed packSets(const ExportOrder& order, Renderer& renderer, const Job& job);
/// The same, and delivers.
[[nodiscard]] Exported exportSets(const ExportOrder& order, Renderer& renderer, const Job& job);

/// The folder that the settings name for a project that is now in `projectFolder`; empty if they name none.
[[nodiscard]] QString exportFolderOf(const ExportSettings& settings, const QString& projectFolder);
[[nodiscard]] ExportSettings withExportFolder(ExportSettings settings, const QString& folder,
                                              const QString& projectFolder);

}  // namespace cw
