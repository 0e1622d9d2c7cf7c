#include "widgets/storyboard/cut/cut_parts.h"

#include "core/story/edits.h"
#include "core/story/words.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/cut/cut_commands.h"
#include "widgets/storyboard/cut/film_player.h"
#include "widgets/storyboard/cut/lanes.h"

#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace cw::cutting {
namespace {

/// How the shot in hand stands in the cut, and the lettering of the whole film.
class CutShotPanel : public Form {
    Q_DECLARE_TR_FUNCTIONS(cw::cutting::CutShotPanel)
public:
    explicit CutShotPanel(const CutParts& parts)
        : Form([&session = parts.cutter.session] { return session.newGesture(); }), m_parts(parts),
          m_director(parts.cutter.director) {
        addRow({}, m_heading);
        addPicture();
        addFades();
        addWords();
        addLettering();
        connect(this, &Form::entered, this, parts.leaveField);
        for (const auto signal : {&Cutter::changed, &Cutter::inHandChanged})
            connect(&parts.cutter, signal, this, &CutShotPanel::follow);
        connect(&m_director, &Director::selectionChanged, this, &CutShotPanel::follow);
    }

protected:
    bool eventFilter(QObject* field, QEvent* event) override {
        // One visit to a field is one undo step, and the shot must not change under the typing.
        if (event->type() == QEvent::FocusIn) {
            m_visit = m_director.session.newGesture();
            m_parts.player.setSpeed(0);
        }
        if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            m_parts.leaveField();
            return true;
        }
        return Form::eventFilter(field, event);
    }

private:
    [[nodiscard]] StoryShot shot() const { return m_director.currentShot() ? *m_director.currentShot() : StoryShot(); }

    void edit(const QString& label, const std::function<void(StoryShot&)>& change, int gesture = -1) {
        StoryShot next = shot();
        change(next);
        m_director.apply(label, withShot(m_director.board(), next), gesture);
        refresh();  // a value that was held to its limit is no edit, but must be shown
    }

    QWidget* addFrames(const FieldInfo& field, int StoryShot::* member, const QString& label) {
        return addNumber(
            field, tr(" frames"), [this, member] { return shot().*member; },
            [this, member, label](const QVariant& value, int gesture) {
                edit(label, [&](StoryShot& next) { next.*member = value.toInt(); }, gesture);
            });
    }

    void addPicture() {
        addRow(tr("Shows"), m_takes);
        m_takes->setToolTip(tr("All the takes of this shot. They are made in the Board step"));
        connect(m_takes, &QComboBox::activated, this, [this] {
            const QVariant take = m_takes->currentData();
            if (take.isValid())
                return m_director.apply(tr("Swap the take"),
                                        withShotTake(m_director.board(), m_director.current(), take.toString()));
            edit(tr("Swap the take"), [](StoryShot& next) { next.isComposed = true; });
        });
        addFrames(
            fieldFor(QT_TRANSLATE_NOOP("Options", "Length"),
                     QT_TRANSLATE_NOOP("Options", "Later shots follow. A take that runs out holds its last frame"), 1,
                     mostShotFrames),
            &StoryShot::frames, tr("Trim a shot"));
        m_skip = addFrames(fieldFor(QT_TRANSLATE_NOOP("Options", "Skip"),
                                    QT_TRANSLATE_NOOP("Options", "How much of its beginning is left out"), 0,
                                    mostStoryFrame),
                           &StoryShot::skipped, tr("Trim a shot"));
        FieldInfo move = fieldFor(QT_TRANSLATE_NOOP("Options", "Camera"),
                                  QT_TRANSLATE_NOOP("Options", "The film makes this move over the still"));
        move.choices.assign(cameraMoveChoices().begin(), cameraMoveChoices().end());
        m_move = addChoice(
            move, [this] { return wordsOf(cameraMoveChoices()).value(int(shot().cameraMove)); },
            [this](const QVariant& word, int) {
                const auto chosen = StoryShot::CameraMove(wordsOf(cameraMoveChoices()).indexOf(word.toString()));
                edit(tr("Change the camera move"), [chosen](StoryShot& next) { next.cameraMove = chosen; });
            });
        m_volume = addVolume(
            *this, QT_TRANSLATE_NOOP("Options", "Volume"), [this] { return shot().takeVolume; },
            [this](double volume, int gesture) {
                edit(tr("Change the take's volume"), [volume](StoryShot& next) { next.takeVolume = volume; }, gesture);
            });
    }

