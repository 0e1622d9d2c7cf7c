#include "tests/stylepanel/style_desk.h"

#include "core/pixel/palette_edits.h"
#include "widgets/common/style/style_panel.h"
#include "widgets/common/style/swatch_grid.h"

#include <QCoreApplication>
#include <QScrollArea>

namespace cw::test {

StyleDesk::StyleDesk(const QString& clip) {
    open(clip);
    editor().playhead().showPick(0);
    showTab("Style");
    rest();
}

void StyleDesk::rest() const {
    settle();
    waitUntil([this] { return std::ranges::none_of(window->findChildren<StylePanel*>(), &StylePanel::isBusy); });
    settle();
}

void StyleDesk::reveal(QWidget& widget) const {
    for (int pass = 0; pass < 3; ++pass) QCoreApplication::processEvents();  // nested layouts settle one by one
    for (QWidget* above = widget.parentWidget(); above; above = above->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(above)) area->ensureWidgetVisible(&widget);
}

void StyleDesk::use(const QString& buttonText) const {
    INFO(buttonText.toStdString());
    REQUIRE(button(buttonText));
    reveal(*button(buttonText));
    click(buttonText);
    rest();
}

void StyleDesk::clickSwatch(const QString& grid, QRgb nearestTo, Qt::KeyboardModifiers modifiers) const {
    auto& swatches = named<SwatchGrid>(grid);
    reveal(swatches);
    const Colours colours = palette().colours;
    const QListWidgetItem* item = swatches.item(int(colours.indexOf(nearestOf(colours, nearestTo))));
    clickAt(*swatches.viewport(), swatches.visualItemRect(item).center(), modifiers);
}

void StyleDesk::enterCode(const QString& code) const {
    press(Qt::Key_Return);
    write(code);
    press(Qt::Key_Return);
    rest();
}

void StyleDesk::undo() const {
    press(Qt::Key_Z, Qt::ControlModifier);
    rest();
}

QImage StyleDesk::seen(const QString& widgetName) const {
    const QWidget& widget = named(widgetName);
    const QRectF place(widget.mapTo(window.get(), QPoint()), widget.size());
    const double ratio = window->devicePixelRatioF();
    const QRect pixels = QTransform::fromScale(ratio, ratio).mapRect(place).toRect();
    return window->grab().toImage().copy(pixels).convertToFormat(QImage::Format_ARGB32);
}

}  // namespace cw::test
