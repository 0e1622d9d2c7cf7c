#include "core/base/fence.h"

#include <QDirIterator>

#include <algorithm>
#include <filesystem>
#include <optional>

namespace cw {
namespace {

namespace fs = std::filesystem;

struct Fence {
    QString folder;
    QStringList ownPrefixes;
};

std::optional<Fence>& fence() {
    static std::optional<Fence> only;
    return only;
}

/// Empty if it cannot be told. Qt's canonical paths will not do, since they need the whole path to exist.
fs::path placeOf(const QString& path) {
    std::error_code fault;
    fs::path known = fs::absolute(path.toStdU16String(), fault), rest;
    for (; !fs::exists(fs::symlink_status(known, fault)); known = known.parent_path()) {
        // A ".." after a folder that is yet to be made could lead back, and then on through a link.
        if (known.filename() == ".." || !known.has_relative_path()) return {};
        rest = known.filename() / rest;
    }
    const fs::path real = fs::canonical(known, fault);  // fails for a link to nothing, through which a write would go
    return fault ? fs::path() : rest.empty() ? real : real / rest;
}

}  // namespace

void fenceFiles(const QString& folder, const QStringList& ownPrefixes) {
    fence() = Fence{QDir(folder).absolutePath(), ownPrefixes};
}

bool liesWithin(const QString& folder, const QString& path) {
    const fs::path home = placeOf(folder);
    const auto isUnder = [&](const QString& spelling) {
        const fs::path place = placeOf(spelling);
        return !home.empty() && std::ranges::mismatch(home, place).in1 == home.end();
    };
    // The system takes "link/.." to the parent of the link's goal, and much of Qt to the link's own folder.
    return isUnder(path) && (!path.contains("..") || isUnder(QDir::cleanPath(path)));
}

bool isWithinFence(const QString& path) {
    if (!fence()) return true;
    const QString clean = QDir::cleanPath(path);
    const auto isOwn = [&](const QString& prefix) { return clean.startsWith(prefix); };
    return std::ranges::any_of(fence()->ownPrefixes, isOwn) || liesWithin(fence()->folder, path);
}

void requireWithinFence(const QString& path) {
    if (!isWithinFence(path)) throw outsideFence(path);
}

void requireAllWithinFence(const QString& folder) {
    if (!fence()) return;
    requireWithinFence(folder);
    const auto everything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    for (QDirIterator entries(folder, everything, QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
         entries.hasNext();)
        if (const QFileInfo entry = entries.nextFileInfo(); entry.isSymLink() || entry.isJunction())
            requireWithinFence(entry.filePath());
}

Error outsideFence(const QString& path) {
    return {QDir::toNativeSeparators(path),
            QObject::tr("It lies outside the folder that the server was started for, or a link leads out of it."),
            QObject::tr("Copy it into that folder, or start the server for another.")};
}

}  // namespace cw
