#include "app/studio/library/library_delegate.h"

#include "app/studio/library/library_tree.h"
#include "core/project/edits.h"
#include "core/project/rig_edits.h"
#include "widgets/common/canvas/drawing.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/common/theme.h"

#include <QHelpEvent>
#include <QLineEdit>
#include <QPainter>
#include <QPixmapCache>
#include <QToolTip>

namespace cw {
namespace {

using Kind = LibraryRow::Kind;
constexpr int inset = 6;  // of the highlight from the panel's sides
constexpr int thumbnailSide = 40, dotsWidth = 20, arrowWidth = 26;

QRect thumbnailIn(const QRect& line) {
    return {line.left() + inset + 4, line.center().y() - thumbnailSide / 2 + 1, thumbnailSide, thumbnailSide};
}

QRect wordsIn(const QRect& line, const LibraryRow& row) {
    return line.adjusted(row.isGroup() ? arrowWidth : inset + thumbnailSide + 12, 0, -inset - 6, 0);
}

void paintWords(QPainter& painter, const QRect& place, const QString& text, const QColor& colour, Qt::Alignment along) {
    painter.setPen(colour);
    painter.drawText(place, int(along | Qt::TextSingleLine),
                     painter.fontMetrics().elidedText(text, Qt::ElideMiddle, place.width()));
}

void paintThumbnail(QPainter& painter, const QRect& place, const QImage& picture) {
    const double ratio = painter.device()->devicePixelRatioF();
    // What is this small is pixel art, which smoothing would blur.
    if (std::max(picture.width(), picture.height()) <= place.height() * ratio)
        return drawWhole(painter, place, picture);
    const QString key = QString("library/%1/%2").arg(picture.cacheKey()).arg(ratio);
    QPixmap small;
    if (!QPixmapCache::find(key, &small)) {
        small = QPixmap::fromImage(picture.scaled(place.size() * ratio, Qt::KeepAspectRatio, Qt::SmoothTransformation));
        small.setDevicePixelRatio(ratio);
        QPixmapCache::insert(key, small);
    }
    const QSize spare = place.size() - small.deviceIndependentSize().toSize();
    painter.drawPixmap(place.topLeft() + QPoint(spare.width() / 2, spare.height() / 2), small);
}

}  // namespace

LibraryDelegate::LibraryDelegate(Session& session, LibraryTree& tree)
    : QStyledItemDelegate(&tree), m_session(session), m_tree(tree), m_open(themeIcon("down")),
      m_folded(themeIcon("folded")), m_missing(themeIcon("error")), m_blank(themeIcon("frame-pick")),
      m_blankMesh(themeIcon("rig")) {}

QRect LibraryDelegate::dotsIn(const QRect& line) {
    return {line.right() - inset - dotsWidth, line.top(), dotsWidth, line.height()};
}

QRect LibraryDelegate::arrowIn(const QRect& line) {
    return {line.left(), line.top(), arrowWidth, line.height()};
}

QSize LibraryDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const int text = option.fontMetrics.height();
    return {0, index.parent().isValid() ? std::max(thumbnailSide, 2 * text) + 8 : text + 14};
}

void LibraryDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const LibraryRow row = LibraryTree::rowAt(index);
    const bool isCurrent = row == m_tree.marked();
    const bool isTarget = row.kind == Kind::Character && row.id == m_tree.dropTarget();
    const bool isLit = option.state & (QStyle::State_MouseOver | QStyle::State_HasFocus);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setFont(option.font);
    painter->setPen(isTarget || option.state & QStyle::State_HasFocus ? QPen(colours().accent) : Qt::NoPen);
    painter->setBrush(isCurrent || isTarget                            ? colours().picked
                      : isLit || option.state & QStyle::State_Selected ? colours().raised
                                                                       : QColor(Qt::transparent));
    painter->drawRoundedRect(QRectF(option.rect).adjusted(inset + 0.5, 0.5, -inset - 0.5, -0.5), 6, 6);

    QRect words = wordsIn(option.rect, row);
    if (isLit) {
        const QPointF middle = QRectF(dotsIn(option.rect)).center();
        painter->setPen(QPen(colours().muted, 2.6, Qt::SolidLine, Qt::RoundCap));
        for (const double down : {-5, 0, 5}) painter->drawPoint(middle + QPointF(0, down));
        words.setRight(dotsIn(option.rect).left());
    }
    if (row.isGroup())
        paintGroup(*painter, option, index, words);
    else
        paintMember(*painter, option, index, words);
    painter->restore();
}

