#include "widgets/generate/clips/picture_button.h"

#include "widgets/common/theme.h"

#include <QPainter>

namespace cw {

PictureButton::PictureButton(const QString& name, const QString& tip, QSize size) {
    setAccessibleName(name);
    setToolTip(tip);
    setFixedSize(size);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
}

void PictureButton::setPicture(const QImage& picture) {
    if (picture.cacheKey() == m_picture.cacheKey()) return;
    m_picture = picture;
    m_small = {};
    update();
}

void PictureButton::paintEvent(QPaintEvent*) {
    constexpr int corner = 6, inset = 3;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(colours().well);
    painter.setPen(hasFocus() || underMouse() ? colours().accent : colours().line);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), corner, corner);
    const QRect inside = rect().adjusted(inset, inset, -inset, -inset);
    if (m_picture.isNull()) {
        painter.setPen(colours().muted);
        painter.drawText(inside, Qt::AlignCenter | Qt::TextWordWrap, text());
        return;
    }
    const QSize pixels = m_picture.size().scaled(inside.size() * devicePixelRatioF(), Qt::KeepAspectRatio);
    if (m_small.size() != pixels) m_small = m_picture.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    m_small.setDevicePixelRatio(devicePixelRatioF());
    const QSize shown = m_small.deviceIndependentSize().toSize();
    painter.drawImage(QPoint(width() - shown.width(), height() - shown.height()) / 2, m_small);
}

}  // namespace cw
