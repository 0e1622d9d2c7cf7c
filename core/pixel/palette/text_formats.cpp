#include "core/pixel/palette/text_formats.h"

#include "core/base/error.h"

#include <QDir>
#include <QRegularExpression>

namespace cw::palettes {
namespace {

struct Line {
    int number = 0;  ///< from 1
    QString text{};  ///< not empty, with single spaces
};

class TextReader {
public:
    TextReader(QString text, const QString& path) : m_path(QDir::toNativeSeparators(path)) {
        text.replace("\r\n", "\n").replace('\r', '\n').remove(QChar(0x1a));  // DOS ended files with the last
        static const QRegularExpression terminalColour("\x1b\\[[0-9;]*m");   // in what a script printed
        text.remove(terminalColour);
        int number = 0;
        for (const QStringView raw : QStringView(text).tokenize(u'\n')) {
            ++number;
            if (!raw.trimmed().isEmpty()) m_lines.append({number, raw.toString().simplified()});
        }
    }

    QList<QRgb> read() {
        if (m_lines.isEmpty()) return {};
        if (m_lines.first().text.startsWith("GIMP Palette", Qt::CaseInsensitive))
            readGimp();
        else if (m_lines.first().text.startsWith("JASC-PAL", Qt::CaseInsensitive))
            readJasc();
        else
            readCodes();
        return m_colours;
    }

private:
    [[nodiscard]] Error broken(const Line& line, const QString& wanted) const {
        constexpr int longestQuote = 40;
        QString quote = line.text.left(longestQuote);
        for (QChar& letter : quote)
            if (!letter.isPrint()) letter = '?';
        return {m_path, QObject::tr("Line %1, \"%2\", is not %3.").arg(QString::number(line.number), quote, wanted),
                QObject::tr("Mend or remove that line, or check that the file is a palette.")};
    }

    /// A name may follow them.
    void addLevels(const Line& line, bool hasAlpha) {
        static const QRegularExpression levels(R"(^(\d{1,3}) (\d{1,3}) (\d{1,3})(?: (\S+)|$))");
        const QRegularExpressionMatch match = levels.match(line.text);
        const int red = match.captured(1).toInt(), green = match.captured(2).toInt(), blue = match.captured(3).toInt();
        if (!match.hasMatch() || std::max({red, green, blue}) > 255)
            throw broken(line, QObject::tr("red, green and blue as three numbers from 0 to 255"));
        if (!hasAlpha || match.captured(4) != "0") m_colours.append(qRgb(red, green, blue));
    }

    void readGimp() {
        static const QRegularExpression heading("^(name|columns|channels) ?:",
                                                QRegularExpression::CaseInsensitiveOption);
        bool hasAlpha = false;  // Aseprite's addition
        for (const Line& line : m_lines.sliced(1)) {
            if (line.text.compare("Channels: RGBA", Qt::CaseInsensitive) == 0) hasAlpha = true;
            if (!line.text.startsWith('#') && !line.text.contains(heading)) addLevels(line, hasAlpha);
        }
    }

    void readJasc() {
        constexpr int headerLines = 3;
        m_lines.removeIf([](const Line& line) { return line.text.startsWith('#'); });
        const auto lineAt = [&](int index) { return m_lines.value(index, {m_lines.last().number + 1, {}}); };
        if (lineAt(1).text.toInt() != 100) throw broken(lineAt(1), QObject::tr("the version, 0100"));
        bool isNumber = false;
        const int stated = lineAt(2).text.toInt(&isNumber);
        if (!isNumber) throw broken(lineAt(2), QObject::tr("the number of colours"));
        for (const Line& line : m_lines.sliced(headerLines)) addLevels(line, false);
        // More than are stated were added by hand; fewer were lost.
        if (m_colours.size() < stated)
            throw Error(m_path,
                        QObject::tr("Line %1 promises %2 colours, but the file ends after %3, on line %4.")
                            .arg(lineAt(2).number)
                            .arg(stated)
                            .arg(m_colours.size())
                            .arg(m_lines.last().number),
                        QObject::tr("Copy or download the file again, or mend that number."));
    }

    /// Eight digits start with alpha as Paint.NET has it, but end with it after a # as CSS has it.
    void readCodes() {
        static const QRegularExpression comment(R"(^(;|//|#( |#|$))|^#[A-Za-z ]+:| (;|//|# ).*)"), gap("[ ,;]");
        static const QRegularExpression code("^(#|0x)?([0-9a-f]{6}|[0-9a-f]{8}|(?<=#)[0-9a-f]{3})$",
                                             QRegularExpression::CaseInsensitiveOption);
        for (const Line& line : m_lines) {
            const QString codes = line.text.left(line.text.indexOf(comment));
            for (const QString& word : codes.split(gap, Qt::SkipEmptyParts)) {
                const QRegularExpressionMatch match = code.match(word);
                if (!match.hasMatch()) throw broken(line, QObject::tr("a colour such as 5e315b"));
                QString digits = match.captured(2);
                if (digits.size() == 3) digits = QString(2, digits[0]) + QString(2, digits[1]) + QString(2, digits[2]);
                if (digits.size() == 8 && word.startsWith('#')) digits = digits.last(2) + digits.first(6);
                const QRgb colour = digits.toUInt(nullptr, 16);
                if (digits.size() == 6 || qAlpha(colour) > 0) m_colours.append(colour | 0xff000000);
            }
        }
    }

    QString m_path;
    QList<Line> m_lines;
    QList<QRgb> m_colours;
};

}  // namespace

QList<QRgb> coloursInText(const QString& text, const QString& path) {
    return TextReader(text, path).read();
}

QByteArray hexOf(QRgb colour) {
    return QByteArray::number(colour & RGB_MASK, 16).rightJustified(6, '0');
}

QByteArray asGimp(const Colours& colours, const QString& name) {
    QByteArray text = "GIMP Palette\nName: " + name.simplified().toUtf8() + "\nColumns: 8\n#\n";
    for (const QRgb colour : colours)
        text += QString("%1 %2 %3\t").arg(qRed(colour), 3).arg(qGreen(colour), 3).arg(qBlue(colour), 3).toLatin1() +
                hexOf(colour) + '\n';
    return text;
}

/// GIMP splits this format only at Windows' line ends.
QByteArray asJasc(const Colours& colours) {
    QByteArray text = "JASC-PAL\r\n0100\r\n" + QByteArray::number(colours.size()) + "\r\n";
    for (const QRgb colour : colours)
        text += QString("%1 %2 %3\r\n").arg(qRed(colour)).arg(qGreen(colour)).arg(qBlue(colour)).toLatin1();
    return text;
}

QByteArray asHex(const Colours& colours) {
    QByteArray text;
    for (const QRgb colour : colours) text += hexOf(colour) + '\n';
    return text;
}

QByteArray asPaintNet(const Colours& colours) {
    QByteArray text = "; paint.net Palette File\r\n";
    for (const QRgb colour : colours) text += "FF" + hexOf(colour).toUpper() + "\r\n";
    return text;
}

}  // namespace cw::palettes
