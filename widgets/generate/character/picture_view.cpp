#include "widgets/generate/character/picture_view.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/canvas/underlay.h"
#include "widgets/common/canvas/zoom_button.h"
#include "widgets/common/theme.h"

#include <QMenu>

namespace cw {

PictureView::PictureView(const QString& name, Overlay overlay)
    : Canvas([this](QPainter& painter, const Lens& lens) { draw(painter, lens); }), m_overlay(std::move(overlay)),
      m_zoom(new ZoomButton(QByteArray())) {
    setAccessibleName(name);
    setMostFitZoom(1);
    setFocusPolicy(Qt::StrongFocus);
    addActions(m_zoom->menu()->actions());
    connect(this, &Canvas::zoomChanged, this, [this](double zoom) {
        if (m_fills && zoom != 1) useTruePixels();
        m_zoom->showZoom(lens().zoom * m_scale);
    });
    connect(m_zoom, &ZoomButton::fitWanted, this, &PictureView::fill);
    connect(m_zoom, &ZoomButton::stepsWanted, this, &Canvas::zoomBy);
    connect(m_zoom, &ZoomButton::zoomWanted, this, [this](double zoom) {
        useTruePixels();
        setZoom(zoom);
        m_zoom->showZoom(zoom);
    });
}

void PictureView::present(const QImage& picture, const QString& words, bool isMirrored) {
    const bool keepsSize = picture.size() == m_picture.size();
    m_picture = picture;
    m_words = words;
    m_isMirrored = isMirrored;
    setAccessibleDescription(picture.isNull() ? words : QString());
    m_zoom->setVisible(!picture.isNull());
    if (!keepsSize) fill();
    update();
}

void PictureView::resizeEvent(QResizeEvent*) {
    if (m_fills) fill();
}

void PictureView::fill() {
    constexpr int margin = 12;  // logical px
    if (m_picture.isNull()) return;
    const QSizeF room = QSizeF((size() - 2 * QSize(margin, margin)).expandedTo({1, 1})) * devicePixelRatioF();
    const double scale = std::min(room.width() / m_picture.width(), room.height() / m_picture.height());
    m_scale = scale > 1 ? std::floor(scale) : scale;
    m_fills = true;
    setSubject({{}, QSizeF(m_picture.size()) * m_scale});
    fit();
    m_zoom->showZoom(m_scale);
}

void PictureView::useTruePixels() {
    if (!std::exchange(m_fills, false)) return;
    carryView(QTransform::fromScale(1 / m_scale, 1 / m_scale));
    m_scale = 1;
    setSubject(m_picture.rect());
}

void PictureView::draw(QPainter& painter, const Lens& lens) const {
    painter.fillRect(lens.area.adjusted(-1, -1, 1, 1), colours().well);
    if (m_picture.isNull()) {
        constexpr int widest = 440;  // logical px
        painter.scale(lens.ratio, lens.ratio);
        painter.setPen(colours().muted);
        const int inset = std::max(0, (width() - widest) / 2);
        painter.drawText(rect().adjusted(inset, 0, -inset, 0), Qt::AlignCenter | Qt::TextWordWrap, m_words);
        return;
    }
    QTransform toArt = QTransform::fromScale(m_scale, m_scale);
    if (m_isMirrored) toArt.translate(m_picture.width(), 0).scale(-1, 1);
    Lens own = lens;
    own.area &= (toArt * lens.toScreen()).mapRect(m_picture.rect()).adjusted(1, 1, -1, -1);
    painter.setClipRect(own.area);
    Underlay().paint(painter, own);
    painter.setClipping(false);
    drawArt(painter, lens, m_picture, toArt);
    if (m_overlay) m_overlay(painter, lens, toArt);
}

}  // namespace cw
