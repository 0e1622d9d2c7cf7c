#include "widgets/style/pixelate/pixelate_page.h"

#include "widgets/common/canvas/canvas.h"
#include "widgets/common/canvas/underlay_button.h"
#include "widgets/common/canvas/zoom_button.h"
#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"
#include "widgets/common/session.h"
#include "widgets/common/side_layout.h"
#include "widgets/common/theme.h"
#include "widgets/common/time_ruler.h"
#include "widgets/style/pixelate/look_form.h"
#include "widgets/style/pixelate/pixel_output.h"
#include "widgets/style/pixelate/pixel_views.h"
#include "widgets/style/pixelate/size_form.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMenu>
#include <QProgressBar>
#include <QStackedLayout>
#include <QStyle>

namespace cw {

PixelatePage::PixelatePage(Session& session)
    : m_session(session), m_studio(session), m_open(makeAction("pixelate.open", tr("Open…"), {}, {}, this)),
      m_fromProject(makeAction("pixelate.from-project", tr("From the project…"), {}, {}, this)),
      m_stack(new QStackedLayout(this)) {
    m_stack->addWidget(new EmptyPage(tr("Drop a picture or clip to make it true pixel art"), {m_open, m_fromProject}));
    m_stack->addWidget(makeWorkPage());
    connect(m_open, &QAction::triggered, this, &PixelatePage::browse);
    connect(m_fromProject, &QAction::triggered, this, &PixelatePage::offerAssets);
    connect(&session, &Session::assetsChanged, this, &PixelatePage::follow);
    connect(&m_studio, &PixelStudio::changed, this, &PixelatePage::follow);
    connect(&m_studio.history(), &QUndoStack::indexChanged, this, &PixelatePage::offerHistory);
    connect(&m_studio, &PixelStudio::sourceChanged, this, [this] {
        m_stack->setCurrentIndex(m_studio.source().pixelator ? 1 : 0);
        if (isVisible()) m_stack->currentWidget()->setFocus();
    });
    follow();
}

/// The parts go before the studio that they show.
PixelatePage::~PixelatePage() {
    m_studio.history().disconnect(this);
    delete m_stack->widget(1);
}

QAction* PixelatePage::withKeys(const char* id, const QString& text, const QString& icon,
                                const QList<QKeySequence>& keys) {
    QAction* action = makeAction(id, text, icon, keys, this);
    addAction(action);
    return action;
}

QWidget* PixelatePage::makeWorkPage() {
    auto* underlay = new UnderlayButton("pixelate.");
    connect(underlay, &UnderlayButton::failed, &m_session, &Session::report);
    QAction* showsCuts = withKeys("pixelate.cuts", tr("Cuts"), {}, {Qt::Key_G});
    showsCuts->setToolTip(tr("Show where the source is cut into cells (G)"));
    showsCuts->setCheckable(true);
    showsCuts->setChecked(true);
    auto* views = new PixelViews(m_studio, *underlay, *showsCuts);

    auto* view = new QWidget;
    view->setFocusProxy(views);
    auto* column = new QVBoxLayout(view);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeBar(underlay, showsCuts, views->canvas()));
    column->addWidget(makeVerdict());
    column->addWidget(views, 1);
    column->addWidget(makeTransport());

    auto* size = new CellSizeForm(m_studio);
    auto* look = new PixelLookForm(m_studio, m_session);
    auto* output = new PixelOutput(m_studio, m_session);
    auto* settings = new QWidget;
    auto* forms = new QVBoxLayout(settings);
    forms->setContentsMargins({});
    forms->setSpacing(12);
    forms->addWidget(size);
    forms->addWidget(look);
    const auto backToView = [views] { views->setFocus(); };
    connect(size, &CellSizeForm::entered, this, backToView);
    connect(look, &PixelLookForm::entered, this, backToView);
    connect(output, &PixelOutput::entered, this, backToView);

    auto* page = new QWidget;
    arrangeWithSide(*page, view, settings, output);
    return page;
}

QWidget* PixelatePage::makeBar(UnderlayButton* underlay, QAction* showsCuts, Canvas& canvas) {
    constexpr int progressWidth = 120;
    QFrame* bar = makeFrame("top");
    QLabel* stage = makeShortLabel({}, "muted");
    stage->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* progress = new QProgressBar;
    progress->setTextVisible(false);
    progress->setFixedWidth(progressWidth);
    progress->hide();
    connect(&m_studio, &PixelStudio::progressed, bar, [stage, progress](int percent, const QString& words) {
        stage->setText(words);
        progress->setValue(percent);
        progress->setVisible(!words.isEmpty());
    });
    QToolButton* cuts = makeToolButton(showsCuts);
    cuts->setProperty("role", "toggle");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(12, 4, 8, 4);
    row->setSpacing(6);
    for (QAction* way : {m_open, m_fromProject}) row->addWidget(makeButton(way, "small"));
    row->addWidget(stage, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{progress, cuts, underlay, new ZoomButton(canvas)})
        row->addWidget(part);
    return bar;
}

QWidget* PixelatePage::makeVerdict() {
    auto* verdict = new QWidget;
    auto* column = new QVBoxLayout(verdict);
    column->setContentsMargins(12, 8, 12, 2);
    column->setSpacing(2);
    column->addWidget(m_verdict = makeShortLabel({}, "strong"));
    column->addWidget(m_advice = makeShortLabel({}, "muted"));
    return verdict;
}

