#include "core/media/clip.h"
#include "core/sprite/paint/lasso.h"
#include "core/sprite/paint/paint.h"
#include "core/sprite/paint/shapes.h"
#include "widgets/common/canvas/brush_path.h"
#include "widgets/common/canvas/canvas.h"
#include "widgets/common/canvas/drawing.h"
#include "widgets/common/canvas/zoom_button.h"
#include "widgets/common/controls.h"
#include "widgets/common/field_spin_box.h"
#include "widgets/common/question.h"
#include "widgets/common/session.h"
#include "widgets/common/style/palette_popup.h"
#include "widgets/common/theme.h"
#include "widgets/storyboard/director.h"
#include "widgets/storyboard/plan/plan_dialogs.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QColorDialog>
#include <QCoreApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QPainterPath>
#include <QtMath>

namespace cw {
namespace {

constexpr QRgb paper = 0xffffffff;
constexpr int paperWidth = 960;             // px; enough for a video model to start from
constexpr qsizetype undoBytes = 256 << 20;  // a hundred strokes and more on fresh paper

/// Greys for the drawing, and a few colours for arrows and light.
Colours sketchColours() {
    return {0xff1c1c22, 0xff55565e, 0xff8e9098, 0xffc9cbd1, paper,      0xffd9433b, 0xfff29441, 0xfff3d35b,
            0xff5aa85f, 0xff2f6b4f, 0xff7cc4e8, 0xff3a6fc4, 0xff26305c, 0xff8a5bb8, 0xff7a5236, 0xffe8c4a0};
}

class SketchPad : public QDialog, private CanvasTool {
    Q_DECLARE_TR_FUNCTIONS(cw::SketchPad)
public:
    SketchPad(Director& director, QWidget& parent, std::function<void(const QImage&)> keep)
        : QDialog(&parent), m_keep(std::move(keep)), m_offered(sketchColours()),
          m_canvas(new Canvas([this](QPainter& painter, const Lens& lens) { drawPaper(painter, lens); })) {
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(tr("Sketch shot %1").arg(director.currentIndex() + 1));
        const StyleBible& bible = director.session.project().bible;
        if (bible.style.isPixelArt && !bible.palette.colours.isEmpty()) m_offered = bible.palette.colours;
        m_canvas->setAccessibleName(tr("Paper"));

        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(makeTools());
        column->addWidget(m_canvas, 1);
        column->addWidget(makeFoot(director.currentShot()->action.simplified()));
        constexpr QSize roomy(1060, 700), windowLeft(40, 40);
        resize(roomy.boundedTo(parent.window()->size() - windowLeft));
        m_canvas->setFocus();
        setInk(*std::ranges::min_element(m_offered, {}, [](QRgb colour) { return qGray(colour); }));
        connect(&director.session, &Session::projectReplaced, this, [this] { QDialog::reject(); });
        load(director);
        refresh();
    }

    ~SketchPad() override { m_canvas->setTool(nullptr); }

    void reject() override {
        if (m_canvas->isToolDown() || !m_move.outline.isEmpty()) return deselect();
        if (m_undone.isEmpty() && !m_hasForgotten) return QDialog::reject();
        ask(*this, windowTitle(), tr("Keep the sketch as this shot's panel?"),
            {{tr("Keep it"), QMessageBox::AcceptRole, [this] { accept(); }},
             {tr("Discard it"), QMessageBox::DestructiveRole, [this] { QDialog::reject(); }}});
    }

    void accept() override {
        if (!m_undone.isEmpty() || m_hasForgotten) m_keep(m_picture);
        QDialog::accept();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
            QDialog::keyPressEvent(event);
        else if (m_canvas->hasFocus() && !m_canvas->isToolDown())
            accept();
    }

private:
    template <class Work>
    QAction* addCommand(QBoxLayout& row, const QString& text, const QString& icon, const QList<QKeySequence>& keys,
                        Work work) {
        QAction* action = makeAction("", text, icon, keys, this);
        connect(action, &QAction::triggered, this, work);
        addAction(action);
        if (!icon.isEmpty()) row.addWidget(makeToolButton(action));
        return action;
    }

