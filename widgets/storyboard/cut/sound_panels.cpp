#include "widgets/storyboard/cut/cut_parts.h"

#include "core/story/edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/session.h"
#include "widgets/common/text_field.h"
#include "widgets/storyboard/cut/cut_commands.h"

#include <QApplication>
#include <QComboBox>
#include <QSlider>

namespace cw::cutting {
namespace {

using Kind = InHand::Kind;

/// A form for the thing in hand, which shows while that is of its kind.
class HandPanel : public Form {
    Q_DECLARE_TR_FUNCTIONS(cw::cutting::HandPanel)
public:
    HandPanel(const CutParts& given, Kind kind)
        : Form([&session = given.cutter.session] { return session.newGesture(); }), parts(given), cutter(given.cutter) {
        connect(this, &Form::entered, this, parts.leaveField);
        const auto follow = [this, kind] {
            if (!cutter.isActive()) return;
            setVisible(cutter.inHand().kind == kind);
            if (isHidden()) return;
            setEnabled(cutter.isEditable());
            present();
            refresh();
            showFrameUnits(*this);
        };
        for (const auto signal : {&Cutter::changed, &Cutter::inHandChanged}) connect(&cutter, signal, this, follow);
    }

protected:
    virtual void present() = 0;

    TextField* addName(const QString& name, const std::function<void(const QString&)>& rename) {
        auto* field = new TextField(name);
        addRow(tr("Name"), field);
        connect(field, &TextField::given, this, [rename](const QString& text) {
            if (!text.trimmed().isEmpty()) rename(text.trimmed());
        });
        connect(field, &TextField::entered, this, parts.leaveField);
        return field;
    }

    /// The synthesiser's settings. Each change is heard.
    void addChip(const std::function<ChipSound()>& get, const std::function<void(const ChipSound&, int)>& set) {
        const auto change = [this, set](const ChipSound& chip, int gesture) {
            set(chip, gesture);
            cutter.hear();
        };
        const auto setField = [change](const ChipSound& chip, const FieldInfo&, int gesture) { change(chip, gesture); };
        for (const Field<ChipSound>& field : ChipSound::fields()) {
            if (field.member == decltype(field.member)(&ChipSound::length)) {
                const auto setLength = [get, change](double length, int gesture) {
                    ChipSound chip = get();
                    chip.length = length;
                    change(chip, gesture);
                };
                m_chipRows.append(addPercentSlider(
                    *this, field.info, QT_TRANSLATE_NOOP("Options", "Stretch"), [get] { return get().length; },
                    setLength));
            } else {
                const bool isTyped = field.member == decltype(field.member)(&ChipSound::seed);
                m_chipRows.append(
                    addControl<ChipSound>(field, get, setField, isTyped ? std::optional(QString()) : std::nullopt));
            }
        }
    }
    void showChip(bool isShown) {
        for (const QWidget* row : std::as_const(m_chipRows)) setRowShown(*row, isShown);
    }

    CutParts parts;
    Cutter& cutter;

private:
    QList<QWidget*> m_chipRows;
};

class CuePanel : public HandPanel {
    Q_DECLARE_TR_FUNCTIONS(cw::cutting::CuePanel)
public:
    explicit CuePanel(const CutParts& given) : HandPanel(given, Kind::Cue) {
        addHeading(tr("Sound"));
        m_name = addName(tr("Name of the sound"), [this](const QString& name) {
            edit(tr("Rename a sound"), [&](SoundCue& cue) { cue.name = name; });
        });
        addRow({}, m_problem);
        addChip([this] { return span().cue.source.chip; },
                [this](const ChipSound& chip, int gesture) {
                    edit(tr("Change a sound"), [&](SoundCue& cue) { cue = withChip(cue, chip); }, gesture);
                });
        addVolume(
            *this, QT_TRANSLATE_NOOP("Options", "Volume"), [this] { return span().cue.volume; },
            [this](double volume, int gesture) {
                edit(tr("Change a sound's volume"), [volume](SoundCue& cue) { cue.volume = volume; }, gesture);
                cutter.hear();
            });
        addRow({}, makeActionRow({parts.commands.hear, parts.commands.copy, parts.commands.remove}));
        addHeading(tr("In the film"));
        addPlace();
        addFade(QT_TRANSLATE_NOOP("Options", "Fade in"), &SoundCue::fadeIn);
        addFade(QT_TRANSLATE_NOOP("Options", "Fade out"), &SoundCue::fadeOut);
        addSwitch(
            fieldFor(QT_TRANSLATE_NOOP("Options", "Loop"),
                     QT_TRANSLATE_NOOP("Options", "To the end of the film, unless it is trimmed")),
            [this] { return span().cue.loops; },
            [this](const QVariant& loops, int) {
                edit(tr("Loop a sound"), [&](SoundCue& cue) {
                    cue.loops = loops.toBool();
                    cue.frames = 0;
                });
            });
    }

private:
    [[nodiscard]] CueSpan span() const { return cutter.cue() ? *cutter.cue() : CueSpan(); }

