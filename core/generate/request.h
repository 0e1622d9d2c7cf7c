#pragma once

#include <QJsonObject>
#include <QStringList>

#include <cstdint>
#include <functional>
#include <optional>

namespace cw {

/// What comes back from a model.
enum class Medium : std::uint8_t { Image, Video, Mesh, Motion, Sound, Style, Text };

/// "image", "video" and so on: for files and programs, and so never translated.
[[nodiscard]] QString wordOf(Medium medium);
[[nodiscard]] std::optional<Medium> mediumNamed(const QString& word);

/// An estimate: only the provider's bill knows.
struct Cost {
    double dollars = 0;
    bool isGuess = false;  ///< the catalogue has no price, so this is a cautious figure for the medium

    bool operator==(const Cost&) const = default;
};

/// As "$1.20".
[[nodiscard]] QString inDollars(double sum);
/// Translated: "free", "$0.005", "perhaps $1.20".
[[nodiscard]] QString labelOf(Cost cost);

/// One run of a model, whole: sending and following it need no catalogue.
struct Request {
    QString provider{};
    QString model{};  ///< the provider's own id
    Medium medium = Medium::Image;
    /// The model's own fields, under the names that it has on the wire. A file is a fileOf(), at any depth.
    QJsonObject input{};
    /// Where the answer holds files, best first, as "video.url" or "images[].url". If empty, any file in it will do.
    QStringList outputs{};
    QJsonObject extra{};  ///< Model::extra

    // For the record. Both are in `input` too, if the model takes them.
    QString prompt{};
    std::optional<int> seed{};
    Cost cost{};

    bool operator==(const Request&) const = default;
};

/// Stands for one of the project's assets until it is uploaded. No text of the artist's can be taken for one.
[[nodiscard]] QJsonValue fileOf(const QString& assetId);
/// Each once.
[[nodiscard]] QStringList assetsIn(const QJsonObject& input);
[[nodiscard]] QJsonObject withFiles(const QJsonObject& input,
                                    const std::function<QJsonValue(const QString& assetId)>& swap);

}  // namespace cw