    QWidget* makeTools() {
        constexpr int apart = 14;
        QFrame* bar = makeFrame("top");
        auto* row = new QHBoxLayout(bar);
        row->setContentsMargins(8, 4, 8, 4);
        row->setSpacing(3);
        const auto addTool = [&, group = new QActionGroup(this)](const QString& text, const char* icon, Qt::Key key) {
            QAction* tool = group->addAction(addCommand(*row, text, icon, {key}, [this] { deselect(); }));
            tool->setCheckable(true);
            return tool;
        };
        addTool(tr("Pencil"), "tool-pencil", Qt::Key_B)->setChecked(true);
        m_eraser = addTool(tr("Eraser"), "tool-eraser", Qt::Key_E);
        m_fill = addTool(tr("Fill"), "tool-fill", Qt::Key_G);
        m_picker = addTool(tr("Pick a colour"), "tool-picker", Qt::Key_C);
        m_lasso = addTool(tr("Lasso: draw round a part, then drag it"), "tool-lasso", Qt::Key_Q);
        row->addSpacing(apart);
        m_colour = addCommand(*row, tr("Paint colour"), "tint", {}, [this] { offerColours(); });
        m_swatch = row->itemAt(row->count() - 1)->widget();
        m_size->setAccessibleName(tr("Brush size"));
        m_size->setToolTip(tr("Brush size ([ and ])"));
        m_size->setSuffix(tr(" px"));
        // Later, or the same Enter would close the pad.
        connect(m_size, &FieldSpinBox::entered, m_canvas, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
        row->addWidget(m_size);
        addCommand(*row, {}, {}, {Qt::Key_BracketLeft}, [this] { m_size->stepDown(); });
        addCommand(*row, {}, {}, {Qt::Key_BracketRight}, [this] { m_size->stepUp(); });
        row->addSpacing(apart);
        m_onion = addCommand(*row, tr("Show the shot before"), "onion-skin", {Qt::Key_O}, [this] { refresh(); });
        m_onion->setCheckable(true);
        addCommand(*row, tr("Clear the paper"), "clear-jobs", {}, [this] {
            QImage blank = m_picture;
            blank.fill(paper);
            commit(blank);
        });
        row->addSpacing(apart);
        row->addWidget(
            makeShortLabel(tr("Shift draws a line, Alt picks a colour, and the right button erases."), "muted"), 1);
        m_undo = addCommand(*row, tr("Undo"), "undo", {Qt::CTRL | Qt::Key_Z}, [this] { turn(m_undone, m_redone); });
        m_redo = addCommand(*row, tr("Redo"), "redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
                            [this] { turn(m_redone, m_undone); });
        row->addWidget(new ZoomButton(*m_canvas));
        return bar;
    }

    QWidget* makeFoot(const QString& action) {
        QFrame* foot = makeFrame("bottom");
        auto* row = new QHBoxLayout(foot);
        row->setContentsMargins(12, 8, 12, 8);
        row->addWidget(makeShortLabel(action), 1);
        row->addWidget(makeButton(addCommand(*row, tr("Cancel"), {}, {}, [this] { reject(); })));
        row->addWidget(makeButton(addCommand(*row, tr("Use as the panel"), {}, {}, [this] { accept(); }), "primary"));
        return foot;
    }

    /// The shot's panel or fresh paper, and the last that was seen before it.
    void load(Director& director) {
        const QSize native = director.board().nativeSize;
        const int times = director.session.project().bible.style.isPixelArt
                              ? 1
                              : std::max(1, paperWidth / std::max(native.width(), native.height()));
        const auto work = [film = director.film(), index = director.currentIndex(), fresh = native * times,
                           path = director.session.pathOf(director.currentShot()->panel)](const Job& job) {
            const bool hasPanel = !film.board().shots[index].panel.isEmpty();
            const QImage panel = hasPanel ? Clip(path, 0).frame(0).picture() : QImage();
            QImage picture(hasPanel ? panel.size() : fresh, QImage::Format_ARGB32);
            picture.fill(paper);
            QPainter(&picture).drawImage(0, 0, panel);
            const StoryShot before = film.board().shots.value(index - 1);
            const bool isSeen = before.isComposed || !before.take.isEmpty() || !before.panel.isEmpty();
            return std::pair(picture,
                             isSeen ? film.shotPicture(index - 1, before.frames - 1, picture.size(), job) : QImage());
        };
        connect(&m_loader, &JobRunner::failed, this, [this, &session = director.session](const Error& error) {
            session.report(error);
            QDialog::reject();
        });
        m_loader.start({}, work, [this](const std::pair<QImage, QImage>& pictures) {
            constexpr int linesAcross = 240;
            std::tie(m_picture, m_before) = pictures;
            m_size->setValue(std::max(1, m_picture.width() / linesAcross));
            m_canvas->setSubject(m_picture.rect());
            m_canvas->setTool(this);
            refresh();
        });
    }

    void offerColours() {
        auto* popup = new PalettePopup(m_offered, m_ink, *this);
        connect(popup, &PalettePopup::picked, this, &SketchPad::setInk);
        connect(popup, &PalettePopup::otherWanted, this, [this] {
            auto* dialog = new QColorDialog(QColor(m_ink), this);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            connect(dialog, &QColorDialog::colorSelected, this, [this](const QColor& colour) { setInk(colour.rgb()); });
            dialog->open();
        });
        popup->move(m_swatch->mapToGlobal(m_swatch->rect().bottomLeft()));
        popup->show();
    }

    void setInk(QRgb colour) {
        m_ink = colour;
        m_colour->setIcon(swatchOf(QColor(colour)));
    }

    void drawPaper(QPainter& painter, const Lens& lens) const {
        constexpr double onionOpacity = 0.25;
        painter.fillRect(lens.area, colours().hover);  // white paper must show in the light theme too
        for (const Patch& part : {Patch{m_picture, {}}, m_draft})
            if (!part.picture.isNull())
                drawArt(painter, lens, part.picture, QTransform::fromTranslate(part.place.x(), part.place.y()));
        if (m_onion->isChecked()) drawArt(painter, lens, m_before, {}, {.opacity = onionOpacity});
    }

    void refresh() {
        m_undo->setEnabled(!m_undone.isEmpty());
        m_redo->setEnabled(!m_redone.isEmpty());
        m_onion->setEnabled(!m_before.isNull());
        m_canvas->update();
    }

    void commit(const QImage& next) {
        if (next != m_picture) {
            m_undone.append(std::exchange(m_picture, next));
            m_redone.clear();
        }
        if (m_undone.size() > 1 && m_undone.size() * m_picture.sizeInBytes() > undoBytes) {
            m_undone.removeFirst();
            m_hasForgotten = true;
        }
        refresh();
    }

    void deselect() {
        m_canvas->abandon();
        abandon();
    }

    void turn(QList<QImage>& from, QList<QImage>& to) {
        deselect();
        to.append(std::exchange(m_picture, from.takeLast()));
        refresh();
    }

    [[nodiscard]] static QPoint pixelUnder(const Pointer& pointer) {
        return {qFloor(pointer.at.x()), qFloor(pointer.at.y())};
    }
    /// An eraser as thin as the pencil would be no use.
    [[nodiscard]] int tipSize(bool erases) const { return m_size->value() * (erases && m_size->value() > 1 ? 4 : 1); }

    void press(const Pointer& pointer) override {
        constexpr int fillTolerance = 24;  // levels
        m_picks = m_picker->isChecked() || pointer.modifiers.testFlag(Qt::AltModifier);
        m_erases = m_eraser->isChecked() || pointer.isSecondary;
        if (m_picks) return drag(pointer);
        if (m_lasso->isChecked()) {
            m_grip =
                m_move.outline.containsPoint(pointer.at, Qt::OddEvenFill) ? std::optional(pointer.at) : std::nullopt;
            if (!m_grip) m_move = {{pointer.at}};
        } else if (!m_fill->isChecked()) {
            m_path.begin(pixelUnder(pointer), pointer);
            showStroke();
        } else if (m_picture.rect().contains(pixelUnder(pointer))) {
            m_draft = fillPaint({m_picture, {}}, {pixelUnder(pointer), fillTolerance, m_erases ? paper : m_ink});
        }
    }

    void drag(const Pointer& pointer) override {
        const QPoint pixel = pixelUnder(pointer);
        if (m_picks) {
            if (m_picture.rect().contains(pixel)) setInk(m_picture.pixel(pixel));
        } else if (m_lasso->isChecked()) {
            m_grip ? showMove((pointer.at - *m_grip).toPoint()) : m_move.outline.append(pointer.at);
        } else if (!m_fill->isChecked() && m_path.extend(pixel, pointer)) {
            showStroke();
        }
    }

    /// Paper fills the hole, and what leaves the sheet is cut off.
    void showMove(QPoint shift) {
        m_move.shift = shift;
        const Patch whole{m_picture, {}}, moved = painted(whole, lassoPaint(whole, m_move, Turning::Nearest));
        m_draft = whole;
        m_draft.picture.fill(paper);
        QPainter(&m_draft.picture).drawImage(moved.place, moved.picture);
    }

    void showStroke() {
        m_draft = strokePaint(m_path.points(), tipSize(m_erases), m_erases ? paper : m_ink, m_picture.rect());
        m_canvas->update();
    }

    void release() override {
        if (!m_draft.picture.isNull()) commit(painted({m_picture, {}}, std::exchange(m_draft, {})).picture);
        m_move = {m_move.outline.translated(m_move.shift)};
    }

    void abandon() override {
        m_draft = {};
        m_move = {};
        m_canvas->update();
    }

    void paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const override {
        QPainterPath shape;
        shape.addPolygon(m_move.outline.translated(m_move.shift));
        shape.closeSubpath();
        drawOutline(painter, lens, shape, colours().accent, Qt::DashLine);
        if (!pointer || m_fill->isChecked() || m_picker->isChecked() || m_lasso->isChecked()) return;
        drawBrushOutline(painter, lens, *pointer,
                         {pixelUnder(*pointer), tipSize(m_eraser->isChecked()), m_picture.rect()});
    }

    std::function<void(const QImage&)> m_keep;
    Colours m_offered;
    Canvas* m_canvas;
    FieldSpinBox* m_size = new FieldSpinBox({"brushSize", "PX", "", 1, 99});
    QAction *m_eraser = nullptr, *m_fill = nullptr, *m_picker = nullptr, *m_colour = nullptr, *m_onion = nullptr;
    QAction *m_lasso = nullptr, *m_undo = nullptr, *m_redo = nullptr;
    QWidget* m_swatch = nullptr;
    QImage m_picture, m_before;
    QList<QImage> m_undone, m_redone;  // what undo and redo would bring back, the next last
    Patch m_draft;
    BrushPath m_path;
    LassoMove m_move;
    std::optional<QPointF> m_grip;  // where the lasso's part was taken hold of
    QRgb m_ink = 0;
    bool m_picks = false, m_erases = false;  // this drag
    bool m_hasForgotten = false;             // strokes that can no longer be undone
    JobRunner m_loader;
};

}  // namespace

void askForSketch(Director& director, QWidget& parent, const std::function<void(const QImage&)>& keep) {
    if (director.currentShot()) (new SketchPad(director, parent, keep))->open();
}

}  // namespace cw
