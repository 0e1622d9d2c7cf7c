#include "core/ops/story/scripting.h"
#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/director.h"
#include "widgets/storyboard/plan/board_view.h"
#include "widgets/storyboard/plan/plan_pages.h"
#include "widgets/storyboard/plan/shot_commands.h"
#include "widgets/storyboard/story_courier.h"
#include "widgets/storyboard/story_page.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QSlider>

namespace cw {
namespace {

class ShotsPage : public StoryPage {
    Q_DECLARE_TR_FUNCTIONS(cw::ShotsPage)
public:
    ShotsPage(ShotCommands& commands, StoryCourier& courier)
        : m_commands(commands), m_courier(courier), m_director(commands.director),
          m_board(new ShotBoard(commands, courier, this)) {}

    void build() override {
        m_board->setTileWidth(m_commands.tileWidth);
        connect(m_board, &ShotBoard::tileWidthChanged, this, [this](int width) { m_commands.tileWidth = width; });
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins({});
        grid->setSpacing(0);
        grid->addWidget(makeOffer(), 0, 0);
        grid->addWidget(m_board, 1, 0);
        grid->addWidget(makeShotTabs(m_commands, m_courier, *m_board), 0, 1, 2, 1);
        grid->setRowStretch(1, 1);
        grid->setColumnStretch(0, 1);
        setFocusProxy(m_board);
        connect(&m_director, &Director::changed, this, [this] { refresh(); });
    }

    [[nodiscard]] Workspace::Menu menu() const override {
        return {{}, m_commands.shotMenu() + QList<QAction*>{nullptr, m_commands.compareStyle}};
    }

    [[nodiscard]] QWidget* makeBar() override {
        constexpr int sliderWidth = 90, apart = 14;
        auto* bar = new QWidget;
        auto* row = new QHBoxLayout(bar);
        row->setContentsMargins({});
        row->setSpacing(2);
        row->addWidget(m_total = makeLabel({}, "muted"));
        row->addSpacing(apart);
        for (QAction* action : {m_commands.add, m_commands.addPictures, m_commands.duplicate, m_commands.remove}) {
            QToolButton* button = makeToolButton(action);
            button->setIconSize({16, 16});
            row->addWidget(button);
        }
        row->addSpacing(apart);
        auto* size = new QSlider(Qt::Horizontal);
        size->setAccessibleName(tr("Size of the tiles"));
        size->setToolTip(size->accessibleName());
        size->setFocusPolicy(Qt::TabFocus);
        size->setFixedWidth(sliderWidth);
        size->setRange(ShotBoard::leastTileWidth, ShotBoard::mostTileWidth);
        size->setSingleStep(size->pageStep());
        size->setValue(m_board->tileWidth());
        connect(size, &QSlider::valueChanged, m_board, &ShotBoard::setTileWidth);
        connect(m_board, &ShotBoard::tileWidthChanged, size, &QSlider::setValue);
        row->addWidget(size);
        return bar;
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    QWidget* makeOffer() {
        m_offer = makeFrame("banner");
        QLabel* words = makeLabel(tr("Ten more shots have pictures. See whether they still look like one film."));
        words->setWordWrap(true);
        QAction* decline = makeAction("", tr("Not now"), {}, {}, this);
        connect(decline, &QAction::triggered, this,
                [this] { m_director.apply(tr("Put off the check"), withComparisonOffered(m_director.board())); });
        auto* row = new QHBoxLayout(m_offer);
        row->setContentsMargins(10, 5, 10, 6);
        row->setSpacing(9);
        row->addWidget(makeEmblem("style", 18));
        row->addWidget(words, 1);
        for (QAction* way : {m_commands.compareStyle, decline}) row->addWidget(makeButton(way));
        return m_offer;
    }

    void refresh() {
        if (!isVisible()) return;
        const Storyboard& board = m_director.board();
        const QString length = storyLengthOf(board.starts().last(), board.rate);
        m_offer->setVisible(isComparisonDue(board) && !m_director.session.isReadOnly());
        m_total->setText(board.shots.size() == 1 ? tr("1 shot, %1").arg(length)
                                                 : tr("%1 shots, %2").arg(board.shots.size()).arg(length));
    }

    ShotCommands& m_commands;
    StoryCourier& m_courier;
    Director& m_director;
    ShotBoard* m_board;
    QWidget* m_offer = nullptr;
    QLabel* m_total = nullptr;
};

}  // namespace

StoryPage* makeShotsPage(ShotCommands& commands, StoryCourier& courier) {
    return new ShotsPage(commands, courier);
}

QWidget* makeStoryInvitation(ShotCommands& commands, StoryCourier& courier) {
    constexpr QSize mostSize(760, 340);
    QFrame* page = makeFrame("well");
    page->setFocusPolicy(Qt::ClickFocus);
    QAction* paste = makeAction("", ShotCommands::tr("Paste or write"), {}, {}, page);
    paste->setToolTip(ShotCommands::tr("Opens the script, with the clipboard's text in it"));
    QObject::connect(paste, &QAction::triggered, page, [&commands] {
        const QString text = QGuiApplication::clipboard()->text();
        commands.director.showStep(Director::Step::Script);
        if (commands.director.board().script.isEmpty() && !text.trimmed().isEmpty()) commands.takeScript(text);
    });
    QAction* blank = makeAction("", ShotCommands::tr("One blank shot"), {}, {}, page);
    QObject::connect(blank, &QAction::triggered, page, [&commands] {
        commands.add->trigger();
        commands.director.showStep(Director::Step::Board);
    });
    QFrame* target = makeInvitation(
        ShotCommands::tr("Drop a script or pictures here"),
        ShotCommands::tr("A Fountain screenplay, an outline or plain prose is split into scenes and shots\n"
                         "on this computer, with no account. A premise needs a language model."),
        {commands.openScript, paste, commands.premise, blank}, "drop-script");
    target->layout()->setContentsMargins(20, 20, 20, 20);
    target->layout()->addWidget(makeAwaitedOrders(courier, StoryTask::Script));
    target->setMaximumSize(mostSize);
    auto* grid = new QGridLayout(page);
    grid->addWidget(target, 1, 1);
    for (const int corner : {0, 2})
        grid->addItem(new QSpacerItem(0, 0, QSizePolicy::Expanding, QSizePolicy::Expanding), corner, corner);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(1, 1);
    return page;
}

}  // namespace cw
