#pragma once

#include <QList>
#include <QString>

namespace cw {

/// A provider as the artist meets it.
struct Service {
    QString id{};  ///< in the catalogue and the journal; in capitals, part of CYCLEWRIGHT_<ID>_URL
    QString label{};
    QStringList keyVariables{};     ///< of the environment; none if it needs no key
    QString keyPage{};              ///< where a key is to be had
    QString usualAddress{};         ///< only of a server that the artist runs, which costs nothing
    bool dropsResultsSoon = false;  ///< within hours, so quitting with a job open may lose it

    [[nodiscard]] bool isOwnServer() const { return !usualAddress.isEmpty(); }
};

[[nodiscard]] const QList<Service>& services();
/// Null if there is none.
[[nodiscard]] const Service* serviceNamed(const QString& id);

/// What it takes to reach a provider.
struct Account {
    QString key{};
    QString address{};  ///< replaces all of its hosts; empty for the provider's own. Never empty for an own server

    bool operator==(const Account&) const = default;
};

}  // namespace cw
