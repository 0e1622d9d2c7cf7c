#include "widgets/generate/puppet/puppet_page.h"

#include "core/ops/animate/import_motion.h"
#include "core/ops/generate/entrants.h"
#include "widgets/common/canvas/canvas.h"
#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"
#include "widgets/common/job_card.h"
#include "widgets/common/panel_parts.h"
#include "widgets/generate/puppet/puppet_editor.h"
#include "widgets/generate/puppet/puppet_intake.h"
#include "widgets/generate/puppet/puppet_parts.h"

#include <QBoxLayout>
#include <QMenu>
#include <QShowEvent>
#include <QStackedLayout>

namespace cw {

PuppetPage::PuppetPage(PuppetEditor& editor, PuppetIntake& intake, Wordsmith& wordsmith)
    : m_editor(editor), m_intake(intake), m_stack(new QStackedLayout(this)) {
    setAccessibleName(tr("Puppet"));
    m_stack->addWidget(makeInvitationPage());
    m_stack->addWidget(makeBench(wordsmith));
    connect(&editor, &PuppetEditor::changed, this, &PuppetPage::refresh);
    for (const Canvas* canvas : findChildren<Canvas*>())
        connect(canvas, &Canvas::toolDownChanged, this, &PuppetPage::refresh);
    emit editor.previewChanged();
}

QWidget* PuppetPage::makeInvitationPage() {
    constexpr QSize largest(620, 380);
    QAction* browse = makeAction("", tr("Choose a picture…"), {}, {}, this);
    connect(browse, &QAction::triggered, this, [this] {
        askForFiles(*this, tr("Choose a picture of a figure"), tr("Pictures"), PuppetIntake::drawingEndings(),
                    [this](const QStringList& paths) {
                        for (const QString& path : paths) m_intake.takeFile(path, true);
                    });
    });
    QAction* approved = makeAction("", tr("Use the character's picture"), {}, {}, this);
    connect(approved, &QAction::triggered, this,
            [this] { m_intake.takeAsset(m_editor.atelier.design().guise.picture, m_editor.atelier.character()); });
    QFrame* target = makeInvitation(tr("Drop a drawing here, and see it walk"),
                                    tr("One whole figure: with transparency, on a plain colour, or a photo of a "
                                       "drawing on paper. It takes seconds, on this computer, with no account."),
                                    {browse, approved}, "drop-drawing");
    m_useApproved = target->findChildren<QPushButton*>().last();
    target->setMaximumSize(largest);
    QFrame* page = makeFrame("well");
    auto* centre = new QGridLayout(page);
    centre->addWidget(target, 1, 1);
    centre->addWidget(new JobCard(m_editor.session.jobs(), JobRow::Shape::Card), 2, 1, Qt::AlignTop | Qt::AlignHCenter);
    for (const int corner : {0, 2})
        centre->addItem(new QSpacerItem(0, 0, QSizePolicy::Expanding, QSizePolicy::Expanding), corner, corner);
    centre->setRowStretch(1, 1);
    centre->setColumnStretch(1, 1);
    return page;
}

QWidget* PuppetPage::makeBench(Wordsmith& wordsmith) {
    constexpr int gutter = 3;
    // Of two canvases, the later one gets the space bar for panning.
    QWidget* preview = makePuppetPreview(m_editor);
    QWidget* picture = makePuppetPicture(m_editor);
    auto* views = new QWidget;
    auto* pair = new QHBoxLayout;
    auto* rows = new QVBoxLayout(views);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addWidget(makeDoubts());
    rows->addLayout(pair, 1);
    pair->setSpacing(gutter);
    pair->addWidget(picture, 1);
    pair->addWidget(preview, 1);
    views->setFocusProxy(picture);
    // Two sets of joints would be taken for each other, and posing wants the room.
    connect(&m_editor, &PuppetEditor::changed, views, [this, views, picture, preview] {
        const bool isPosing = m_editor.tab() == PuppetTab::Pose, hadFocus = views->hasFocus();
        if (picture->isHidden() == isPosing) return;
        views->setFocusProxy(isPosing ? preview : picture);
        picture->setHidden(isPosing);
        if (hadFocus) views->setFocus();
    });

    auto* settings = new QWidget;
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins({});
    column->setSpacing(10);
    column->addWidget(makePuppetMotions(m_editor, m_intake, wordsmith));
    column->addWidget(makePuppetSettings(m_editor, m_intake, *views));
    auto* bench = new QWidget;
    arrangeWithSide(*bench, views, settings, makeFoot());
    return bench;
}

QFrame* PuppetPage::makeDoubts() {
    m_doubts = makeFrame("banner");
    m_doubtWords = makeParagraph({}, "");
    auto* moves = new QMenu(this);
    offerWholeMoves(*moves, m_editor);
    auto* whole = new QPushButton(tr("Move it as a whole…"));
    whole->setFocusPolicy(Qt::TabFocus);
    whole->setToolTip(tr("These moves need no joints, and suit any picture"));
    connect(whole, &QPushButton::clicked, this,
            [moves, whole] { moves->popup(whole->mapToGlobal(whole->rect().bottomLeft())); });
    QAction* dismiss = makeAction("", tr("Dismiss"), "close", {}, this);
    connect(dismiss, &QAction::triggered, this, [this] {
        m_dismissed.append(m_editor.entry().id);
        refresh();
    });
    QToolButton* cross = makeToolButton(dismiss);
    cross->setIconSize({12, 12});
    auto* row = new QHBoxLayout(m_doubts);
    row->setContentsMargins(10, 5, 6, 6);
    row->setSpacing(9);
    row->addWidget(makeEmblem("note", 18));
    row->addWidget(m_doubtWords, 1);
    row->addWidget(m_moveWhole = whole);
    row->addWidget(cross);
    return m_doubts;
}

QWidget* PuppetPage::makeFoot() {
    QFrame* foot = makeFrame("bottom");
    auto* row = new QHBoxLayout(foot);
    row->setContentsMargins(12, 8, 12, 10);
    const auto offer = [&](const QString& text, const QString& tip, const char* role, auto work) {
        QAction* action = m_waysOn.emplace_back(makeAction("", text, {}, {}, this));
        action->setToolTip(tip);
        connect(action, &QAction::triggered, this, [this, work] {
            m_editor.session.setCurrentAnimation(m_editor.clip().id);
            work();
        });
        row->addWidget(makeButton(action, role), 1);
    };
    offer(tr("Touch up"), tr("Retime and paint this motion's frames, in Frame-pick"), "",
          [this] { emit m_editor.atelier.editorWanted(); });
    offer(tr("Go to Export"), tr("Play-test the character, and write its sheet"), "primary",
          [this] { emit exportWanted(); });
    return foot;
}

bool PuppetPage::takeFiles(const QStringList& paths) {
    const QString puppet = m_editor.entry().id;
    if (paths.size() == 1 && PuppetIntake::mayBeDrawing(paths.first()))
        m_intake.takeFile(paths.first(), true);
    else if (!puppet.isEmpty() && std::ranges::all_of(paths, mayHoldMotion))
        m_intake.takeMotions(puppet, paths);
    else if (paths.size() == 1 && m_editor.tab() == PuppetTab::Pose && isFootage(paths.first()))
        m_intake.takeGhost(m_editor.clip().id, paths.first());
    else
        return false;
    return true;
}

void PuppetPage::showEvent(QShowEvent*) {
    m_editor.setActive(true);
}

void PuppetPage::hideEvent(QHideEvent*) {
    m_editor.setActive(false);
}

void PuppetPage::refresh() {
    const PuppetEntry& entry = m_editor.entry();
    const bool hadFocus = isAncestorOf(window()->focusWidget()) || hasFocus();
    const int wanted = entry.id.isEmpty() ? 0 : 1;
    if (m_stack->currentIndex() != wanted) {
        m_stack->setCurrentIndex(wanted);
        setFocusProxy(m_stack->currentWidget());
        if (hadFocus) setFocus();
    }
    m_useApproved->setVisible(!m_editor.atelier.design().guise.picture.isEmpty());
    for (QAction* way : std::as_const(m_waysOn))
        way->setEnabled(m_editor.session.project().animation(m_editor.clip().id) != nullptr);
    // The bar would move the picture under the hand.
    if (std::ranges::any_of(findChildren<Canvas*>(), &Canvas::isToolDown)) return;
    const ShownPuppet* shown = m_editor.shown();
    const bool doubts = shown && isInDoubt(entry.recipe, shown->ready.proposal) && !m_dismissed.contains(entry.id);
    if (doubts) m_doubtWords->setText(shown->ready.proposal.doubts.join(' '));
    m_moveWhole->setVisible(!entry.recipe.areLegsFree);  // an arm that stays put spoils no walk
    m_doubts->setVisible(doubts);
}

}  // namespace cw
