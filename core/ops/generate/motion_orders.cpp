#include "core/ops/generate/motion_orders.h"

#include "core/generate/prompts/motion_words.h"
#include "core/generate/queue/order_queue.h"
#include "core/ops/animate/animator.h"
#include "core/ops/animate/rotation_scale.h"
#include "core/ops/generate/errand_plain.h"
#include "core/project/clip_edits.h"
#include "core/project/content_id.h"
#include "core/project/puppet_entry.h"

namespace cw {
namespace {

constexpr auto rigKey = "rig", secondsKey = "seconds", scaleKey = "rotationScale", closedKey = "closed";
constexpr auto guidanceControl = "guidance_scale", formatControl = "output_format", format = "fbx";

QString memoKey(const QString& id) {
    return "motion " + id;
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
    const QString asset = scaledMotion(store, {order.results.first(), rotationScale}, job);
    RigClip clip = newClip({MotionSource::Kind::File, clipNameFor(order.request.prompt), asset});
    clip.id = clipIdOf(order);
    for (const WordedMotion& preset : wordedMotions())
        if (preset.prompt == order.request.prompt) clip.recipe.loop = preset.loops ? "always" : "once";
    return clip;
}

QList<Order> openMotionOrders(const OrderQueue& queue, const Project& project) {
    QList<Order> open;
    for (const Order& order : queue.orders()) {
        const bool hasActor = project.rig(rigOf(order)) || project.puppets->find(rigOf(order));
        if (!hasActor || queue.memo(memoKey(order.id)).value(closedKey).toBool()) continue;
        const bool isOver = order.state == Order::State::Cancelled || !order.successor.isEmpty();
        if (!order.results.isEmpty() || !isOver) open.append(order);
    }
    return open;
}

void closeMotionOrder(OrderQueue& queue, const QString& id) {
    queue.setMemo(memoKey(id), {{closedKey, true}});
}

}  // namespace cw
