#include "core/generate/providers/hosts.h"

#include "core/generate/providers/http.h"

#include <QRegularExpression>

#include <algorithm>

namespace cw {
namespace {

constexpr int httpPort = 80, httpsPort = 443;

int portOf(const QUrl& url) {
    return url.port(url.scheme() == "https" ? httpsPort : httpPort);
}

QUrl movedTo(const QString& address, const QUrl& url) {
    static const QRegularExpression lastVersion(R"(/v\d+[a-z0-9]*$)"), firstVersion(R"(^/v\d+[a-z0-9]*(?=/))");
    QUrl moved(address.trimmed());
    if (!isWebUrl(moved)) return {};
    const QString base = moved.adjusted(QUrl::StripTrailingSlash).path(QUrl::FullyEncoded);
    QString path = url.path(QUrl::FullyEncoded);
    if (base.contains(lastVersion)) path.remove(firstVersion);
    moved.setPath(base == "/" ? path : base + path, QUrl::StrictMode);
    moved.setQuery(url.hasQuery() ? url.query(QUrl::FullyEncoded) : QString(), QUrl::StrictMode);
    return moved;
}

}  // namespace

QUrl Hosts::at(const QString& path) const {
    return address.isEmpty() ? QUrl("https://" + keyed.value(0) + path) : movedTo(address, QUrl(path));
}

QUrl Hosts::mapped(const QUrl& url) const {
    if (address.isEmpty() || !isWebUrl(url) || isOwn(url)) return url;
    // "fal.run." is the same host as "fal.run".
    const QString host = '.' + url.host() + (url.host().endsWith('.') ? "" : ".");
    const bool isReal = std::ranges::any_of(domains, [&](auto& domain) { return host.endsWith('.' + domain + '.'); });
    return isReal ? movedTo(address, url) : url;
}

bool Hosts::isOwn(const QUrl& url) const {
    if (!isWebUrl(url)) return false;
    if (!address.isEmpty()) {
        const QUrl own(address.trimmed());
        return url.scheme() == own.scheme() && url.host() == own.host() && portOf(url) == portOf(own);
    }
    return url.scheme() == "https" && portOf(url) == httpsPort && std::ranges::any_of(keyed, [&](const QString& host) {
               return host.startsWith('*') ? url.host().endsWith(host.mid(1)) : url.host() == host;
           });
}

bool isPathPart(const QString& name) {
    static const QRegularExpression part(QRegularExpression::anchoredPattern("[A-Za-z0-9_-][A-Za-z0-9_.~-]*"));
    return name.contains(part);
}

}  // namespace cw
