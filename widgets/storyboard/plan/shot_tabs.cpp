#include "core/base/size_limits.h"
#include "core/ops/story/scripting.h"
#include "core/ops/story/story_results.h"
#include "core/story/hand_edits.h"
#include "core/story/words.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/session.h"
#include "widgets/common/text_field.h"
#include "widgets/common/theme.h"
#include "widgets/storyboard/director.h"
#include "widgets/storyboard/plan/plan_dialogs.h"
#include "widgets/storyboard/plan/plan_pages.h"
#include "widgets/storyboard/plan/shot_commands.h"
#include "widgets/storyboard/plan/shot_thumbnails.h"
#include "widgets/storyboard/plan/story_text.h"
#include "widgets/storyboard/story_courier.h"
#include "widgets/storyboard/story_ordering.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QListWidget>
#include <QMenu>
#include <QTabWidget>

namespace cw {
namespace {

constexpr int sideWidth = 320, gutter = 12;

/// One tab: a form that scrolls above a foot. It is refreshed only while it shows.
class ShotTab : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::ShotTab)
public:
    ShotTab(Director& given, QWidget& keyboardHome)
        : director(given), home(keyboardHome), form(new Form([this] { return director.session.newGesture(); })) {
        auto* padded = new QWidget;
        auto* padding = new QVBoxLayout(padded);
        padding->setContentsMargins(gutter, 10, gutter, 8);
        padding->addWidget(form);
        padding->addStretch();
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(makeScrolling(padded), 1);
        connect(form, &Form::entered, &home, qOverload<>(&QWidget::setFocus));
        for (const auto signal : {&Director::changed, &Director::selectionChanged})
            connect(&director, signal, this, [this] { refresh(); });
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }
    virtual void present() {}

    void refresh() {
        if (!isVisible() || !director.currentShot()) return;
        form->refresh();
        present();
    }

    [[nodiscard]] const StoryShot& shot() const { return *director.currentShot(); }

    void editSelected(const QString& label, const std::function<void(StoryShot&)>& change, int gesture = -1) {
        Storyboard board = director.board();
        const QStringList ids = director.selection();
        const QSet<QString> selected(ids.begin(), ids.end());
        for (StoryShot& each : board.shots) {
            if (!selected.contains(each.id)) continue;
            change(each);
            each = withShot({.shots = {each}}, each).shots.first();  // held to the limits, with no search for it
        }
        director.apply(label, board, gesture);
    }

    void returnKeysFrom(const TextField* field) {
        connect(field, &TextField::entered, &home, qOverload<>(&QWidget::setFocus));
    }

    Director& director;
    QWidget& home;
    Form* form;
};

FieldInfo described(const char* label, const char* help, double least = 0, double most = 0) {
    return {"", "", help, least, most, label};
}

