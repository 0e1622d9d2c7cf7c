#pragma once

#include <QString>

#include <variant>
#include <vector>

namespace cw {

/// What every interface needs to know of one option.
struct FieldInfo {
    const char* key;          ///< the flag's name and the JSON key: it never changes
    const char* placeholder;  ///< stands for the value in usage lines
    const char* help;         ///< marked with QT_TRANSLATE_NOOP("Options", ...)
    double least = 0;         ///< numbers only; a default below this means "automatic"
    double most = 0;
};

template <class Options> struct Field {
    std::variant<int Options::*, double Options::*, QString Options::*> member;
    FieldInfo info;
};

template <class Options> using Fields = std::vector<Field<Options>>;

/// Read `text` as the field's value. They throw UsageError for a number that is malformed or out of range.
void parseField(const FieldInfo& info, const QString& text, int& value);
void parseField(const FieldInfo& info, const QString& text, double& value);
void parseField(const FieldInfo& info, const QString& text, QString& value);

template <class Options> void setField(Options& options, const Field<Options>& field, const QString& text) {
    std::visit([&](auto member) { parseField(field.info, text, options.*member); }, field.member);
}

}  // namespace cw