    void edit(const QString& label, const std::function<void(SoundCue&)>& change, int gesture = -1) {
        cutter.editCue(label, cutter.inHand().id, change, gesture);
        refresh();
    }

    void addPlace() {
        const auto apply = [this](const QString& label, const Storyboard& next, int gesture) {
            cutter.director.apply(label, next, gesture);
            refresh();  // a value that was held to its limit is no edit, but must be shown
        };
        addNumber(
            fieldFor(QT_TRANSLATE_NOOP("Options", "Starts at"),
                     QT_TRANSLATE_NOOP("Options", "A frame of the film. The sound moves with the shot that is there"),
                     0, mostSoundFrames),
            {}, [this] { return span().frames.first; },
            [this, apply](const QVariant& frame, int gesture) {
                const Storyboard& board = cutter.board();
                if (!cutter.cue()) return;
                apply(tr("Move a sound"),
                      withCuePlaced(board, span().cue, board.sound.tracks[span().track].id,
                                    std::min(frame.toInt(), cutter.director.film().frameCount() - 1)),
                      gesture);
            })
            ->setProperty("prefix", tr("frame "));
        addNumber(
            fieldFor(QT_TRANSLATE_NOOP("Options", "Length"),
                     QT_TRANSLATE_NOOP("Options", "Only a loop can last longer than its sound"), 1, mostSoundFrames),
            tr(" frames"), [this] { return span().frames.length(); },
            [this, apply](const QVariant& frames, int gesture) {
                apply(tr("Trim a sound"),
                      withCueTrimmed(cutter.board(), span().cue.id, 0, span().frames.length() - frames.toInt(),
                                     cutter.lengths()),
                      gesture);
            });
    }

    void addFade(const char* label, int SoundCue::* member) {
        addNumber(
            fieldFor(label, QT_TRANSLATE_NOOP("Options", "Or drag the dot at its corner"), 0, mostSoundFrames),
            tr(" frames"), [this, member] { return span().cue.*member; },
            [this, member](const QVariant& value, int gesture) {
                const int frames = std::min(value.toInt(), span().frames.length());
                edit(tr("Change a fade"), [&](SoundCue& cue) { cue.*member = frames; }, gesture);
            });
    }

    void present() override {
        const SoundCue cue = span().cue;
        m_name->showValue(cue.name);
        m_problem->setText(cutter.soundOf(cue.id).problem);
        m_problem->setHidden(m_problem->text().isEmpty());
        showChip(cue.source.asset.isEmpty());
    }

    TextField* m_name;
    QLabel* m_problem = makeParagraph({}, "danger");
};

class TrackPanel : public HandPanel {
    Q_DECLARE_TR_FUNCTIONS(cw::cutting::TrackPanel)
public:
    explicit TrackPanel(const CutParts& given) : HandPanel(given, Kind::Track) {
        addHeading(tr("Track"));
        m_name = addName(tr("Name of the track"), [this](const QString& name) {
            cutter.editTrack(tr("Rename a track"), cutter.trackIndex(), [&](SoundTrack& next) { next.name = name; });
        });
        addVolume(
            *this, QT_TRANSLATE_NOOP("Options", "Volume"), [this] { return track().volume; },
            [this](double volume, int gesture) {
                cutter.editTrack(
                    tr("Change a track's volume"), cutter.trackIndex(),
                    [volume](SoundTrack& next) { next.volume = volume; }, gesture);
            });
        addRow({}, makeActionSwitch(parts.commands.mute));
        addRow({}, makeActionRow({parts.commands.addTrack, parts.commands.remove}));
    }

private:
    [[nodiscard]] SoundTrack track() const { return cutter.board().sound.tracks.value(cutter.trackIndex()); }
    void present() override { m_name->showValue(track().name); }

