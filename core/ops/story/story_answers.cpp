#include "core/generate/providers/json_schema.h"
#include "core/ops/story/story_prompts.h"
#include "core/story/script/script.h"
#include "core/story/words.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace cw::storytelling {
namespace {

constexpr double longestRewrite = 120;  // s; a model that says more has counted frames

/// Closed, with every member required, as strict providers want it.
QJsonObject objectOf(const QJsonObject& members) {
    return {{"type", "object"},
            {"properties", members},
            {"required", QJsonArray::fromStringList(members.keys())},
            {"additionalProperties", false}};
}

QJsonObject listOf(const QJsonObject& item) {
    return {{"type", "array"}, {"items", item}};
}

QJsonObject anyText() {
    return {{"type", "string"}};
}

QJsonObject oneOf(std::span<const Choice> choices) {
    return {{"type", "string"}, {"enum", QJsonArray::fromStringList(wordsOf(choices))}};
}

QJsonObject dialogueSchema() {
    return listOf(objectOf({{"speaker", anyText()}, {"words", anyText()}}));
}

Error malformed(const QString& why) {
    return {QObject::tr("Language model"),
            QObject::tr("Its answer is of no use, and the board is as it was. %1.").arg(why),
            QObject::tr("Ask again, or choose another model.")};
}

/// A model that cannot be held to a schema may talk before and after its JSON.
QJsonObject objectIn(const QByteArray& answer, const QJsonObject& schema) {
    const qsizetype first = std::max<qsizetype>(0, answer.indexOf('{'));
    const QJsonDocument document = QJsonDocument::fromJson(answer.mid(first, answer.lastIndexOf('}') + 1 - first));
    if (!document.isObject()) throw malformed(QObject::tr("The answer is not JSON"));
    if (const QString breach = breachOf(document.object(), schema); !breach.isEmpty()) throw malformed(breach);
    return document.object();
}

QList<SpokenLine> dialogueIn(const QJsonValue& lines) {
    QList<SpokenLine> dialogue;
    for (const QJsonValue line : lines.toArray())
        if (const QString words = line["words"].toString().simplified(); !words.isEmpty())
            dialogue.append({line["speaker"].toString().simplified(), words});
    return dialogue;
}

/// On one line, with nothing that Fountain would take for emphasis, a note or a boneyard.
QString asFountainText(const QString& text) {
    static const QRegularExpression mark(R"(([*_\\]))"), note(R"(\[(?=\[))");
    return text.simplified().replace(mark, R"(\\1)").replace(note, "[ ");
}

QString headingLine(const QString& heading) {
    static const QRegularExpression usual(R"(\A(?:INT|EXT)\. )"), lead(R"(\A[^\p{L}\p{N}]+)");
    const QString line = asFountainText(QString(heading).remove(lead)).toUpper();
    return usual.match(line).hasMatch() ? line : '.' + (line.isEmpty() ? "SCENE" : line);
}

QString actionLine(const QString& action) {
    static const QRegularExpression other(R"(\A(?:[^\p{L}\p{N}]|(?:INT|EXT|EST|I\.?/E)\b)|TO:\z)",
                                          QRegularExpression::CaseInsensitiveOption);
    const QString line = asFountainText(action);
    return other.match(line).hasMatch() ? '!' + line : line;
}

QString cueLine(const QString& speaker) {
    static const QRegularExpression usual(R"(\A(?!(?:INT|EXT|EST|INSERT)\b)[A-Z][A-Z ]{0,40}(?: \([A-Z.]+\))?\z)");
    const QString line = speaker.isEmpty() ? "NARRATOR (V.O.)" : asFountainText(speaker).toUpper();
    return usual.match(line).hasMatch() ? line : '@' + line;
}

}  // namespace

QJsonObject scriptSchema() {
    const QJsonObject shot = objectOf({{"action", anyText()}, {"dialogue", dialogueSchema()}});
    // Members are written in the order of their names, and models answer in that order.
    return objectOf(
        {{"scenes", listOf(objectOf({{"heading", anyText()}, {"shots", listOf(shot)}}))}, {"title", anyText()}});
}