class PlanTab : public ShotTab {
public:
    PlanTab(ShotCommands& commands, StoryCourier& courier, QWidget& keyboardHome)
        : ShotTab(commands.director, keyboardHome) {
        form->addRow({}, m_title);
        form->addRow({}, m_stranded);
        m_action = addWords(tr("Action"), 4, [](StoryShot& edited, const QString& text) { edited.action = text; });
        m_dialogue = addWords(tr("Dialogue"), 3,
                              [](StoryShot& edited, const QString& text) { edited.dialogue = dialogueTypedAs(text); });
        m_action->setPlaceholderText(tr("What is seen"));
        m_dialogue->setPlaceholderText(tr("FOX: Who is there?"));
        form->addNumber(
            described(QT_TRANSLATE_NOOP("Options", "Length"), QT_TRANSLATE_NOOP("Options", "At the film's rate"), 1,
                      mostShotFrames),
            tr(" frames"), [this] { return shot().frames; },
            [this](const QVariant& frames, int gesture) {
                editSelected(tr("Change the length"), [&](StoryShot& each) { each.frames = frames.toInt(); }, gesture);
            },
            m_seconds);
        addChoice(&StoryShot::beat, beatChoices(), QT_TRANSLATE_NOOP("Options", "Beat"),
                  QT_TRANSLATE_NOOP("Options", "What the shot does for the story"));
        addChoice(&StoryShot::framing, framingChoices(), QT_TRANSLATE_NOOP("Options", "Framing"),
                  QT_TRANSLATE_NOOP("Options", "How near the camera is"));
        addChoice(&StoryShot::cameraMove, cameraMoveChoices(), QT_TRANSLATE_NOOP("Options", "Camera"),
                  QT_TRANSLATE_NOOP("Options", "Asked of a video model, and made over a still panel"));
        addCast();
        m_notes = addWords(tr("Notes"), 2, [](StoryShot& edited, const QString& text) { edited.notes = text; });
        form->addRow({}, makeButton(commands.rewrite, "small"));
        form->addRow({}, makeAwaitedOrders(courier, StoryTask::Rewrite));
        form->addRow({}, makeButton(commands.compose, "small"));
        QAction* uncompose = makeAction("", tr("Show its take or panel instead"), {}, {}, this);
        uncompose->setToolTip(tr("The pixel scene is kept"));
        connect(uncompose, &QAction::triggered, this, [this] {
            editSelected(tr("Put the pixel scene aside"), [](StoryShot& each) { each.isComposed = false; });
        });
        form->addRow({}, m_uncompose = makeButton(uncompose, "small"));
        connect(&director, &Director::selectionChanged, this, [this] { m_visit = director.session.newGesture(); });
    }

private:
    StoryText* addWords(const QString& name, int lines, void (*set)(StoryShot&, const QString&)) {
        auto* box = new StoryText(name, lines);
        form->addRow({}, makeLabel(name));
        form->addRow({}, box);
        connect(box, &StoryText::typed, this, [this, name, set](const QString& text) {
            director.editShot(
                tr("Change the shot: %1").arg(name), director.current(), [&](StoryShot& each) { set(each, text); },
                m_visit);
        });
        connect(box, &StoryText::left, this, [this] { m_visit = director.session.newGesture(); });
        connect(box, &StoryText::entered, &home, qOverload<>(&QWidget::setFocus));
        return box;
    }

    template <class Value>
    void addChoice(Value StoryShot::* member, std::span<const Choice> choices, const char* label, const char* help) {
        FieldInfo field = described(label, help);
        field.choices = {choices.begin(), choices.end()};
        const auto set = [this, member, choices, name = labelOf(field)](const QVariant& word, int) {
            const auto found = std::ranges::find_if(choices, [&](auto& each) { return word.toString() == each.word; });
            editSelected(tr("Change the shot: %1").arg(name),
                         [&](StoryShot& each) { each.*member = Value(found - choices.begin()); });
        };
        form->addChoice(field, [this, member, choices] { return QString(choices[size_t(shot().*member)].word); }, set);
    }

    void addCast() {
        constexpr int longest = 4000;  // characters
        const auto setCast = [this](const QStringList& names) {
            director.editShot(tr("Change the cast"), director.current(), [&](StoryShot& each) { each.cast = names; });
        };
        m_cast->setMaxLength(longest);
        m_cast->setPlaceholderText(tr("Names, with commas"));
        m_cast->setToolTip(tr("A character of the project brings its description and picture to each request"));
        connect(m_cast, &TextField::given, this, [setCast](const QString& text) {
            QStringList names;
            for (const QString& name : text.split(',')) names.append(name.simplified());
            names.removeAll(QString());
            names.removeDuplicates();
            setCast(names);
        });
        returnKeysFrom(m_cast);
        QAction* offer = m_cast->addAction(themeIcon("down"), QLineEdit::TrailingPosition);
        offer->setText(tr("Choose the cast"));
        for (QWidget* button : m_cast->findChildren<QWidget*>()) button->setAccessibleName(offer->text());
        connect(offer, &QAction::triggered, this, [this, setCast] {
            finishTyping(*window());
            auto* menu = new QMenu(this);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            QStringList names = characterNamesOf(director.session.project()) + castOf(director.board().shots);
            names.removeDuplicates();
            if (names.isEmpty()) menu->addAction(tr("There are no characters yet"))->setEnabled(false);
            for (const QString& name : std::as_const(names)) {
                QStringList others = shot().cast;
                const bool isIn = others.removeAll(name) > 0;
                QAction* member = menu->addAction(QString(name).replace('&', "&&"), this,
                                                  [=] { setCast(isIn ? others : others + QStringList(name)); });
                member->setCheckable(true);
                member->setChecked(isIn);
            }
            menu->popup(m_cast->mapToGlobal(m_cast->rect().bottomLeft()));
        });
        form->addRow(tr("Cast"), m_cast);
    }

