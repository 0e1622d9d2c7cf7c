#include "widgets/style/bible/example_view.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/player.h"
#include "widgets/common/session.h"
#include "widgets/common/style/dresser.h"
#include "widgets/common/theme.h"

#include <cmath>

namespace cw {
namespace {

constexpr int margin = 10, captionHeight = 26;  // logical px

/// Pixel art is enlarged by whole numbers only.
double zoomFor(QSize screen, QSizeF room, bool isPixelArt) {
    const double fit = std::min(room.width() / screen.width(), room.height() / screen.height());
    return fit >= 1 ? std::floor(fit) : isPixelArt ? 1 / std::ceil(1 / fit) : fit;
}

}  // namespace

ExampleView::ExampleView(Session& session) : m_session(session) {
    constexpr int leastHeight = 140;
    setAccessibleName(tr("Example"));
    setMinimumHeight(leastHeight);
    setFocusPolicy(Qt::ClickFocus);
    m_clock.start();
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &ExampleView::tick);
    connect(&m_figureDrawer, &JobRunner::finished, this, &ExampleView::follow, Qt::QueuedConnection);
    connect(&m_sceneryDrawer, &JobRunner::failed, this, [this] {
        m_backdrop = {};  // its card says why
        update();
    });
    connect(&session.dresser(), &Dresser::stateChanged, this, &ExampleView::follow);
    connect(&session, &Session::projectReplaced, this, &ExampleView::forget);
    // A lost file may be back.
    connect(&session, &Session::assetsChanged, this, [this] {
        if (m_subjects && m_figures.size() < m_subjects->size()) m_subjects.reset();
        if (m_backdrop.isNull()) m_scenery.reset();
    });
    for (const auto signal : {&Session::changed, &Session::currentAnimationChanged, &Session::assetsChanged})
        connect(&session, signal, this, &ExampleView::follow);
}

void ExampleView::forget() {
    for (JobRunner* runner : {&m_figureDrawer, &m_sceneryDrawer}) runner->abandon();
    m_subjects.reset();
    m_scenery.reset();
    m_figures.clear();
    m_backdrop = {};
}

bool ExampleView::isBusy() const {
    return m_figureDrawer.isBusy() || m_sceneryDrawer.isBusy() || m_session.dresser().isBusy() ||
           m_subjects != exampleSubjects(m_session.project(), m_session.currentAnimation(), m_session.paths());
}

void ExampleView::follow() {
    if (!isVisible() || !m_session.hasProject()) return;
    update();
    const Project& project = m_session.project();
    if (const ExampleScenery scenery = exampleScenery(project.bible, m_session.paths());
        std::exchange(m_scenery, scenery) != scenery)
        m_sceneryDrawer.start(
            {}, [scenery](const Job&) { return pictureOf(scenery); },
            [this](const QImage& picture) {
                m_backdrop = picture;
                update();
            });
    // Starting anew at each step of a slider would show nothing until it stopped.
    if (m_figureDrawer.isBusy() || m_session.dresser().isBusy()) return;
    const QList<ExampleSubject> subjects = exampleSubjects(project, m_session.currentAnimation(), m_session.paths());
    if (std::exchange(m_subjects, subjects) == subjects) return;
    m_figureDrawer.start(
        {},
        [subjects, renderer = m_session.renderer()](const Job& job) {
            return exampleFigures(subjects, *renderer, job);
        },
        [this](const QList<Animation>& drawn) {
            m_figures = drawn;
            tick();
        });
}

void ExampleView::showEvent(QShowEvent*) {
    follow();
    tick();
}

void ExampleView::hideEvent(QHideEvent*) {
    m_timer.stop();
}

void ExampleView::tick() {
    Time next = Time::max();
    m_cells.clear();
    for (const Animation& figure : std::as_const(m_figures)) {
        const PlayPosition position = positionAt(figure, std::chrono::milliseconds(m_clock.elapsed()));
        m_cells.append(position.cell);
        if (figure.cells.size() > 1) next = std::min(next, position.left);
    }
    if (next != Time::max() && isVisible()) m_timer.start(std::chrono::ceil<std::chrono::milliseconds>(next));
    update();
}

QString ExampleView::caption(double zoom) const {
    const BibleOptions& options = m_session.project().bible.options;
    const QString screen = tr("The game's screen, %1 × %2, at %3%")
                               .arg(options.screenWidth)
                               .arg(options.screenHeight)
                               .arg(qRound(100 * zoom));
    return m_figureDrawer.isBusy() || m_session.dresser().isBusy() ? tr("%1. Drawing…").arg(screen) : screen;
}

void ExampleView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), colours().well);
    const StyleBible& bible = m_session.project().bible;
    const QSize screen(bible.options.screenWidth, bible.options.screenHeight);
    const double ratio = devicePixelRatioF();
    const QRect room = rect().adjusted(margin, margin, -margin, -captionHeight);
    const double zoom = zoomFor(screen, QSizeF(room.size().expandedTo({1, 1})) * ratio, bible.style.isPixelArt);
    QRect area({}, (screen * zoom).expandedTo({1, 1}));
    area.moveCenter(room.center() * ratio);
    painter.setPen(colours().muted);
    painter.drawText(QRect(0, int(area.bottom() / ratio), width(), captionHeight), Qt::AlignCenter, caption(zoom));

    painter.save();
    useScreenPixels(painter);
    painter.setClipRect(area);
    painter.fillRect(area, colours().checkerLight);
    const Lens lens{zoom, area.topLeft(), area, ratio};
    const QList<QPoint> places = examplePlaces(m_figures, screen);
    if (m_backdrop.size() == screen)
        drawArt(painter, lens, m_backdrop, {});
    else if (!places.isEmpty())
        painter.fillRect(area.adjusted(0, int(places.first().y() * zoom), 0, 0), colours().raised);
    for (qsizetype index = 0; index < m_figures.size(); ++index) {
        const QPoint corner = places[index] - m_figures[index].pivot;
        drawArt(painter, lens, m_figures[index].cells.at(m_cells.value(index)).picture,
                QTransform::fromTranslate(corner.x(), corner.y()));
    }
    painter.restore();

    if (!m_figures.isEmpty() || !m_backdrop.isNull() || isBusy()) return;
    painter.setPen(colours().text);
    painter.drawText(
        QRectF(QPointF(area.topLeft()) / ratio, QSizeF(area.size()) / ratio).adjusted(margin, 0, -margin, 0),
        Qt::AlignCenter | Qt::TextWordWrap,
        tr("Your characters will play here, as the bible has them.\nDrop a clip or a picture."));
}

}  // namespace cw
