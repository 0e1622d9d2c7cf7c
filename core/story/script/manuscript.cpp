#include "core/story/script/manuscript.h"

#include <QRegularExpression>

#include <array>
#include <vector>

namespace cw::script {
namespace {

constexpr qsizetype longestSentence = 600;    // characters
constexpr qsizetype longestQuotation = 1200;  // the same; a mark with no partner this near is only a mark
constexpr int mostTitleLines = 200;

/// Finds the next of something without reading any text twice, as long as it is asked about later and later places.
class Lookout {
public:
    explicit Lookout(std::function<qsizetype(qsizetype from)> find) : m_find(std::move(find)) {}

    /// -1 if there is none.
    qsizetype from(qsizetype place) {
        if (m_found != -1 && m_found < place) m_found = m_find(place);
        return m_found;
    }

private:
    std::function<qsizetype(qsizetype)> m_find;
    qsizetype m_found = -2;
};

qsizetype endOfLine(QStringView text, qsizetype from) {
    const qsizetype end = text.indexOf(u'\n', from);
    return end < 0 ? text.size() : end;
}

/// A line of two spaces is not one, in Fountain.
qsizetype nextEmptyLine(QStringView text, qsizetype from) {
    for (qsizetype start = endOfLine(text, from) + 1; start < text.size();) {
        const QStringView line = text.sliced(start, endOfLine(text, start) - start);
        if (line.trimmed().isEmpty() && line != u"  ") return start;
        start += line.size() + 1;
    }
    return -1;
}

/// In pieces, since Qt takes time by the square of a text's length where there is much to compose.
QString composed(QStringView text) {
    constexpr qsizetype usualPiece = 64, longestPiece = 128;  // characters
    QString whole;
    whole.reserve(text.size());
    while (!text.isEmpty()) {
        qsizetype end = std::min(text.size(), usualPiece);
        while (end < std::min(text.size(), longestPiece) &&
               (text[end].isMark() || text[end].isLowSurrogate() || text[end].script() == QChar::Script_Hangul))
            ++end;
        whole += text.first(end).toString().normalized(QString::NormalizationForm_C);
        text = text.sliced(end);
    }
    return whole;
}

bool isUnspaced(QChar letter) {
    const QChar::Script script = letter.unicode() < 0x3000 ? QChar::Script_Latin : letter.script();
    return script == QChar::Script_Han || script == QChar::Script_Hiragana || script == QChar::Script_Katakana;
}

bool isAbbreviation(QStringView before) {
    static const QStringList abbreviations{"Mr", "Mrs", "Ms", "Dr", "St", "Sgt", "Capt", "Lt", "Prof", "Mt", "vs"};
    qsizetype length = 0;
    while (length < before.size() && length < 5 && before[before.size() - 1 - length].isLetter()) ++length;
    const QStringView word = before.last(length);
    return (length == 1 && word[0].isUpper() && word != u"I") || abbreviations.contains(word, Qt::CaseInsensitive);
}

bool isFullStop(QChar mark) {
    return QStringView(u".!?…。!?").contains(mark);
}

/// As in "Run!" Mara shouts.
bool namesSpeaker(QStringView after) {
    static const QRegularExpression tag(R"(\A\s*(?:\p{Lu}[\w'’-]*\.? ){1,2}(?:sa(?:ys|id)|(?:ask|shout|whisper|call|)"
                                        R"(yell|mutter|answer|scream)(?:s|ed)|(?:repl|cr)ie[sd])\b)",
                                        QRegularExpression::UseUnicodePropertiesOption);
    return tag.match(after.left(80).toString()).hasMatch();
}

}  // namespace

Manuscript::Manuscript(const QString& text) {
    takeOutAsides(withPlainLines(text));
    takeOutTitlePage();
    m_hasEmptyLines = QStringView(m_text).trimmed().contains(u"\n\n");
}

void Manuscript::takeOutAsides(QStringView text) {
    const auto lookFor = [text](QStringView mark) {
        return Lookout([text, mark](qsizetype from) { return text.indexOf(mark, from); });
    };
    Lookout boneyards = lookFor(u"/*"), boneyardEnds = lookFor(u"*/"), notes = lookFor(u"[["),
            noteEnds = lookFor(u"]]");
    Lookout emptyLines([text](qsizetype from) { return nextEmptyLine(text, from); });
    m_text.reserve(text.size());
    qsizetype at = 0, lineStart = 0;  // the second is in m_text
    bool isLineBlank = true;
    const auto keep = [&](qsizetype end) {
        const QStringView kept = text.sliced(at, end - at);
        const qsizetype lastBreak = kept.lastIndexOf(u'\n');
        if (lastBreak >= 0) lineStart = m_text.size() + lastBreak + 1;
        isLineBlank = (lastBreak >= 0 || isLineBlank) && kept.sliced(lastBreak + 1).trimmed().isEmpty();
        m_text += kept;
        at = end;
    };
    while (boneyards.from(at) >= 0 || notes.from(at) >= 0) {
        const bool isNote = notes.from(at) >= 0 && (boneyards.from(at) < 0 || notes.from(at) < boneyards.from(at));
        keep((isNote ? notes : boneyards).from(at));
        const qsizetype end = (isNote ? noteEnds : boneyardEnds).from(at + 2);
        if (end < 0 || (isNote && emptyLines.from(at) >= 0 && emptyLines.from(at) < end)) {
            keep(at + 2);
            continue;
        }
        if (isNote)
            m_notes.append({isLineBlank ? lineStart : m_text.size(), plainText(text.sliced(at + 2, end - at - 2))});
        at = end + 2;
        if (!isLineBlank) continue;
        // A line that held nothing else goes too, so that it parts nothing.
        while (at < text.size() && text[at] != u'\n' && text[at].isSpace()) ++at;
        if (at < text.size() && text[at] == u'\n') {
            ++at;
            m_text.truncate(lineStart);
        }
    }
    keep(text.size());
}

void Manuscript::takeOutTitlePage() {
    static const QStringList knownKeys{"title", "credit",  "author",    "authors", "source",  "draft date",
                                       "date",  "contact", "copyright", "notes",   "revision"};
    constexpr qsizetype longestKey = 32;
    const QStringView text = m_text;
    QStringList title;
    QString key;
    bool isKnown = false, isFenced = false;  // Markdown's is between two rules
    qsizetype start = 0;
    while (start < text.size() && text[start].isSpace()) ++start;
    for (int count = 0; start < text.size(); ++count) {
        const QStringView line = text.sliced(start, endOfLine(text, start) - start), words = line.trimmed();
        const qsizetype colon = line.indexOf(u':');
        const bool isValue = count > 0 && (line.startsWith(u'\t') || line.startsWith(u"   "));
        if (count == mostTitleLines) return;
        if (words == u"---" && count == 0) {
            isFenced = true;
        } else if (words == u"---" && isFenced) {
            start += line.size() + 1;
            break;
        } else if (words.isEmpty() && !isFenced) {
            break;
        } else if (isValue) {
            if (key == "title") title.append(words.toString());
        } else if (colon > 0 && colon <= longestKey) {
            key = line.first(colon).trimmed().toString().toLower();
            isKnown = isKnown || knownKeys.contains(key);
            if (key == "title") title.append(line.sliced(colon + 1).toString());
        } else if (!isFenced) {
            break;
        }
        start += line.size() + 1;
    }
    if (!isKnown) return;
    m_first = std::min(start, text.size());
    m_title = plainText(title.join(' '));
    if (isFenced && m_title.size() > 1 && m_title.startsWith('"') && m_title.endsWith('"'))
        m_title = m_title.sliced(1).chopped(1);
}

Manuscript::Cursor::Cursor(const Manuscript& manuscript) : m_manuscript(manuscript), m_start(manuscript.m_first) {
    advance();
    advance();
}

bool Manuscript::Cursor::advance() {
    const QStringView text = m_manuscript.m_text;
    Line read;
    qsizetype end = -1;
    if (m_start <= text.size()) {
        end = endOfLine(text, m_start);
        const QStringView whole = text.sliced(m_start, end - m_start);
        read = {whole.trimmed(), whole == u"  ", whole.size() >= 2};
        for (qsizetype at = 0; !read.isBlank() && whole[at].isSpace(); ++at) read.indent += whole[at] == u'\t' ? 4 : 1;
        m_start = end + 1;
    }
    previous = std::exchange(line, std::exchange(next, std::exchange(afterNext, read)));
    m_lineEnd = std::exchange(m_nextEnd, std::exchange(m_afterNextEnd, end));
    return m_lineEnd >= 0;
}

QStringList Manuscript::Cursor::takeNotes() {
    const auto& notes = m_manuscript.m_notes;
    QStringList taken;
    for (; m_note < notes.size() && notes[m_note].first <= m_lineEnd; ++m_note) taken.append(notes[m_note].second);
    return taken;
}

QString withPlainLines(QString text) {
    QChar* const letters = text.data();
    qsizetype length = 0;
    bool followsReturn = false;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const char16_t letter = letters[at].unicode();
        if ((std::exchange(followsReturn, letter == u'\r') && letter == u'\n') || letter == 0xfeff) continue;
        const bool endsLine = letter == u'\r' || letter == u'\f' || letter == 0x2028 || letter == 0x2029;
        letters[length++] = endsLine ? u'\n' : letter;
    }
    text.truncate(length);
    return composed(text);
}

