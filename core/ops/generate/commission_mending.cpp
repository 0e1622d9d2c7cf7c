#include "core/ops/generate/commission_mending.h"

#include "core/base/names.h"
#include "core/media/clip.h"
#include "core/ops/generate/cutout.h"
#include "core/ops/generate/mending_news.h"
#include "core/ops/generate/redraw.h"
#include "core/ops/generate/style.h"
#include "core/ops/generate/style_frames.h"
#include "core/ops/import.h"
#include "core/project/edits.h"
#include "core/recipe/studies.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace cw {
namespace {

std::shared_ptr<const Cutouts> cutoutsOf(const Commission& commission, const AnimationEntry& entry, const Job& job) {
    return Studies().cutouts(commission.store().assets().pathOf(entry.source),
                             commission.project.mattes.value(entry.source), job);
}

std::optional<Order> cutOutOf(const Commission& commission, const AnimationEntry& entry) {
    return standingCutOut(commission.errand.orders().orders(), commission.store().assets(), entry.source);
}

/// `pick` counts from 1.
int sourceFrameOf(const AnimationEntry& entry, int pick, const char* flag) {
    if (pick < 1 || pick > entry.recipe.picks.size())
        throw UsageError(flag, QObject::tr("%1 has %2 frames.").arg(entry.name).arg(entry.recipe.picks.size()),
                         QObject::tr("Give one of them, counted from 1."));
    return entry.recipe.picks[pick - 1].sourceFrame;
}

QList<StylePicture> framesNamed(const Commission& commission, const QString& text) {
    static const QRegularExpression numbered(R"(^(.+):(\d+(,\d+)*)$)");
    const QRegularExpressionMatch match = numbered.match(text);
    const AnimationEntry entry = commission.animationNamed(match.hasMatch() ? match.captured(1) : text);
    if (!match.hasMatch()) return stylePicturesOf(entry);
    QList<StylePicture> pictures;
    for (const QString& number : match.captured(2).split(','))
        pictures.append({.animation = entry.id, .frame = sourceFrameOf(entry, number.toInt(), "--frames")});
    return pictures;
}

}  // namespace

AnimationEntry animationToCutOut(Commission& commission, const QString& subject, const Job& job) {
    if (!QFileInfo::exists(subject)) return commission.animationNamed(subject);
    const QString asset = commission.assetNamed(subject, job);
    for (const AnimationEntry& entry : std::as_const(commission.project.animations))
        if (originalOf(commission.store().assets(), entry.source) == asset) return entry;
    const Action whole{{0, Clip(subject).frameCount()}};
    const AnimationEntry entry{
        newId(), stemOf(subject), commission.character(), asset, {.action = whole, .basis = whole}};
    commission.project = withAnimation(commission.project, entry);
    return entry;
}

QList<Draft> draftsToCutOut(Commission& commission, const AnimationEntry& entry, const Job& job) {
    if (cutOutOf(commission, entry) && !commission.errand.isAgain()) {
        commission.errand.tell(QObject::tr("This clip's cut-out has been ordered before. --again orders another."));
        return {};
    }
    const QString source = originalOf(commission.store().assets(), entry.source);
    const Clip clip(commission.store().assets().pathOf(source));
    const auto suits = [&](const Model& model) { return cutsOut(model, clip.frameCount()); };
    const Model model =
        commission.models(cutOutKind, clip.frameCount() > 1 ? Medium::Video : Medium::Image, suits, job).first();
    Wish wish = cutOutWish(clip, source);
    wish.settings = commission.settingsFor(model);
    return commission.saveFor({draftCutOut(commission.store(), source, entry.character, model, wish, job)});
}

QString useCutOut(Commission& commission, const AnimationEntry& entry, const Job& job) {
    const std::optional<Order> order = cutOutOf(commission, entry);
    if (!order || order->results.isEmpty()) return {};
    Studies studies;
    const CutClip cut = makeCutOut(commission.store(), studies, commission.project, *order, job);
    for (const QString& note : cut.notes) commission.errand.tell(note);
    commission.project = withCutOut(commission.project, cut);
    return commission.store().assets().pathOf(cut.asset.id);
}

QList<Draft> draftsToRedraw(Commission& commission, const QString& animation, int pick, const QString& words,
                            const Job& job) {
    const AnimationEntry entry = commission.animationNamed(animation);
    const Complaint complaint{entry, sourceFrameOf(entry, pick, "--frame"), words, commission.design().guise,
                              commission.project.bible};
    const Model model = commission.models(redrawKind, Medium::Image, redraws, job).first();
    const QList<Order> earlier =
        redrawOrders(commission.errand.orders().orders(), commission.store().assets(), entry.source);
    Wish wish = redrawWish(complaint, model, int(std::ranges::count(earlier, complaint.frame, frameOf)));
    wish.settings = commission.settingsFor(model);
    return {draftRedraw(commission.store(), *cutoutsOf(commission, entry, job), complaint, model, wish, job)};
}

void useRedrawn(Commission& commission, const Order& order, const Job& job) {
    const AnimationEntry* entry = commission.project.animation(animationOf(order));
    if (!entry || order.results.isEmpty()) return;
    const FrameInCompany company =
        frameInCompany(*cutoutsOf(commission, *entry, job), entry->recipe, frameOf(order), job);
    const Redrawn redrawn = fitRedraw(commission.store().assets(), order, entry->recipe, company, job);
    for (const QString& note : redrawn.notes) commission.errand.tell(note);
    noteTaken(commission.errand.orders(), order, entry->recipe);
    commission.project =
        withRecipe(commission.project, entry->id, withRedrawn(entry->recipe, company, redrawn.matched));
}

QList<Draft> draftsToTrain(Commission& commission, const QStringList& pictures, const QStringList& frames,
                           const QString& caption, const Job& job) {
    StyleLesson lesson{.caption = caption.isEmpty() ? commission.project.bible.options.words : caption};
    for (const QString& text : frames) lesson.pictures += framesNamed(commission, text);
    for (const QString& picture : pictures) lesson.pictures.append({commission.assetNamed(picture, job)});
    if (const std::optional<UsageError> fault = faultIn(lesson)) fault->raise();
    const Model model = commission.models(styleKind, Medium::Style, [](const Model&) { return true; }, job).first();
    return commission.saveFor({draftStyle(commission.store(), lesson, commission.character(), model,
                                          {.settings = commission.settingsFor(model)}, job, commission.project)});
}

}  // namespace cw
