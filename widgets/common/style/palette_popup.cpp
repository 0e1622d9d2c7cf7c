#include "widgets/common/style/palette_popup.h"

#include "widgets/common/controls.h"
#include "widgets/common/style/swatch_grid.h"

#include <QBoxLayout>
#include <QPainter>

namespace cw {

PalettePopup::PalettePopup(const Colours& offered, QRgb inHand, QWidget& owner) : QFrame(&owner, Qt::Popup) {
    constexpr int eightAcross = 193;  // px
    setAttribute(Qt::WA_DeleteOnClose);
    setProperty("role", "card");
    auto* swatches = new SwatchGrid(tr("Colours to paint with"));
    swatches->setSelectionMode(QAbstractItemView::SingleSelection);
    swatches->setFixedWidth(eightAcross);
    swatches->showColours({offered});
    swatches->choose({inHand}, inHand);
    QAction* take = makeAction("", tr("Paint with it"), {}, {}, this);
    QAction* other = makeAction("", tr("Another colour…"), {}, {}, this);
    other->setToolTip(tr("One that the palette lacks"));
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space}) swatches->bindKey(key, take);
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(swatches);
    column->addWidget(makeButton(other));
    swatches->setFocus();

    connect(swatches, &SwatchGrid::clicked, take, &QAction::trigger);
    connect(take, &QAction::triggered, this, [this, swatches] {
        if (const std::optional<QRgb> lead = swatches->lead()) emit picked(*lead);
        close();
    });
    connect(other, &QAction::triggered, this, [this] {
        close();
        emit otherWanted();
    });
}

QIcon swatchOf(const QColor& colour) {
    QPixmap swatch(60, 60);  // sharp at any display ratio
    swatch.fill(Qt::transparent);
    QPainter painter(&swatch);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::gray, 3));
    painter.setBrush(colour);
    painter.drawRoundedRect(QRectF(swatch.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 12, 12);
    return swatch;
}

}  // namespace cw
