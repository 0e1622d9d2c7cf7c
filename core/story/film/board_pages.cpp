#include "core/story/film/board_pages.h"

#include "core/base/safe_files.h"
#include "core/story/words.h"

#include <QFile>
#include <QPainter>
#include <QPdfWriter>
#include <QTextLayout>

namespace cw {
namespace {

// Lengths are in tenths of a mm.
constexpr int dotsPerInch = 254;
constexpr int margin = 130, gap = 70, headHeight = 120, labelHeight = 54;
constexpr int textSize = 30, lineHeight = 39;
constexpr int pictureSide = 960;  // px; about 280 to the inch
constexpr QRgb ink = 0xff1b1e26, faint = 0xff687084, rule = 0xffc4c9d4;

struct Paragraph {
    enum class Look : std::uint8_t { Plain, Strong, Faint, Aside };
    QString text;
    Look look = Look::Plain;
};

/// One line of a paragraph.
using Lines = QList<Paragraph>;

QFont fontFor(Paragraph::Look look, int size = textSize) {
    QFont font;
    font.setPixelSize(size);
    font.setBold(look == Paragraph::Look::Strong);
    font.setItalic(look == Paragraph::Look::Aside);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QString clockOf(int frames, int rate) {
    const int tenths = int((qint64(frames) * 10 + rate / 2) / rate);
    return QString::asprintf("%d:%02d.%d", tenths / 600, tenths / 10 % 60, tenths % 10);
}

class Pages {
public:
    Pages(const Film& film, QPdfWriter& pdf, const Job& job)
        : m_film(film), m_board(film.board()), m_pdf(pdf), m_job(job), m_painter(&pdf),
          m_page(QRect(0, 0, pdf.width(), pdf.height()).marginsRemoved({margin, margin, margin, margin})),
          m_columns(m_board.nativeSize.height() > m_board.nativeSize.width() ? 5 : 3),
          m_width((m_page.width() - (m_columns - 1) * gap) / m_columns),
          m_picture(m_board.nativeSize.scaled(m_width, m_page.height() / 2, Qt::KeepAspectRatio)) {}

    /// A row is as tall as its longest text, which runs on to the next page if it must.
    bool write() {
        if (!m_painter.isActive()) return false;
        m_painter.setRenderHint(QPainter::LosslessImageRendering);
        addHead();
        const auto count = int(m_board.shots.size());
        for (int first = 0; first < count; first += m_columns) {
            m_job.checkpoint(double(first) / count);
            QList<Lines> texts;
            qsizetype longest = 0;
            for (int shot = first; shot < std::min(count, first + m_columns); ++shot)
                longest = std::max(longest, texts.emplace_back(linesOf(shot)).size());
            const int upper = labelHeight + m_picture.height() + lineHeight / 2;
            if (m_y > m_page.top() + headHeight && m_y + upper + longest * lineHeight > m_page.bottom()) turnPage();
            for (int column = 0; column < texts.size(); ++column) addPanel(first + column, leftOf(column));
            m_y += upper;
            for (qsizetype line = 0; line < longest; ++line, m_y += lineHeight) {
                if (m_y + lineHeight > m_page.bottom()) turnPage();
                for (int column = 0; column < texts.size(); ++column)
                    if (line < texts[column].size())
                        put(texts[column][line], {leftOf(column), m_y, m_width, lineHeight});
            }
            m_y += gap;
        }
        return m_painter.end();
    }

private:
    using Look = Paragraph::Look;

    [[nodiscard]] int leftOf(int column) const { return m_page.left() + column * (m_width + gap); }

    void put(const Paragraph& line, const QRect& box, Qt::Alignment side = Qt::AlignLeft, int size = textSize) {
        m_painter.setFont(fontFor(line.look, size));
        m_painter.setPen(line.look == Look::Faint || line.look == Look::Aside ? faint : ink);
        m_painter.drawText(box, int(side) | Qt::TextDontClip, line.text);
    }

    void turnPage() {
        m_pdf.newPage();
        ++m_number;
        addHead();
    }

    void addHead() {
        constexpr int titleSize = 48, ruleDown = 75;
        const QRect box(m_page.topLeft(), QSize(m_page.width(), ruleDown - 10));
        const QString title =
            m_board.title.trimmed().isEmpty() ? QObject::tr("Storyboard") : m_board.title.simplified();
        put({QFontMetrics(fontFor(Look::Strong, titleSize)).elidedText(title, Qt::ElideRight, box.width() * 2 / 3),
             Look::Strong},
            box, Qt::AlignLeft | Qt::AlignBottom, titleSize);
        put({QObject::tr("Shots: %1  ·  %2 at %3 fps  ·  Page %4")
                 .arg(m_board.shots.size())
                 .arg(clockOf(m_film.frameCount(), m_board.rate))
                 .arg(m_board.rate)
                 .arg(m_number),
             Look::Faint},
            box, Qt::AlignRight | Qt::AlignBottom);
        m_painter.fillRect(m_page.left(), m_page.top() + ruleDown, m_page.width(), 2, QColor(rule));
        m_y = m_page.top() + headHeight;
    }

    void addPanel(int index, int left) {
        const StoryShot& shot = m_board.shots[index];
        const QRect label(left, m_y, m_width, labelHeight - 12);
        put({QString::number(index + 1), Look::Strong}, label, Qt::AlignLeft | Qt::AlignBottom, 38);
        put({QObject::tr("%1  ·  %2 frames").arg(clockOf(m_film.startOf(index), m_board.rate)).arg(shot.frames),
             Look::Faint},
            label, Qt::AlignRight | Qt::AlignBottom);
        const QRect frame(QPoint(left, m_y + labelHeight), m_picture);
        // A shot with no picture leaves room to sketch one.
        if (shot.isComposed || !shot.take.isEmpty() || !shot.panel.isEmpty()) {
            const QSize native = m_board.nativeSize,
                        size = native.scaled(pictureSide, pictureSide, Qt::KeepAspectRatio);
            const QSize shown = shot.isComposed ? native * std::max(1, size.width() / native.width()) : size;
            m_painter.setRenderHint(QPainter::LosslessImageRendering, shot.isComposed);
            m_painter.drawImage(
                frame, m_film.shotPicture(index, shot.frames / 2, shown, m_job).convertToFormat(QImage::Format_RGB32));
        }
        m_painter.setPen(QPen(QColor(ink), 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        m_painter.drawRect(frame);
    }

    [[nodiscard]] QList<Paragraph> paragraphsOf(int index) const {
        const StoryShot& shot = m_board.shots[index];
        QList<Paragraph> all;
        const auto scene = std::ranges::find(m_board.scenes, shot.scene, &StoryScene::id);
        if (scene != m_board.scenes.end() && (index == 0 || m_board.shots[index - 1].scene != shot.scene))
            all.append({scene->heading, Look::Strong});
        QStringList plan{labelsOf(beatChoices()).value(int(shot.beat)),
                         labelsOf(framingChoices()).value(int(shot.framing))};
        if (shot.cameraMove != StoryShot::CameraMove::Still)
            plan.append(labelsOf(cameraMoveChoices()).value(int(shot.cameraMove)));
        if (shot.fadeIn > 0) plan.append(QObject::tr("Fade in"));
        if (shot.fadeOut > 0) plan.append(QObject::tr("Fade out"));
        if (!shot.cast.isEmpty()) plan.append(shot.cast.join(", "));
        all.append({plan.join(QStringLiteral(" · ")), Look::Faint});
        if (!shot.title.isEmpty()) all.append({QObject::tr("Title: %1").arg(shot.title)});
        all.append({shot.action});
        for (const SpokenLine& line : shot.dialogue)
            all.append(
                {(line.speaker.isEmpty() ? QString() : line.speaker + ": ") + QObject::tr("“%1”").arg(line.words)});
        all.append({shot.notes, Look::Aside});
        return all;
    }

    [[nodiscard]] Lines linesOf(int index) const {
        QTextOption wrapping;
        wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        Lines lines;
        for (const auto& [text, look] : paragraphsOf(index)) {
            QTextLayout layout(text.simplified(), fontFor(look), &m_pdf);
            if (layout.text().isEmpty()) continue;
            layout.setTextOption(wrapping);
            layout.beginLayout();
            for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
                line.setLineWidth(m_width);
                lines.append({layout.text().mid(line.textStart(), line.textLength()), look});
            }
            layout.endLayout();
        }
        return lines;
    }

    const Film& m_film;
    const Storyboard& m_board;
    QPdfWriter& m_pdf;
    const Job& m_job;
    QPainter m_painter;
    QRect m_page;
    int m_columns, m_width;
    QSize m_picture;
    int m_number = 1, m_y = 0;
};

}  // namespace

void writeBoardPages(const Film& film, const QString& path, const QString& name, const Job& job) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly)) throw cannotWrite(name, file.errorString());
    QPdfWriter pdf(&file);
    pdf.setTitle(film.board().title);
    pdf.setCreator("Cyclewright");
    pdf.setResolution(dotsPerInch);
    pdf.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Landscape, {}});
    if (!Pages(film, pdf, job).write() || file.error() != QFileDevice::NoError || (file.isOpen() && !file.flush()))
        throw cannotWrite(name, file.errorString());
}

}  // namespace cw
