#pragma once

#include <QString>

#include <variant>
#include <vector>

namespace cw {

struct Choice {
    const char* word;   ///< on the command line and in JSON
    const char* label;  ///< marked with QT_TRANSLATE_NOOP("Options", ...)
};

/// What every interface needs to know of one option.
struct FieldInfo {
    const char* key;          ///< the flag's name and the JSON key: it never changes
    const char* placeholder;  ///< stands for the value in usage lines; empty for a switch
    const char* help;         ///< marked with QT_TRANSLATE_NOOP("Options", ...)
    double least = 0;         ///< numbers only; a default below this means "automatic"
    double most = 0;
    const char* label = nullptr;    ///< for forms; marked like `help`
    std::vector<Choice> choices{};  ///< text only; if there are any, the value is one of them
};

template <class Options> struct Field {
    std::variant<bool Options::*, int Options::*, double Options::*, QString Options::*> member;
    FieldInfo info;
};

template <class Options> using Fields = std::vector<Field<Options>>;

/// Read `text` as the field's value. They throw UsageError for one that is malformed or out of range.
/// A switch that is given with no text is on.
void parseField(const FieldInfo& info, const QString& text, bool& value);
void parseField(const FieldInfo& info, const QString& text, int& value);
void parseField(const FieldInfo& info, const QString& text, double& value);
void parseField(const FieldInfo& info, const QString& text, QString& value);

template <class Options> void setField(Options& options, const Field<Options>& field, const QString& text) {
    std::visit([&](auto member) { parseField(field.info, text, options.*member); }, field.member);
}

}  // namespace cw
