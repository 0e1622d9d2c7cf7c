#include "widgets/common/viewport/viewport.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/theme.h"
#include "widgets/common/viewport/drawing/frame_thread.h"
#include "widgets/common/viewport/parts/bone_shapes.h"
#include "widgets/common/viewport/parts/corner_aids.h"
#include "widgets/common/viewport/parts/gestures.h"
#include "widgets/common/viewport/parts/surface.h"

#include <QPaintEvent>
#include <QPainter>

#include <algorithm>

namespace cw {
namespace {

/// Yaw and pitch, in the order of Viewpoint.
constexpr std::array viewpointTurns{QPointF(0, 0), QPointF(90, 0), QPointF(0, 90)};
/// A three-quarter view from a little above.
constexpr Vantage firstVantage{.target = {0, 0.9F, 0}, .yaw = 25, .pitch = 12, .isPerspective = true};

}  // namespace

struct Viewport::Parts {
    explicit Parts(Viewport& owner)
        : view(owner), surface([this] { gestures.refresh(); }),
          gestures(owner, [this](QPointF place) { return showsSkeleton ? bones().boneAt(place) : -1; }) {}

    Viewport& view;
    viewing::Scene scene{.vantage = firstVantage};
    Skin skin;  // as given, which may not fit
    Skeleton skeleton;
    SkeletonPose pose;
    std::optional<Bounds> reach;
    bool showsSkeleton = true;
    bool isFitted = true;
    bool likesPerspective = true;

    int ticket = 0;      // of the last request
    bool isDue = false;  // the scene has changed since then
    bool isNewsDue = false;
    viewing::Frame shown{.vantage = firstVantage};  // without its patches
    QImage picture;
    QString fault;

    viewing::Surface surface;
    viewing::Gestures gestures;
    std::unique_ptr<viewing::FrameThread> thread;

    [[nodiscard]] bool isCaughtUp() const { return !isDue && !picture.isNull() && shown.ticket == ticket; }
    [[nodiscard]] QSize pixels() const { return (view.size() * view.devicePixelRatioF()).expandedTo({1, 1}); }

    /// What is drawn over a frame, and what the pointer finds in it, go by the frame that is on view.
    [[nodiscard]] Vantage seen() const {
        Vantage vantage = shown.vantage;
        vantage.size = view.vantage().size;
        return vantage;
    }

    [[nodiscard]] viewing::BoneShapes bones() const { return {skeleton, shown.moves, seen()}; }

    /// Changes that come together make one request.
    void touch() {
        if (!std::exchange(isDue, true)) QMetaObject::invokeMethod(&view, [this] { send(); }, Qt::QueuedConnection);
    }

    template <class Value> bool change(Value& value, const Value& next) {
        if (value == next) return false;
        value = next;
        touch();
        return true;
    }

    /// The mesh at rest, and any limb that the pose swings out of its box.
    [[nodiscard]] Bounds subject() const {
        const Bounds& rest = scene.bounds;
        const QVector3D flesh = QVector3D(1, 1, 1) * 0.03F * rest.size().length();  // round a bone's end
        QList<QVector3D> points{rest.low, rest.high};
        for (qsizetype index = 0; index < scene.moves.size(); ++index) {
            const Bone& bone = skeleton.bones[index];
            const QVector3D end = scene.moves[index].map(bone.tail);
            const bool hasSwung = bone.deforms && end.distanceToPoint(bone.tail) > flesh.x();
            if (hasSwung && boundsOf({rest.low, rest.high, end}).size() != rest.size())
                points << end - flesh << end + flesh;
        }
        return boundsOf(points);
    }

    void aim(Vantage vantage) {
        vantage.size = view.vantage().size;
        if (isFitted && !scene.mesh.positions.isEmpty()) vantage = vantage.framing(reach ? *reach : subject());
        if (change(scene.vantage, vantage)) emit view.vantageChanged();
    }

    void takePose() {
        const bool fits = !pose.isEmpty() && pose.size() == skeleton.bones.size();
        if (change(scene.moves, fits ? movesOf(skeleton, pose) : QList<QMatrix4x4>())) aim(view.vantage());
    }

    void followSurface() {
        // A stroke keeps the surface that it began on, though its weights move a posed mesh.
        if (gestures.tool() && gestures.tool()->needsSurface() && !gestures.isToolDown()) surface.follow(scene);
    }

    void send() {
        isDue = false;
        if (!view.isVisible()) return;
        scene.pixels = pixels();
        scene.isDark = currentTheme() == Theme::Dark;
        if (!thread)
            thread = std::make_unique<viewing::FrameThread>([this](const viewing::Frame& frame) { show(frame); },
                                                            [this](const QString& why) { fail(why); });
        thread->request(scene, ++ticket);
        followSurface();
    }

