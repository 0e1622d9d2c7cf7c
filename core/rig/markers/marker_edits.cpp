#include "core/rig/markers/marker_edits.h"

#include <QCoreApplication>

#include <algorithm>

namespace cw {
namespace {

constexpr QLatin1String leftPrefix("left_", 5), rightPrefix("right_", 6);

struct MarkerWord {
    const char* word;
    const char* label;
};

/// From head to foot. A name is made of such words, with underscores between.
constexpr MarkerWord markerWords[] = {
    {"front", QT_TRANSLATE_NOOP("Markers", "front")},   {"hind", QT_TRANSLATE_NOOP("Markers", "hind")},
    {"leg", QT_TRANSLATE_NOOP("Markers", "leg")},       {"nose", QT_TRANSLATE_NOOP("Markers", "nose")},
    {"head", QT_TRANSLATE_NOOP("Markers", "head")},     {"chin", QT_TRANSLATE_NOOP("Markers", "chin")},
    {"neck", QT_TRANSLATE_NOOP("Markers", "neck")},     {"chest", QT_TRANSLATE_NOOP("Markers", "chest")},
    {"pelvis", QT_TRANSLATE_NOOP("Markers", "pelvis")}, {"shoulder", QT_TRANSLATE_NOOP("Markers", "shoulder")},
    {"elbow", QT_TRANSLATE_NOOP("Markers", "elbow")},   {"wrist", QT_TRANSLATE_NOOP("Markers", "wrist")},
    {"hip", QT_TRANSLATE_NOOP("Markers", "hip")},       {"knee", QT_TRANSLATE_NOOP("Markers", "knee")},
    {"ankle", QT_TRANSLATE_NOOP("Markers", "ankle")},   {"foot", QT_TRANSLATE_NOOP("Markers", "foot")},
    {"toe", QT_TRANSLATE_NOOP("Markers", "toe")},
};

const MarkerWord* entryOf(const QString& word) {
    return std::ranges::find_if(markerWords, [&](const MarkerWord& each) { return word == each.word; });
}

QString withoutSide(const QString& name) {
    if (name.startsWith(leftPrefix)) return name.mid(leftPrefix.size());
    return name.startsWith(rightPrefix) ? name.mid(rightPrefix.size()) : name;
}

/// Sorts by the table, and by number or spelling where that says nothing.
QString sortingKey(const QString& name) {
    const QString part = withoutSide(name);
    QString key = part == name ? "0" : "1";
    for (const QString& word : part.split('_'))
        key += QChar(int('A' + (entryOf(word) - std::begin(markerWords)))) + word.rightJustified(12, '0');
    return key + name;
}

}  // namespace

QString mirrorMarkerName(const QString& name) {
    if (name.startsWith(leftPrefix)) return rightPrefix + withoutSide(name);
    return name.startsWith(rightPrefix) ? leftPrefix + withoutSide(name) : name;
}

QString markerLabel(const QString& name) {
    QStringList words = withoutSide(name).split('_');
    for (QString& word : words)
        if (const MarkerWord* entry = entryOf(word); entry != std::end(markerWords))
            word = QCoreApplication::translate("Markers", entry->label);
    const QString part = words.join(' ');
    if (name.startsWith(leftPrefix)) return QCoreApplication::translate("Markers", "Left %1").arg(part);
    if (name.startsWith(rightPrefix)) return QCoreApplication::translate("Markers", "Right %1").arg(part);
    return part.left(1).toUpper() + part.mid(1);
}

QStringList humanoidMarkerNames() {
    QStringList names{"chin", "neck", "pelvis"};
    for (const char* part : {"shoulder", "elbow", "wrist", "hip", "knee", "ankle"})
        names << leftPrefix + QString(part) << rightPrefix + QString(part);
    return names;
}

QStringList markerOrder(const Markers& markers) {
    QStringList names = markers.keys();
    std::ranges::sort(names, std::less<>(), sortingKey);
    return names;
}

Markers withMarkerMoved(Markers markers, const QString& name, QVector3D to, const MarkerDrag& drag,
                        const Solid& solid) {
    if (!markers.contains(name)) return markers;
    const QString other = mirrorMarkerName(name);
    const bool staysInTheMiddle = drag.isMirrored && other == name;
    if (staysInTheMiddle) to.setX(0);
    // The chin is a point of the face, not the middle of anything.
    if (drag.snaps && name != "chin") to = solid.limbCentre(to, drag.sight).value_or(to);
    if (staysInTheMiddle) to.setX(0);
    if (drag.isMirrored && markers.contains(other)) markers[other] = to * QVector3D(-1, 1, 1);
    markers[name] = to;
    return markers;
}

bool hasHipMarkers(const Markers& markers) {
    return markers.contains("left_hip") || markers.contains("right_hip");
}

Markers withHipMarkers(Markers markers) {
    if (!markers.contains("pelvis")) return markers;
    constexpr float out = 0.85F, down = 0.12F;  // shares of the way from the pelvis to the knee
    const QVector3D pelvis = markers["pelvis"];
    for (const QString side : {leftPrefix, rightPrefix})
        if (!markers.contains(side + "hip") && markers.contains(side + "knee"))
            markers.insert(side + "hip", pelvis + (markers.value(side + "knee") - pelvis) * QVector3D(out, down, down));
    return markers;
}

Markers withoutHipMarkers(Markers markers) {
    markers.remove("left_hip");
    markers.remove("right_hip");
    return markers;
}

}  // namespace cw
