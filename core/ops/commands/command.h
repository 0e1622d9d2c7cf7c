#pragma once

#include "core/base/fields.h"
#include "core/base/job.h"

#include <QJsonObject>
#include <QMap>
#include <QSet>

/// The one declaration of every operation, from which the command line, HTTP and MCP are made.
namespace cw::ops {

/// An option of a command: a flag on the command line, and an argument elsewhere.
struct Parameter : FieldInfo {
    enum class Type : quint8 { Switch, Whole, Number, Text };

    /// One that no struct holds is a switch if it has no placeholder, and a whole number if it has a range.
    Parameter(const char* name, const char* value, const char* about, double from = 0, double to = 0)
        : FieldInfo{name, value, about, from, to}, type(!*value     ? Type::Switch
                                                        : from < to ? Type::Whole
                                                                    : Type::Text) {}
    template <class Options>
    Parameter(const Field<Options>& field) : FieldInfo(field.info), type(Type(field.member.index())) {}

    /// The same, but it may be given several times.
    [[nodiscard]] Parameter repeated() const {
        Parameter copy = *this;
        copy.repeats = true;
        return copy;
    }
    /// Translated, with its choices.
    [[nodiscard]] QString description() const;

    Type type;
    bool repeats = false;
};

/// The options that were given, as text. A switch has one empty value.
struct Flags {
    QMap<QString, QStringList> given{};

    [[nodiscard]] bool isSet(const QString& key) const { return given.contains(key); }
    [[nodiscard]] QStringList values(const QString& key) const { return given.value(key); }
    /// The last; empty if there is none.
    [[nodiscard]] QString value(const QString& key) const { return values(key).value(values(key).size() - 1); }
};

/// What a finished command has to say, to a program and to a person.
struct Report {
    QJsonObject json;
    QStringList lines;
    bool hasFailed = false;              ///< it is printed all the same, and the exit status is 1
    std::function<void()> afterwards{};  ///< called once it has been printed
    QStringList files{};                 ///< what it has made; if it names none, that is the file `out`
    QStringList looked{};                ///< pictures, or a storyboard's project, to show if it has made no picture
};

/// What a caller may yet spend, in all projects together.
struct Allowance {
    double dollars = 0;
    QSet<QString> covered{};  ///< orders that were taken off it before they were sent
};

struct Command;

struct Request {
    const Command& command;
    QStringList inputs{};
    QString out{};
    Flags flags{};
    /// Gets what the caller should hear at once, a sentence at a time.
    std::function<void(const QString&)> tell = [](const QString&) {};
    /// If not null, what is ordered or sent must fit it, and is taken off.
    Allowance* allowance = nullptr;

    /// `options` with the values of those of its table's flags that were given.
    template <class Options>
    [[nodiscard]] Options over(Options options = {}, const Fields<Options>& table = Options::fields()) const {
        for (const Field<Options>& field : table)
            if (flags.isSet(field.info.key)) setField(options, field, flags.value(field.info.key));
        return options;
    }
};

struct Command {
    enum class Out : quint8 { Needed, Optional, None, FileOrFolder, File };
    enum class Effect : quint8 { OnFiles, OnProject, OnMoney };

    QString name;
    QString summary;
    QString input;  ///< as in the usage line; "..." after it allows several. In brackets it is optional, and it may be
                    ///< empty
    QString inputHelp;
    Out out = Out::Needed;
    std::vector<Parameter> fields;
    std::function<Report(const Request&, const Job&)> run;
    std::vector<Command> (*verbs)() =
        nullptr;                      ///< in place of all that; the name of each is the command's and one more word
    Effect effect = Effect::OnFiles;  ///< the furthest that it reaches
    QStringList needed{};             ///< the flags, other than "project", that it cannot do without

    [[nodiscard]] bool needsInput() const { return !input.isEmpty() && !input.startsWith('['); }
    [[nodiscard]] bool takesSeveral() const { return input.endsWith("..."); }
    [[nodiscard]] bool needsOut() const { return out != Out::None && out != Out::Optional; }
    /// Translated; empty if it has no `out`.
    [[nodiscard]] QString outHelp() const;
    [[nodiscard]] Command with(Effect reach) const {
        Command copy = *this;
        copy.effect = reach;
        return copy;
    }
};

/// The flags of several tables.
template <class... Options> [[nodiscard]] std::vector<Parameter> fieldsOf() {
    std::vector<Parameter> all;
    (all.insert(all.end(), Options::fields().begin(), Options::fields().end()), ...);
    return all;
}

[[nodiscard]] std::vector<Command> commands();

/// The paths of `count` frames that are named by their numbers, as 0000.png, in steps of `every`.
[[nodiscard]] QStringList numberedFrames(const QString& folder, int count, int every = 1);

/// Runs the request's command. The report's JSON gets the `seconds` of each stage.
[[nodiscard]] Report perform(const Request& request, const Job& job);

/// Text from a file or a provider may hold line breaks or a terminal's escape codes.
[[nodiscard]] QString printable(QString line);

}  // namespace cw::ops