    void present() override {
        const StoryShot& now = shot();
        const QString title = tr("Shot %1").arg(director.currentIndex() + 1);
        const qsizetype count = director.selection().size();
        m_title->setText(count == 1 ? title : tr("%1, one of %2 selected").arg(title).arg(count));
        m_stranded->setVisible(now.hasLeftScript);
        m_action->showValue(now.id, now.action);
        m_dialogue->showValue(now.id, typedDialogue(now.dialogue));
        m_notes->showValue(now.id, now.notes);
        m_cast->showValue(now.cast.join(", "));
        m_seconds->setText(storyLengthOf(now.frames, director.board().rate));
        m_uncompose->setVisible(now.isComposed);
        form->setEnabled(!director.session.isReadOnly());
    }

    QLabel *m_title = makeLabel({}, "strong"), *m_seconds = makeLabel({}, "muted");
    QLabel* m_stranded =
        makeParagraph(tr("Its passage has left the script. It was kept for the work in it."), "caution");
    StoryText *m_action = nullptr, *m_dialogue = nullptr, *m_notes = nullptr;
    TextField* m_cast = new TextField(tr("Cast"));
    QWidget* m_uncompose = nullptr;
    int m_visit = director.session.newGesture();  // one visit to a field is one undo step
};

/// A shot's panels or its takes, and the ways to more.
class FootageTab : public ShotTab {
public:
    FootageTab(ShotCommands& commands, StoryCourier& courier, StoryTask task, QWidget& keyboardHome)
        : ShotTab(commands.director, keyboardHome), m_ask{.task = task}, m_isTake(task == StoryTask::Take),
          m_pictures(director), m_list(makeNamedList(m_isTake ? tr("Takes") : tr("Panels"))),
          m_ordering(new StoryOrdering(director, task, [this] { return asked(); })) {
        form->addRow({}, m_title);
        addList();
        form->addRow({}, m_note);
        connect(m_compare, &QAction::triggered, this, [this] { showAssetsSideBySide(director, m_ask.task, *this); });
        connect(m_clear, &QAction::triggered, this,
                [this] { chooseShotAsset(director, director.current(), m_ask.task, {}); });
        m_clear->setToolTip(tr("The shot goes without. It stays in this list."));
        form->addRow({}, makeActionRow(m_isTake ? QList{commands.importTake, m_compare, m_clear}
                                                : QList{commands.sketch, commands.importPanel, m_compare, m_clear}));
        form->addRow({}, makeAwaitedOrders(courier, task));
        form->addHeading(m_isTake ? tr("Render with a video model") : tr("Generate with a picture model"));
        addAsk();
        form->addRow({}, m_ordering);
        layout()->addWidget(m_ordering->bar());
        connect(&courier, &StoryCourier::changed, this, [this] { refresh(); });
        connect(&m_pictures, &ShotThumbnails::changed, this, [this] { showPictures(); });
    }

private:
    static constexpr QSize iconSize{128, 72}, cellSize{138, 98};

    [[nodiscard]] StoryAsk asked() const {
        StoryAsk ask = m_ask;
        ask.shots = director.selection();
        return ask;
    }

    void addList() {
        m_list->setProperty("role", "choices");
        m_list->setViewMode(QListView::IconMode);
        m_list->setMovement(QListView::Static);
        m_list->setIconSize(iconSize);
        m_list->setGridSize(cellSize);
        m_list->setUniformItemSizes(true);
        m_list->setStyleSheet("QListView::item { padding: 2px; }");
        form->addRow({}, m_list);
        connect(m_list, &QListWidget::itemSelectionChanged, this, [this] {
            if (const QListWidgetItem* item = m_list->selectedItems().value(0))
                chooseShotAsset(director, director.current(), m_ask.task, m_assets.value(m_list->row(item)));
        });
        connect(m_list, &QListWidget::doubleClicked, m_compare, &QAction::trigger);
    }

