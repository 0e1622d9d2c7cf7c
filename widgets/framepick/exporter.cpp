#include "widgets/framepick/exporter.h"

#include "core/base/names.h"
#include "core/ops/export_sheet.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/framepick/editor.h"

#include <QDir>

namespace cw {

Exporter::Exporter(Editor& editor, QWidget& window)
    : animation(makeAction("file.export", tr("&Export sheet…"), {}, {Qt::CTRL | Qt::Key_E}, this)),
      character(
          makeAction("file.export-character", tr("Export c&haracter…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_E}, this)),
      again(makeAction("file.export-again", tr("Export a&gain"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_X}, this)),
      m_editor(editor), m_window(window) {
    connect(animation, &QAction::triggered, this, [this] { ask({m_editor.entry().id, {}}, m_editor.entry().name); });
    connect(character, &QAction::triggered, this, [this] {
        const QList<Character>& characters = m_editor.session().project().characters;
        const auto owner = std::ranges::find(characters, m_editor.entry().character, &Character::id);
        if (owner != characters.end()) ask({{}, owner->id}, owner->name);
    });
    connect(again, &QAction::triggered, this, [this] { write(m_last.value()); });
    connect(&editor, &Editor::changed, this, &Exporter::refresh);
    connect(&editor.session(), &Session::projectReplaced, this, [this] {
        m_last.reset();
        refresh();
    });
    refresh();
}

void Exporter::refresh() {
    for (QAction* action : {animation, character}) action->setEnabled(!m_editor.recipe().picks.isEmpty());
    again->setEnabled(m_last.has_value());
}

QString Exporter::suggestedFolder() const {
    const Session& session = m_editor.session();
    if (m_last) return m_last->place.folder;
    if (!session.isUntitled()) return QFileInfo(session.folder()).path();
    for (const Asset& asset : session.assets())
        if (const QFileInfo beside(QFileInfo(asset.from).path());
            asset.id == m_editor.entry().source && asset.origin == Asset::Origin::Imported && beside.isDir())
            return beside.filePath();
    return QDir::homePath();
}

void Exporter::ask(const Order& order, const QString& name) {
    m_window.setFocus();  // enters a value that is still being typed
    const bool isRepeat =
        m_last && m_last->animationId == order.animationId && m_last->characterId == order.characterId;
    SheetPlace suggested = isRepeat ? m_last->place : SheetPlace{suggestedFolder(), asFileName(name)};
    const auto isReplaced = [&](const Asset& asset) {
        return QFileInfo(asset.from) == QFileInfo(sheetFiles(suggested.folder, suggested.name).image);
    };
    if (!isRepeat && std::ranges::any_of(m_editor.session().assets(), isReplaced)) suggested.name += "-sheet";
    askForSheetPlace(&m_window, suggested,
                     [this, order](const SheetPlace& place) { write({order.animationId, order.characterId, place}); });
}

void Exporter::write(const Order& order) {
    if (m_editor.isDeriving()) {
        // The sheet must hold the edit that the artist has just made.
        connect(&m_editor, &Editor::settled, this, [this, order] { write(order); }, Qt::SingleShotConnection);
        return;
    }
    Session& session = m_editor.session();
    QList<SheetItem> items;
    for (const AnimationEntry& entry : session.project().animations)
        if (entry.id == order.animationId || entry.character == order.characterId)
            items.append({entry, session.pathOf(entry.source), session.project().mattes.value(entry.source)});
    if (items.isEmpty())
        return session.report({order.place.name, tr("What it was exported from is no longer in the project."),
                               tr("Choose an animation and export that.")});
    m_last = order;
    refresh();
    const auto work = [items, studies = session.studies(), place = order.place](const Job& job) {
        return exportSheet(items, *studies, place.folder, place.name, job);
    };
    const auto done = [&session, folder = order.place.folder](const SheetFiles& files) {
        session.tell(tr("Wrote %1").arg(listFileNames({files.image, files.json})), folder);
    };
    session.jobs().add(tr("Export %1").arg(order.place.name), work, done, JobQueue::AtExit::Finish);
}

}  // namespace cw
