#include "core/ops/generate/motion_orders.h"

#include "core/generate/prompts/motion_words.h"
#include "core/generate/queue/order_queue.h"
#include "core/motion/mocap/capture.h"
#include "core/motion/routine.h"
#include "core/ops/animate/animator.h"
#include "core/ops/animate/import_motion.h"
#include "core/ops/animate/rotation_scale.h"
#include "core/ops/generate/errand_plain.h"
#include "core/project/clip_edits.h"
#include "core/project/content_id.h"

namespace cw {
namespace {

constexpr auto rigKey = "rig", secondsKey = "seconds", scaleKey = "rotationScale", closedKey = "closed";
constexpr auto guidanceControl = "guidance_scale", formatControl = "output_format", format = "fbx";

QString memoKey(const QString& id) {
    return "motion " + id;
}

/// The first and the last frame at which the body is well under way; all of a take that goes nowhere.
std::pair<int, int> underWayIn(const mocap::Performance& take) {
    constexpr double glance = 0.15;                      // s each way, which evens out a step
    constexpr float leastTop = 0.4F, leastShare = 0.7F;  // legs a second, and of the top pace
    std::vector<float> paces;
    for (int frame = 0; frame <= take.last(); ++frame) {
        const int from = std::max(frame - take.framesIn(glance), 0),
                  to = std::min(frame + take.framesIn(glance), take.last());
        paces.push_back(mocap::level(take.moments[to].seat - take.moments[from].seat).length() *
                        float(take.fps / std::max(to - from, 1)));
    }
    const float top = std::ranges::max(paces);
    const auto isFast = [top](float pace) { return top < leastTop || pace >= leastShare * top; };
    return {int(std::ranges::find_if(paces, isFast) - paces.begin()),
            take.last() - int(std::find_if(paces.rbegin(), paces.rend(), isFast) - paces.rbegin())};
}

/// A model's walk may set out from a stand and come to one. Its ends then match, and the loop would stop each time
/// round.
MotionRecipe withoutStandingEnds(const RigClip& clip, const RiggedMesh& file, const Job& job) {
    const BoneMap map = humanoidMapOf(file.skeleton, {}, clip.name, {});
    MotionClip take = file.clips.first();
    take.name = clip.source.name;
    const mocap::Performance performance = mocap::captured(file.skeleton, map, take, job);
    const auto [first, last] = underWayIn(performance);
    if (first == 0 && last == performance.last()) return clip.recipe;
    MotionRecipe trimmed = clip.recipe;
    trimmed.trimStart = first / take.fps;
    trimmed.trimEnd = last < performance.last() ? last / take.fps : 0;
    if (!routineOf(file.skeleton, map, take, clip.recipe, job).performance.loops) return clip.recipe;
    return routineOf(file.skeleton, map, take, trimmed, job).isOneShot ? clip.recipe : trimmed;
}

}  // namespace

const Fields<MotionWish>& MotionWish::fields() {
    static const Fields<MotionWish> table{
        {&MotionWish::seconds,
         {"seconds", "S", QT_TRANSLATE_NOOP("Options", "The length, to the nearest half second; 3 by default"),
          secondsStep, mostSeconds, QT_TRANSLATE_NOOP("Options", "Length")}},
        {&MotionWish::guidance,
         {"guidance", "N",
          QT_TRANSLATE_NOOP("Options", "Higher keeps closer to the words, and lower moves more freely; 5 by default"),
          1, 10, QT_TRANSLATE_NOOP("Options", "Guidance")}},
        {&MotionWish::seed,
         {"seed", "N",
          QT_TRANSLATE_NOOP("Options", "The same seed and words give the same motion; a new one by default"), 0,
          std::numeric_limits<int>::max(), QT_TRANSLATE_NOOP("Options", "Seed")}},
        {&MotionWish::rotationScale,
         {"rotation-scale", "TIMES",
          QT_TRANSLATE_NOOP("Options", "Bend the joints less or further than the model did; changing it is free"),
          leastRotationScale, mostRotationScale, QT_TRANSLATE_NOOP("Options", "Rotation %")}},
    };
    return table;
}

double cleanLength(double seconds) {
    constexpr double step = MotionWish::secondsStep;
    return std::clamp(std::round(seconds / step) * step, step, MotionWish::mostSeconds);
}

bool makesMotionFromWords(const Model& model) {
    const auto needsFile = [](const Control& control) {
        return control.isRequired && (control.type == Control::Type::File || control.type == Control::Type::Files);
    };
    return model.medium == Medium::Motion && model.control(Role::Prompt) &&
           std::ranges::none_of(model.controls, needsFile);
}

bool takesGuidance(const Model& model) {
    return model.control(guidanceControl) != nullptr;
}

Draft motionDraft(const Model& model, const MotionWish& wish, const QString& rig) {
    Wish sent{.prompt = guidedPrompt(wish.prompt), .seconds = cleanLength(wish.seconds)};
    if (const QString obstacle = obstacleInPrompt(sent.prompt); !obstacle.isEmpty())
        throw UsageError(QObject::tr("Prompt"), obstacle, QObject::tr("Give one action, as in \"A person bows\"."));
    if (wish.seed >= 0) sent.seed = wish.seed;
    if (takesGuidance(model)) sent.settings[guidanceControl] = wish.guidance;
    if (const Control* control = model.control(formatControl); control && control->choices.contains(format))
        sent.settings[formatControl] = format;
    return {seededDrafts(model, sent, 1).first().request,
            {.kind = motionKind, .more = {{rigKey, rig}, {secondsKey, sent.seconds}, {scaleKey, wish.rotationScale}}}};
}

void requirePerson(const Animator& animator, const RigEntry& entry, const AssetShelf& assets, const Job& job) {
    const FittedClip trial = animator.fit(entry, newClip({MotionSource::Kind::Preset, "idle"}), assets, job);
    if (trial.failure) throw Error(entry.name, trial.failure->cause, trial.failure->remedy);
    if (animator.offers(entry, job.part(1, 1)).value(0).kind == MotionSource::Kind::Gait)
        throw Error(entry.name, QObject::tr("It is a creature, and the model makes only a person's motion."),
                    QObject::tr("Give a creature a gait instead."));
}

std::optional<Order> orderLike(const QList<Order>& orders, const Request& request) {
    std::optional<Order> twin;
    for (const Order& order : orders) {
        const Request& other = order.request;
        if (!request.seed || other.provider != request.provider || other.model != request.model ||
            other.input != request.input)
            continue;
        if (!order.results.isEmpty()) return order;
        const bool isInDoubt = order.state == Order::State::Unknown && order.money == Order::Money::Spent;
        if (order.successor.isEmpty() && (!order.hasEnded() || order.canFetchAgain || isInDoubt)) twin = order;
    }
    return twin;
}

QString rigOf(const Order& order) {
    return order.purpose.kind == motionKind ? order.purpose.more.value(rigKey).toString() : QString();
}

MotionWish wishOf(const Order& order) {
    const MotionWish usual;
    const QJsonObject& more = order.purpose.more;
    return {order.request.prompt, more.value(secondsKey).toDouble(usual.seconds),
            order.request.input.value(guidanceControl).toDouble(usual.guidance),
            order.request.seed.value_or(usual.seed), more.value(scaleKey).toDouble(usual.rotationScale)};
}

QString clipIdOf(const Order& order) {
    return contentId(order.id.toUtf8());
}

RigClip clipFromOrder(const Order& order, double rotationScale, Store& store, const Job& job) {
    const QString asset = scaledMotion(store, {order.results.first(), rotationScale}, job.part(0, 0.5));
    RigClip clip = newClip({MotionSource::Kind::File, clipNameFor(order.request.prompt), asset});
    clip.id = clipIdOf(order);
    for (const WordedMotion& preset : wordedMotions())
        if (preset.prompt == order.request.prompt) clip.recipe.loop = preset.loops ? "always" : "once";
    try {
        clip.recipe = withoutStandingEnds(clip, openMotion(store.assets(), asset, job.part(0.5, 1)), job.part(1, 1));
    } catch (const Error&) {
        return clip;  // it has been paid for, and will say for itself why it cannot play
    }
    return clip;
}

QList<Order> openMotionOrders(const OrderQueue& queue, const Project& project) {
    QList<Order> open;
    for (const Order& order : queue.orders()) {
        if (!project.rig(rigOf(order)) || queue.memo(memoKey(order.id)).value(closedKey).toBool()) continue;
        const bool isOver = order.state == Order::State::Cancelled || !order.successor.isEmpty();
        if (!order.results.isEmpty() || !isOver) open.append(order);
    }
    return open;
}

void closeMotionOrder(OrderQueue& queue, const QString& id) {
    queue.setMemo(memoKey(id), {{closedKey, true}});
}

}  // namespace cw
