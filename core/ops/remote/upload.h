#pragma once

#include <QTemporaryFile>

#include <optional>

namespace cw::ops {

/// A caller's file on its way into the folder. Without commit(), the disk is left as it was found.
class Upload {
public:
    /// Makes its folders if need be. Each member throws Error.
    explicit Upload(const QString& path);
    ~Upload();
    Q_DISABLE_COPY_MOVE(Upload)

    void write(std::string_view bytes);
    /// Returns whether the name is new. Throws Rebuff if other content has it, unless that may be overwritten.
    bool commit(bool overwrites);

private:
    void discard();

    QString m_path;
    QStringList m_madeFolders;  // deepest first
    std::optional<QTemporaryFile> m_file;
};

}  // namespace cw::ops
