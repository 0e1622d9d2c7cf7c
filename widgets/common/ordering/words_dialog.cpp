#include "widgets/common/ordering/wordsmith.h"

#include "core/generate/catalogue/wish.h"
#include "core/generate/choosing.h"
#include "core/generate/prompts/motion_words.h"
#include "core/generate/queue/order_queue.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/ordering/order_bar.h"
#include "widgets/common/ordering/order_cards.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/session.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPointer>
#include <QSlider>

namespace cw {
namespace {

template <class Value> const FieldInfo& infoOf(Value MotionWish::* member) {
    using Entry = Field<MotionWish>;
    return std::ranges::find(MotionWish::fields(), decltype(Entry::member)(member), &Entry::member)->info;
}

class WordsDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(cw::WordsDialog)
public:
    WordsDialog(Wordsmith& wordsmith, Outfitter& outfitter, QWidget& parent)
        : QDialog(&parent), m_wordsmith(wordsmith), m_wish(wordsmith.wish), m_outfitter(outfitter),
          m_session(outfitter.session()), m_bar(new OrderBar(outfitter, m_order)) {
        constexpr QSize firstSize(440, 520);
        setWindowTitle(tr("A clip for %1, from words").arg(wordsmith.nameOf(wordsmith.actor()).value_or(QString())));
        setAttribute(Qt::WA_DeleteOnClose);
        addWords();
        addSettings();
        arrangeOrderDialog(*this, m_form, m_bar);
        resize(firstSize);

        connect(m_order, &QAction::triggered, this, &WordsDialog::order);
        connect(&outfitter, &Outfitter::changed, this, &WordsDialog::refresh);
        connect(&m_session.orders(), &OrderQueue::changed, this, &WordsDialog::refresh);
        connect(&wordsmith, &Wordsmith::actorChanged, this, &QDialog::reject);
        m_session.accounts().load();
        showWish();
    }

protected:
    /// Enter in a field must not spend money.
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) QDialog::keyPressEvent(event);
    }

