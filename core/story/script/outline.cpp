#include "core/story/script/planner.h"

#include <QRegularExpression>

namespace cw::script {
namespace {

using Cursor = Manuscript::Cursor;

constexpr auto unicode = QRegularExpression::UseUnicodePropertiesOption;
constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
constexpr qsizetype longestHeading = 80;  // characters, of one that is not marked
constexpr int fewWords = 12;              // sentences of prose share a shot while they have no more than this together
constexpr int deepest = 100;              // the level of a heading that is not Markdown's

/// The length of "- ", "1. ", "2.3) " or "a) " at its start; 0 if it is no item of a list.
qsizetype markerLength(QStringView line) {
    qsizetype end = 0;
    while (end < line.size() && end < 8 && (line[end].isDigit() || (end > 0 && line[end] == u'.'))) ++end;
    const bool isYear = end >= 4 && line[3].isDigit() && !line.first(4).contains(u'.');
    if (end == 0 && line.size() > 1 && line[0].isLower() && line[0] <= u'z' && QStringView(u".)").contains(line[1]))
        end = 2;
    else if (end == 0 ? !line.isEmpty() && QStringView(u"-*+•◦–").contains(line[0]) : line.sliced(end).startsWith(u')'))
        ++end;
    else if (end == 0 || isYear || line[end - 1] != u'.')
        return 0;
    return end < line.size() && line[end].isSpace() ? end + 1 : 0;
}

/// 0 if it is no Markdown heading.
int hashesOf(QStringView line) {
    int count = 0;
    while (count < line.size() && line[count] == u'#') ++count;
    return count < line.size() && !line[count].isDigit() ? count : 0;
}

bool isRule(QStringView line) {
    const auto isRuled = [](QChar mark) { return QStringView(u"-*_=#~ ").contains(mark); };
    return line == u"#" || (line.size() >= 3 && std::ranges::all_of(line, isRuled));
}

bool isUnderline(QStringView line) {
    return line.size() >= 3 && (line.count(u'=') == line.size() || line.count(u'-') == line.size());
}

/// Without links' addresses, pictures, boxes to tick and marks of code.
QString withoutMarkdown(QStringView line) {
    static const QRegularExpression picture(R"(!\[[^\[\]]{0,200}\]\([^()]{0,400}\))"),
        link(R"(\[([^\[\]]{1,200})\]\([^()]{0,400}\))"), box(R"(\A\[[ xX]\] )");
    QString text = plainText(line);
    if (text.contains('[')) text = text.remove(box).remove(picture).replace(link, "\\1").simplified();
    return text.remove('`');
}

/// As "Scene 2: The mill".
QRegularExpressionMatch numberedPart(const QString& text) {
    static const QRegularExpression part(
        R"(\A(?:(scene)|chapter|act|part|sequence) (\d{1,5}[a-z]?|[ivx]{1,6}|one|two|three|four|five|six|seven|eight|nine|ten))"
        R"((?:\z| ?[:.\-–—] ?(.*)))",
        anyCase);
    return part.match(text);
}

bool changesTimeOrPlace(const QString& paragraph) {
    static const QRegularExpression change(
        R"(\A(?:meanwhile|elsewhere|(?:much |[\w-]+ (?:hours?|days?|weeks?|months?|years?) |hours |days |weeks |years )?later\b|)"
        R"((?:the )?(?:next|following) (?:morning|day|night|evening)|that (?:night|evening|afternoon)|back (?:at|in) the|)"
        R"((?:at|by) (?:dawn|dusk|nightfall|sunrise|sunset|midnight|morning)))",
        anyCase);
    return change.match(paragraph.left(longestHeading)).hasMatch();
}

/// One sentence, as what is seen and what is heard.
struct Told {
    QString action{};
    QList<SpokenLine> dialogue{};
};

/// Of a sentence without its quotations. Empties it if it does no more than name the speaker.
QString takeSpeaker(QString& narration) {
    static const QString verb =
        "(?:sa(?:ys|id)|(?:ask|shout|whisper|call|yell|mutter|answer|scream|growl|bark|add|warn)"
        "(?:s|ed)|(?:repl|cr)ie[sd])";
    static const QString name =
        R"(((?:[Tt]he (?:old |young |little )?\p{L}+|\p{Lu}[\w'’-]*(?:\.? \p{Lu}[\w'’-]*)?|s?he|they|it))\b)";
    static const QRegularExpression tag(QString(R"(\b(?|%1 %2\b|%2 %1))").arg(name, verb), unicode);
    static const QRegularExpression pronoun(R"(\A(?:s?he|they|it|I|we)\z)", anyCase), article(R"(\A[Tt]he )");
    const QRegularExpressionMatch match = tag.match(narration);
    if (!match.hasMatch()) return {};
    QString speaker = match.captured(1).remove(article);
    if (wordCount(narration) == wordCount(match.captured())) narration.clear();
    return pronoun.match(speaker).hasMatch() ? QString() : speaker.first(1).toUpper() + speaker.sliced(1);
}

Told toldBy(QStringView sentence) {
    QString narration, words;
    for (qsizetype at = 0; at < sentence.size(); ++at) {
        const qsizetype close = endOfQuotation(sentence, at);
        const QStringView quoted = close < 0 ? QStringView() : sentence.sliced(at + 1, close - at - 1).trimmed();
        // A word in quotation marks, such as a ship's name, is not speech.
        const bool isSpeech = !quoted.isEmpty() && (at == 0 || quoted.back().isPunct() || sentence[at - 1].isPunct() ||
                                                    (at > 1 && QStringView(u",:").contains(sentence[at - 2])));
        if (isSpeech) (words += quoted) += ' ';
        const qsizetype end = std::max(at, close);
        narration += isSpeech ? QStringView(u" ") : sentence.sliced(at, end + 1 - at);
        at = end;
    }
    if (words.isEmpty()) return {sentence.toString()};
    static const QRegularExpression loose(R"(\A[ ,.:;]+|[ ,:;]{1,3}\.?\z)");
    words = words.trimmed();
    if (words.endsWith(',')) words.back() = u'.';
    narration = narration.simplified().remove(loose);
    const QString speaker = takeSpeaker(narration);
    if (!narration.isEmpty()) narration[0] = narration[0].toUpper();
    if (!narration.isEmpty() && narration.back().isLetterOrNumber()) narration += '.';
    return {narration, {{speaker, words}}};
}

/// As in a play: "Fox: Who goes there?"
std::optional<SpokenLine> labelledLine(const QString& text) {
    static const QRegularExpression label(
        R"(\A(\p{Lu}[\w'’.-]{0,30}(?: \p{Lu}[\w'’.-]{0,30}){0,2})(?: \([^()]{1,40}\))?: ["“]?(.+?)["”]?\z)", unicode);
    static const QRegularExpression noSpeaker(
        R"(\b(?:wide|close|up|medium|full|detail|insert|shot|panel|camera|pan|zoom|cut|to|in|notes?|sound|sfx|music|)"
        R"(action|setting|location|time|title|text|scene|cast|characters|mood|style|goal|intro|opening|ending|then|later|)"
        R"(finally|meanwhile|night|day|morning|establishing)\b)",
        anyCase);
    if (!QStringView(text).left(longestHeading).contains(u':')) return {};
    const QRegularExpressionMatch match = label.match(text);
    if (!match.hasMatch() || noSpeaker.match(match.captured(1)).hasMatch()) return {};
    return SpokenLine{match.captured(1), match.captured(2)};
}

void join(Told& whole, const Told& more) {
    if (!more.action.isEmpty()) whole.action += whole.action.isEmpty() ? more.action : ' ' + more.action;
    whole.dialogue += more.dialogue;
}

class Reader {
public:
    Reader(const Manuscript& manuscript, Planner& planner)
        : m_at(manuscript), m_planner(planner), m_isOutline(planner.form() == ScriptForm::Outline) {
        int topHeadings = 0, otherHeadings = 0;
        for (Cursor at(manuscript); at.advance();) {
            const int level = levelOf(at);
            if (level > 0) ++(level == 1 ? topHeadings : otherHeadings);
        }
        m_hasHeadings = topHeadings > 1 || otherHeadings > 0;
        m_topIsTitle = topHeadings == 1;
    }

