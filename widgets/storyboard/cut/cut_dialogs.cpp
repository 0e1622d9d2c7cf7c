#include "widgets/storyboard/cut/cut_parts.h"

#include "core/base/names.h"
#include "core/ops/film/export_film.h"
#include "core/ops/film/projector.h"
#include "core/ops/story/story_orders.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/ordering/model_choice.h"
#include "widgets/common/ordering/order_bar.h"
#include "widgets/common/ordering/order_cards.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/question.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/cut/lanes.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QPointer>
#include <QSettings>
#include <QStyle>

namespace cw::cutting {
namespace {

constexpr auto formatSetting = "film/format", folderSetting = "film/folder";

class FilmDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(cw::cutting::FilmDialog)
public:
    FilmDialog(Director& director, QWidget& parent) : QDialog(&parent), m_director(director) {
        constexpr int dialogWidth = 420;
        setWindowTitle(tr("Export film"));
        setAttribute(Qt::WA_DeleteOnClose);
        addFields();
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        m_export = buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);
        m_export->setProperty("role", "primary");
        m_export->setDefault(true);
        connect(buttons, &QDialogButtonBox::accepted, this, &FilmDialog::askForName);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(&director.session, &Session::projectReplaced, this, &QDialog::reject);
        m_summary->setAccessibleName(tr("What will be written"));
        m_summary->setAlignment(Qt::AlignTop);
        m_summary->setMinimumHeight(4 * fontMetrics().lineSpacing());
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(16, 16, 16, 14);
        column->setSpacing(12);
        column->addWidget(m_form);
        column->addWidget(m_summary, 1);
        column->addWidget(buttons);
        setMinimumWidth(dialogWidth);
        refresh();
    }

private:
    void addFields() {
        FieldInfo format = fieldFor(QT_TRANSLATE_NOOP("Options", "Format"), "");
        format.choices.assign(filmFormats().begin(), filmFormats().end());
        if (std::ranges::none_of(format.choices, [this](const Choice& each) { return m_ending == each.word; }))
            m_ending = format.choices.front().word;
        m_form
            ->addChoice(
                format, [this] { return m_ending; },
                [this](const QVariant& ending, int) { change(m_ending, ending.toString()); })
            ->setFocus();

        m_size->setEditable(true);
        m_size->setInsertPolicy(QComboBox::NoInsert);
        m_size->setCompleter(nullptr);
        m_size->setToolTip(tr("In px. Choose one, or type another"));
        for (const QSize size : usualFilmSizes(m_director.film()))
            m_size->addItem(QString("%1 x %2").arg(size.width()).arg(size.height()));
        const QSize usual = plannedFilm(m_director.film(), "mkv", {}).size;
        m_size->setCurrentIndex(int(usualFilmSizes(m_director.film()).indexOf(usual)));
        m_form->addRow(tr("Size"), m_size);
        connect(m_size, &QComboBox::currentTextChanged, this,
                [this](const QString& text) { change(m_options.size, text); });

        FieldInfo rate = fieldFor(
            QT_TRANSLATE_NOOP("Options", "Rate"),
            QT_TRANSLATE_NOOP("Options", "Pixel scenes reach it by showing frames more than once"), 1, mostStoryRate);
        m_rate = m_form->addNumber(
            rate, tr(" frames a second"), [this] { return m_options.rate > 0 ? m_options.rate : m_plan.rate; },
            [this](const QVariant& value, int) { change(m_options.rate, value.toInt()); });
        m_subtitles = m_form->addSwitch(
            fieldFor(QT_TRANSLATE_NOOP("Options", "Subtitles in the picture"), ""),
            [this] { return !m_options.omitsSubtitles; },
            [this](const QVariant& isOn, int) { change(m_options.omitsSubtitles, !isOn.toBool()); });
        const Storyboard& board = m_director.board();
        const auto isSilent = [](const StoryShot& shot) { return shot.dialogue.isEmpty(); };
        m_form->setRowShown(*m_subtitles, board.showsSubtitles && !std::ranges::all_of(board.shots, isSilent));
    }

    template <class Value> void change(Value& value, const Value& next) {
        value = next;
        refresh();
    }

