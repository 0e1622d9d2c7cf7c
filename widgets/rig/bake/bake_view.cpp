#include "widgets/rig/bake/bake_parts.h"

#include "widgets/common/canvas/canvas.h"
#include "widgets/common/canvas/drawing.h"
#include "widgets/common/canvas/underlay_button.h"
#include "widgets/common/canvas/zoom_button.h"
#include "widgets/common/controls.h"
#include "widgets/common/job_card.h"
#include "widgets/common/notice.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/player.h"
#include "widgets/common/theme.h"
#include "widgets/rig/bake/bake_editor.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QCoreApplication>
#include <QMenu>

namespace cw {
namespace {

constexpr int gutter = 12;

/// Where the directions lie, in px of art.
struct DirectionGrid {
    QSize cell{};
    int count = 0, columns = 1;

    /// With room for a caption between the rows, at any zoom that fits a screen.
    [[nodiscard]] QSize pitch() const {
        constexpr int leastGap = 6, mostGap = 40, gapsInCell = 4;
        const int gap = std::clamp(cell.height() / gapsInCell, leastGap, mostGap);
        return cell + QSize(gap, gap);
    }
    [[nodiscard]] QSize size() const {
        return {columns * pitch().width(), (count + columns - 1) / columns * pitch().height()};
    }
    [[nodiscard]] QPoint cornerOf(int place) const {
        constexpr std::array rose{5, 2, 1, 0, 3, 6, 7, 8};  // anticlockwise from east, round an empty middle
        if (count == int(rose.size()) && columns == 3) place = rose.at(size_t(place));
        return {place % columns * pitch().width() + (pitch() - cell).width() / 2, place / columns * pitch().height()};
    }
    /// The one that can be shown largest in `room`.
    [[nodiscard]] static DirectionGrid fitting(QSize cell, int count, QSize room) {
        const auto zoomOf = [room](const DirectionGrid& grid) {
            const double zoom =
                std::min(double(room.width()) / grid.size().width(), double(room.height()) / grid.size().height());
            // Of those with the same whole zoom, a rose or full rows look tidiest.
            const bool isRose = grid.count == 8 && grid.columns == 3;
            return std::tuple(zoom >= 1 ? std::floor(zoom) : 1 / std::ceil(1 / zoom), isRose,
                              grid.count % grid.columns == 0, zoom);
        };
        DirectionGrid best{cell, count, 1};
        for (int columns = 2; columns <= count; ++columns)
            if (const DirectionGrid grid{cell, count, columns}; zoomOf(grid) > zoomOf(best)) best = grid;
        return best;
    }
};

class BakeView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::BakeView)
public:
    explicit BakeView(BakeEditor& editor)
        : m_editor(editor),
          m_canvas(new Canvas([this](QPainter& painter, const Lens& lens) { paint(painter, lens); })) {
        m_canvas->setAccessibleName(tr("Baked directions"));
        m_canvas->setFocusPolicy(Qt::StrongFocus);
        m_canvas->installEventFilter(this);
        setFocusProxy(m_canvas);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(m_canvas, 1);
        column->addWidget(makeBar());
        addCards();

        connect(&editor, &BakeEditor::previewChanged, this, &BakeView::takePreview);
        connect(&editor, &BakeEditor::changed, this, &BakeView::refresh);
        connect(&m_player, &Player::cellChanged, this, &BakeView::showFrame);
        connect(&m_player, &Player::playingChanged, this,
                [this](bool isPlaying) { m_play->setIcon(themeIcon(isPlaying ? "pause" : "play")); });
        refresh();
    }

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::Resize) layOut();
        return false;
    }

protected:
    void showEvent(QShowEvent*) override {
        m_editor.setActive(true);
        m_player.setPlaying(m_wantsPlay && !m_player.animation().cells.isEmpty());
    }
    void hideEvent(QHideEvent*) override {
        m_editor.setActive(false);
        m_player.setPlaying(false);
    }

