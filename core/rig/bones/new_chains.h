#pragma once

#include "core/rig/bones/path.h"
#include "core/rig/rig_recipe.h"

namespace cw::armature {

/// A bone's or chain's name on the other side. One in the middle is its own.
[[nodiscard]] QString twinName(const QString& name);

/// A path as that many bones: jointed at its bends for a leg or wing, else evenly.
[[nodiscard]] Path jointed(Chain::Kind kind, const Path& path, int bones);
/// As many as suit its kind and its length, in a figure of `size`.
[[nodiscard]] int usualBones(Chain::Kind kind, float length, float size);
/// Makes a left and a right path that nearly mirror each other do so exactly.
[[nodiscard]] QList<Path> matched(QList<Path> paths, float size);

/// Appends one chain, or a left and a right one, under names that are free. `parent` is the first one's. Without
/// `stem` they are named for their kind.
void appendChains(Anatomy& anatomy, Chain::Kind kind, const QList<Path>& paths, const QString& parent,
                  const QString& stem = {});
/// The same for paths that are not yet jointed.
void appendGrown(Anatomy& anatomy, Chain::Kind kind, QList<Path> paths, const QString& parent, float size);

}  // namespace cw::armature
