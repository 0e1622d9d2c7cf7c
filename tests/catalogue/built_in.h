#pragma once

#include "core/generate/catalogue/catalogue.h"
#include "core/generate/catalogue/measures.h"
#include "core/generate/catalogue/wish.h"
#include "tests/support/catch.h"

#include <QJsonDocument>

namespace cw::test {

inline const Catalogue& builtIn() {
    static const Catalogue catalogue = readCatalogue({});
    return catalogue;
}

inline const Model& builtIn(const QString& ref) {
    INFO(ref.toStdString());
    const Model* model = builtIn().find(ref);
    REQUIRE(model);
    return *model;
}

inline QJsonObject json(const QByteArray& text) {
    const QJsonDocument document = QJsonDocument::fromJson(text);
    REQUIRE(document.isObject());
    return document.object();
}

/// What goes on the wire, with each file as its asset's id. As text, so that a failure shows it.
inline std::string sent(const Model& model, const Wish& wish) {
    return spellingOf(withFiles(requestFor(model, wish).input, [](const QString& id) { return id; })).toStdString();
}

inline std::string tidy(const QByteArray& text) {
    return spellingOf(json(text)).toStdString();
}

inline Wish fullWish() {
    return {.prompt = "a fox walks",
            .negative = "blur, text",
            .image = "still",
            .references = {"front", "back"},
            .clip = "clip",
            .mask = "mask",
            .mesh = "mesh",
            .archive = "archive",
            .style = "style",
            .seed = 7,
            .loops = true};
}

}  // namespace cw::test
