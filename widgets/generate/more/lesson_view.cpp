#include "widgets/generate/more/lesson_view.h"

#include "core/media/picture_source.h"
#include "core/ops/bible/references.h"
#include "core/ops/generate/style_frames.h"
#include "core/ops/renderer.h"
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

constexpr int iconSide = 40, rowHeight = 46;  // px

QString keyOf(const StylePicture& picture) {
    return picture.animation.isEmpty() ? picture.asset : picture.animation + '/' + QString::number(picture.frame);
}

/// Of an animation's own row, its id.
QString keyOf(const QTreeWidgetItem& item) {
    return item.data(pictureColumn, Qt::UserRole).toString();
}

/// The picture of what to avoid is nothing to learn from.
QList<Asset> picturesOnOffer(const Session& session) {
    QList<Asset> assets = session.assets();
    const QString avoided = session.project().bible.references.value("avoid");
    assets.removeIf([&](const Asset& asset) { return !mayBeReference(asset) || asset.id == avoided; });
    return assets;
}

/// Items are used again, since the list may be in the middle of changing one.
QTreeWidgetItem& rowOf(QTreeWidgetItem& parent, int row) {
    return row < parent.childCount() ? *parent.child(row) : *new QTreeWidgetItem(&parent);
}

void keepRows(QTreeWidgetItem& parent, int count) {
    while (parent.childCount() > count) delete parent.takeChild(count);
}

void showRow(QTreeWidgetItem& item, const QString& key, const QString& name, const QImage& small) {
    constexpr int pictureRole = Qt::UserRole + 1;
    if (item.data(pictureColumn, pictureRole) != small.cacheKey()) item.setIcon(pictureColumn, pictureIcon(small));
    item.setData(pictureColumn, pictureRole, small.cacheKey());
    item.setData(pictureColumn, Qt::UserRole, key);
    item.setSizeHint(pictureColumn, {0, rowHeight});
    item.setText(pictureColumn, name);
}

}  // namespace

LessonView::LessonView(Atelier& atelier)
    : m_atelier(atelier), m_list(new QTreeWidget), m_count(makeLabel({}, "muted")) {
    m_list->setAccessibleName(tr("Pictures to learn from"));
    m_list->setProperty("role", "well");
    m_list->setHeaderLabels({tr("Picture"), tr("Its own caption (double-click, or Enter)")});
    m_list->header()->resizeSection(pictureColumn, 280);
    m_list->setExpandsOnDoubleClick(false);
    m_list->setUniformRowHeights(true);
    m_list->setIconSize({iconSide, iconSide});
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
    connect(m_list, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) {
        if (item->childCount() > 0) return item->setExpanded(!item->isExpanded());
        m_list->editItem(item, captionColumn);
    });
    connect(m_list, &QTreeWidget::itemChanged, this,
            [this](const QTreeWidgetItem* item, int changedColumn) { takeChange(*item, changedColumn); });
    connect(m_list, &QTreeWidget::itemExpanded, this, &LessonView::drawFrames);
    connect(&m_drawer, &JobRunner::finished, this, &LessonView::refresh, Qt::QueuedConnection);
    connect(&m_drawer, &JobRunner::failed, &atelier.session, &Session::report);
    setFocusProxy(m_list);
}

void LessonView::takeChange(const QTreeWidgetItem& item, int column) {
    const bool isTicked = item.checkState(pictureColumn) == Qt::Checked || column == captionColumn;
    QStringList keys;
    for (int row = 0; row < item.childCount(); ++row) keys.append(keyOf(*item.child(row)));
    if (keys.isEmpty()) {
        keys.append(keyOf(item));
        m_captions[keyOf(item)] = item.text(captionColumn);
    }
    for (const QString& key : std::as_const(keys)) {
        m_ticked.remove(key);
        if (isTicked) m_ticked.insert(key);
    }
    emit changed();
}

QList<StylePicture> LessonView::pictures() const {
    QList<StylePicture> all;
    for (const AnimationEntry& entry : m_atelier.session.project().animations) all += stylePicturesOf(entry);
    for (const Asset& asset : picturesOnOffer(m_atelier.session)) all.append({asset.id});
    all.removeIf([this](const StylePicture& picture) { return !m_ticked.contains(keyOf(picture)); });
    for (StylePicture& picture : all) picture.caption = m_captions.value(keyOf(picture));
    return all;
}

