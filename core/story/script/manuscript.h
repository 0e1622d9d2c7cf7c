#pragma once

#include <QStringList>

/// A script's text, line by line, without what is not meant to be read out.
namespace cw::script {

class Manuscript {
public:
    /// Takes out boneyards, notes and the title page.
    explicit Manuscript(const QString& text);

    [[nodiscard]] const QString& title() const { return m_title; }
    /// Whether it has an empty line, so that a line of two spaces can be meant as something else.
    [[nodiscard]] bool hasEmptyLines() const { return m_hasEmptyLines; }

    /// Blank beyond either end of the text.
    struct Line {
        QStringView text{};  ///< trimmed
        bool isTwoSpaces = false;
        bool hasTwoOrMore = false;  ///< characters, before it was trimmed
        int indent = 0;             ///< columns

        [[nodiscard]] bool isBlank() const { return text.isEmpty(); }
    };

    /// Reads on from the first line. The manuscript must outlast it.
    class Cursor {
    public:
        explicit Cursor(const Manuscript& manuscript);

        /// False once there are no more lines.
        bool advance();
        /// Those up to the end of this line that have not been taken yet.
        [[nodiscard]] QStringList takeNotes();

        Line previous{}, line{}, next{}, afterNext{};

    private:
        const Manuscript& m_manuscript;
        qsizetype m_start = 0;  // of the line after `afterNext`
        qsizetype m_lineEnd = -1, m_nextEnd = -1, m_afterNextEnd = -1;
        qsizetype m_note = 0;
    };

private:
    void takeOutAsides(QStringView text);
    void takeOutTitlePage();

    QString m_text, m_title;
    qsizetype m_first = 0;
    QList<std::pair<qsizetype, QString>> m_notes;  // each with the place in m_text at which it stood
    bool m_hasEmptyLines = false;
};

/// With line feeds for line ends of every kind, and composed accents.
[[nodiscard]] QString withPlainLines(QString text);
/// Without the marks of emphasis and their escapes, and with single spaces.
[[nodiscard]] QString plainText(QStringView text);
/// It has a capital letter and no small one.
[[nodiscard]] bool isInCapitals(QStringView text);
/// As they are spoken: two characters of Chinese or Japanese count as one.
[[nodiscard]] int wordCount(QStringView text);
/// None ends inside quotation marks, and one that is far too long is broken.
[[nodiscard]] QList<QStringView> sentencesOf(QStringView text);
/// The place of the mark that closes the quotation which opens at `open`; -1 if none opens there.
[[nodiscard]] qsizetype endOfQuotation(QStringView text, qsizetype open);

}  // namespace cw::script
