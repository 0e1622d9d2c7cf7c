#include "core/generate/providers/wired_provider.h"

namespace cw {

std::unique_ptr<Provider> makeProvider(const QString& id, const Account& account) {
    if (id == "fal") return makeFal(account);
    QStringList ids;
    for (const Service& service : services()) ids += service.id;
    throw Error(id, QObject::tr("There is no such provider."), QObject::tr("Use one of %1.").arg(ids.join(", ")));
}

}  // namespace cw