    void read() {
        while (m_at.advance()) {
            const QStringView line = m_at.line.text;
            if (line.isEmpty()) {
                if (!m_isItem) endBlock();
            } else if (const int level = levelOf(m_at); level > 0) {
                readHeading(level);
            } else if (isRule(line)) {
                endBlock();
                m_breaks = true;
            } else if (line.startsWith(u'=')) {  // as in a Fountain outline
                endBlock();
                beginShots(false);
                m_planner.synopsis(plainText(line.sliced(1)));
            } else if (const qsizetype marker = markerLength(line); marker > 0) {
                startItem(line.sliced(marker));
            } else {
                readText(line.startsWith(u'>') ? line.sliced(1) : line);
            }
            if (m_block.isEmpty() && !m_heading) m_planner.notes(m_at.takeNotes());
        }
        endBlock();
        if (m_heading) openScene();
    }

private:
    struct Heading {
        QString text;
        int level;
    };

    /// Of a Markdown heading; 0 for any other line.
    static int levelOf(const Cursor& at) {
        const QStringView line = at.line.text;
        if (line.isEmpty() || isRule(line)) return 0;
        if (at.previous.isBlank() && isUnderline(at.next.text) && line.size() <= longestHeading && !markerLength(line))
            return at.next.text[0] == u'=' ? 1 : 2;
        return hashesOf(line);
    }

