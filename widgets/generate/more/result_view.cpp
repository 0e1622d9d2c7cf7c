#include "widgets/generate/more/result_view.h"

#include "widgets/common/canvas/underlay.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QPainter>

namespace cw {

ResultView::ResultView() : m_headline(makeLabel({})), m_sentence(makeLabel({}, "muted")) {
    setAccessibleName(tr("Result"));
    enlarge(*m_headline);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(80, 12, 80, 12);
    column->setSpacing(8);
    column->addStretch();
    for (QLabel* label : {m_headline, m_sentence}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        column->addWidget(label);
    }
    column->addStretch();
}

void ResultView::present(const QImage& picture, const QString& headline, const QString& sentence) {
    m_headline->setText(headline);
    m_sentence->setText(sentence);
    for (QLabel* label : {m_headline, m_sentence}) label->setHidden(!picture.isNull());
    if (std::exchange(m_picture, picture).cacheKey() != picture.cacheKey()) update();
}

void ResultView::paintEvent(QPaintEvent*) {
    constexpr int gutter = 12;
    QPainter painter(this);
    painter.fillRect(rect(), colours().well);
    if (m_picture.isNull()) return;
    const QSize room = size().shrunkBy({gutter, gutter, gutter, gutter});
    QRect place({}, m_picture.size().boundedTo(m_picture.size().scaled(room, Qt::KeepAspectRatio)));
    place.moveCenter(rect().center());
    painter.setClipRect(place);
    Underlay().paint(painter, {.area = place});
    painter.drawImage(
        place, m_picture.scaled(place.size() * devicePixelRatioF(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

}  // namespace cw
