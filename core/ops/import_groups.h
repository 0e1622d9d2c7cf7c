#pragma once

#include <QStringList>

namespace cw {

/// The paths of a drop, in groups that each make one animation: pictures that are named alike but for a number go
/// together, in order. It goes by names alone.
[[nodiscard]] QList<QStringList> groupImports(const QStringList& paths);

/// A file's name, or what the names of a run share, or else their folder's.
[[nodiscard]] QString nameOfGroup(const QStringList& group);

}  // namespace cw
