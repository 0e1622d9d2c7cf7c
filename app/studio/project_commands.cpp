#include "app/studio/project_commands.h"

#include "app/studio/recent_projects.h"
#include "core/base/names.h"
#include "core/generate/providers/service.h"
#include "core/generate/queue/order_queue.h"
#include "widgets/common/controls.h"
#include "widgets/common/question.h"

#include <QFileDialog>
#include <QMenu>
#include <QStandardPaths>

namespace cw {
namespace {

/// Beside the last project.
QDir usualFolder() {
    for (const QString& path : {QFileInfo(recentProjects().value(0)).path(),
                                QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)})
        if (QDir::isAbsolutePath(path) && QFileInfo(path).isDir()) return path;
    return QDir::home();
}

/// A name for the project's folder that nothing in `parent` has yet.
QString suggestedName(const Session& session, const QDir& parent) {
    const Project& project = session.project();
    const QString first = project.characters.isEmpty() ? project.rigs.value(0).name : project.characters.first().name;
    const QString name = session.isUntitled() && !first.isEmpty() ? first : session.name();
    return distinctName(asFileName(name), parent.entryList());
}

/// What closing means for the orders that are on their way.
QString warningOn(const OrderQueue& queue) {
    int count = 0;
    QStringList hasty;
    for (const Order& order : queue.orders()) {
        if (!queue.isOnItsWay(order)) continue;
        ++count;
        const Service* service = serviceNamed(order.request.provider);
        if (service && service->dropsResultsSoon && order.state != Order::State::Waiting) hasty.append(service->label);
    }
    hasty.removeDuplicates();
    if (count == 0) return {};
    const QString warning =
        ProjectCommands::tr(
            "Orders still on their way: %1. They go on when you next open this project, and none is sent twice.")
            .arg(count);
    if (hasty.isEmpty()) return warning;
    return warning + "\n\n" +
           ProjectCommands::tr("But results are soon deleted at %1, perhaps within the hour. Unless you are back by "
                               "then, you will have paid for results that are lost.")
               .arg(QLocale().createSeparatedList(hasty));
}

}  // namespace

