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
    void open(const QString& key) {
        ++reading;
        launch(
            reader, [key, from = folder](const Job&) { return readAppraisal(from, key); },
            [this, key](const std::optional<Appraisal>& kept) {
                --reading;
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
        emit owner.appraised(QString(closed.contender.path));
    }

    Appraiser& owner;
    QString folder;
    std::list<Case> cases;
    QStringList waiting, urgent;  // keys
    int reading = 0, era = 0;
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
    ++state.era;
    state.folder = cacheFolder;
    state.cases.clear();
    state.waiting.clear();
    state.reading = 0;
    state.isJudging = false;
}

std::shared_ptr<const Appraisal> Appraiser::of(const Contender& contender) {
    State& state = *m_state;
    if (const auto same = std::ranges::find(state.cases, contender, &State::Case::contender); same != state.cases.end())
        return same->appraisal;
    const QString key = appraisalKey(contender);
    // The project has moved, and its clips with it.
    if (State::Case* moved = state.find(key)) {
        moved->contender = contender;
        if (!moved->appraisal || !moved->appraisal->problem) return moved->appraisal;
        moved->appraisal.reset();
    } else {
        state.cases.push_back({contender, key});
    }
    state.open(key);
    return {};
}

void Appraiser::hurry(const QList<Contender>& contenders) {
    m_state->urgent.clear();
    for (const Contender& contender : contenders) m_state->urgent.append(appraisalKey(contender));
}

bool Appraiser::isBusy() const {
    return m_state->reading > 0 || m_state->isJudging;
}

}  // namespace cw
