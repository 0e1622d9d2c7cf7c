#include "widgets/common/session.h"

#include "core/generate/accounts.h"
#include "core/generate/queue/order_queue.h"
#include "core/ops/renderer.h"
#include "core/project/focus.h"
#include "core/project/style_edits.h"
#include "core/recipe/studies.h"
#include "widgets/common/style/dresser.h"

#include <QDir>

namespace cw {

Session::Session()
    : m_document([this] { followEdit(); }), m_studies(std::make_shared<Studies>()),
      m_renderer(std::make_shared<Renderer>(m_studies)), m_keeper(m_jobs), m_accounts(std::make_unique<Accounts>()),
      m_orders(std::make_unique<OrderQueue>(*m_accounts)), m_dresser(std::make_unique<Dresser>(*this)) {
    followOrders();
    connect(m_dresser.get(), &Dresser::stateChanged, this, &Session::stateChanged);
    connect(&m_jobs, &JobQueue::failed, this, &Session::reported);
    connect(&m_jobs, &JobQueue::changed, this, [this] {
        // An import that did not end well has taken back an asset, which Save As may have listed meanwhile.
        if (store() && !m_jobs.isBusy() && store()->assets().list() != m_assets) refreshAssets();
    });
    connect(&m_keeper, &Keeper::failed, this, &Session::reported);
    connect(&m_keeper, &Keeper::stateChanged, this, &Session::stateChanged);
    connect(&m_keeper, &Keeper::replaced, this, &Session::takeStore);
    connect(&m_keeper, &Keeper::saved, this, [this](bool hasMoved) {
        if (std::exchange(m_recovery, std::nullopt) && !hasMoved)
            tell(tr("The edits that you did not recover are among the backups"), folder() + "/backups");
        if (hasMoved) {
            attachOrders();
            refreshAssets();
        }
        emit stateChanged();
        emit saved();
    });
    connect(&m_thumbnails, &Thumbnails::changed, this, &Session::thumbnailsChanged);
}

Session::~Session() {
    // Those who listen may be half gone.
    blockSignals(true);
    m_jobs.disconnect();
    m_orders->disconnect();
    history().blockSignals(true);
}

void Session::createUntitled() {
    m_keeper.createUntitled();
}

void Session::open(const QString& path, Opening opening) {
    const bool isOpenAlready = isEditable() && (QFileInfo(path) == QFileInfo(folder()) ||
                                                QFileInfo(path) == QFileInfo(folder() + "/project.json"));
    // To read it again finds what has been put back in its folder.
    if (!isOpenAlready || (!isModified() && !standingProblems().isEmpty())) return m_keeper.open(path, opening);
    if (opening == Opening::Recovered) takeRecovery();
}

void Session::save() {
    m_keeper.save();
}

void Session::saveAs(const QString& folder) {
    m_keeper.saveAs(folder);
}

void Session::close() {
    m_keeper.close();
}

void Session::discardUnsaved() {
    m_keeper.discardUnsaved();
}

bool Session::isEditPending() const {
    return m_isEditPending || m_dresser->isBusy();
}

void Session::setEditPending(bool isPending) {
    if (std::exchange(m_isEditPending, isPending) != isPending) emit stateChanged();
}

void Session::waitForWrites() {
    m_keeper.wait();
}

void Session::takeStore() {
    m_before = store() ? store()->contents().project : Project();
    m_recovery = store() ? store()->contents().recovery : std::nullopt;
    m_current = m_before.animations.value(0).id;
    m_assets = store() ? store()->assets().list() : QList<Asset>();
    m_document.reset(m_before);
    m_thumbnails.reset(store());
    attachOrders();
    // Freeing a clip's cache and decoder takes long enough to be seen as a stutter.
    const auto studies = std::make_shared<Studies>();
    QThreadPool::globalInstance()->start(
        [old = std::exchange(m_studies, studies),
         oldRenderer = std::exchange(m_renderer, std::make_shared<Renderer>(studies))] {});
    m_checker.cancel();
    if (store())
        m_checker.start(
            name(), [from = store()](const Job& job) { from->assets().check(job); },
            [this] { refreshAssetProblems(); });
    m_assetProblems.clear();
    emit projectReplaced();
    emit changed();
    emit currentAnimationChanged();
    refreshAssets();
    emit stateChanged();
}

void Session::apply(const QString& label, Project next, int gesture) {
    next = inStyle(std::move(next));
    if (!isEditable() || next == project()) return;
    m_isApplying = true;
    m_document.apply(label, std::move(next), gesture);
}

void Session::amend(Project next) {
    next = inStyle(std::move(next));
    if (!isEditable() || next == project()) return;
    m_isApplying = true;
    m_document.amend(std::move(next));
}

void Session::followEdit() {
    const Project before = std::exchange(m_before, project());
    const QString was = m_current;
    if (!std::exchange(m_isApplying, false)) m_current = animationChanged(before, project(), m_current);
    m_current = animationNearest(before, project(), m_current);
    const bool hasCurrentChanged = m_current != was;
    m_keeper.follow(project());
    emit changed();
    if (hasCurrentChanged) emit currentAnimationChanged();
    refreshAssetProblems();
}

void Session::setCurrentAnimation(const QString& id) {
    if (id == m_current || !(id.isEmpty() || project().animation(id))) return;
    m_current = id;
    emit currentAnimationChanged();
}

void Session::takeRecovery() {
    if (!m_recovery) return;
    apply(tr("Recover unsaved edits"), *std::exchange(m_recovery, std::nullopt));
    if (m_current.isEmpty()) setCurrentAnimation(project().animations.value(0).id);
    emit stateChanged();
}

bool Session::hasProject() const {
    return store() != nullptr;
}

bool Session::isOpening() const {
    return m_keeper.isOpening();
}

bool Session::isUntitled() const {
    return store() && store()->isUntitled();
}

bool Session::isModified() const {
    return m_keeper.isModified() || (isUntitled() && !isReadOnly() && !m_orders->orders().isEmpty());
}

bool Session::isReadOnly() const {
    return store() && store()->whyReadOnly();
}

bool Session::isSaving() const {
    return m_keeper.isSaving();
}

bool Session::hasRecovery() const {
    return m_recovery.has_value();
}

QString Session::name() const {
    return !store() ? QString() : isUntitled() ? tr("Untitled") : QDir(folder()).dirName();
}

QString Session::folder() const {
    return store() ? store()->folder() : QString();
}

QList<Error> Session::standingProblems() const {
    return m_keeper.problems() + m_assetProblems;
}

Error Session::inArtistsWords(const Error& error) const {
    const QString stem = QFileInfo(QDir::fromNativeSeparators(error.subject)).completeBaseName();
    const auto asset = std::ranges::find(std::as_const(m_assets), stem, &Asset::id);
    return asset == m_assets.cend() ? error : Error(asset->name, error.cause, error.remedy);
}

void Session::report(const Error& error) {
    emit reported(inArtistsWords(error));
}

void Session::tell(const QString& headline, const QString& folder) {
    emit told(headline, folder);
}

}  // namespace cw
