#include "core/formats/motion/bvh_reader.h"

#include "core/base/error.h"
#include "core/base/json_reading.h"
#include "core/base/names.h"

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

constexpr int mostJoints = 2000;                       // a full face and body rig has under 1000
constexpr qint64 mostBonePoses = 16'000'000;           // 640 MB: an hour of 37 joints at 120 a second
constexpr double largestNumber = 1e9;                  // its square still fits a float
constexpr double slowestRate = 1, fastestRate = 2000;  // frames a second
constexpr double rateRounding = 0.002;                 // share by which a frame time such as .0333 misses its rate

struct Channel {
    int bone = 0, axis = 0;
    bool turns = false;
};

class Words {
public:
    Words(QByteArray text, QString subject) : m_text(std::move(text)), m_subject(std::move(subject)) {}

    /// Skips blank space, and tells whether any text is left.
    bool hasMore() {
        for (; m_place < m_text.size() && isBlank(here()); ++m_place)
            if (here() == '\n' || (here() == '\r' && !QByteArrayView(m_text).sliced(m_place).startsWith("\r\n")))
                ++m_line;
        return m_place < m_text.size();
    }

    bool hasMoreOnLine() {
        while (m_place < m_text.size() && isBlank(here()) && !isBreak(here())) ++m_place;
        return m_place < m_text.size() && !isBreak(here());
    }

    QByteArrayView next() {
        if (!hasMore()) throw cutOff();
        const qsizetype start = m_place++;
        if (!isMark(m_text.at(start)))
            while (m_place < m_text.size() && !isBlank(here()) && !isMark(here())) ++m_place;
        return QByteArrayView(m_text).sliced(start, m_place - start);
    }

    QByteArray keyword() { return next().toByteArray().toUpper(); }

    void expect(const char* word) {
        const QByteArrayView found = next();
        if (found.compare(word, Qt::CaseInsensitive) != 0) throw misplaced(found, word);
    }

    /// A joint's name may hold spaces and colons.
    QString name() {
        const qsizetype start = m_place;
        while (m_place < m_text.size() && !isBreak(here()) && here() != '{') ++m_place;
        return QString::fromUtf8(m_text.mid(start, m_place - start)).trimmed();
    }

    double number() {
        const QByteArrayView word = next();
        bool isNumber = false;
        double value = word.toDouble(&isNumber);
        // Some exporters write their locale's decimal comma, which has no other use in the format.
        if (!isNumber) value = word.toByteArray().replace(',', '.').toDouble(&isNumber);
        if (!isNumber || !(std::abs(value) <= largestNumber)) throw misplaced(word, QObject::tr("a number"));
        return value;
    }

    QVector3D point() { return {float(number()), float(number()), float(number())}; }

    [[nodiscard]] Error fault(const QString& cause) const {
        return {m_subject, QObject::tr("Line %1: %2").arg(m_line).arg(cause),
                QObject::tr("Export the motion again, or put the line right in a text editor.")};
    }

    [[nodiscard]] Error misplaced(QByteArrayView found, const QString& wanted) const {
        constexpr qsizetype mostShown = 30;
        QString shown = QString::fromUtf8(found.first(std::min(found.size(), mostShown)));
        shown.removeIf([](QChar each) { return !each.isPrint(); });
        return fault(QObject::tr("\"%1\" stands where %2 should be.").arg(shown, wanted));
    }

    [[nodiscard]] Error cutOff() const {
        return {m_subject, QObject::tr("It is cut off at line %1.").arg(m_line),
                QObject::tr("Download or export it again.")};
    }

private:
    static bool isBreak(char each) { return each == '\n' || each == '\r'; }
    static bool isBlank(char each) { return static_cast<unsigned char>(each) <= ' '; }
    static bool isMark(char each) { return each == '{' || each == '}' || each == ':'; }
    [[nodiscard]] char here() const { return m_text.at(m_place); }

    QByteArray m_text;
    QString m_subject;
    qsizetype m_place = 0;
    int m_line = 1;
};

void readChannels(Words& words, int bone, QList<Channel>& channels) {
    constexpr int mostChannels = 6;
    const double count = words.number();
    if (count < 0 || count > mostChannels || count != std::floor(count))
        throw words.fault(QObject::tr("A joint may have up to six channels, for its position and rotation."));
    for (int index = 0; index < count; ++index) {
        const QByteArrayView word = words.next();
        const QByteArray name = word.toByteArray().toUpper(), kind = name.mid(1);
        const int axis = name.front() - 'X';
        if (axis < 0 || axis > 2 || (kind != "ROTATION" && kind != "POSITION"))
            throw words.misplaced(word, QObject::tr("a channel such as Xrotation"));
        channels.append({bone, axis, kind == "ROTATION"});
    }
}

