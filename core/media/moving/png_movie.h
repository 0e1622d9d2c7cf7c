#pragma once

#include "core/media/media_time.h"

#include <QByteArray>
#include <QSize>
#include <QString>

#include <memory>
#include <vector>

namespace cw {

/// Writes a QuickTime movie whose frames are PNG files. It has alpha and no loss, each frame has a time of its own, and
/// any frame can be read without those before it. Every member throws Error.
class PngMovie {
public:
    /// `starts` are those of each frame, and then the movie's length.
    PngMovie(const QString& path, QSize size, std::vector<Time> starts);
    ~PngMovie();
    Q_DISABLE_COPY_MOVE(PngMovie)

    void add(const QByteArray& png);
    void finish();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace cw
