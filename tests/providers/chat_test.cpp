#include "core/generate/providers/json_schema.h"
#include "tests/providers/trial.h"

using namespace cw;
using namespace cw::test;

namespace {

const char* const shotSchema = R"({"type": "object", "additionalProperties": false, "required": ["shots"],
    "properties": {"shots": {"type": "array", "items": {"type": "integer"}}}})";

QJsonValue valueOf(const QByteArray& text) {
    return jsonOf("{\"value\": " + text + '}').value("value");
}

}  // namespace

TEST_CASE("Chat: a prompt, instructions, pictures and a schema become the wire's own fields") {
    Trial trial(GENERATE("openai-chat", "ollama", "llamacpp"));
    const QJsonValue image = trial.upload(pngOf(0xff000000));
    const QJsonValue schema = GENERATE(false, true) ? QJsonValue(shotSchema) : QJsonValue(jsonOf(shotSchema));
    trial.request.input = {{"prompt", "Plan"},
                           {"system", "Be brief"},
                           {"images", QJsonArray{image}},
                           {"schema", schema},
                           {"temperature", 0}};
    trial.fake.serve("```json\n{\"shots\": [1, 2]}\n```");
    CHECK(trial.submit().outputs.value(0).bytes == "{\"shots\": [1, 2]}");
    const WireCall call = trial.fake.calls()[0];
    CHECK(call.headers.contains("authorization") == (trial.id == "openai"));
    CHECK(call.json() ==
          jsonOf(R"({"model": "writer", "temperature": 0, "messages": [{"role": "system", "content": "Be brief"},
        {"role": "user", "content": [{"type": "text", "text": "Plan"}, {"type": "image_url", "image_url": {"url": ")" +
                 image.toString().toUtf8() + R"("}}]}],
        "response_format": {"type": "json_schema", "json_schema": {"name": "answer", "strict": true, "schema": )" +
                 shotSchema + "}}}"));
}

TEST_CASE("Chat: an answer that breaks its schema, or is cut short, is no result") {
    Trial trial("ollama");
    trial.request.input = jsonOf(QByteArray(R"({"messages": [{"role": "user", "content": "Plan"}],
        "response_format": {"type": "json_schema", "json_schema": {"schema": )") +
                                 shotSchema + "}}}");
    for (const auto& [answer, fault] : {std::pair{"Gladly!", "not JSON"},
                                        {"{}, {}", "not JSON"},
                                        {"{}", "answer.shots is missing"},
                                        {R"({"shots": [1, "2"]})", "answer.shots[1] has the wrong type"}}) {
        trial.fake.serve(answer);
        const Setback setback = setbackFrom([&] { trial.submit(); });
        CHECK(setback.kind == Kind::Empty);
        CHECK(setback.cause.contains(fault));
    }
    CHECK(trial.fake.submits()[0].input == trial.request.input);
    trial.fake.answer(Step::Submit,
                      jsonReply(jsonOf(R"({"choices": [{"finish_reason": "length", "message": {"content": "{"}}]})")));
    CHECK(setbackFrom([&] { trial.submit(); }).cause.contains("cut short"));
    trial.request.input["schema"] = "{oops";
    CHECK(setbackFrom([&] { trial.submit(); }).kind == Kind::BadInput);
}

TEST_CASE("Each rule of a schema passes what keeps it and stops what breaks it") {
    const QList<std::array<const char*, 3>> rules{
        {R"({"type": "integer"})", "2.0", "2.5"},
        {R"({"type": ["string", "null"]})", "null", "false"},
        {R"({"type": "boolean"})", "false", "0"},
        {R"({"enum": ["a", 1]})", "1.0", "\"1\""},
        {R"({"const": null})", "null", "0"},
        {R"({"minimum": 1, "exclusiveMaximum": 2})", "1", "2"},
        {R"({"multipleOf": 0.1})", "0.3", "0.35"},
        {R"({"maxLength": 1})", R"("\ud83e\udd8a")", "\"ab\""},
        {R"({"pattern": "^a+$"})", "\"aa\"", "\"ab\""},
        {R"({"minItems": 1})", "[0]", "[]"},
        {R"({"uniqueItems": true})", "[1, 2]", "[1, 1]"},
        {R"({"prefixItems": [{"type": "string"}], "items": false})", "[\"a\"]", "[\"a\", 1]"},
        {R"({"patternProperties": {"^x": true}, "additionalProperties": false})", R"({"x1": 1})", R"({"y": 1})"},
        {R"({"anyOf": [{"type": "string"}, {"minimum": 3}]})", "3", "2"},
        {R"({"oneOf": [{"minimum": 1}, {"minimum": 3}]})", "2", "4"},
        {R"({"allOf": [{"minimum": 1}, {"not": {"const": 2}}]})", "3", "2"},
        {R"({"$ref": "#/$defs/a~1b", "$defs": {"a/b": {"type": "array", "items": {"$ref": "#"}}}})", "[[], [[]]]",
         "[[1]]"},
    };
    for (const auto& rule : rules) {
        CAPTURE(rule[0]);
        CHECK(breachOf(valueOf(rule[1]), valueOf(rule[0])) == "");
        CHECK(breachOf(valueOf(rule[2]), valueOf(rule[0])) != "");
    }
    CHECK(breachOf(1, valueOf(R"({"$ref": "#"})")).contains("too deep"));
}

TEST_CASE("Strict mode is asked for only with a schema that OpenAI takes so") {
    QJsonObject schema = jsonOf(shotSchema);
    CHECK(isStrictSchema(schema));
    schema["properties"] = jsonOf(R"({"shots": {"type": "array", "items": {"type": "object"}}})");
    CHECK_FALSE(isStrictSchema(schema));
    schema = jsonOf(shotSchema);
    schema.remove(GENERATE("required", "additionalProperties", "type"));
    CHECK_FALSE(isStrictSchema(schema));
}
