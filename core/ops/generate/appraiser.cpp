#include "core/ops/generate/appraiser.h"

#include "core/ops/generate/appraisal_cache.h"
#include "core/ops/set_plan.h"
#include "core/project/store.h"

#include <QThreadPool>

#include <list>

namespace cw {

Contender contenderOf(const QString& assetId, const Order* order, const Project& project, const Store& store) {
    Contender contender{.path = store.assets().pathOf(assetId), .loops = {}, .matte = project.mattes.value(assetId)};
    if (order) {
        const QJsonObject& more = order->purpose.more;
        contender.stillPath = store.assets().pathOf(more["still"].toString());
        contender.action = order->purpose.action;
        if (more["loops"].isBool()) contender.loops = more["loops"].toBool();
        return contender;
    }
    const auto entry = std::ranges::find(project.animations, assetId, &AnimationEntry::source);
    if (entry != project.animations.end()) {
        contender.action = actionOf(*entry);
        contender.loops = entry->recipe.action.playback != Playback::Once;
    }
    return contender;
}

struct Appraiser::State {
    struct Case {
        Contender contender;
        QString key;
        std::shared_ptr<const Appraisal> appraisal{};
        bool isOpen = false;     // it is being read or judged
        bool isCutDown = false;  // to one cell
        int era = 0;             // in which it was last asked for
    };

    explicit State(Appraiser& appraiser) : owner(appraiser) {
        for (QThreadPool* pool : {&reader, &judge}) pool->setMaxThreadCount(1);
        judge.setThreadPriority(QThread::LowPriority);
    }

    /// Runs `work` in `pool`, and then `done` here unless reset() has come between.
    template <class Work, class Done> void launch(QThreadPool& pool, Work work, Done done) {
        pool.start([this, work, done, task = job, born = era] {
            try {
                task.checkpoint(0);
                const auto deliver = [this, done, born, result = work(task)] {
                    if (born == era) done(result);
                };
                QMetaObject::invokeMethod(&owner, deliver, Qt::QueuedConnection);
            } catch (const Cancelled&) {
                return;
            }
        });
    }

    Case* find(const QString& key) {
        const auto found = std::ranges::find(cases, key, &Case::key);
        return found == cases.end() ? nullptr : &*found;
    }

    /// What is on disk comes at once, without waiting for a clip that is being judged.
    void open(Case& opened) {
        const QString key = opened.key;
        opened.isOpen = true;
        launch(
            reader, [key, from = folder](const Job&) { return readAppraisal(from, key); },
            [this, key](const std::optional<Appraisal>& kept) {
                if (kept) return close(key, *kept);
                waiting.append(key);
                judgeNext();
            });
    }

    void judgeNext() {
        if (isJudging || waiting.isEmpty()) return;
        const auto first = std::ranges::find_first_of(urgent, waiting);
        const QString key = waiting.takeAt(first == urgent.end() ? 0 : waiting.indexOf(*first));
        isJudging = true;
        const Contender contender = find(key)->contender;
        const auto work = [key, contender, into = folder](const Job& task) {
            Appraisal appraisal = appraise(contender, task);
            keepAppraisal(into, key, appraisal);
            return appraisal;
        };
        launch(judge, work, [this, key, contender](const Appraisal& appraisal) {
            const bool movedMeanwhile = appraisal.problem && find(key)->contender != contender;
            if (movedMeanwhile) waiting.prepend(key);
            isJudging = false;
            judgeNext();
            if (!movedMeanwhile) close(key, appraisal);
        });
    }

    void close(const QString& key, const Appraisal& appraisal) {
        Case& closed = *find(key);
        closed.appraisal = std::make_shared<const Appraisal>(appraisal);
        closed.isOpen = closed.isCutDown = false;
        makeRoom();
        emit owner.appraised(QString(closed.contender.path));
    }

    void makeRoom() {
        constexpr qsizetype mostBytes = 64 << 20;  // about eighty previews
        qsizetype held = 0;
        for (auto each = cases.rbegin(); each != cases.rend(); ++each) {
            if (!each->appraisal || each->appraisal->preview.cells.size() < 2) continue;
            const QList<Cell>& cells = each->appraisal->preview.cells;
            held += cells.size() * cells.first().picture.sizeInBytes();
            if (held <= mostBytes || urgent.contains(each->key)) continue;
            Appraisal lighter = *each->appraisal;
            lighter.preview.cells = {cells.first()};
            each->appraisal = std::make_shared<const Appraisal>(lighter);
            each->isCutDown = true;
        }
    }

    /// One from before reset() goes into the new cache.
    void carryOver(Case& known) {
        if (std::exchange(known.era, era) == era || !known.appraisal || known.isCutDown) return;
        const auto keep = [into = folder, key = known.key, appraisal = known.appraisal](const Job&) {
            keepAppraisal(into, key, *appraisal);
            return true;
        };
        launch(reader, keep, [](bool) {});
    }

    Appraiser& owner;
    QString folder;
    std::list<Case> cases;
    QStringList waiting, urgent;  // keys
    int era = 0;
    bool isJudging = false;
    Job job;
    QThreadPool reader, judge;  // last, so that they are waited for first
};

Appraiser::Appraiser() : m_state(std::make_unique<State>(*this)) {}

Appraiser::~Appraiser() {
    m_state->job.cancel();
}

void Appraiser::reset(const QString& cacheFolder) {
    State& state = *m_state;
    std::exchange(state.job, Job()).cancel();
    for (State::Case& each : state.cases)
        if (std::exchange(each.isOpen, false))
            QMetaObject::invokeMethod(
                this, [this, path = each.contender.path] { emit appraised(path); }, Qt::QueuedConnection);
    std::erase_if(state.cases, [&](const State::Case& each) {
        return !each.appraisal || each.appraisal->problem || each.era != state.era;
    });
    ++state.era;
    state.folder = cacheFolder;
    state.waiting.clear();
    state.isJudging = false;
}

std::shared_ptr<const Appraisal> Appraiser::of(const Contender& contender) {
    State& state = *m_state;
    const auto same = std::ranges::find(state.cases, contender, &State::Case::contender);
    State::Case* known = same != state.cases.end() ? &*same : state.find(appraisalKey(contender));
    if (!known) known = &state.cases.emplace_back(State::Case{contender, appraisalKey(contender)});
    const bool hasMoved = std::exchange(known->contender, contender) != contender;
    if (hasMoved && known->appraisal && known->appraisal->problem) known->appraisal.reset();
    state.carryOver(*known);
    if (!known->appraisal && !known->isOpen) state.open(*known);
    return known->appraisal;
}

void Appraiser::hurry(const QList<Contender>& contenders) {
    State& state = *m_state;
    state.urgent.clear();
    for (const Contender& contender : contenders) {
        std::ignore = of(contender);
        State::Case& known = *std::ranges::find(state.cases, contender, &State::Case::contender);
        state.urgent.append(known.key);
        if (known.isCutDown && !known.isOpen) state.open(known);
    }
}

void Appraiser::retry() {
    std::erase_if(m_state->cases,
                  [](const State::Case& each) { return !each.isOpen && each.appraisal && each.appraisal->problem; });
}

bool Appraiser::isBusy() const {
    return std::ranges::any_of(m_state->cases, &State::Case::isOpen);
}

}  // namespace cw
