#include "widgets/storyboard/scene/scene_commands.h"

#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/common/theme.h"
#include "widgets/storyboard/director.h"
#include "widgets/storyboard/scene/layer_form.h"

#include <QActionGroup>
#include <QFileDialog>
#include <QMenu>

namespace cw::staging {
namespace {

using Kind = SceneLayer::Kind;

bool always() {
    return true;
}

/// A menu would take an ampersand for the mark of a key.
QString asItIs(QString name) {
    return name.replace('&', "&&");
}

}  // namespace

SceneCommands::SceneCommands(Stagehand& hand, QWidget& page)
    : tools(new QActionGroup(this)), m_hand(hand), m_page(page) {
    addMenus();
    addTools();
    addTransport();
    addKeying();
    addLayering();
    addChoosing();
    connect(&hand, &Stagehand::changed, this, &SceneCommands::refresh);
    connect(&hand, &Stagehand::frameChanged, this, &SceneCommands::refresh);
    refresh();
}

QAction* SceneCommands::add(const char* id, const QString& text, const QString& icon, const QList<QKeySequence>& keys,
                            const std::function<bool()>& applies, const std::function<void()>& act) {
    QAction* action = makeAction(id, text, icon, keys, &m_page);
    if (act) connect(action, &QAction::triggered, this, act);
    m_actions.append({action, applies});
    return action;
}

QList<QAction*> SceneCommands::all() const {
    QList<QAction*> actions;
    for (const auto& each : m_actions) actions.append(each.first);
    return actions;
}

void SceneCommands::refresh() {
    for (const auto& [action, applies] : std::as_const(m_actions))
        action->setEnabled((m_hand.hasScene() || action == previousShot || action == nextShot) && applies());
    if (!m_hand.hasScene()) stop();
    if (m_hand.hasScene() && !tools->checkedAction()->isEnabled()) tools->actions().first()->trigger();
}

void SceneCommands::addMenus() {
    addScenery = add("", Stagehand::tr("Add scenery"), "scenery", {}, always, {});
    auto* pictures = new QMenu(&m_page);
    addScenery->setMenu(pictures);
    connect(pictures, &QMenu::aboutToShow, this, [this, pictures] {
        Session& session = m_hand.director.session;
        pictures->clear();
        pictures->addAction(Stagehand::tr("From a picture or a Tiled map…"), this, &SceneCommands::askForScenery);
        pictures->addSeparator();
        for (const Asset& asset : session.assets())
            if (asset.frameCount == 1)
                pictures->addAction(QPixmap::fromImage(session.thumbnail(asset.id)), asItIs(asset.name), this,
                                    [this, id = asset.id] { m_hand.addScenery({id}, true); });
    });

    addSprite = add("", Stagehand::tr("Add a sprite"), "sprite", {}, always, {});
    auto* sprites = new QMenu(&m_page);
    addSprite->setMenu(sprites);
    connect(sprites, &QMenu::aboutToShow, this, [this, sprites] {
        Session& session = m_hand.director.session;
        sprites->clear();
        for (const auto& [label, id] : spritesOf(session.project()))
            sprites->addAction(QPixmap::fromImage(session.thumbnail(id)), asItIs(label), this, [this, &session, id] {
                const QString name = session.project().character(session.project().animation(id)->character)->name;
                const QString layer = nextLayerId(m_hand.scene());
                m_hand.apply(Stagehand::tr("Add a sprite"),
                             withSprite(m_hand.scene(), name, id, m_hand.frame(), m_hand.director.board().nativeSize));
                m_hand.choose(layer);
            });
        if (sprites->isEmpty())
            sprites->addAction(Stagehand::tr("The project has no animation yet"))->setEnabled(false);
    });
}

void SceneCommands::askForScenery() {
    auto* dialog = new QFileDialog(
        m_page.window(), Stagehand::tr("Add scenery"), {},
        Stagehand::tr(
            "Pictures and Tiled maps (*.png *.jpg *.jpeg *.webp *.bmp *.gif *.aseprite *.ase *.tmx *.tmj *.json)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this,
            [this](const QStringList& paths) { m_hand.addScenery(paths, false); });
    dialog->open();
}

void SceneCommands::addTools() {
    const auto hasTiles = [this] { return m_hand.isLayer(Kind::Tiles); };
    const auto hasSprite = [this] { return m_hand.isLayer(Kind::Sprite); };
    for (QAction* tool :
         {add("scene.move", Stagehand::tr("Move"), "tool-move", {Qt::Key_V}, always, {}),
          add("scene.walk", Stagehand::tr("Walk to a place"), "walk", {Qt::Key_W}, hasSprite, {}),
          add("scene.camera", Stagehand::tr("Pan the camera"), "camera", {Qt::Key_C}, always, {}),
          add("scene.pencil", Stagehand::tr("Paint tiles"), "tool-pencil", {Qt::Key_B}, hasTiles, {}),
          add("scene.eraser", Stagehand::tr("Erase tiles"), "tool-eraser", {Qt::Key_E}, hasTiles, {}),
          add("scene.bucket", Stagehand::tr("Fill with tiles"), "tool-fill", {Qt::Key_G}, hasTiles, {})})
        tools->addAction(tool)->setCheckable(true);
    tools->actions().first()->setChecked(true);
}

void SceneCommands::addTransport() {
    const auto goTo = [this](auto frame) {
        return [this, frame] {
            stop();
            m_hand.setFrame(frame());
        };
    };
    const auto inShot = [this](int frame) { return std::clamp(frame, m_hand.shown().first, m_hand.shown().end - 1); };
    const auto keyBy = [this](int side) {
        QList<SceneKey> keys = m_hand.keys();
        keys.removeIf([&](const SceneKey& key) { return (key.frame - m_hand.frame()) * side <= 0; });
        return keys.isEmpty() ? m_hand.frame() : side > 0 ? keys.first().frame : keys.last().frame;
    };
    QAction* play = add("scene.play", Stagehand::tr("Play the shot"), "play", {Qt::Key_Space}, always, [this] {
        if (m_player.isPlaying()) return stop();
        // The player keeps the time, and the scene is drawn for each of its cells.
        const Cell frame{.picture = {}, .duration = m_hand.director.film().timeOf(1)};
        const int from = m_hand.director.frameInShot();
        m_player.setAnimation({.cells = QList<Cell>(m_hand.shown().length(), frame), .loops = true});
        m_player.showCell(from);
        m_player.setPlaying(true);
    });
    connect(&m_player, &Player::cellChanged, this, [this, inShot](int cell) {
        if (m_player.isPlaying()) m_hand.setFrame(inShot(m_hand.shown().first + cell));
    });
    connect(&m_player, &Player::playingChanged, play,
            [play](bool plays) { play->setIcon(themeIcon(plays ? "pause" : "play")); });
    connect(&m_hand.director, &Director::selectionChanged, this, &SceneCommands::stop);
    transport = {add("scene.previous", Stagehand::tr("Previous frame"), "previous", {Qt::Key_Left}, always,
                     goTo([=, this] { return inShot(m_hand.frame() - 1); })),
                 play, add("scene.next", Stagehand::tr("Next frame"), "next", {Qt::Key_Right}, always, goTo([=, this] {
                               return inShot(m_hand.frame() + 1);
                           }))};
    add("scene.first", Stagehand::tr("First frame"), {}, {Qt::Key_Home}, always,
        goTo([this] { return m_hand.shown().first; }));
    add("scene.last", Stagehand::tr("Last frame"), {}, {Qt::Key_End}, always,
        goTo([this] { return m_hand.shown().end - 1; }));
    add("scene.previousKey", Stagehand::tr("Previous key"), {}, {Qt::Key_Comma}, always,
        goTo([keyBy] { return keyBy(-1); }));
    add("scene.nextKey", Stagehand::tr("Next key"), {}, {Qt::Key_Period}, always, goTo([keyBy] { return keyBy(1); }));
}

void SceneCommands::addKeying() {
    const auto isOnKey = [this] { return std::ranges::count(m_hand.keys(), m_hand.frame(), &SceneKey::frame) > 0; };
    keying = {add("scene.key", Stagehand::tr("Add a key"), "key-add", {Qt::Key_K}, std::not_fn(isOnKey),
                  [this] {
                      m_hand.apply(Stagehand::tr("Add a key"),
                                   withSceneKey(m_hand.scene(), m_hand.chosen(), keyAt(m_hand.keys(), m_hand.frame())));
                  }),
              add(
                  "scene.unkey", Stagehand::tr("Delete the key"), "key-remove", {Qt::Key_Delete},
                  [this, isOnKey] { return isOnKey() && m_hand.keys().size() > 1; },
                  [this] {
                      m_hand.apply(Stagehand::tr("Delete a key"),
                                   withoutSceneKey(m_hand.scene(), m_hand.chosen(), m_hand.frame()));
                  })};
    const auto addNudge = [this](const char* id, const QString& text, Qt::Key key, QPoint way) {
        add(id, text, {}, {Qt::SHIFT | key}, always, [this, way] {
            m_hand.apply(Stagehand::tr("Nudge"), withMoveAt(m_hand.scene(), m_hand.chosen(), m_hand.frame(), way));
        });
    };
    addNudge("scene.left", Stagehand::tr("Nudge left"), Qt::Key_Left, {-1, 0});
    addNudge("scene.right", Stagehand::tr("Nudge right"), Qt::Key_Right, {1, 0});
    addNudge("scene.up", Stagehand::tr("Nudge up"), Qt::Key_Up, {0, -1});
    addNudge("scene.down", Stagehand::tr("Nudge down"), Qt::Key_Down, {0, 1});
    follow = add(
        "scene.follow", Stagehand::tr("Camera follows from here"), {}, {},
        [this] { return m_hand.layer() && m_hand.keys().last().frame > m_hand.frame(); },
        [this] {
            m_hand.apply(
                Stagehand::tr("Follow with the camera"),
                withCameraFollowing(m_hand.scene(), m_hand.chosen(), m_hand.frame(), m_hand.keys().last().frame));
        });
}

void SceneCommands::addChoosing() {
    add("scene.above", Stagehand::tr("Choose the lane above"), {}, {Qt::Key_Up}, always,
        [this] { m_hand.chooseBy(-1); });
    add("scene.below", Stagehand::tr("Choose the lane below"), {}, {Qt::Key_Down}, always,
        [this] { m_hand.chooseBy(1); });
    const auto addStep = [this](const char* id, const QString& text, const char* icon, Qt::Key key, int side) {
        const auto goal = [&director = m_hand.director, side] {
            return director.board().shots.value(director.currentIndex() + side).id;
        };
        return add(
            id, text, icon, {key}, [goal] { return !goal().isEmpty(); },
            [this, goal] { m_hand.director.select({goal()}); });
    };
    previousShot = addStep("scene.previousShot", Stagehand::tr("Previous shot"), "nudge-left", Qt::Key_PageUp, -1);
    nextShot = addStep("scene.nextShot", Stagehand::tr("Next shot"), "nudge-right", Qt::Key_PageDown, 1);
}

void SceneCommands::addLayering() {
    const auto hasLayer = [this] { return m_hand.layer() != nullptr; };
    const auto index = [this] { return int(m_hand.layer() - m_hand.scene().layers.constData()); };
    const auto reorder = [this, index](int steps) {
        return [this, index, steps] {
            m_hand.apply(Stagehand::tr("Reorder layers"),
                         withLayerMoved(m_hand.scene(), m_hand.chosen(), index() + steps));
        };
    };
    layering = {
        add(
            "scene.forward", Stagehand::tr("Bring forward"), "nudge-up", {Qt::CTRL | Qt::Key_Up},
            [=, this] { return hasLayer() && index() + 1 < m_hand.scene().layers.size(); }, reorder(1)),
        add(
            "scene.back", Stagehand::tr("Send back"), "nudge-down", {Qt::CTRL | Qt::Key_Down},
            [=] { return hasLayer() && index() > 0; }, reorder(-1)),
        add("scene.duplicate", Stagehand::tr("Duplicate the layer"), "duplicate", {Qt::CTRL | Qt::Key_D}, hasLayer,
            [this, index] {
                const QString copy = nextLayerId(m_hand.scene());
                m_hand.apply(Stagehand::tr("Duplicate a layer"),
                             withLayer(m_hand.scene(), *m_hand.layer(), index() + 1));
                m_hand.choose(copy);
            }),
        add("scene.remove", Stagehand::tr("Delete the layer"), "close", {Qt::SHIFT | Qt::Key_Delete}, hasLayer,
            [this] { m_hand.apply(Stagehand::tr("Delete a layer"), withoutLayer(m_hand.scene(), m_hand.chosen())); })};
}

}  // namespace cw::staging
