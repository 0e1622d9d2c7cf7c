#include "core/ops/story/scripting.h"
#include "core/ops/story/story_results.h"
#include "core/story/hand_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/session.h"
#include "widgets/common/theme.h"
#include "widgets/storyboard/director.h"
#include "widgets/storyboard/plan/plan_pages.h"
#include "widgets/storyboard/plan/shot_commands.h"
#include "widgets/storyboard/plan/story_text.h"
#include "widgets/storyboard/story_courier.h"
#include "widgets/storyboard/story_page.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QFontDatabase>
#include <QListWidget>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace cw {
namespace {

/// A help to the eye alone: the list of shots shows how the script was read.
class ScriptColours : public QSyntaxHighlighter {
public:
    explicit ScriptColours(StoryText& editor) : QSyntaxHighlighter(editor.document()) {}

protected:
    void highlightBlock(const QString& text) override {
        static const QRegularExpression heading(R"(^\s*(#|\.\w|(int|ext|est|int\.?/ext|i/e)[. ]))",
                                                QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression speaker(R"(^\s*(@.*|\p{Lu}[\p{Lu}\d .'-]*(\(.*\))?\s*(:|$)))");
        static const QRegularExpression aside(R"(^\s*(\(.*\)\s*$|=.*)|\[\[.*?\]\])");
        QTextCharFormat strong;
        strong.setFontWeight(QFont::Bold);
        if (heading.match(text).hasMatch()) {
            strong.setForeground(colours().glow);
            return setFormat(0, int(text.size()), strong);
        }
        setFormat(0, int(speaker.match(text).capturedLength()), strong);
        for (const QRegularExpressionMatch& match : aside.globalMatch(text))
            setFormat(int(match.capturedStart()), int(match.capturedLength()), colours().muted);
    }
};

class ScriptPage : public StoryPage {
    Q_DECLARE_TR_FUNCTIONS(cw::ScriptPage)
public:
    ScriptPage(ShotCommands& commands, StoryCourier& courier)
        : m_commands(commands), m_courier(courier), m_director(commands.director), m_session(m_director.session) {
        m_update->setEnabled(false);
        connect(m_live, &QAction::toggled, this, [this](bool isOn) {
            if (isOn) revise();
        });
        connect(m_update, &QAction::triggered, this, [this] { revise(); });
    }

    ~ScriptPage() override {
        if (m_editor) m_editor->blockSignals(true);  // it is about to lose the keyboard
    }

    void build() override {
        constexpr int pause = 500;  // ms without a key
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        row->setSpacing(0);
        row->addWidget(makeSheet(), 1);
        row->addWidget(makeSide());
        setFocusProxy(m_editor);

        m_pause.setSingleShot(true);
        m_pause.setInterval(pause);
        m_pause.callOnTimeout(this, [this] { revise(); });
        connect(m_editor, &StoryText::typed, this, [this] {
            m_isAhead = true;
            if (m_live->isChecked()) m_pause.start();
            showState();
        });
        // No words may be left outside the project, where saving would miss them.
        connect(m_editor, &StoryText::left, this, [this] {
            revise();
            m_base.reset();
        });
        connect(&m_reviser, &JobRunner::failed, &m_session, &Session::report);
        connect(&m_reviser, &JobRunner::finished, this, [this] {
            if (!m_reviser.isBusy() && std::exchange(m_holdsSaving, false)) m_session.setEditPending(false);
        });
        connect(&m_session, &Session::projectReplaced, this, [this] {
            m_reviser.abandon();
            m_editor->replaceText(m_known = m_director.board().script);
            m_isAhead = false;
            m_base.reset();
        });
        connect(&m_director, &Director::changed, this, [this] { refresh(); });
    }

