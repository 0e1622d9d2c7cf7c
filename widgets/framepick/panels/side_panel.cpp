#include "widgets/framepick/panels/side_panel.h"

#include "widgets/common/controls.h"
#include "widgets/common/sprite_view.h"
#include "widgets/common/style/style_panel.h"
#include "widgets/framepick/commands.h"
#include "widgets/framepick/editor.h"
#include "widgets/framepick/panels/candidate_strip.h"
#include "widgets/framepick/panels/loop_map_view.h"
#include "widgets/framepick/panels/matte_form.h"
#include "widgets/framepick/panels/motion_form.h"
#include "widgets/framepick/panels/pick_form.h"

#include <QBoxLayout>
#include <QLocale>
#include <QTabBar>
#include <QTabWidget>

namespace cw {
namespace {

constexpr int sideWidth = 280, gutter = 12;
constexpr int previewHeight = 176;  // holds a jump at the default height

QWidget* scrolling(QWidget* page) {
    page->layout()->setContentsMargins(gutter, 10, gutter, 0);
    return makeScrolling(page);
}

}  // namespace

SidePanel::SidePanel(Editor& editor, const Commands& commands, SpriteView* preview, QAction* exportSheet)
    : m_editor(editor), m_tabs(new QTabWidget) {
    setProperty("role", "side");
    setFixedWidth(sideWidth);
    preview->setAccessibleName(tr("Preview at actual size"));
    preview->setFixedHeight(previewHeight);

    auto* pickForm = new PickForm(editor, commands);
    m_tabs->setAccessibleName(tr("Settings"));
    m_tabs->tabBar()->setAccessibleName(tr("Groups of settings"));
    m_tabs->tabBar()->setFocusPolicy(Qt::TabFocus);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setElideMode(Qt::ElideRight);
    const QList<QWidget*> needPicks{makeLoopPage(), pageFor(new MotionForm(editor, commands)), pageFor(pickForm)};
    QWidget* matte = pageFor(new MatteForm(editor, commands));
    m_tabs->addTab(scrolling(needPicks[0]), tr("Loop"));
    m_tabs->addTab(scrolling(needPicks[1]), tr("Motion"));
    m_tabs->addTab(scrolling(matte), tr("Cut-out"));
    const int pickTab = m_tabs->addTab(scrolling(needPicks[2]), tr("Frame"));
    addStyleTab(*preview);
    connect(commands.setHold, &QAction::triggered, this, [this, pickTab, pickForm] {
        m_tabs->setCurrentIndex(pickTab);
        pickForm->editHold();
    });
    connect(&editor, &Editor::changed, this, [this, needPicks, matte] {
        matte->setEnabled(m_editor.isEditable() && !m_editor.recipe().isDrawn);
        for (QWidget* page : needPicks) page->setEnabled(m_editor.isEditable() && !m_editor.recipe().picks.isEmpty());
    });

    QPushButton* exportButton = makeButton(exportSheet, "primary");
    exportButton->setMinimumHeight(36);
    const auto inset = [](QLayout* layout) {
        layout->setContentsMargins(gutter, 0, gutter, 0);
        return layout;
    };
    auto* top = new QVBoxLayout;
    top->setSpacing(6);
    top->addLayout(makePreviewTitle());
    top->addWidget(preview);
    auto* bottom = new QVBoxLayout;
    bottom->addWidget(exportButton);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 10, 0, 10);
    column->setSpacing(0);
    column->addLayout(inset(top));
    column->addSpacing(2);
    column->addWidget(m_tabs, 1);
    column->addSpacing(8);
    column->addLayout(inset(bottom));
}

void SidePanel::addStyleTab(SpriteView& preview) {
    auto* style = new StylePanel(m_editor.session());
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->addWidget(style);
    column->addStretch();
    const int styleTab = m_tabs->addTab(scrolling(page), tr("Style"));
    connect(style, &StylePanel::entered, this, &SidePanel::entered);
    connect(style, &StylePanel::swapsShown, &m_editor, &Editor::showSwaps);
    connect(style, &StylePanel::swapsShown, &preview, &SpriteView::setSwaps);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this, styleTab](int tab) {
        if (tab == styleTab) emit styleShown();
    });
}

QLayout* SidePanel::makePreviewTitle() {
    QLabel* summary = makeLabel({}, "muted");
    summary->setToolTip(tr("The size of one frame, and the length of the animation"));
    connect(&m_editor, &Editor::animationChanged, summary, [this, summary] {
        const Animation& animation = m_editor.animation();
        if (animation.cells.isEmpty()) return summary->clear();
        const QSize cell = animation.cells.first().picture.size();
        summary->setText(tr("%1 × %2 px, %3 s")
                             .arg(cell.width())
                             .arg(cell.height())
                             .arg(locale().toString(toSeconds(animation.length()), 'f', 2)));
    });
    auto* row = new QHBoxLayout;
    row->addWidget(makeLabel(tr("Actual size"), "heading"), 1);
    row->addWidget(summary);
    return row;
}

void SidePanel::follow(Form* form) {
    // A field keeps what was typed into it until the edit that follows from that has landed, or failed.
    const auto refresh = [this, form] {
        if (!m_editor.isDeriving()) form->refresh();
    };
    connect(&m_editor, &Editor::changed, form, refresh);
    connect(&m_editor, &Editor::settled, form, refresh);
    connect(form, &Form::entered, this, &SidePanel::entered);
}

QWidget* SidePanel::pageFor(Form* form) {
    follow(form);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->addWidget(form);
    column->addStretch();
    return page;
}

QWidget* SidePanel::makeLoopPage() {
    auto* form = new Form([this] { return m_editor.newGesture(); });
    addPlaybackChoice(*form, m_editor);
    follow(form);
    auto* map = new LoopMapView(m_editor);
    connect(map, &LoopMapView::pointedAt, this, &SidePanel::rangePointedAt);
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setSpacing(6);
    column->addWidget(new CandidateStrip(m_editor));
    column->addWidget(form);
    column->addSpacing(2);
    column->addWidget(makeLabel(tr("Loop map"), "heading"));
    column->addWidget(map, 1);
    return page;
}

}  // namespace cw
