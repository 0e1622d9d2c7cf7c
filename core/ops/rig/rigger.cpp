#include "core/ops/rig/rigger.h"

#include "core/ops/rig/last_result.h"
#include "core/rig/bones/anatomy.h"
#include "core/rig/markers/humanoid.h"
#include "core/rig/markers/upright.h"
#include "core/rig/reduce_mesh.h"
#include "core/rig/weights/binder.h"

#include <QLocale>
#include <QObject>

namespace cw {
namespace {

/// All that decides the mesh.
struct ShapeKey {
    Upright upright;
    int budget;

    explicit ShapeKey(const RigRecipe& recipe) : upright(recipe.upright), budget(recipe.triangleBudget) {}
    bool operator==(const ShapeKey&) const = default;
};

/// All that decides the skin before it is painted.
struct SkinKey {
    ShapeKey shape;
    KeptRig kept;
    Skeleton skeleton;

    bool operator==(const SkinKey&) const = default;
};

MotionClip stood(MotionClip clip, const Skeleton& skeleton, const Upright& upright) {
    const QMatrix4x4 matrix = matrixOf(upright);
    for (SkeletonPose& pose : clip.poses)
        for (qsizetype bone = 0; bone < pose.size(); ++bone) {
            BonePose& local = pose[bone];
            const bool isRoot = skeleton.bones[bone].parent < 0;
            local.translation = isRoot ? matrix.map(local.translation) : local.translation * upright.scale;
            if (isRoot) local.rotation = upright.turn * local.rotation;
        }
    if (clip.strideSpeed) *clip.strideSpeed *= upright.scale;
    return clip;
}

/// The recipe's points and lengths go along with the mesh.
RigRecipe withUpright(RigRecipe recipe, const Upright& next) {
    const Upright was = std::exchange(recipe.upright, next);
    const QQuaternion turn = next.turn * was.turn.conjugated();
    const float growth = next.scale / was.scale;
    const auto carry = [&](auto& points) {
        for (QVector3D& point : points) point = turn.rotatedVector(point - was.shift) * growth + next.shift;
    };
    carry(recipe.anatomy.markers);
    for (Chain& chain : recipe.anatomy.chains) carry(chain.points);
    for (WeightStroke& stroke : recipe.strokes) {
        carry(stroke.path);
        stroke.radius *= growth;
    }
    return recipe;
}

QQuaternion ownTurnOf(const MeshFile& file) {
    return QQuaternion::fromAxisAndAngle(0, 1, 0, file.turn);
}

}  // namespace

struct Rigger::Stages {
    LastResult<int, RiggedMesh> reduced;
    LastResult<ShapeKey, RiggedMesh> shaped;
    LastResult<Upright, QList<MotionClip>> clips;
    LastResult<ShapeKey, Solid> solid;
    LastResult<ShapeKey, Binder> binder;
    LastResult<ShapeKey, WeightBrush> brush;
    LastResult<SkinKey, Skin> solved;

