#include "core/generate/catalogue/adding/inference.h"
#include "core/generate/catalogue/adding/workflow.h"

#include <QSet>

namespace cw {
namespace {

constexpr auto textNames = R"(^(text(_[gl]|_?\d)?|prompt|clip_[lg]|t5xxl|llama|bert|mt5xl|tags|user_prompt)$)";

/// Reads a workflow's links. One is ["node id", output index].
class WiringFinder {
public:
    explicit WiringFinder(const Workflow& workflow) : m_workflow(workflow) {}

    [[nodiscard]] NodeMap wiring() const {
        NodeMap wiring;
        wiring["prompt"] =
            texts("^(positive|conditioning|cond1)$", "^(positive|positive_prompt|text_positive|prompt)$");
        wiring["negative"] =
            texts("^(negative|neg_conditioning)$", "^(negative|negative_prompt|text_negative|n_prompt)$");
        wiring["negative"].removeIf(
            [&wiring](const NodeInput& place) { return wiring.value("prompt").contains(place); });
        wiring["seed"] = literals("^(noise_)?seed$", QJsonValue::Double);
        wiring["length"] = likeFirst(literals("^(length|(num|video)_frames|seconds)$", QJsonValue::Double));
        wiring["length"].removeIf(
            [this](const NodeInput& place) { return valueAt(m_workflow, place).toDouble() <= 1; });
        wireSize(wiring);
        wireFiles(wiring);
        wiring.removeIf([](const NodeMap::iterator& entry) { return entry.value().isEmpty(); });
        return wiring;
    }

private:
    [[nodiscard]] QJsonObject inputsOf(const QString& node) const {
        return m_workflow.nodes[node]["inputs"].toObject();
    }
    [[nodiscard]] bool isA(const QString& node, const char* pattern) const {
        return mentions(m_workflow.nodes[node]["class_type"].toString(), pattern);
    }
    /// Empty if it is no link.
    [[nodiscard]] QString sourceOf(const NodeInput& place) const {
        const QJsonValue link = valueAt(m_workflow, place);
        return link[1].isDouble() ? link[0].toVariant().toString() : QString();
    }

    [[nodiscard]] QList<NodeInput> named(const char* pattern) const {
        QStringList ids = m_workflow.nodes.keys();
        std::ranges::stable_sort(ids, {}, &QString::size);
        QList<NodeInput> places;
        for (const QString& id : ids)
            for (const QString& name : inputsOf(id).keys())
                if (mentions(name, pattern)) places.append({id, name});
        return places;
    }

    /// The input itself, or the one that is typed into the node that it is linked to.
    [[nodiscard]] QList<NodeInput> literalsBehind(const NodeInput& place, QJsonValue::Type type,
                                                  QSet<QString>& seen) const {
        if (valueAt(m_workflow, place).type() == type) return {place};
        const QString source = sourceOf(place);
        if (source.isEmpty() || seen.contains(source)) return {};
        seen.insert(source);
        const QJsonObject inputs = inputsOf(source);
        const QString side = valueAt(m_workflow, place)[1] == 1 ? "text_negative" : "text_positive";  // of a styler
        for (const QString& name : {place.input, side})
            if (inputs.contains(name)) return literalsBehind({source, name}, type, seen);
        QList<NodeInput> found;
        for (const QString& name : inputs.keys())
            if (mentions(name, type == QJsonValue::String ? R"(^(value|prompt|(text|string)(_?\w)?)$)"
                                                          : "^(value|int|number|seed)$"))
                found += literalsBehind({source, name}, type, seen);
        return found;
    }

    [[nodiscard]] QList<NodeInput> literals(const char* pattern, QJsonValue::Type type) const {
        QList<NodeInput> found;
        for (const NodeInput& place : named(pattern)) {
            QSet<QString> seen;
            for (const NodeInput& literal : literalsBehind(place, type, seen))
                if (!found.contains(literal)) found.append(literal);
        }
        return found;
    }

    [[nodiscard]] QList<NodeInput> likeFirst(QList<NodeInput> places) const {
        const QJsonValue first = valueAt(m_workflow, places.value(0));
        places.removeIf([&](const NodeInput& place) { return valueAt(m_workflow, place) != first; });
        return places;
    }

