#include "widgets/common/notice.h"

#include "widgets/common/controls.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace cw {
namespace {

/// Lets a line break inside a long file name, which a label would otherwise cut off.
QString breakable(QString text) {
    static const QRegularExpression longRun(R"(([^\s/-]{26})(?=[^\s/-]{3}))");
    return text.replace(longRun, QString("\\1") + QChar(0x200b));
}

}  // namespace

Notice::Notice()
    : m_errorEmblem(makeEmblem("error", 18)), m_doneEmblem(makeEmblem("done", 18)), m_headline(makeLabel({}, "strong")),
      m_detail(makeLabel({})) {
    setProperty("role", "card");
    setFixedWidth(cardWidth);
    QAction* showFolder = makeAction("", tr("Show folder"), {}, {}, this);
    QAction* dismiss = makeAction("", tr("Dismiss"), "close", {}, this);
    m_showFolder = makeButton(showFolder);
    connect(showFolder, &QAction::triggered, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(m_folder)); });
    connect(dismiss, &QAction::triggered, this, &QWidget::hide);

    auto* words = new QVBoxLayout;
    words->setSpacing(5);
    for (QLabel* label : {m_headline, m_detail}) {
        label->setWordWrap(true);
        words->addWidget(label);
    }
    words->addWidget(m_showFolder, 0, Qt::AlignLeft);
    QToolButton* close = makeToolButton(dismiss);
    close->setIconSize({12, 12});
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 11, 6, 12);
    row->setSpacing(9);
    row->addWidget(m_errorEmblem, 0, Qt::AlignTop);
    row->addWidget(m_doneEmblem, 0, Qt::AlignTop);
    row->addLayout(words, 1);
    row->addWidget(close, 0, Qt::AlignTop);
    hide();
}

void Notice::showError(const Error& error) {
    present(error.subject, error.cause + ' ' + error.remedy, {});
}

void Notice::showWritten(const QString& headline, const QString& folder) {
    present(headline, QDir::toNativeSeparators(folder), folder);
}

void Notice::present(const QString& headline, const QString& detail, const QString& folder) {
    m_folder = folder;
    m_headline->setText(breakable(headline));
    m_detail->setText(breakable(detail));
    m_errorEmblem->setVisible(folder.isEmpty());
    m_doneEmblem->setVisible(!folder.isEmpty());
    m_showFolder->setVisible(!folder.isEmpty());
    setAccessibleName(headline);
    setAccessibleDescription(detail);
    show();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

}  // namespace cw
