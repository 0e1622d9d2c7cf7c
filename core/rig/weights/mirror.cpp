#include "core/rig/weights/mirror.h"

#include "core/rig/weights/influence.h"

#include <QHash>
#include <QRegularExpression>

namespace cw::weights {
namespace {

constexpr float sameShape = 0.025F;  // sides this near each other's mirror image are copied in full
constexpr float otherShape = 0.05F;  // and from here on not at all
constexpr float onMiddle = 1e-4F;

/// "LeftArm", "upper_arm.L" and "lShldr" with their side changed. A name with no side stays.
QString nameAcross(QString name) {
    static const QRegularExpression side("[Ll]eft|LEFT|[Rr]ight|RIGHT|(?<![A-Za-z])[LRlr](?![a-z])|(?<=[a-z])[LR]$");
    static const QStringList words{"Left", "Right", "left", "right", "LEFT", "RIGHT", "L", "R", "l", "r"};
    const QRegularExpressionMatch match = side.match(name);
    if (!match.hasMatch()) return name;
    return name.replace(match.capturedStart(), match.capturedLength(), words[words.indexOf(match.captured()) ^ 1]);
}

Influence across(Influence influence, const std::vector<int>& twins) {
    for (std::uint16_t& bone : influence.bones) bone = std::uint16_t(twins[bone]);
    return influence;
}

/// The nearest place to a site's mirror image that faces the same way, on a piece of much the same size.
TriangleSpot counterpartOf(const PaintSurface& surface, const Node& node) {
    const QVector3D facing = node.normal * QVector3D(-1, 1, 1), image = surface.mirrored(node.point);
    const auto isAlike = [&](int face) {
        return surface.areAlike(node.piece, surface.pieceOf(face)) && dot(surface.normalOf(face), facing) >= 0;
    };
    TriangleSpot spot;
    // Most meshes are symmetric, and a search costs by its reach.
    for (const float reach : {otherShape / 64, otherShape / 16, otherShape / 4, otherShape})
        if (spot.triangle < 0) spot = surface.tree.nearest(image, reach, isAlike);
    return spot;
}

}  // namespace

std::vector<int> twinsOf(const Skeleton& skeleton) {
    const QList<Bone>& bones = skeleton.bones;
    const int count = int(bones.size());
    QHash<QString, int> named;
    for (int bone = 0; bone < count; ++bone)
        if (bones[bone].deforms) named.insert(bones[bone].name, bone);
    const auto misfit = [&](int bone, int other) {
        const QVector3D flip(-1, 1, 1);
        return lengthOf(bones[bone].head * flip - bones[other].head) +
               lengthOf(bones[bone].tail * flip - bones[other].tail);
    };
    std::vector<int> twins(count);
    for (int bone = 0; bone < count; ++bone) {
        twins[bone] = named.value(nameAcross(bones[bone].name), bone);
        if (twins[bone] != bone) continue;
        // Names may say nothing. A tail that swings to one side must not be taken for the other leg's twin.
        constexpr float betterFit = 0.2F;
        float least = misfit(bone, bone) * betterFit;
        for (int other = 0; other < count; ++other)
            if (bones[other].deforms && misfit(bone, other) < least) least = misfit(bone, twins[bone] = other);
    }
    return twins;
}

std::vector<Coat> mirroredCoats(const PaintSurface& surface, const Skin& skin, const Skeleton& skeleton,
                                bool isToLeft) {
    const std::vector<int> twins = twinsOf(skeleton);
    const int count = surface.net.size();
    std::vector<Coat> coats(count);
    Crew(qsizetype(surface.mesh.faces.size())).forRuns(count, Job(), [&](int first, int end) {
        for (int site = first; site < end; ++site) {
            const Node& node = surface.net.nodes[site];
            const float aside = (node.point.x() - surface.mirrored(node.point).x()) * (isToLeft ? 1.0F : -1.0F);
            if (aside < -onMiddle) continue;
            const Influence& own = surface.influenceAt(site, skin);
            Blend blend;
            if (aside <= onMiddle) {
                blend.add(own, 1);
                blend.add(across(own, twins), 1);
            } else {
                const TriangleSpot spot = counterpartOf(surface, node);
                if (spot.triangle < 0) continue;
                const float copied = std::min(1.0F, (otherShape - spot.distance) / (otherShape - sameShape));
                blend.add(own, 1 - copied);
                for (int corner = 0; corner < 3; ++corner) {
                    const Influence& there = surface.influenceAt(int(surface.mesh.faces[spot.triangle][corner]), skin);
                    blend.add(across(there, twins), copied * spot.shares[corner]);
                }
            }
            if (!blend.isEmpty()) coats[site] = {site, 1, withoutTraces(blend.influence())};
        }
    });
    std::erase_if(coats, [](const Coat& coat) { return coat.amount == 0; });
    return coats;
}

}  // namespace cw::weights
