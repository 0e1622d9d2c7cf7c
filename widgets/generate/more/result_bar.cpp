#include "widgets/generate/more/result_bar.h"

#include "core/base/names.h"
#include "core/base/safe_files.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/ops/generate/style.h"
#include "widgets/common/controls.h"
#include "widgets/generate/atelier.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QFileDialog>
#include <QStandardPaths>
#include <QUrl>

namespace cw {
namespace {

void openInSystem(Session& session, const QString& path) {
    if (QDesktopServices::openUrl(QUrl::fromLocalFile(path))) return;
    session.report(Error(QDir::toNativeSeparators(path), QObject::tr("No program could open it."),
                         QObject::tr("Save a copy, and open that yourself.")));
}

}  // namespace

ResultBar::ResultBar(Atelier& atelier)
    : m_atelier(atelier), m_use(makeAction("", {}, {}, {}, this)), m_adopt(makeAction("", {}, {}, {}, this)),
      m_useButton(makeButton(m_use, "small")), m_adoptButton(makeButton(m_adopt, "small")) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(6);
    const auto offer = [&](const QString& text, const std::function<void()>& act) {
        m_fileActions.append(makeAction("", text, {}, {}, this));
        connect(m_fileActions.last(), &QAction::triggered, this, act);
        QPushButton* button = makeButton(m_fileActions.last(), "small");
        row->addWidget(button);
        return button;
    };
    offer(tr("Save a copy…"), [this] { save(); });
    m_openButton = offer(tr("Open in the system's program"), [this] { open(); });
    offer(tr("Show folder"),
          [this] { openInSystem(m_atelier.session, QFileInfo(m_atelier.session.pathOf(m_result.asset)).path()); });
    row->addStretch();
    row->addWidget(m_useButton);
    row->addWidget(m_adoptButton);
    connect(m_adopt, &QAction::triggered, this, &ResultBar::adopt);
    connect(m_use, &QAction::triggered, this, &ResultBar::use);
}

void ResultBar::present(const SundryResult& result) {
    const Session& session = m_atelier.session;
    m_result = result;
    const bool hasFile = !result.asset.isEmpty() && !session.isMissing(result.asset);
    for (QAction* action : std::as_const(m_fileActions)) action->setEnabled(hasFile);
    const Medium medium = result.order.request.medium;
    const bool isStyle = medium == Medium::Style && result.asset == result.order.results.value(0);
    const bool isMesh = hasFile && medium == Medium::Mesh && isMeshPath(session.pathOf(result.asset));
    m_use->setText(isMesh                                           ? tr("Rig")
                   : !isStyle                                       ? tr("Cut in Frame-pick")
                   : m_atelier.design().guise.style == result.asset ? tr("Stop using this style")
                                                                    : tr("Use as the character's style"));
    m_adopt->setText(m_atelier.bible().adapter == result.asset ? tr("Take out of the bible")
                                                               : tr("Use in the style bible"));
    for (QAction* action : {m_use, m_adopt}) action->setEnabled(!session.isReadOnly());
    m_adoptButton->setVisible(hasFile && isStyle);
    m_openButton->setVisible(medium != Medium::Style);  // no program shows weights
    m_useButton->setVisible(hasFile && (isStyle || isMesh || medium == Medium::Image || medium == Medium::Video));
}

QString ResultBar::fileName() const {
    const Session& session = m_atelier.session;
    const QString name = session.store()->assets().find(m_result.asset).value_or(Asset()).name;
    return asFileName(name) + '.' + QFileInfo(session.pathOf(m_result.asset)).suffix();
}

void ResultBar::save() {
    Session& session = m_atelier.session;
    auto* dialog = new QFileDialog(this, tr("Save a copy"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(fileName()).suffix());
    dialog->selectFile(fileName());
    connect(dialog, &QFileDialog::fileSelected, this, [&session, asset = m_result.asset](const QString& path) {
        const QFileInfo file(path);
        session.jobs().add(
            tr("Save %1").arg(file.fileName()),
            [from = session.pathOf(asset), path](const Job& job) { copyAtomically(from, path, job); },
            [&session, file] { session.tell(tr("Saved %1").arg(file.fileName()), file.path()); }, AtExit::Finish);
    });
    dialog->open();
}

/// The other program gets a copy, since it might save over the project's own.
void ResultBar::open() {
    Session& session = m_atelier.session;
    const QString folder =
        QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/opened/" + m_result.asset.left(12);
    const QString path = folder + '/' + fileName();
    const auto work = [from = session.pathOf(m_result.asset), folder, path](const Job& job) {
        QDir().mkpath(folder);
        if (!QFileInfo::exists(path)) copyAtomically(from, path, job);
    };
    session.jobs().add(tr("Open %1").arg(fileName()), work, [&session, path] { openInSystem(session, path); });
}

void ResultBar::use() {
    const SundryResult result = m_result;
    if (result.order.request.medium == Medium::Mesh) return emit rigWanted(result.asset);
    if (result.order.request.medium != Medium::Style) {
        m_atelier.session.addAnimationFrom(result.asset);
        emit m_atelier.editorWanted();
        return;
    }
    const bool isInUse = m_atelier.design().guise.style == result.asset;
    const QString character = m_atelier.needCharacter();
    m_atelier.session.apply(isInUse ? tr("Stop using a style") : tr("Use a style"),
                            withStyle(m_atelier.session.project(), character, isInUse ? QString() : result.asset));
    const Model* drawer = m_atelier.outfitter.catalogue().find(drawerOf(result.order));
    if (!isInUse)
        m_atelier.session.tell(drawer ? tr("To draw in this style, choose %1 as the model.").arg(drawer->label)
                                      : tr("To draw in this style, choose a model that takes one."));
}

void ResultBar::adopt() {
    Session& session = m_atelier.session;
    const SundryResult result = m_result;
    if (m_atelier.bible().adapter == result.asset)
        return session.apply(tr("Stop using the adapter"), withoutAdapter(session.project()));
    session.apply(tr("Use an adapter"), withAdapter(session.project(), result.order));
    const Model* drawer = m_atelier.outfitter.catalogue().find(drawerOf(result.order));
    session.tell(drawer ? tr("New characters are now drawn by %1.").arg(drawer->label)
                        : tr("To draw in this style, choose a model that takes one."));
}

}  // namespace cw