    void addFades() {
        addFrames(fieldFor(QT_TRANSLATE_NOOP("Options", "Fade in"),
                           QT_TRANSLATE_NOOP("Options", "From the shot before, or from black. 0 is a cut"), 0,
                           mostShotFrames),
                  &StoryShot::fadeIn, tr("Change a fade"))
            ->setProperty("specialValueText", tr("Cut"));
        addFrames(fieldFor(QT_TRANSLATE_NOOP("Options", "Fade out"),
                           QT_TRANSLATE_NOOP("Options", "To black. 0 is a cut"), 0, mostShotFrames),
                  &StoryShot::fadeOut, tr("Change a fade"))
            ->setProperty("specialValueText", tr("Cut"));
    }

    void addWords() {
        constexpr int lines = 3, frame = 14, longestTitle = 200;
        m_title->setAccessibleName(tr("Title"));
        m_title->setPlaceholderText(tr("Large, in the middle"));
        m_title->setMaxLength(longestTitle);
        addRow(tr("Title"), m_title);
        connect(m_title, &QLineEdit::textEdited, this, [this](const QString& text) {
            edit(tr("Change the title"), [&](StoryShot& next) { next.title = text; }, m_visit);
        });
        connect(m_title, &QLineEdit::returnPressed, this, m_parts.leaveField);
        m_subtitles->setAccessibleName(tr("Subtitles"));
        m_subtitles->setPlaceholderText(tr("One to a line"));
        m_subtitles->setToolTip(tr("The shot's dialogue. Its lines share the shot's time by their length"));
        m_subtitles->setTabChangesFocus(true);
        m_subtitles->setFixedHeight(lines * fontMetrics().lineSpacing() + frame);
        addRow(tr("Subtitles"), m_subtitles);
        connect(m_subtitles, &QPlainTextEdit::textChanged, this, [this] {
            const QString text = m_subtitles->toPlainText();
            edit(
                tr("Change the subtitles"),
                [&](StoryShot& next) { next.dialogue = withSubtitleText(next.dialogue, text); }, m_visit);
        });
        for (QWidget* field : std::initializer_list<QWidget*>{m_title, m_subtitles}) field->installEventFilter(this);
    }

    void addLettering() {
        addHeading(tr("In all shots"));
        addRow(tr("Font"), m_fonts);
        m_fonts->setToolTip(tr("Of titles and subtitles. The project keeps a copy of the file"));
        connect(m_fonts, &QComboBox::activated, this, [this] {
            const QVariant font = m_fonts->currentData();
            if (!font.isValid()) {
                showFonts();
                return askForFiles(*this, tr("Choose a font"), tr("Fonts"), fontEndings(),
                                   [this](const QStringList& paths) { m_parts.cutter.importFont(paths.first()); });
            }
            Storyboard next = m_director.board();
            next.font = font.toString();
            m_director.apply(tr("Change the font"), next);
        });
        addSwitch(
            fieldFor(QT_TRANSLATE_NOOP("Options", "Show subtitles"),
                     QT_TRANSLATE_NOOP("Options", "In the picture. They can be exported as a file of their own too")),
            [this] { return m_director.board().showsSubtitles; },
            [this](const QVariant& isOn, int) {
                Storyboard next = m_director.board();
                next.showsSubtitles = isOn.toBool();
                m_director.apply(isOn.toBool() ? tr("Show subtitles") : tr("Hide subtitles"), next);
            });
    }

