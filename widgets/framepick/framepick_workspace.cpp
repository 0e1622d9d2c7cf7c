#include "widgets/framepick/framepick_workspace.h"

#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"
#include "widgets/common/job_card.h"
#include "widgets/common/notice.h"
#include "widgets/common/sprite_view.h"
#include "widgets/common/transport.h"
#include "widgets/common/view_bar.h"
#include "widgets/framepick/candidate_list.h"
#include "widgets/framepick/cell_strip.h"
#include "widgets/framepick/notes_card.h"
#include "widgets/framepick/size_form.h"

#include <QDir>
#include <QGridLayout>

namespace cw {
namespace {

constexpr int sideWidth = 280;
constexpr int previewHeight = 196;  // holds a jump at the default height
constexpr int gutter = 14;
constexpr double cuttingShare = 0.5;  // of an export's time, when the cut is not ready yet

QString summaryOf(const Animation& animation) {
    const QSize cell = animation.cells.first().picture.size();
    return FramePickWorkspace::tr("%1 × %2 px, %3 s")
        .arg(cell.width())
        .arg(cell.height())
        .arg(QLocale().toString(toSeconds(animation.length()), 'f', 2));
}

}  // namespace

FramePickWorkspace::FramePickWorkspace(const QList<QAction*>& waysToBegin)
    : m_view(new SpriteView(m_player, SpriteView::Scale::Fit)),
      m_preview(new SpriteView(m_player, SpriteView::Scale::Native)), m_notice(new Notice),
      m_export(makeAction("file.export", tr("&Export sheet…"), {}, {Qt::CTRL | Qt::Key_E}, this)) {
    setFocusPolicy(Qt::ClickFocus);  // a click on the picture takes the keys back from a field
    QWidget* stage = makeStage(waysToBegin);
    QWidget* timeline = makeTimeline();
    QWidget* side = makeSidePanel();
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(stage, 0, 0);
    grid->addWidget(timeline, 1, 0);
    grid->addWidget(side, 0, 1, 2, 1);
    grid->setRowStretch(0, 1);
    for (QWidget* part : {timeline, side}) {
        part->hide();
        connect(&m_editor, &ClipEditor::opened, part, &QWidget::show);
    }

    connect(&m_editor, &ClipEditor::cutChanged, this, [this] { m_player.setAnimation(m_editor.cut().animation); });
    connect(&m_editor, &ClipEditor::opened, this, [this] {
        m_lastPlace.name.clear();
        m_player.showCell(0);
        m_player.setPlaying(true);
        setFocus();
    });
    connect(&m_editor, &ClipEditor::changed, this, &FramePickWorkspace::refreshActions);
    connect(m_export, &QAction::triggered, this, &FramePickWorkspace::exportSheet);
    for (const JobRunner* runner : {&m_editor.runner(), &m_writer}) {
        connect(runner, &JobRunner::started, m_notice, &QWidget::hide);
        connect(runner, &JobRunner::failed, this, &FramePickWorkspace::showError);
        connect(runner, &JobRunner::started, this, &FramePickWorkspace::refreshActions);
        connect(runner, &JobRunner::finished, this, &FramePickWorkspace::refreshActions);
    }
    refreshActions();
}

FramePickWorkspace::~FramePickWorkspace() {
    // The parts hold references to the members, which would otherwise go first.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* FramePickWorkspace::makeStage(const QList<QAction*>& waysToBegin) {
    auto* empty = new EmptyPage(tr("Drop a clip, a picture or a folder of frames here to turn it into a sprite sheet."),
                                waysToBegin);
    m_view->setAccessibleName(tr("Animation"));
    m_view->hide();
    connect(&m_editor, &ClipEditor::opened, empty, &QWidget::hide);
    connect(&m_editor, &ClipEditor::opened, m_view, &QWidget::show);
    auto* notes = new NotesCard;
    connect(&m_editor, &ClipEditor::cutChanged, notes, [this, notes] { notes->setNotes(m_editor.cut().notes); });

    // Cards float in the picture's corners, so that their coming and going never changes its zoom.
    auto* top = new QHBoxLayout;
    top->addWidget(notes);
    top->addStretch(1);
    auto* news = new QVBoxLayout;
    news->addWidget(m_notice);
    for (JobRunner* runner : {&m_editor.runner(), &m_writer}) news->addWidget(new JobCard(*runner));
    auto* bottom = new QHBoxLayout;
    bottom->addStretch(1);
    bottom->addLayout(news);
    bottom->addStretch(1);
    connect(&m_editor, &ClipEditor::opened, bottom, [bottom] { bottom->setStretch(2, 0); });  // clear of the feet
    auto* cards = new QVBoxLayout;
    cards->setContentsMargins(gutter, gutter, gutter, gutter);
    cards->setSpacing(8);
    cards->addLayout(top);
    cards->addStretch(1);
    cards->addLayout(bottom);

    auto* stage = new QWidget;
    auto* layers = new QGridLayout(stage);
    layers->setContentsMargins({});
    layers->addWidget(empty, 0, 0);
    layers->addWidget(m_view, 0, 0);
    layers->addLayout(cards, 0, 0);
    return stage;
}

QWidget* FramePickWorkspace::makeTimeline() {
    auto* transport = new Transport(m_player);
    auto* viewBar = new ViewBar(*m_view, *m_preview);
    m_playActions = transport->actions();
    m_viewActions = viewBar->actions();
    auto* bars = new QHBoxLayout;
    bars->addWidget(transport);
    bars->addStretch();
    bars->addWidget(viewBar);

    QFrame* timeline = makeFrame("bottom");
    auto* column = new QVBoxLayout(timeline);
    column->setContentsMargins(10, 6, 10, 2);
    column->addLayout(bars);
    column->addWidget(new CellStrip(m_player));
    return timeline;
}

QWidget* FramePickWorkspace::makeSidePanel() {
    m_preview->setAccessibleName(tr("Preview at actual size"));
    m_preview->setFixedHeight(previewHeight);
    QLabel* summary = makeLabel({}, "muted");
    summary->setToolTip(tr("The size of one frame, and the length of the animation"));
    connect(&m_player, &Player::animationChanged, summary,
            [this, summary] { summary->setText(summaryOf(m_player.animation())); });
    auto* previewTitle = new QHBoxLayout;
    previewTitle->addWidget(makeLabel(tr("Actual size"), "heading"), 1);
    previewTitle->addWidget(summary);

    auto* candidates = new CandidateList(m_editor);
    auto* sizes = new SizeForm(m_editor);
    connect(sizes, &SizeForm::entered, this, qOverload<>(&QWidget::setFocus));
    connect(&m_editor, &ClipEditor::changed, this, [this, candidates, sizes] {
        if (!m_editor.isEditable()) setFocus();  // or Qt would hand the keyboard on to some button
        candidates->setEnabled(m_editor.isEditable());
        sizes->setEnabled(m_editor.isEditable());
    });
    QPushButton* exportButton = makeButton(m_export, "primary");
    exportButton->setMinimumHeight(40);

    QFrame* side = makeFrame("side");
    side->setFixedWidth(sideWidth);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins(gutter, gutter, gutter, 12);
    column->setSpacing(8);
    column->addLayout(previewTitle);
    column->addWidget(m_preview);
    column->addSpacing(8);
    column->addWidget(makeLabel(tr("Action"), "heading"));
    column->addWidget(candidates, 1);
    column->addSpacing(4);
    column->addWidget(makeLabel(tr("Sheet"), "heading"));
    column->addWidget(sizes);
    column->addSpacing(6);
    column->addWidget(exportButton);
    return side;
}

void FramePickWorkspace::refreshActions() {
    m_export->setEnabled(m_editor.isEditable() && !m_writer.isBusy());
    for (QAction* action : std::as_const(m_viewActions)) action->setEnabled(m_editor.hasClip());
}

void FramePickWorkspace::showError(const Error& error) {
    m_notice->showError(error);
}

SheetPlace FramePickWorkspace::suggestedPlace() const {
    SheetPlace place = m_lastPlace;
    if (place.name.isEmpty()) place.name = m_editor.cut().animation.name;
    if (place.folder.isEmpty()) {
        // Beside the clip, unless that is a place where the sheet would be lost, as it is for the sample.
        const QString beside = QFileInfo(QDir::cleanPath(QDir(m_editor.cut().source).absolutePath())).path();
        place.folder = beside.startsWith(QDir::tempPath() + '/') ? QDir::homePath() : beside;
    }
    if (QFileInfo(sheetFiles(place.folder, place.name).image) == QFileInfo(m_editor.cut().source))
        place.name += "-sheet";
    return place;
}

void FramePickWorkspace::exportSheet() {
    setFocus();  // enters a value that is still being typed
    askForSheetPlace(this, suggestedPlace(),
                     [this, cutter = m_editor.snapshot()](const SheetPlace& place) { write(cutter, place); });
}

void FramePickWorkspace::write(const std::function<Cut(const Job&)>& cutter, const SheetPlace& place) {
    const auto work = [cutter, place](const Job& job) {
        return writeSheet({cutter(job.part(0, cuttingShare))}, place.folder, place.name, job.part(cuttingShare, 1));
    };
    m_writer.start(sheetFiles(place.folder, place.name).image, work, [this, place](const SheetFiles& files) {
        m_lastPlace = place;
        m_notice->showWritten(tr("Wrote %1").arg(listFileNames({files.image, files.json})), place.folder);
    });
}

}  // namespace cw
