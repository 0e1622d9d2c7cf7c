#pragma once

#include "core/base/fields.h"
#include "core/base/job.h"

#include <QCommandLineParser>
#include <QJsonObject>

namespace cw::ops {

/// What a finished command has to say, to a program and to a person.
struct Report {
    QJsonObject json;
    QStringList lines;
    bool hasFailed = false;              ///< it is printed all the same, and the exit status is 1
    std::function<void()> afterwards{};  ///< called once it has been printed
};

struct Command;

struct Request {
    QStringList inputs;
    QString out;
    const QCommandLineParser& flags;
    const Command& command;

    /// `options` with the values of those of its table's flags that were given.
    template <class Options> [[nodiscard]] Options over(Options options = {}) const {
        for (const Field<Options>& field : Options::fields())
            if (flags.isSet(field.info.key))
                setField(options, field, *field.info.placeholder ? flags.value(field.info.key) : QString());
        return options;
    }
};

struct Command {
    enum class Out : quint8 { Needed, Optional, None, FileOrFolder, File };

    QString name;
    QString summary;
    QString input;  ///< as in the usage line; "..." after it allows several. In brackets it is optional, and it may be
                    ///< empty
    QString inputHelp;
    Out out = Out::Needed;
    std::vector<Parameter> fields;
    std::function<Report(const Request&, const Job&)> run;
    std::vector<Command> (*verbs)() =
        nullptr;  ///< in place of all that; the name of each is the command's and one more word
};

/// The flags of several tables.
template <class... Options> [[nodiscard]] std::vector<Parameter> fieldsOf() {
    std::vector<Parameter> infos;
    (std::ranges::transform(Options::fields(), std::back_inserter(infos), &Field<Options>::info), ...);
    return infos;
}

[[nodiscard]] std::vector<Command> commands();

/// Text from a file or a provider may hold line breaks or a terminal's escape codes.
[[nodiscard]] QString printable(QString line);

}  // namespace cw::ops
