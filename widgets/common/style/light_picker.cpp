#include "widgets/common/style/light_picker.h"

#include "core/pixel/style.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCoreApplication>
#include <QPainter>
#include <QToolButton>

namespace cw {
namespace {

const std::vector<Choice>& sides() {
    return std::ranges::find_if(StyleOptions::fields(),
                                [](auto& field) { return qstrcmp(field.info.key, "light") == 0; })
        ->info.choices;
}

QIcon ballLitFrom(const QString& side) {
    constexpr int size = 80, radius = 36;  // px, enough for any display
    const QPointF towards = StyleOptions{.light = side}.towardsLight(), middle(size / 2.0, size / 2.0);
    const QPointF step = towards / std::hypot(towards.x(), towards.y());
    QPixmap picture(size, size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const auto disc = [&](double offset, double share, QRgb colour) {
        painter.setBrush(QColor(colour));
        painter.drawEllipse(middle + step * offset * radius, share * radius, share * radius);
    };
    disc(0, 1, 0x565c6e);
    painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    disc(0.45, 0.95, 0x9aa1b4);
    disc(0.6, 0.45, 0xfff1cf);
    painter.end();
    return picture;
}

}  // namespace

LightPicker::LightPicker() : m_balls(new QButtonGroup(this)) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    for (const Choice& side : sides()) {
        auto* ball = new QToolButton;
        ball->setIcon(ballLitFrom(side.word));
        ball->setIconSize({20, 20});
        ball->setCheckable(true);
        ball->setFocusPolicy(Qt::TabFocus);
        ball->setToolTip(QCoreApplication::translate("Options", side.label));
        ball->setAccessibleName(tr("Light: %1").arg(ball->toolTip()));
        m_balls->addButton(ball, int(m_balls->buttons().size()));
        row->addWidget(ball);
    }
    row->addStretch();
    connect(m_balls, &QButtonGroup::idClicked, this, [this](int index) { emit picked(sides()[index].word); });
}

void LightPicker::showLight(const QString& word) {
    for (QAbstractButton* ball : m_balls->buttons())
        if (word == sides()[m_balls->id(ball)].word) ball->setChecked(true);
}

}  // namespace cw
