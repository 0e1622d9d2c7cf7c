#include "widgets/generate/puppet/puppet_parts.h"

#include "core/ops/puppet/project/puppet_sight.h"
#include "core/rig/markers/marker_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/job_card.h"
#include "widgets/common/notice.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/theme.h"
#include "widgets/common/time_ruler.h"
#include "widgets/common/viewport/tools/marker_tool.h"
#include "widgets/generate/puppet/figure_canvas.h"
#include "widgets/generate/puppet/puppet_editor.h"
#include "widgets/generate/puppet/puppet_follower.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QPainter>

namespace cw {
namespace {

/// `area` with room round it, as a share of its longer side.
QRectF withRoom(const QRectF& area, double share) {
    const double room = share * std::max(area.width(), area.height());
    return area.adjusted(-room, -room, room, room);
}

/// Fills `view` with a canvas over a bar, whose row it gives.
QHBoxLayout* arrangeView(QWidget& view, FigureCanvas& canvas) {
    constexpr int barHeight = 40;
    QFrame* bar = makeFrame("bottom");
    bar->setFixedHeight(barHeight);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(8, 1, 6, 0);
    row->setSpacing(4);
    QAction* fit = makeAction("", QCoreApplication::translate("cw::PuppetView", "Zoom to fit"), "viewport-frame",
                              {Qt::CTRL | Qt::Key_0}, &view);
    QObject::connect(fit, &QAction::triggered, &canvas, &FigureCanvas::showAll);
    addLocalActions(canvas, {fit});
    row->addWidget(makeToolButton(fit));
    auto* column = new QVBoxLayout(&view);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(&canvas, 1);
    column->addWidget(bar);
    view.setFocusProxy(&canvas);
    view.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    return row;
}

/// Turns a marker tool's drags and nudges into gestures.
class JointHand : public QObject {
public:
    /// `by` is how far the joint is from where `grasp` was called, in the picture's px. A null one puts it back.
    using Move = std::function<void(const QString& joint, QPointF by, int gesture, Qt::KeyboardModifiers)>;

    JointHand(PuppetEditor& editor, MarkerTool& tool, const std::function<void()>& grasp, const Move& move)
        : QObject(&tool), m_tool(tool) {
        connect(&tool, &MarkerTool::began, this, [this, &editor, grasp](const QString& joint) {
            grasp();
            m_from = placeOf(joint);
            m_gesture = editor.session.newGesture();
            m_nudged.clear();
        });
        connect(&tool, &MarkerTool::moved, this,
                [this, move](const QString& joint, QVector3D place, QVector3D, Qt::KeyboardModifiers modifiers) {
                    move(joint, FigureCanvas::flatOf(place - m_from), m_gesture, modifiers);
                });
        connect(&tool, &MarkerTool::cancelled, this,
                [this, move](const QString& joint) { move(joint, {}, m_gesture, {}); });
        connect(&tool, &MarkerTool::nudged, this, [this, &editor, grasp, move](const QString& joint, QVector3D place) {
            if (std::exchange(m_nudged, joint) != joint) m_gesture = editor.session.newGesture();
            grasp();
            move(joint, FigureCanvas::flatOf(place - placeOf(joint)), m_gesture, {});
        });
    }

private:
    [[nodiscard]] QVector3D placeOf(const QString& joint) const {
        return std::ranges::find(m_tool.pins(), joint, &MarkerPin::name)->place;
    }

    const MarkerTool& m_tool;
    QVector3D m_from;
    QString m_nudged;
    int m_gesture = -1;
};

/// Paints which part the pixels belong to. The right button takes up the part under it.
class PartBrush : public CanvasTool {
    Q_DECLARE_TR_FUNCTIONS(cw::PartBrush)
public:
    PartBrush(PuppetEditor& editor, const FigureCanvas& canvas) : m_editor(editor), m_canvas(canvas) {}

    void press(const Pointer& pointer) override {
        if (!pointer.isSecondary) {
            m_stroke = {m_editor.brushPart(), radius(), {placeOf(pointer)}};
            return;
        }
        const PartMap& map = m_editor.shown()->parts;
        const QPoint place = placeOf(pointer).toPoint();
        if (map.parts.rect().contains(place)) m_editor.setBrush(map.at(place.x(), place.y()), m_editor.brushSize());
    }

    void drag(const Pointer& pointer) override {
        constexpr double leastStep = 0.25;  // radii; closer points would only swell the project
        if (m_stroke && QLineF(m_stroke->path.last(), placeOf(pointer)).length() >= leastStep * m_stroke->radius)
            m_stroke->path.append(placeOf(pointer));
    }