    /// Follows conditioning back to the words that it was made from.
    void traceText(const NodeInput& place, QSet<QString>& seen, QList<NodeInput>& found) const {
        const QString source = sourceOf(place);
        if (source.isEmpty() || seen.contains(source) || isA(source, "ZeroOut")) return;
        seen.insert(source);
        const QJsonObject inputs = inputsOf(source);
        if (inputs["positive"].isArray() && inputs["negative"].isArray()) {
            // It hands both on, each under its own name.
            return traceText({source, place.input.startsWith("neg") ? "negative" : "positive"}, seen, found);
        }
        for (const QString& name : inputs.keys()) {
            QSet<QString> behind;
            if (mentions(name, textNames)) found += literalsBehind({source, name}, QJsonValue::String, behind);
            if (mentions(name, "cond")) traceText({source, name}, seen, found);
        }
    }

    /// Of several texts the longest is the subject. The others, such as a face detailer's, stay as they are.
    [[nodiscard]] QList<NodeInput> texts(const char* links, const char* names) const {
        QList<NodeInput> found;
        QSet<QString> seen;
        for (const NodeInput& place : named(links))
            if (place.input != "conditioning" || isA(place.node, "Guider|Sampler")) traceText(place, seen, found);
        if (found.isEmpty()) found = literals(names, QJsonValue::String);
        std::ranges::stable_sort(found, std::greater(), [this](const NodeInput& place) {
            return valueAt(m_workflow, place).toString().size();
        });
        QList<NodeInput> subject;
        for (const NodeInput& place : std::as_const(found)) {
            const bool isOtherEncoding =
                place.node == found.first().node && mentions(place.input, "_[lg]$|xl$|llama|bert");
            if (!subject.contains(place) &&
                (isOtherEncoding || valueAt(m_workflow, place) == valueAt(m_workflow, found.first())))
                subject.append(place);
        }
        return subject;
    }

    /// Only if every stage works at one size: a new shape for the first would be squeezed by a later one.
    void wireSize(NodeMap& wiring) const {
        NodeMap sides;
        for (const auto& [side, names] :
             {std::pair("width", "^(empty_latent_)?width$"), std::pair("height", "^(empty_latent_)?height$")}) {
            QList<NodeInput> places = literals(names, QJsonValue::Double);
            places.removeIf([this](const NodeInput& place) {
                return valueAt(m_workflow, place).toInt() <= 0 || isA(place.node, "TextEncode|Conditioning(Set)?Area");
            });
            if (places.isEmpty() || likeFirst(places) != places) return;
            sides[side] = places;
        }
        if (sides["width"].first() != sides["height"].first()) wiring.insert(sides);
    }

    /// Whether the node's picture goes, perhaps by way of others, into an input of such a name.
    [[nodiscard]] bool feeds(const QString& loader, const char* pattern) const {
        QStringList reached;
        for (const NodeInput& place : named(pattern)) reached.append(sourceOf(place));
        for (qsizetype i = 0; i < reached.size(); ++i)
            for (const char* name : {"image", "images", "pixels"})
                if (const QString source = sourceOf({reached.at(i), name}); !reached.contains(source))
                    reached.append(source);
        return reached.contains(loader);
    }

    void wireFiles(NodeMap& wiring) const {
        QList<NodeInput> pictures;
        for (const NodeInput& place : named("^(image|video|file)$")) {
            if (!valueAt(m_workflow, place).isString()) continue;
            if (isA(place.node, "Load_?Video")) wiring["clip"] = {wiring.value("clip").value(0, place)};
            if (!isA(place.node, "^Load_?Image$")) continue;
            const bool isEnd = feeds(place.node, "^(end|last)_(image|frame)$") && !feeds(place.node, "^(start|first)_");
            (isEnd && !wiring.contains("end_image") ? wiring["end_image"] : pictures).append(place);
        }
        const auto start = std::ranges::find_if(pictures, [this](const NodeInput& place) {
            return feeds(place.node, "^((start|first|init|reference|ref)_(image|frame)|pixels|image_?1)$");
        });
        if (!pictures.isEmpty()) wiring["image"] = {start == pictures.end() ? pictures.first() : *start};
    }

    const Workflow& m_workflow;
};

}  // namespace

NodeMap wiringOf(const Workflow& workflow) {
    return WiringFinder(workflow).wiring();
}

}  // namespace cw
