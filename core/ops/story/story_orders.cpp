#include "core/ops/story/story_orders.h"

#include "core/generate/choosing.h"
#include "core/media/clip.h"
#include "core/ops/generate/errand_plain.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/ops/generate/stills.h"
#include "core/ops/story/story_prompts.h"
#include "core/project/edits.h"

#include <QPainter>

namespace cw {
namespace {

constexpr std::array allTasks{StoryTask::Script, StoryTask::Rewrite, StoryTask::Panel, StoryTask::Take,
                              StoryTask::Sound};

/// What is ordered for one shot, or for none.
struct Plan {
    int shot = -1;
    const Model* model = nullptr;
    Wish wish{};
};

/// `model`, or its other entry if that suits the shot better.
const Model& entryFor(const Project& project, const StoryAsk& ask, const StoryShot& shot, const Model& model,
                      const Catalogue& catalogue) {
    const Model* other = nullptr;
    if (ask.task == StoryTask::Take) {
        const bool hasPictures = !model.control(Role::Image) && !storytelling::castPicturesOf(project, shot).isEmpty();
        if (needsPicture(model) && (shot.panel.isEmpty() || ask.isFromText) && !hasPictures)
            other = siblingOf(catalogue, model);
    } else if (ask.task == StoryTask::Panel) {
        const QString suffix = "/edit", ref = model.ref();
        const bool hasPictures = !storytelling::castPicturesOf(project, shot).isEmpty() ||
                                 std::ranges::any_of(project.bible.references, [&](const QString& asset) {
                                     return asset != project.bible.references.value("avoid");
                                 });
        if (hasPictures && !model.control(Role::References)) other = catalogue.find(ref + suffix);
        if (!hasPictures && ref.endsWith(suffix)) other = catalogue.find(ref.chopped(suffix.size()));
    }
    return other && suitsStory(ask.task, *other) ? *other : model;
}

QList<Plan> plansFor(const Project& project, const StoryAsk& ask, const Model& model, const Catalogue& catalogue) {
    const Storyboard& board = *project.storyboard;
    QList<int> shots;
    for (int index = 0; index < board.shots.size(); ++index)
        if (ask.shots.contains(board.shots[index].id)) shots.append(index);
    if (ask.task == StoryTask::Script) shots = {-1};
    if (ask.task == StoryTask::Sound) shots = {shots.value(0, -1)};
    QList<Plan> plans;
    for (const int shot : std::as_const(shots)) {
        const Model& entry = entryFor(project, ask, board.shots.value(shot), model, catalogue);
        Wish wish = storytelling::wishFor(project, ask, shot, entry);
        const QJsonObject settings = settingsOf(model, project.generating);
        for (const QString& key : settings.keys())
            if (entry.control(key) && !wish.settings.contains(key)) wish.settings[key] = settings[key];
        if (ask.seed >= 0) wish.seed = ask.seed;
        plans.append({shot, &entry, wish});
    }
    return plans;
}

int countOf(const StoryAsk& ask) {
    return ask.task == StoryTask::Panel || ask.task == StoryTask::Take ? std::max(1, ask.count) : 1;
}

/// Throws UsageError. To leave out in silence what was asked for would be to pay for something else.
void requireOrderable(const Storyboard& board, const StoryAsk& ask, const QList<Plan>& plans) {
    if (plans.isEmpty())
        throw UsageError(QObject::tr("Storyboard"), QObject::tr("No shot is chosen."), QObject::tr("Choose one."));
    if (ask.task == StoryTask::Script && ask.words.trimmed().isEmpty())
        throw UsageError(QObject::tr("Script"), QObject::tr("There is no premise."),
                         QObject::tr("Say in a sentence or two what happens."));
    for (const Plan& plan : plans) {
        const QString subject = plan.shot < 0 ? QObject::tr("Storyboard") : QObject::tr("Shot %1").arg(plan.shot + 1);
        const auto refuse = [&](const QString& cause, const QString& remedy) {
            throw UsageError(subject, cause, remedy);
        };
        if (plan.wish.prompt.isEmpty() && ask.task == StoryTask::Sound)
            refuse(QObject::tr("Nothing says what is heard."), QObject::tr("Describe the sound."));
        if (plan.wish.prompt.isEmpty())
            refuse(QObject::tr("It has no action."), QObject::tr("Write what happens in it."));
        if (ask.task == StoryTask::Take && board.shots[plan.shot].endsOnNextPanel) {
            if (plan.wish.endImage.isEmpty())
                refuse(QObject::tr("It is to end on the next panel, and there is none."),
                       QObject::tr("Give the next shot a panel, or let this one end freely."));
            const Control* end = plan.model->control(Role::EndImage);
            if (!end || valueOf(*plan.model, *end, plan.wish).isNull())
                refuse(QObject::tr("It is to end on the next panel, which %1 cannot do.").arg(plan.model->label),
                       QObject::tr("Choose another model, or let the shot end freely."));
        }
        try {
            std::ignore = requestFor(*plan.model, plan.wish);
        } catch (const UsageError& error) {
            refuse(error.subject + ": " + error.cause, error.remedy);
        }
    }
}

/// Filling the canvas if that costs little of it, and otherwise whole, between black bars. Paper shows through a
/// sketch.
QImage onCanvas(const QImage& panel, QSize canvas) {
    constexpr double mostCropped = 1.2;
    const double misfit = (double(panel.width()) / panel.height()) / (double(canvas.width()) / canvas.height());
    const bool fills = std::max(misfit, 1 / misfit) <= mostCropped;
    const QSize size =
        panel.size().scaled(canvas, fills ? Qt::KeepAspectRatioByExpanding : Qt::KeepAspectRatio).expandedTo({1, 1});
    const bool keepsPixels = size.width() >= 2 * panel.width();
    const QRect place(QPoint(canvas.width() - size.width(), canvas.height() - size.height()) / 2, size);
    QImage fitted(canvas, QImage::Format_ARGB32);
    fitted.fill(Qt::black);
    QPainter painter(&fitted);
    painter.fillRect(place, Qt::white);
    painter.drawImage(place.topLeft(), panel.scaled(size, Qt::IgnoreAspectRatio,
                                                    keepsPixels ? Qt::FastTransformation : Qt::SmoothTransformation));
    return fitted;
}

/// `legible` has the references that have been prepared, by their originals' ids.
Wish prepared(const Plan& plan, QHash<QString, QString>& legible, Store& store, const Job& job) {
    Wish wish = plan.wish;
    const AssetShelf& assets = store.assets();
    for (QString* panel : {&wish.image, &wish.endImage}) {
        if (panel->isEmpty()) continue;
        const QImage picture = Clip(assets.pathOf(intactAsset(assets, *panel).id)).frame(0).picture();
        *panel = keepPrepared(store, onCanvas(picture, canvasOf(*plan.model, plan.wish)), *panel, job);
    }
    for (QString& reference : wish.references) {
        if (!legible.contains(reference))
            legible.insert(reference, keepPrepared(store, legiblePicture(assets, reference), reference, job));
        reference = legible[reference];
    }
    return wish;
}

Purpose purposeOf(const Storyboard& board, const StoryAsk& ask, int index, const QString& batch) {
    using namespace storytelling;
    const StoryShot* shot = index < 0 ? nullptr : &board.shots[index];
    Purpose purpose{.kind = keyOf(ask.task), .batch = batch, .more = {{basisKey, basisOf(ask.task, board, shot)}}};
    if (shot) purpose.more[shotKey] = shot->id;
    if (ask.task != StoryTask::Sound) return purpose;
    purpose.more[trackKey] = ask.track;
    purpose.more[frameKey] = ask.frame;
    purpose.more[rateKey] = board.rate;
    purpose.more[loopsKey] = ask.loops;
    return purpose;
}

}  // namespace

QString keyOf(StoryTask task) {
    return QStringList{"script", "rewrite", "panel", "take", "cue"}[int(task)];
}

Medium mediumOf(StoryTask task) {
    return std::array{Medium::Text, Medium::Text, Medium::Image, Medium::Video, Medium::Sound}[size_t(task)];
}

bool suitsStory(StoryTask task, const Model& model) {
    const auto needsOtherFile = [task](const Control& control) {
        const bool isPanel = task == StoryTask::Take && (control.role == Role::Image || control.role == Role::EndImage);
        const bool isGuide =
            control.role == Role::References || (task == StoryTask::Panel && control.role == Role::Style);
        return control.isRequired && !isPanel && !isGuide &&
               (control.type == Control::Type::File || control.type == Control::Type::Files);
    };
    return model.medium == mediumOf(task) && model.control(Role::Prompt) &&
           (model.use == Use::Make || (model.use == Use::Edit && task == StoryTask::Panel)) &&
           std::ranges::none_of(model.controls, needsOtherFile);
}

Wish storyWish(const Project& project, const StoryAsk& ask, const Model& model) {
    return storytelling::wishFor(project, ask, project.storyboard->indexOf(ask.shots.value(0)), model);
}

StoryOffer storyOffer(const Project& project, const StoryAsk& ask, const Model& model, const Catalogue& catalogue) {
    const QList<Plan> plans = plansFor(project, ask, model, catalogue);
    StoryOffer offer;
    QStringList notes;
    for (const Plan& plan : plans) {
        offer.costs.insert(offer.costs.size(), countOf(ask), costOf(*plan.model, plan.wish));
        if (plan.model != &model)
            notes << (ask.task == StoryTask::Take ? QObject::tr("With no panel to start from, %1 is used.")
                      : takesPicture(*plan.model)
                          ? QObject::tr("%1 is used, since it takes the cast's and the bible's pictures.")
                          : QObject::tr("With no pictures to go by, %1 is used."))
                         .arg(plan.model->label);
        notes << storytelling::omissionsOf(project, ask, plan.shot, *plan.model);
    }
    notes.removeAll(QString());
    notes.removeDuplicates();
    offer.note = notes.join(' ');
    try {
        requireOrderable(*project.storyboard, ask, plans);
    } catch (const UsageError& error) {
        offer.obstacle = plans.size() > 1 ? error.message() : error.cause + ' ' + error.remedy;
    }
    return offer;
}

QList<Draft> storyDrafts(const Project& project, const StoryAsk& ask, const Model& model, const Catalogue& catalogue,
                         Store& store, const Job& job) {
    const QList<Plan> plans = plansFor(project, ask, model, catalogue);
    requireOrderable(*project.storyboard, ask, plans);
    const QString batch = newId();
    QHash<QString, QString> legible;
    QList<Draft> drafts;
    for (qsizetype index = 0; index < plans.size(); ++index) {
        const double done = double(index) / double(plans.size());
        job.checkpoint(done);
        const Wish wish = prepared(plans[index], legible, store, job.part(done, done));
        for (const Draft& draft : seededDrafts(*plans[index].model, wish, countOf(ask)))
            drafts.append({draft.request, purposeOf(*project.storyboard, ask, plans[index].shot, batch)});
    }
    return drafts;
}

std::optional<StoryTask> storyTaskOf(const Order& order) {
    static const QHash<QString, StoryTask> tasks = [] {
        QHash<QString, StoryTask> byKey;
        for (const StoryTask task : allTasks) byKey.insert(keyOf(task), task);
        return byKey;
    }();
    const auto found = tasks.find(order.purpose.kind);
    return found == tasks.end() ? std::nullopt : std::optional(*found);
}

QString shotIdOf(const Order& order) {
    return order.purpose.more.value(storytelling::shotKey).toString();
}

}  // namespace cw
