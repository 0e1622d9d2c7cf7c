#include "core/story/hand_edits.h"

#include "core/story/edits.h"

#include <QRegularExpression>
#include <QSet>

namespace cw {
namespace {

SpokenLine lineTypedAs(const QString& line) {
    // Longer than a name, it is a sentence with a colon in it. Between digits, it is a time of day.
    static const QRegularExpression spoken(R"(^([^:]{0,40}):(?!(?<=\d:)\d)(.*)$)");
    const QRegularExpressionMatch match = spoken.match(line);
    if (!match.hasMatch()) return {{}, line.trimmed()};
    return {match.captured(1).trimmed(), match.captured(2).trimmed()};
}

}  // namespace

Storyboard withShotsDropped(Storyboard board, const QStringList& ids, int gap, const QString& scene) {
    const QSet<QString> chosen(ids.begin(), ids.end());
    board = withShotsMoved(std::move(board), ids, gap);
    for (StoryShot& shot : board.shots)
        if (chosen.contains(shot.id)) shot.scene = scene;
    return board;
}

Storyboard withShotsStepped(Storyboard board, const QStringList& ids, bool isLater) {
    const QSet<QString> chosen(ids.begin(), ids.end());
    const QList<StoryShot> shots = board.shots;
    int lead = -1;  // the one that goes in front
    for (int index = 0; index < shots.size(); ++index)
        if (chosen.contains(shots[index].id) && (isLater || lead < 0)) lead = index;
    const int next = lead + (isLater ? 1 : -1);
    if (lead < 0 || next < 0 || next >= shots.size()) return board;
    const int passed = shots[next].scene == shots[lead].scene ? next : lead;
    return withShotsDropped(std::move(board), ids, passed + (isLater ? 1 : 0), shots[next].scene);
}

QString typedDialogue(const QList<SpokenLine>& dialogue) {
    QStringList lines;
    for (const SpokenLine& line : dialogue) {
        const QString words = line.words.simplified();
        const bool isBare = line.speaker.isEmpty() && lineTypedAs(words).words == words;
        lines.append(isBare ? words : line.speaker + ": " + words);
    }
    return lines.join('\n');
}

QList<SpokenLine> dialogueTypedAs(const QString& text) {
    QList<SpokenLine> dialogue;
    for (const QString& typed : text.split('\n'))
        if (const SpokenLine line = lineTypedAs(typed); !line.words.isEmpty()) dialogue.append(line);
    return dialogue;
}

}  // namespace cw
