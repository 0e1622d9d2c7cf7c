#include "core/story/script/planner.h"

#include <QRegularExpression>

namespace cw::script {
namespace {

using Cursor = Manuscript::Cursor;

constexpr qsizetype longestCue = 80;  // characters

bool isForcedHeading(QStringView line) {
    return line.size() > 1 && line[0] == u'.' && line[1].isLetterOrNumber();
}

bool startsAsHeading(QStringView line) {
    while (line.startsWith(u'*') || line.startsWith(u'_')) line = line.sliced(1);
    for (const QStringView side : {u"INT./EXT", u"EXT./INT"})
        if (line.startsWith(side, Qt::CaseInsensitive)) return true;
    for (const char* word : {"INT/EXT", "EXT/INT", "I./E", "I/E", "INT", "EXT", "EST"}) {
        const QLatin1String side(word);
        if (line.size() > side.size() && line.startsWith(side, Qt::CaseInsensitive) &&
            (line[side.size()] == u'.' || line[side.size()].isSpace()))
            return true;
    }
    return false;
}

/// Fountain wants a blank line after it. One in capitals that lacks it can still be nothing else.
bool isHeading(const Cursor& at) {
    const QStringView line = at.line.text;
    if (!at.previous.isBlank()) return false;
    if (isForcedHeading(line)) return true;
    return startsAsHeading(line) && (at.next.isBlank() || (isInCapitals(line) && !startsAsHeading(at.next.text)));
}

QStringView nameIn(QStringView cue) {
    if (cue.startsWith(u'@')) cue = cue.sliced(1);
    if (cue.endsWith(u'^')) cue.chop(1);
    return cue.left(cue.indexOf(u'(')).trimmed();
}

bool isBullet(QStringView line) {
    return line.size() > 1 && QStringView(u"-*+•").contains(line[0]) && line[1].isSpace();
}

/// Of a line that follows a blank one.
bool isCue(const Manuscript::Line& line, const Manuscript::Line& next) {
    const QStringView text = line.text;
    if (text.isEmpty() || (next.isBlank() && !next.isTwoSpaces)) return false;
    if (text[0] == u'@') return !nameIn(text).isEmpty();
    const qsizetype extension = text.indexOf(u'(');
    const bool endsWell = extension < 0 ? !text.endsWith(u':') : text.endsWith(u')') || text.endsWith(u'^');
    return text.size() <= longestCue && !next.isBlank() && endsWell && isInCapitals(nameIn(text)) &&
           !QStringView(u"!#=>~").contains(text[0]) && !isBullet(text) && !startsAsHeading(text) &&
           !isDirection(text.toString());
}

bool isCentred(QStringView line) {
    return line.size() > 1 && line.startsWith(u'>') && line.endsWith(u'<');
}

bool isPageBreak(QStringView line) {
    return line.size() >= 3 && line.count(u'=') == line.size();
}

class Reader {
public:
    Reader(const Manuscript& manuscript, Planner& planner)
        : m_at(manuscript), m_planner(planner), m_heedsTwoSpaces(manuscript.hasEmptyLines()) {}

    void read() {
        while (m_at.advance()) {
            const QStringView line = m_at.line.text;
            if (line.startsWith(u'!'))
                addAction(line.sliced(1));
            else if (!line.isEmpty() && !readElement(line))
                addAction(line.startsWith(u'~') ? line.sliced(1) : line);
            else
                endAction();
            if (m_action.isEmpty()) m_planner.notes(m_at.takeNotes());
        }
        endAction();
    }

private:
    /// False if it is action.
    bool readElement(QStringView line) {
        const bool isAlone = m_at.previous.isBlank() && m_at.next.isBlank();
        const bool isMarked = QStringView(u"#=>").contains(line[0]);
        const bool heads = isHeading(m_at), speaks = !heads && m_at.previous.isBlank() && isCue(m_at.line, m_at.next);
        if (!isMarked && !heads && !speaks && !(isAlone && isTransition(line))) return false;
        endAction();
        if (heads) {
            readHeading(line);
        } else if (speaks) {
            readSpeech(line);
        } else if (line[0] == u'#') {
            m_isUnderSection = true;
        } else if (line[0] == u'=') {
            if (!isPageBreak(line) && !m_isUnderSection) m_planner.synopsis(plainText(line.sliced(1)));
        } else if (isCentred(line)) {
            readCard();
        } else {
            m_planner.transition(plainText(line));
        }
        return true;
    }

