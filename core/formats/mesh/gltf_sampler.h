#pragma once

#include "core/rig/mesh.h"

#include <QJsonObject>

namespace cw::gltf {

/// glTF has OpenGL's numbers for these. The edges are in the order of TextureSampling::Edge.
constexpr std::array edgeCodes{10497, 33071, 33648};
constexpr int nearestCode = 9728, linearCode = 9729, nearestOfNearestCode = 9984, linearOfLinearCode = 9987;

inline TextureSampling samplingOf(const QJsonValue& sampler) {
    const auto edgeOf = [&](const char* key) {
        const auto place = std::ranges::find(edgeCodes, sampler[key].toInt()) - edgeCodes.begin();
        return place < std::ssize(edgeCodes) ? TextureSampling::Edge(place) : TextureSampling::Edge::Repeat;
    };
    return {sampler["magFilter"].toInt() == nearestCode, edgeOf("wrapS"), edgeOf("wrapT")};
}

inline QJsonObject samplerOf(TextureSampling sampling) {
    return {{"magFilter", sampling.isSharp ? nearestCode : linearCode},
            {"minFilter", sampling.isSharp ? nearestOfNearestCode : linearOfLinearCode},
            {"wrapS", edgeCodes[size_t(sampling.across)]},
            {"wrapT", edgeCodes[size_t(sampling.down)]}};
}

}  // namespace cw::gltf