QString plainText(QStringView text) {
    std::vector<bool> isMark(size_t(text.size()));
    std::array<std::vector<qsizetype>, 2> open;  // the places of asterisks and of underscores that await a partner
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar mark = text[at];
        if (mark == u'\n') open = {};
        if (mark == u'\\' && at + 1 < text.size() && QStringView(u"*_\\").contains(text[at + 1]))
            isMark[size_t(at++)] = true;
        if (mark != u'*' && mark != u'_') continue;
        qsizetype end = at;
        while (end < text.size() && text[end] == mark) ++end;
        const QChar before = at > 0 ? text[at - 1] : u' ', after = end < text.size() ? text[end] : u' ';
        std::vector<qsizetype>& waiting = open[mark == u'_'];
        // An underscore within a word is part of a name.
        const bool mayClose = !before.isSpace() && !(mark == u'_' && after.isLetterOrNumber());
        const bool mayOpen = !after.isSpace() && !(mark == u'_' && before.isLetterOrNumber());
        for (; at < end && mayClose && !waiting.empty(); ++at, waiting.pop_back())
            isMark[size_t(at)] = isMark[size_t(waiting.back())] = true;
        for (; at < end && mayOpen; ++at) waiting.push_back(at);
        at = end - 1;
    }
    QString plain;
    plain.reserve(text.size());
    for (qsizetype at = 0; at < text.size(); ++at)
        if (!isMark[size_t(at)]) plain += text[at];
    return std::move(plain).simplified();
}

