#include "widgets/generate/wall/wall.h"

#include "widgets/common/canvas/underlay_button.h"
#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"
#include "widgets/common/theme.h"
#include "widgets/generate/wall/wall_commands.h"

#include <QBoxLayout>
#include <QDir>
#include <QFileDialog>
#include <QMenu>

namespace cw {

void Wall::makeActions() {
    const auto offer = [this](const char* id, const QString& text, const QString& icon, QKeySequence key, auto work) {
        QAction* action = makeAction(id, text, icon, {key}, this);
        connect(action, &QAction::triggered, this, work);
        return action;
    };
    const auto play = [this](bool isOn) {
        m_view->setPlaying(isOn);
        m_play->setIcon(themeIcon(isOn ? "pause" : "play"));
    };
    const auto stepper = [this, play](int cells) {
        return [this, play, cells] {
            play(false);
            m_view->step(cells);
        };
    };
    const auto refilter = [this] {
        m_compared.clear();
        refresh(false);
    };
    m_all = offer("wall.all", tr("All actions"), {}, Qt::Key_A, refilter);
    m_rejected = offer("wall.rejected", tr("Rejected"), {}, Qt::SHIFT | Qt::Key_X, refilter);
    m_compare = offer("wall.compare", tr("Compare"), {}, Qt::Key_C, &Wall::compare);
    m_gameSize = offer("wall.game-size", tr("Game size"), {}, Qt::Key_N, &Wall::refreshLook);
    m_inStyle = offer("wall.in-style", tr("In style"), {}, Qt::Key_S, [this] { refresh(true); });
    m_play =
        offer("wall.play", tr("Play or pause"), "pause", Qt::Key_Space, [this, play] { play(!m_view->isPlaying()); });
    m_add = offer("wall.add", tr("Add your own clips…"), "library-add", Qt::Key_O, &Wall::browse);
    for (QAction* action : {m_all, m_rejected, m_compare, m_gameSize, m_inStyle}) action->setCheckable(true);
    m_inStyle->setChecked(true);
    QAction* leave = offer("wall.leave", tr("Stop comparing"), {}, Qt::Key_Escape, [this] { compare(false); });
    leave->setEnabled(false);
    connect(m_compare, &QAction::toggled, leave, &QAction::setEnabled);
    addLocalActions(*m_view, {m_commands->keep, m_commands->reject, m_commands->edit, m_commands->cancel,
                              m_commands->remedy, m_compare, m_all, m_rejected, m_gameSize, m_inStyle, m_play, m_add,
                              leave, offer("wall.previous", tr("Previous frame"), {}, Qt::Key_Comma, stepper(-1)),
                              offer("wall.next", tr("Next frame"), {}, Qt::Key_Period, stepper(1))});
}

QWidget* Wall::makeBar() {
    QFrame* bar = makeFrame("top");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(12, 4, 8, 4);
    row->setSpacing(4);
    row->addWidget(m_summary, 1);
    for (QAction* action : {m_all, m_rejected, m_inStyle, m_gameSize}) {
        QToolButton* toggle = makeToolButton(action);
        toggle->setProperty("role", "toggle");
        row->addWidget(toggle);
        connect(action, &QAction::visibleChanged, toggle,
                [action, toggle] { toggle->setVisible(action->isVisible()); });
    }
    row->addWidget(m_underlay);
    for (QAction* action : {m_play, m_add}) row->addWidget(makeToolButton(action));
    return bar;
}

QWidget* Wall::makeInvitationPage() {
    constexpr QSize largest(560, 340);  // logical px
    QFrame* target = makeInvitation(tr("Clips will play here"),
                                    tr("Make some on the right, or drop your own. Each is cut out, looped and scored, "
                                       "and the best comes first."),
                                    {m_add});
    target->setMaximumSize(largest);
    QFrame* page = makeFrame("well");
    (new QHBoxLayout(page))->addWidget(target);
    return page;
}

void Wall::showMenu(QPoint place) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (QAction* action :
         {m_commands->keep, m_commands->edit, m_compare, m_commands->reject, m_commands->remedy, m_commands->cancel})
        if (action->isEnabled()) menu->addAction(action);
    menu->addSeparator();
    menu->addAction(m_add);
    menu->popup(m_view->viewport()->mapToGlobal(place));
}

void Wall::browse() {
    auto* dialog = new QFileDialog(this, tr("Add your own clips"), QDir::homePath());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->setNameFilters(
        {tr("Clips (%1)").arg("*.mp4 *.m4v *.mov *.webm *.mkv *.gif *.apng *.webp"), tr("All files (*)")});
    connect(dialog, &QFileDialog::filesSelected, this, &Wall::takeChosen, Qt::QueuedConnection);
    dialog->open();
}

}  // namespace cw
