#include "widgets/common/ordering/outfitter.h"

#include "core/generate/queue/order_queue.h"
#include "widgets/common/question.h"
#include "widgets/common/session.h"

#include <QApplication>
#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QSettings>

namespace cw {
namespace {

QString consentSetting(const Service& service) {
    return "uploadsAgreed/" + service.id;
}

/// On macOS a second sheet of one window would wait behind the first.
QWidget& frontOf(QWidget& window) {
    return QApplication::activeModalWidget() ? *QApplication::activeModalWidget() : window;
}

}  // namespace

Outfitter::Outfitter(Session& session, QWidget& window) : QObject(&session), m_session(session), m_window(window) {
    connect(&session.accounts(), &Accounts::changed, this, &Outfitter::changed);
    connect(&session.accounts(), &Accounts::failed, &session, &Session::report);
    const auto followJob = [this] {
        const QList<JobQueue::Entry> jobs = m_session.jobs().entries();
        const auto job = std::ranges::find(jobs, m_job, &JobQueue::Entry::id);
        setOrdering(job != jobs.end() && !job->hasEnded());
    };
    connect(&session.jobs(), &JobQueue::changed, this, followJob);
    connect(&session, &Session::projectReplaced, this, followJob);
}

Outfitter* Outfitter::of(const Session& session) {
    return session.findChild<Outfitter*>(QString(), Qt::FindDirectChildrenOnly);
}

const Catalogue& Outfitter::catalogue() {
    if (!m_catalogue) {
        m_catalogue = readCatalogue();
        for (const Error& problem : std::as_const(m_catalogue->problems)) m_session.report(problem);
        watchCatalogue();
    }
    return *m_catalogue;
}

void Outfitter::watchCatalogue() {
    if (!m_watcher) {
        m_watcher = new QFileSystemWatcher(this);
        connect(m_watcher, &QFileSystemWatcher::fileChanged, this, &Outfitter::reloadCatalogue);
    }
    // An editor that saves by renaming ends the watch, so it is set again after each reading.
    const QString path = ownCataloguePath();
    if (QFileInfo::exists(path) && m_watcher->files().isEmpty()) m_watcher->addPath(path);
}

void Outfitter::reloadCatalogue() {
    m_catalogue.reset();
    std::ignore = catalogue();
    emit changed();
}

void Outfitter::setOrdering(bool isOrdering) {
    if (std::exchange(m_isOrdering, isOrdering) != isOrdering) emit changed();
}

std::function<void()> Outfitter::inThisProject(const std::function<void()>& work) {
    return [this, work, store = std::weak_ptr(m_session.store())] {
        if (m_session.store() && store.lock() == m_session.store()) work();
    };
}

void Outfitter::order(const QString& title, const Drafting& drafting, const Placed& placed) {
    if (m_isOrdering || !m_session.hasProject()) return;
    if (const std::optional<Error> refusal = m_session.store()->whyReadOnly()) return m_session.report(*refusal);
    const auto id = std::make_shared<int>();
    const auto drafted = [this, id, placed](const QList<Draft>& drafts) {
        m_session.jobs().forget(*id);
        m_session.refreshAssets();
        QStringList providers;
        for (const Draft& draft : drafts) providers.append(draft.request.provider);
        const bool sendsFiles =
            std::ranges::any_of(drafts, [](const Draft& draft) { return !assetsIn(draft.request.input).isEmpty(); });
        if (!drafts.isEmpty()) clear(providers, sendsFiles, [this, drafts, placed] { place(drafts, placed); });
    };
    const auto plan = [this, drafting, drafted] {
        return makeTask([drafting, store = m_session.store()](const Job& job) { return drafting(*store, job); },
                        drafted);
    };
    m_job = *id = m_session.jobs().addPlanned(title, plan, AtExit::Cancel, JobQueue::Turn::AtOnce);
    setOrdering(true);
}

void Outfitter::clear(const QStringList& providers, bool sendsFiles, const std::function<void()>& then) {
    Accounts& accounts = m_session.accounts();
    const auto again = inThisProject([this, providers, sendsFiles, then] { clear(providers, sendsFiles, then); });
    accounts.load();
    for (const QString& provider : providers) {
        const Service* service = serviceNamed(provider);
        if (!service) return m_session.report(Accounts::notReady(provider));
        if (!accounts.isReady(provider)) return askForAccount(*service, again);
        if (sendsFiles && accounts.isRemote(provider) && !QSettings().value(consentSetting(*service)).toBool())
            return askToUpload(*service, again);
    }
    then();
}

void Outfitter::askForAccount(const Service& service, const std::function<void()>& then) {
    const Answer preferences{tr("Open Preferences"), QMessageBox::AcceptRole, [this] { emit accountsWanted(); }};
    if (!service.isOwnServer())
        return ask(frontOf(m_window), tr("A key is needed"),
                   tr("This model runs at %1, on your own account, and Cyclewright has no key for it yet. Nothing has "
                      "been ordered.")
                       .arg(service.label),
                   {preferences});
    const auto useUsual = [this, &service, then] {
        m_session.accounts().setAddress(service.id, service.usualAddress);
        then();
    };
    ask(frontOf(m_window), tr("Where is %1?").arg(service.label),
        tr("%1 usually answers at %2. Is yours there?").arg(service.label, service.usualAddress),
        {{tr("Use that address"), QMessageBox::AcceptRole, useUsual},
         {preferences.text, QMessageBox::ActionRole, preferences.then}});
}

void Outfitter::askToUpload(const Service& service, const std::function<void()>& then) {
    ask(frontOf(m_window), tr("Pictures will leave this computer"),
        tr("Your pictures and clips leave this computer: they are sent to %1, and its terms then apply to them. A "
           "provider may keep "
           "them, and what it makes of them, at addresses that anyone who has the link can open.\n\nYou are asked "
           "once for each provider.")
            .arg(service.label),
        {{tr("Send to %1").arg(service.label), QMessageBox::AcceptRole, [&service, then] {
              QSettings().setValue(consentSetting(service), true);
              then();
          }}});
}

void Outfitter::place(const QList<Draft>& drafts, const Placed& placed) {
    double cost = 0;
    for (const Draft& draft : drafts) cost += draft.request.cost.dollars;
    const double budget = m_session.project().generating.budget;
    const double committed = spendingOf(m_session.orders().orders()).committed();
    const double needed = std::ceil(committed + cost);
    constexpr double roundingSlack = 1e-6;  // dollars
    if (cost > 0 && committed + cost > budget + roundingSlack && needed <= largestBudget) {
        const auto raise = [this, needed, drafts, placed] {
            Project next = m_session.project();
            next.generating.budget = needed;
            m_session.apply(tr("Raise the budget"), next);
            place(drafts, placed);
        };
        return ask(
            m_window, tr("Over the budget"),
            tr("This would cost about %1, and %2 is left of the project's budget of %3.")
                .arg(labelOf(Cost{cost}), inDollars(std::max(0.0, budget - committed)), inDollars(budget)),
            {{tr("Raise it to %1 and order").arg(inDollars(needed)), QMessageBox::ActionRole, inThisProject(raise)}});
    }
    try {
        const QStringList ids = m_session.orders().place(drafts, budget);
        if (placed) placed(ids);
    } catch (const Error& error) {
        m_session.report(error);
    }
}

}  // namespace cw