    TextField* m_name;
};

class EventPanel : public HandPanel {
    Q_DECLARE_TR_FUNCTIONS(cw::cutting::EventPanel)
public:
    explicit EventPanel(const CutParts& given) : HandPanel(given, Kind::Event) {
        addHeading(tr("Sounds of events"));
        addRow(tr("Event"), m_events);
        connect(m_events, &QComboBox::activated, this, [this] {
            cutter.takeUp({Kind::Event, m_events->currentText()});
            cutter.hear();
        });
        addRow(tr("Plays"), m_sources);
        connect(m_sources, &QComboBox::activated, this, &EventPanel::chooseSource);
        addChip([this] { return sound().source.chip; },
                [this](const ChipSound& chip, int gesture) {
                    edit([&](EventSound& next) { next.source.chip = chip; }, gesture);
                });
        m_volume = addVolume(
            *this, QT_TRANSLATE_NOOP("Options", "Volume"), [this] { return sound().volume; },
            [this](double volume, int gesture) {
                edit([volume](EventSound& next) { next.volume = volume; }, gesture);
                cutter.hear();
            });
        addRow({}, makeActionRow({parts.commands.hear}));
        addRow({}, m_count);
    }

private:
    enum Row : quint8 { Silence, Synthesiser };  // then the project's sounds, and last a file

    [[nodiscard]] EventSound sound() const {
        const EventSound* found = soundOfEvent(cutter.board(), cutter.inHand().id);
        return found ? *found : EventSound{.event = cutter.inHand().id};
    }

    void edit(const std::function<void(EventSound&)>& change, int gesture = -1) {
        if (cutter.inHand().kind != Kind::Event) return;
        EventSound next = sound();
        change(next);
        cutter.director.apply(tr("Change the sound of %1").arg(next.event), withEventSound(cutter.board(), next),
                              gesture);
    }

    void chooseSource(int row) {
        const QString name = cutter.inHand().id, asset = m_sources->currentData().toString();
        if (row == Silence) return parts.commands.remove->trigger();
        if (row == m_sources->count() - 1) {
            present();
            return askForFiles(
                *this, tr("Choose a sound"), tr("Sounds"), soundEndings(),
                [this, name](const QStringList& paths) { cutter.importEventSound(paths.first(), name); });
        }
        edit([&](EventSound& next) { next.source.asset = asset; });
        cutter.hear();
    }

    void showSources(bool isHeard) {
        const QString asset = sound().source.asset;
        QStringList ids{asset};
        for (const CueSpan& span : cutter.spans()) ids.append(span.cue.source.asset);
        for (const EventSound& other : cutter.board().sound.events) ids.append(other.source.asset);
        m_sources->clear();
        m_sources->addItems({tr("Nothing"), tr("The synthesiser")});
        for (const Asset& each : cutter.session.assets())
            if (ids.contains(each.id) || each.making["medium"] == "sound" ||
                (each.frameCount == 0 && soundEndings().contains(each.name.section('.', -1), Qt::CaseInsensitive)))
                m_sources->addItem(each.name, each.id);
        m_sources->addItem(tr("A file…"));
        m_sources->setCurrentIndex(!isHeard ? Silence : asset.isEmpty() ? Synthesiser : m_sources->findData(asset));
    }

    void present() override {
        const QString name = cutter.inHand().id;
        const bool isHeard = soundOfEvent(cutter.board(), name);
        if (!QApplication::activePopupWidget()) {
            QStringList names = eventNames(cutter.board(), cutter.events());
            if (!names.contains(name, Qt::CaseInsensitive)) names.append(name);
            m_events->clear();
            m_events->addItems(names);
            m_events->setCurrentIndex(m_events->findText(name, Qt::MatchFixedString));
            showSources(isHeard);
        }
        showChip(isHeard && sound().source.asset.isEmpty());
        setRowShown(*m_volume, isHeard);
        const auto count = std::ranges::count_if(cutter.events(), [&](const FilmEvent& event) {
            return event.name.compare(name, Qt::CaseInsensitive) == 0;
        });
        m_count->setText(count > 0 ? tr("Times in the film: %1. It sounds whenever a sprite reaches a frame that has "
                                        "this event.")
                                         .arg(count)
                                   : tr("No sprite in the film has this event. Give it to a frame of an animation, in "
                                        "Frame-pick."));
    }

    QComboBox *m_events = makeNamedChooser(tr("Event")), *m_sources = makeNamedChooser(tr("Plays"));
    QWidget* m_volume;
    QLabel* m_count = makeParagraph({}, "muted");
};

}  // namespace

QWidget* makeCuePanel(const CutParts& parts) {
    return new CuePanel(parts);
}

QWidget* makeTrackPanel(const CutParts& parts) {
    return new TrackPanel(parts);
}

QWidget* makeEventPanel(const CutParts& parts) {
    return new EventPanel(parts);
}

}  // namespace cw::cutting
