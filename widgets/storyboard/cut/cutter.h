#pragma once

#include "core/sound/waveform.h"
#include "core/story/cut_edits.h"
#include "widgets/common/job_runner.h"
#include "widgets/storyboard/director.h"

#include <QHash>

namespace cw::cutting {

/// What the keys and the side panel work on.
struct InHand {
    enum class Kind : quint8 { Shot, Event, Track, Cue };

    Kind kind = Kind::Shot;
    QString id{};  ///< an event's name; empty for a shot, which is the director's

    bool operator==(const InHand&) const = default;
};

/// A sound that has been read.
struct ReadSound {
    Sound sound{};
    std::shared_ptr<const Waveform> waveform{};
    QString problem{};  ///< why it could not be
};

/// What the parts of the Cut step share: what is in hand, and the film's sounds as they are read in the background.
class Cutter : public QObject {
    Q_OBJECT
public:
    explicit Cutter(Director& given);

    Director& director;
    Session& session;

    [[nodiscard]] const Storyboard& board() const { return director.board(); }
    /// While it is not, it reads nothing and says nothing.
    void setActive(bool isActive);
    [[nodiscard]] bool isActive() const { return m_isActive; }
    [[nodiscard]] bool isEditable() const;
    /// The sounds are those of the board as it is.
    [[nodiscard]] bool isSettled() const { return !m_reader.isBusy(); }

    /// Something that the board has.
    [[nodiscard]] const InHand& inHand() const { return m_inHand; }
    void takeUp(const InHand& next);
    /// Null unless a cue is in hand. It lasts until changed().
    [[nodiscard]] const CueSpan* cue() const;
    /// The index of the track that is in hand or holds what is; else -1.
    [[nodiscard]] int trackIndex() const;

    [[nodiscard]] const QList<CueSpan>& spans() const { return m_spans; }
    /// Some shot is a pixel scene. Only those have events.
    [[nodiscard]] bool hasSprites() const { return m_hasSprites; }
    [[nodiscard]] const QList<FilmEvent>& events() const { return m_heard.events; }
    [[nodiscard]] const QList<PlacedSound>& sounds() const { return m_heard.placed; }
    /// By the id of a cue or a take. It is empty until it has been read.
    [[nodiscard]] ReadSound soundOf(const QString& id) const { return m_heard.byId.value(id); }
    [[nodiscard]] SoundLength lengths() const;

    void editCue(const QString& label, const QString& id, const std::function<void(SoundCue&)>& change,
                 int gesture = -1);
    void editTrack(const QString& label, int index, const std::function<void(SoundTrack&)>& change, int gesture = -1);
    /// Each takes up what it adds. For an empty `trackId` it finds a track with room.
    void addChip(const ChipSound& chip, const QString& trackId, int frame);
    /// As jobs, one sound after another from `frame`.
    void importSounds(const QStringList& paths, const QString& trackId, int frame);
    void importEventSound(const QString& path, const QString& event);
    void importFont(const QString& path);
    /// Plays the cue or the event's sound that is in hand, alone.
    void hear();

signals:
    /// The board, or what is known of its sounds.
    void changed();
    void inHandChanged();
    void soundsRead();
    /// After hear().
    void auditionReady(const cw::PlacedSound& sound);

private:
    struct Heard {
        QList<FilmEvent> events{};
        QList<PlacedSound> placed{};
        QHash<QString, ReadSound> byId{};
    };

    void follow();
    void layOut();
    [[nodiscard]] bool exists(const InHand& thing) const;

    bool m_isActive = false, m_hasSprites = false;
    InHand m_inHand;
    Heard m_heard;
    QList<CueSpan> m_spans;
    JobRunner m_reader, m_auditioner;
};

/// Of files that hold only sound, without a dot.
[[nodiscard]] QStringList soundEndings();
[[nodiscard]] QStringList fontEndings();

}  // namespace cw::cutting
