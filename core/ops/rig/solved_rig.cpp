#include "core/ops/rig/solved_rig.h"

#include "core/rig/bones/chain_edits.h"
#include "core/rig/markers/marker_edits.h"
#include "core/rig/markers/upright.h"

namespace cw {
namespace {

constexpr int heavyTriangles = 60'000;  // more than most games spend on their hero
constexpr int usualBudget = 20'000;     // keeps a face and fingers

bool isSameTurn(const QQuaternion& one, const QQuaternion& other) {
    constexpr float within = 0.99999F;  // half a degree, and so less than the artist's least turn
    return std::abs(QQuaternion::dotProduct(one, other)) > within;
}

}  // namespace

SolvedRig solveRig(const Rigger& rigger, const RigRecipe& recipe, bool needsBrush, const Job& job) {
    constexpr double rigShare = 0.85, doubtShare = 0.9;  // of the time, from the start
    SolvedRig result{recipe, rigger.evaluate(recipe, job.part(0, rigShare))};
    result.bounds = boundsOf(result.content.mesh.positions);
    result.poses = testPosesOf(result.content.skeleton);
    const Job doubting = job.part(rigShare, doubtShare);
    result.doubts = rigger.doubts(recipe, doubting);
    if (recipe.kept == KeptRig::Nothing || !rigger.hasOwnRig()) result.solid = rigger.solid(recipe, doubting);
    if (needsBrush) result.brush = rigger.brush(recipe, job.part(doubtShare, 1));
    return result;
}

bool haveSameShape(const RigRecipe& one, const RigRecipe& other) {
    return one.upright == other.upright && one.triangleBudget == other.triangleBudget && one.kept == other.kept;
}

QStringList paintableBones(const Skeleton& skeleton) {
    QStringList names;
    for (const Bone& bone : skeleton.bones)
        if (bone.deforms) names.append(bone.name);
    return names;
}

bool isHeavyMesh(qsizetype triangles) {
    return triangles > heavyTriangles;
}

int usualBudgetFor(qsizetype triangles) {
    constexpr qsizetype round = 100;
    return int(std::clamp<qsizetype>(triangles / 2 / round * round, round, usualBudget));
}

RigRecipe placedAgain(const Rigger& rigger, const RigRecipe& recipe, const Job& job) {
    const Anatomy& was = recipe.anatomy;
    RigRecipe next = rigger.placed(recipe, was.plan, {}, job);
    if (was.plan == BodyPlan::Humanoid && !was.markers.isEmpty() && !hasHipMarkers(was.markers))
        next.anatomy.markers = withoutHipMarkers(next.anatomy.markers);
    return next;
}

RigRecipe withBodyPlan(const Rigger& rigger, RigRecipe recipe, BodyPlan plan, const Job& job) {
    if (plan == recipe.anatomy.plan) return recipe;
    const RiggedMesh& file = rigger.file().content;
    const auto turnFor = [&](std::optional<BodyPlan> body, double from) {
        return findUpright(file.mesh, file.skeleton, body, job.part(from, from + 0.2)).turn;
    };
    const QQuaternion now = recipe.upright.turn, wanted = turnFor(plan, 0);
    if (!isSameTurn(now, wanted) &&
        (isSameTurn(now, turnFor({}, 0.2)) || isSameTurn(now, turnFor(recipe.anatomy.plan, 0.4))))
        recipe = rigger.turned(recipe, wanted * now.conjugated(), job.part(0.6, 0.8));
    return rigger.placed(recipe, plan, {}, job.part(0.8, 1));
}

Anatomy withChainTip(Anatomy anatomy, int chain, QVector3D tip, const Solid& solid, bool isMirrored) {
    if (chain < 0 || chain >= anatomy.chains.size()) return anatomy;
    const QVector3D across(-1, 1, 1);
    const int twin = isMirrored ? twinOf(anatomy, chain) : -1;
    // Of a pair, the click means the one on its side.
    if (twin >= 0 && tip.x() * anatomy.chains[chain].points.last().x() < 0) tip *= across;
    const Anatomy without = withoutChain(anatomy, chain, twin >= 0);
    const Anatomy laid = withChain(without, anatomy.chains[chain].kind, solid, tip, false);
    if (laid.chains.size() == without.chains.size()) return anatomy;

    QList<QVector3D> points = laid.chains.last().points;
    anatomy.chains[chain].points = points;
    for (QVector3D& point : points) point *= across;
    if (twin >= 0) anatomy.chains[twin].points = points;
    return anatomy;
}

}  // namespace cw
