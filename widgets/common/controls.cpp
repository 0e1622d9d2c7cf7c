#include "widgets/common/controls.h"

#include "widgets/common/theme.h"

#include <QPainter>

namespace cw {
namespace {

class Emblem : public QWidget {
public:
    explicit Emblem(QIcon icon) : m_icon(std::move(icon)) {}

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        m_icon.paint(&painter, rect());
    }

private:
    QIcon m_icon;
};

}  // namespace

QAction* makeAction(const char* id, const QString& text, const QString& icon, const QList<QKeySequence>& keys,
                    QObject* owner) {
    auto* action = new QAction(text, owner);
    action->setObjectName(id);
    if (!icon.isEmpty()) action->setIcon(themeIcon(icon));
    action->setIconVisibleInMenu(false);
    action->setShortcuts(keys);
    if (!keys.isEmpty())
        action->setToolTip(
            QObject::tr("%1 (%2)").arg(action->iconText(), keys.first().toString(QKeySequence::NativeText)));
    return action;
}

QToolButton* makeToolButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setIconSize({20, 20});
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QPushButton* makeButton(QAction* action, const char* role) {
    auto* button = new QPushButton(QString(action->text()).remove('&'));
    button->setProperty("role", role);
    button->setToolTip(action->toolTip());
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(true);  // Enter presses it too
    button->setEnabled(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    return label;
}

QWidget* makeEmblem(const QString& icon, int side) {
    auto* emblem = new Emblem(themeIcon(icon));
    emblem->setFixedSize(side, side);
    return emblem;
}

QFrame* makeFrame(const char* role) {
    auto* frame = new QFrame;
    frame->setProperty("role", role);
    return frame;
}

void enlarge(QLabel& label) {
    QFont font = label.font();
    font.setPointSizeF(font.pointSizeF() * 1.45);
    label.setFont(font);
}

}  // namespace cw
