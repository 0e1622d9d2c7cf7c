#include "widgets/framepick/timeline/seam_meter.h"

#include "widgets/common/theme.h"

#include <QLocale>
#include <QPainter>

namespace cw {
namespace {

constexpr int barCount = 5, barPitch = 6, textGap = 6;

/// Each shows on a dark and on a light panel.
QColor colourOf(Seam::Grade grade) {
    return grade == Seam::Grade::Clean ? QColor(0x45b36b)
                                       : (grade == Seam::Grade::Slight ? QColor(0xd9a521) : QColor(0xe5564b));
}

}  // namespace

QString describe(Seam::Grade grade) {
    if (grade == Seam::Grade::Clean) return SeamMeter::tr("Clean seam");
    return grade == Seam::Grade::Slight ? SeamMeter::tr("Slight seam") : SeamMeter::tr("Seam pops");
}

SeamMeter::SeamMeter() {
    setAccessibleName(tr("Seam"));
    int widest = 0;
    for (const auto grade : {Seam::Grade::Clean, Seam::Grade::Slight, Seam::Grade::Pops})
        widest = std::max(widest, fontMetrics().horizontalAdvance(describe(grade)));
    setFixedSize(barCount * barPitch + textGap + widest, 24);
}

void SeamMeter::setSeam(std::optional<Seam> seam) {
    m_seam = seam;
    setAccessibleDescription(seam ? describe(seam->grade()) : QString());
    setToolTip(seam ? tr("From the last frame to the first, the pose jumps by %1 of a usual step more than it should.")
                          .arg(locale().toString(seam->steps, 'f', 1))
                    : QString());
    update();
}

void SeamMeter::paintEvent(QPaintEvent*) {
    if (!m_seam) return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const int lit = std::max(1, qRound(m_seam->quality() * barCount));
    for (int bar = 0; bar < barCount; ++bar) {
        const int tall = 6 + 2 * bar;
        painter.setBrush(bar < lit ? colourOf(m_seam->grade()) : colours().line);
        painter.drawRoundedRect(QRect(bar * barPitch, height() / 2 + 7 - tall, barPitch - 2, tall), 1.5, 1.5);
    }
    painter.setPen(colours().muted);
    painter.drawText(rect().adjusted(barCount * barPitch + textGap, 0, 0, 0), Qt::AlignVCenter,
                     describe(m_seam->grade()));
}

}  // namespace cw