    void release() override {
        if (!m_stroke) return;
        PuppetRecipe recipe = m_editor.entry().recipe;
        recipe.strokes.append(*std::exchange(m_stroke, std::nullopt));
        const PuppetPart part = recipe.strokes.last().part;
        m_editor.setRecipe(part == PuppetPart::Nothing ? tr("Erase from the puppet")
                                                       : tr("Paint: %1").arg(QLocale().toLower(labelOf(part))),
                           recipe);
    }

    void abandon() override { m_stroke.reset(); }

    void paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const override {
        constexpr int wetAlpha = 170;
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        // A stroke stays wet until the parts have caught up with it.
        QList<PartStroke> wet = m_editor.entry().recipe.strokes.mid(m_editor.shown()->recipe.strokes.size());
        if (m_stroke) wet.append(*m_stroke);
        for (const PartStroke& stroke : std::as_const(wet)) {
            QColor colour(colourOf(stroke.part));
            colour.setAlpha(wetAlpha);
            const double width = 2 * stroke.radius * m_canvas.magnification();
            const QPolygonF path = m_canvas.toScreen().map(stroke.path);
            painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            path.size() == 1 ? painter.drawPoint(path.first()) : painter.drawPolyline(path);
        }
        if (pointer) {
            const QPointF middle = lens.toScreen().map(pointer->at);
            const double reach = radius() * m_canvas.magnification();
            painter.setPen(QPen(QColor::fromRgba(viewing::inkShade), 3 * lens.ratio));
            painter.drawEllipse(middle, reach, reach);
            painter.setPen(QPen(QColor(colourOf(m_editor.brushPart())), 1.5 * lens.ratio));
            painter.drawEllipse(middle, reach, reach);
        }
        painter.restore();
    }

private:
    [[nodiscard]] float radius() const {
        return std::max(0.5F, float(m_editor.brushSize() * m_editor.shown()->ready.box.height()) / 200);
    }

    /// To a quarter of a px, which is short to write.
    [[nodiscard]] QPointF placeOf(const Pointer& pointer) const {
        return QPointF((m_canvas.pointOf(pointer) * 4).toPoint()) / 4;
    }

    PuppetEditor& m_editor;
    const FigureCanvas& m_canvas;
    std::optional<PartStroke> m_stroke;
};

class PuppetPicture : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::PuppetPicture)
public:
    explicit PuppetPicture(PuppetEditor& editor)
        : m_editor(editor), m_canvas(new FigureCanvas([this](QPainter& painter, const Lens&) { draw(painter); })),
          m_brush(editor, *m_canvas) {
        m_canvas->setAccessibleName(tr("Picture"));
        arrangeView(*this, *m_canvas)->insertWidget(0, m_hint, 1);
        new JointHand(
            editor, m_canvas->markers(), [this] { m_grasped = m_editor.entry().recipe; },
            std::bind_front(&PuppetPicture::moveJoint, this));
        connect(&editor, &PuppetEditor::changed, this, &PuppetPicture::refresh);
        connect(&editor, &PuppetEditor::previewChanged, this, &PuppetPicture::refresh);
    }

private:
    void draw(QPainter& painter) const {
        if (const ShownPuppet* shown = m_editor.shown()) {
            const bool isTinted = m_editor.tab() == PuppetTab::Parts && !shown->tinted.isNull();
            m_canvas->draw(painter, isTinted ? shown->tinted : shown->cutout, shown->ready.box);
        }
    }

    void moveJoint(const QString& joint, QPointF by, int gesture, Qt::KeyboardModifiers modifiers) {
        PuppetRecipe recipe = m_grasped;
        const auto move = [&](const QString& name, QPointF step) {
            const QPointF to = m_grasped.markers.value(name).toPointF() + step;
            const QRectF reach = m_canvas->figure();  // beyond it, a joint would be lost from view
            recipe = withJointAt(
                recipe, name,
                {std::clamp(to.x(), reach.left(), reach.right()), std::clamp(to.y(), reach.top(), reach.bottom())});
        };
        // From the side, a pair moves together.
        const QPointF mirrored(recipe.view == PuppetRecipe::View::Front ? -by.x() : by.x(), by.y());
        if (!by.isNull() && modifiers.testFlag(Qt::ShiftModifier)) move(mirrorMarkerName(joint), mirrored);
        if (!by.isNull()) move(joint, by);
        m_editor.setRecipe(tr("Move the %1").arg(QLocale().toLower(markerLabel(joint))), recipe, gesture);
    }

