#include "tests/stylepanel/style_desk.h"

#include "core/pixel/palette_edits.h"
#include "widgets/common/style/style_panel.h"
#include "widgets/common/style/swatch_grid.h"

#include <QDir>
#include <QPainter>
#include <QScrollArea>

namespace cw::test {
namespace {

constexpr QRgb backdrop = 0xff20c040;

QImage knight(int bob) {
    constexpr QRgb line = 0xff201820, skin = 0xfff0c090, steel = 0xffb8bcc4, hoseShadow = 0xff1f3580;
    QImage picture(40, 40, QImage::Format_ARGB32);
    picture.fill(backdrop);
    QPainter painter(&picture);
    const auto block = [&](const QRect& box, QRgb colour, QRgb pattern) {
        painter.fillRect(box, QColor(line));
        for (int y = 1; y < box.height() - 1; ++y)
            for (int x = 1; x < box.width() - 1; ++x)
                painter.fillRect(box.x() + x, box.y() + y, 1, 1, QColor((x + 2 * y) % 5 < 2 ? pattern : colour));
    };
    block({14, 24, 6, 11}, hose, hoseShadow);
    block({21, 24, 6, 11}, hose, hoseShadow);
    block({12, 13 + bob, 17, 13}, tunic, tunicShadow);
    block({15, 5 + bob, 11, 9}, skin, skin);
    block({28, 8 + 2 * bob, 3, 15}, steel, steel);
    for (const int x : {20, 23}) painter.fillRect(x, 8 + bob, 1, 2, QColor(line));
    return picture;
}

}  // namespace

QString knightClip() {
    static const QTemporaryDir scratch;
    const QString folder = scratch.filePath("idle");
    if (QDir(folder).exists()) return folder;
    QDir().mkpath(folder);
    for (int frame = 0; frame < 16; ++frame)
        knight(frame / 2 % 2)
            .scaled(600, 600)
            .scaled(280, 280, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
            .save(QString("%1/%2.png").arg(folder).arg(frame, 4, 10, QChar('0')));
    return folder;
}

QSet<QRgb> coloursIn(const QImage& picture) {
    QSet<QRgb> found;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (qAlpha(picture.pixel(x, y)) > 0) found.insert(picture.pixel(x, y));
    return found;
}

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
