#include "widgets/generate/moves/move_card.h"

#include "widgets/common/player.h"
#include "widgets/common/theme.h"

#include <QPainter>

namespace cw {
namespace {

using Tone = MoveCard::Tone;
constexpr int corner = 8, padding = 8;

std::pair<QString, Tone> statusOf(const MoveStanding& standing, const SetStanding& set, bool isShipped) {
    const MoveTally& tally = standing.tally;
    if (!standing.hasStill && !standing.best) return {QObject::tr("Needs a still"), Tone::Caution};
    if (standing.isPaused) return {QObject::tr("Paused"), Tone::Caution};
    if (standing.unjudged > 0 && standing.unjudged == tally.pending) return {QObject::tr("Scoring"), Tone::Plain};
    if (tally.pending > 0) return {QObject::tr("%1 on the way").arg(tally.pending - standing.unjudged), Tone::Plain};
    if (isShipped) return {QObject::tr("In the move set"), Tone::Good};
    if (tally.acceptable >= set.quota.enough) return {QObject::tr("Done"), Tone::Good};
    switch (standing.halt) {
    case Halt::Attempts:
        return {QObject::tr("Out of attempts"), Tone::Caution};
    case Halt::Budget:
        return {QObject::tr("Out of budget"), Tone::Caution};
    case Halt::Refused:
        return {QObject::tr("Refused or failed"), Tone::Caution};
    case Halt::Enough:
    case Halt::None:
        break;
    }
    if (set.isRunning) return {QObject::tr("Waiting for its turn"), Tone::Plain};
    return {tally.attempts > 0 ? QObject::tr("Stopped") : QObject::tr("Not started"), Tone::Plain};
}

/// Standing on the bottom of `box`, and never enlarged.
void paintPicture(QPainter& painter, const QImage& picture, const QRect& box) {
    const QSize size = picture.size().boundedTo(picture.size().scaled(box.size(), Qt::KeepAspectRatio));
    painter.drawImage(QRect(QPoint(box.center().x() - size.width() / 2, box.bottom() + 1 - size.height()), size),
                      picture);
}

}  // namespace

MoveCard cardOf(const MoveStanding& standing, const SetStanding& set, bool isShipped) {
    const MoveTally& tally = standing.tally;
    MoveCard card{.move = standing.move,
                  .title = labelOf(standing.move),
                  .progress = QObject::tr("%1 of %2 acceptable").arg(tally.acceptable).arg(set.quota.enough),
                  .hasStill = standing.hasStill || standing.best};
    std::tie(card.status, card.tone) = statusOf(standing, set, isShipped);
    if (tally.attempts > 0)
        card.outlay =
            (tally.attempts == 1 ? QObject::tr("1 attempt") : QObject::tr("%1 attempts").arg(tally.attempts)) +
            (standing.dollars > 0 ? ", " + labelOf(Cost{standing.dollars}) : QString());
    if (standing.best) {
        card.best = standing.best->appraisal;
        card.isBestAcceptable = standing.best->isAcceptable();
    }
    if (standing.problem && tally.acceptable < set.quota.enough)
        card.tip = standing.problem->message();
    else if (card.best && !card.isBestAcceptable)
        card.tip = card.best->score.reasons.value(0).text;
    return card;
}

QString MoveCard::spoken() const {
    QStringList parts{title, progress, outlay, status, tip};
    parts.removeAll(QString());
    return parts.join(". ");
}

void MoveCard::paint(QPainter& painter, const QRect& box, Time now, QStyle::State state) const {
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setBrush(state & QStyle::State_MouseOver ? colours().hover : colours().raised);
    painter.setPen(state & QStyle::State_HasFocus ? QPen(colours().accent, 2) : QPen(colours().line));
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), corner, corner);

    const QRect inside = box.adjusted(padding, padding - 2, -padding, 2 - padding);
    const int line = painter.fontMetrics().height();
    const auto write = [&](int top, const QString& text, const QColor& colour, int spare = 0) {
        painter.setPen(colour);
        painter.drawText(QRect(inside.left(), top, inside.width(), line), Qt::AlignLeft,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, inside.width() - spare));
    };
    const int foot = inside.bottom() + 1 - 3 * line;
    write(foot, status, std::array{colours().text, colours().good, colours().caution}.at(size_t(tone)));
    write(foot + line, hasStill ? progress : QString(), colours().muted);
    write(foot + 2 * line, outlay, colours().muted);

    QFont bold = painter.font();
    bold.setBold(true);
    painter.setFont(bold);
    write(inside.top(), title, colours().text);
    const QRect stage(inside.left(), inside.top() + line + 2, inside.width(), foot - inside.top() - line - 6);
    if (best && !best->preview.cells.isEmpty()) {
        paintPicture(painter, best->preview.cells[positionAt(best->preview, now).cell].picture, stage);
        painter.setPen(isBestAcceptable ? colours().good : colours().caution);
        painter.drawText(stage, Qt::AlignRight | Qt::AlignTop, QString::number(best->score.overall));
    } else if (!still.isNull()) {
        painter.setOpacity(0.35);
        paintPicture(painter, still, stage);
    }
    painter.restore();
}

}  // namespace cw
