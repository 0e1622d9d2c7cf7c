#pragma once

#include "core/generate/providers/wired_provider.h"

namespace cw {

/// Chat as OpenAI, Ollama and llama.cpp all speak it. The input's fields are the wire's own, but "prompt", "system",
/// "images" and "schema" are turned into them. The one output is the answer's text, checked against the schema.
class ChatProvider : public WiredProvider {
public:
    ChatProvider(Wiring wiring, const Account& account) : WiredProvider(std::move(wiring), account) {}

    [[nodiscard]] QJsonValue upload(const QString& path, const Job& job) const override;
    [[nodiscard]] Standing submit(const Request& request, const QString& orderId, const Job& job) const override;
    void checkAccount(const Job& job) const override;

private:
    [[nodiscard]] QJsonObject bodyOf(const Request& request) const;
    [[nodiscard]] QString textOf(const QJsonValue& choice) const;
};

}  // namespace cw
