#include "widgets/framepick/candidate_list.h"

#include "widgets/common/theme.h"
#include "widgets/framepick/clip_editor.h"

#include <QScopedValueRollback>

namespace cw {
namespace {

struct Explanation {
    QString icon, tip;
};

Explanation explain(Playback playback) {
    switch (playback) {
    case Playback::Loop:
        return {"loop", CandidateList::tr("These frames repeat as they are.")};
    case Playback::PingPong:
        return {"ping-pong", CandidateList::tr("Plays forwards, then backwards, so there is no seam.")};
    case Playback::ClosedSeam:
        return {"closed-seam", CandidateList::tr("The last frames are morphed towards the first, to close the loop.")};
    case Playback::Once:
        break;
    }
    return {"once", CandidateList::tr("Plays one time and stops, like a jump or an attack.")};
}

}  // namespace

CandidateList::CandidateList(ClipEditor& editor) : m_editor(editor) {
    setAccessibleName(tr("Action"));
    setProperty("role", "choices");
    setIconSize({18, 18});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    setMinimumHeight(64);
    connect(&editor, &ClipEditor::changed, this, &CandidateList::refresh);
    connect(this, &QListWidget::currentRowChanged, this, &CandidateList::chooseRow);
}

void CandidateList::refresh() {
    const QScopedValueRollback refreshing(m_refreshing, true);
    if (m_listed != m_editor.cut().candidates) {
        m_listed = m_editor.cut().candidates;
        clear();
        for (const Action& action : std::as_const(m_listed)) {
            const Explanation explanation = explain(action.playback);
            (new QListWidgetItem(themeIcon(explanation.icon), describe(action), this))->setToolTip(explanation.tip);
        }
    }
    for (int row = 0; row < count(); ++row)
        if (loopOption(m_listed[row]) == m_editor.choices().loop) setCurrentRow(row);
}

void CandidateList::chooseRow(int row) {
    if (m_refreshing || row < 0) return;
    Choices next = m_editor.choices();
    next.loop = loopOption(m_listed[row]);
    m_editor.choose(tr("choice of action"), next, m_editor.newGesture());
}

}  // namespace cw