    [[nodiscard]] Workspace::Menu menu() const override {
        return {{}, {m_commands.openScript, m_commands.premise, m_update}};
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::PaletteChange && m_colours) m_colours->rehighlight();
    }

private:
    QWidget* makeSheet() {
        constexpr int mostWidth = 760, margin = 18;
        m_editor = new StoryText(tr("Script"));
        QFont type = QFontDatabase::systemFont(QFontDatabase::FixedFont);
        type.setPointSizeF(font().pointSizeF() + 1);
        m_editor->setFont(type);
        m_editor->setMaximumWidth(mostWidth);
        m_editor->document()->setDocumentMargin(margin);
        m_editor->setPlaceholderText(
            tr("Write a screenplay, an outline or plain prose. A paragraph is a shot.\n\nEXT. OLD MILL - NIGHT\n\n"
               "Fog lies on the pond.\n\nThe fox trots in. PAN LEFT.\n\nFOX\nWho is there?"));
        m_colours = new ScriptColours(*m_editor);
        auto* sheet = new QWidget;
        auto* row = new QHBoxLayout(sheet);
        row->setContentsMargins(12, 12, 12, 12);
        row->addStretch();
        row->addWidget(m_editor, 1);
        row->addStretch();
        return sheet;
    }

    QWidget* makeSide() {
        constexpr int sideWidth = 320;
        m_heading = makeLabel({}, "strong");
        m_summary = makeParagraph({}, "muted");
        m_summary->setAccessibleName(tr("What changed"));
        m_shots = makeNamedList(tr("Shots of the script"));
        m_shots->setUniformItemSizes(true);
        m_shots->setSpacing(2);
        m_shots->setTextElideMode(Qt::ElideRight);
        const auto select = [this](const QListWidgetItem* item) {
            m_director.select({item->data(Qt::UserRole).toString()});
        };
        connect(m_shots, &QListWidget::itemClicked, this, select);
        connect(m_shots, &QListWidget::itemActivated, this, [this, select](const QListWidgetItem* item) {
            select(item);
            m_director.showStep(Director::Step::Board);
        });
        m_onward = makeAction("", tr("Go to the board"), {}, {}, this);
        connect(m_onward, &QAction::triggered, this, [this] { m_director.showStep(Director::Step::Board); });

        QFrame* side = makeFrame("side");
        side->setFixedWidth(sideWidth);
        auto* column = new QVBoxLayout(side);
        column->setContentsMargins(12, 10, 12, 10);
        column->setSpacing(8);
        column->addWidget(makeActionRow({m_commands.openScript, m_commands.premise}));
        column->addWidget(makeAwaitedOrders(m_courier, StoryTask::Script));
        column->addWidget(m_heading);
        column->addWidget(m_shots, 1);
        column->addWidget(m_summary);
        auto* updating = new QHBoxLayout;
        updating->addWidget(makeActionSwitch(m_live), 1);
        updating->addWidget(makeButton(m_update, "small"));
        column->addLayout(updating);
        column->addWidget(makeButton(m_onward, "primary"));
        return side;
    }

    /// All the typing of one visit is read against the board as it was before it. So it is one undo step with one
    /// summary, and a passage that is cut and then pasted keeps its shot.
    void revise() {
        m_pause.stop();
        if (!m_isAhead || !m_session.hasProject()) return;
        m_isAhead = false;
        if (!m_base || (m_director.board() != m_revised.board && m_director.board() != *m_base)) {
            m_base = m_director.board();
            m_gesture = m_session.newGesture();
        }
        const auto work = [project = withStoryboard(m_session.project(), *m_base), text = m_editor->toPlainText(),
                           inWork = shotsInWork(m_director.board(), m_session.orders())](const Job&) {
            return revisedStory(project, text, inWork);
        };
        const auto done = [this, before = m_director.board(), gesture = m_gesture](const ScriptRevision& revision) {
            if (m_director.board() != before) {
                m_isAhead = true;
                m_base.reset();
                return revise();
            }
            m_revised = revision;
            m_known = revision.board.script;
            m_director.apply(tr("Edit the script"), revision.board, gesture);
            showState();
        };
        m_holdsSaving = true;
        m_session.setEditPending(true);
        m_reviser.start(tr("Script"), work, done);
    }

