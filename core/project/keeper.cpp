#include "core/project/keeper.h"

#include "core/project/asset_use.h"
#include "core/project/recoverable.h"

#include <QCoreApplication>
#include <QDir>

namespace cw {
namespace {

// Counted from the first edit that is not yet kept, so that steady editing cannot put the copy off.
constexpr std::chrono::milliseconds recoveryDelay(750);

}  // namespace

Keeper::Keeper(JobQueue& jobs) : m_jobs(jobs) {
    m_disk.setMaxThreadCount(1);
    m_recoveryTimer.setSingleShot(true);
    m_recoveryTimer.setInterval(recoveryDelay);
    connect(&m_recoveryTimer, &QTimer::timeout, this, [this] {
        if (m_open.recoveries > 0)
            m_recoveryTimer.start();  // a slow disk gets the newest state next, not a queue of old ones
        else
            writeRecovery();
    });
    connect(&m_jobs, &JobQueue::changed, this, &Keeper::followSaveAs);
    connect(&m_jobs, &JobQueue::changed, this, &Keeper::clearUp);
}

Keeper::~Keeper() {
    blockSignals(true);
    close();
    m_jobs.finish();
    clearUp();
    m_disk.waitForDone();
}

void Keeper::post(const QString& subject, Task task, std::function<void(Failure)> ended) {
    ++m_posted;
    m_disk.start([this, subject, task = std::move(task), ended = std::move(ended)] {
        const auto deliver = [this, ended, ending = attempt(subject, task, Job())] {
            --m_posted;
            if (ending.delivery) ending.delivery();
            ended(ending.error);
        };
        QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
    });
}

void Keeper::write(std::function<void(Store&)> work, std::function<void(Failure)> ended) {
    post(QDir::toNativeSeparators(store()->folder()), makeTask([to = store(), work](const Job&) { work(*to); }, [] {}),
         [this, to = store(), ended](Failure failure) {
             if (to == store())
                 ended(failure);
             else if (failure)
                 emit failed(*failure);  // the project has been closed, so there is nowhere for it to stand
         });
}

void Keeper::replace(std::shared_ptr<Store> next) {
    m_jobs.waitFor(m_open.savingAs);
    if (store()) {
        const bool hasStory = m_open.project.storyboard != Boxed<Storyboard>();
        if (store()->isUntitled() && !store()->hasOrders() && !hasStory && assetsNamedBy({m_open.project}).isEmpty())
            discardUnsaved();
        writeRecovery();
        write([](Store& left) { left.close(); }, [](Failure) {});
        m_closed.append(store());
    }
    m_open = {std::move(next)};
    if (store()) {
        const Contents& contents = store()->contents();
        m_open.project = contents.project;
        m_open.saved = contents.saved;
        m_open.isModified = contents.saved != contents.project && !store()->whyReadOnly();
        m_open.damage = contents.damage;
        findNamed();
    }
    m_jobs.abandon();
    emit replaced();
}

void Keeper::clearUp() {
    if (m_jobs.isBusy()) return;
    for (const std::shared_ptr<Store>& closed : std::exchange(m_closed, {}))
        post({}, makeTask([closed](const Job&) { closed->clearUp(); }, [] {}),
             [this](Failure) { emit stateChanged(); });  // it may now be found among those to recover
}

void Keeper::createUntitled() {
    ++m_ticket;
    m_isOpening = false;
    replace(std::make_shared<Store>());
}

void Keeper::close() {
    ++m_ticket;
    m_isOpening = false;
    if (store()) replace(nullptr);
}

void Keeper::open(const QString& path, Opening opening) {
    // A second store would find the folder locked by the first.
    if (m_isOpening) wait();
    if (store() && QFileInfo(store()->folder()) == QFileInfo(projectFolderOf(path))) close();
    const int ticket = ++m_ticket;
    m_isOpening = true;
    const auto take = [this, ticket](const std::shared_ptr<Store>& opened) {
        if (ticket != m_ticket) return opened->close();
        m_isOpening = false;
        replace(opened);
    };
    post(path, makeTask([path, opening](const Job&) { return std::make_shared<Store>(path, opening); }, take),
         [this, ticket](Failure failure) {
             if (!failure || ticket != m_ticket) return;
             m_isOpening = false;
             if (m_open.isModified) follow(m_open.project);  // its edits may have been discarded to make way
             emit failed(*failure);
             emit stateChanged();
         });
    emit stateChanged();
}

void Keeper::wait() {
    m_jobs.waitFor(m_open.savingAs);
    writeRecovery();
    while (m_posted > 0) {
        m_disk.waitForDone();
        QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
        if (!m_open.recoveryFailure) writeRecovery();
    }
}

bool Keeper::isSaving() const {
    return m_open.saves > 0 || m_open.savingAs != 0;
}

std::optional<QSet<QString>> Keeper::namedOnDisk() const {
    if (!m_open.namedOnDisk) return {};
    return *m_open.namedOnDisk + store()->journal().namedAssets();
}

QList<Error> Keeper::problems() const {
    QList<Error> problems;
    if (!store()) return problems;
    for (Failure problem : {m_open.saveFailure, m_open.recoveryFailure, store()->whyReadOnly(), m_open.damage,
                            store()->journal().fault()})
        if (problem) problems.append(*problem);
    return problems;
}

}  // namespace cw
