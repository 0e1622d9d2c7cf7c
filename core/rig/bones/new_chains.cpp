#include "core/rig/bones/new_chains.h"

#include "core/rig/mesh.h"

#include <algorithm>
#include <cmath>

namespace cw::armature {
namespace {

const QString left = "Left", right = "Right";

QString stemOf(Chain::Kind kind) {
    switch (kind) {
    case Chain::Kind::Tail:
        return "Tail";
    case Chain::Kind::Ear:
        return "Ear";
    case Chain::Kind::Wing:
        return "Wing";
    case Chain::Kind::Leg:
        break;
    }
    return "Leg";
}

/// A to Z, then AA. A digit would run into the bones' numbers.
QString lettersOf(int number) {
    constexpr int alphabet = 26;
    QString letters;
    for (++number; number > 0; number = (number - 1) / alphabet) letters.prepend(QChar('A' + (number - 1) % alphabet));
    return letters;
}

QString sideOf(const Path& path) {
    const float off = pointAlong(path, 0.5F).x();
    return std::abs(off) < 0.1F * lengthOf(path) ? QString() : off > 0 ? left : right;
}

}  // namespace

QString twinName(const QString& name) {
    if (name.startsWith(left)) return right + name.sliced(left.size());
    return name.startsWith(right) ? left + name.sliced(right.size()) : name;
}

Path jointed(Chain::Kind kind, const Path& path, int bones) {
    constexpr float wingEvenness = 0.3F;  // the middle of a sheet wavers, so only a sharp bend is a joint
    if (kind == Chain::Kind::Wing) return dividedAtBends(path, bones, wingEvenness);
    return kind == Chain::Kind::Leg ? dividedAtBends(path, bones) : dividedEvenly(rounded(path), bones);
}

int usualBones(Chain::Kind kind, float length, float size) {
    constexpr float boneLength = 0.075F;  // of the size
    const auto fitting = int(std::lround(std::min(length / size, 1.0F) / boneLength));
    if (kind == Chain::Kind::Tail) return std::clamp(fitting + 1, 2, 8);
    return kind == Chain::Kind::Ear ? std::clamp(fitting, 1, 3) : 3;
}

QList<Path> matched(QList<Path> paths, float size) {
    constexpr float nearly = 0.025F;  // of the size: three or four cells
    if (paths.size() != 2 || paths[0].size() != paths[1].size()) return paths;
    Path mean;
    for (qsizetype point = 0; point < paths[0].size(); ++point) {
        const QVector3D a = paths[0][point], b = opposite(paths[1][point]);
        if (a.distanceToPoint(b) > nearly * size) return paths;
        mean.append((a + b) / 2);
    }
    return {mean, opposite(mean)};
}

void appendChains(Anatomy& anatomy, Chain::Kind kind, const QList<Path>& paths, const QString& parent,
                  const QString& stem) {
    QString side = sideOf(paths.first());
    if (paths.size() == 2) side = pointAlong(paths[0], 0.5F).x() >= pointAlong(paths[1], 0.5F).x() ? left : right;
    if (paths.size() == 1 && kind == Chain::Kind::Tail) side.clear();
    const auto isTaken = [&](const QString& name) {
        return std::ranges::any_of(anatomy.chains, [&](const Chain& chain) {
            // A lone chain may become the twin of another.
            return chain.name == name || (paths.size() == 2 && chain.name == twinName(name));
        });
    };
    const QString plain = side + (stem.isEmpty() ? stemOf(kind) : stem);
    // "LeftLeg" is a humanoid's shin, so a leg always has a letter.
    QString name = stem.isEmpty() && kind == Chain::Kind::Leg ? plain + 'A' : plain;
    for (int number = 1; isTaken(name); ++number) name = plain + lettersOf(number);
    anatomy.chains.append({kind, name, parent, paths.first()});
    if (paths.size() == 2) anatomy.chains.append({kind, twinName(name), twinName(parent), paths.last()});
}

void appendGrown(Anatomy& anatomy, Chain::Kind kind, QList<Path> paths, const QString& parent, float size) {
    const int bones = usualBones(kind, lengthOf(paths.first()), size);
    for (Path& path : paths) path = jointed(kind, path, bones);
    if (const Bounds box = boundsOf(paths.first());
        paths.size() == 1 && std::max(box.high.x(), -box.low.x()) < 0.012F * size)
        for (QVector3D& point : paths.first()) point.setX(0);
    appendChains(anatomy, kind, matched(paths, size), parent);
}

}  // namespace cw::armature