void LibraryDelegate::paintGroup(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index,
                                 QRect words) const {
    const QRect arrow(option.rect.left() + inset + 5, option.rect.center().y() - 4, 10, 10);
    (option.state & QStyle::State_Open ? m_open : m_folded).paint(&painter, arrow);
    const QString count = QLocale().toString(index.model()->rowCount(index));
    paintWords(painter, words, count, colours().muted, Qt::AlignRight | Qt::AlignVCenter);
    words.setRight(words.right() - painter.fontMetrics().horizontalAdvance(count) - inset);
    QFont bold = option.font;
    bold.setBold(true);
    painter.setFont(bold);
    const bool isHeading = LibraryTree::rowAt(index).isHeading();
    paintWords(painter, words, index.data().toString(), isHeading ? colours().muted : colours().text, Qt::AlignVCenter);
}

void LibraryDelegate::paintMember(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index,
                                  QRect words) const {
    const LibraryRow row = LibraryTree::rowAt(index);
    const LibraryWords library(m_session);
    const bool isMissing = library.isMissing(row);
    const QRect tile = thumbnailIn(option.rect);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().checkerDark);
    painter.drawRoundedRect(tile, 4, 4);
    const RigEntry* rig = m_session.project().rig(row.id);
    const QImage picture = isMissing ? QImage() : m_session.thumbnail(rig ? rig->source : row.id);
    if (picture.isNull())
        (isMissing             ? m_missing
         : library.isMesh(row) ? m_blankMesh
                               : m_blank)
            .paint(&painter, tile.adjusted(10, 10, -10, -10), Qt::AlignCenter,
                   isMissing ? QIcon::Normal : QIcon::Disabled);
    else
        paintThumbnail(painter, tile.adjusted(1, 1, -1, -1), picture);

    const int half = words.height() / 2;
    paintWords(painter, words.adjusted(0, 0, 0, -half), index.data().toString(), colours().text, Qt::AlignBottom);
    QFont small = option.font;
    small.setPointSizeF(small.pointSizeF() * 0.88);
    painter.setFont(small);
    paintWords(painter, words.adjusted(0, half + 2, 0, 0), library.detail(row),
               isMissing ? colours().danger : colours().muted, Qt::AlignTop);
}

bool LibraryDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                                const QModelIndex& index) {
    if (event->type() != QEvent::ToolTip || !index.isValid()) return false;
    const LibraryRow row = LibraryTree::rowAt(index);
    const QString name = index.data().toString(), origin = LibraryWords(m_session).origin(row);
    const QString tip = origin.isEmpty()          ? name
                        : row.kind == Kind::Asset ? origin
                        : row.kind == Kind::Rig   ? tr("%1, rigged from %2").arg(name, origin)
                                                  : tr("%1, cut from %2").arg(name, origin);
    QToolTip::showText(event->globalPos(), plainTip(tip), view->viewport(), option.rect);
    return true;
}

QWidget* LibraryDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex&) const {
    auto* field = new QLineEdit(parent);
    field->setAccessibleName(tr("Name"));
    return field;
}

void LibraryDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                           const QModelIndex& index) const {
    const LibraryRow row = LibraryTree::rowAt(index);
    QRect place = wordsIn(option.rect, row).adjusted(-4, 3, 3, -3);
    if (!row.isGroup()) place.setBottom(option.rect.center().y() + 2);
    editor->setGeometry(place);
}

void LibraryDelegate::setModelData(QWidget* editor, QAbstractItemModel*, const QModelIndex& index) const {
    const LibraryRow row = LibraryTree::rowAt(index);
    const QString name = static_cast<QLineEdit*>(editor)->text();
    if (row.kind == Kind::Character)
        m_session.apply(tr("Rename character"), withCharacterName(m_session.project(), row.id, name));
    else if (row.kind == Kind::Rig)
        m_session.apply(tr("Rename 3D character"), withRigName(m_session.project(), row.id, name));
    else
        m_session.apply(tr("Rename animation"), withAnimationName(m_session.project(), row.id, name));
}

}  // namespace cw
