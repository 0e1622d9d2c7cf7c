#include "core/story/script/planner.h"

#include "core/base/json_reading.h"
#include "core/base/safe_files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>
#include <QStringDecoder>

#include <cmath>

namespace cw::script {
namespace {

using Beat = StoryShot::Beat;
using Framing = StoryShot::Framing;
using CameraMove = StoryShot::CameraMove;

// Words in one shot. Each comes to about eight seconds, which most video models can make.
constexpr int mostActionWords = 36, mostSpokenWords = 22;
constexpr double spokenWordsPerSecond = 2.75, actionWordsPerSecond = 6;
constexpr double secondsToSettle = 1.5, secondsAfterSpeech = 0.5, secondsOfFade = 0.5;
constexpr double leastSeconds = 1.5, leastEstablishingSeconds = 3;
constexpr qsizetype longestExamined = 2000;  // characters of a shot's action that are searched for directions

QRegularExpression anyCase(const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

/// Counts in capitals, at the start of a sentence, or of the camera: a knight who "pulls out a sword" moves no camera.
QRegularExpression direction(const QString& capitals) {
    return QRegularExpression(
        QString(R"(\b(?:%1)\b|(?i:(?:\A|[.:;!(\[] ?|\b(?:camera|we)(?: slowly| quickly)? )(?:slow |quick )?(?:%1)\b))")
            .arg(capitals));
}

template <class Value> using Signs = std::vector<std::pair<QRegularExpression, Value>>;

template <class Value> std::optional<Value> firstSign(const Signs<Value>& signs, const QString& text) {
    for (const auto& [pattern, value] : signs)
        if (pattern.match(text).hasMatch()) return value;
    return {};
}

std::optional<Framing> framingIn(const QString& text) {
    static const Signs<Framing> signs{
        {anyCase(R"(\bextreme close|\bdetail shot\b|(?-i:\b(?:ECU|INSERT)\b)|\A(?:insert|detail) ?[:-])"),
         Framing::Detail},
        {anyCase(R"(\bmedium (?:shot|close)|\b(?:mid|two)[- ]shot\b|\Amedium(?: on\b| ?[:,.-])|(?-i:\bMEDIUM\b))"),
         Framing::Medium},
        {anyCase(
             R"(\bclose-?up\b|\bclose shot\b|\A(?:close|tight)(?: on\b| up\b| ?[:,.-])|(?-i:\b(?:CLOSE (?:ON|UP)|TIGHT ON|CU)\b))"),
         Framing::Close},
        {anyCase(R"(\bfull[- ](?:body )?shot\b|\Afull(?: on\b|:))"), Framing::Full},
        {anyCase(
             R"(\b(?:wide|long|establishing|aerial) (?:shot|view|angle)\b|\A(?:wide|establishing)(?: on\b| ?[:,.-]|\z))"),
         Framing::Wide},
    };
    return firstSign(signs, text);
}

std::optional<CameraMove> cameraMoveIn(const QString& text) {
    static const Signs<CameraMove> signs{
        {direction("(?:PANS?|PANNING) (?:TO THE )?LEFT"), CameraMove::PanLeft},
        {direction("(?:TILTS?|CRANES?|PANS?) UP"), CameraMove::TiltUp},
        {direction("(?:TILTS?|CRANES?|PANS?) DOWN"), CameraMove::TiltDown},
        {direction("(?:PANS?|PANNING) (?:RIGHT|TO|ACROSS|OVER|ALONG)"), CameraMove::PanRight},
        {direction("(?:PUSH(?:ES)?|PUSHING|ZOOMS?|DOLLY|DOLLIES)[ -]IN"), CameraMove::PushIn},
        {direction("(?:PULLS?|PULLING|ZOOMS?|DOLLY|DOLLIES)[ -](?:OUT|BACK)"), CameraMove::PullOut},
        {anyCase(R"(\btracking shot\b|\b(?:camera|we) (?:follows?|tracks?)\b|(?-i:\bTRACKING\b))"), CameraMove::Follow},
    };
    return firstSign(signs, text);
}

/// By whichever kind of verb comes first.
bool isReaction(const QString& text) {
    static const QRegularExpression verb = anyCase(
        R"(\b(?:(look|star|gasp|smil|frown|grin|nod|sigh|flinch|freez|froze|winc|blink|laugh|shrug|glar|react|listen|)"
        R"(watch|notic|reali[sz]|hesitat|trembl|weep|wept|scowl|glanc)|walk|run|ran|jump|leap|climb|enter|exit|leav|)"
        R"(open|grab|throw|fall|fell|fl[iy]|rid|driv|cross|charg|swing|step|rush|trot|dash|chas|draw|pull|push))"
        R"((?:e|e?s|e?d|[nd]ed|[nd]?ing)?\b(?! like\b))");
    return verb.match(text).hasCaptured(1);
}

/// Takes "(3s)" or "[2.5 seconds]" out of the text.
std::optional<double> takeSeconds(QString& text) {
    static const QRegularExpression length = anyCase(R"( ?[(\[](\d{1,4}(?:[.,]\d{1,3})?) ?(?:s|secs?|seconds?)[)\]])");
    const QRegularExpressionMatch match = length.match(text);
    if (!match.hasMatch()) return {};
    const double seconds = match.captured(1).replace(',', '.').toDouble();
    text = text.remove(match.capturedStart(), match.capturedLength()).trimmed();
    return seconds;
}

double secondsFor(const StoryShot& shot) {
    int spoken = wordCount(shot.title);
    for (const SpokenLine& line : shot.dialogue) spoken += wordCount(line.words);
    const double seconds =
        std::max({shot.beat == Beat::Establish ? leastEstablishingSeconds : leastSeconds,
                  secondsToSettle + wordCount(shot.action) / actionWordsPerSecond,
                  (shot.title.isEmpty() ? secondsAfterSpeech : secondsToSettle) + spoken / spokenWordsPerSecond});
    return std::round(2 * seconds) / 2;
}

/// Whole sentences, at most `mostWords` at a time unless one alone has more. A new framing starts a new run.
void forEachRun(const QString& text, int mostWords, const std::function<void(const QString&)>& take) {
    QString run;
    int words = 0;
    for (const QStringView sentence : sentencesOf(text)) {
        const int more = wordCount(sentence);
        if (!run.isEmpty() && (words + more > mostWords || run.size() > longestExamined ||
                               (isDirection(sentence.toString()) && framingIn(sentence.toString())))) {
            take(std::exchange(run, {}));
            words = 0;
        }
        if (!run.isEmpty()) run += ' ';
        run += sentence;
        words += more;
    }
    if (!run.isEmpty()) take(run);
}

void giveOrigins(QList<StoryShot>& shots) {
    QHash<QString, int> seen;
    for (StoryShot& shot : shots) {
        QStringList parts{shot.action, shot.title};
        for (const SpokenLine& line : std::as_const(shot.dialogue)) parts << line.speaker << line.words;
        const QString hash = QString::fromLatin1(
            QCryptographicHash::hash(parts.join('\n').toUtf8(), QCryptographicHash::Sha1).toHex().left(12));
        shot.origin = hash + '.' + QString::number(seen[hash]++);
    }
}

Error tooLong() {
    return {QObject::tr("Script"), QObject::tr("It would make more than %L1 shots.").arg(mostShots),
            QObject::tr("Divide it among several projects.")};
}

}  // namespace

QString passageOf(const QString& origin) {
    return origin.section('.', 0, 0);
}

bool isTransition(QStringView line) {
    constexpr qsizetype longest = 60;
    static const QRegularExpression kind(
        R"(\A[*_]*(?:.* TO:|FADE (?:IN|UP|OUT)[.:]?|(?:FADE|CUT) TO (?:BLACK|WHITE)[.:]?|DISSOLVE[.:])[*_]*\z)");
    return line.size() <= longest && isInCapitals(line) && kind.match(line.toString()).hasMatch();
}

bool isDirection(const QString& line) {
    static const QRegularExpression start(
        R"(\A(?:(?:EXTREME )?CLOSE(?: ON|[- ]?UP| SHOT)|(?:ANGLE|TIGHT|WIDE) ON|(?:WIDE|MEDIUM|FULL|LONG|TRACKING) SHOT|)"
        R"(INSERT|BACK TO SCENE|(?:PUSH|ZOOM) IN|(?:PULL|ZOOM) (?:BACK|OUT)|PAN (?:LEFT|RIGHT|TO)|TILT (?:UP|DOWN))\b)");
    return start.match(line).hasMatch();
}

Planner::Planner(ScriptForm form, const QString& title, int rate) : m_reading{form, title}, m_rate(rate) {}

StoryShot* Planner::lastOfScene() {
    return m_reading.shots.size() > m_sceneStart ? &m_reading.shots.last() : nullptr;
}

StoryShot& Planner::add() {
    if (m_reading.shots.size() == mostShots) throw tooLong();
    if (m_reading.scenes.isEmpty() && m_reading.form != ScriptForm::Fountain) scene({});
    const bool followsCut = std::exchange(m_followsCut, false), opens = !lastOfScene();
    StoryShot& shot = m_reading.shots.emplace_back();
    shot.scene = m_reading.scenes.isEmpty() ? QString() : m_reading.scenes.last().id;
    shot.beat = opens ? Beat::Establish : followsCut ? Beat::Cut : Beat::Move;
    shot.frames = 0;  // until finish(), unless the script says
    shot.notes = std::exchange(m_notes, {}).join('\n');
    if (std::exchange(m_fadesIn, false)) shot.fadeIn = qRound(secondsOfFade * m_rate);
    return shot;
}

void Planner::establish() {
    if (m_reading.scenes.isEmpty() || lastOfScene()) return;
    const StoryScene scene = m_reading.scenes.last();
    shot(scene.synopsis.isEmpty() ? placeInHeading(scene.heading) : scene.synopsis, {});
}

void Planner::scene(const QString& heading, const QString& number) {
    establish();
    m_reading.scenes.append({QString::number(m_reading.scenes.size()), heading, number});
    m_sceneStart = m_reading.shots.size();
}

void Planner::synopsis(const QString& text) {
    if (m_reading.scenes.isEmpty()) return;
    QString& synopsis = m_reading.scenes.last().synopsis;
    synopsis += synopsis.isEmpty() ? text : ' ' + text;
}

void Planner::action(const QString& text) {
    forEachRun(text, mostActionWords, [this](const QString& run) { shot(run, {}); });
}

void Planner::shot(const QString& action, const QList<SpokenLine>& dialogue) {
    StoryShot& shot = add();
    shot.action = action;
    shot.dialogue = dialogue;
    if (const std::optional<double> seconds = takeSeconds(shot.action))
        shot.frames = std::clamp(qRound(*seconds * m_rate), 1, mostShotFrames);
    const QString text = shot.action.left(longestExamined);
    const std::optional<Framing> framing = framingIn(text);
    if (shot.beat == Beat::Move && framing == Framing::Detail) shot.beat = Beat::Cut;
    if (shot.beat == Beat::Move && (text.isEmpty() || isReaction(text))) shot.beat = Beat::React;
    constexpr std::array usual{Framing::Wide, Framing::Full, Framing::Close, Framing::Medium};  // by beat
    shot.framing = framing.value_or(text.isEmpty() ? Framing::Medium : usual[size_t(shot.beat)]);
    shot.cameraMove = cameraMoveIn(text).value_or(CameraMove::Still);
}

void Planner::speech(const Speech& speech) {
    establish();
    bool isFirst = true;
    const auto say = [&](const QString& words) {
        StoryShot* last = lastOfScene();
        const bool joins = std::exchange(isFirst, false) && last && last->title.isEmpty() && !m_followsCut &&
                           (speech.isDual ? !last->dialogue.isEmpty() : speech.isUnseen && last->dialogue.isEmpty());
        // A voice goes on over the picture that it began over.
        const StoryShot under = last && speech.isUnseen ? *last : StoryShot();
        StoryShot& shot = joins ? *last : add();
        if (!words.isEmpty()) shot.dialogue.append({speech.speaker, words});
        if (!speech.isUnseen) shot.cast.append(speech.speaker);
        if (joins) {
            if (speech.isDual) shot.framing = Framing::Medium;
            return;
        }
        if (shot.beat == Beat::Move) shot.beat = Beat::React;
        if (speech.isUnseen) {
            shot.action = under.action;
            shot.cast = under.cast;
            shot.framing = under.framing;
        } else if (!speech.manner.isEmpty()) {
            shot.action = QString("%1 (%2)").arg(speech.speaker, speech.manner);
            shot.framing = Framing::Close;
        }
    };
    if (speech.words.isEmpty()) say({});
    forEachRun(speech.words, mostSpokenWords, say);
}

void Planner::card(const QString& text) {
    StoryShot& shot = add();
    shot.beat = Beat::Cut;
    shot.title = text;
}

void Planner::transition(const QString& text) {
    static const QRegularExpression out = anyCase(R"(\bFADE (?:OUT|TO BLACK))"), in = anyCase(R"(FADE|DISSOLVE)");
    establish();
    m_followsCut = true;
    if (!out.match(text).hasMatch())
        m_fadesIn = m_fadesIn || in.match(text).hasMatch();
    else if (!m_reading.shots.isEmpty())
        m_reading.shots.last().fadeOut = qRound(secondsOfFade * m_rate);
}

void Planner::notes(const QStringList& texts) {
    StoryShot* last = lastOfScene();
    for (const QString& text : texts) {
        if (last) last->notes += last->notes.isEmpty() ? text : '\n' + text;
        if (!last) m_notes.append(text);
    }
}

ScriptReading Planner::finish(const QStringList& characters) {
    establish();
    if (m_reading.scenes.isEmpty() && !m_reading.shots.isEmpty()) {
        m_reading.scenes.append({"0"});
        for (StoryShot& shot : m_reading.shots) shot.scene = "0";
    }
    for (StoryShot& shot : m_reading.shots) {
        if (shot.frames == 0) shot.frames = int(std::min<double>(std::ceil(secondsFor(shot) * m_rate), mostShotFrames));
        shot.fadeIn = std::min(shot.fadeIn, shot.frames);
        shot.fadeOut = std::min(shot.fadeOut, shot.frames);
    }
    giveOrigins(m_reading.shots);  // before the project's spellings, which may change
    findCast(m_reading.shots, characters, m_reading.form != ScriptForm::Fountain);
    return std::move(m_reading);
}

}  // namespace cw::script

namespace cw {

QString wordOf(ScriptForm form) {
    return form == ScriptForm::Fountain ? "fountain" : form == ScriptForm::Outline ? "outline" : "prose";
}

QString placeInHeading(QString heading) {
    static const QRegularExpression side = script::anyCase(R"(\A(?:INT\.?/EXT|I\.?/E|INT|EXT|EST)[. ][ .\-–—]*)");
    static const QRegularExpression dash(" [-–—]{1,2} ");
    heading.remove(side).replace(dash, ", ");
    if (heading.isEmpty()) return heading;
    if (script::isInCapitals(heading)) heading = heading.first(1) + heading.sliced(1).toLower();
    return heading.back().isLetterOrNumber() ? heading + '.' : heading;
}

QString readScriptFile(const QString& path) {
    const QByteArray bytes = asUtf8(readWhole(path, mostScriptBytes));
    const QString subject = QDir::toNativeSeparators(path);
    if (bytes.contains('\0') || bytes.startsWith("%PDF") || bytes.startsWith("{\\rtf") || bytes.startsWith("<?xml"))
        throw Error(subject, QObject::tr("It is not plain text."),
                    QObject::tr("Export it as Fountain, Markdown or plain text, in UTF-8."));
    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    QString text = decoder.decode(bytes);
    if (decoder.hasError())
        throw Error(subject,
                    QObject::tr("Line %1 is not in UTF-8.").arg(text.left(text.indexOf(u'\ufffd')).count('\n') + 1),
                    QObject::tr("Save it again with UTF-8 as its encoding."));
    return script::withPlainLines(std::move(text));
}

ScriptReading readScript(const QString& text, const QStringList& characters, int rate) {
    const script::Manuscript manuscript(text);
    const ScriptForm form = looksLikeFountain(manuscript)  ? ScriptForm::Fountain
                            : looksLikeOutline(manuscript) ? ScriptForm::Outline
                                                           : ScriptForm::Prose;
    script::Planner planner(form, manuscript.title(), rate);
    (form == ScriptForm::Fountain ? script::readFountain : script::readOutline)(manuscript, planner);
    return planner.finish(characters);
}

}  // namespace cw
