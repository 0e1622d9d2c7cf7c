#pragma once

#include "core/story/film/film.h"

#include <QObject>

#include <optional>

namespace cw {

class Outfitter;
class Projector;
class Session;

/// What the Storyboard's steps share: the board and its film, the chosen shots, the playhead and the step in view.
/// The workspace delivers the results of all of a storyboard's orders, sounds too, so a step only places them.
class Director : public QObject {
    Q_OBJECT
public:
    enum class Step : quint8 { Script, Board, Scene, Cut };

    explicit Director(Outfitter& given);
    ~Director() override;

    Outfitter& outfitter;
    Session& session;

    /// It lasts until the project changes.
    [[nodiscard]] const Storyboard& board() const;
    /// The board as it now plays, in its forgiving form. Hand a copy to another thread to draw from it.
    [[nodiscard]] Film film();
    /// Null if there is no project. An export takes its film from here, so that a missing file is an error.
    [[nodiscard]] std::shared_ptr<Projector> projector();

    /// One undo step. Edits in a row with the same Session::newGesture(), as of one drag, share it.
    void apply(const QString& label, Storyboard next, int gesture = -1);
    /// The same for one shot, through withShot(). It does nothing if the shot has gone.
    void editShot(const QString& label, const QString& id, const std::function<void(StoryShot&)>& change,
                  int gesture = -1);

    /// The id of the shot in hand, which holds the playhead. Empty only if there are no shots.
    [[nodiscard]] QString current() const { return m_current; }
    /// -1 and null likewise.
    [[nodiscard]] int currentIndex() const { return board().indexOf(m_current); }
    [[nodiscard]] const StoryShot* currentShot() const { return board().shot(m_current); }
    /// Ids in playing order. The current one is among them.
    [[nodiscard]] QStringList selection() const { return m_selection; }
    /// `current` is the first of them if it is not given. The playhead goes to its start, unless it is in it already.
    void select(const QStringList& ids, const QString& current = {});

    /// A frame of the film. Through an edit it keeps its place in the current shot.
    [[nodiscard]] int playhead() const { return m_start + m_frame; }
    /// The same from the current shot's start.
    [[nodiscard]] int frameInShot() const { return m_frame; }
    /// It is held within the film. The shot there becomes current, and the only one selected unless it was selected.
    void setPlayhead(int frame);

    [[nodiscard]] Step step() const { return m_step; }
    /// Also brings the workspace into view.
    void showStep(Step step);

signals:
    /// board() or film(). The selection and the playhead fit the new board by then, and their signals follow.
    void changed();
    /// selection() or current().
    void selectionChanged();
    void playheadChanged();
    /// showStep() was called.
    void stepWanted();

private:
    void follow();
    void settle(const QStringList& ids, const QString& current, int frame, bool isNewBoard = false);

    std::shared_ptr<Projector> m_projector;
    const void* m_store = nullptr;  // the projector's
    std::optional<Film> m_film;
    QStringList m_selection;
    QString m_current;
    int m_index = 0, m_start = 0, m_frame = 0;  // the current shot's place and first frame, and the playhead's in it
    Step m_step = Step::Board;
};

}  // namespace cw
