#pragma once

#include <QLockFile>

#include <cstdint>

namespace cw {

/// The right to write a project's folder, for as long as this lasts.
class FolderLock {
public:
    enum class State : std::uint8_t { Held, Taken, Unwritable };

    explicit FolderLock(const QString& folder);
    [[nodiscard]] State state() const { return m_state; }

    /// It does not take the lock to find out, so it stands in nobody's way. A stale lock file is removed.
    [[nodiscard]] static bool isTaken(const QString& folder);

private:
    QLockFile m_file;
    State m_state = State::Held;
};

}  // namespace cw
