#pragma once

#include <QException>
#include <QObject>
#include <QString>

namespace cw {

/// A failure as the artist reads it. A QException keeps its type across QtConcurrent.
struct Error : QException {
    QString subject;  ///< the file or option concerned
    QString cause;    ///< one translated sentence
    QString remedy;   ///< one translated sentence that says what to do

    Error(QString what, QString why, QString next)
        : subject(std::move(what)), cause(std::move(why)), remedy(std::move(next)) {}

    [[nodiscard]] QString message() const { return subject + ": " + cause + ' ' + remedy; }
    void raise() const override { throw *this; }
    [[nodiscard]] Error* clone() const override { return new Error(*this); }
};

/// The request itself is wrong, whatever the files hold.
struct UsageError : Error {
    using Error::Error;
    void raise() const override { throw *this; }
    [[nodiscard]] UsageError* clone() const override { return new UsageError(*this); }
};

/// The clip has no plain backdrop. The studio can still cut it, from the artist's strokes.
struct BusyScene : Error {
    using Error::Error;
    void raise() const override { throw *this; }
    [[nodiscard]] BusyScene* clone() const override { return new BusyScene(*this); }
};

/// Thrown by Job::checkpoint() once the artist has asked to stop.
struct Cancelled : QException {
    void raise() const override { throw *this; }
    [[nodiscard]] Cancelled* clone() const override { return new Cancelled(*this); }
};

}  // namespace cw