private:
    [[nodiscard]] QWidget* makeBar() {
        const auto offer = [this](const QString& text, const QString& icon, Qt::Key key, auto work) {
            m_transport.append(makeAction("", text, icon, {key}, this));
            connect(m_transport.last(), &QAction::triggered, this, work);
            return m_transport.last();
        };
        const auto step = [this](int by) {
            m_wantsPlay = false;
            m_player.showCell(m_player.cell() + by);
        };
        offer(tr("Previous frame"), "previous", Qt::Key_Left, [step] { step(-1); });
        m_play = offer(tr("Play or pause"), "play", Qt::Key_Space,
                       [this] { m_player.setPlaying(m_wantsPlay = !m_player.isPlaying()); });
        m_play->setAutoRepeat(false);
        offer(tr("Next frame"), "next", Qt::Key_Right, [step] { step(1); });
        auto* zoom = new ZoomButton(*m_canvas);
        addLocalActions(*m_canvas, m_transport + zoom->menu()->actions());
        m_showsNormals->setFocusPolicy(Qt::TabFocus);
        connect(m_showsNormals, &QCheckBox::toggled, m_canvas, qOverload<>(&QWidget::update));
        connect(m_underlay, &UnderlayButton::changed, m_canvas, qOverload<>(&QWidget::update));
        connect(m_underlay, &UnderlayButton::failed, &m_editor.rig.session, &Session::report);

        QFrame* bar = makeFrame("bottom");
        auto* row = new QHBoxLayout(bar);
        row->setContentsMargins(6, 4, 6, 4);
        row->setSpacing(2);
        for (QAction* action : std::as_const(m_transport)) row->addWidget(makeToolButton(action));
        row->addSpacing(gutter);
        row->addWidget(m_facts, 1);
        row->addWidget(m_showsNormals);
        row->addSpacing(gutter);
        row->addWidget(m_underlay);
        row->addWidget(zoom);
        return bar;
    }

    void addCards() {
        QAction* again = makeAction("", tr("Try again"), {}, {}, this);
        connect(again, &QAction::triggered, &m_editor, &BakeEditor::tryAgain);
        m_troubleCard->setFixedWidth(cardWidth);
        auto* lines = new QVBoxLayout(m_troubleCard);
        lines->addWidget(m_troubleName);
        lines->addWidget(m_troubleWords);
        lines->addWidget(makeButton(again), 0, Qt::AlignRight);
        auto* column = new QVBoxLayout(m_canvas);
        column->setContentsMargins(gutter, gutter, gutter, gutter);
        column->addStretch();
        column->addWidget(m_troubleCard, 0, Qt::AlignHCenter);
        column->addStretch();
        column->addWidget(new JobCard(m_editor.worker()), 0, Qt::AlignLeft);
    }

    void takePreview() {
        m_player.setAnimation(m_editor.preview().colours.value(0));
        m_player.setPlaying(m_wantsPlay && isVisible() && !m_player.animation().cells.isEmpty());
        layOut();
        showFrame();
    }

    void layOut() {
        const QList<Animation>& shown = m_editor.preview().colours;
        if (shown.isEmpty()) return;
        m_grid =
            DirectionGrid::fitting(shown.first().cells.first().picture.size(), int(shown.size()), m_canvas->size());
        m_canvas->setSubject(QRectF({}, m_grid.size()));
    }

    void showFrame() {
        const Animation& animation = m_player.animation();
        m_canvas->update();
        if (animation.cells.isEmpty()) return m_facts->setText({});
        const QString size = tr("%1 × %2 px").arg(m_grid.cell.width()).arg(m_grid.cell.height());
        const QString timing =
            animation.loops ? tr("Frame %1 of %2, a loop of %L3 s, %4") : tr("Frame %1 of %2, once in %L3 s, %4");
        m_facts->setText(animation.cells.size() == 1 ? size
                                                     : timing.arg(m_player.cell() + 1)
                                                           .arg(animation.cells.size())
                                                           .arg(toSeconds(animation.length()), 0, 'f', 2)
                                                           .arg(size));
    }

    void refresh() {
        const std::optional<Error>& trouble = m_editor.trouble();
        m_troubleCard->setVisible(trouble.has_value());
        if (trouble) {
            m_troubleName->setText(breakable(shortSubject(*trouble)));
            m_troubleWords->setText(breakable(trouble->cause + ' ' + trouble->remedy));
        }
        m_showsNormals->setVisible(!m_editor.preview().normals.isEmpty());
        for (QAction* action : std::as_const(m_transport)) action->setEnabled(m_player.animation().cells.size() > 1);
    }

    void paint(QPainter& painter, const Lens& lens) const {
        const Underlay& underlay = m_underlay->underlay();
        underlay.paint(painter, lens);
        const BakePreview& preview = m_editor.preview();
        const QList<Animation>& shown =
            m_showsNormals->isChecked() && !preview.normals.isEmpty() ? preview.normals : preview.colours;
        QFont captions = font();
        captions.setPixelSize(lens.logical(11));
        painter.setFont(captions);
        painter.setPen(underlay.contrast());
        for (int place = 0; place < shown.size(); ++place) {
            const QPoint corner = m_grid.cornerOf(place);
            drawArt(painter, lens, shown[place].cells.value(m_player.cell()).picture,
                    QTransform::fromTranslate(corner.x(), corner.y()));
            const QPointF below =
                lens.toScreen().map(QPointF(corner) + QPointF(m_grid.cell.width() / 2.0, m_grid.cell.height()));
            painter.drawText(QRectF(below, QSizeF(0, 0)), Qt::AlignHCenter | Qt::AlignTop | Qt::TextDontClip,
                             preview.directions[place]);
        }
    }

    BakeEditor& m_editor;
    Canvas* m_canvas;
    UnderlayButton* m_underlay = new UnderlayButton;
    QCheckBox* m_showsNormals = new QCheckBox(tr("Show normals"));
    QLabel* m_facts = makeShortLabel({}, "muted");
    QFrame* m_troubleCard = makeFrame("card");
    QLabel *m_troubleName = makeParagraph({}, "strong"), *m_troubleWords = makeParagraph({}, "muted");
    QList<QAction*> m_transport;
    QAction* m_play = nullptr;
    DirectionGrid m_grid;
    Player m_player;
    bool m_wantsPlay = true;
};

}  // namespace

QWidget* makeBakeView(BakeEditor& editor) {
    return new BakeView(editor);
}

}  // namespace cw
