#pragma once

#include "core/base/fields.h"
#include "core/base/job.h"

#include <QCommandLineParser>
#include <QJsonObject>

namespace cw::cli {

/// What a finished command has to say, to a program and to a person.
struct Report {
    QJsonObject json;
    QStringList lines;
};

struct Request {
    QStringList inputs;
    QString out;
    const QCommandLineParser& flags;
};

struct Command {
    QString name;
    QString summary;
    bool takesSeveralInputs = false;
    std::vector<FieldInfo> fields;
    std::function<Report(const Request&, const Job&)> run;
};

[[nodiscard]] std::vector<Command> commands();

}  // namespace cw::cli