    void show(const viewing::Frame& frame) {
        const double ratio = view.devicePixelRatioF();
        for (const auto& [corner, patch] : frame.patches) {
            if (patch.size() == frame.pixels)
                picture = patch;
            else
                QPainter(&picture).drawImage(corner, patch);
            const QRectF area(QPointF(corner) / ratio, QSizeF(patch.size()) / ratio);
            view.update(area.toAlignedRect().adjusted(-1, -1, 1, 1));
        }
        const bool hasMoved = shown.vantage != frame.vantage || shown.moves != frame.moves;
        isNewsDue = isNewsDue || shown.ticket != frame.ticket;
        if (hasMoved || frame.patches.isEmpty() || frame.pixels != pixels() || !fault.isEmpty()) view.update();
        shown = frame;
        shown.patches.clear();
        fault.clear();
        if (gestures.tool()) gestures.tool()->setVantage(seen());
        if (hasMoved) gestures.refresh();
    }

    void fail(const QString& why) {
        gestures.abandon();
        view.unsetCursor();
        view.update();
        if (std::exchange(fault, why) != why) emit view.failed();
    }

    void paintWords(QPainter& painter, const QString& words) const {
        constexpr int widest = 420;  // logical px, for lines that are easy to read
        const int side = std::max(16, (view.width() - widest) / 2);
        painter.fillRect(view.rect(), viewing::backdropOf(currentTheme() == Theme::Dark).rim);
        painter.setPen(colours().text);
        painter.drawText(view.rect().adjusted(side, 0, -side, 0), Qt::AlignCenter | Qt::TextWordWrap, words);
    }

    void paintPicture(QPainter& painter) const {
        painter.save();
        if (picture.size() == pixels()) {
            useScreenPixels(painter);
            painter.drawImage(0, 0, picture);
        } else {  // until a frame of the new size comes
            paintWords(painter, {});
            QRectF place({}, QSizeF(picture.size()) * view.height() / picture.height());
            place.moveCenter(QRectF(view.rect()).center());
            painter.drawImage(place, picture);
        }
        painter.restore();
    }

    void paintOverlays(QPainter& painter, const QRectF& area) const {
        const Vantage vantage = seen();
        const ViewTool* tool = gestures.tool();
        const int lit = tool ? tool->litBone() : -1;
        const viewing::BoneShapes shapes = bones();
        painter.setRenderHint(QPainter::Antialiasing);
        if (showsSkeleton) shapes.paint(painter, area, scene.look, scene.bone, lit);
        if (area.intersects(viewing::compassArea(vantage))) viewing::drawCompass(painter, vantage);
        if (scene.look == MeshLook::Weights && !scene.skin.isEmpty() && area.intersects(viewing::legendArea(vantage)))
            viewing::drawLegend(painter, vantage,
                                skeleton.bones.value(scene.bone, {.name = Viewport::tr("No bone is chosen")}).name);
        if (tool) tool->paint(painter);
        if (const std::optional<QPointF> place = shapes.middleOf(lit))
            viewing::drawTag(painter, vantage.size, *place, 24, skeleton.bones[lit].name);
    }
};

Viewport::Viewport(QWidget* parent) : QWidget(parent) {
    m_parts = std::make_unique<Parts>(*this);  // not in the list above, since making it sends events here
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("3D view"));
    connect(this, &Viewport::toolDownChanged, this, [this] {
        if (isToolDown()) m_parts->isFitted = false;
        m_parts->followSurface();
    });
}

Viewport::~Viewport() {
    m_parts.reset();  // so that the events which their going sends find none
}

void Viewport::setMesh(const Mesh& mesh) {
    viewing::Scene& scene = m_parts->scene;
    if (!m_parts->change(scene.mesh, mesh)) return;
    scene.bounds = boundsOf(mesh.positions);
    setSkin(m_parts->skin);
    m_parts->aim(vantage());
}

void Viewport::setSkeleton(const Skeleton& skeleton) {
    if (std::exchange(m_parts->skeleton, skeleton) == skeleton) return;
    m_parts->takePose();
    update();
}

void Viewport::setSkin(const Skin& skin) {
    viewing::Scene& scene = m_parts->scene;
    m_parts->skin = skin;
    const Skin fitting = skin.size() == scene.mesh.positions.size() ? skin : Skin();
    if (fitting.constData() == scene.skin.constData()) return;  // their values are compared on the other thread
    scene.skin = fitting;
    m_parts->touch();
}

void Viewport::setPose(const SkeletonPose& pose) {
    m_parts->pose = pose;
    m_parts->takePose();
}

void Viewport::setBone(int bone) {
    if (m_parts->change(m_parts->scene.bone, bone)) update();
}

void Viewport::setLook(MeshLook look) {
    if (m_parts->change(m_parts->scene.look, look)) emit lookChanged();
}

MeshLook Viewport::look() const {
    return m_parts->scene.look;
}

void Viewport::setGridShown(bool isShown) {
    if (m_parts->change(m_parts->scene.showsGrid, isShown)) emit lookChanged();
}

