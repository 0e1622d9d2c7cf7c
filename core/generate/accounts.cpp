#include "core/generate/accounts.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QHostAddress>
#include <QSettings>
#include <QUrl>
#include <qt6keychain/keychain.h>

namespace cw {
namespace {

QString addressVariable(const QString& provider) {
    return "CYCLEWRIGHT_" + provider.toUpper() + "_URL";
}

QString addressSetting(const QString& provider) {
    return "servers/" + provider;
}

/// It deletes itself when done, since the system may call back after its listener has gone.
template <class KeychainJob> KeychainJob* jobFor(const QString& provider) {
    auto* job = new KeychainJob(QCoreApplication::organizationName());
    job->setKey(provider);
    return job;
}

}  // namespace

Accounts::Accounts() {
    for (const Service& service : services()) {
        for (const QString& variable : service.keyVariables) {
            const QString key = qEnvironmentVariable(qPrintable(variable)).trimmed();
            if (!key.isEmpty() && !m_keys.contains(service.id)) m_keys[service.id] = {key, Source::Environment};
        }
        if (service.isOwnServer()) m_addresses[service.id] = QSettings().value(addressSetting(service.id)).toString();
    }
}

void Accounts::load() {
    if (std::exchange(m_hasAsked, true)) return;
    for (const Service& service : services()) {
        if (service.keyVariables.isEmpty() || m_keys.contains(service.id)) continue;
        auto* job = jobFor<QKeychain::ReadPasswordJob>(service.id);
        connect(job, &QKeychain::Job::finished, this, [this, job] {
            if (!job->textData().isEmpty() && !m_keys.contains(job->key()))
                m_keys[job->key()] = {job->textData(), Source::Keychain};
            if (--m_reads == 0) emit changed();
        });
        ++m_reads;
        job->start();
    }
}

void Accounts::waitUntilLoaded() {
    load();
    QEventLoop loop;
    connect(this, &Accounts::changed, &loop, &QEventLoop::quit);
    while (isLoading()) loop.exec();
}

Account Accounts::account(const QString& provider) const {
    const QString replacement = qEnvironmentVariable(qPrintable(addressVariable(provider))).trimmed();
    return {m_keys.value(provider).text, replacement.isEmpty() ? m_addresses.value(provider) : replacement};
}

Accounts::Source Accounts::source(const QString& provider) const {
    return m_keys.value(provider).source;
}

bool Accounts::isReady(const QString& provider) const {
    const Service* service = serviceNamed(provider);
    return service && !(service->isOwnServer() ? account(provider).address : account(provider).key).isEmpty();
}

bool Accounts::isAnyReady() const {
    return std::ranges::any_of(services(), [this](const Service& service) { return isReady(service.id); });
}

Error Accounts::notReady(const QString& provider) {
    const Service* service = serviceNamed(provider);
    if (!service)
        return {provider, tr("There is no such provider."), tr("Correct the model's entry in the catalogue.")};
    if (service->isOwnServer())
        return {service->label, tr("Its address has not been given."),
                tr("Enter it in Preferences, under Providers, or set %1. It is usually %2.")
                    .arg(addressVariable(provider), service->usualAddress)};
    return {service->label, tr("There is no key for it."),
            tr("Enter one in Preferences, under Providers, or set %1.").arg(service->keyVariables.first())};
}

bool Accounts::isRemote(const QString& provider) const {
    const Service* service = serviceNamed(provider);
    if (!service || !service->isOwnServer()) return true;  // a relay on this machine still passes it on
    const QString host = QUrl(account(provider).address).host();
    return host != "localhost" && !QHostAddress(host).isLoopback();
}

void Accounts::setKey(const QString& provider, const QString& key) {
    const QString text = key.trimmed();
    const Service* service = serviceNamed(provider);
    if (!service || source(provider) == Source::Environment || text == m_keys.value(provider).text) return;
    const bool wasInKeychain = source(provider) == Source::Keychain;
    m_keys[provider] = {text, text.isEmpty() ? Source::None : Source::Memory};
    QKeychain::Job* job = nullptr;
    if (text.isEmpty()) {
        job = jobFor<QKeychain::DeletePasswordJob>(provider);
    } else {
        auto* write = jobFor<QKeychain::WritePasswordJob>(provider);
        write->setTextData(text);
        job = write;
    }
    connect(job, &QKeychain::Job::finished, this, [this, job, service, text, wasInKeychain] {
        if (m_keys.value(service->id).text != text) return;
        if (job->error() == QKeychain::NoError) {
            if (!text.isEmpty()) m_keys[service->id].source = Source::Keychain;
            emit changed();
        } else if (!text.isEmpty()) {
            emit failed({service->label, tr("The system's keychain did not take the key, so it lasts until you quit."),
                         tr("Unlock or install a keychain, or set %1.").arg(service->keyVariables.first())});
        } else if (wasInKeychain) {
            emit failed({service->label, tr("The system's keychain still holds the key."),
                         tr("Remove it with the keychain's own program.")});
        }
    });
    job->start();
    emit changed();
}

void Accounts::setAddress(const QString& provider, const QString& address) {
    const Service* service = serviceNamed(provider);
    if (!service || !service->isOwnServer()) return;
    QString text = address.trimmed();
    if (!text.isEmpty()) {
        const QUrl url(text.contains("://") ? text : "http://" + text, QUrl::StrictMode);
        // A password in it would be stored in the clear.
        if (!url.isValid() || url.host().isEmpty() || !url.userInfo().isEmpty() ||
            (url.scheme() != "http" && url.scheme() != "https"))
            throw UsageError(service->label, tr("That is not the plain address of a server."),
                             tr("Enter one such as %1.").arg(service->usualAddress));
        text = url.toString(QUrl::RemoveQuery | QUrl::RemoveFragment);
        while (text.endsWith('/')) text.chop(1);
    }
    if (std::exchange(m_addresses[provider], text) == text) return;
    QSettings().setValue(addressSetting(provider), text);
    emit changed();
}

}  // namespace cw
