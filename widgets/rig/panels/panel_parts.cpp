#include "widgets/rig/panels/panel_parts.h"

#include "widgets/common/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>

namespace cw {

QWidget* makeActionRow(const QList<QAction*>& actions) {
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->setSpacing(4);
    for (QAction* action : actions) {
        auto* button = new QPushButton(action->iconText());
        button->setProperty("role", "small");
        button->setAccessibleName(action->text().remove('&'));
        button->setFocusPolicy(Qt::TabFocus);
        button->setAutoDefault(true);
        button->setCheckable(action->isCheckable());
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        button->setStyleSheet("padding-left: 0; padding-right: 0");
        const auto follow = [action, button] {
            button->setToolTip(action->toolTip());
            button->setEnabled(action->isEnabled());
            button->setChecked(action->isChecked());
        };
        follow();
        QObject::connect(action, &QAction::changed, button, follow);
        QObject::connect(button, &QPushButton::clicked, action, [action, follow] {
            action->trigger();
            follow();
        });
        row->addWidget(button, 1);
    }
    return holder;
}

QWidget* makeActionSwitch(QAction* action) {
    auto* box = new QCheckBox(action->text().remove('&'));
    box->setFocusPolicy(Qt::TabFocus);
    const auto follow = [action, box] {
        box->setToolTip(action->toolTip());
        box->setEnabled(action->isEnabled());
        box->setChecked(action->isChecked());
    };
    follow();
    QObject::connect(action, &QAction::changed, box, follow);
    QObject::connect(box, &QCheckBox::clicked, action, &QAction::trigger);
    return box;
}

QComboBox* makeNamedChooser(const QString& name) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    box->setMaxVisibleItems(20);
    guardWheel(*box);
    return box;
}

QListWidget* makeNamedList(const QString& name) {
    auto* list = new QListWidget;
    list->setAccessibleName(name);
    list->setProperty("role", "well");
    list->setFocusPolicy(Qt::TabFocus);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setTextElideMode(Qt::ElideLeft);  // bones' names differ at the end
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return list;
}

QLabel* makeParagraph(const QString& text, const char* role) {
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

bool showRows(QListWidget& list, const QStringList& texts) {
    QStringList shown;
    for (int row = 0; row < list.count(); ++row) shown.append(list.item(row)->text());
    if (shown == texts) return false;
    list.clear();
    list.addItems(texts);
    const QSize line(1, list.fontMetrics().height() + 7);
    for (int row = 0; row < list.count(); ++row) list.item(row)->setSizeHint(line);
    return true;
}

}  // namespace cw
