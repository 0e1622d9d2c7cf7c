#pragma once

#include <QStringList>
#include <QUrl>

namespace cw {

/// Where a provider's calls go, and where its key may.
struct Hosts {
    QStringList keyed{};    ///< take the key, over https on its usual port. "*.a.b" stands for every subdomain
    QStringList domains{};  ///< all that are the provider's, with their subdomains
    QString address{};      ///< Account::address

    /// `path` on the first keyed host, or at the address. Invalid if the address is no web address.
    [[nodiscard]] QUrl at(const QString& path) const;
    /// With an address, a URL on one of the domains is moved to it. Any other stays as it is.
    [[nodiscard]] QUrl mapped(const QUrl& url) const;
    /// Whether the key may go there. With an address, that is its scheme, host and port and no others.
    [[nodiscard]] bool isOwn(const QUrl& url) const;
};

/// Whether `name` can be one part of a path and no more.
[[nodiscard]] bool isPathPart(const QString& name);

}  // namespace cw
