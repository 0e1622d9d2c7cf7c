#include "core/generate/providers/chat.h"

namespace cw {

std::unique_ptr<Provider> makeProvider(const QString& id, const Account& account) {
    if (id == "fal") return makeFal(account);
    if (id == "replicate") return makeReplicate(account);
    if (id == "openai") return makeOpenAi(account);
    if (id == "gemini") return makeGemini(account);
    if (id == "runway") return makeRunway(account);
    if (id == "runpod") return makeRunPod(account);
    if (id == "comfyui") return makeComfyUi(account);
    if (id == "ollama" || id == "llamacpp") return std::make_unique<ChatProvider>(Wiring{id}, account);
    QStringList ids;
    for (const Service& service : services()) ids += service.id;
    throw Error(id, QObject::tr("There is no such provider."), QObject::tr("Use one of %1.").arg(ids.join(", ")));
}

}  // namespace cw