QJsonObject shotSchema() {
    return objectOf({{"action", anyText()},
                     {"beat", oneOf(beatChoices())},
                     {"camera", oneOf(cameraMoveChoices())},
                     {"cast", listOf(anyText())},
                     {"dialogue", dialogueSchema()},
                     {"framing", oneOf(framingChoices())},
                     {"seconds", QJsonObject{{"type", "number"}}}});
}

QJsonObject planOf(const StoryShot& shot, int rate) {
    QJsonArray dialogue;
    for (const SpokenLine& line : shot.dialogue)
        dialogue.append(QJsonObject{{"speaker", line.speaker}, {"words", line.words}});
    return {{"action", shot.action},
            {"beat", beatChoices()[size_t(shot.beat)].word},
            {"camera", cameraMoveChoices()[size_t(shot.cameraMove)].word},
            {"cast", QJsonArray::fromStringList(shot.cast)},
            {"dialogue", dialogue},
            {"framing", framingChoices()[size_t(shot.framing)].word},
            {"seconds", std::round(1000.0 * shot.frames / rate) / 1000}};
}

QString scriptIn(const QByteArray& answer) {
    const QJsonObject script = objectIn(answer, scriptSchema());
    QStringList paragraphs;
    for (const QJsonValue scene : script["scenes"].toArray()) {
        QStringList own;
        for (const QJsonValue shot : scene["shots"].toArray()) {
            if (const QString action = actionLine(shot["action"].toString()); !action.isEmpty()) own << action;
            for (const SpokenLine& line : dialogueIn(shot["dialogue"]))
                own << cueLine(line.speaker) + '\n' + asFountainText(line.words);
        }
        if (!own.isEmpty()) paragraphs << headingLine(scene["heading"].toString()) << own;
    }
    if (paragraphs.isEmpty()) throw malformed(QObject::tr("It has no shots"));
    if (const QString title = asFountainText(script["title"].toString()); !title.isEmpty())
        paragraphs.prepend("Title: " + title);
    return paragraphs.join("\n\n") + '\n';
}

StoryShot rewrittenBy(const QByteArray& answer, StoryShot shot, int rate, const QStringList& characters) {
    const QJsonObject plan = objectIn(answer, shotSchema());
    const auto spelt = [&](const QString& name) {
        const QStringList known = characters + shot.cast;
        const auto found = std::ranges::find(known, castKey(name), castKey);
        return found == known.end() ? name : *found;
    };
    const auto chosen = [&](const char* key, std::span<const Choice> choices) {
        return wordsOf(choices).indexOf(plan[key].toString());
    };
    shot.action = plan["action"].toString().simplified();
    shot.dialogue = dialogueIn(plan["dialogue"]);
    if (shot.action.isEmpty() && shot.dialogue.isEmpty()) throw malformed(QObject::tr("Nothing happens in the shot"));
    const double seconds = plan["seconds"].toDouble();
    if (seconds <= 0 || seconds > std::max(longestRewrite, 2.0 * shot.frames / rate))
        throw malformed(QObject::tr("The shot would last %1 s").arg(seconds));
    // A take or a pixel scene was made for its length.
    if (shot.take.isEmpty() && !shot.isComposed) shot.frames = qRound(seconds * rate);
    shot.beat = StoryShot::Beat(chosen("beat", beatChoices()));
    shot.framing = StoryShot::Framing(chosen("framing", framingChoices()));
    shot.cameraMove = StoryShot::CameraMove(chosen("camera", cameraMoveChoices()));
    for (SpokenLine& line : shot.dialogue) line.speaker = spelt(line.speaker);
    QStringList cast;
    for (const QJsonValue name : plan["cast"].toArray()) cast.append(spelt(name.toString().simplified()));
    cast.removeAll(QString());
    cast.removeDuplicates();
    shot.cast = cast;
    return shot;
}

}  // namespace cw::storytelling
