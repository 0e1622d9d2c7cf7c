#pragma once

#include "core/story/script/manuscript.h"
#include "core/story/script/script.h"

/// The readers of each form tell a planner what they meet, and it makes the shots.
namespace cw::script {

struct Speech {
    QString speaker{};
    QString words{};
    QString manner{};  ///< its parentheticals
    bool isUnseen = false;
    bool isDual = false;  ///< it is spoken together with the one before
};

/// It takes plain text. Whatever adds a shot throws Error past `mostShots`.
class Planner {
public:
    Planner(ScriptForm form, const QString& title, int rate);

    [[nodiscard]] ScriptForm form() const { return m_reading.form; }
    void title(const QString& text) { m_reading.title = text; }
    [[nodiscard]] bool hasTitle() const { return !m_reading.title.isEmpty(); }
    void scene(const QString& heading, const QString& number = {});
    void synopsis(const QString& text);
    /// As many shots as its length calls for.
    void action(const QString& text);
    /// One shot, whatever its length.
    void shot(const QString& action, const QList<SpokenLine>& dialogue);
    void speech(const Speech& speech);
    void card(const QString& text);
    void transition(const QString& text);
    /// For the last shot, or for the next if the scene has none yet.
    void notes(const QStringList& texts);

    [[nodiscard]] ScriptReading finish(const QStringList& characters);

private:
    StoryShot& add();
    void establish();
    [[nodiscard]] StoryShot* lastOfScene();

    ScriptReading m_reading;
    int m_rate;
    qsizetype m_sceneStart = 0;
    QStringList m_notes;
    bool m_fadesIn = false, m_followsCut = false;
};

/// Fountain's own kind, and the fades that are written without its "TO:".
[[nodiscard]] bool isTransition(QStringView line);
/// It starts with a direction for the camera, such as "CLOSE ON".
[[nodiscard]] bool isDirection(const QString& line);

[[nodiscard]] bool looksLikeFountain(const Manuscript& manuscript);
void readFountain(const Manuscript& manuscript, Planner& planner);

[[nodiscard]] bool looksLikeOutline(const Manuscript& manuscript);
/// Prose too, which is an outline with no lists.
void readOutline(const Manuscript& manuscript, Planner& planner);

/// Gives each shot the names in its action, and speakers their one spelling. With `guessesNames`, words that are
/// always written with a capital count as names too.
void findCast(QList<StoryShot>& shots, const QStringList& characters, bool guessesNames);

/// For each of `before`, the index of the shot of `after` that it has become, or -1.
[[nodiscard]] QList<int> matchShots(const ScriptReading& before, const ScriptReading& after);
/// The part of an origin that passages with the same words share.
[[nodiscard]] QString passageOf(const QString& origin);

}  // namespace cw::script