    void readHeading(int level) {
        QStringView line = m_at.line.text;
        if (!line.startsWith(u'#')) m_at.advance();
        while (line.startsWith(u'#')) line = line.sliced(1);
        while (line.endsWith(u'#')) line.chop(1);
        endBlock();
        const QString text = withoutMarkdown(line);
        if (level == 1 && m_topIsTitle && !m_hasBegun && !m_heading && !numberedPart(text).hasMatch()) {
            if (!m_planner.hasTitle()) m_planner.title(text);
        } else {
            head(text, level);
        }
    }

    /// One that has only deeper headings under it is an act, and no scene.
    void head(const QString& text, int level) {
        if (m_heading && m_heading->level >= level) openScene();
        m_heading = {text.endsWith(':') ? text.chopped(1) : text, level};
    }

    void openScene() {
        const QString text = m_heading ? m_heading->text : QString();
        const QRegularExpressionMatch part = numberedPart(text);
        if (part.hasCaptured(1) && !part.captured(3).isEmpty())
            m_planner.scene(part.captured(3), part.captured(2));
        else
            m_planner.scene(text);
        m_heading.reset();
        m_hasBegun = true;
    }

    void beginShots(bool breaks) {
        if (m_heading || (m_hasBegun && (breaks || m_breaks))) openScene();
        m_hasBegun = true;
        m_breaks = false;
    }

    void startItem(QStringView text) {
        // With no headings to say otherwise, an item with a list under it is a scene.
        if (m_isItem && !m_block.isEmpty() && m_at.line.indent > m_indent && !m_hasHeadings &&
            m_indent <= m_outermost && !labelledLine(withoutMarkdown(text)))
            head(withoutMarkdown(std::exchange(m_block, {})), deepest);
        endBlock();
        m_outermost = std::min(m_outermost, m_at.line.indent);
        m_indent = m_at.line.indent;
        m_isItem = true;
        m_block = text.toString();
        if (const QString words = withoutMarkdown(text.left(longestHeading + 1)); isPartsHeading(words))
            head(withoutMarkdown(std::exchange(m_block, {})), partLevel(words));
    }

