#pragma once

#include <QJsonObject>

namespace cw {

/// A model's OpenAPI document, as fal and Replicate publish it.
class OpenApi {
public:
    explicit OpenApi(QJsonObject document) : m_document(std::move(document)) {}

    /// The schemas of what is sent and of what comes back. Empty if it has none.
    [[nodiscard]] QJsonObject input() const;
    [[nodiscard]] QJsonObject output() const;
    /// With $ref, allOf and anyOf worked out at its own level. Of alternatives it keeps the one that is simplest to
    /// fill in, with the values that the others list.
    [[nodiscard]] QJsonObject plain(const QJsonValue& schema) const;

private:
    [[nodiscard]] QJsonObject plain(const QJsonObject& schema, int& budget) const;
    [[nodiscard]] QJsonObject named(const QString& ending, const QJsonValue& body) const;

    QJsonObject m_document;
};

}  // namespace cw