    void refresh() {
        constexpr double room = 0.06;
        const ShownPuppet* shown = m_editor.shown();
        const bool paints = m_editor.tab() == PuppetTab::Parts, canEdit = shown && !m_editor.session.isReadOnly();
        shown ? m_canvas->setFigure(withRoom(shown->ready.box, room), shown->grain()) : m_canvas->showAll();
        m_canvas->showJoints(m_editor.entry().recipe.markers, m_editor.entry().recipe);
        m_canvas->useTool(canEdit && !paints, canEdit ? &m_brush : nullptr);
        m_hint->setText(paints ? tr("Paint what each part takes with it")
                               : tr("Drag a joint; with Shift, its twin too"));
    }

    PuppetEditor& m_editor;
    FigureCanvas* m_canvas;
    PartBrush m_brush;
    QLabel* m_hint = makeShortLabel({}, "muted");
    PuppetRecipe m_grasped;
};

class PuppetPreview : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::PuppetPreview)
public:
    explicit PuppetPreview(PuppetEditor& editor)
        : m_editor(editor), m_canvas(new FigureCanvas([this](QPainter& painter, const Lens&) { draw(painter); })) {
        m_canvas->setAccessibleName(tr("Preview"));
        m_ruler->setAccessibleName(tr("Frames"));
        QHBoxLayout* bar = arrangeView(*this, *m_canvas);
        bar->insertWidget(0, makeToolButton(m_play));
        bar->insertWidget(1, m_ruler, 1);
        addCards();
        addTransport();
        new JointHand(
            editor, m_canvas->markers(),
            [this] {
                m_editor.setPlaying(false);
                m_grasped = m_editor.clip().move.keys;
            },
            std::bind_front(&PuppetPreview::keyJoint, this));
        connect(&editor, &PuppetEditor::changed, this, &PuppetPreview::refresh);
        connect(&editor, &PuppetEditor::previewChanged, this, &PuppetPreview::frame);
        connect(&editor.follower, &PuppetFollower::stateChanged, this, &PuppetPreview::refresh);
        connect(&editor.player, &Player::cellChanged, this, &PuppetPreview::showMoment);
        connect(m_canvas, &Canvas::toolDownChanged, this, &PuppetPreview::frame);
        connect(m_canvas, &FigureCanvas::magnificationChanged, this, [this] {
            if (const ShownPuppet* shown = m_editor.shown())
                m_editor.setPreviewHeight(shown->ready.box.height() * m_canvas->magnification());
        });
    }

