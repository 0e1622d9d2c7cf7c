#pragma once

#include "core/ops/generate/commission.h"
#include "core/sprite/direction.h"

/// A character's pictures, for a program with no window. Each throws Error.
namespace cw {

/// `references` are as for Commission::assetNamed(); with none, the frozen ones are used.
[[nodiscard]] QList<Draft> draftCharacter(Commission& commission, const GuiseOptions& options,
                                          const QStringList& references, int count, const Job& job);
/// With no `views`, those that are missing.
[[nodiscard]] QList<Draft> draftTurnaround(Commission& commission, QList<Direction> views, int count, const Job& job);
/// As the main picture, or as a view: the one given, or else the one that it was ordered for, which is returned.
/// `options` describe a main picture of the artist's own. Nothing is saved.
std::optional<Direction> approvePicture(Commission& commission, const QString& picture, const GuiseOptions& options,
                                        std::optional<Direction> view, const Job& job);

}  // namespace cw
