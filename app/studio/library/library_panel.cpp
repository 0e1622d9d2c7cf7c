#include "app/studio/library/library_panel.h"

#include "app/studio/library/library_tree.h"
#include "app/studio/search_field.h"
#include "core/ops/animate/import_motion.h"
#include "core/project/copies.h"
#include "core/project/edits.h"
#include "core/project/puppet_entry.h"
#include "core/project/rig_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/question.h"
#include "widgets/common/session.h"

#include <QBoxLayout>
#include <QMenu>

namespace cw {
namespace {

using Kind = LibraryRow::Kind;
constexpr int mostNamed = 12;  // assets in the question, which must fit the screen

bool mayBeMotion(const Session& session, const LibraryRow& row) {
    return row.kind == LibraryRow::Kind::Asset && mayHoldMotion(session.pathOf(row.id));
}

}  // namespace

LibraryPanel::LibraryPanel(Session& session, const QList<QAction*>& waysToImport)
    : m_session(session), m_tree(new LibraryTree(session)), m_search(makeSearchField(tr("Search"))) {
    makeActions();
    auto* additions = new QMenu(this);
    additions->addActions(waysToImport);
    additions->addSeparator();
    additions->addAction(m_newCharacter);
    m_add->setMenu(additions);

    auto* searchRow = new QHBoxLayout;
    searchRow->setContentsMargins(6, 0, 6, 0);
    searchRow->addWidget(m_search);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(searchRow);
    column->addWidget(m_tree, 1);

    connect(m_search, &QLineEdit::textChanged, m_tree, &LibraryTree::setSearch);
    connect(m_search, &QLineEdit::returnPressed, m_tree, qOverload<>(&QWidget::setFocus));
    connect(m_tree, &LibraryTree::menuWanted, this, &LibraryPanel::showMenu);
    connect(m_tree, &LibraryTree::chosenChanged, this, &LibraryPanel::refreshActions);
    connect(m_tree, &LibraryTree::opened, this, [this](const LibraryRow& row) {
        if (row.kind == Kind::Animation) emit animationChosen();
        if (row.kind == Kind::Rig) emit rigChosen(row.id);
    });
    connect(m_tree, &LibraryTree::doubleClicked, this, [this] {
        (m_tree->chosen().kind != Kind::Asset ? m_rename
         : m_rigAgain->isEnabled()            ? m_rigAgain
                                              : m_cutAgain)
            ->trigger();
    });
    connect(&session, &Session::projectReplaced, m_search, &QLineEdit::clear);
    for (const auto signal : {&Session::projectReplaced, &Session::stateChanged, &Session::assetsChanged})
        connect(&session, signal, this, &LibraryPanel::refreshActions);
    refreshActions();
}

void LibraryPanel::makeActions() {
    const auto make = [this](const char* id, const QString& text, const QList<QKeySequence>& keys, auto work) {
        QAction* action = makeAction(id, text, {}, keys, this);
        action->setAutoRepeat(false);
        connect(action, &QAction::triggered, this, work);
        return action;
    };
    m_add = makeAction("", tr("Add to the library"), "library-add", {}, this);
    m_find = make("library.search", tr("&Search the library"), {Qt::CTRL | Qt::Key_F}, [this] {
        emit wanted();
        m_search->setFocus();
        m_search->selectAll();
    });
    m_newCharacter = make("library.new-character", tr("New &character"), {}, &LibraryPanel::addCharacter);
    m_cleanUp = make("library.clean-up", tr("Remove unused &assets…"), {}, &LibraryPanel::offerCleanUp);
    m_rename = make("library.rename", tr("&Rename"), {Qt::Key_F2}, [this] { m_tree->editItem(m_tree->currentItem()); });
    m_duplicate = make("library.duplicate", tr("D&uplicate"), {Qt::CTRL | Qt::Key_D}, &LibraryPanel::duplicate);
    m_delete = make("library.delete", tr("&Delete"), {Qt::Key_Delete}, &LibraryPanel::remove);
    m_cutAgain = make("library.new-animation", tr("&New animation from this clip"), {}, [this] {
        const LibraryRow row = m_tree->chosen();
        const AnimationEntry* entry = m_session.project().animation(row.id);
        m_session.addAnimationFrom(entry ? entry->source : row.id);
    });
    m_rigAgain = make("library.new-rig", tr("&Rig this mesh"), {}, [this] { emit rigWanted(m_tree->chosen().id); });
    m_addMotion = make("library.add-motion", tr("&Add as a clip of the 3D character"), {},
                       [this] { emit motionWanted(m_tree->chosen().id); });
    addLocalActions(*m_tree, {m_rename, m_duplicate, m_delete, m_cutAgain, m_rigAgain, m_addMotion});
}

void LibraryPanel::markRig(const QString& id) {
    m_tree->markRig(id);
}

void LibraryPanel::refreshActions() {
    const bool canEdit = m_session.hasProject() && !m_session.isReadOnly();
    const LibraryRow row = m_tree->chosen();
    m_find->setEnabled(m_session.hasProject());
    for (QAction* action : {m_newCharacter, m_cleanUp}) action->setEnabled(canEdit);
    for (QAction* action : {m_rename, m_duplicate, m_delete}) action->setEnabled(canEdit && row.canBeEdited());
    const bool hasClip =
        (row.kind == Kind::Asset || row.kind == Kind::Animation) && LibraryWords(m_session).hasPictures(row);
    const bool hasMesh = row.kind == Kind::Asset && LibraryWords(m_session).isMesh(row);
    m_cutAgain->setEnabled(canEdit && hasClip && !LibraryWords(m_session).isMissing(row));
    m_addMotion->setEnabled(canEdit && mayBeMotion(m_session, row) && !m_session.project().rigs.isEmpty() &&
                            !LibraryWords(m_session).isMissing(row));
    m_rigAgain->setEnabled(canEdit && hasMesh && !LibraryWords(m_session).isMissing(row));
}

void LibraryPanel::showMenu(const QPoint& globalPlace) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const LibraryRow row = m_tree->chosen();
    if (row.canBeEdited()) menu->addActions({m_rename, m_duplicate});
    if (const AnimationEntry* entry = m_session.project().animation(row.id)) {
        QMenu* others = menu->addMenu(tr("&Move to"));
        for (const Character& character : m_session.project().characters)
            if (character.id != entry->character)
                others->addAction(QString(character.name).replace('&', "&&"), this,
                                  [this, row, character] { m_tree->moveAnimation(row.id, character.id); });
        others->setEnabled(!others->isEmpty() && !m_session.isReadOnly());
    }
    if (row.canBeEdited()) menu->addAction(m_delete);
    menu->addSeparator();
    if (row.kind == Kind::Asset && LibraryWords(m_session).isMesh(row))
        menu->addAction(m_rigAgain);
    else if ((row.kind == Kind::Asset || row.kind == Kind::Animation) && !mayBeMotion(m_session, row))
        menu->addAction(m_cutAgain);
    if (mayBeMotion(m_session, row)) menu->addAction(m_addMotion);
    offerPuppet(*menu);
    if (row.kind != Kind::Asset && row.kind != Kind::Rig && !row.isHeading()) menu->addAction(m_newCharacter);
    if (!row.canBeEdited()) menu->addAction(m_cleanUp);
    menu->popup(globalPlace);
}

