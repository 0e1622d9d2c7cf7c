#include "widgets/generate/character/styled_glimpse.h"

#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/guises_approval.h"
#include "core/sprite/resample.h"
#include "widgets/common/canvas/drawing.h"
#include "widgets/common/theme.h"
#include "widgets/generate/atelier.h"

namespace cw {

StyledGlimpse::StyledGlimpse(Atelier& atelier) : m_atelier(atelier) {
    constexpr int glimpseWidth = 200;
    setProperty("role", "side");
    setAccessibleName(tr("In the game"));
    setToolTip(tr("The picture at the character's size, held to the style bible"));
    setFixedWidth(glimpseWidth);
    connect(&m_drawer, &JobRunner::failed, this, [this](const Error& error) {
        m_problem = error.cause;
        update();
    });
}

void StyledGlimpse::present(const QString& assetId, bool isMirrored) {
    const Session& session = m_atelier.session;
    const GameLook look = gameLookOf(session.project(), m_atelier.character());
    setVisible(!assetId.isEmpty() && !session.isMissing(assetId) && changesFrames(look.style.options));
    m_isMirrored = isMirrored;
    update();
    if (isHidden()) return;
    const QString path = session.pathOf(assetId);
    const bool isEffect = isEffectPicture(m_atelier.design().guise, assetId, session.orders().orders());
    if (const std::tuple subject(path, isEffect, look); std::exchange(m_subject, subject) == subject) return;
    m_picture = {};
    m_problem.clear();
    m_drawer.start(
        path, [path, isEffect, look](const Job& job) { return stillInStyle(path, isEffect, look, job); },
        [this](const Animation& still) {
            m_picture = still.cells.first().picture;
            update();
        });
}

void StyledGlimpse::paintEvent(QPaintEvent* event) {
    constexpr int margin = 10, titleHeight = 22;  // logical px
    QFrame::paintEvent(event);
    QPainter painter(this);
    QRect room = rect().adjusted(margin, margin, -margin, -margin);
    painter.setPen(colours().muted);
    const QString title = m_picture.isNull()
                              ? accessibleName()
                              : tr("In the game: %1 × %2").arg(m_picture.width()).arg(m_picture.height());
    painter.drawText(room, Qt::AlignHCenter | Qt::AlignTop, title);
    room.setTop(room.top() + titleHeight);
    if (m_picture.isNull())
        return painter.drawText(room, Qt::AlignCenter | Qt::TextWordWrap,
                                m_problem.isEmpty() ? tr("Drawing…") : m_problem);
    painter.fillRect(room.adjusted(1 - margin, 0, margin, margin),
                     colours().checkerLight);  // a dark outline shows on it
    const QImage shown = m_isMirrored ? mirrored({m_picture, {}}).picture : m_picture;
    const QSizeF own = QSizeF(shown.size()) / devicePixelRatioF();
    // At its own size too, where there is room for that under one twice as large.
    if (2 * own.width() <= room.width() && 3 * own.height() + margin <= room.height()) {
        drawWhole(painter,
                  {QPointF(room.center().x() - own.width() / 2, room.bottom() - own.height()), own + QSizeF(1, 1)},
                  shown);
        room.setBottom(room.bottom() - int(own.height()) - margin);
    }
    drawWhole(painter, room, shown);
}

}  // namespace cw
