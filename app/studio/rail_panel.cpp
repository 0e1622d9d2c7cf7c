#include "app/studio/rail_panel.h"

#include "widgets/common/controls.h"

#include <QBoxLayout>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>

namespace cw {
namespace {

constexpr int leastWidth = 180, mostWidth = 420;
constexpr int titleHeight = 38;

}  // namespace

RailPanel::RailPanel(QWidget* work) : m_rail(new QVBoxLayout), m_pages(new QStackedWidget), m_splitter(new QSplitter) {
    QFrame* rail = makeFrame("rail");
    rail->setFixedWidth(railWidth);
    rail->setLayout(m_rail);
    m_rail->setContentsMargins(3, 4, 3, 4);
    m_rail->setSpacing(3);
    m_rail->addStretch();

    m_pages->setMinimumWidth(leastWidth);
    m_pages->setMaximumWidth(mostWidth);
    m_splitter->addWidget(m_pages);
    m_splitter->addWidget(work);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setHandleWidth(1);
    m_splitter->setChildrenCollapsible(false);
    connect(m_splitter, &QSplitter::splitterMoved, this, [this] { m_width = m_pages->width(); });

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(rail);
    row->addWidget(m_splitter, 1);
}

void RailPanel::addPage(QAction* toggle, QWidget* page, const QList<QAction*>& tools) {
    toggle->setCheckable(true);
    connect(toggle, &QAction::triggered, this, [this, toggle](bool isOn) { showPage(isOn ? toggle : nullptr); });
    m_rail->insertWidget(int(m_toggles.size()), makeToolButton(toggle));
    m_toggles.append(toggle);

    QLabel* title = makeLabel(toggle->iconText(), "heading");
    title->setFixedHeight(titleHeight);
    auto* top = new QHBoxLayout;
    top->setContentsMargins(10, 0, 4, 0);
    top->addWidget(title, 1);
    for (QAction* tool : tools) {
        QToolButton* button = makeToolButton(tool);
        button->setIconSize({16, 16});
        button->setPopupMode(QToolButton::InstantPopup);
        top->addWidget(button);
    }
    auto* titled = new QWidget;
    auto* column = new QVBoxLayout(titled);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(page, 1);
    m_pages->addWidget(titled);
}

void RailPanel::showPage(const QAction* toggle) {
    // Otherwise Qt would hand the keyboard on to some button, which Space would then press.
    if (m_pages->isAncestorOf(window()->focusWidget())) m_splitter->widget(1)->setFocus();
    for (QAction* each : std::as_const(m_toggles)) each->setChecked(each == toggle);
    m_pages->setCurrentIndex(int(m_toggles.indexOf(toggle)));
    m_pages->setVisible(toggle != nullptr);
    m_splitter->setSizes({m_width, std::max(1, m_splitter->width() - m_splitter->handleWidth() - m_width)});
}

void RailPanel::saveLayout(QSettings& settings) const {
    settings.setValue("page", m_pages->isHidden() ? QString() : m_toggles[m_pages->currentIndex()]->objectName());
    settings.setValue("width", m_width);
}

void RailPanel::restoreLayout(const QSettings& settings) {
    m_width = std::clamp(settings.value("width", usualWidth).toInt(), leastWidth, mostWidth);
    const QString page = settings.value("page", m_toggles.first()->objectName()).toString();
    const auto found = std::ranges::find(toggles(), page, &QAction::objectName);
    showPage(found == toggles().end() ? nullptr : *found);
}

}  // namespace cw
