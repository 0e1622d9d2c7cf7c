#pragma once

#include <QString>

#include <array>
#include <vector>

namespace cw::mocap {

/// A few numbers that change together. The curve eases into each extreme, never overshoots a key, and holds still
/// between equal keys.
struct KeyedCurve {
    using Values = std::array<float, 5>;
    struct Key {
        float time = 0;  ///< s
        Values values{};
    };

    std::vector<Key> keys{};  ///< in order of time; there is at least one
    float period = 0;         ///< s; 0 if it does not repeat
    Values gain{};            ///< what each number grows by in a period

    [[nodiscard]] Values at(float time) const;
};

/// A motion as an animator keys it. docs/animate.md says what the numbers of each curve mean.
struct KeyedMotion {
    struct Side {
        KeyedCurve arm{}, hand{}, foot{};
    };

    float seconds = 1;
    bool loops = false;
    float stride = 0;  ///< legs of ground that it covers
    KeyedCurve seat{}, hips{}, chest{}, head{};
    std::array<Side, 2> sides{};  ///< left and right, both as if they were the left
};

/// Throws Error, about `subject`.
[[nodiscard]] KeyedMotion parsedKeyedMotion(const QByteArray& json, const QString& subject);

}  // namespace cw::mocap
