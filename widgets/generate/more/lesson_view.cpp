#include "widgets/generate/more/lesson_view.h"

#include "core/media/picture_source.h"
#include "core/ops/generate/sundry.h"
#include "widgets/common/controls.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/more/picture_icon.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QHeaderView>
#include <QPointer>
#include <QTreeWidget>

namespace cw {
namespace {

constexpr int pictureColumn = 0, captionColumn = 1;

QString assetOf(const QTreeWidgetItem* item) {
    return item->data(pictureColumn, Qt::UserRole).toString();
}

}  // namespace

LessonView::LessonView(Atelier& atelier)
    : m_atelier(atelier), m_list(new QTreeWidget), m_count(makeLabel({}, "muted")) {
    m_list->setAccessibleName(tr("Pictures to learn from"));
    m_list->setProperty("role", "well");
    m_list->setHeaderLabels({tr("Picture"), tr("Its own caption (double-click, or Enter)")});
    m_list->header()->resizeSection(pictureColumn, 280);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setIconSize({40, 40});
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    QAction* add = makeAction("", tr("Add pictures…"), {}, {}, this);
    auto* title = new QHBoxLayout;
    title->setSpacing(10);
    title->addWidget(makeLabel(tr("Pictures to learn from"), "heading"));
    title->addWidget(m_count, 1);
    title->addWidget(makeButton(add, "small"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 8, 12, 10);
    column->addLayout(title);
    column->addWidget(m_list, 1);

    connect(add, &QAction::triggered, this, &LessonView::browse);
    connect(m_list, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* item) { m_list->editItem(item, captionColumn); });
    connect(m_list, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item, int changedColumn) {
        const QString asset = assetOf(item);
        m_captions[asset] = item->text(captionColumn);
        m_ticked.removeAll(asset);
        if (item->checkState(pictureColumn) == Qt::Checked || changedColumn == captionColumn) m_ticked.append(asset);
        emit changed();
    });
}

QList<StylePicture> LessonView::pictures() const {
    QList<StylePicture> ticked;
    for (const Asset& asset : m_atelier.session.assets())
        if (m_ticked.contains(asset.id)) ticked.append({asset.id, m_captions.value(asset.id)});
    return ticked;
}

void LessonView::setPictures(const QList<StylePicture>& pictures) {
    m_ticked.clear();
    m_captions.clear();
    for (const StylePicture& picture : pictures) {
        m_ticked.append(picture.asset);
        m_captions[picture.asset] = picture.caption;
    }
}

void LessonView::refresh() {
    Session& session = m_atelier.session;
    const QSignalBlocker quiet(m_list);
    // Items are used again, since this is also called while the list is changing one.
    int row = 0;
    for (const Asset& asset : session.assets()) {
        const bool isTicked = m_ticked.contains(asset.id);
        if (!isTicked && (!isOfMedium(asset, Medium::Image) || asset.origin == Asset::Origin::Prepared)) continue;
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        ++row;
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        if (assetOf(item) != asset.id || item->icon(pictureColumn).isNull())
            item->setIcon(pictureColumn, pictureIcon(session.thumbnail(asset.id)));
        item->setData(pictureColumn, Qt::UserRole, asset.id);
        item->setSizeHint(pictureColumn, {0, 46});
        item->setText(pictureColumn, asset.name);
        item->setCheckState(pictureColumn, isTicked ? Qt::Checked : Qt::Unchecked);
        item->setText(captionColumn, m_captions.value(asset.id));
    }
    while (m_list->topLevelItemCount() > row) delete m_list->takeTopLevelItem(row);
    const qsizetype count = pictures().size();
    m_count->setText(count < advisedStylePictures
                         ? tr("%1 ticked; %2 or more are advised").arg(count).arg(advisedStylePictures)
                         : tr("%1 ticked").arg(count));
}

void LessonView::browse() {
    auto* dialog = new QFileDialog(this, tr("Add pictures"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, &LessonView::takeFiles);
    dialog->open();
}

void LessonView::takeFiles(const QStringList& paths) {
    for (const QString& path : paths) {
        try {
            for (const QString& file : QFileInfo(path).isDir() ? picturesIn(path) : QStringList{path})
                m_atelier.takeFile(file, [self = QPointer(this)](const Asset& asset) {
                    if (!self) return;
                    self->m_ticked.append(asset.id);
                    emit self->changed();
                });
        } catch (const Error& error) {
            m_atelier.session.report(error);
        }
    }
}

}  // namespace cw
