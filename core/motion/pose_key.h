#pragma once

#include <QList>
#include <QMap>
#include <QString>
#include <QVector3D>

namespace cw {

/// A turn that the artist adds to a bone's motion.
struct PoseKey {
    double time = 0;      ///< s in the motion's source, so that it stays with its moment through any trim or speed
    QVector3D degrees{};  ///< about the character's own X, Y and Z as it rests, whatever the bone's roll

    bool operator==(const PoseKey&) const = default;
};

/// By a bone's name: at least one key, in the order of their times.
using PoseOffsets = QMap<QString, QList<PoseKey>>;

}  // namespace cw
