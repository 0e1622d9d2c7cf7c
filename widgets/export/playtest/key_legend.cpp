#include "widgets/export/playtest/key_legend.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QEvent>
#include <QPainter>

namespace cw {
namespace {

constexpr int padding = 6, margin = 8, widestLabel = 160;  // logical px

}  // namespace

KeyChip::KeyChip(const QString& label, const QAction* action) : m_action(action) {
    setAccessibleName(label);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    const auto follow = [this] {
        const QString keys =
            m_action ? QKeySequence::listToString(m_action->shortcuts(), QKeySequence::NativeText) : "";
        setToolTip(plainTip(keys.isEmpty() ? accessibleName() : QObject::tr("%1 (%2)").arg(accessibleName(), keys)));
        updateGeometry();
        update();
    };
    follow();
    if (action) connect(action, &QAction::changed, this, follow);
}

QString KeyChip::keyText() const {
    if (!m_action) return {};
    for (const auto& [key, arrow] :
         {std::pair(Qt::Key_Left, u'←'), {Qt::Key_Right, u'→'}, {Qt::Key_Up, u'↑'}, {Qt::Key_Down, u'↓'}})
        if (m_action->shortcut() == QKeySequence(key)) return QChar(arrow);
    return m_action->shortcut().toString(QKeySequence::NativeText);
}

void KeyChip::setLit(bool isLit) {
    if (std::exchange(m_isLit, isLit) != isLit) update();
}

int KeyChip::capWidth() const {
    const QString key = keyText();
    return key.isEmpty() ? 0 : std::max(fontMetrics().height() + 4, fontMetrics().horizontalAdvance(key) + 2 * padding);
}

QString KeyChip::shortLabel() const {
    return fontMetrics().elidedText(accessibleName().simplified(), Qt::ElideRight, widestLabel);
}

QSize KeyChip::sizeHint() const {
    return {capWidth() + fontMetrics().horizontalAdvance(shortLabel()) + 3 * padding, fontMetrics().height() + 10};
}

void KeyChip::paintEvent(QPaintEvent*) {
    const ThemeColours& theme = colours();
    const bool isLit = m_isLit || isDown();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? QPen(theme.accent) : QPen(Qt::NoPen));
    painter.setBrush(underMouse() ? QBrush(theme.hover) : QBrush());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    const QRectF cap(3.5, 3.5, capWidth(), height() - 7);
    if (cap.width() > 0) {
        painter.setPen(isLit ? theme.accent : theme.faint);
        painter.setBrush(isLit ? theme.accent : theme.raised);
        painter.drawRoundedRect(cap, 4, 4);
        painter.setPen(isLit ? theme.ink : theme.text);
        painter.drawText(cap, Qt::AlignCenter, keyText());
    }
    painter.setPen(isLit ? theme.glow : theme.muted);
    painter.drawText(rect().adjusted(int(cap.right()) + padding, 0, 0, 0), Qt::AlignVCenter, shortLabel());
}

KeyLegend::KeyLegend() {
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void KeyLegend::setChips(const QList<KeyChip*>& chips) {
    for (KeyChip* old : std::exchange(m_chips, chips)) {
        old->hide();
        old->deleteLater();
    }
    for (KeyChip* chip : chips) {
        chip->setParent(this);
        chip->show();
    }
    updateGeometry();
}

QList<QRect> KeyLegend::placesIn(int width) const {
    QList<QRect> places;
    QPoint corner(margin, margin / 2);
    for (const KeyChip* chip : m_chips) {
        const QSize size = chip->sizeHint();
        if (corner.x() > margin && corner.x() + size.width() > width - margin)
            corner = {margin, corner.y() + size.height()};
        places.append({corner, size});
        corner.rx() += size.width() + 2;
    }
    return places;
}

int KeyLegend::heightForWidth(int width) const {
    return m_chips.isEmpty() ? 0 : placesIn(width).last().bottom() + 1 + margin / 2;
}

bool KeyLegend::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        const QList<QRect> places = placesIn(width());
        for (qsizetype index = 0; index < places.size(); ++index) m_chips[index]->setGeometry(places[index]);
        if (event->type() == QEvent::LayoutRequest) updateGeometry();
    }
    return QWidget::event(event);
}

}  // namespace cw
