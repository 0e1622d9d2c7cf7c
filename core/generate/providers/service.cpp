#include "core/generate/providers/service.h"

#include <algorithm>

namespace cw {

const QList<Service>& services() {
    static const QList<Service> all{
        {"fal", "fal", {"FAL_KEY"}, "https://fal.ai/dashboard/keys"},
        {"replicate", "Replicate", {"REPLICATE_API_TOKEN"}, "https://replicate.com/account/api-tokens", {}, true},
        {"openai", "OpenAI", {"OPENAI_API_KEY"}, "https://platform.openai.com/api-keys"},
        {"gemini", "Gemini", {"GEMINI_API_KEY", "GOOGLE_API_KEY"}, "https://aistudio.google.com/apikey"},
        {"runway", "Runway", {"RUNWAYML_API_SECRET"}, "https://dev.runwayml.com"},
        {"runpod", "RunPod", {"RUNPOD_API_KEY"}, "https://www.runpod.io/console/user/settings", {}, true},
        {"comfyui", "ComfyUI", {}, {}, "http://127.0.0.1:8188"},
        {"ollama", "Ollama", {}, {}, "http://localhost:11434"},
        {"llamacpp", "llama.cpp", {}, {}, "http://localhost:8080"},
    };
    return all;
}

const Service* serviceNamed(const QString& id) {
    const auto found = std::ranges::find(services(), id, &Service::id);
    return found == services().end() ? nullptr : &*found;
}

}  // namespace cw
