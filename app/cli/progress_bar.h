#pragma once

#include <QString>

namespace cw::cli {

/// One line on standard error, drawn only if that is a terminal, and wiped when the bar goes.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar();
    Q_DISABLE_COPY_MOVE(ProgressBar)

    void show(double fraction, const QString& label);

    /// A line of its own, in place of any bar, which is drawn again below it.
    static void say(const QString& line);

private:
    bool m_isTerminal;
    QString m_line;
};

}  // namespace cw::cli