bool Viewport::isGridShown() const {
    return m_parts->scene.showsGrid;
}

void Viewport::setSkeletonShown(bool isShown) {
    if (std::exchange(m_parts->showsSkeleton, isShown) == isShown) return;
    update();
    emit lookChanged();
}

bool Viewport::isSkeletonShown() const {
    return m_parts->showsSkeleton;
}

void Viewport::setTool(ViewTool* tool) {
    Parts* parts = m_parts.get();
    if (tool == parts->gestures.tool()) return;
    parts->gestures.setTool(tool);
    if (tool) {
        tool->setVantage(parts->seen());
        tool->setSurfaceFinder([parts](QPointF at) { return parts->surface.spotAt(parts->scene, parts->seen(), at); });
    }
    if (isVisible()) parts->followSurface();
    parts->gestures.refresh();
    update();
}

bool Viewport::isToolDown() const {
    return m_parts->gestures.isToolDown();
}

void Viewport::abandon() {
    m_parts->gestures.abandon();
}

Vantage Viewport::vantage() const {
    Vantage vantage = m_parts->scene.vantage;
    vantage.size = size().expandedTo({1, 1});
    return vantage;
}

void Viewport::setVantage(const Vantage& vantage) {
    m_parts->isFitted = false;
    m_parts->aim(vantage);
}

void Viewport::lookAlong(QPointF turn) {
    abandon();
    Vantage next = vantage();
    next.yaw = next.pitch = 0;
    next.isPerspective = false;
    m_parts->aim(next.orbited(turn));
}

void Viewport::lookFrom(Viewpoint viewpoint) {
    lookAlong(viewpointTurns[size_t(viewpoint)]);
}

std::optional<Viewpoint> Viewport::viewpoint() const {
    const Vantage now = vantage();
    const auto found = std::ranges::find(viewpointTurns, QPointF(now.yaw, now.pitch));
    if (now.isPerspective || found == viewpointTurns.end()) return {};
    return Viewpoint(found - viewpointTurns.begin());
}

void Viewport::setPerspective(bool isPerspective) {
    abandon();
    Vantage next = vantage();
    next.isPerspective = m_parts->likesPerspective = isPerspective;
    m_parts->aim(next);
}

void Viewport::orbit(QPointF degrees) {
    Vantage next = vantage().orbited(degrees);
    next.isPerspective = m_parts->likesPerspective;
    const bool wasFitted = m_parts->isFitted;
    setVantage(next);  // framing afresh at each step would make the mesh swell and shrink
    m_parts->isFitted = wasFitted;
}

void Viewport::zoomBy(float factor, std::optional<QPointF> place) {
    constexpr float closest = 0.005F, farthest = 50;  // the view's height, in sizes of the mesh
    const float measured = m_parts->scene.bounds.size().length(), meshSize = measured > 0 ? measured : 1;
    const Vantage now = vantage();
    if (!(factor > 0) || factor == 1) return;
    const float span = std::clamp(now.span / factor, closest * meshSize, farthest * meshSize);
    setVantage(now.zoomed(now.span / span, place.value_or(QRectF(rect()).center())));
}

void Viewport::frameAll() {
    m_parts->isFitted = true;
    m_parts->aim(vantage());
}

void Viewport::setReach(const std::optional<Bounds>& reach) {
    m_parts->reach = reach;
    m_parts->aim(vantage());
}

QString Viewport::fault() const {
    return m_parts->fault;
}

bool Viewport::isSettled() const {
    const Parts& parts = *m_parts;
    return !parts.fault.isEmpty() || (parts.isCaughtUp() && parts.shown.isSmooth && !parts.surface.isBusy() &&
                                      parts.scene.isDark == (currentTheme() == Theme::Dark));
}

bool Viewport::event(QEvent* event) {
    if (!m_parts) return QWidget::event(event);
    if (event->type() == QEvent::Resize) m_parts->aim(vantage());
    if (event->type() == QEvent::Show) m_parts->touch();
    if (event->type() == QEvent::Hide) abandon();
    const bool isLive = isEnabled() && m_parts->fault.isEmpty() && !m_parts->picture.isNull();
    return (isLive && m_parts->gestures.handle(*event)) || QWidget::event(event);
}

void Viewport::paintEvent(QPaintEvent* event) {
    Parts& parts = *m_parts;
    // Neither a new theme nor, in Qt 6.4, a new display ratio sends an event, but both paint again.
    if (parts.scene.pixels != parts.pixels() || parts.scene.isDark != (currentTheme() == Theme::Dark)) parts.touch();
    QPainter painter(this);
    if (!parts.fault.isEmpty() || parts.picture.isNull()) return parts.paintWords(painter, parts.fault);
    parts.paintPicture(painter);
    parts.paintOverlays(painter, event->rect());
    painter.end();
    if (parts.isCaughtUp() && std::exchange(parts.isNewsDue, false)) emit caughtUp();
}

}  // namespace cw
