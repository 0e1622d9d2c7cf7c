#pragma once

#include "core/base/error.h"
#include "core/base/fields.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QMap>

#include <cmath>
#include <optional>

/// A stored struct lists its members once, as `void members(Io&, Struct&)`, and that list both writes and reads it.
/// A member is named with its form: how its value is spelt in JSON, and which values are allowed.
namespace cw::json {

/// A value that cannot be taken.
struct Fault {
    QString expected;  ///< translated
    QString place{};   ///< such as "/animations/2/speed"
};

template <class Step> auto within(const QString& key, Step step) {
    try {
        return step();
    } catch (Fault& fault) {
        fault.place.prepend('/' + key);
        throw;
    }
}

inline Error toError(const Fault& fault, const QString& subject) {
    return {subject, QObject::tr("It is damaged at %1, where it should have %2.").arg(fault.place, fault.expected),
            QObject::tr("Put it right in a text editor, or use a copy.")};
}

template <class T> struct Number {
    T least, most;

    [[nodiscard]] QJsonValue write(T value) const { return value; }
    void read(const QJsonValue& json, T& value) const {
        const double number = json.toDouble(qQNaN());
        if (!(number >= double(least) && number <= double(most)))
            throw Fault{QObject::tr("a number from %1 to %2").arg(least).arg(most)};
        if (std::is_integral_v<T> && number != std::floor(number)) throw Fault{QObject::tr("a whole number")};
        value = T(number);
    }
};

struct Flag {
    [[nodiscard]] QJsonValue write(bool value) const { return value; }
    void read(const QJsonValue& json, bool& value) const {
        if (!json.isBool()) throw Fault{QObject::tr("true or false")};
        value = json.toBool();
    }
};

struct Text {
    [[nodiscard]] QJsonValue write(const QString& value) const { return value; }
    void read(const QJsonValue& json, QString& value) const {
        if (!json.isString()) throw Fault{QObject::tr("text in quotes")};
        value = json.toString();
    }
};

/// An enum, by a word for each of its values in order.
struct Word {
    QStringList words;

    template <class Enum> [[nodiscard]] QJsonValue write(Enum value) const { return words.value(int(value)); }
    template <class Enum> void read(const QJsonValue& json, Enum& value) const {
        const qsizetype index = words.indexOf(json.toString());
        if (index < 0) throw Fault{QObject::tr("one of: %1").arg(words.join(", "))};
        value = Enum(index);
    }
};

template <class Form> struct Nullable {
    Form form;

    template <class T> [[nodiscard]] QJsonValue write(const std::optional<T>& value) const {
        return value ? form.write(*value) : QJsonValue();
    }
    template <class T> void read(const QJsonValue& json, std::optional<T>& value) const {
        if (!json.isNull()) form.read(json, value.emplace());
    }
};
template <class Form> Nullable(Form) -> Nullable<Form>;

template <class Form> struct ListOf {
    Form form;

    template <class T> [[nodiscard]] QJsonValue write(const QList<T>& items) const {
        QJsonArray array;
        for (const T& item : items) array.append(form.write(item));
        return array;
    }
    template <class T> void read(const QJsonValue& json, QList<T>& items) const {
        if (!json.isArray()) throw Fault{QObject::tr("a list")};
        const QJsonArray array = json.toArray();
        for (qsizetype index = 0; index < array.size(); ++index)
            within(QString::number(index), [&] { form.read(array[index], items.emplace_back()); });
    }
};
template <class Form> ListOf(Form) -> ListOf<Form>;

inline QJsonObject objectOf(const QJsonValue& json) {
    if (!json.isObject()) throw Fault{QObject::tr("an object in braces")};
    return json.toObject();
}

/// Taken as it is.
struct AnyObject {
    [[nodiscard]] QJsonValue write(const QJsonObject& value) const { return value; }
    void read(const QJsonValue& json, QJsonObject& value) const { value = objectOf(json); }
};

template <class Form> struct MapOf {
    Form form;

    template <class T> [[nodiscard]] QJsonValue write(const QMap<QString, T>& items) const {
        QJsonObject object;
        for (auto item = items.begin(); item != items.end(); ++item) object.insert(item.key(), form.write(*item));
        return object;
    }
    template <class T> void read(const QJsonValue& json, QMap<QString, T>& items) const {
        const QJsonObject object = objectOf(json);
        for (const QString& key : object.keys()) within(key, [&] { form.read(object[key], items[key]); });
    }
};
template <class Form> MapOf(Form) -> MapOf<Form>;

struct Writer {
    QJsonObject object{};

    template <class T, class Form> void operator()(const char* key, const T& value, const Form& form) {
        object.insert(QLatin1String(key), form.write(value));
    }
    template <class T, class Form> void ifPresent(const char* key, const T& value, const Form& form) {
        (*this)(key, value, form);
    }
};

struct Reader {
    const QJsonObject object;

    template <class T, class Form> void operator()(const char* key, T& value, const Form& form) {
        within(QLatin1String(key), [&] { form.read(object.value(QLatin1String(key)), value); });
    }
    /// For a member that keeps its default in a file that lacks it.
    template <class T, class Form> void ifPresent(const char* key, T& value, const Form& form) {
        if (object.contains(QLatin1String(key))) (*this)(key, value, form);
    }
};

/// A struct that has a `members` in this namespace.
struct Struct {
    template <class T> [[nodiscard]] QJsonValue write(T value) const {
        Writer writer;
        members(writer, value);
        return writer.object;
    }
    template <class T> void read(const QJsonValue& json, T& value) const {
        Reader reader{objectOf(json)};
        members(reader, value);
    }
};

/// A struct that has a field table.
struct Options {
    template <class T> [[nodiscard]] QJsonValue write(const T& options) const {
        QJsonObject object;
        for (const Field<T>& field : T::fields())
            std::visit([&](auto member) { object.insert(QLatin1String(field.info.key), options.*member); },
                       field.member);
        return object;
    }
    template <class T> void read(const QJsonValue& json, T& options) const {
        const QJsonObject object = objectOf(json), defaults = write(T()).toObject();
        for (const Field<T>& field : T::fields()) {
            const QString key = QLatin1String(field.info.key);
            if (!object.contains(key) || object[key] == defaults[key]) continue;
            const Fault refused{QObject::tr("a value that this option takes"), '/' + key};
            if (object[key].type() != defaults[key].type()) throw Fault(refused);
            try {
                setField(options, field, object[key].toVariant().toString());
            } catch (const UsageError&) {
                throw Fault(refused);
            }
        }
    }
};

}  // namespace cw::json
