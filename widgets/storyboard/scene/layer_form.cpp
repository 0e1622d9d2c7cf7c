#include "widgets/storyboard/scene/layer_form.h"

#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/common/theme.h"
#include "widgets/storyboard/director.h"

#include <QBoxLayout>
#include <QColorDialog>
#include <QComboBox>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>

namespace cw::staging {
namespace {

using Kind = SceneLayer::Kind;

constexpr int farthest = 99'999;  // px
const FieldInfo parallaxField{
    "parallax",
    "N",
    QT_TRANSLATE_NOOP("Options",
                      "How much of the camera's move it shows: 0 for the sky, over 100 for what passes in front"),
    0,
    200,
    QT_TRANSLATE_NOOP("Options", "Parallax %")};
const FieldInfo dimmingField{
    "dimming", "N", QT_TRANSLATE_NOOP("Options", "Towards the backdrop's colour, as far things are"),
    0,         100, QT_TRANSLATE_NOOP("Options", "Dimming %")};
const FieldInfo repeatField{"repeats", "", QT_TRANSLATE_NOOP("Options", "It goes on for ever to the left and right"),
                            0,         0,  QT_TRANSLATE_NOOP("Options", "Repeat sideways")};
const FieldInfo levelField{"level", "", QT_TRANSLATE_NOOP("Options", "It shows all of a move up or down"),
                           0,       0,  QT_TRANSLATE_NOOP("Options", "Parallax only sideways")};
const FieldInfo tileField{"tile", "PX", QT_TRANSLATE_NOOP("Options", "The side of a tile"),
                          2,      256,  QT_TRANSLATE_NOOP("Options", "Tile")};
const FieldInfo xField{"x",       "PX",     QT_TRANSLATE_NOOP("Options", "From the left"),
                       -farthest, farthest, QT_TRANSLATE_NOOP("Options", "X")};
const FieldInfo yField{"y",       "PX",     QT_TRANSLATE_NOOP("Options", "From the top"),
                       -farthest, farthest, QT_TRANSLATE_NOOP("Options", "Y")};
const FieldInfo flipField{"flipped", "", QT_TRANSLATE_NOOP("Options", "Left for right"),
                          0,         0,  QT_TRANSLATE_NOOP("Options", "Flipped")};
const FieldInfo shownField{"shown", "", QT_TRANSLATE_NOOP("Options", "From this key to the next"),
                           0,       0,  QT_TRANSLATE_NOOP("Options", "Shown")};
const FieldInfo turnField{"turn",
                          "N",
                          QT_TRANSLATE_NOOP("Options", "Clockwise"),
                          0,
                          0,
                          QT_TRANSLATE_NOOP("Options", "Turn"),
                          {{"0", QT_TRANSLATE_NOOP("Options", "None")}, {"1", "90°"}, {"2", "180°"}, {"3", "270°"}}};

/// The chosen layer's picture as its tiles, of which one is in hand. Arrows choose too.
class TilePicker : public QWidget {
public:
    explicit TilePicker(Stagehand& hand) : m_hand(hand) {
        setAccessibleName(Stagehand::tr("Tiles"));
        setFocusPolicy(Qt::TabFocus);
        QList<QAction*> steps;
        for (const auto& [key, way] : {std::pair(Qt::Key_Left, QPoint(-1, 0)),
                                       {Qt::Key_Right, {1, 0}},
                                       {Qt::Key_Up, {0, -1}},
                                       {Qt::Key_Down, {0, 1}}}) {
            steps.append(makeAction("", {}, {}, {key}, this));
            connect(steps.last(), &QAction::triggered, this, [this, way] {
                pick(tileArea(picture().size(), tile(), m_hand.tile()).topLeft() +
                     QPoint(way.x() * tile().width(), way.y() * tile().height()));
            });
        }
        addLocalActions(*this, steps);
    }

    void follow() {
        setFixedHeight(std::max(1, qCeil(picture().height() * scale())));
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        const QTransform toWidget = QTransform::fromScale(scale(), scale());
        const QRectF whole = toWidget.mapRect(QRectF(picture().rect()));
        painter.fillRect(whole, colours().checkerDark);
        painter.drawImage(whole, picture());
        painter.setPen(QPen(hasFocus() ? colours().glow : colours().accent, 2));
        painter.drawRect(
            toWidget.mapRect(QRectF(tileArea(picture().size(), tile(), m_hand.tile()))).adjusted(1, 1, -1, -1));
    }
    void mousePressEvent(QMouseEvent* event) override {
        pick({int(event->position().x() / scale()), int(event->position().y() / scale())});
    }

private:
    [[nodiscard]] QImage picture() const {
        return m_hand.layer() ? m_hand.art().picture(m_hand.layer()->asset) : QImage();
    }
    [[nodiscard]] QSize tile() const { return m_hand.layer() ? m_hand.layer()->grid.tile : QSize(1, 1); }
    [[nodiscard]] double scale() const {
        constexpr double room = 284, mostZoom = 4;  // px of the side panel, less its scroll bar
        const double fits = std::min(mostZoom, room / std::max(1, picture().width()));
        return fits >= 1 ? std::floor(fits) : fits;
    }
    void pick(QPoint pixel) {
        const int columns = (picture().width() - 1) / tile().width() + 1;
        if (picture().rect().contains(pixel))
            m_hand.setTile(pixel.y() / tile().height() * columns + pixel.x() / tile().width());
    }

