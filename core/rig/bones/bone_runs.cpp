#include "core/rig/bones/bone_runs.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <limits>

namespace cw::armature {

bool isNamedUpper(const Bone& bone) {
    static const QRegularExpression pattern("up(per)?[_ ]?(arm|leg)|thigh|(left|right)arm$",
                                            QRegularExpression::CaseInsensitiveOption);
    return bone.name.contains(pattern);
}

BoneRuns::BoneRuns(const Skeleton& skeleton) : m_bones(skeleton.bones), m_isUsed(m_bones.size()) {
    for (const Bone& bone : skeleton.bones) m_carriers.append(bone.parent);
    // Exporters list such handles among the joints, and leave stray weights on them.
    static const QRegularExpression control("pole|target|ctrl|control|^mch-|(knee|elbow|hand|heel)_?ik",
                                            QRegularExpression::CaseInsensitiveOption);
    Path points;
    for (qsizetype bone = m_bones.size() - 1; bone >= 0; --bone) {
        if (m_bones[bone].name.contains(control)) m_bones[bone].deforms = false;
        if (m_bones[bone].deforms) {
            m_isUsed[bone] = true;
            points << m_bones[bone].head << m_bones[bone].tail;
        }
        if (m_isUsed[bone] && m_carriers[bone] >= 0) m_isUsed[m_carriers[bone]] = true;
    }
    m_bounds = boundsOf(points);
    link();
    findMirror();
    fastenLooseFeet();
}

void BoneRuns::link() {
    const int count = int(m_bones.size());
    m_children = QList<QList<int>>(count + 1);
    for (int bone = 0; bone < count; ++bone)
        if (m_isUsed[bone]) m_children[m_carriers[bone] + 1].append(bone);
    QList<int> order = childrenOf(-1);
    for (qsizetype next = 0; next < order.size(); ++next) order += childrenOf(order[next]);

    m_reaches = QList<float>(count);
    m_heirs = QList<int>(count, -1);
    for (auto bone = order.crbegin(); bone != order.crend(); ++bone) {
        const QVector3D head = m_bones[*bone].head;
        m_reaches[*bone] = m_bones[*bone].tail.distanceToPoint(head);
        for (const int child : childrenOf(*bone)) {
            const float reach = m_reaches[child] + m_bones[child].head.distanceToPoint(head);
            if (m_heirs[*bone] >= 0 && reach <= m_reaches[*bone]) continue;
            m_reaches[*bone] = reach;
            m_heirs[*bone] = child;
        }
    }
}

void BoneRuns::findMirror() {
    constexpr qsizetype mostCompared = 128;  // the work is its square
    constexpr float plainlyBetter = 0.5F;    // our own figures mirror along X, however lopsided their pose
    Path heads;
    for (const Bone& bone : std::as_const(m_bones))
        if (bone.deforms && heads.size() < mostCompared) heads.append(bone.head);
    if (heads.isEmpty()) return;

    float least = std::numeric_limits<float>::infinity();
    for (const QVector3D axis : {leftward, forward}) {
        QList<float> places;
        for (const QVector3D head : std::as_const(heads)) places.append(dot(head, axis));
        std::ranges::sort(places);
        const float middle = (places[places.size() / 2] + places[(places.size() - 1) / 2]) / 2;
        // Against the spread, since a flat figure is nearly its own image from front to back too.
        float misfit = 0, spread = 0;
        for (const QVector3D head : std::as_const(heads)) {
            const float offset = dot(head, axis) - middle;
            float nearest = std::numeric_limits<float>::infinity();
            for (const QVector3D other : std::as_const(heads))
                nearest = std::min(nearest, other.distanceToPoint(head - axis * (2 * offset)));
            misfit += nearest;
            spread += std::abs(offset);
        }
        const float slack = 0.002F * size() * float(heads.size());
        if (const float score = (misfit + slack) / (spread + slack); score < plainlyBetter * least) {
            least = score;
            m_across = axis;
            m_middle = middle;
        }
    }
}

void BoneRuns::fastenLooseFeet() {
    constexpr float footHeight = 0.15F, footLength = 0.2F, offMiddle = 0.01F;  // of the height, the size and the size
    const float low = m_bounds.low.y() + footHeight * m_bounds.size().y();
    QList<int> feet, tips;
    QList<bool> isInFoot(m_bones.size()), isUnderFlesh(m_bones.size());
    for (int index = 0; index < m_bones.size(); ++index) {
        const Bone& bone = m_bones[index];
        const int parent = bone.parent;
        if (!m_isUsed[index]) continue;
        // A root may hold a few stray vertices without being part of the body.
        isUnderFlesh[index] =
            parent >= 0 && (isUnderFlesh[parent] || (m_bones[parent].deforms && m_bones[parent].head.y() > low));
        if (parent >= 0 && isInFoot[parent]) {
            isInFoot[index] = true;
        } else if (std::abs(offsetOf(bone.head)) > offMiddle * size()) {
            isInFoot[index] = !isUnderFlesh[index] && bone.head.y() < low && reachOf(index) < footLength * size() &&
                              !isNamedUpper(bone);
            if (isInFoot[index])
                feet.append(index);
            else if (childrenOf(index).isEmpty())
                tips.append(index);
        }
    }
    for (const int foot : std::as_const(feet)) {
        const QVector3D ankle = m_bones[foot].head;
        float least = size() / 2;
        for (const int tip : std::as_const(tips)) {
            const QVector3D step = m_bones[tip].head - ankle;
            const float way = (step * QVector3D(1, 0.5F, 1)).length();  // a knee is above its foot
            if (step.y() <= 0 || offsetOf(m_bones[tip].head) * offsetOf(ankle) < 0 || way >= least) continue;
            const auto isAbove = [&](QVector3D point) {
                return ((point - ankle) * QVector3D(1, 0, 1)).length() < footLength / 3 * size();
            };
            if (!isAbove(m_bones[tip].head) && !isAbove(m_bones[tip].tail)) continue;
            least = way;
            m_carriers[foot] = tip;
        }
    }
    if (!feet.isEmpty()) link();
}

QList<int> BoneRuns::runFrom(int bone) const {
    QList<int> run;
    for (; bone >= 0; bone = m_heirs[bone]) run.append(bone);
    return run;
}

Path BoneRuns::pathOf(const QList<int>& run) const {
    Path path;
    for (const int bone : run) path.append(m_bones[bone].head);
    return path << m_bones[run.last()].tail;
}

}  // namespace cw::armature
