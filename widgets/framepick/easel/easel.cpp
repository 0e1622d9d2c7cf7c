#include "widgets/framepick/easel/easel.h"

#include "widgets/common/canvas/canvas.h"
#include "widgets/common/canvas/underlay_button.h"
#include "widgets/common/canvas/zoom_button.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/common/sprite_view.h"
#include "widgets/framepick/easel/sight_bar.h"
#include "widgets/framepick/easel/sight_drawing.h"
#include "widgets/framepick/easel/tool_box.h"
#include "widgets/framepick/easel/tool_options.h"
#include "widgets/framepick/easel/touch_up_commands.h"
#include "widgets/framepick/worded_button.h"

#include <QGridLayout>
#include <QMenu>
#include <QToolBar>

namespace cw {
namespace {

/// The view is fitted again only when one of these changes, so that it holds still through other edits.
struct Framing {
    QString animation;
    QSize frameSize;
    FrameRange range;
    Layer::Space space{};
    int height = 0;
    bool isPlaced = false;

    bool operator==(const Framing&) const = default;
};

}  // namespace

struct Easel::Parts {
    explicit Parts(Editor& owner) : editor(owner) {}

    Editor& editor;
    Sight sight{editor};
    UnderlayButton underlay;
    Canvas canvas{
        [this](QPainter& painter, const Lens& lens) { drawSight(painter, lens, sight, underlay.underlay()); }};
    ZoomButton zoom{canvas};
    ToolBox tools{sight, canvas};
    ToolOptions options{tools, editor};
    SightBar sightBar{sight};
    TouchUpCommands commands{sight, canvas};
    Framing framing;
    bool wasPixelArt = false;
    bool isSubjectRough = false;  // it was guessed before the cells were drawn
    QTransform sourceToArt;       // as last shown
};

Easel::Easel(Editor& editor, SpriteView& preview, QAction* cutByModel) : m_parts(std::make_unique<Parts>(editor)) {
    Parts& parts = *m_parts;
    arrange();
    addAdvice(cutByModel);
    parts.canvas.setAccessibleName(tr("Canvas"));
    setFocusProxy(&parts.canvas);
    for (QAction* action : viewActions() + toolActions())
        if (action) addAction(action);

    connect(&parts.sight, &Sight::changed, &parts.canvas, qOverload<>(&QWidget::update));
    connect(&parts.sight, &Sight::changed, this, &Easel::frameSubject);
    connect(&editor, &Editor::settled, this, &Easel::frameSubject);
    connect(&editor, &Editor::changed, this, [this, &parts] {
        const bool isPixelArt = parts.sight.isPixelArt();
        if (!std::exchange(parts.wasPixelArt, isPixelArt) && isPixelArt) showFinalPixels();
    });
    connect(&parts.zoom, &ZoomButton::aboutToFit, this, [&parts] { parts.canvas.setSubject(parts.sight.subject()); });
    connect(&parts.options, &ToolOptions::entered, &parts.canvas, qOverload<>(&QWidget::setFocus));
    connect(&parts.underlay, &UnderlayButton::failed, &editor.session(), &Session::report);
    connect(&parts.underlay, &UnderlayButton::changed, &preview, [&parts, &preview] {
        preview.setUnderlay(parts.underlay.underlay());
        parts.canvas.update();
    });
    frameSubject();
}

Easel::~Easel() = default;

Canvas& Easel::canvas() const {
    return m_parts->canvas;
}

void Easel::showFinalPixels() {
    Sight::Choices choices = m_parts->sight.choices();
    choices.isFinal = true;
    choices.view = Sight::View::Cutout;
    m_parts->sight.choose(choices);
}

void Easel::arrange() {
    Parts& parts = *m_parts;
    auto* strip = new QToolBar(tr("Tools"));
    strip->setAccessibleName(tr("Tools"));
    strip->setOrientation(Qt::Vertical);
    strip->setIconSize({20, 20});
    strip->setStyleSheet("QToolBar { border: none; padding: 0; spacing: 0; }");
    for (QAction* action : parts.tools.actions()) {
        if (action)
            strip->addAction(action);
        else
            strip->addSeparator();
    }
    QFrame* rail = makeFrame("rail");
    (new QVBoxLayout(rail))->addWidget(strip);
    rail->layout()->setContentsMargins(3, 3, 3, 0);

    QFrame* bar = makeFrame("top");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(8, 3, 6, 3);
    row->setSpacing(2);
    // The options give way in a narrow window, and never make it wider.
    parts.options.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    row->addWidget(&parts.options, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{&parts.sightBar, &parts.underlay, &parts.zoom})
        row->addWidget(part);
    row->addSpacing(6);
    row->addWidget(makeToolButton(parts.commands.sendAction()));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(rail, 0, 0, 2, 1);
    grid->addWidget(bar, 0, 1);
    grid->addWidget(&parts.canvas, 1, 1);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(1, 1);
}

void Easel::addAdvice(QAction* cutByModel) {
    constexpr int adviceWidth = 230;  // clear of a character in the middle
    Parts& parts = *m_parts;
    QFrame* card = makeFrame("card");
    QLabel* advice = makeLabel({});
    advice->setWordWrap(true);
    QPushButton* offer = makeWordedButton(cutByModel, tr("Or let a model do it…"));
    auto* column = new QVBoxLayout(card);
    column->addWidget(advice);
    column->addWidget(offer);
    card->setParent(&parts.canvas);
    card->hide();
    const auto follow = [&parts, card, advice, offer] {
        const QString text = parts.tools.advice();
        const bool offers = parts.editor.needsStrokes() && offer->isEnabled();
        if (text == advice->text() && offers != offer->isHidden()) return;
        advice->setText(text);
        offer->setVisible(offers);
        card->setAttribute(Qt::WA_TransparentForMouseEvents, !offers);
        card->layout()->invalidate();
        card->setGeometry(10, 10, adviceWidth, card->heightForWidth(adviceWidth));
        card->setVisible(!text.isEmpty());
    };
    connect(&parts.tools, &ToolBox::changed, card, follow);
    connect(cutByModel, &QAction::changed, card, follow);
}

void Easel::frameSubject() {
    Parts& parts = *m_parts;
    const Editor& editor = parts.editor;
    const Framing framing{editor.entry().id,   editor.frameSize(),     editor.recipe().action.range,
                          parts.sight.space(), editor.recipe().height, parts.sight.isPlaced()};
    const Framing before = std::exchange(parts.framing, framing);
    const QTransform was = std::exchange(parts.sourceToArt, parts.sight.toArt(Layer::Space::Source));
    const bool isOther = before.animation != framing.animation || before.frameSize != framing.frameSize ||
                         before.isPlaced != framing.isPlaced;
    const bool hasOtherScale = before.space != framing.space || before.height != framing.height;
    if (isOther)
        parts.canvas.fit();
    else if (hasOtherScale)
        parts.canvas.carryView(was.inverted() * parts.sourceToArt);
    if (isOther || hasOtherScale || (editor.isSettled() && (parts.isSubjectRough || before != framing)))
        parts.canvas.setSubject(parts.sight.subject());
    parts.isSubjectRough = !editor.isSettled() && (parts.isSubjectRough || before != framing);
}

QList<QAction*> Easel::viewActions() const {
    return m_parts->sightBar.menuActions() +
           QList<QAction*>{nullptr, m_parts->underlay.menu()->menuAction(), m_parts->zoom.menu()->menuAction()};
}

QList<QAction*> Easel::toolActions() const {
    return m_parts->tools.actions() + QList<QAction*>{nullptr, m_parts->options.menuAction(), nullptr} +
           m_parts->commands.actions();
}

void Easel::saveLayout(QSettings& settings) const {
    m_parts->sightBar.save(settings);
    m_parts->underlay.save(settings);
    m_parts->options.save(settings);
}

void Easel::restoreLayout(const QSettings& settings) {
    m_parts->sightBar.restore(settings);
    m_parts->underlay.restore(settings);
    m_parts->options.restore(settings);
}

}  // namespace cw
