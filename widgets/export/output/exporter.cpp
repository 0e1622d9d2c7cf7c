#include "widgets/export/output/exporter.h"

#include "core/base/names.h"
#include "core/sprite/set/naming.h"
#include "widgets/common/controls.h"
#include "widgets/common/question.h"
#include "widgets/common/session.h"

#include <QFileDialog>

namespace cw {

Exporter::Exporter(Session& session, QWidget& window)
    : animation(makeAction("file.export", tr("&Export sheet…"), {}, {Qt::CTRL | Qt::Key_E}, this)),
      character(
          makeAction("file.export-character", tr("Export c&haracter"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_E}, this)),
      all(makeAction("file.export-all", tr("Export a&ll characters"), {}, {}, this)),
      again(makeAction("file.export-again", tr("Export a&gain"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_X}, this)),
      m_session(session), m_window(window), m_automatic(session) {
    setParent(&window);
    for (QAction* action : {animation, character, all, again}) {
        action->setAutoRepeat(false);
        connect(action, &QAction::triggered, this, [this] { finishTyping(m_window); });
    }
    connect(animation, &QAction::triggered, this, [this] { m_standIn ? m_standIn->trigger() : askForName(); });
    connect(character, &QAction::triggered, this, [this] { grant({.characterId = current()->character}); });
    connect(all, &QAction::triggered, this, [this] { grant({}); });
    connect(again, &QAction::triggered, this, [this] { grant(m_last.value_or(ExportWish())); });

    connect(&session, &Session::projectReplaced, this, [this] {
        m_last = lastExport(m_session.project());
        m_waiting.reset();
    });
    for (const auto signal : {&Session::changed, &Session::currentAnimationChanged})
        connect(&session, signal, this, &Exporter::refresh);
    connect(&session, &Session::stateChanged, this, [this] {
        if (const std::optional<ExportWish> wish = std::exchange(m_waiting, std::nullopt)) grant(*wish);
    });
    refresh();
}

void Exporter::yieldTo(QAction* other) {
    if (other == m_standIn) return;
    if (m_standIn) m_standIn->disconnect(this);
    m_standIn = other;
    animation->setText(other ? other->text() : tr("&Export sheet…"));
    animation->setToolTip({});
    setKeys(*animation, animation->shortcuts());
    if (other) {
        other->setToolTip(animation->toolTip());
        connect(other, &QAction::enabledChanged, this, &Exporter::refresh);
        connect(other, &QAction::changed, this, [this, other] { animation->setText(other->text()); });
    }
    refresh();
}

const AnimationEntry* Exporter::current() const {
    return m_session.project().animation(m_session.currentAnimation());
}

void Exporter::refresh() {
    const QList<AnimationEntry>& entries = m_session.project().animations;
    const AnimationEntry* shown = current();
    const auto ships = [](const AnimationEntry& entry) { return entry.isShipped && !entry.recipe.picks.isEmpty(); };
    animation->setEnabled(m_standIn ? m_standIn->isEnabled() : shown && !shown->recipe.picks.isEmpty());
    character->setEnabled(shown && std::ranges::any_of(entries, [&](const AnimationEntry& entry) {
                              return entry.character == shown->character && ships(entry);
                          }));
    all->setEnabled(std::ranges::any_of(entries, ships));
    again->setEnabled(m_last || (all->isEnabled() && !m_session.project().exporting.folder.isEmpty()));
}

QString Exporter::suggestedFolder() const {
    if (m_last && !m_last->folder.isEmpty()) return m_last->folder;
    if (const QString folder = exportFolderOf(m_session); !folder.isEmpty()) return folder;
    if (!m_session.isUntitled()) return QFileInfo(m_session.folder()).path();
    for (const Asset& asset : m_session.assets())
        if (const QFileInfo beside(QFileInfo(asset.from).path());
            current() && asset.id == current()->source && asset.origin == Asset::Origin::Imported && beside.isDir())
            return beside.filePath();
    return QDir::homePath();
}

void Exporter::chooseFolder(const std::function<void(const QString&)>& next) {
    const QString present = exportFolderOf(m_session);
    auto* dialog = new QFileDialog(&m_window, tr("Choose the folder to export to"),
                                   present.isEmpty() ? suggestedFolder() : present);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(dialog, &QFileDialog::fileSelected, this, [this, next](const QString& folder) {
        Project project = m_session.project();
        project.exporting = withExportFolder(project.exporting, folder, m_session.folder());
        m_session.apply(tr("Change the export folder"), project);
        if (next) next(folder);
    });
    dialog->open();
}

void Exporter::askForName() {
    const QString id = current()->id, folder = suggestedFolder();
    const bool isRepeat = m_last && m_last->animationId == id;
    QString name = isRepeat ? m_last->name : asFileName(current()->name);
    const auto isReplaced = [&](const Asset& asset) {
        return QFileInfo(asset.from) == QFileInfo(QDir(folder).filePath(name + ".png"));
    };
    const auto hasName = [&](const Character& each) {
        return sheetNameFor(each.name, each.set).compare(name, Qt::CaseInsensitive) == 0;
    };
    const bool isMoveSets =
        !exportFolderOf(m_session).isEmpty() && std::ranges::any_of(m_session.project().characters, hasName);
    if (!isRepeat && (isMoveSets || std::ranges::any_of(m_session.assets(), isReplaced))) name += "-sheet";

    auto* dialog =
        new QFileDialog(&m_window, tr("Export sheet"), folder, tr("Sprite sheet, with its JSON beside it (*.png)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite);  // it would ask about only one of the files
    dialog->selectFile(name + ".png");
    connect(dialog, &QFileDialog::fileSelected, this, [this, id](const QString& path) {
        const QFileInfo file(path);
        const bool hasEnding = QStringList{"png", "json"}.contains(file.suffix(), Qt::CaseInsensitive);
        grant({id, {}, file.absolutePath(), hasEnding ? file.completeBaseName() : file.fileName()});
    });
    dialog->open();
}

QList<SetPlan> Exporter::plansFor(const ExportWish& wish) const {
    const Project& project = m_session.project();
    if (wish.animationId.isEmpty()) {
        QList<SetPlan> plans = shippedPlans(m_session);
        if (!wish.characterId.isEmpty())
            plans.removeIf([&](const SetPlan& plan) { return plan.character.id != wish.characterId; });
        return plans;
    }
    const AnimationEntry* entry = project.animation(wish.animationId);
    if (!entry) return {};
    SetPlan plan = planOf(project, entry->character, m_session.paths());
    plan.items = {itemOf(project, *entry, m_session.paths())};
    plan.character.id = entry->id;  // its files are not the move set's
    plan.character.set.filePattern = QString(wish.name).replace('{', '(').replace('}', ')');
    return {plan};
}

void Exporter::grant(ExportWish wish) {
    if (m_session.isEditPending()) {
        m_waiting = wish;  // the files must hold the edit that the artist has just made
        return;
    }
    const QList<SetPlan> plans = plansFor(wish);
    if (plans.isEmpty())
        return m_session.report({tr("Export again"),
                                 tr("What was exported is no longer in the project, or is left out."),
                                 tr("Choose an animation and export that.")});
    const bool isOfCharacters = wish.animationId.isEmpty();
    const auto sendTo = [this, wish, isOfCharacters](const QString& folder) {
        m_last = wish;
        rememberExport(m_session.project(), wish);
        refresh();
        if (const QList<SetPlan> now = plansFor(wish); !now.isEmpty())
            send({now,
                  m_session.project().exporting.options,
                  folder,
                  {},
                  isOfCharacters ? m_session.project().characters : QList<Character>()},
                 isOfCharacters);
    };
    const QString folder = isOfCharacters ? exportFolderOf(m_session) : wish.folder;
    folder.isEmpty() ? chooseFolder(sendTo) : sendTo(folder);
}

void Exporter::send(const ExportOrder& order, bool isOfCharacters) {
    const auto work = [order, renderer = m_session.renderer()](const Job& job) {
        return carryOut(order, *renderer, job);
    };
    const auto done = [this, order, isOfCharacters](const ExportOutcome& outcome) {
        if (!outcome.files.clashes.isEmpty()) return askToReplace(order, outcome.files.clashes, isOfCharacters);
        tell(outcome, order.folder);
        if (!isOfCharacters) return;
        keepFits(m_session, order, outcome);
        m_automatic.resume();
    };
    const SetPlan& first = order.plans.first();
    const QString title = order.plans.size() > 1
                              ? tr("Export all characters")
                              : tr("Export %1").arg(isOfCharacters ? first.character.name : first.items[0].entry.name);
    m_session.jobs().add(title, work, done, JobQueue::AtExit::Finish);
}

void Exporter::askToReplace(ExportOrder order, const QList<Clash>& clashes, bool isOfCharacters) {
    constexpr int mostListed = 12;
    QStringList lines;
    for (const Clash& clash : clashes) {
        order.consent.names.append(clash.name);
        if (lines.size() == mostListed) continue;
        lines.append(
            (clash.wasOurs ? tr("%1 has been changed since it was exported") : tr("%1 was not exported from here"))
                .arg(clash.name));
    }
    if (clashes.size() > mostListed) lines.append(tr("and %1 more").arg(clashes.size() - mostListed));
    ask(m_window, tr("Export"),
        (clashes.size() == 1 ? tr("Replace this file in %1?") : tr("Replace these files in %1?"))
                .arg(QDir::toNativeSeparators(order.folder)) +
            "\n\n" + lines.join('\n'),
        {{tr("Replace"), QMessageBox::DestructiveRole,
          [this, order, isOfCharacters] { send(order, isOfCharacters); }}});
}

void Exporter::tell(const ExportOutcome& outcome, const QString& folder) {
    const Delivered& files = outcome.files;
    if (!files.removed.isEmpty())
        m_session.tell(tr("Removed %1, which the export no longer has.").arg(listFileNames(files.removed)));
    if (!files.kept.isEmpty())
        m_session.tell(
            tr("Left %1 as you changed it, since the export has nothing new for it.").arg(listFileNames(files.kept)));
    if (const QStringList& cut = outcome.overflowing; !cut.isEmpty())
        m_session.report({cut.size() == 1 ? cut.first() : tr("%1 animations").arg(cut.size()),
                          tr("Exported with parts cut off by the fixed cell."),
                          tr("Enlarge the cell, or fit the height to it.")});
    m_session.tell(files.written.isEmpty() ? tr("The files are up to date")
                                           : tr("Wrote %1").arg(listFileNames(files.written)),
                   folder);
}

}  // namespace cw
