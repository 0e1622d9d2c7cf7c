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

    /// Writes nothing in a folder that has no lock file.
    [[nodiscard]] static bool isTaken(const QString& folder);

private:
    QLockFile m_file;
    State m_state = State::Held;
};

}  // namespace cw