    void refresh() {
        if (!isVisible()) return;
        const Storyboard& board = m_director.board();
        // The editor may be ahead of its own revisions, but any other script takes its place.
        if (std::exchange(m_known, board.script) != board.script) {
            m_reviser.abandon();
            m_isAhead = false;
            m_editor->replaceText(board.script);
        }
        m_editor->setReadOnly(m_session.isReadOnly());
        listShots(board);
        showState();
    }

    void listShots(const Storyboard& board) {
        constexpr int mostShown = 120;  // characters
        const bool isOurs = board == m_revised.board;
        const QStringList touched = isOurs ? m_revised.added + m_revised.changed : QStringList();
        const QSet<QString> marked(touched.begin(), touched.end());
        QFont strong = font();
        strong.setBold(true);
        int row = 0;
        const auto put = [&](const QString& text, const QString& id, const QColor& colour, bool isHeading) {
            if (row == m_shots->count()) m_shots->addItem(QString());
            QListWidgetItem* item = m_shots->item(row++);
            item->setText(text.left(mostShown).simplified());
            item->setData(Qt::UserRole, id);
            item->setData(Qt::ForegroundRole, colour.isValid() ? QVariant(colour) : QVariant());
            item->setData(Qt::FontRole, isHeading ? QVariant(strong) : QVariant());
        };
        QString scene;
        for (int number = 1; const StoryShot& shot : board.shots) {
            if (std::exchange(scene, shot.scene) != shot.scene && !scene.isEmpty())
                put(sceneLabel(board, scene), shot.id, {}, true);
            const QString words = (shot.title + ' ' + shot.action + ' ' + typedDialogue(shot.dialogue)).trimmed();
            put(QString("%1. %2").arg(number++).arg(words.isEmpty() ? tr("(no words)") : words), shot.id,
                shot.hasLeftScript         ? colours().caution
                : marked.contains(shot.id) ? colours().good
                                           : QColor(),
                false);
        }
        while (m_shots->count() > row) delete m_shots->takeItem(m_shots->count() - 1);
        const QString length = storyLengthOf(board.starts().last(), board.rate);
        m_heading->setText(board.shots.isEmpty()     ? tr("No shots yet")
                           : board.shots.size() == 1 ? tr("1 shot, %1").arg(length)
                                                     : tr("%1 shots, %2").arg(board.shots.size()).arg(length));
    }

    void showState() {
        const bool waits = m_isAhead && !m_live->isChecked();
        m_summary->setText(waits ? tr("The board follows when you ask, or leave the script.")
                           : m_director.board() == m_revised.board ? m_revised.summary()
                                                                   : QString());
        m_summary->setHidden(m_summary->text().isEmpty());
        m_update->setEnabled(m_isAhead);
        m_onward->setEnabled(m_isAhead || !m_director.board().shots.isEmpty());
    }

    ShotCommands& m_commands;
    StoryCourier& m_courier;
    Director& m_director;
    Session& m_session;
    QAction* m_update = makeAction("story.update", tr("Update the board"), {}, {Qt::CTRL | Qt::Key_Return}, this);
    QAction* m_live = m_commands.followTyping;
    QAction* m_onward = nullptr;
    StoryText* m_editor = nullptr;
    ScriptColours* m_colours = nullptr;
    QListWidget* m_shots = nullptr;
    QLabel *m_heading = nullptr, *m_summary = nullptr;
    std::optional<Storyboard> m_base;  // before this visit's typing
    ScriptRevision m_revised;          // the last that came of it
    QString m_known;                   // the board's script as the editor last knew it
    int m_gesture = -1;
    bool m_isAhead = false;  // the editor has words that no revision has been given
    bool m_holdsSaving = false;
    QTimer m_pause;
    JobRunner m_reviser;
};

}  // namespace

StoryPage* makeScriptPage(ShotCommands& commands, StoryCourier& courier) {
    return new ScriptPage(commands, courier);
}

}  // namespace cw