private:
    void addWords() {
        constexpr int lines = 3, frame = 16;
        m_starts->addItem(tr("Your own words"));
        for (const WordedMotion& preset : wordedMotions()) m_starts->addItem(preset.label, preset.prompt);
        for (const Order& order : m_session.orders().orders())
            if (!rigOf(order).isEmpty() && !order.results.isEmpty())
                m_starts->insertItem(
                    1,
                    tr("Made before: %1, seed %2")
                        .arg(clipNameFor(order.request.prompt), QString::number(order.request.seed.value_or(0))),
                    order.id);
        m_form->addRow(tr("Start from"), m_starts);
        connect(m_starts, &QComboBox::activated, this, [this] { startFrom(m_starts->currentData().toString()); });

        m_prompt->setAccessibleName(tr("What the person does"));
        m_prompt->setPlaceholderText(tr("A person bows deeply"));
        m_prompt->setTabChangesFocus(true);
        m_prompt->setFixedHeight(lines * fontMetrics().lineSpacing() + frame);
        connect(m_prompt, &QPlainTextEdit::textChanged, this, [this] {
            m_wish.prompt = m_prompt->toPlainText();
            m_starts->setCurrentIndex(std::max(m_starts->findData(m_wish.prompt), 0));
            refresh();
        });
        for (QWidget* row : std::initializer_list<QWidget*>{m_prompt, m_sent, m_advice}) m_form->addRow({}, row);
    }

    void addSettings() {
        FieldInfo length = infoOf(&MotionWish::seconds);
        length.least /= MotionWish::secondsStep;
        length.most /= MotionWish::secondsStep;
        const QWidget* slider = m_form->addSlider(
            length, [this] { return qRound(m_wish.seconds / MotionWish::secondsStep); },
            [this](const QVariant& steps, int) { change(m_wish.seconds, steps.toInt() * MotionWish::secondsStep); });
        // The label that follows it would count half seconds.
        m_length = qobject_cast<QLabel*>(m_form->layout()->itemAt(m_form->layout()->indexOf(slider) + 1)->widget());
        m_length->setFixedWidth(fontMetrics().horizontalAdvance(tr("%1 s").arg("88.8")));
        m_guidance = m_form->addSlider(
            infoOf(&MotionWish::guidance), [this] { return qRound(m_wish.guidance); },
            [this](const QVariant& value, int) { change(m_wish.guidance, value.toDouble()); });
        addScaleSlider(
            *m_form, [this] { return m_wish.rotationScale; },
            [this](double scale) { change(m_wish.rotationScale, scale); });
        for (QLabel* value : m_form->findChildren<QLabel*>())
            if (value->alignment() & Qt::AlignRight) value->setFixedWidth(m_length->minimumWidth());

        const FieldInfo& seed = infoOf(&MotionWish::seed);
        m_seed->setAccessibleName(labelOf(seed));
        m_seed->setToolTip(QCoreApplication::translate("Options", seed.help));
        m_seed->setPlaceholderText(tr("A new one each time"));
        m_seed->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,10}"), this));
        connect(m_seed, &QLineEdit::textEdited, this, [this, most = qint64(seed.most)](const QString& text) {
            change(m_wish.seed, text.isEmpty() ? -1 : int(std::min(text.toLongLong(), most)));
        });
        m_form->addRow(labelOf(seed), m_seed);
        m_form->addRow(tr("Model"), m_models);
        connect(m_models, &QComboBox::activated, this,
                [this] { change(m_wordsmith.model, m_models->currentData().toString()); });
        m_form->addRow({}, m_note);
        m_form->addRow({},
                       makeParagraph(tr("What comes back is fitted to the character, looped if it repeats, and kept "
                                        "in place, on this computer. Only the words are sent."),
                                     "muted"));
    }

    template <class Value> void change(Value& value, const Value& next) {
        value = next;
        refresh();
    }

    /// A preset's prompt, an order's id, or nothing.
    void startFrom(const QString& start) {
        const int chosen = m_starts->currentIndex();
        if (const Order* order = m_session.orders().find(start)) {
            m_wish = wishOf(*order);
            m_wordsmith.model = order->request.provider + ':' + order->request.model;
        } else {
            m_wish.prompt = start.isEmpty() ? guidedPrompt({}) + ' ' : start;
        }
        showWish();
        m_starts->setCurrentIndex(chosen);
    }

    void showWish() {
        m_seed->setText(m_wish.seed < 0 ? QString() : QString::number(m_wish.seed));
        m_prompt->setPlainText(QString(m_wish.prompt));
        m_prompt->moveCursor(QTextCursor::End);
        m_prompt->setFocus();
        refresh();
    }

    void showModels() {
        QList<Model> offered;
        std::ranges::copy_if(m_outfitter.catalogue().models, std::back_inserter(offered), makesMotionFromWords);
        m_model = chosenAmong(offered, {m_wordsmith.model}, m_session.accounts()).value(0);
        if (std::exchange(m_offered, offered) != offered) {
            m_models->clear();
            for (const Model& model : std::as_const(offered)) m_models->addItem(model.label, model.ref());
        }
        m_models->setCurrentIndex(m_models->findData(m_model.ref()));
        m_form->setRowShown(*m_guidance, takesGuidance(m_model));
    }

    /// What stands in the way of an order, if anything does. It finds the draft and its twin.
    [[nodiscard]] QString prepare(const QString& prompt) {
        m_draft.reset();
        m_twin.reset();
        if (m_offered.isEmpty()) return tr("The catalogue has no model for this.");
        if (const QString obstacle = m_wordsmith.obstacle(); !obstacle.isEmpty()) return obstacle;
        if (const QString obstacle = obstacleInPrompt(prompt); !obstacle.isEmpty()) return obstacle;
        try {
            m_draft = motionDraft(m_model, m_wish, m_wordsmith.actor());
            m_twin = orderLike(m_session.orders().orders(), m_draft->request);
        } catch (const Error& error) {
            return error.message();
        }
        if (!m_twin || !m_twin->results.isEmpty()) return {};
        return tr("These words and this seed have been ordered, and may yet come: see the Queue step of Generate.");
    }

    void refresh() {
        if (!m_session.hasProject()) return;
        showModels();
        m_form->refresh();
        m_length->setText(tr("%1 s").arg(locale().toString(m_wish.seconds)));
        const QString prompt = guidedPrompt(m_wish.prompt), obstacle = prepare(prompt);
        const bool hasWords = obstacleInPrompt(prompt).isEmpty(), isFree = m_twin && obstacle.isEmpty();
        m_sent->setText(hasWords && prompt != m_wish.prompt.simplified()
                            ? tr("Sent as: %1").arg(prompt)
                            : tr("One person, one concrete verb, in English."));
        m_advice->setText(hasWords ? adviceOnPrompt(prompt).join(' ') : QString());
        m_note->setText(m_model.note);
        for (QLabel* label : {m_advice, m_note}) label->setHidden(label->text().isEmpty());
        m_order->setText(isFree ? tr("Add it again") : tr("Order the motion"));
        const Cost cost = isFree    ? Cost()
                          : m_draft ? m_draft->request.cost
                                    : costOf(m_model, {.seconds = m_wish.seconds});
        m_bar->showOffer({cost}, obstacle);
    }

    void order() {
        const Wordsmith::Audition audition = m_wordsmith.audition();
        if (!prepare(guidedPrompt(m_wish.prompt)).isEmpty() || !m_draft || !audition) return refresh();
        if (m_twin) {
            m_wordsmith.takeAgain(*m_twin, m_wish.rotationScale);
            return accept();
        }
        const auto drafting = [audition, draft = *m_draft](Store& store, const Job& job) {
            audition(store, job);
            return QList{draft};
        };
        m_outfitter.order(tr("Order %1").arg(clipNameFor(m_draft->request.prompt)), drafting,
                          [self = QPointer<QDialog>(this)](const QStringList&) {
                              if (self) self->accept();
                          });
    }

    Wordsmith& m_wordsmith;
    MotionWish& m_wish;
    Outfitter& m_outfitter;
    Session& m_session;
    QAction* m_order = makeAction("", {}, {}, {}, this);
    OrderBar* m_bar;
    Form* m_form = new Form([] { return -1; });
    QComboBox *m_starts = makeNamedChooser(tr("Start from")), *m_models = makeNamedChooser(tr("Model"));
    QPlainTextEdit* m_prompt = new QPlainTextEdit;
    QLineEdit* m_seed = new QLineEdit;
    QLabel *m_sent = makeParagraph({}, "muted"), *m_advice = makeParagraph({}, "caution");
    QLabel *m_note = makeParagraph({}, "caution"), *m_length = nullptr;
    QWidget* m_guidance = nullptr;
    QList<Model> m_offered;
    Model m_model;
    std::optional<Draft> m_draft;
    std::optional<Order> m_twin;
};

}  // namespace

void askForMotion(Wordsmith& wordsmith, QWidget& parent) {
    if (Outfitter* outfitter = Outfitter::of(wordsmith.session))
        (new WordsDialog(wordsmith, *outfitter, parent))->open();
}

QSlider* addScaleSlider(Form& form, const std::function<double()>& get, const std::function<void(double)>& set) {
    constexpr double whole = 100, step = 5;
    FieldInfo field = infoOf(&MotionWish::rotationScale);
    field.least *= whole;
    field.most *= whole;
    auto* slider = qobject_cast<QSlider*>(form.addSlider(
        field, [get] { return qRound(get() * whole); },
        [set](const QVariant& value, int) { set(std::round(value.toDouble() / step) * step / whole); }));
    slider->setSingleStep(int(step));
    return slider;
}

}  // namespace cw