private:
    void addCards() {
        auto* inner = new QVBoxLayout(m_card);
        inner->addWidget(m_words);
        inner->addWidget(m_again, 0, Qt::AlignRight);
        m_card->setCursor(Qt::ArrowCursor);
        connect(m_again, &QPushButton::clicked, this, [this] {
            m_editor.tryAgain();
            m_editor.follower.retry();
        });
        auto* cards = new QVBoxLayout(m_canvas);
        cards->addWidget(m_card);
        cards->addStretch();
        for (JobRunner* runner : {&m_editor.worker(), &m_editor.ghostWorker(), &m_editor.follower.runner()})
            cards->addWidget(new JobCard(*runner), 0, Qt::AlignRight);
    }

    void addTransport() {
        Player& player = m_editor.player;
        const auto show = [this, &player](int frame) {
            m_editor.setPlaying(false);
            player.showCell(frame);
        };
        const auto offerStep = [&](const char* id, const QString& text, Qt::Key key, int by) {
            QAction* step = makeAction(id, text, {}, {key}, this);
            connect(step, &QAction::triggered, this, [show, &player, by] { show(player.cell() + by); });
            addAction(step);
        };
        offerStep("puppet.previous", tr("Previous frame"), Qt::Key_PageUp, -1);
        offerStep("puppet.next", tr("Next frame"), Qt::Key_PageDown, 1);
        addAction(m_play);
        connect(m_ruler, &TimeRuler::scrubbed, this, show);
        connect(m_play, &QAction::triggered, this, [this, &player] { m_editor.setPlaying(!player.isPlaying()); });
        connect(&player, &Player::playingChanged, this,
                [this](bool isPlaying) { m_play->setIcon(themeIcon(isPlaying ? "pause" : "play")); });
    }

    void draw(QPainter& painter) const {
        constexpr double ghostOpacity = 0.6, overGhost = 0.7;
        const PuppetBeat* beat = m_editor.beat();
        if (!beat) return;
        const ShownPuppet& shown = *m_editor.shown();
        const double ground = std::round(m_canvas->toScreen().map(shown.act.pivot).y());
        painter.fillRect(QRectF(0, ground, m_canvas->lens().area.width(), 1), colours().guide);
        if (const Animation& frames = m_editor.ghost(); !frames.cells.isEmpty() && m_editor.tab() == PuppetTab::Pose) {
            const PuppetGhost ghost = m_editor.clip().ghost;
            const QImage& picture = frames.cells[ghostCellAt(frames, ghost, beat->share)].picture;
            QRect box = picture.rect().translated(-frames.pivot);
            if (ghost.isMirrored) box.moveLeft(-box.left() - box.width());
            painter.setOpacity(ghostOpacity);
            m_canvas->draw(painter, ghost.isMirrored ? picture.transformed(QTransform::fromScale(-1, 1)) : picture,
                           shown.areaOf(box, PuppetEditor::ghostHeight));
            painter.setOpacity(overGhost);
        }
        const auto& [picture, area] = shown.frames[m_editor.player.cell()];
        m_canvas->draw(painter, picture, area);
        painter.setOpacity(1);
    }

    void keyJoint(const QString& joint, QPointF by, int gesture, Qt::KeyboardModifiers) {
        const PuppetBeat* beat = m_editor.beat();
        if (!beat) return;
        const QPointF before =
            m_grasped.contains(joint) ? shiftAt(m_grasped[joint], beat->share, m_editor.shown()->act.loops) : QPointF();
        m_editor.setKeys(tr("Pose the %1").arg(QLocale().toLower(markerLabel(joint))),
                         by.isNull() ? m_grasped : withJointKey(m_grasped, joint, {beat->share, before + by}), gesture);
    }

    /// While one motion is worked on the view only grows, and never under a drag, so that the figure holds still.
    void frame() {
        constexpr double room = 0.06;
        const ShownPuppet* shown = m_editor.shown();
        if (!shown) {
            m_framed.clear();
            m_canvas->showAll();  // for the next puppet
        }
        if (!shown || m_canvas->isToolDown()) return;
        QRectF reach = shown->ready.box;
        for (const ShownPuppet::Frame& each : shown->frames) reach |= each.area;
        if (std::exchange(m_framed, shown->clip) != shown->clip)
            m_canvas->setFigure(withRoom(reach, room), shown->grain());
        else if (!m_canvas->figure().contains(reach))
            m_canvas->setFigure(m_canvas->figure() | withRoom(reach, room), shown->grain());
    }

    void showMoment() {
        const PuppetBeat* beat = m_editor.beat();
        const bool isPosing = beat && m_editor.tab() == PuppetTab::Pose && !m_editor.session.isReadOnly();
        if (isPosing) m_canvas->showJoints(beat->joints, m_editor.entry().recipe);
        m_canvas->useTool(isPosing);
        m_ruler->setPlayhead(m_editor.player.cell());
    }

    void refresh() {
        const QList<PuppetBeat> beats = m_editor.shown() ? m_editor.shown()->act.beats : QList<PuppetBeat>();
        const JointKeys keys = m_editor.clip().move.keys;
        QList<int> keyed;
        for (int index = 0; index < beats.size(); ++index)
            if (withoutKeysAt(keys, beats[index].share) != keys) keyed.append(index);
        m_ruler->setFrameCount(int(beats.size()));
        m_ruler->setMarks(keyed);
        m_play->setEnabled(!beats.isEmpty());
        showMoment();

        const std::optional<Error> trouble = m_editor.trouble();
        const bool isBehind = m_editor.follower.hasGivenUp();
        m_words->setText(trouble    ? breakable(m_editor.session.inArtistsWords(*trouble).message())
                         : isBehind ? tr("Not all of the library's animations have followed the puppet.")
                         : m_editor.clip().id.isEmpty() ? tr("Add a motion to see it move.")
                                                        : QString());
        m_again->setVisible(trouble || isBehind);
        m_card->setVisible(!m_words->text().isEmpty());
    }

    PuppetEditor& m_editor;
    FigureCanvas* m_canvas;
    QAction* m_play = makeAction("puppet.play", tr("Play or pause"), "play", {Qt::Key_Space}, this);
    TimeRuler* m_ruler = new TimeRuler;
    QFrame* m_card = makeFrame("card");
    QLabel* m_words = makeParagraph({}, "");
    QPushButton* m_again = new QPushButton(tr("Try again"));
    QString m_framed;  // the motion that the view was fitted to
    JointKeys m_grasped;
};

}  // namespace

QWidget* makePuppetPicture(PuppetEditor& editor) {
    return new PuppetPicture(editor);
}

QWidget* makePuppetPreview(PuppetEditor& editor) {
    return new PuppetPreview(editor);
}

}  // namespace cw
