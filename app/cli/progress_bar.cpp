#include "app/cli/progress_bar.h"

#include <QTextStream>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace cw::cli {
namespace {

int linesSaid = 0;  // since the bar was drawn

}  // namespace

ProgressBar::ProgressBar() : m_isTerminal(isatty(fileno(stderr)) != 0) {}

ProgressBar::~ProgressBar() {
    if (!m_line.isEmpty()) QTextStream(stderr) << '\r' << QString(m_line.size(), ' ') << '\r';
}

void ProgressBar::say(const QString& line) {
    constexpr int barWidth = 60;  // characters, with its label
    if (isatty(fileno(stderr)) != 0) QTextStream(stderr) << '\r' << QString(barWidth, ' ') << '\r';
    QTextStream(stderr) << line << '\n';
    ++linesSaid;
}

void ProgressBar::show(double fraction, const QString& label) {
    constexpr int width = 24;
    if (!m_isTerminal) return;
    const QString bar = QString(qRound(fraction * width), '#').leftJustified(width, '.');
    const QString line =
        QString("[%1] %2% %3").arg(bar).arg(qRound(100 * fraction), 3).arg(label).leftJustified(m_line.size());
    if (std::exchange(linesSaid, 0) == 0 && line == m_line) return;
    m_line = line;
    QTextStream(stderr) << '\r' << line;
}

}  // namespace cw::cli