QWidget* PixelatePage::makeTransport() {
    QAction* play = withKeys("pixelate.play", tr("Play or pause"), "play", {Qt::Key_Space});
    QAction* previous = withKeys("pixelate.previous", tr("Previous frame"), "previous", {Qt::Key_Left});
    QAction* next = withKeys("pixelate.next", tr("Next frame"), "next", {Qt::Key_Right});
    auto* ruler = new TimeRuler;
    ruler->setAccessibleName(tr("Frames"));
    QLabel* place = makeLabel({}, "muted");
    place->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QFrame* transport = makeFrame("bottom");
    auto* row = new QHBoxLayout(transport);
    row->setContentsMargins(8, 4, 12, 4);
    for (QAction* action : {previous, play, next}) row->addWidget(makeToolButton(action));
    row->addWidget(ruler, 1);
    row->addWidget(place);

    connect(play, &QAction::triggered, this, [this] { m_studio.setPlaying(!m_studio.isPlaying()); });
    connect(previous, &QAction::triggered, this, [this] { m_studio.showFrame(m_studio.frame() - 1); });
    connect(next, &QAction::triggered, this, [this] { m_studio.showFrame(m_studio.frame() + 1); });
    connect(ruler, &TimeRuler::scrubbed, &m_studio, &PixelStudio::showFrame);
    connect(&m_studio, &PixelStudio::sourceChanged, transport, [=, this] {
        const int count = m_studio.frameCount();
        ruler->letGo();
        ruler->setFrameCount(count);
        place->setFixedWidth(place->fontMetrics().horizontalAdvance(QString::number(count).fill('8')) + 4);
        transport->setVisible(count > 1);
    });
    connect(&m_studio, &PixelStudio::changed, transport, [this, ruler] {
        QList<int> cuts;
        if (m_studio.preview())
            for (const ShotGrid& shot : m_studio.preview()->pixelation.layout().shots.mid(1))
                cuts.append(shot.frames.first);
        ruler->setMarks(cuts);
    });
    connect(&m_studio, &PixelStudio::frameChanged, transport, [=, this, wasPlaying = false]() mutable {
        ruler->setPlayhead(m_studio.frame());
        place->setText(QString::number(m_studio.frame()));
        if (std::exchange(wasPlaying, m_studio.isPlaying()) != m_studio.isPlaying())
            play->setIcon(themeIcon(wasPlaying ? "pause" : "play"));
    });
    return transport;
}

void PixelatePage::follow() {
    m_fromProject->setEnabled(
        std::ranges::any_of(m_session.assets(), [](const Asset& asset) { return asset.frameCount > 0; }));
    QString verdict = tr("Looking for the grid…"), advice;
    if (const auto& problem = m_studio.problem()) {
        verdict = problem->cause;
        advice = problem->remedy;
    } else if (m_studio.preview()) {
        const PixelLayout& layout = m_studio.preview()->pixelation.layout();
        verdict = layout.summary();
        advice = layout.notes.join(' ');
        if (advice.isEmpty() && layout.outcome == PixelLayout::Outcome::Found)
            advice = tr("If the cuts miss the edges of its pixels, choose another size or type one.");
        if (advice.isEmpty() && layout.outcome == PixelLayout::Outcome::None)
            advice = tr("Set the height that it should have, and how many colours.");
    }
    m_verdict->setText(verdict);
    m_verdict->setProperty("role", m_studio.problem() ? "danger" : "strong");
    style()->polish(m_verdict);
    m_advice->setText(advice);
}

void PixelatePage::browse() {
    const QString path = m_studio.source().path;
    auto* dialog =
        new QFileDialog(this, tr("Open a picture or clip"), path.isEmpty() ? QDir::homePath() : QFileInfo(path).path());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters(
        {tr("Pictures and clips (%1)")
             .arg("*.png *.apng *.webp *.jpg *.jpeg *.bmp *.gif *.mp4 *.m4v *.mov *.webm *.mkv *.aseprite *.ase"),
         tr("All files (*)")});
    connect(dialog, &QFileDialog::fileSelected, &m_studio, &PixelStudio::openFile);
    dialog->open();
}

void PixelatePage::offerAssets() {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QList<Asset> assets = m_session.assets();
    for (auto asset = assets.rbegin(); asset != assets.rend(); ++asset) {
        if (asset->frameCount == 0 || m_session.isMissing(asset->id)) continue;
        menu->addAction(QPixmap::fromImage(m_session.thumbnail(asset->id)), QString(asset->name).replace('&', "&&"),
                        this, [this, chosen = *asset] { m_studio.openAsset(chosen); });
    }
    for (const QPushButton* button : findChildren<QPushButton*>())
        if (button->isVisible() && button->text() == m_fromProject->text())
            menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
}

bool PixelatePage::takeFiles(const QStringList& paths) {
    if (paths.size() == 1)
        m_studio.openFile(paths.first());
    else
        m_session.report({tr("Pixelate"), tr("It takes one picture or clip at a time."),
                          tr("Drop one file, or the folder of a numbered run.")});
    return true;
}

bool PixelatePage::takePicture(const QImage& picture) {
    m_studio.openPicture(picture);
    return true;
}

void PixelatePage::offerHistory() {
    emit historyWanted(isVisible() && m_studio.history().count() > 0 ? &m_studio.history() : nullptr);
}

void PixelatePage::showEvent(QShowEvent*) {
    m_studio.setWatched(true);
    offerHistory();
}

void PixelatePage::hideEvent(QHideEvent*) {
    m_studio.setWatched(false);
    emit historyWanted(nullptr);
}

StylePage* makePixelatePage(Session& session) {
    return new PixelatePage(session);
}

}  // namespace cw
