#include "core/ops/story/story_prompts.h"

#include "core/generate/prompts/motion.h"
#include "core/ops/generate/bible_wishes.h"
#include "core/ops/story/scripting.h"
#include "core/project/content_id.h"

#include <QJsonDocument>

namespace cw::storytelling {
namespace {

constexpr double usualScriptSeconds = 30, usualSoundSeconds = 2;
constexpr qsizetype longestDescription = 400;  // characters, so that one character does not crowd out the shot
constexpr auto unwanted = "text, captions, subtitles, watermark, split screen, panel borders";

/// One of the project's characters.
struct Player {
    QString name{};
    QString description{};
    QString picture{};  // the approved one, or else the source of an animation
    QStringList references{};
    QString style{};
};

Player playerOf(const Project& project, const Character& character) {
    const Guise guise = project.generating.designs.value(character.id).guise;
    Player player{character.name, guise.options.description.simplified().left(longestDescription), guise.picture,
                  guise.references, guise.style};
    for (const AnimationEntry& entry : project.animations)
        if (player.picture.isEmpty() && entry.character == character.id) player.picture = entry.source;
    return player;
}

/// Its cast, and those whom its action names: they may have joined the project after the script was read.
QList<Player> playersIn(const Project& project, const StoryShot& shot) {
    QStringList keys;
    for (const QString& name : shot.cast + charactersNamedIn(shot.action, characterNamesOf(project)))
        keys.append(castKey(name));
    QList<Player> players;
    for (const Character& character : project.characters)
        if (keys.contains(castKey(character.name))) players.append(playerOf(project, character));
    return players;
}

QString compact(const QJsonObject& object) {
    return QString::fromUtf8(QJsonDocument(object).toJson(QJsonDocument::Compact));
}

QString headingOf(const Storyboard& board, const StoryShot& shot) {
    const auto scene = std::ranges::find(board.scenes, shot.scene, &StoryScene::id);
    return scene == board.scenes.end() ? QString() : scene->heading;
}

QString settingOf(const Storyboard& board, const StoryShot& shot) {
    const QString heading = headingOf(board, shot), place = placeInHeading(heading);
    if (place.isEmpty() || place == shot.action) return {};
    const QString side = heading.startsWith("INT. ", Qt::CaseInsensitive)   ? "Indoors"
                         : heading.startsWith("EXT. ", Qt::CaseInsensitive) ? "Outdoors"
                                                                            : "Scene";
    return asSentence(side + ": " + place);
}

/// Picture models write what is in quotation marks into the picture, so only a take is given the words.
QString happeningIn(const StoryShot& shot, bool hasWords) {
    QStringList sentences{asSentence(shot.action)};
    for (const SpokenLine& line : shot.dialogue) {
        const bool isSeen = shot.cast.contains(line.speaker, Qt::CaseInsensitive);
        if (hasWords)
            sentences << QString("%1 says: \"%2\"").arg(isSeen ? line.speaker : "A voice off screen", line.words);
        else if (isSeen)
            sentences << line.speaker + " is speaking.";
    }
    sentences.removeDuplicates();
    return sentences.join(' ').trimmed();
}

QString framingWords(StoryShot::Framing framing) {
    return QStringList{"Wide shot, with the place in full view.", "Full shot, with figures seen from head to foot.",
                       "Medium shot, from the waist up.", "Close-up.", "Extreme close-up of one detail."}[int(framing)];
}

QString cameraWords(StoryShot::CameraMove move) {
    return "The camera " +
           QStringList{"is still.",   "pans left.",        "pans right.",       "tilts up.",
                       "tilts down.", "pushes in slowly.", "pulls out slowly.", "follows the action."}[int(move)];
}

/// As many of the sentences as the model has room for, each in its turn. The first is cut short if need be.
QString promptWithin(const Model& model, const QStringList& sentences) {
    const Control* control = model.control(Role::Prompt);
    // A third is left for the bible.
    const auto room =
        control && control->most ? qsizetype(*control->most * 2 / 3) : std::numeric_limits<qsizetype>::max();
    QString prompt;
    for (const QString& sentence : sentences) {
        if (prompt.isEmpty())
            prompt = sentence.left(room);
        else if (!sentence.isEmpty() && prompt.size() + 1 + sentence.size() <= room)
            prompt += ' ' + sentence;
    }
    return prompt;
}

qsizetype referenceCount(const Model& model, const Wish& wish) {
    const Control* control = model.control(Role::References);
    const QJsonValue value = control ? valueOf(model, *control, wish) : QJsonValue();
    return value.isArray() ? value.toArray().size() : !value.isNull();
}

/// Its number among the request's references, from 1; 0 if the model has no room for it, or has it already.
qsizetype addReference(Wish& wish, const Model& model, const QString& picture) {
    const qsizetype before = referenceCount(model, wish);
    wish.references.append(picture);
    if (referenceCount(model, wish) > before) return before + 1;
    wish.references.removeLast();
    return 0;
}

/// Gives the wish their pictures, and returns what is to be said of them.
QStringList introduce(const QList<Player>& players, Wish& wish, const Model& model) {
    QStringList sentences;
    for (const Player& player : players) {
        if (!player.description.isEmpty()) sentences << asSentence(player.name + ": " + player.description);
        if (const qsizetype number = addReference(wish, model, player.picture))
            sentences << QString(
                             "Picture %1 shows %2, whose design stays exactly so; its pose and backdrop do not count.")
                             .arg(QString::number(number), player.name);
    }
    const Control* control = model.control(Role::References);
    for (const Player& player : players)
        for (const QString& reference : player.references) {
            const bool leavesRoomForBible =
                control && (!control->most || double(wish.references.size() + referenceKinds.size()) < *control->most);
            if (const qsizetype number = leavesRoomForBible ? addReference(wish, model, reference) : 0)
                sentences << QString("Picture %1 is another guide to %2.").arg(QString::number(number), player.name);
        }
    return sentences;
}

Wish pictureWish(const Project& project, const StoryAsk& ask, int index, const Model& model) {
    const Storyboard& board = *project.storyboard;
    const StoryShot shot = board.shots.value(index);
    const QList<Player> players = playersIn(project, shot);
    const bool isTake = ask.task == StoryTask::Take;
    Wish wish{.negative = unwanted,
              .locksCamera = shot.cameraMove == StoryShot::CameraMove::Still,
              .seconds = double(shot.skipped + shot.frames) / board.rate,
              .shape = double(board.nativeSize.width()) / board.nativeSize.height()};
    if (isTake && !ask.isFromText && takesPicture(model)) wish.image = shot.panel;
    if (isTake && shot.endsOnNextPanel) wish.endImage = board.shots.value(index + 1).panel;
    if (!isTake)
        wish.style = players.size() == 1 && !players[0].style.isEmpty() ? players[0].style : project.bible.adapter;
    const QString happening = happeningIn(shot, isTake), setting = settingOf(board, shot);
    if (happening.isEmpty() && setting.isEmpty() && ask.words.trimmed().isEmpty() && wish.image.isEmpty()) return wish;
    QStringList sentences{happening, asSentence(ask.words)};
    // What a panel has settled is not said again.
    if (wish.image.isEmpty()) sentences << framingWords(shot.framing) << setting;
    if (isTake) sentences << cameraWords(shot.cameraMove);
    sentences << introduce(players, wish, model)
              << (isTake ? "One continuous shot." : "A single frame of an animated film, filling the whole picture.");
    wish.prompt = promptWithin(model, sentences);
    return wish;
}

/// What a writer must know of the game.
QStringList backgroundOf(const Project& project) {
    QStringList lines;
    for (const Character& character : project.characters) {
        const Player player = playerOf(project, character);
        lines << "- " + player.name + (player.description.isEmpty() ? "" : ": " + player.description);
    }
    for (const RigEntry& rig : project.rigs) lines << "- " + rig.name;
    if (!lines.isEmpty())
        lines.prepend("The game's characters, to be called by exactly these names where they appear:");
    const BibleOptions& bible = project.bible.options;
    if (!bible.words.trimmed().isEmpty()) lines << asSentence("The game's style: " + bible.words);
    if (project.bible.style.isPixelArt) lines << "It is pixel art, so small gestures and fine detail cannot be seen.";
    if (!bible.negatives.trimmed().isEmpty()) lines << asSentence("Keep out: " + bible.negatives);
    return lines;
}

QStringList scriptRequest(const StoryAsk& ask) {
    constexpr double usualShotSeconds = 3.5;
    const double seconds = ask.seconds > 0 ? ask.seconds : usualScriptSeconds;
    return {QString("Expand this premise into a cutscene of about %1 seconds, in about %2 shots.")
                .arg(qRound(seconds))
                .arg(std::max(1, qRound(seconds / usualShotSeconds))),
            "A scene's heading is as in a screenplay: \"EXT. OLD MILL - NIGHT\". A shot's action is one or two "
            "sentences, and may begin with a direction such as \"WIDE SHOT:\", \"CLOSE ON\" or \"PUSH IN:\".",
            "Premise: " + ask.words.trimmed()};
}

QStringList rewriteRequest(const Storyboard& board, const StoryAsk& ask, int index) {
    const StoryShot shot = board.shots.value(index);
    QStringList lines{"Rewrite one shot of a cutscene, so that it still fits between its neighbours."};
    if (const QString heading = headingOf(board, shot); !heading.isEmpty()) lines << "Its scene: " + heading;
    if (index > 0) lines << "The shot before: " + compact(planOf(board.shots[index - 1], board.rate));
    lines << "The shot to rewrite: " + compact(planOf(shot, board.rate));
    if (index + 1 < board.shots.size())
        lines << "The shot after: " + compact(planOf(board.shots[index + 1], board.rate));
    if (!shot.notes.isEmpty()) lines << "The artist's notes on it: " + shot.notes;
    return lines << "What to change: " +
                        (ask.words.trimmed().isEmpty() ? "make it clearer and more vivid" : ask.words.trimmed());
}

/// It gets no pictures, since many a local model refuses them.
Wish writingWish(const Project& project, const StoryAsk& ask, int index, const Model& model) {
    const bool isScript = ask.task == StoryTask::Script;
    const QJsonObject schema = isScript ? scriptSchema() : shotSchema();
    const QStringList rules{
        "You plan cutscenes for a game. Write only what a camera can show, in the present tense, with "
        "one action in each shot and little dialogue, in the language that the artist uses.",
        "Answer with one JSON object and nothing else, by this schema: " + compact(schema)};
    const QStringList request = isScript ? scriptRequest(ask) : rewriteRequest(*project.storyboard, ask, index);
    Wish wish{.prompt = (rules + backgroundOf(project) + request).join('\n')};
    if (model.control("schema")) wish.settings["schema"] = schema;
    return wish;
}

Wish soundWish(const Project& project, const StoryAsk& ask, int index) {
    const Storyboard& board = *project.storyboard;
    const StoryShot shot = board.shots.value(index);
    QString prompt = ask.words.trimmed();
    if (prompt.isEmpty() && !shot.action.isEmpty())
        prompt =
            QString("The sounds of this, with no voices: %1 %2").arg(asSentence(shot.action), settingOf(board, shot));
    return {.prompt = prompt.trimmed(),
            .loops = ask.loops,
            .seconds = ask.seconds > 0 ? ask.seconds
                       : index >= 0    ? double(std::max(1, shot.frames - ask.frame)) / board.rate
                                       : usualSoundSeconds};
}

}  // namespace

QString basisOf(StoryTask task, const Storyboard& board, const StoryShot* shot) {
    if (task == StoryTask::Script) return contentId(board.script.toUtf8()).left(16);
    if (!shot || task == StoryTask::Sound) return {};
    if (task == StoryTask::Panel) return shot->panel;
    if (task == StoryTask::Take) return shot->isComposed ? "composed" : shot->take;
    QJsonObject plan = planOf(*shot, board.rate);
    plan.remove("seconds");
    return contentId(compact(plan).toUtf8()).left(16);
}

QStringList castPicturesOf(const Project& project, const StoryShot& shot) {
    QStringList pictures;
    for (const Player& player : playersIn(project, shot))
        if (!player.picture.isEmpty()) pictures.append(player.picture);
    return pictures;
}

Wish wishFor(const Project& project, const StoryAsk& ask, int shot, const Model& model) {
    if (mediumOf(ask.task) == Medium::Text) return writingWish(project, ask, shot, model);
    if (ask.task == StoryTask::Sound) return soundWish(project, ask, shot);
    const Wish wish = pictureWish(project, ask, shot, model);
    return underBible(wish, model, project.bible, latitudeOf(wish));
}

QStringList omissionsOf(const Project& project, const StoryAsk& ask, int shot, const Model& model) {
    if (ask.task != StoryTask::Panel && ask.task != StoryTask::Take) return {};
    const Wish wish = pictureWish(project, ask, shot, model);
    QStringList sentences{noteOn(bibleShareOf(wish, model, project.bible, latitudeOf(wish)))};
    const auto isLeftOut = [&](const QString& picture) { return !wish.references.contains(picture); };
    if (wish.image.isEmpty() &&
        std::ranges::any_of(castPicturesOf(project, project.storyboard->shots.value(shot)), isLeftOut))
        sentences << QObject::tr("This model has no room for the cast's pictures, and goes by words.");
    if (const std::optional<double> seconds = secondsOf(model, wish); seconds && *seconds + 0.01 < wish.seconds)
        sentences << QObject::tr("This model makes at most %1 s, which is less than the shot lasts.").arg(*seconds);
    return sentences;
}

}  // namespace cw::storytelling