ProjectCommands::ProjectCommands(Session& session, QWidget& window)
    : QObject(&window), m_session(session), m_window(window) {
    const auto make = [this](const char* id, const QString& text, const QString& icon, const QKeySequence& key,
                             auto work) {
        QAction* action = makeAction(id, text, icon, {key}, this);
        action->setAutoRepeat(false);
        connect(action, &QAction::triggered, this, work);
        return action;
    };
    auto* recent = new QMenu(tr("Open &recent"), &window);
    recent->setToolTipsVisible(true);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    m_actions = {
        .create = make("file.new", tr("&New project"), {}, Qt::CTRL | Qt::Key_N,
                       [this] { leave([this] { m_session.createUntitled(); }); }),
        .open = make("file.open", tr("&Open project…"), "open", Qt::CTRL | Qt::Key_O, [this] { browse(); }),
        .recent = recent->menuAction(),
        .save = make("file.save", tr("&Save"), "save", Qt::CTRL | Qt::Key_S, [this] { save({}); }),
        .saveAs = make("file.save-as", tr("Save &as…"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { saveAs({}); }),
        .close = make("file.close", tr("&Close project"), {}, Qt::CTRL | Qt::Key_W,
                      [this] { leave([this] { m_session.close(); }); }),
    };

    for (const auto signal : {&Session::projectReplaced, &Session::saved})
        connect(&session, signal, this, [this] {
            if (m_session.hasProject() && !m_session.isUntitled()) rememberProject(m_session.folder());
        });
    for (const auto signal : {&Session::projectReplaced, &Session::stateChanged})
        connect(&session, signal, this, &ProjectCommands::refreshActions);
    connect(&session, &Session::stateChanged, this, &ProjectCommands::goOnAfterSaving, Qt::QueuedConnection);
    refreshActions();
}

void ProjectCommands::refreshActions() {
    for (QAction* action : {m_actions.save, m_actions.saveAs, m_actions.close})
        action->setEnabled(m_session.hasProject());
}

void ProjectCommands::fillRecent(QMenu& menu) {
    menu.clear();
    for (const QString& folder : recentProjects()) {
        QAction* action =
            menu.addAction(QDir(folder).dirName().replace('&', "&&"), this, [this, folder] { open(folder); });
        action->setToolTip(plainTip(QDir::toNativeSeparators(folder)));
    }
    if (menu.isEmpty()) menu.addAction(tr("None yet"))->setEnabled(false);
}

void ProjectCommands::browse() {
    auto* dialog = new QFileDialog(&m_window, tr("Open a project's folder"), usualFolder().path());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(
        dialog, &QFileDialog::fileSelected, this, [this](const QString& path) { open(path); }, Qt::QueuedConnection);
    dialog->open();
}

void ProjectCommands::open(const QString& path, Opening opening) {
    const auto go = [this, path, opening] { m_session.open(path, opening); };
    // Nothing needs to be given up for what is no project, or is the open one.
    if (isProject(path) && QFileInfo(projectFolderOf(path)) != QFileInfo(m_session.folder()))
        leave(go);
    else
        go();
}

bool ProjectCommands::hasUnsavedWork() const {
    return m_session.hasProject() && (m_session.isModified() || mustWait() || m_session.orders().isBusy());
}

bool ProjectCommands::mustWait() const {
    return m_session.isSaving() || m_session.isEditPending();
}

void ProjectCommands::leave(const std::function<void()>& next) {
    finishTyping(m_window);
    const auto closeFirst = [this, next] {
        if (m_session.orders().isBusy()) m_session.close();  // or whoever is called next would ask again
        next();
    };
    const auto goOn = [this, closeFirst] { leaveEdits(closeFirst); };
    const QString warning = warningOn(m_session.orders());
    if (warning.isEmpty()) return goOn();
    ask(m_window, tr("Orders are open"), warning, {{tr("Close anyway"), QMessageBox::DestructiveRole, goOn}});
}

void ProjectCommands::leaveEdits(const std::function<void()>& next) {
    if (mustWait()) return afterSaving([this, next] { leaveEdits(next); });
    if (!m_session.isModified()) return next();
    const auto giveUp = [this, next] {
        m_session.discardUnsaved();
        m_session.close();
        next();
    };
    const Answer saving{tr("Save"), QMessageBox::AcceptRole, [this, next] { save(next); }};
    const QList<Order>& orders = m_session.orders().orders();
    if (!m_session.isUntitled() || orders.isEmpty())
        return ask(m_window, tr("Unsaved changes"),
                   tr("Save the changes to “%1” before closing it?").arg(m_session.name()),
                   {saving, {tr("Don't save"), QMessageBox::DestructiveRole, giveUp}});
    const auto keep = [this, next] {
        m_session.close();
        next();
    };
    ask(m_window, tr("Unsaved results"),
        tr("This project has never been saved, and holds what you ordered for about %1. If you keep it for later, the "
           "start page offers it.")
            .arg(sumOf(spendingOf(orders).committed())),
        {saving,
         {tr("Keep for later"), QMessageBox::ActionRole, keep},
         {tr("Delete it and its results"), QMessageBox::DestructiveRole, giveUp}});
}

void ProjectCommands::save(const std::function<void()>& next) {
    finishTyping(m_window);
    if (m_session.isEditPending()) return afterSaving([this, next] { save(next); });
    if (m_session.isUntitled() || m_session.isReadOnly()) return saveAs(next);
    m_session.save();
    afterSaving(ifSaved(next));
}

void ProjectCommands::saveAs(const std::function<void()>& next) {
    const QDir folder = usualFolder();
    auto* dialog = new QFileDialog(&m_window, tr("Save the project as a new folder"), folder.path());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite);  // nothing is ever overwritten: a taken name is refused
    dialog->setLabelText(QFileDialog::FileName, tr("Project name:"));
    dialog->selectFile(suggestedName(m_session, folder));
    connect(dialog, &QFileDialog::fileSelected, this, [this, next](const QString& path) {
        const auto write = [this, next, path] {
            m_session.saveAs(path);
            afterSaving(ifSaved(next));
        };
        m_session.isEditPending() ? afterSaving(write) : write();
    });
    dialog->open();
}

std::function<void()> ProjectCommands::ifSaved(const std::function<void()>& next) const {
    return [this, next] {
        if (next && !m_session.isModified()) next();
    };
}

void ProjectCommands::afterSaving(const std::function<void()>& next) {
    m_afterSaving = next;
    QMetaObject::invokeMethod(this, &ProjectCommands::goOnAfterSaving, Qt::QueuedConnection);
}

void ProjectCommands::goOnAfterSaving() {
    if (mustWait()) return;
    const std::function<void()> next = std::exchange(m_afterSaving, {});
    if (next) next();
}

}  // namespace cw