QVector3D readEndSite(Words& words) {
    words.name();
    words.expect("{");
    words.expect("OFFSET");
    const QVector3D offset = words.point();
    words.expect("}");
    return offset;
}

/// Reads up to and with the word MOTION.
Skeleton readHierarchy(Words& words, QList<Channel>& channels) {
    QList<Bone> bones;
    QStringList names;
    int open = -1;
    for (;;) {
        const QByteArrayView word = words.next();
        const QByteArray keyword = word.toByteArray().toUpper();
        if (keyword == (open < 0 ? "ROOT" : "JOINT")) {
            if (bones.size() == mostJoints)
                throw words.fault(QObject::tr("There are more than %1 joints.").arg(mostJoints));
            const QString name = words.name();
            names.append(name.isEmpty() || names.contains(name) ? name + '#' + QString::number(names.size()) : name);
            words.expect("{");
            words.expect("OFFSET");
            const QVector3D head = bones.value(open).head + words.point();
            if (open >= 0 && bones[open].tail == bones[open].head) bones[open].tail = head;
            bones.append({names.last(), open, head, head});
            open = int(bones.size()) - 1;
        } else if (open < 0) {
            if (keyword == "MOTION" && !bones.isEmpty()) return {bones};
            throw words.misplaced(word, bones.isEmpty() ? "ROOT" : "MOTION");
        } else if (keyword == "CHANNELS") {
            readChannels(words, open, channels);
        } else if (keyword == "END") {
            bones[open].tail = bones[open].head + readEndSite(words);
        } else if (keyword == "}") {
            open = bones[open].parent;
        } else {
            throw words.misplaced(word, QObject::tr("JOINT, End Site or a closing brace"));
        }
    }
}

double readRate(Words& words) {
    for (const char* word : {"Frame", "Time", ":"}) words.expect(word);
    const double seconds = words.number();
    if (seconds < 1 / fastestRate || seconds > 1 / slowestRate)
        throw words.fault(
            QObject::tr("The frame time must be from %1 to %2 seconds.").arg(1 / fastestRate).arg(1 / slowestRate));
    const double rate = 1 / seconds;
    return std::abs(rate - std::round(rate)) < rateRounding * rate ? std::round(rate) : rate;
}

/// Rotations apply in the order of their channels, and a position takes the place of the joint's offset.
SkeletonPose readFrame(Words& words, const QList<Channel>& channels, SkeletonPose pose) {
    const auto miscounted = [&] {
        return words.fault(QObject::tr("A frame must hold %1 numbers, one for each channel.").arg(channels.size()));
    };
    for (const Channel& channel : channels) {
        if (!words.hasMoreOnLine()) {
            const Error fault = miscounted();
            throw words.hasMore() ? fault : words.cutOff();
        }
        const auto value = float(words.number());
        QVector3D axis;
        axis[channel.axis] = 1;
        if (channel.turns)
            pose[channel.bone].rotation *= QQuaternion::fromAxisAndAngle(axis, value);
        else
            pose[channel.bone].translation[channel.axis] = value;
    }
    if (words.hasMoreOnLine()) throw miscounted();
    return pose;
}

}  // namespace

RiggedMesh parsedBvh(const QByteArray& text, const QString& subject, const Job& job) {
    Words words(asUtf8(text), subject);
    if (!words.hasMore() || words.keyword() != "HIERARCHY")
        throw Error(subject, QObject::tr("It is not a BVH file, which starts with the word HIERARCHY."),
                    QObject::tr("Check that it is the right file."));
    QList<Channel> channels;
    RiggedMesh content;
    content.skeleton = readHierarchy(words, channels);
    for (const char* word : {"Frames", ":"}) words.expect(word);
    const double promised = words.number();
    MotionClip clip{stemOf(subject), readRate(words)};
    const SkeletonPose rest = restPoseOf(content.skeleton);
    while (words.hasMore()) {
        if (clip.poses.size() * rest.size() > mostBonePoses)
            throw Error(subject, QObject::tr("It is too long: over %1 frames.").arg(clip.poses.size() - 1),
                        QObject::tr("Export only the part that you need."));
        job.checkpoint(double(clip.poses.size()) / std::max(promised, double(clip.poses.size() + 1)));
        clip.poses.append(readFrame(words, channels, rest));
    }
    // Exporters disagree by one on how to count frames.
    if (double(clip.poses.size()) < promised - 1) throw words.cutOff();
    if (!clip.poses.isEmpty()) content.clips.append(clip);
    return content;
}

}  // namespace cw