    void addAsk() {
        constexpr int mostAtOnce = 8;
        if (m_isTake) {
            FieldInfo from = described(QT_TRANSLATE_NOOP("Options", "From"),
                                       QT_TRANSLATE_NOOP("Options", "What the model starts from"));
            from.choices = {{"panel", QT_TRANSLATE_NOOP("Options", "Its panel and its words")},
                            {"text", QT_TRANSLATE_NOOP("Options", "Its words alone")}};
            m_from = form->addChoice(
                from, [this] { return QString(m_ask.isFromText || !hasAnyPanel() ? "text" : "panel"); },
                [this](const QVariant& word, int) { change(m_ask.isFromText, word.toString() == "text"); });
            form->addSwitch(
                described(QT_TRANSLATE_NOOP("Options", "End on the next panel"),
                          QT_TRANSLATE_NOOP("Options", "The take's last frame is the next shot's panel")),
                [this] { return shot().endsOnNextPanel; },
                [this](const QVariant& isOn, int) {
                    editSelected(tr("Change the shot's end"),
                                 [&](StoryShot& each) { each.endsOnNextPanel = isOn.toBool(); });
                });
        }
        auto* words = new TextField(tr("More words"));
        words->setPlaceholderText(tr("Backlit, thick fog"));
        words->setToolTip(tr("Sent with the shot's action, its cast and the style bible"));
        connect(words, &TextField::given, words, &TextField::showValue);
        connect(words, &TextField::textChanged, this, [this](const QString& text) { change(m_ask.words, text); });
        returnKeysFrom(words);
        form->addRow(tr("More"), words);
        form->addNumber(
            described(QT_TRANSLATE_NOOP("Options", "How many"),
                      QT_TRANSLATE_NOOP("Options", "For each selected shot, with seeds of their own"), 1, mostAtOnce),
            {}, [this] { return m_ask.count; },
            [this](const QVariant& count, int) { change(m_ask.count, count.toInt()); });
    }

    template <class Value> void change(Value& value, const Value& next) {
        value = next;
        m_ordering->refresh();
    }

    [[nodiscard]] bool hasAnyPanel() const {
        const QStringList selection = director.selection();
        const QSet<QString> ids(selection.begin(), selection.end());
        return std::ranges::any_of(director.board().shots, [&](const StoryShot& each) {
            return !each.panel.isEmpty() && ids.contains(each.id);
        });
    }

    [[nodiscard]] QString noteOn(const StoryShot& now) const {
        if (m_assets.isEmpty())
            return m_isTake ? tr("None yet. Until there is one, the film shows the panel.")
                            : tr("None yet. Sketch one, import one, or have a model draw it.");
        if (now.isComposed) return tr("The film shows this shot's pixel scene.");
        return !m_isTake && !now.take.isEmpty() ? tr("The film shows this shot's take.") : QString();
    }

    void present() override {
        const StoryShot& now = shot();
        const int number = director.currentIndex() + 1;
        const QString chosen = m_isTake ? now.take : now.panel;
        showAssets(assetsOfShot(director.board(), now.id, m_ask.task, director.session.orders(),
                                director.session.store()->assets()),
                   chosen);
        m_title->setText((m_isTake ? tr("Takes of shot %1") : tr("Panels of shot %1")).arg(number));
        m_note->setText(noteOn(now));
        m_note->setHidden(m_note->text().isEmpty());
        m_compare->setEnabled(!m_assets.isEmpty());
        m_clear->setEnabled(!chosen.isEmpty() && !director.session.isReadOnly());
        if (m_from) m_from->setEnabled(hasAnyPanel());
        if (const qsizetype count = director.selection().size(); count > 1)
            m_ordering->setVerb((m_isTake ? tr("Render %1 shots") : tr("Generate for %1 shots")).arg(count));
        else if (m_isTake)
            m_ordering->setVerb((m_assets.isEmpty() ? tr("Render shot %1") : tr("Render shot %1 again")).arg(number));
        else
            m_ordering->setVerb(tr("Generate for shot %1").arg(number));
    }

    void showAssets(const QList<Asset>& assets, const QString& chosen) {
        constexpr qsizetype mostRows = 2;
        const QSignalBlocker quiet(m_list);
        QStringList ids;
        for (const Asset& asset : assets) ids.append(asset.id);
        if (std::exchange(m_assets, ids) != ids) {
            m_list->clear();
            QPixmap waiting(iconSize);
            waiting.fill(Qt::transparent);
            for (const Asset& asset : assets) {
                const QString name = (m_isTake ? tr("Take %1") : tr("Panel %1")).arg(m_list->count() + 1);
                (new QListWidgetItem(waiting, name, m_list))->setToolTip(plainTip(makingOf(asset)));
            }
        }
        m_list->setFixedHeight(int(std::min(mostRows, (ids.size() + 1) / 2)) * cellSize.height() + 4);
        m_list->setVisible(!ids.isEmpty());
        m_list->setCurrentRow(int(ids.indexOf(chosen)), QItemSelectionModel::ClearAndSelect);
        showPictures();
    }

