#pragma once

#include <QList>
#include <QMap>
#include <QQuaternion>
#include <QString>
#include <QVector3D>

#include <cstdint>

namespace cw {

/// Takes a file's space to the rig's: metres, Y up from the soles, facing +Z, the character's left on +X, and its two
/// sides mirrored in x = 0. It turns, then scales, then shifts.
struct Upright {
    QQuaternion turn{};
    float scale = 1;
    QVector3D shift{};

    bool operator==(const Upright&) const = default;
};

/// Points in the rig's space. The name of one of a pair starts with "left_" or "right_".
using Markers = QMap<QString, QVector3D>;

enum class BodyPlan : std::uint8_t { Humanoid, FourLegs, ManyLegs };

/// Bones beyond those of the body plan.
struct Chain {
    enum class Kind : std::uint8_t { Tail, Ear, Wing, Leg };

    Kind kind = Kind::Tail;
    QString name{};             ///< such as "LeftEar", whose bones are LeftEar1, LeftEar2...
    QString parent{};           ///< a bone's name; if it is empty or unknown, the nearest bone
    QList<QVector3D> points{};  ///< from root to tip, one more than it has bones

    bool operator==(const Chain&) const = default;
};

/// All that a skeleton is built from.
struct Anatomy {
    BodyPlan plan = BodyPlan::Humanoid;
    Markers markers{};
    QList<Chain> chains{};

    bool operator==(const Anatomy&) const = default;
};

/// One stroke of weight paint. It is kept as places on the resting surface, so it outlasts a new solve or reduction.
struct WeightStroke {
    enum class Tool : std::uint8_t {
        Add,
        Subtract,
        Smooth,
        Rigid,       ///< all that the brush touches follows the bone alone
        RigidPart,   ///< the same for the whole of each loose part that it touches
        CopyToLeft,  ///< all of the other side's weights, mirrored; it needs no bone or path
        CopyToRight,
    };

    Tool tool = Tool::Add;
    QString bone{};
    float radius = 0.05F;   ///< m
    float strength = 0.5F;  ///< 0 to 1
    bool isMirrored = false;
    QList<QVector3D> path{};

    bool operator==(const WeightStroke&) const = default;
};

/// How much of a file's own rig stays.
enum class KeptRig : std::uint8_t { Nothing, Skeleton, Whole };

/// All that turns a mesh file into a rigged character. Analysis proposes it, and then it changes only on request.
struct RigRecipe {
    Upright upright{};
    int triangleBudget = 0;  ///< 0 keeps them all
    KeptRig kept = KeptRig::Nothing;
    Anatomy anatomy{};  ///< not used if the skeleton is kept
    QList<WeightStroke> strokes{};

    bool operator==(const RigRecipe&) const = default;
};

}  // namespace cw
