#include "app/studio/preferences/providers_page.h"

#include "core/generate/accounts.h"
#include "core/generate/providers/provider.h"
#include "widgets/common/controls.h"
#include "widgets/common/job_runner.h"

#include <QDesktopServices>
#include <QGridLayout>
#include <QLineEdit>
#include <QStyle>
#include <QUrl>

namespace cw {
namespace {

/// A stored key is never put back into a field, from which it could be read.
class ProviderRow : public QObject {
public:
    ProviderRow(Accounts& accounts, const Service& service, QGridLayout& grid)
        : QObject(grid.parentWidget()), m_accounts(accounts), m_service(service) {
        m_field->setAccessibleName((service.isOwnServer() ? tr("%1 address") : tr("%1 key")).arg(service.label));
        m_field->setEchoMode(service.isOwnServer() ? QLineEdit::Normal : QLineEdit::Password);
        m_status->setWordWrap(true);
        m_keychainNote->setWordWrap(true);
        const int row = grid.rowCount();
        grid.addWidget(makeLabel(service.label), row, 0);
        grid.addWidget(m_field, row, 1);
        grid.addWidget(makeRowButton(m_test, tr("Test %1")), row, 2);
        grid.addWidget(makeRowButton(m_other, tr("Get or forget %1")), row, 3);
        grid.addWidget(m_status, row + 1, 1, 1, 3);
        grid.addWidget(m_keychainNote, row + 2, 1, 1, 3);

        connect(m_field, &QLineEdit::editingFinished, this, [this] { enter(); });
        connect(m_field, &QLineEdit::textEdited, this, [this] { refresh(); });
        connect(m_test, &QAction::triggered, this, [this] { test(); });
        connect(m_other, &QAction::triggered, this, [this] { getOrForget(); });
        connect(&accounts, &Accounts::changed, this, [this] { refresh(); });
        connect(&accounts, &Accounts::failed, this, [this](const Error& error) {
            if (error.subject != m_service.label) return;
            m_keychainNote->setText(error.cause + ' ' + error.remedy);
            m_keychainNote->show();
        });
        connect(&m_tester, &JobRunner::failed, this,
                [this](const Error& error) { say(error.cause + ' ' + error.remedy, "danger"); });
        forgetNews();
        refresh();
    }

private:
    QPushButton* makeRowButton(QAction* action, const QString& name) const {
        QPushButton* button = makeButton(action, "small");
        button->setAccessibleName(name.arg(m_service.label));
        return button;
    }

    [[nodiscard]] bool isSet() const { return m_accounts.isReady(m_service.id); }

    void refresh() {
        using Source = Accounts::Source;
        const Source source = m_accounts.source(m_service.id);
        if (m_service.isOwnServer() && !m_field->isModified())
            m_field->setText(m_accounts.account(m_service.id).address);
        m_field->setEnabled(source != Source::Environment);
        m_field->setPlaceholderText(m_service.isOwnServer()         ? m_service.usualAddress
                                    : source == Source::Environment ? tr("From the environment")
                                    : source == Source::Keychain    ? tr("In the system's keychain")
                                    : source == Source::Memory      ? tr("Kept until you quit")
                                                                    : tr("Paste a key"));
        m_test->setEnabled(isSet() || m_service.isOwnServer() || !m_field->text().isEmpty());
        m_other->setText(isSet() || m_service.isOwnServer() ? tr("Forget") : tr("Get one"));
        m_other->setEnabled(source != Source::Environment && (isSet() || !m_service.keyPage.isEmpty()));
    }

    /// False if it was refused.
    bool enter() {
        if (!m_field->isModified()) return true;
        forgetNews();
        const QString text = m_field->text();
        try {
            if (m_service.isOwnServer()) m_accounts.setAddress(m_service.id, text);
        } catch (const Error& error) {
            say(error.cause + ' ' + error.remedy, "danger");
            return false;
        }
        m_field->setText({});
        if (!m_service.isOwnServer() && !text.trimmed().isEmpty()) m_accounts.setKey(m_service.id, text);
        refresh();
        return true;
    }

    void test() {
        if (!enter()) return;
        if (m_service.isOwnServer() && !isSet()) m_accounts.setAddress(m_service.id, m_service.usualAddress);
        say(tr("Asking %1…").arg(m_service.label), "muted");
        m_tester.start(
            m_service.label,
            [id = m_service.id, account = m_accounts.account(m_service.id)](const Job& job) {
                makeProvider(id, account)->checkAccount(job);
            },
            [this] { say(m_service.isOwnServer() ? tr("The server answers.") : tr("The key works."), "good"); });
    }

    void getOrForget() {
        if (!isSet()) return void(QDesktopServices::openUrl(QUrl(m_service.keyPage)));
        forgetNews();
        m_field->setText({});
        m_service.isOwnServer() ? m_accounts.setAddress(m_service.id, {}) : m_accounts.setKey(m_service.id, {});
        refresh();
    }

    void forgetNews() {
        m_tester.abandon();
        say({}, "");
        m_keychainNote->hide();
    }

    void say(const QString& text, const char* role) {
        m_status->setText(text);
        m_status->setProperty("role", role);
        m_status->style()->polish(m_status);
        m_status->setVisible(!text.isEmpty());
    }

    Accounts& m_accounts;
    const Service& m_service;
    QLineEdit* m_field = new QLineEdit;
    QLabel* m_status = makeLabel({});
    QLabel* m_keychainNote = makeLabel({}, "caution");
    QAction* m_test = makeAction("", tr("Test"), {}, {}, this);
    QAction* m_other = makeAction("", {}, {}, {}, this);
    JobRunner m_tester;
};

}  // namespace

QWidget* makeProvidersPage(Accounts& accounts) {
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(0, 12, 0, 0);
    grid->setVerticalSpacing(6);
    grid->setColumnStretch(1, 1);
    const auto addGroup = [&](bool ownServers, const QString& heading, const QString& sentence) {
        QLabel *title = makeLabel(heading, "heading"), *words = makeLabel(sentence, "muted");
        title->setContentsMargins(0, ownServers ? 12 : 0, 0, 0);
        title->setIndent(0);
        words->setWordWrap(true);
        for (QLabel* label : {title, words}) grid->addWidget(label, grid->rowCount(), 0, 1, 4);
        for (const Service& service : services())
            if (service.isOwnServer() == ownServers) new ProviderRow(accounts, service, *grid);
    };
    addGroup(
        false, QObject::tr("Keys"),
        QObject::tr("A key stays in the system's keychain and goes only to its own provider, never into a project. "
                    "A test costs nothing."));
    addGroup(true, QObject::tr("Your own servers"), QObject::tr("They need no key."));
    grid->setRowStretch(grid->rowCount(), 1);
    return makeScrolling(page);
}

}  // namespace cw