    Stagehand& m_hand;
};

QPushButton* buttonFor(const QString& text, const QString& tip, const std::function<void()>& act) {
    auto* button = new QPushButton(text);
    button->setToolTip(tip);
    QObject::connect(button, &QPushButton::clicked, button, act);
    return button;
}

}  // namespace

QList<std::pair<QString, QString>> spritesOf(const Project& project) {
    QList<std::pair<QString, QString>> sprites;
    for (const Character& character : project.characters)
        for (const AnimationEntry& entry : project.animations)
            if (entry.character == character.id && !entry.recipe.picks.isEmpty())
                sprites.append({QString("%1: %2").arg(character.name, entry.name), entry.id});
    return sprites;
}

LayerForm::LayerForm(Stagehand& hand, QAction* follow) : m_hand(hand) {
    (new QVBoxLayout(this))->setContentsMargins({});
    layout()->setSpacing(16);
    addLayerRows();
    addTileRows();
    addKeyRows(follow);
    addSceneRows();
    connect(&hand, &Stagehand::changed, this, &LayerForm::refresh);
    connect(&hand, &Stagehand::frameChanged, this, &LayerForm::refresh);
}

Form* LayerForm::addSection(const QString& heading, const std::function<bool()>& applies) {
    auto* form = new Form([this] { return m_hand.director.session.newGesture(); });
    form->addHeading(heading);
    layout()->addWidget(form);
    m_sections.append({form, applies});
    return form;
}

void LayerForm::refresh() {
    for (const auto& [form, applies] : std::as_const(m_sections)) {
        form->setVisible(applies());
        if (applies()) form->refresh();
    }
    for (const auto& refresher : std::as_const(m_refreshers)) refresher();
}

void LayerForm::addLayerRows() {
    Form* form = addSection(Stagehand::tr("Layer"), [this] { return m_hand.layer() != nullptr; });
    const auto layer = [this] { return m_hand.layer() ? *m_hand.layer() : SceneLayer(); };
    auto* name = new QLineEdit;
    name->setAccessibleName(Stagehand::tr("Layer name"));
    connect(name, &QLineEdit::editingFinished, this, [this, name] {
        if (!name->isModified()) return;
        name->setModified(false);
        m_hand.editLayer(Stagehand::tr("Rename a layer"),
                         [&](SceneLayer& next) { next.name = name->text().trimmed(); });
    });
    form->addRow(Stagehand::tr("Name"), name);
    QLabel* problem = makeLabel({}, "danger");
    problem->setWordWrap(true);
    form->addRow({}, problem);
    for (const auto& [field, member] :
         {std::pair(&parallaxField, &SceneLayer::parallax), {&dimmingField, &SceneLayer::dimming}})
        form->addSlider(
            *field, [layer, member] { return qRound(layer().*member * 100); },
            [this, field, member](const QVariant& value, int gesture) {
                m_hand.editLayer(
                    labelOf(*field), [&](SceneLayer& next) { next.*member = value.toDouble() / 100; }, gesture);
            });
    QList<QWidget*> forScenery;
    for (const auto& [field, member] :
         {std::pair(&repeatField, &SceneLayer::repeats), {&levelField, &SceneLayer::isLevel}})
        forScenery.append(form->addSwitch(
            *field, [layer, member] { return layer().*member; },
            [this, field, member](const QVariant& value, int) {
                m_hand.editLayer(labelOf(*field), [&](SceneLayer& next) { next.*member = value.toBool(); });
            }));
    m_refreshers.append([=, this] {
        if (!name->isModified()) name->setText(layer().name);
        problem->setText(m_hand.problem());
        form->setRowShown(*problem, !problem->text().isEmpty());
        for (const QWidget* row : forScenery) form->setRowShown(*row, !m_hand.isLayer(Kind::Sprite));
    });
}

void LayerForm::addTileRows() {
    Form* whole = addSection(Stagehand::tr("Tiles"), [this] { return m_hand.isLayer(Kind::Picture); });
    whole->addNumber(
        tileField, Stagehand::tr(" px"), [this] { return m_tileSide; },
        [this](const QVariant& value, int) { m_tileSide = value.toInt(); });
    const auto cut = [this](bool keepsLook) {
        const SceneArt art = m_hand.art();
        const QSize tile(m_tileSide, m_tileSide);
        m_hand.editLayer(Stagehand::tr("Cut into tiles"), [&](SceneLayer& layer) {
            layer = keepsLook ? cutIntoTiles(layer, art.picture(layer.asset).size(), tile)
                              : asTileSet(layer, art.size, tile);
        });
        m_hand.setTile(0);
    };
    whole->addRow({}, buttonFor(Stagehand::tr("Cut into tiles"),
                                Stagehand::tr("It looks the same, and its tiles can be painted anywhere"),
                                [cut] { cut(true); }));
    whole->addRow({}, buttonFor(Stagehand::tr("Use as a tile set"), Stagehand::tr("Start from an empty grid"),
                                [cut] { cut(false); }));

    auto* picker = new TilePicker(m_hand);
    addSection(Stagehand::tr("Tiles"), [this] { return m_hand.isLayer(Kind::Tiles); })->addRow({}, picker);
    m_refreshers.append([picker] { picker->follow(); });
}

void LayerForm::addKeyRows(QAction* follow) {
    Form* form = addSection(Stagehand::tr("At the playhead"), [] { return true; });
    const auto key = [this] { return keyAt(m_hand.keys(), m_hand.frame()); };
    const auto setter = [this](const QString& label, auto change) {
        return [this, label, change](const QVariant& value, int gesture) {
            m_hand.editKey(label, [&](SceneKey& next) { change(next, value); }, gesture);
        };
    };
    auto* animation = new QComboBox;
    animation->setAccessibleName(Stagehand::tr("Animation"));
    animation->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    guardWheel(*animation);
    connect(animation, &QComboBox::activated, this, [this, animation] {
        m_hand.editKey(Stagehand::tr("Change the animation"),
                       [&](SceneKey& next) { next.animation = animation->currentData().toString(); });
    });
    form->addRow(Stagehand::tr("Plays"), animation);
    const QString px = Stagehand::tr(" px"), move = Stagehand::tr("Move");
    form->addNumber(
        xField, px, [key] { return key().place.x(); },
        setter(move, [](SceneKey& next, const QVariant& value) { next.place.setX(value.toInt()); }));
    form->addNumber(
        yField, px, [key] { return key().place.y(); },
        setter(move, [](SceneKey& next, const QVariant& value) { next.place.setY(value.toInt()); }));
    const QList<QWidget*> forLayers{
        form->addChoice(
            turnField, [key] { return QString::number(key().quarterTurns & 3); },
            setter(labelOf(turnField),
                   [](SceneKey& next, const QVariant& value) { next.quarterTurns = value.toInt(); })),
        form->addSwitch(
            flipField, [key] { return key().isFlipped; },
            setter(labelOf(flipField), [](SceneKey& next, const QVariant& value) { next.isFlipped = value.toBool(); })),
        form->addSwitch(
            shownField, [key] { return key().isShown; },
            setter(labelOf(shownField), [](SceneKey& next, const QVariant& value) { next.isShown = value.toBool(); }))};
    QPushButton* following = makeButton(follow);
    form->addRow({}, following);
    m_refreshers.append([=, this, listed = QList<std::pair<QString, QString>>()]() mutable {
        const auto sprites = spritesOf(m_hand.director.session.project());
        if (std::exchange(listed, sprites) != sprites) {
            animation->clear();
            for (const auto& [label, id] : sprites) animation->addItem(label, id);
        }
        animation->setCurrentIndex(animation->findData(key().animation));
        form->setRowShown(*animation, m_hand.isLayer(Kind::Sprite));
        form->setRowShown(*following, m_hand.isLayer(Kind::Sprite));
        for (const QWidget* row : forLayers) form->setRowShown(*row, m_hand.layer() != nullptr);
    });
}

void LayerForm::addSceneRows() {
    QPushButton* backdrop = buttonFor({}, Stagehand::tr("The colour behind all layers"), [this] {
        auto* dialog = new QColorDialog(QColor(m_hand.scene().backdrop), this);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QColorDialog::colorSelected, this, [this](const QColor& colour) {
            PixelScene next = m_hand.scene();
            next.backdrop = colour.rgb();
            m_hand.apply(Stagehand::tr("Backdrop"), next);
        });
        dialog->open();
    });
    backdrop->setAccessibleName(Stagehand::tr("Backdrop"));
    addSection(Stagehand::tr("Scene"), [] { return true; })->addRow(Stagehand::tr("Backdrop"), backdrop);
    m_refreshers.append([this, backdrop] {
        const QColor colour(m_hand.scene().backdrop);
        if (backdrop->text() == colour.name()) return;
        QPixmap swatch(16, 16);
        swatch.fill(colour);
        backdrop->setIcon(swatch);
        backdrop->setText(colour.name());
    });
}

}  // namespace cw::staging
