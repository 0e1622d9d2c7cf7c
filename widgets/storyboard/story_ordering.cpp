#include "widgets/storyboard/story_ordering.h"

#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/ordering/model_choice.h"
#include "widgets/common/ordering/order_bar.h"
#include "widgets/common/ordering/order_cards.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/director.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QPointer>

namespace cw {
namespace {

class StoryWordsDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(cw::StoryWordsDialog)
public:
    StoryWordsDialog(Director& director, StoryTask task, QWidget& parent)
        : QDialog(&parent), m_ask{.task = task},
          m_ordering(new StoryOrdering(director, task, [this] { return m_ask; })) {
        constexpr QSize firstSize(460, 480);
        setAttribute(Qt::WA_DeleteOnClose);
        m_words->setTabChangesFocus(true);
        task == StoryTask::Script ? addPremise(director) : addChange(director);
        m_form->addHeading(tr("Language model"));
        m_form->addRow({}, m_ordering);
        m_form->refresh();

        arrangeOrderDialog(*this, m_form, m_ordering->bar());
        resize(firstSize);
        m_words->setFocus();

        connect(m_words, &QPlainTextEdit::textChanged, this, [this] {
            m_ask.words = m_words->toPlainText();
            m_ordering->refresh();
        });
        connect(m_ordering, &StoryOrdering::placed, this, &QDialog::accept);
        connect(&director.session, &Session::projectReplaced, this, &QDialog::reject);
    }

protected:
    /// Enter in a field must not spend money.
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) QDialog::keyPressEvent(event);
    }

private:
    void addWords(const QString& name, const QString& example) {
        constexpr int lines = 5, frame = 16;
        m_words->setAccessibleName(name);
        m_words->setPlaceholderText(example);
        m_words->setFixedHeight(lines * fontMetrics().lineSpacing() + frame);
        m_form->addHeading(name);
        m_form->addRow({}, m_words);
    }

    void addPremise(const Director& director) {
        static const FieldInfo length{"seconds", "N", QT_TRANSLATE_NOOP("Options", "About how long the film should be"),
                                      5,         600, QT_TRANSLATE_NOOP("Options", "Length")};
        constexpr int usualSeconds = 30;
        setWindowTitle(tr("A script from a premise"));
        addWords(tr("Premise"), tr("A fox steals the miller's lantern, and the fog follows it home."));
        m_ask.seconds = usualSeconds;
        m_form->addNumber(
            length, tr(" s"), [this] { return qRound(m_ask.seconds); },
            [this](const QVariant& seconds, int) {
                m_ask.seconds = seconds.toInt();
                m_ordering->refresh();
            });
        if (!director.board().script.trimmed().isEmpty())
            m_form->addRow({}, makeParagraph(tr("It replaces your script. Shots with work in them stay on the board."),
                                             "caution"));
        m_ordering->setVerb(tr("Write the script"));
    }

    void addChange(const Director& director) {
        setWindowTitle(tr("Rewrite shot %1").arg(director.currentIndex() + 1));
        m_ask.shots = {director.current()};
        if (const StoryShot* shot = director.currentShot(); shot && !shot->action.isEmpty())
            m_form->addRow({}, makeParagraph(shot->action, "muted"));
        addWords(tr("What to change"), tr("More tense, and seen from below."));
        m_ordering->setVerb(tr("Rewrite the shot"));
    }

    StoryAsk m_ask;
    StoryOrdering* m_ordering;
    Form* m_form = new Form([] { return -1; });
    QPlainTextEdit* m_words = new QPlainTextEdit;
};

}  // namespace

StoryOrdering::StoryOrdering(Director& director, StoryTask task, std::function<StoryAsk()> ask)
    : m_director(director), m_ask(std::move(ask)), m_order(makeAction("", {}, {}, {}, this)),
      m_choice(new ModelChoice(
          director.outfitter,
          {keyOf(task), [task](const Model& model) { return suitsStory(task, model); },
           [this](const Model& model) { return storyWish(m_director.session.project(), m_ask(), model); }})),
      m_note(makeParagraph({}, "muted")), m_bar(new OrderBar(director.outfitter, m_order)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_choice);
    column->addWidget(m_note);
    connect(m_order, &QAction::triggered, this, &StoryOrdering::order);
    connect(m_choice, &ModelChoice::changed, this, &StoryOrdering::refresh);
    for (const auto signal : {&Director::changed, &Director::selectionChanged})
        connect(&director, signal, this, &StoryOrdering::refresh);
}

QWidget* StoryOrdering::bar() const {
    return m_bar;
}

void StoryOrdering::setVerb(const QString& text) {
    m_order->setText(text);
}

void StoryOrdering::showEvent(QShowEvent*) {
    refresh();
}

void StoryOrdering::refresh() {
    if (!isVisible()) return;
    m_choice->refresh();
    const QList<Model> models = m_choice->models();
    const StoryOffer offer = models.isEmpty() ? StoryOffer{.obstacle = tr("The catalogue has no model for this.")}
                                              : storyOffer(m_director.session.project(), m_ask(), models.first(),
                                                           m_director.outfitter.catalogue());
    m_note->setText(offer.note);
    m_note->setHidden(offer.note.isEmpty());
    m_bar->showOffer(offer.costs, offer.obstacle);
}

void StoryOrdering::order() {
    finishTyping(*window());
    const auto drafting = [project = m_director.session.project(), ask = m_ask(), model = m_choice->models().value(0),
                           catalogue = m_director.outfitter.catalogue()](Store& store, const Job& job) {
        return storyDrafts(project, ask, model, catalogue, store, job);
    };
    m_director.outfitter.order(m_order->text(), drafting, [self = QPointer<StoryOrdering>(this)](const QStringList&) {
        if (self) emit self->placed();
    });
}

void askForStoryWords(Director& director, StoryTask task, QWidget& parent) {
    (new StoryWordsDialog(director, task, parent))->open();
}

}  // namespace cw
