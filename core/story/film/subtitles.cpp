#include "core/story/film/subtitles.h"

#include <QRegularExpression>
#include <QTextBoundaryFinder>

namespace cw {
namespace {

constexpr int lineLength = 42;  // characters; broadcasters allow two such lines at a time

/// Parts of at most `most` characters and about equal length, cut where a line may break and best after a sentence.
QStringList partsOf(const QString& words, int most) {
    QStringList parts;
    QTextBoundaryFinder breaks(QTextBoundaryFinder::Line, words);
    qsizetype first = 0;
    while (words.size() - first > most) {
        const qsizetype left = words.size() - first, even = first + left / ((left - 1) / most + 1);
        const auto costOf = [&](qsizetype cut) {
            const QChar last = words[std::max(first, cut - 2)];
            return std::abs(cut - even) + (QStringView(u".!?…").contains(last) ? 0 : last.isPunct() ? 1 : 2) * most / 6;
        };
        qsizetype best = -1;
        breaks.setPosition(first);
        for (qsizetype cut = breaks.toNextBoundary(); cut > 0 && cut <= first + most; cut = breaks.toNextBoundary())
            if (best < 0 || costOf(cut) < costOf(best)) best = cut;
        if (best < 0) best = first + most - qsizetype(words[first + most].isLowSurrogate());
        parts.append(words.mid(first, best - first).trimmed());
        first = best;
    }
    parts.append(words.mid(first).trimmed());
    parts.removeAll(QString());
    return parts;
}

QString onOneLine(QString text) {
    static const QRegularExpression controls("\\p{Cc}");
    return text.replace(controls, " ").simplified();
}

QString spanOf(const Subtitle& subtitle, int rate, QChar point) {
    const auto clock = [&](qint64 frame) {
        const qint64 ms = (frame * 1000 + rate / 2) / rate;
        return QString::asprintf("%02lld:%02lld:%02lld", ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60) + point +
               QString::asprintf("%03lld", ms % 1000);
    };
    return clock(subtitle.first) + " --> " + clock(subtitle.end) + '\n';
}

}  // namespace

QList<Subtitle> subtitlesOf(const StoryShot& shot) {
    constexpr int glance = 12;  // characters that could be read in the time that it takes to notice new words
    QList<Subtitle> subtitles;
    qint64 whole = 0, read = 0;
    for (const SpokenLine& line : shot.dialogue)
        for (const QString& part : partsOf(onOneLine(line.words), 2 * lineLength)) {
            subtitles.append({.speaker = onOneLine(line.speaker), .words = part});
            whole += glance + part.size();
        }
    for (Subtitle& subtitle : subtitles) {
        subtitle.first = int(read * shot.frames / whole);
        read += glance + subtitle.words.size();
        subtitle.end = int(read * shot.frames / whole);
    }
    subtitles.removeIf([](const Subtitle& subtitle) { return subtitle.first == subtitle.end; });
    return subtitles;
}

QList<Subtitle> subtitlesOf(const Storyboard& board) {
    QList<Subtitle> all;
    int start = 0;
    for (const StoryShot& shot : board.shots) {
        for (const Subtitle& subtitle : subtitlesOf(shot))
            all.append({start + subtitle.first, start + subtitle.end, subtitle.speaker, subtitle.words});
        start += shot.frames;
    }
    return all;
}

QByteArray asSubRip(const Storyboard& board) {
    // The format has no escapes. A word joiner, which is never seen, breaks up what a player would take for a tag, a
    // style, an entity or a time.
    static const QRegularExpression openers(R"(([<{\\&]|--(?=>)))");
    QString text;
    int number = 0;
    for (const Subtitle& subtitle : subtitlesOf(board))
        text += QString::number(++number) + '\n' + spanOf(subtitle, board.rate, ',') +
                partsOf(subtitle.words, lineLength).join('\n').replace(openers, QStringLiteral("\\1\u2060")) + "\n\n";
    return text.toUtf8();
}

QByteArray asWebVtt(const Storyboard& board) {
    const auto escaped = [](QString words) {
        return words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    };
    QString text = "WEBVTT\n\n";
    for (const Subtitle& subtitle : subtitlesOf(board))
        text += spanOf(subtitle, board.rate, '.') +
                (subtitle.speaker.isEmpty() ? QString() : "<v " + escaped(subtitle.speaker) + '>') +
                escaped(partsOf(subtitle.words, lineLength).join('\n')) + "\n\n";
    return text.toUtf8();
}

}  // namespace cw
