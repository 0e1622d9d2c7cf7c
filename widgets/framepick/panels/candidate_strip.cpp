#include "widgets/framepick/panels/candidate_strip.h"

#include "core/ops/loop_option.h"
#include "core/recipe/propose.h"
#include "core/recipe/study.h"
#include "widgets/common/theme.h"
#include "widgets/framepick/editor.h"

#include <QMouseEvent>
#include <QPainter>

namespace cw {
namespace {

struct Explanation {
    QString icon, tip;
};

Explanation explain(Playback playback) {
    switch (playback) {
    case Playback::Loop:
        return {"loop", CandidateStrip::tr("These frames repeat as they are.")};
    case Playback::PingPong:
        return {"ping-pong", CandidateStrip::tr("Plays forwards, then backwards, so there is no seam.")};
    case Playback::ClosedSeam:
        return {"closed-seam", CandidateStrip::tr("The last frames are morphed towards the first, to close the loop.")};
    case Playback::Once:
        break;
    }
    return {"once", CandidateStrip::tr("Plays one time and holds its last frame, like a jump or an attack.")};
}

}  // namespace

CandidateStrip::CandidateStrip(Editor& editor) : TileStrip({72, 80}, Qt::ScrollBarAsNeeded), m_editor(editor) {
    constexpr int beat = 42;  // ms; a frame of most clips
    setAccessibleName(tr("Suggested actions"));
    setFocusPolicy(Qt::TabFocus);
    m_clock.start();
    m_timer.setInterval(beat);
    connect(&m_timer, &QTimer::timeout, viewport(), qOverload<>(&QWidget::update));
    connect(&editor, &Editor::changed, this, &CandidateStrip::refresh);
}

void CandidateStrip::refresh() {
    m_actions.clear();
    if (const Footage* footage = m_editor.footage()) {
        m_actions = m_editor.cutouts()->study().candidates.actions;
        m_framesPerSecond = footage->count() / toSeconds(footage->startOf(footage->count()));
    }
    setCount(int(m_actions.size()));
}

int CandidateStrip::frameNow(const Action& action) const {
    const int length = action.range.length(), passed = int(double(m_clock.elapsed()) / 1000 * m_framesPerSecond);
    if (action.playback == Playback::PingPong)
        return action.range.end - 1 - std::abs(passed % std::max(1, 2 * length - 2) - (length - 1));
    const int rest = action.playback == Playback::Once ? int(toSeconds(oneShotRest) * m_framesPerSecond) : 0;
    return action.range.first + std::min(passed % (length + rest), length - 1);
}

void CandidateStrip::paintTile(QPainter& painter, const QRect& tile, int index) const {
    const Action& action = m_actions[index];
    const bool isChosen = action == m_editor.recipe().action;
    const QRect face = tile.adjusted(0, 0, -4, 0), inner = face.adjusted(3, 3, -3, -3);
    painter.setPen(isChosen ? (hasFocus() ? colours().text : colours().accent) : Qt::transparent);
    painter.setBrush(isChosen ? colours().picked : (index == hovered() ? colours().hover : colours().raised));
    painter.drawRoundedRect(QRectF(face).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    const int labelHeight = painter.fontMetrics().height();
    m_editor.reel().paintThumbnail(painter, inner.adjusted(0, 0, 0, -labelHeight - 2), frameNow(action));
    themeIcon(explain(action.playback).icon)
        .paint(&painter, inner.left() + 1, inner.bottom() - labelHeight, labelHeight + 1, labelHeight + 1);
    const QString frames = tr("%1–%2").arg(action.range.first).arg(action.range.end - 1);
    const QRect label = inner.adjusted(labelHeight + 2, 0, -1, 0);
    painter.setPen(isChosen ? colours().text : colours().muted);
    painter.drawText(label, Qt::AlignRight | Qt::AlignBottom,
                     painter.fontMetrics().elidedText(frames, Qt::ElideRight, label.width()));
}

QString CandidateStrip::tipFor(int index) const {
    return cw::describe(m_actions[index]) + '\n' + explain(m_actions[index].playback).tip;
}

void CandidateStrip::choose(int index) {
    if (index < 0 || index >= m_actions.size()) return;
    reveal(index);
    m_editor.derive(tr("Choose an action"),
                    [action = m_actions[index]](const Cutouts& cutouts, const Recipe& recipe, const Job& job) {
                        return withAction(cutouts, recipe, action, job);
                    });
}

void CandidateStrip::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) choose(tileAt(event->position()));
}

void CandidateStrip::keyPressEvent(QKeyEvent* event) {
    const int chosen = int(m_actions.indexOf(m_editor.recipe().action));
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
        choose(chosen + (event->key() == Qt::Key_Down ? 1 : -1));
    else
        event->ignore();
}

bool CandidateStrip::event(QEvent* event) {
    if (event->type() == QEvent::Show) m_timer.start();
    if (event->type() == QEvent::Hide) m_timer.stop();
    return TileStrip::event(event);
}

}  // namespace cw
