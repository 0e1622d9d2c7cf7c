#include "widgets/common/style/colour_mixer.h"

#include "widgets/common/controls.h"
#include "widgets/common/style/swatch_grid.h"
#include "widgets/common/theme.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QRegularExpressionValidator>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>
#include <QStyle>
#include <QTimer>

namespace cw {
namespace {

constexpr std::array mostOf{359, 255, 255};

/// Its track shows the colour that each place gives, and a press anywhere takes the handle there.
class ColourSlider : public QSlider {
public:
    explicit ColourSlider(std::function<QRgb(int)> colourAt)
        : QSlider(Qt::Horizontal), m_colourAt(std::move(colourAt)) {
        setFocusPolicy(Qt::TabFocus);
        setStyleSheet("min-height: 16px; max-height: 16px");
        setSingleStep(3);
        setPageStep(30);
    }

protected:
    bool event(QEvent* event) override {
        const int key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key < Qt::Key_Home || key > Qt::Key_PageDown) return QSlider::event(event);
        event->accept();
        return true;
    }

    void paintEvent(QPaintEvent*) override {
        constexpr int stops = 12;
        const QRectF track = QRectF(rect()).adjusted(radius, 3.5, -radius, -3.5);
        QLinearGradient shades(track.topLeft(), track.topRight());
        for (int stop = 0; stop <= stops; ++stop)
            shades.setColorAt(double(stop) / stops, QColor(m_colourAt(maximum() * stop / stops)));
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setOpacity(isEnabled() ? 1 : 0.3);
        painter.setPen(colours().line);
        painter.setBrush(shades);
        painter.drawRoundedRect(track, 3, 3);
        painter.setPen(QPen(hasFocus() ? colours().accent : colours().text, 2));
        painter.setBrush(QColor(m_colourAt(value())));
        painter.drawEllipse(QPointF(track.left() + track.width() * value() / maximum(), track.center().y()), radius - 1,
                            radius - 1);
    }

    void mousePressEvent(QMouseEvent* event) override {
        if (event->button() != Qt::LeftButton) return;
        setSliderDown(true);
        mouseMoveEvent(event);
    }
    void mouseMoveEvent(QMouseEvent* event) override {
        const int along = qRound(event->position().x()) - radius;
        if (isSliderDown()) setValue(QStyle::sliderValueFromPosition(0, maximum(), along, width() - 2 * radius));
    }
    void mouseReleaseEvent(QMouseEvent* event) override {
        if (event->button() == Qt::LeftButton) setSliderDown(false);
    }

private:
    static constexpr int radius = 7;
    std::function<QRgb(int)> m_colourAt;
};

class ColourSample : public QWidget {
public:
    explicit ColourSample(const QRgb& colour) : m_colour(colour) {}

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(colours().line);
        painter.setBrush(QColor(m_colour));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }

private:
    const QRgb& m_colour;
};

/// Undo and redo belong to the project until something has been typed.
class CodeField : public QLineEdit {
protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride && !isModified()) {
            const auto* press = static_cast<QKeyEvent*>(event);
            if (press->matches(QKeySequence::Undo) || press->matches(QKeySequence::Redo)) return false;
        }
        return QLineEdit::event(event);
    }
};

}  // namespace

ColourMixer::ColourMixer(std::function<int()> newGesture)
    : m_newGesture(std::move(newGesture)), m_code(new CodeField), m_sample(new ColourSample(m_colour)) {
    m_code->setAccessibleName(tr("Hex code"));
    m_code->setToolTip(tr("The colour's hex code, such as #c04a2e"));
    m_code->setValidator(new QRegularExpressionValidator(QRegularExpression("\\s*#?[0-9a-fA-F]{0,6}\\s*"), m_code));
    m_code->setFixedWidth(fontMetrics().horizontalAdvance("#dddddd") + 18);
    m_code->setAcceptDrops(false);
    connect(m_code, &QLineEdit::editingFinished, this, &ColourMixer::enterCode);
    connect(m_code, &QLineEdit::returnPressed, this, &ColourMixer::entered, Qt::QueuedConnection);
    auto* code = new QVBoxLayout;
    code->setSpacing(3);
    code->addWidget(m_sample, 1);
    code->addWidget(m_code);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    grid->addLayout(code, 0, 0, 3, 1);
    grid->setColumnStretch(1, 1);

    const std::array names{tr("Hue"), tr("Saturation"), tr("Brightness")};
    for (int index = 0; index < 3; ++index) {
        // The hues show at full strength, or the track of a grey would say nothing.
        QSlider* slider = m_sliders[index] = new ColourSlider([this, index](int value) {
            return index == 0 ? QColor::fromHsv(value, 210, 235).rgb() : mixture(index, value);
        });
        slider->setMaximum(mostOf[index]);
        slider->setAccessibleName(names[index]);
        slider->setToolTip(names[index]);
        guardWheel(*slider);
        connect(slider, &QSlider::sliderPressed, this, [this] { m_drag = m_newGesture(); });
        connect(slider, &QSlider::valueChanged, this, [this, slider] {
            update();
            emit mixed(mixture(), slider->isSliderDown() ? m_drag : -1);
        });
        grid->addWidget(slider, index, 1);
    }
}

QRgb ColourMixer::mixture(int slider, int value) const {
    const auto at = [&](int index) { return index == slider ? value : m_sliders[index]->value(); };
    return QColor::fromHsv(at(0), at(1), at(2)).rgb();
}

void ColourMixer::showColour(QRgb colour) {
    if (std::exchange(m_colour, colour) != colour || !m_code->isModified()) m_code->setText(hexOf(colour));
    update();
    // Sliders that give the colour stay, since a grey or a dark one has lost the hue that they still hold.
    if (mixture() == colour || std::ranges::any_of(m_sliders, &QSlider::isSliderDown)) return;
    const QColor hsv = QColor(colour).toHsv();
    const std::array values{std::max(0, hsv.hsvHue()), hsv.hsvSaturation(), hsv.value()};
    for (int index = 0; index < 3; ++index) {
        const QSignalBlocker quiet(m_sliders[index]);
        m_sliders[index]->setValue(values[index]);
    }
}

void ColourMixer::reveal() {
    constexpr int layingOut = 400;  // ms; it may have just been shown, and nested layouts settle one after another
    auto* meanwhile = new QObject(this);
    QTimer::singleShot(layingOut, meanwhile, &QObject::deleteLater);
    for (QWidget* above = parentWidget(); above; above = above->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(above)) {
            const auto scroll = [this, area] { area->ensureWidgetVisible(this, 0, 4); };
            QTimer::singleShot(0, meanwhile, scroll);
            connect(area->verticalScrollBar(), &QScrollBar::rangeChanged, meanwhile, scroll, Qt::QueuedConnection);
        }
}

void ColourMixer::beginTyping() {
    m_code->setFocus();
    m_code->selectAll();
}

void ColourMixer::enterCode() {
    if (!m_code->isModified()) return;
    const QColor typed = QColor::fromString('#' + m_code->text().trimmed().remove('#'));
    m_code->setText(hexOf(m_colour));
    if (typed.isValid() && typed.rgb() != m_colour) emit mixed(typed.rgb(), -1);
}

}  // namespace cw
