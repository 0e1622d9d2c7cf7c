#include "core/ops/board.h"

#include "core/generate/prompts/actions.h"
#include "core/ops/assemble.h"
#include "core/ops/board_remarks.h"
#include "core/ops/dressing.h"
#include "core/ops/fitting.h"
#include "core/ops/generate/stills.h"
#include "core/ops/model_pictures.h"
#include "core/sprite/statistics.h"
#include "core/story/story.h"

#include <QDeadlineTimer>
#include <QObject>
#include <QSet>

#include <variant>

namespace cw {
namespace {

using Role = Specimen::Role;
using Source = std::variant<SheetItem, ModelPicture>;

constexpr QSize largestShot(480, 270);  // px, so that several stand in a row
constexpr int mostShownShots = 20;      // the latest ten, and the ten that they are to be like

/// An exhibit that is still to be drawn.
struct Wanted {
    Exhibit exhibit;
    Source source;
    std::optional<Direction> facing{};  // of a still
};

struct Kept {
    Source source{};
    Exhibited measured{};
    Patch picture{};
    std::optional<Error> problem{};
};

QString labelOf(Role reference) {
    return QStringList{QObject::tr("Environment"), QObject::tr("Character"), QObject::tr("Lighting"),
                       QObject::tr("Palette"), QObject::tr("To avoid")}[int(reference) - int(Role::Environment)];
}

Kept drawn(const SheetItem& item, Renderer& renderer, const Job& job) {
    const Recipe& recipe = item.entry.recipe;
    Animation animation = drawInStep(item, renderer, job);
    animation.action = actionOf(item.entry);
    animation.facing = statedFacing(item.entry);
    Kept kept{item, {specimenOf(animation)}};
    kept.measured.specimen.isMirrored = recipe.isMirrored;
    if (animation.isPixelArt) {
        const Patch first = renderer.unstyledPicks(item, job).first();
        Patch& frame = kept.measured.sourceFrame = recipe.isMirrored ? mirrored(first) : first;
        frame.place += recipe.picks.first().nudge + recipe.fit.shift.toPoint();
        kept.measured.source = specimenOf(frame.picture, Role::Still);
    }
    for (const int cell : cellsKeptBy(kept.measured.specimen))
        kept.measured.frames.insert(cell, {animation.cells[cell].picture, -animation.pivot});
    for (const Cell& cell : std::as_const(animation.cells))
        if (kept.picture.picture.isNull()) kept.picture = trimmed({cell.picture, -animation.pivot});
    return kept;
}

Kept drawn(const ModelPicture& picture, Renderer&, const Job& job) {
    const SeenPicture found = seen(picture, job);
    return {picture, {found.specimen, {{0, found.shown}}}, found.shown};
}

/// Characters with no animation yet, and the references, are shown as tall as the others.
int usualHeightIn(const StyleBoard& board, const SetPlan& bible) {
    std::vector<int> heights;
    for (const auto& [stored, ready] : board.sets)
        if (!ready.items.isEmpty()) heights.push_back(heightOfCharacter(ready));
    return heights.empty() ? heightOfCharacter(bible) : median(heights);
}

QList<Wanted> wantedFor(const BoardPlan& plan, const StyleBoard& board) {
    const int usualHeight = usualHeightIn(board, plan.bible);
    QList<Wanted> wanted;
    for (const ModelPicture& reference : referencesOf(plan.bible, usualHeight))
        wanted.append({{"reference " + QString::number(int(reference.role)), reference.role, labelOf(reference.role),
                        QObject::tr("References")},
                       reference});
    for (const auto& [stored, set] : board.sets) {
        const Character& character = set.character;
        const int height = set.items.isEmpty() ? usualHeight : heightOfCharacter(set);
        for (const BoardPlan::Still& still : plan.stills) {
            if (still.character != character.id) continue;
            const QString view = still.isView && still.facing ? wordOf(*still.facing) : QString();
            wanted.append(
                {{"still " + view + ' ' + character.id, Role::Still,
                  view.isEmpty() ? QObject::tr("still") : QObject::tr("still %1").arg(view), character.name,
                  character.id},
                 ModelPicture{Role::Still, still.path, {height, height}, set.bible.style.isPixelArt, still.isEffect},
                 still.facing});
        }
        for (const SheetItem& item : set.items)
            if (const AnimationEntry& entry = item.entry; !entry.recipe.picks.isEmpty())
                wanted.append({{entry.id, Role::Animation, entry.name, character.name, character.id, entry.id}, item});
    }
    for (const BoardPlan::Shot& shot : plan.shots)
        wanted.append(
            {{"shot " + shot.id, Role::Still, QObject::tr("shot %1").arg(shot.number), QObject::tr("Storyboard")},
             ModelPicture{.path = shot.path, .size = board.screen.boundedTo(largestShot), .isWhole = true}});
    return wanted;
}

}  // namespace

BoardPlan boardPlanOf(const Project& project, const ProjectPaths& paths) {
    BoardPlan plan{planOfBible(project.bible, paths)};
    for (const Character& character : project.characters) {
        plan.sets.append(planOf(project, character.id, paths));
        const Guise guise = project.generating.designs.value(character.id).guise;
        const bool isEffect = moverOf(guise.options.framing) == Mover::Effect;
        if (!guise.picture.isEmpty())
            plan.stills.append({character.id, paths.ofAsset(guise.picture), facingOf(guise.options), false, isEffect});
        for (const Direction facing : allDirections)
            if (const QString view = guise.views.value(wordOf(facing)); !view.isEmpty() && view != guise.picture)
                plan.stills.append({character.id, paths.ofAsset(view), facing, true, isEffect});
    }
    const QList<StoryShot>& shots = project.storyboard->shots;
    for (int index = int(shots.size()) - 1; index >= 0 && plan.shots.size() < mostShownShots; --index) {
        const StoryShot& shot = shots[index];
        const QString shown = shot.take.isEmpty() ? shot.panel : shot.take;
        if (!shot.isComposed && !shown.isEmpty()) plan.shots.prepend({shot.id, index + 1, paths.ofAsset(shown)});
    }
    return plan;
}

struct BoardMaker::State {
    struct Set {
        SetPlan stored{}, ready{};
        bool hasFailed = false;
    };
    QHash<QString, Set> sets;   // by character
    QHash<QString, Kept> kept;  // by key