    static bool isPartsHeading(const QString& text) {
        return text.size() <= longestHeading && numberedPart(text).hasMatch();
    }
    static int partLevel(const QString& text) { return numberedPart(text).hasCaptured(1) ? deepest : deepest - 1; }

    void readText(QStringView line) {
        if (m_isItem && m_at.previous.isBlank() && m_at.line.indent <= m_indent) endBlock();
        const QString text = line.size() <= longestHeading ? withoutMarkdown(line) : QString();
        const bool isUnfinished = !text.isEmpty() && !QStringView(u".!?…,;\"”'’»。」").contains(text.back());
        const bool leadsList = markerLength(m_at.next.isBlank() ? m_at.afterNext.text : m_at.next.text) > 0;
        const bool standsOut = m_block.isEmpty() || (m_isItem && m_at.line.indent <= m_indent);
        const bool isCaption = isInCapitals(text) && !isDirection(text) && !labelledLine(text);
        if (isTransition(line)) {
            endBlock();
            m_planner.transition(text);
        } else if (isPartsHeading(text) ||
                   (standsOut && (leadsList ? isUnfinished || isCaption : isUnfinished && isCaption))) {
            endBlock();
            head(text, isPartsHeading(text) ? partLevel(text) : deepest);
        } else {
            if (labelledLine(plainText(line.left(longestHeading))) && !m_isItem) endBlock();
            (m_block += '\n') += line;
        }
    }

    void endBlock() {
        const bool isItem = std::exchange(m_isItem, false);
        if (m_block.isEmpty()) return;
        const QString text = withoutMarkdown(std::exchange(m_block, {}));
        if (text.isEmpty()) return;
        // What an outline says of itself, above its first scene, is not to be filmed.
        if (!isItem && m_hasHeadings && m_isOutline && !m_hasBegun && !m_heading) return m_planner.notes({text});
        beginShots(!isItem && !m_hasHeadings && changesTimeOrPlace(text));
        if (const std::optional<SpokenLine> line = labelledLine(text))
            m_planner.speech({line->speaker, line->words});
        else
            tell(text, isItem);
    }

    /// An item is one shot.
    void tell(const QString& text, bool isItem) {
        constexpr qsizetype longestShot = 4000;  // characters
        Told shot;
        QString speaker;  // a paragraph of prose has one
        qsizetype length = 0;
        int words = 0;
        const auto end = [&] {
            if (!shot.action.isEmpty() || !shot.dialogue.isEmpty()) m_planner.shot(shot.action, shot.dialogue);
            shot = {};
            length = words = 0;
        };
        for (const QStringView sentence : sentencesOf(text)) {
            Told told = toldBy(sentence);
            for (SpokenLine& line : told.dialogue)
                speaker = line.speaker = line.speaker.isEmpty() ? speaker : line.speaker;
            const bool isFull = !shot.dialogue.isEmpty() || words + wordCount(told.action) > fewWords;
            if (length > longestShot || (!isItem && isFull)) end();
            join(shot, told);
            length += sentence.size();
            words += wordCount(told.action);
        }
        end();
    }

    Cursor m_at;
    Planner& m_planner;
    bool m_isOutline, m_hasHeadings = false, m_topIsTitle = false;
    std::optional<Heading> m_heading;  // of the scene that the next shot opens
    bool m_hasBegun = false, m_breaks = false;
    QString m_block;  // a paragraph or an item, as far as it has been read
    bool m_isItem = false;
    int m_indent = 0, m_outermost = std::numeric_limits<int>::max();
};

}  // namespace

bool looksLikeOutline(const Manuscript& manuscript) {
    for (Cursor at(manuscript); at.advance();)
        if (!isRule(at.line.text) && (markerLength(at.line.text) > 0 || hashesOf(at.line.text) > 1)) return true;
    return false;
}

void readOutline(const Manuscript& manuscript, Planner& planner) {
    Reader(manuscript, planner).read();
}

}  // namespace cw::script