    std::mutex paintMutex;  // guards the three that follow
    std::optional<SkinKey> paintKey;
    QList<WeightStroke> strokes;
    Skin painted;
};

Rigger::Rigger(MeshFile file) : m_file(std::move(file)), m_stages(std::make_unique<Stages>()) {}

Rigger::~Rigger() = default;

Upright Rigger::upright(std::optional<BodyPlan> plan, const Job& job) const {
    job.beginStage("upright", QObject::tr("Standing it up"));
    return m_file.markers ? Upright{ownTurnOf(m_file)}
                          : findUpright(m_file.content.mesh, m_file.content.skeleton, plan, job);
}

RigRecipe Rigger::propose(std::optional<BodyPlan> plan, const Job& job) const {
    constexpr double uprightShare = 0.4;  // of the time
    return placed({upright(plan, job.part(0, uprightShare))}, plan, {}, job.part(uprightShare, 1));
}

RigRecipe Rigger::placed(RigRecipe recipe, std::optional<BodyPlan> plan, const Markers& given, const Job& job) const {
    const Solid body = solid(recipe, job.part(0, 0.5));
    job.beginStage("markers", QObject::tr("Finding the joints"));
    Markers known;
    if (plan.value_or(BodyPlan::Humanoid) == BodyPlan::Humanoid &&
        qFuzzyCompare(recipe.upright.turn, ownTurnOf(m_file)))
        known = m_file.markers.value_or(Markers());
    for (QVector3D& marker : known) marker = matrixOf(recipe.upright).map(marker);
    // Those of a lifted picture see limbs that the shape hides, but they can be wrong where the shape is plain.
    if (!known.isEmpty() && !doubtsAboutPose(body, known).isEmpty()) {
        const Markers found = placeHumanoidMarkers(body, {}, job.part(0.5, 0.5));
        if (doubtsAboutPose(body, found).isEmpty()) known = found;
    }
    known.insert(given);
    recipe.anatomy = proposeAnatomy(body, plan, known, job.part(0.5, 1));
    return recipe;
}

RigRecipe Rigger::turned(RigRecipe recipe, const QQuaternion& by, const Job& job) const {
    constexpr float stillUp = 0.99F;  // the cosine of a tilt that leaves the height as the artist meant it
    const bool keepsHeight = by.rotatedVector({0, 1, 0}).y() > stillUp;
    const float height = keepsHeight ? boundsOf(mesh(recipe, job.part(0, 0)).positions).size().y() : 0;
    const Upright next = uprightBy(m_file.content.mesh, (by * recipe.upright.turn).normalized(), height);
    // A plan that was guessed while the mesh lay on its side tells nothing.
    const auto plan = keepsHeight ? std::optional(recipe.anatomy.plan) : std::nullopt;
    return placed(withUpright(std::move(recipe), next), plan, {}, job);
}

RigRecipe Rigger::resized(RigRecipe recipe, float height, const Job& job) const {
    const float growth = height / boundsOf(mesh(recipe, job).positions).size().y();
    if (!std::isnormal(growth) || growth < 0) return recipe;  // it lies flat
    const Upright next{recipe.upright.turn, recipe.upright.scale * growth, recipe.upright.shift * growth};
    return withUpright(std::move(recipe), next);
}

RiggedMesh Rigger::shaped(const RigRecipe& recipe, const Job& job) const {
    return m_stages->shaped.get(ShapeKey(recipe), [&] {
        RiggedMesh content = m_stages->reduced.get(recipe.triangleBudget, [&] {
            RiggedMesh reduced{m_file.content.mesh, m_file.content.skeleton, m_file.content.skin};
            if (recipe.triangleBudget > 0 && recipe.triangleBudget < reduced.mesh.triangles.size()) {
                job.beginStage("reduce", QObject::tr("Reducing the mesh"));
                reduceMesh(reduced.mesh, reduced.skin, recipe.triangleBudget, job);
            }
            return reduced;
        });
        if (recipe.upright == Upright()) return content;
        content.mesh = stood(std::move(content.mesh), recipe.upright);
        content.skeleton = stood(std::move(content.skeleton), recipe.upright);
        return content;
    });
}

Mesh Rigger::mesh(const RigRecipe& recipe, const Job& job) const {
    return shaped(recipe, job).mesh;
}

Skeleton Rigger::skeleton(const RigRecipe& recipe, const Job& job) const {
    return keptBy(recipe) == KeptRig::Nothing ? skeletonOf(recipe.anatomy, solid(recipe, job))
                                              : shaped(recipe, job).skeleton;
}

Solid Rigger::solid(const RigRecipe& recipe, const Job& job) const {
    return m_stages->solid.get(ShapeKey(recipe), [&] {
        const Mesh shape = mesh(recipe, job.part(0, 0.5));
        job.beginStage("markers", QObject::tr("Finding the joints"));
        return Solid(shape, job.part(0.5, 1));
    });
}

WeightBrush Rigger::brush(const RigRecipe& recipe, const Job& job) const {
    return m_stages->brush.get(ShapeKey(recipe),
                               [&] { return WeightBrush(mesh(recipe, job.part(0, 0.5)), job.part(0.5, 1)); });
}

RiggedMesh Rigger::evaluate(const RigRecipe& recipe, const Job& job) const {
    constexpr double shapeShare = 0.2, bonesShare = 0.3, bindShare = 0.6, solveShare = 0.9;  // from the start
    const KeptRig kept = keptBy(recipe);
    RiggedMesh content = shaped(recipe, job.part(0, shapeShare));
    content.skeleton = skeleton(recipe, job.part(shapeShare, bonesShare));
    if (kept != KeptRig::Nothing)
        content.clips = m_stages->clips.get(recipe.upright, [&] {
            QList<MotionClip> clips = m_file.content.clips;
            if (recipe.upright != Upright())
                for (MotionClip& clip : clips) clip = stood(std::move(clip), content.skeleton, recipe.upright);
            return clips;
        });
    if (kept != KeptRig::Whole)
        content.skin = m_stages->solved.get({ShapeKey(recipe), kept, content.skeleton}, [&] {
            job.beginStage("weights", QObject::tr("Solving the weights"));
            const Binder binder = m_stages->binder.get(
                ShapeKey(recipe), [&] { return Binder(content.mesh, job.part(bonesShare, bindShare)); });
            return binder.solve(content.skeleton, job.part(bindShare, solveShare));
        });
    if (!recipe.strokes.isEmpty()) content.skin = painted(recipe, content, job.part(solveShare, 1));
    return content;
}

Skin Rigger::painted(const RigRecipe& recipe, const RiggedMesh& unpainted, const Job& job) const {
    job.beginStage("paint", QObject::tr("Laying the paint"));
    const WeightBrush paint = brush(recipe, job.part(0, 0.5));
    const SkinKey key{ShapeKey(recipe), keptBy(recipe), unpainted.skeleton};
    Stages& stages = *m_stages;
    const std::scoped_lock lock(stages.paintMutex);
    // One more stroke is laid over the skin as it is; any other change starts from the first.
    if (stages.paintKey != key || recipe.strokes.mid(0, stages.strokes.size()) != stages.strokes) {
        stages.paintKey = key;
        stages.strokes.clear();
        stages.painted = unpainted.skin;
    }
    for (const WeightStroke& stroke : recipe.strokes.mid(stages.strokes.size())) {
        job.part(0.5, 1).checkpoint(double(stages.strokes.size()) / double(recipe.strokes.size()));
        paint.lay(stages.painted, unpainted.skeleton, stroke);
        stages.strokes.append(stroke);
    }
    return stages.painted;
}

QStringList Rigger::doubts(const RigRecipe& recipe, const Job& job) const {
    QStringList doubts;
    const qsizetype count = mesh(recipe, job).triangles.size();
    if (recipe.triangleBudget > 0 && count > recipe.triangleBudget)
        doubts.append(QObject::tr("The mesh keeps %1 triangles, since fewer would tear it or its textures.")
                          .arg(QLocale().toString(count)));
    if (keptBy(recipe) == KeptRig::Nothing && recipe.anatomy.plan == BodyPlan::Humanoid)
        doubts += doubtsAboutPose(solid(recipe, job), recipe.anatomy.markers);
    return doubts;
}

}  // namespace cw
