#pragma once

#include "core/base/size_limits.h"
#include "core/project/json_members.h"
#include "core/rig/rig_recipe.h"

#include <array>
#include <limits>

/// How a rig's recipe is spelt in project.json. Keys never change.
namespace cw::json {

/// A float, with no more digits than it takes to read back the same.
struct Single {
    float least = -std::numeric_limits<float>::max(), most = std::numeric_limits<float>::max();

    [[nodiscard]] QJsonValue write(float value) const {
        for (int digits = std::numeric_limits<float>::digits10; digits <= std::numeric_limits<float>::max_digits10;
             ++digits)
            if (const double shorter = QByteArray::number(value, 'g', digits).toDouble(); float(shorter) == value)
                return shorter;
        return double(value);
    }
    void read(const QJsonValue& json, float& value) const {
        double number = 0;
        Number<double>{least, most}.read(json, number);
        value = float(number);
    }
};

template <int Count> [[nodiscard]] std::array<float, Count> singlesOf(const QJsonValue& json, Single form) {
    const QJsonArray array = json.toArray();
    if (array.size() != Count) throw Fault{QObject::tr("a list of %1 numbers").arg(Count)};
    std::array<float, Count> numbers{};
    for (int index = 0; index < Count; ++index) form.read(array[index], numbers[index]);
    return numbers;
}

/// As [x, y, z].
struct Vector {
    Single part{};

    [[nodiscard]] QJsonValue write(QVector3D vector) const {
        return QJsonArray{part.write(vector.x()), part.write(vector.y()), part.write(vector.z())};
    }
    void read(const QJsonValue& json, QVector3D& vector) const {
        vector = std::make_from_tuple<QVector3D>(singlesOf<3>(json, part));
    }
};

/// As [x, y, z, w], like glTF.
struct Rotation {
    [[nodiscard]] QJsonValue write(const QQuaternion& turn) const {
        QJsonArray array = Vector().write(turn.vector()).toArray();
        array.append(Single().write(turn.scalar()));
        return array;
    }
    void read(const QJsonValue& json, QQuaternion& turn) const {
        constexpr float slack = 0.001F;  // for numbers that were rounded by hand
        turn = QQuaternion(std::make_from_tuple<QVector4D>(singlesOf<4>(json, {})));
        if (!(std::abs(turn.length() - 1) <= slack)) throw Fault{QObject::tr("a quaternion of length 1")};
    }
};

// Far beyond any real value, and small enough that squares of them do not overflow.
constexpr float farthestInRig = 1e12F;  // m
constexpr Vector rigPoint{{-farthestInRig, farthestInRig}};

template <class Io> void members(Io& io, Upright& upright) {
    io("turn", upright.turn, Rotation());
    io("scale", upright.scale, Single{std::numeric_limits<float>::denorm_min()});
    io("shift", upright.shift, Vector());
}

template <class Io> void members(Io& io, Chain& chain) {
    io("kind", chain.kind, Word{{"tail", "ear", "wing", "leg"}});
    io("name", chain.name, Text());
    io("parent", chain.parent, Text());
    io("points", chain.points, ListOf{rigPoint});
}

template <class Io> void members(Io& io, Anatomy& anatomy) {
    io("plan", anatomy.plan, Word{{"humanoid", "four-legs", "many-legs"}});
    io("markers", anatomy.markers, MapOf{rigPoint});
    io("chains", anatomy.chains, ListOf{Struct()});
}

template <class Io> void members(Io& io, WeightStroke& stroke) {
    io("tool", stroke.tool,
       Word{{"add", "subtract", "smooth", "rigid", "rigid-part", "copy-to-left", "copy-to-right"}});
    io("bone", stroke.bone, Text());
    io("radius", stroke.radius, Single{0, farthestInRig});
    io("strength", stroke.strength, Single{0, 1});
    io("mirrored", stroke.isMirrored, Flag());
    io("path", stroke.path, ListOf{rigPoint});
}

template <class Io> void members(Io& io, RigRecipe& recipe) {
    io("upright", recipe.upright, Struct());
    io("triangles", recipe.triangleBudget, Number<int>{0, limits::meshTriangles});
    io("kept", recipe.kept, Word{{"nothing", "skeleton", "whole"}});
    io("anatomy", recipe.anatomy, Struct());
    io("strokes", recipe.strokes, ListOf{Struct()});
}

}  // namespace cw::json
