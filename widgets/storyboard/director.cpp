#include "widgets/storyboard/director.h"

#include "core/ops/film/projector.h"
#include "core/story/edits.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/session.h"

namespace cw {

Director::Director(Outfitter& given) : outfitter(given), session(given.session()) {
    connect(&session, &Session::projectReplaced, this, [this] {
        m_projector.reset();
        m_current.clear();
        m_selection.clear();
        m_index = 0;
        follow();
        emit selectionChanged();
    });
    connect(&session, &Session::changed, this, &Director::follow);
    connect(&session, &Session::assetsChanged, this, &Director::follow);
}

Director::~Director() = default;

const Storyboard& Director::board() const {
    return *session.project().storyboard;
}

std::shared_ptr<Projector> Director::projector() {
    if (!session.store()) return {};
    if (!m_projector || m_store != session.store().get()) {
        m_projector = std::make_shared<Projector>(session.store(), session.renderer());
        m_store = session.store().get();
    }
    return m_projector;
}

Film Director::film() {
    // A slot of the session's that runs before follow() must not get the film of the board before.
    if (!m_film || m_film->board().shots.constData() != board().shots.constData())
        m_film = (projector() ? projector()->film(session.project()) : Film({}, {})).forgiving();
    return *m_film;
}

void Director::apply(const QString& label, Storyboard next, int gesture) {
    Project project = session.project();
    project.storyboard = std::move(next);
    session.apply(label, std::move(project), gesture);
}

void Director::editShot(const QString& label, const QString& id, const std::function<void(StoryShot&)>& change,
                        int gesture) {
    const StoryShot* found = board().shot(id);
    if (!found) return;
    StoryShot shot = *found;
    change(shot);
    apply(label, withShot(board(), std::move(shot)), gesture);
}

void Director::select(const QStringList& ids, const QString& current) {
    const QString wanted = current.isEmpty() ? ids.value(0, m_current) : current;
    if (board().shot(wanted)) settle(ids, wanted, wanted == m_current ? m_frame : 0);
}

void Director::setPlayhead(int frame) {
    const Film playing = film();
    const int index = playing.shotAt(frame);
    if (index < 0) return;
    const QString id = board().shots[index].id;
    settle(m_selection.contains(id) ? m_selection : QStringList(), id, frame - playing.startOf(index));
}

void Director::showStep(Step step) {
    m_step = step;
    emit stepWanted();
}

void Director::follow() {
    m_film.reset();
    const QList<StoryShot>& shots = board().shots;
    if (currentShot()) return settle(m_selection, m_current, m_frame, true);
    // The one that has taken its place.
    settle({}, shots.isEmpty() ? QString() : shots[std::min<qsizetype>(m_index, shots.size() - 1)].id, 0, true);
}

void Director::settle(const QStringList& ids, const QString& current, int frame, bool isNewBoard) {
    const QSet<QString> wanted(ids.begin(), ids.end());
    const int before = playhead();
    QStringList selection;
    m_index = m_start = m_frame = 0;
    for (int index = 0, start = 0; const StoryShot& shot : board().shots) {
        if (shot.id == current || wanted.contains(shot.id)) selection.append(shot.id);
        if (shot.id == current) {
            m_index = index;
            m_start = start;
            m_frame = std::clamp(frame, 0, std::max(0, shot.frames - 1));
        }
        ++index;
        start += shot.frames;
    }
    const bool isNewSelection = selection != m_selection || current != m_current;
    m_selection = selection;
    m_current = current;
    if (isNewBoard) emit changed();
    if (isNewSelection) emit selectionChanged();
    if (playhead() != before) emit playheadChanged();
}

}  // namespace cw