    void showTakes(const StoryShot& shown) {
        m_takes->clear();
        if (shown.isComposed || !shown.pixels.layers.isEmpty()) m_takes->addItem(tr("Its pixel scene"));
        if (!shown.isComposed) m_takes->addItem(shown.panel.isEmpty() ? tr("A card") : tr("Its panel"), QString(""));
        for (int number = 0; const Asset& take : m_parts.commands.takes())
            m_takes->addItem(tr("Take %1: %2").arg(QString::number(++number), take.name), take.id);
        m_takes->setCurrentIndex(shown.isComposed ? 0 : m_takes->findData(shown.take));
        m_takes->setEnabled(m_takes->count() > 1);
    }

    void showFonts() {
        const QString font = m_director.board().font;
        m_fonts->clear();
        m_fonts->addItem(tr("Built in"), QString(""));
        for (const Asset& asset : m_director.session.assets())
            if (asset.id == font ||
                (asset.frameCount == 0 && fontEndings().contains(asset.from.section('.', -1), Qt::CaseInsensitive)))
                m_fonts->addItem(asset.name, asset.id);
        m_fonts->addItem(tr("From a file…"));
        m_fonts->setCurrentIndex(m_fonts->findData(font));
    }

    void follow() {
        if (!m_parts.cutter.isActive()) return;
        setVisible(m_parts.cutter.inHand().kind == InHand::Kind::Shot);
        if (isHidden()) return;
        const StoryShot shown = shot();
        const bool isFilmed = !shown.isComposed && !shown.take.isEmpty();
        setEnabled(m_parts.cutter.isEditable());
        m_heading->setText(tr("Shot %1 of %2").arg(m_director.currentIndex() + 1).arg(m_director.board().shots.size()));
        setRowShown(*m_skip, shown.isComposed || isFilmed);
        setRowShown(*m_move, !shown.isComposed && !isFilmed && !shown.panel.isEmpty());
        setRowShown(*m_volume, isFilmed && m_parts.cutter.soundOf(shown.take).sound.ticks() > 0);
        // An open list stays as it is.
        if (!QApplication::activePopupWidget()) {
            showTakes(shown);
            showFonts();
        }
        if (m_title->text() != shown.title) m_title->setText(shown.title);
        if (withSubtitleText(shown.dialogue, m_subtitles->toPlainText()) != shown.dialogue) {
            const QSignalBlocker quiet(m_subtitles);
            m_subtitles->setPlainText(subtitleText(shown.dialogue));
        }
        refresh();
        showFrameUnits(*this);
    }

    CutParts m_parts;
    Director& m_director;
    QLabel* m_heading = makeLabel({}, "heading");
    QComboBox *m_takes = makeNamedChooser(tr("Shows")), *m_fonts = makeNamedChooser(tr("Font"));
    QLineEdit* m_title = new QLineEdit;
    QPlainTextEdit* m_subtitles = new QPlainTextEdit;
    QWidget *m_skip = nullptr, *m_move = nullptr, *m_volume = nullptr;
    int m_visit = -1;
};

}  // namespace

FieldInfo fieldFor(const char* label, const char* help, double least, double most) {
    return {"", "", help, least, most, label};
}

void showFrameUnits(Form& form) {
    const QString one = CutShotPanel::tr(" frame"), many = CutShotPanel::tr(" frames");
    for (QSpinBox* box : form.findChildren<QSpinBox*>())
        if (box->suffix() == (box->value() == 1 ? many : one)) box->setSuffix(box->value() == 1 ? one : many);
}

QWidget* addVolume(Form& form, const char* label, const std::function<double()>& get,
                   const std::function<void(double, int gesture)>& set) {
    const FieldInfo field = fieldFor(label, QT_TRANSLATE_NOOP("Options", "In per cent of its own"), 0, loudestShown);
    return addPercentSlider(form, field, label, get, set);
}

QWidget* makeShotPanel(const CutParts& parts) {
    return new CutShotPanel(parts);
}

}  // namespace cw::cutting