void LessonView::setPictures(const QList<StylePicture>& pictures) {
    m_ticked.clear();
    m_captions.clear();
    for (const StylePicture& picture : pictures) {
        m_ticked.insert(keyOf(picture));
        m_captions[keyOf(picture)] = picture.caption;
    }
}

void LessonView::showPicture(QTreeWidgetItem& item, const StylePicture& picture, const QString& name,
                             const QImage& small) {
    const QString key = keyOf(picture);
    showRow(item, key, name, small);
    keepRows(item, 0);
    item.setFlags(item.flags() | Qt::ItemIsEditable);
    item.setCheckState(pictureColumn, m_ticked.contains(key) ? Qt::Checked : Qt::Unchecked);
    item.setText(captionColumn, m_captions.value(key));
}

void LessonView::showAnimation(QTreeWidgetItem& item, const AnimationEntry& entry) {
    Session& session = m_atelier.session;
    const QList<StylePicture> frames = stylePicturesOf(entry);
    int row = 0, ticked = 0;
    for (const StylePicture& frame : frames) {
        const auto pick = std::ranges::find(entry.recipe.picks, frame.frame, &Pick::sourceFrame);
        showPicture(rowOf(item, row++), frame, tr("Frame %1").arg(pick - entry.recipe.picks.begin() + 1),
                    m_glimpses.value(entry.id).byFrame.value(frame.frame));
        ticked += m_ticked.contains(keyOf(frame)) ? 1 : 0;
    }
    keepRows(item, row);
    const Character* owner = session.project().character(entry.character);
    const QString name =
        owner && session.project().characters.size() > 1 ? owner->name + ": " + entry.name : entry.name;
    showRow(item, entry.id, tr("%1 (%2 of %3)").arg(name, QString::number(ticked), QString::number(row)),
            session.thumbnail(entry.id));
    item.setFlags(item.flags() & ~Qt::ItemIsEditable);
    item.setCheckState(pictureColumn, ticked == row ? Qt::Checked : ticked > 0 ? Qt::PartiallyChecked : Qt::Unchecked);
    item.setText(captionColumn, {});
}

/// Of the first animation that is unfolded and lacks them.
void LessonView::drawFrames() {
    const Session& session = m_atelier.session;
    for (int row = 0; row < m_list->topLevelItemCount() && !m_drawer.isBusy(); ++row) {
        const AnimationEntry* entry = session.project().animation(keyOf(*m_list->topLevelItem(row)));
        if (!entry || !m_list->topLevelItem(row)->isExpanded() || m_glimpses[entry->id].recipe == entry->recipe)
            continue;
        m_glimpses[entry->id].recipe = entry->recipe;
        const auto draw = [item = itemOf(session.project(), *entry, session.paths()),
                           renderer = session.renderer()](const Job& job) {
            QMap<int, QImage> small;
            for (const Cell& cell : renderer->draw(item, job).cells) small[cell.sourceFrame] = cell.picture;
            for (QImage& picture : small)
                if (std::max(picture.width(), picture.height()) > Thumbnails::side)
                    picture = picture.scaled(Thumbnails::side, Thumbnails::side, Qt::KeepAspectRatio,
                                             Qt::SmoothTransformation);
            return small;
        };
        m_drawer.start(entry->name, draw,
                       [this, id = entry->id](const QMap<int, QImage>& small) { m_glimpses[id].byFrame = small; });
    }
}

void LessonView::refresh() {
    Session& session = m_atelier.session;
    const QSignalBlocker quiet(m_list);
    QTreeWidgetItem& root = *m_list->invisibleRootItem();
    int row = 0;
    for (const AnimationEntry& entry : session.project().animations)
        if (!entry.recipe.picks.isEmpty()) showAnimation(rowOf(root, row++), entry);
    m_list->setRootIsDecorated(row > 0);
    for (const Asset& asset : picturesOnOffer(session))
        showPicture(rowOf(root, row++), {asset.id}, asset.name, session.thumbnail(asset.id));
    keepRows(root, row);
    drawFrames();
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
                    self->m_ticked.insert(asset.id);
                    emit self->changed();
                });
        } catch (const Error& error) {
            m_atelier.session.report(error);
        }
    }
}

}  // namespace cw
