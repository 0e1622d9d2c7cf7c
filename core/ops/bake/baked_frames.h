#pragma once

#include "core/formats/engine.h"
#include "core/ops/set_plan.h"
#include "core/project/asset.h"
#include "core/render/rasteriser.h"

/// One clip from one direction, as a project holds it: an Aseprite file of unstyled frames, with any normals in a
/// hidden layer.
namespace cw {

class Store;

/// What its asset says of how it was baked.
struct BakeRecord {
    QString rig{}, clip{};  ///< ids
    QString direction{};    ///< as in Compass::word
    QString name{};         ///< that its animation was given
    int frames = 0, height = 0;
    Time duration{};  ///< of each frame
    bool loops = false;
    std::optional<double> stride{};  ///< as in Recipe
    Direction facing = Direction::East;
    QPoint pivot{};      ///< in its frames
    QString premises{};  ///< see premisesOf()

    /// It plays the frames as they are, and leaves no analysis anything to do.
    [[nodiscard]] Recipe recipe() const;
    /// Whether it takes the other's place in a move set.
    [[nodiscard]] bool succeeds(const BakeRecord& other) const {
        return rig == other.rig && clip == other.clip && direction == other.direction;
    }
};

/// None for any other asset.
[[nodiscard]] std::optional<BakeRecord> bakeRecordOf(const Asset& asset);

/// `frames` lie about the pivot, which is put into the record. Throws Error about `name`.
[[nodiscard]] Asset storeBakedFrames(Store& store, const QString& name, BakeRecord record,
                                     const QList<Rastered>& frames, const Job& job);

/// What normalPages() gives for a sheet of the plan at `times` its size, or nothing if none of its animations has
/// normals. Translated warnings are added to `notes`.
[[nodiscard]] QList<OutputFile> storedNormalPages(const Shipment& shipment, const SetPlan& plan, int times,
                                                  QStringList& notes);

}  // namespace cw
