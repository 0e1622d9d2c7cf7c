#include "widgets/common/viewport/viewport_bar.h"

#include "widgets/common/controls.h"
#include "widgets/common/view_bar.h"
#include "widgets/common/viewport/viewport.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QMenu>

namespace cw {
namespace {

constexpr double orbitStep = 15;  // degrees
constexpr double panStep = 40;    // logical px
constexpr float zoomStep = 1.25F;

/// Makes a viewport's commands, and puts them in a menu.
struct CommandMaker {
    Viewport& viewport;
    QMenu& menu;
    QByteArray idPrefix;

    QAction* offer(const char* id, const QString& text, const QString& icon, const QList<QKeySequence>& keys,
                   const std::function<void()>& work) const {
        QAction* action = makeAction(QByteArray(idPrefix + "viewport." + id).constData(), text, icon, keys, &menu);
        QObject::connect(action, &QAction::triggered, &viewport, [view = &viewport, work] {
            if (!view->isToolDown()) work();
        });
        const auto enable = [action, view = &viewport] { action->setEnabled(view->fault().isEmpty()); };
        QObject::connect(&viewport, &Viewport::failed, action, enable);
        QObject::connect(&viewport, &Viewport::caughtUp, action, enable);
        menu.addAction(action);
        viewport.addAction(action);
        return action;
    }

    /// The action is ticked whenever `isOn` holds.
    QAction* tick(QAction* action, const std::function<bool()>& isOn) const {
        const auto follow = [action, isOn] { action->setChecked(isOn()); };
        action->setCheckable(true);
        follow();
        QObject::connect(&viewport, &Viewport::lookChanged, action, follow);
        QObject::connect(&viewport, &Viewport::vantageChanged, action, follow);
        QObject::connect(action, &QAction::triggered, action, follow);
        return action;
    }
};

void offerMoves(const CommandMaker& maker) {
    Viewport* view = &maker.viewport;
    const auto orbit = [&](const char* id, const QString& text, Qt::Key key, QPointF way) {
        maker.offer(id, text, {}, {key}, [view, way] { view->orbit(way * orbitStep); });
    };
    const auto pan = [&](const char* id, const QString& text, Qt::Key key, QPointF way) {
        maker.offer(id, text, {}, {Qt::CTRL | key},
                    [view, way] { view->setVantage(view->vantage().panned(way * panStep)); });
    };
    maker.offer("zoom-in", ViewportBar::tr("Zoom &in"), {}, {Qt::Key_Plus, Qt::Key_Equal},
                [view] { view->zoomBy(zoomStep); });
    maker.offer("zoom-out", ViewportBar::tr("Zoom &out"), {}, {Qt::Key_Minus}, [view] { view->zoomBy(1 / zoomStep); });
    maker.menu.addSeparator();
    orbit("orbit-left", ViewportBar::tr("Orbit left"), Qt::Key_4, {-1, 0});
    orbit("orbit-right", ViewportBar::tr("Orbit right"), Qt::Key_6, {1, 0});
    orbit("orbit-up", ViewportBar::tr("Orbit up"), Qt::Key_8, {0, 1});
    orbit("orbit-down", ViewportBar::tr("Orbit down"), Qt::Key_2, {0, -1});
    maker.menu.addSeparator();
    pan("pan-left", ViewportBar::tr("Pan left"), Qt::Key_Left, {1, 0});
    pan("pan-right", ViewportBar::tr("Pan right"), Qt::Key_Right, {-1, 0});
    pan("pan-up", ViewportBar::tr("Pan up"), Qt::Key_Up, {0, 1});
    pan("pan-down", ViewportBar::tr("Pan down"), Qt::Key_Down, {0, -1});
}

void lookFromBehind(Viewport& view) {
    Vantage vantage = view.vantage();
    const bool isUpright = std::abs(vantage.pitch) < 90;
    vantage = vantage.orbited(isUpright ? QPointF(180, 0) : QPointF(0, -2 * vantage.pitch));
    if (vantage.isPerspective)
        view.setVantage(vantage);
    else
        view.lookAlong({vantage.yaw, vantage.pitch});
}

}  // namespace

ViewportBar::ViewportBar(Viewport& viewport, const QByteArray& idPrefix) : m_menu(new QMenu(tr("&3D view"), this)) {
    const CommandMaker maker{viewport, *m_menu, idPrefix};
    Viewport* view = &viewport;

    auto* views = new QActionGroup(this);
    views->setExclusionPolicy(QActionGroup::ExclusionPolicy::None);  // after an orbit none may be ticked
    const auto offerView = [&](const char* id, const QString& text, Qt::Key key, Viewpoint from) {
        views->addAction(maker.tick(maker.offer(id, text, {}, {key}, [view, from] { view->lookFrom(from); }),
                                    [view, from] { return view->viewpoint() == from; }));
    };
    offerView("front", tr("&Front"), Qt::Key_1, Viewpoint::Front);
    offerView("side", tr("&Side"), Qt::Key_3, Viewpoint::Side);
    offerView("top", tr("&Top"), Qt::Key_7, Viewpoint::Top);
    views->addAction(maker.tick(maker.offer("perspective", tr("&Perspective"), {}, {Qt::Key_5},
                                            [view] { view->setPerspective(!view->vantage().isPerspective); }),
                                [view] { return view->vantage().isPerspective; }));
    maker.offer("behind", tr("From the ot&her side"), {}, {Qt::Key_9}, [view] { lookFromBehind(*view); });
    views->addAction(maker.offer("frame", tr("Frame &all"), "viewport-frame", {Qt::Key_Home, Qt::CTRL | Qt::Key_0},
                                 [view] { view->frameAll(); }));
    offerMoves({viewport, *m_menu->addMenu(tr("&Move the view")), idPrefix});
    m_row = addViewButtons(*this, *views);

    m_menu->addSeparator();
    const auto offerLook = [&](const char* id, const QString& text, Qt::Key key, MeshLook look) {
        QAction* action =
            maker.offer(id, text, QString("viewport-") + id, {Qt::SHIFT | key}, [view, look] { view->setLook(look); });
        m_row->addWidget(makeToolButton(maker.tick(action, [view, look] { return view->look() == look; })));
    };
    offerLook("textured", tr("T&extured"), Qt::Key_T, MeshLook::Textured);
    offerLook("clay", tr("&Clay"), Qt::Key_C, MeshLook::Clay);
    offerLook("wire", tr("Wi&re"), Qt::Key_W, MeshLook::Wire);
    offerLook("x-ray", tr("&X-ray"), Qt::Key_X, MeshLook::XRay);
    offerLook("weights", tr("&Weights of the chosen bone"), Qt::Key_B, MeshLook::Weights);
    offerLook("all-weights", tr("Weights of all &bones"), Qt::Key_A, MeshLook::AllWeights);

    m_menu->addSeparator();
    m_row->addSpacing(12);
    m_row->addWidget(
        makeToolButton(maker.tick(maker.offer("grid", tr("&Grid"), "viewport-grid", {Qt::SHIFT | Qt::Key_G},
                                              [view] { view->setGridShown(!view->isGridShown()); }),
                                  [view] { return view->isGridShown(); })));
    m_row->addWidget(
        makeToolButton(maker.tick(maker.offer("skeleton", tr("S&keleton"), "viewport-skeleton", {Qt::SHIFT | Qt::Key_K},
                                              [view] { view->setSkeletonShown(!view->isSkeletonShown()); }),
                                  [view] { return view->isSkeletonShown(); })));
}

}  // namespace cw
