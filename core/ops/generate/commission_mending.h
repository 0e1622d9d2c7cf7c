#pragma once

#include "core/ops/generate/commission.h"

/// Mending and style training, for a program with no window. Each throws Error, and none saves.
namespace cw {

/// `subject` is an animation's name, or a file, which then becomes one.
[[nodiscard]] AnimationEntry animationToCutOut(Commission& commission, const QString& subject, const Job& job);
/// None if an earlier order stands for it, unless the errand is one to be done again.
[[nodiscard]] QList<Draft> draftsToCutOut(Commission& commission, const AnimationEntry& entry, const Job& job);
/// Uses the result of the newest order for that clip. Returns the path of the cut-out, or nothing if there is no
/// result.
QString useCutOut(Commission& commission, const AnimationEntry& entry, const Job& job);

/// `pick` counts the animation's frames from 1.
[[nodiscard]] QList<Draft> draftsToRedraw(Commission& commission, const QString& animation, int pick,
                                          const QString& words, const Job& job);
void useRedrawn(Commission& commission, const Order& order, const Job& job);

/// Each of `frames` is an animation's name, for all its frames, or is as "walk:1,5", which counts them from 1. With no
/// `caption`, the bible's style words are taken.
[[nodiscard]] QList<Draft> draftsToTrain(Commission& commission, const QStringList& pictures, const QStringList& frames,
                                         const QString& caption, const Job& job);

}  // namespace cw