    void showPictures() {
        for (int row = 0; isVisible() && row < m_assets.size(); ++row) {
            StoryShot alone;
            (m_isTake ? alone.take : alone.panel) = m_assets[row];
            const QImage picture = m_pictures.pictureOf(alone, iconSize * devicePixelRatio());
            QListWidgetItem* item = m_list->item(row);
            if (picture.isNull() || item->data(Qt::UserRole).toLongLong() == picture.cacheKey()) continue;
            QIcon icon(QPixmap::fromImage(picture));
            icon.addPixmap(QPixmap::fromImage(picture), QIcon::Selected);  // or it would be tinted
            item->setIcon(icon);
            item->setData(Qt::UserRole, picture.cacheKey());
        }
    }

    StoryAsk m_ask;
    bool m_isTake;
    ShotThumbnails m_pictures;
    QStringList m_assets;
    QListWidget* m_list;
    StoryOrdering* m_ordering;
    QLabel *m_title = makeLabel({}, "strong"), *m_note = makeParagraph({}, "muted");
    QAction* m_compare = makeAction("", tr("Compare"), {}, {}, this);
    QAction* m_clear = makeAction("", tr("Use none"), {}, {}, this);
    QWidget* m_from = nullptr;
};

class FilmTab : public ShotTab {
public:
    FilmTab(Director& given, QWidget& keyboardHome) : ShotTab(given, keyboardHome) {
        constexpr int leastSide = 16;  // px
        connect(m_title, &TextField::given, this, [this](const QString& text) {
            Storyboard board = director.board();
            board.title = text.simplified();
            director.apply(tr("Change the title"), board);
        });
        returnKeysFrom(m_title);
        form->addRow(tr("Title"), m_title);
        // Each value of one visit starts from the board before it, so that the roundings do not add up.
        const auto setRate = [this](const QVariant& rate, int gesture) {
            if (std::exchange(m_gesture, gesture) != gesture || director.board() != m_after)
                m_before = director.board();
            m_after = withStoryRate(m_before, rate.toInt());
            director.apply(tr("Change the rate"), m_after, gesture);
        };
        form->addNumber(
            described(QT_TRANSLATE_NOOP("Options", "Rate"),
                      QT_TRANSLATE_NOOP("Options", "Shots and sounds keep their time"), 1, mostStoryRate),
            tr(" fps"), [this] { return director.board().rate; }, setRate);
        form->addHeading(tr("Native size"));
        for (const bool isWidth : {true, false})
            form->addNumber(
                described(isWidth ? QT_TRANSLATE_NOOP("Options", "Width") : QT_TRANSLATE_NOOP("Options", "Height"),
                          QT_TRANSLATE_NOOP("Options", "Of pixel scenes"), leastSide, limits::clipSide),
                tr(" px"),
                [this, isWidth] {
                    return isWidth ? director.board().nativeSize.width() : director.board().nativeSize.height();
                },
                [this, isWidth](const QVariant& side, int gesture) {
                    Storyboard board = director.board();
                    (isWidth ? board.nativeSize.rwidth() : board.nativeSize.rheight()) = side.toInt();
                    director.apply(tr("Change the native size"), board, gesture);
                });
        form->addRow({}, makeParagraph(tr("Pixel scenes are composed at this size, and the whole film has its shape."),
                                       "muted"));
    }

private:
    void present() override { m_title->showValue(director.board().title); }

    TextField* m_title = new TextField(tr("Title"));
    Storyboard m_before, m_after;
    int m_gesture = -1;
};

}  // namespace

QWidget* makeShotTabs(ShotCommands& commands, StoryCourier& courier, QWidget& board) {
    auto* tabs = new QTabWidget;
    tabs->tabBar()->setAccessibleName(ShotTab::tr("Groups of settings"));
    tabs->tabBar()->setFocusPolicy(Qt::TabFocus);
    tabs->addTab(new PlanTab(commands, courier, board), ShotTab::tr("Shot"));
    tabs->addTab(new FootageTab(commands, courier, StoryTask::Panel, board), ShotTab::tr("Panel"));
    tabs->addTab(new FootageTab(commands, courier, StoryTask::Take, board), ShotTab::tr("Take"));
    tabs->addTab(new FilmTab(commands.director, board), ShotTab::tr("Film"));
    QFrame* side = makeFrame("side");
    side->setFixedWidth(sideWidth);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->addWidget(tabs);
    return side;
}

}  // namespace cw