    void refresh() {
        const Film film = m_director.film();
        QStringList lines;
        bool isPossible = true;
        try {
            m_plan = plannedFilm(film, m_ending, m_options);
            const QString length = clockText(film.frameCount(), film.board().rate);
            lines.append(m_plan.frames > 0 ? tr("%1 long, in %L2 frames.").arg(length).arg(m_plan.frames)
                                           : tr("Shots: %1, %2 long.").arg(film.board().shots.size()).arg(length));
            if (m_ending == "gif" || m_ending == "png") lines.last() += ' ' + tr("This format has no sound.");
            lines += m_plan.notes;
        } catch (const Error& error) {
            lines = {error.cause + ' ' + error.remedy};
            isPossible = false;
        }
        for (QWidget* row : std::initializer_list<QWidget*>{m_size, m_rate, m_subtitles})
            row->setEnabled(!isPossible || m_plan.frames > 0);
        m_summary->setText(lines.join('\n'));
        m_summary->setProperty("role", isPossible ? "muted" : "danger");
        m_summary->style()->polish(m_summary);
        m_export->setEnabled(isPossible);
        m_form->refresh();
    }

    void askForName() {
        const Session& session = m_director.session;
        const QString beside = session.isUntitled() ? QDir::homePath() : QFileInfo(session.folder()).path();
        auto* dialog = new QFileDialog(this, windowTitle(), QSettings().value(folderSetting, beside).toString(),
                                       QString("%1 (*.%2)").arg(m_ending.toUpper(), m_ending));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setOption(QFileDialog::DontConfirmOverwrite);  // the name is not final yet
        const QString title = m_director.board().title.simplified();
        dialog->selectFile(asFileName(title.isEmpty() ? session.name() : title) + '.' + m_ending);
        connect(dialog, &QFileDialog::fileSelected, this, [this](QString path) {
            if (!path.endsWith('.' + m_ending, Qt::CaseInsensitive)) path += '.' + m_ending;
            const QFileInfo first(m_ending == "png" ? path.chopped(4) + "_0000.png" : path);
            if (!first.exists()) return write(path);
            ask(*this, windowTitle(),
                (m_ending == "png" ? tr("Replace %1 and the frames after it?") : tr("Replace %1?"))
                    .arg(first.fileName()),
                {{tr("Replace"), QMessageBox::DestructiveRole, [this, path] { write(path); }}});
        });
        dialog->open();
    }

    void write(const QString& path) {
        Session& session = m_director.session;
        const QFileInfo file(path);
        QSettings settings;
        settings.setValue(formatSetting, m_ending);
        settings.setValue(folderSetting, file.path());
        const auto work = [film = m_director.projector()->film(session.project()), path,
                           options = m_options](const Job& job) { return writeFilm(film, path, options, job); };
        const auto done = [&session, folder = file.path()](const WrittenFilm& written) {
            const QString name = QFileInfo(written.path).fileName();
            const QString wrote = written.ending == "png" ? tr("Wrote %1 and those after it.") : tr("Wrote %1.");
            session.tell((QStringList(wrote.arg(name)) + written.notes).join(' '), folder);
        };
        session.jobs().add(tr("Export %1").arg(file.fileName()), work, done, JobQueue::AtExit::Finish);
        accept();
    }

    Director& m_director;
    QString m_ending = QSettings().value(formatSetting).toString();
    FilmOptions m_options;
    WrittenFilm m_plan;
    Form* m_form = new Form([] { return -1; });
    QComboBox* m_size = makeNamedChooser(tr("Size"));
    QWidget *m_rate = nullptr, *m_subtitles = nullptr;
    QLabel* m_summary = makeParagraph({}, "muted");
    QPushButton* m_export = nullptr;
};

class SoundDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(cw::cutting::SoundDialog)
public:
    SoundDialog(Cutter& cutter, QWidget& parent)
        : QDialog(&parent), m_session(cutter.session), m_outfitter(cutter.director.outfitter) {
        constexpr QSize firstSize(420, 440);
        setWindowTitle(tr("Generate a sound"));
        setAttribute(Qt::WA_DeleteOnClose);
        const Director& director = cutter.director;
        m_ask.task = StoryTask::Sound;
        m_ask.shots = {director.current()};
        m_ask.track = cutter.board().sound.tracks.value(cutter.trackIndex()).id;
        m_ask.frame = director.frameInShot();
        m_ask.seconds = std::clamp((director.currentShot()->frames - m_ask.frame) / cutter.board().rate, 1, longest);
        addFields();
        m_form->addRow({}, makeParagraph(tr("It will start at frame %1, in shot %2. Only the words are sent.")
                                             .arg(director.playhead())
                                             .arg(director.currentIndex() + 1),
                                         "muted"));
        m_bar = new OrderBar(m_outfitter, m_order);
        arrangeOrderDialog(*this, m_form, m_bar);
        resize(firstSize);

        connect(m_order, &QAction::triggered, this, &SoundDialog::order);
        connect(m_models, &ModelChoice::changed, this, &SoundDialog::showOffer);
        connect(&m_session, &Session::projectReplaced, this, &QDialog::reject);
        m_session.accounts().load();
        m_words->setFocus();
        refresh();
    }

protected:
    /// Enter in a field must not spend money.
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) QDialog::keyPressEvent(event);
    }

private:
    static constexpr int longest = 180;  // s

    void addFields() {
        constexpr int lines = 3, frame = 16;
        m_words->setAccessibleName(tr("What is heard"));
        m_words->setPlaceholderText(tr("What is heard, such as: wind in pine trees, a far-off crow"));
        m_words->setTabChangesFocus(true);
        m_words->setFixedHeight(lines * fontMetrics().lineSpacing() + frame);
        m_form->addRow({}, m_words);
        connect(m_words, &QPlainTextEdit::textChanged, this, [this] {
            m_ask.words = m_words->toPlainText();
            refresh();
        });
        m_form->addNumber(
            fieldFor(QT_TRANSLATE_NOOP("Options", "Duration"),
                     QT_TRANSLATE_NOOP("Options", "A model makes the nearest that it can"), 1, longest),
            tr(" s"), [this] { return int(m_ask.seconds); },
            [this](const QVariant& seconds, int) {
                m_ask.seconds = seconds.toInt();
                refresh();
            });
        m_form->addSwitch(
            fieldFor(QT_TRANSLATE_NOOP("Options", "Loop it"), QT_TRANSLATE_NOOP("Options", "To the end of the film")),
            [this] { return m_ask.loops; },
            [this](const QVariant& loops, int) {
                m_ask.loops = loops.toBool();
                refresh();
            });
        m_models = new ModelChoice(
            m_outfitter,
            {keyOf(StoryTask::Sound), [](const Model& model) { return suitsStory(StoryTask::Sound, model); },
             [this](const Model& model) { return storyWish(m_session.project(), m_ask, model); }});
        m_form->addRow({}, m_models);
        m_form->addRow({}, m_note);
    }

    void refresh() {
        m_form->refresh();
        m_models->refresh();
        showOffer();
    }

    void showOffer() {
        const QList<Model> models = m_models->models();
        const StoryOffer offer = models.isEmpty()
                                     ? StoryOffer{.obstacle = tr("The catalogue has no model for this.")}
                                     : storyOffer(m_session.project(), m_ask, models.first(), m_outfitter.catalogue());
        m_note->setText(offer.note);
        m_note->setHidden(offer.note.isEmpty());
        m_bar->showOffer(offer.costs, offer.obstacle);
    }

    void order() {
        const auto drafting = [project = m_session.project(), wanted = m_ask, model = m_models->models().value(0),
                               catalogue = m_outfitter.catalogue()](Store& store, const Job& job) {
            return storyDrafts(project, wanted, model, catalogue, store, job);
        };
        m_outfitter.order(tr("Order a sound"), drafting, [self = QPointer<QDialog>(this)](const QStringList&) {
            if (self) self->accept();
        });
    }

    Session& m_session;
    Outfitter& m_outfitter;
    StoryAsk m_ask;
    QAction* m_order = makeAction("", tr("Order the sound"), {}, {}, this);
    OrderBar* m_bar = nullptr;
    Form* m_form = new Form([] { return -1; });
    QPlainTextEdit* m_words = new QPlainTextEdit;
    ModelChoice* m_models = nullptr;
    QLabel* m_note = makeParagraph({}, "caution");
};

}  // namespace

void askToExportFilm(Director& director, QWidget& parent) {
    (new FilmDialog(director, parent))->open();
}

void askToGenerateSound(Cutter& cutter, QWidget& parent) {
    (new SoundDialog(cutter, parent))->open();
}

}  // namespace cw::cutting
