#include "widgets/generate/more/slot_form.h"

#include "core/formats/mesh/mesh_reader.h"
#include "core/ops/generate/bible_wishes.h"
#include "widgets/common/controls.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/more/picture_icon.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QPointer>

namespace cw {

SlotForm::SlotForm(Atelier& atelier) : m_atelier(atelier), m_grid(new QGridLayout(this)) {
    m_grid->setContentsMargins({});
    m_grid->setColumnStretch(1, 1);
    for (const auto signal : {&Session::assetsChanged, &Session::thumbnailsChanged})
        connect(&atelier.session, signal, this, [this] { m_areListsStale = true; });
}

SlotFiles SlotForm::filesOf(const Model& model) const {
    SlotFiles chosen = m_chosen;
    chosen.removeIf(
        [this](SlotFiles::iterator file) { return !file->isEmpty() && m_atelier.session.isMissing(*file); });
    const StyleBible bible{.adapter = model.medium == Medium::Image ? m_adapter : QString()};
    return filesFor(model, chosen, underBible(m_atelier.design().guise, bible));
}

void SlotForm::present(const Model& model) {
    if (const QList<FileSlot> places = fileSlotsOf(model); std::exchange(m_slots, places) != places) {
        clearLayout(*m_grid);
        m_boxes.clear();
        for (const FileSlot& slot : places) addRow(slot);
    }
    const SlotFiles files = filesOf(model);
    for (qsizetype index = 0; index < m_slots.size(); ++index) {
        QComboBox& box = *m_boxes[index];
        const FileSlot& slot = m_slots[index];
        const bool isOpen = isOpenSlot(model, slot, files);
        box.parentWidget()->setEnabled(isOpen);
        box.setToolTip(isOpen ? QString() : tr("This model does not take it with the other files as they are"));
        if (box.view()->isVisible()) return;
        const QString shown = isOpen ? files.value(slot.key) : QString();
        if (m_areListsStale || box.count() == 0 || box.findData(shown) < 0) fill(box, slot, shown);
        box.setCurrentIndex(std::max(0, box.findData(shown)));
    }
    m_areListsStale = false;
    setHidden(m_slots.isEmpty());
}

void SlotForm::addRow(const FileSlot& slot) {
    auto* box = new QComboBox;
    box->setAccessibleName(slot.label);
    box->setIconSize({18, 18});
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    guardWheel(*box);
    connect(box, &QComboBox::activated, this, [this, box, slot] {
        m_chosen[slot.key] = box->currentData().toString();
        emit changed();
    });
    QAction* open = makeAction("", tr("%1 from a file").arg(slot.label), "open", {}, box);
    connect(open, &QAction::triggered, this, [this, slot] { browse(slot); });
    auto* both = new QWidget;
    auto* row = new QHBoxLayout(both);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(box, 1);
    row->addWidget(makeToolButton(open));
    m_grid->addWidget(makeLabel(slot.label), int(m_boxes.size()), 0);
    m_grid->addWidget(both, int(m_boxes.size()), 1);
    m_boxes.append(box);
}

void SlotForm::fill(QComboBox& box, const FileSlot& slot, const QString& chosen) const {
    Session& session = m_atelier.session;
    box.clear();
    box.addItem(tr("None"), QString());
    const QList<Asset> assets = session.assets();
    for (auto asset = assets.rbegin(); asset != assets.rend(); ++asset) {
        // A folder of frames is no file that a model could be sent.
        const bool isOffered = isOfMedium(*asset, slot.medium) && asset->origin != Asset::Origin::Prepared &&
                               !session.isMissing(asset->id) && !QFileInfo(session.pathOf(asset->id)).isDir();
        if (!isOffered && asset->id != chosen) continue;
        box.addItem(asset->frameCount > 0 ? pictureIcon(session.thumbnail(asset->id)) : QIcon(), asset->name,
                    asset->id);
    }
}

void SlotForm::browse(const FileSlot& slot) {
    auto* dialog = new QFileDialog(this, slot.label);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this, slot](const QString& path) { takeInto(slot, path); });
    dialog->open();
}

bool SlotForm::takeFile(const QString& path) {
    if (m_slots.isEmpty()) return false;
    const FileSlot slot = m_slots.first();
    if (isMeshPath(path) && slot.medium != Medium::Mesh && slot.medium != Medium::Motion) return false;
    takeInto(slot, path);
    return true;
}

void SlotForm::takeInto(const FileSlot& slot, const QString& path) {
    Session& session = m_atelier.session;
    if (!session.hasProject()) return;
    const auto work = [store = session.store(), path, medium = slot.medium](const Job& job) {
        return takeInAs(*store, path, medium, job);
    };
    session.jobs().add(tr("Import %1").arg(QFileInfo(path).fileName()), work,
                       [&session, self = QPointer(this), key = slot.key](const Asset& asset) {
                           session.refreshAssets();
                           if (!self) return;
                           self->m_chosen[key] = asset.id;
                           emit self->changed();
                       });
}

void SlotForm::forget() {
    m_chosen.clear();
}

}  // namespace cw