    void readHeading(QStringView line) {
        static const QRegularExpression number(R"(#([\p{L}\d.-]{1,32})#\z)");
        const QString text = plainText(isForcedHeading(line) ? line.sliced(1) : line);
        const QRegularExpressionMatch match = number.match(text);
        m_planner.scene(text.left(match.capturedStart()).trimmed(), match.captured(1));
        m_isUnderSection = false;
    }

    void readCard() {
        QStringList lines;
        do {
            lines.append(plainText(m_at.line.text.sliced(1).chopped(1)));
        } while (isCentred(m_at.next.text) && m_at.advance());
        if (const QString text = lines.join('\n').trimmed(); !text.isEmpty()) m_planner.card(text);
    }

    /// Two spaces keep a speech together, but an editor may have left them before a heading or the next speaker.
    [[nodiscard]] bool speechGoesOn() const {
        if (!m_at.next.isBlank()) return true;
        const QStringView after = m_at.afterNext.text;
        const bool isInSentence = m_at.next.hasTwoOrMore && !after.isEmpty() && after[0].isLower();
        return m_heedsTwoSpaces && (m_at.next.isTwoSpaces || isInSentence) && !startsAsHeading(after) &&
               !isForcedHeading(after) && !isInCapitals(nameIn(after));
    }

    void readSpeech(QStringView cue) {
        static const QRegularExpression unseen(
            R"(\((?:[^()]{0,40}\b)?(?:V\.?O|O\.?S|O\.?C|OFF[- ]?SCREEN|VOICE[- ]?OVER)\b)",
            QRegularExpression::CaseInsensitiveOption);
        Speech speech{.speaker = plainText(nameIn(cue)),
                      .isUnseen = unseen.match(cue.left(longestCue).toString()).hasMatch(),
                      .isDual = cue.endsWith(u'^')};
        while (speechGoesOn() && m_at.advance()) {
            const QStringView line = m_at.line.text;
            if (!line.startsWith(u'(') || !line.endsWith(u')')) {
                (speech.words += line.startsWith(u'~') ? line.sliced(1) : line) += '\n';
                continue;
            }
            if (!speech.manner.isEmpty()) speech.manner += "; ";
            speech.manner += line.sliced(1).chopped(1);
        }
        speech.words = plainText(speech.words);
        speech.manner = plainText(QStringView(speech.manner).left(longestManner));
        m_planner.speech(speech);
    }

    /// Each item of a list is a shot.
    void addAction(QStringView line) {
        if (isBullet(line)) endAction();
        (m_action += isBullet(line) ? line.sliced(1) : line) += '\n';
    }

    void endAction() {
        if (m_action.isEmpty()) return;
        m_planner.action(plainText(std::exchange(m_action, {})));
        m_isUnderSection = false;
    }

    static constexpr qsizetype longestManner = 200;  // characters; each shot of the speech repeats it

    Cursor m_at;
    Planner& m_planner;
    bool m_heedsTwoSpaces;
    bool m_isUnderSection = false;  // a synopsis is then the section's, and no scene's
    QString m_action;
};

}  // namespace

bool looksLikeFountain(const Manuscript& manuscript) {
    constexpr qsizetype longestHeading = 120;  // characters; "Est. in 1920, the mill..." may start a paragraph
    qsizetype signs = 0, bullets = 0;
    for (Cursor at(manuscript); at.advance();) {
        const QStringView line = at.line.text;
        if (line.isEmpty()) continue;
        if (isBullet(line)) ++bullets;
        if (!at.previous.isBlank()) continue;
        if (isHeading(at) && line.size() <= longestHeading && !isBullet(at.next.text)) return true;
        const bool isPart = line.startsWith(u"SCENE ") || line.startsWith(u"CHAPTER ") || line[0].isDigit();
        const bool startsList =
            isBullet(at.next.text) || at.next.text.startsWith(u"1.") || at.next.text.startsWith(u"1)");
        if ((isCue(at.line, at.next) && !isPart && !startsList) || isCentred(line) || isTransition(line)) ++signs;
    }
    return signs > bullets;
}

void readFountain(const Manuscript& manuscript, Planner& planner) {
    Reader(manuscript, planner).read();
}

}  // namespace cw::script