void LibraryPanel::offerPuppet(QMenu& menu) {
    const QString id = m_tree->chosen().id;
    const AnimationEntry* entry = m_session.project().animation(id);
    const Asset asset = m_session.store()->assets().find(entry ? entry->source : id).value_or(Asset());
    const bool hasPuppet = m_session.project().puppets->ofAnimation(id) != nullptr;
    if (hasPuppet || (asset.frameCount == 1 && !m_session.isReadOnly()))
        menu.addAction(hasPuppet ? tr("Show its &puppet") : tr("Make a &puppet of it"), this,
                       [this, id] { emit puppetWanted(id); });
}

void LibraryPanel::addCharacter() {
    const Character character{newId(), freeCharacterName(m_session.project(), tr("Character"))};
    m_search->clear();
    m_session.apply(tr("New character"), withCharacter(m_session.project(), character));
    emit wanted();
    m_tree->choose({Kind::Character, character.id});
    m_tree->setFocus();
    m_rename->trigger();
}

void LibraryPanel::duplicate() {
    const LibraryRow copy{m_tree->chosen().kind, newId()};
    const QString id = m_tree->chosen().id;
    if (copy.kind == Kind::Character)
        m_session.apply(tr("Duplicate character"), withCharacterCopy(m_session.project(), id, copy.id));
    else if (copy.kind == Kind::Rig)
        m_session.apply(tr("Duplicate 3D character"), withRigCopy(m_session.project(), id, copy.id));
    else
        m_session.apply(tr("Duplicate animation"), withAnimationCopy(m_session.project(), id, copy.id));
    m_tree->choose(copy);
}

void LibraryPanel::remove() {
    const LibraryRow row = m_tree->chosen();
    const QString name = m_tree->currentItem()->text(0);
    if (row.kind == Kind::Character)
        m_session.apply(tr("Delete %1").arg(name), withoutCharacter(m_session.project(), row.id));
    else if (row.kind == Kind::Rig)
        m_session.apply(tr("Delete %1").arg(name), withoutRig(m_session.project(), row.id));
    else
        m_session.apply(tr("Delete %1").arg(name), withoutAnimation(m_session.project(), row.id));
    m_session.tell(tr("Deleted “%1”. Undo brings it back.").arg(name));
}

void LibraryPanel::offerCleanUp() {
    const QStringList unused = m_session.unusedAssets();
    if (unused.isEmpty())
        return m_session.tell(
            tr("No asset is unused. What was generated, or the undo history or a backup needs, is kept."));
    QStringList names;
    for (const Asset& asset : m_session.assets())
        if (unused.contains(asset.id)) names.append(asset.name);
    if (const qsizetype more = names.size() - mostNamed; more > 1) {
        names.resize(mostNamed);
        names.append(tr("and %1 more").arg(more));
    }
    ask(*this, tr("Remove unused assets"),
        tr("No animation, undo step or backup uses these:\n\n%1\n\nRemoving them deletes the project's copies and "
           "cannot be undone. The files that you imported stay where they are.")
            .arg(names.join('\n')),
        {{tr("Remove"), QMessageBox::DestructiveRole, [this] { m_session.removeUnusedAssets(); }}});
}

}  // namespace cw