    [[nodiscard]] bool knows(const SetPlan& plan) const {
        return (!needsDressing(plan) && !needsFitting(plan)) || sets.value(plan.character.id).stored == plan;
    }
    /// Dressed and fitted, as it would be exported.
    SetPlan ready(const SetPlan& plan, Renderer& renderer, const Job& job) {
        if (!needsDressing(plan) && !needsFitting(plan)) return plan;
        Set& set = sets[plan.character.id];
        if (set.stored == plan) return set.ready;
        try {
            set = {plan, dressed(fitted(plan, renderer, job), renderer, job)};
        } catch (const Error&) {
            set = {plan, plan, true};  // the animation at fault says why, and the others are shown all the same
        }
        return set.ready;
    }
    void draw(const Wanted& wanted, Renderer& renderer, const Job& job) {
        const Exhibit& exhibit = wanted.exhibit;
        try {
            kept.insert(exhibit.key,
                        std::visit([&](const auto& source) { return drawn(source, renderer, job); }, wanted.source));
        } catch (const Error& error) {
            kept.insert(exhibit.key, {.source = wanted.source, .problem = error});
        }
    }
};

BoardMaker::BoardMaker() : m_state(std::make_unique<State>()) {}

BoardMaker::~BoardMaker() = default;

void BoardMaker::forgetProblems() {
    m_state->sets.removeIf([](const auto& entry) { return entry.value().hasFailed; });
    m_state->kept.removeIf([](const auto& entry) { return entry.value().problem.has_value(); });
}

StyleBoard BoardMaker::make(const BoardPlan& plan, Renderer& renderer, const Job& job,
                            std::optional<std::chrono::milliseconds> patience) {
    const QDeadlineTimer deadline = patience ? QDeadlineTimer(*patience) : QDeadlineTimer(QDeadlineTimer::Forever);
    bool hasWorked = false;  // each call gets something done, however slow the machine is
    const auto mayWork = [&] { return !std::exchange(hasWorked, true) || !deadline.hasExpired(); };
    const Job step = job.part(0, 0);

    const BibleOptions& options = plan.bible.bible.options;
    StyleBoard board{.screen = {options.screenWidth, options.screenHeight}};
    QSet<QString> unready;
    for (const SetPlan& set : plan.sets) {
        if (!m_state->knows(set) && !mayWork()) unready.insert(set.character.id);
        board.sets.append({set, unready.contains(set.character.id) ? set : m_state->ready(set, renderer, step)});
    }
    QList<Exhibited> measured;
    for (const Wanted& wanted : wantedFor(plan, board)) {
        Exhibit& exhibit = board.exhibits.emplace_back(wanted.exhibit);
        if (!m_state->kept.contains(exhibit.key) || m_state->kept[exhibit.key].source != wanted.source ||
            unready.contains(exhibit.character)) {
            if (unready.isEmpty() && mayWork())
                m_state->draw(wanted, renderer, step);
            else
                ++board.waiting;
        }
        const Kept kept = m_state->kept.value(exhibit.key);
        const auto* item = std::get_if<SheetItem>(&wanted.source);
        exhibit.height = item ? item->entry.recipe.height : std::get<ModelPicture>(wanted.source).size.height();
        exhibit.picture = kept.picture;
        exhibit.problem = kept.problem;
        Specimen& specimen = measured.emplace_back(kept.measured).specimen;
        specimen.name = exhibit.group;
        specimen.owner = exhibit.character;
        if (wanted.facing) specimen.facing = wanted.facing;
        if (specimen.traits) exhibit.style = styleInWords(specimen);
        if (exhibit.role == Role::Environment) board.scene = exhibit.picture.picture;
    }
    m_state->kept.removeIf([&](const auto& entry) { return !board.exhibit(entry.key()); });
    if (board.waiting == 0) addRemarks(board, measured, plan.bible.bible, job);
    return board;
}

}  // namespace cw
