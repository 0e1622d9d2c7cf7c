#pragma once

#include "core/base/error.h"
#include "core/ops/commands/command.h"

/// The commands as other programs call them: by name, with arguments in JSON.
namespace cw::ops {

/// A call that is turned away before any work is done.
struct Rebuff : Error {
    enum class Kind : quint8 { Malformed, Forbidden, Unknown, Conflict, TooLarge, Busy };

    Kind kind;

    Rebuff(Kind why, const Error& error) : Error(error), kind(why) {}
    void raise() const override { throw *this; }
    [[nodiscard]] Rebuff* clone() const override { return new Rebuff(*this); }
};

struct Tool {
    static constexpr auto keyArgument = "key";

    QString name;  ///< the command's, with "_" before a verb
    Command command;

    [[nodiscard]] bool costsMoney() const { return command.effect == Command::Effect::OnMoney; }
    /// Its name, description and inputSchema.
    [[nodiscard]] QJsonObject declaration() const;
    /// Holds a reference to `command`. Throws Rebuff if an argument is wrong, or names a path outside `folder`, which
    /// is the working one.
    [[nodiscard]] Request requestFrom(const QJsonObject& arguments, const QString& folder) const;
};

[[nodiscard]] std::vector<Tool> allTools();

/// Its message and the three parts of it.
[[nodiscard]] QJsonObject errorJson(const Error& error);

}  // namespace cw::ops
