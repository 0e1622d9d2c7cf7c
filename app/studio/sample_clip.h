#pragma once

#include <QTemporaryDir>

#include <optional>

namespace cw {

/// The sample is built into the program, so that it is there wherever the program is moved. A decoder needs a real
/// file, so this keeps a temporary copy for as long as it lives.
class SampleClip {
public:
    /// Of a file in resources/sample. Throws Error if the copy cannot be made.
    [[nodiscard]] QString path(const QString& name);

private:
    std::optional<QTemporaryDir> m_folder;
};

}  // namespace cw
