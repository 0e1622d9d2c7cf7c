#include "core/motion/presets/keyed_motion.h"

#include "core/base/error.h"
#include "core/base/json_reading.h"
#include "core/motion/mocap/performance.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>
#include <cmath>

namespace cw::mocap {
namespace {

using Key = KeyedCurve::Key;

constexpr double shortest = 0.1, longest = 60;  // s
constexpr double largestValue = 1000;           // degrees or legs
constexpr float leastKeyGap = 0.001F;           // s
constexpr size_t footAhead = 2;                 // the place of a foot's z among its numbers

/// Before the first key and after the last, those of the other periods; or else the same values again.
Key keyOf(const KeyedCurve& curve, int index) {
    const int count = int(curve.keys.size());
    if (curve.period == 0) {
        const int nearest = std::clamp(index, 0, count - 1);
        return {curve.keys[nearest].time + float(index - nearest), curve.keys[nearest].values};
    }
    const auto lap = int(std::floor(double(index) / count));
    Key key = curve.keys[index - lap * count];
    key.time += curve.period * float(lap);
    for (size_t part = 0; part < key.values.size(); ++part) key.values[part] += curve.gain[part] * float(lap);
    return key;
}

/// That of the parabola through three keys, held to what keeps a cubic from overshooting them.
float slopeAt(const Key& before, const Key& key, const Key& after, size_t part) {
    const float early = key.time - before.time, late = after.time - key.time;
    const float in = (key.values[part] - before.values[part]) / early;
    const float out = (after.values[part] - key.values[part]) / late;
    if (in * out <= 0) return 0;
    const float most = 3 * std::min(std::abs(in), std::abs(out));
    return std::clamp((in * late + out * early) / (early + late), -most, most);
}

class Reader {
public:
    Reader(QJsonObject json, QString subject) : m_json(std::move(json)), m_subject(std::move(subject)) {}

    [[nodiscard]] bool has(const QString& name) const { return m_json.contains(name); }
    bool flag(const QString& name) {
        const QJsonValue value = m_json.take(name);
        if (!value.isUndefined() && !value.isBool())
            throw fault(QObject::tr("\"%1\" must be true or false.").arg(name));
        return value.toBool();
    }

    /// One that is absent is 0.
    float number(const QString& name, double least, double most) {
        const QJsonValue value = m_json.take(name);
        if ((!value.isUndefined() && !value.isDouble()) || value.toDouble() < least || value.toDouble() > most)
            throw fault(QObject::tr("\"%1\" must be a number from %2 to %3.").arg(name).arg(least).arg(most));
        return float(value.toDouble());
    }

    /// One that is absent holds `resting`.
    KeyedCurve curve(const QString& name, const std::vector<float>& resting, const KeyedMotion& motion) {
        KeyedCurve result{{}, motion.loops ? motion.seconds : 0};
        if (!has(name)) {
            std::ranges::copy(resting, result.keys.emplace_back().values.begin());
            return result;
        }
        const auto misshapen = [&] {
            return fault(QObject::tr("\"%1\" must be a list of keys, each a time and %2 numbers.")
                             .arg(name)
                             .arg(resting.size()));
        };
        const QJsonArray rows = m_json.take(name).toArray();
        for (const auto& entry : rows) {
            const QJsonArray row = entry.toArray();
            if (row.size() != std::ssize(resting) + 1) throw misshapen();
            Key key;
            for (qsizetype place = 0; place < row.size(); ++place) {
                if (!row[place].isDouble() || std::abs(row[place].toDouble()) > largestValue) throw misshapen();
                (place == 0 ? key.time : key.values[place - 1]) = float(row[place].toDouble());
            }
            const float earliest = result.keys.empty() ? 0 : result.keys.back().time + leastKeyGap;
            if (key.time < earliest || key.time > motion.seconds - (motion.loops ? leastKeyGap : 0))
                throw fault(QObject::tr("The times of \"%1\" must rise from 0 to the motion's length, which a loop "
                                        "leaves out.")
                                .arg(name));
            result.keys.push_back(key);
        }
        if (result.keys.empty()) throw misshapen();
        return result;
    }

    void finish() const {
        if (!m_json.isEmpty())
            throw fault(QObject::tr("\"%1\" is no part of a keyed motion.").arg(m_json.begin().key()));
    }

private:
    [[nodiscard]] Error fault(const QString& cause) const {
        return {m_subject, cause, QObject::tr("Put it right in a text editor.")};
    }

    QJsonObject m_json;
    QString m_subject;
};

KeyedCurve delayed(KeyedCurve curve, float seconds, float stride) {
    for (Key& key : curve.keys) {
        key.time += seconds;
        key.values[footAhead] += stride;
    }
    return curve;
}

}  // namespace

KeyedCurve::Values KeyedCurve::at(float time) const {
    const float lap = period > 0 ? std::floor((time - keys.front().time) / period) : 0;
    time = period > 0 ? time - lap * period : std::clamp(time, keys.front().time, keys.back().time);
    const int next = std::max(int(std::ranges::upper_bound(keys, time, {}, &Key::time) - keys.begin()), 1);
    const Key before = keyOf(*this, next - 2), from = keyOf(*this, next - 1);
    const Key to = keyOf(*this, next), after = keyOf(*this, next + 1);
    const float span = to.time - from.time, done = (time - from.time) / span, left = 1 - done;
    Values values;
    for (size_t part = 0; part < values.size(); ++part)
        values[part] =
            from.values[part] + lap * gain[part] +
            (to.values[part] - from.values[part]) * done * done * (3 - 2 * done) +
            span * done * left * (slopeAt(before, from, to, part) * left - slopeAt(from, to, after, part) * done);
    return values;
}

KeyedMotion parsedKeyedMotion(const QByteArray& json, const QString& subject) {
    constexpr double longestStride = 20;  // legs
    Reader reader(parsedJson(asUtf8(json), subject).object(), subject);
    KeyedMotion motion;
    motion.seconds = reader.number("seconds", shortest, longest);
    motion.loops = reader.flag("loops");
    motion.stride = reader.number("stride", -longestStride, longestStride);
    const float lag = reader.number("lag", 0, motion.seconds);
    motion.seat = reader.curve("seat", {0, 0.99F, 0}, motion);
    motion.hips = reader.curve("hips", {0, 0, 0}, motion);
    motion.chest = reader.curve("chest", {0, 0, 0}, motion);
    motion.head = reader.curve("head", {0, 0, 0}, motion);
    const auto readBoth = [&](const QString& name, KeyedCurve KeyedMotion::Side::* part,
                              const std::vector<float>& resting) {
        const float stride = part == &KeyedMotion::Side::foot ? motion.stride : 0;
        KeyedCurve &left = motion.sides[0].*part, &right = motion.sides[1].*part;
        left = reader.curve("left-" + name, resting, motion);
        right = reader.has("right-" + name) ? reader.curve("right-" + name, resting, motion)
                                            : delayed(left, lag, stride * lag / motion.seconds);
        left.gain[footAhead] = right.gain[footAhead] = stride;
    };
    readBoth("arm", &KeyedMotion::Side::arm, {0, 8, 10, 14});
    readBoth("hand", &KeyedMotion::Side::hand, {6, 0, 0, easyGrip});
    readBoth("foot", &KeyedMotion::Side::foot, {0.14F, 0, 0, 0, 8});
    reader.finish();
    return motion;
}

}  // namespace cw::mocap