bool isInCapitals(QStringView text) {
    return std::ranges::none_of(text, [](QChar letter) { return letter.isLower(); }) &&
           std::ranges::any_of(text, [](QChar letter) { return letter.isUpper(); });
}

int wordCount(QStringView text) {
    int halves = 0;
    bool isInWord = false;
    for (const QChar letter : text) {
        if (isUnspaced(letter))
            ++halves;
        else if (letter.isSpace())
            isInWord = false;
        else if (letter.isLetterOrNumber() && !std::exchange(isInWord, true))
            halves += 2;
    }
    return (halves + 1) / 2;
}

qsizetype endOfQuotation(QStringView text, qsizetype open) {
    const qsizetype kind = QStringView(u"\"“„«「‘'").indexOf(text[open]);
    if (kind < 0 || (open > 0 && text[open - 1].isLetterOrNumber() && !isUnspaced(text[open - 1]))) return -1;
    constexpr std::array<QStringView, 7> closers{u"\"”", u"”\"", u"“”", u"»", u"」", u"’", u"'"};
    const bool isSingle = kind >= 5;  // it may be an apostrophe, so it counts only around a whole sentence
    if (isSingle && (open + 1 == text.size() || !text[open + 1].isUpper())) return -1;
    for (qsizetype at = open + 1; at < std::min(text.size(), open + longestQuotation); ++at) {
        if (closers[size_t(kind)].contains(text[at]) && (!isSingle || text[at - 1].isPunct())) return at;
        if (text[at] == text[open] && (!isSingle || text[at - 1].isSpace())) break;
    }
    return -1;
}

QList<QStringView> sentencesOf(QStringView text) {
    QList<QStringView> sentences;
    qsizetype start = 0;
    const auto endAt = [&](qsizetype end) {
        if (const QStringView sentence = text.sliced(start, end - start).trimmed(); !sentence.isEmpty())
            sentences.append(sentence);
        start = end;
    };
    for (qsizetype at = 0; at < text.size(); ++at) {
        const qsizetype close = endOfQuotation(text, at);
        if (close >= 0) at = close;
        const QStringView after = text.sliced(at + 1);
        if (after.isEmpty()) break;
        const QChar last = text[close >= 0 ? at - 1 : at];
        const bool isBetweenWords = after[0].isSpace() || (isFullStop(last) && last.unicode() >= 0x3000);
        const bool goesOn =
            (after.size() > 1 && after[1].isLower()) ||
            (close >= 0 ? last != u'.' && namesSpeaker(after) : last == u'.' && isAbbreviation(text.first(at)));
        const qsizetype length = at - start;
        if ((isBetweenWords && ((isFullStop(last) && !goesOn) || length > longestSentence)) ||
            (length > 2 * longestSentence && !text[at].isHighSurrogate()))
            endAt(at + 1);
    }
    endAt(text.size());
    return sentences;
}

}  // namespace cw::script
