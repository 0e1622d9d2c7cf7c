#include "widgets/style/board/exhibit_panel.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/controls.h"
#include "widgets/common/notice.h"
#include "widgets/common/session.h"
#include "widgets/style/board/board_drawing.h"
#include "widgets/style/board/curator.h"

#include <QBoxLayout>

namespace cw {
namespace {

/// Pictures side by side, each as large as a whole zoom allows.
class PictureRow : public QWidget {
public:
    PictureRow(const QString& name, QList<QImage> pictures, int height, bool isSmall = false)
        : m_pictures(std::move(pictures)), m_isSmall(isSmall) {
        setAccessibleName(name);
        setToolTip(name);
        setFixedHeight(height);
    }

protected:
    void paintEvent(QPaintEvent*) override {
        constexpr int padding = 6;  // logical px
        QPainter painter(this);
        painter.fillRect(rect(), stageColour(m_isSmall));
        useScreenPixels(painter);
        const double ratio = devicePixelRatioF();
        const QSize each = QSize(width() / int(m_pictures.size()), height()) * ratio;
        const QSizeF room = each - QSizeF(2 * padding, 2 * padding) * ratio;
        for (int index = 0; index < m_pictures.size(); ++index) {
            const QImage& picture = m_pictures.at(index);
            if (picture.isNull()) continue;
            const double fitting = std::min(room.width() / picture.width(), room.height() / picture.height());
            const double zoom = fitting >= 1 ? std::floor(fitting) : 1 / std::ceil(1 / fitting);
            const QRect area({index * each.width(), 0}, each);
            const QSize spare = each - picture.size() * zoom;
            drawArt(painter, {zoom, area.topLeft() + QPoint(spare.width(), spare.height()) / 2, area, ratio}, picture,
                    {});
        }
    }

private:
    QList<QImage> m_pictures;
    bool m_isSmall;
};

QLabel* wrapped(const QString& text, const char* role) {
    QLabel* label = makeLabel(breakable(text), role);
    label->setWordWrap(true);
    return label;
}

}  // namespace

ExhibitPanel::ExhibitPanel(Curator& curator, QAction* open) : m_curator(curator), m_open(open) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    connect(&curator, &Curator::choiceChanged, this, &ExhibitPanel::fill);
}

void ExhibitPanel::fill() {
    constexpr int smallHeight = 76;  // logical px: four times, and the padding
    QLayout& column = *layout();
    clearLayout(column);
    const Exhibit* exhibit = m_curator.chosen();
    if (!exhibit) return;
    const QImage& picture = exhibit->picture.picture;
    column.addWidget(wrapped(exhibit->group + ", " + exhibit->name, "strong"));
    if (exhibit->problem) {
        const Error error = m_curator.session().inArtistsWords(*exhibit->problem);
        column.addWidget(wrapped(error.cause + ' ' + error.remedy, "danger"));
    }
    const bool isFigure = exhibit->role <= Specimen::Role::Still && !exhibit->isShot() && !picture.isNull();
    QStringList facts{isFigure ? tr("%1 × %2 px").arg(picture.width()).arg(picture.height()) : QString(),
                      exhibit->style};
    facts.removeAll(QString());
    if (!facts.isEmpty()) column.addWidget(wrapped(facts.join(", "), "muted"));
    for (const Remark& remark : exhibit->remarks) column.addWidget(makeCard(*exhibit, remark));
    if (isFigure && exhibit->remarks.isEmpty() && m_curator.board().waiting == 0)
        column.addWidget(wrapped(tr("Nothing in it is seen to stray."), "good"));
    if (!picture.isNull() && (isFigure || exhibit->role == Specimen::Role::Character)) {
        column.addWidget(makeLabel(tr("At 16 px"), "muted"));
        column.addWidget(new PictureRow(
            tr("At 16 px: in colour, in greys and as a silhouette"),
            {smallViewOf(picture), smallViewOf(picture, SmallLook::Greys), smallViewOf(picture, SmallLook::Silhouette)},
            smallHeight, true));
    }
    if (!exhibit->isShot()) column.addWidget(makeButton(m_open));
}

QWidget* ExhibitPanel::makeCard(const Exhibit& exhibit, const Remark& remark) {
    constexpr int pictureHeight = 152;  // logical px: a figure of 128 px and its jump, or two of 64
    QFrame* card = makeFrame("card");
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(9, 7, 9, 8);
    column->setSpacing(4);
    const QString aspect = labelOf(remark.aspect);
    column->addWidget(wrapped(remark.frames.isEmpty() ? aspect : aspect + ", " + remark.frames, "caution"));
    column->addWidget(wrapped(remark.text, ""));
    if (remark.isOfSource)
        column->addWidget(new PictureRow(tr("Its source, the pixels that stray in pink, and the result"),
                                         {remark.frame.picture, markedFrame(remark), exhibit.picture.picture},
                                         pictureHeight));
    else if (!remark.pixels.isNull())
        column->addWidget(new PictureRow(tr("As it is, and with the pixels that stray in pink"),
                                         {remark.frame.picture, markedFrame(remark)}, pictureHeight));
    if (!remark.fix || m_curator.session().isReadOnly()) return card;
    auto* button = new QPushButton(remark.fix->label());
    button->setProperty("role", "small");
    button->setFocusPolicy(Qt::TabFocus);
    const auto follow = [this, button] { button->setEnabled(m_curator.isSettled()); };
    follow();
    connect(&m_curator, &Curator::stateChanged, button, follow);
    connect(button, &QPushButton::clicked, this, [this, exhibit, fix = *remark.fix] { m_curator.fix(exhibit, fix); });
    column->addWidget(button, 0, Qt::AlignLeft);
    return card;
}

}  // namespace cw
