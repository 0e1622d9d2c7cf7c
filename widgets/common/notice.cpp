#include "widgets/common/notice.h"

#include "widgets/common/controls.h"

#include <QAccessible>
#include <QDesktopServices>
#include <QDir>
#include <QEvent>
#include <QGridLayout>
#include <QRegularExpression>
#include <QTimer>
#include <QUrl>

namespace cw {
namespace {

constexpr int gap = 6;
constexpr int readingTime = 8000;  // ms for which good news shows

}  // namespace

QString shortSubject(const Error& error) {
    const QFileInfo file(QDir::cleanPath(QDir::fromNativeSeparators(error.subject)));
    return file.isAbsolute() && !file.fileName().isEmpty() ? file.fileName() : error.subject;
}

QString breakable(QString text) {
    static const QRegularExpression longRun(R"(([^\s/-]{14})(?=[^\s/-]{4}))");
    return text.replace(longRun, QString("\\1") + QChar(0x200b));
}

Notices::Notices(QWidget& host, int width) : QWidget(&host) {
    setFixedWidth(width);
    host.installEventFilter(this);
    hide();
}

void Notices::showError(const Error& error) {
    present("error", shortSubject(error), error.cause + ' ' + error.remedy, {})->setToolTip(plainTip(error.subject));
}

void Notices::showNews(const QString& headline, const QString& folder) {
    QWidget* card = folder.isEmpty() ? present("done", {}, headline, {})
                                     : present("done", headline, QDir::toNativeSeparators(folder), folder);
    auto* timer = new QTimer(card);
    connect(timer, &QTimer::timeout, this, [this, card] {
        if (!card->underMouse()) dismiss(card);
    });
    timer->start(readingTime);
}

QWidget* Notices::present(const QString& icon, const QString& headline, const QString& detail, const QString& folder) {
    QFrame* card = makeFrame("card");
    card->setParent(this);
    card->setAccessibleName(headline.isEmpty() ? detail : headline);
    card->setAccessibleDescription(detail);
    QAction* close = makeAction("", tr("Dismiss"), "close", {}, card);
    connect(close, &QAction::triggered, this, [this, card] { dismiss(card); });
    QToolButton* closeButton = makeToolButton(close);
    closeButton->setIconSize({12, 12});
    closeButton->setFixedSize(22, 22);
    const auto wrapped = [](const QString& text, const char* role) {
        QLabel* label = makeLabel(breakable(text), role);
        label->setWordWrap(true);
        return label;
    };

    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(10, 7, 5, 9);
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    grid->addWidget(makeEmblem(icon, 18), 0, 0);
    grid->addWidget(headline.isEmpty() ? wrapped(detail, "") : wrapped(headline, "strong"), 0, 1);
    grid->addWidget(closeButton, 0, 2, Qt::AlignTop);
    if (!headline.isEmpty()) grid->addWidget(wrapped(detail, ""), 1, 0, 1, 3);
    if (!folder.isEmpty()) {
        QAction* open = makeAction("", tr("Show folder"), {}, {}, card);
        connect(open, &QAction::triggered, card, [folder] { QDesktopServices::openUrl(QUrl::fromLocalFile(folder)); });
        grid->addWidget(makeButton(open), 2, 0, 1, 3, Qt::AlignLeft);
    }

    for (QWidget* older : QList(m_cards))
        if (older->accessibleName() == card->accessibleName() && older->accessibleDescription() == detail)
            dismiss(older);
    m_cards.append(card);
    arrange();
    QAccessibleEvent alert(card, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
    return card;
}

void Notices::dismiss(QWidget* card) {
    m_cards.removeAll(card);
    card->hide();
    card->deleteLater();
    arrange();
}

void Notices::clear() {
    while (!m_cards.isEmpty()) dismiss(m_cards.first());
}

/// The newest cards that fit into half of the host show; the others wait for those to be dismissed.
void Notices::arrange() {
    QList<std::pair<QWidget*, int>> shown;
    int total = -gap;
    for (QWidget* card : std::as_const(m_cards)) card->ensurePolished();
    qsizetype waiting = m_cards.size();
    for (; waiting > 0; --waiting) {
        const int tall = m_cards[waiting - 1]->heightForWidth(width());
        if (!shown.isEmpty() && total + gap + tall > parentWidget()->height() / 2) break;
        shown.prepend({m_cards[waiting - 1], tall});
        total += gap + tall;
    }
    for (QWidget* card : m_cards.first(waiting)) card->hide();
    int top = 0;
    for (const auto& [card, tall] : std::as_const(shown)) {
        card->setGeometry(0, top, width(), tall);
        card->show();
        top += tall + gap;
    }
    setGeometry(gap, parentWidget()->height() - gap - total, width(), std::max(total, 0));
    setVisible(!shown.isEmpty());
    raise();
}

bool Notices::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize) arrange();
    return false;
}

}  // namespace cw
