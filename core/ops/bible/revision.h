#pragma once

#include "core/base/job.h"
#include "core/project/project.h"

namespace cw {

class Store;

/// Changes to a project's style bible, for a program with no window. What is empty stays as it is, and the word
/// "none" takes a palette, a reference or the adapter away.
struct BibleRevision {
    static constexpr auto none = "none";
    static constexpr auto fromReference = "reference", fromCharacters = "characters";  ///< in place of a palette's name

    StyleOptions style{};
    BibleOptions options{};
    QString palette{};                    ///< as paletteNamed() takes it
    QMap<QString, QString> references{};  ///< paths, by kind
    QString adapter{};                    ///< the path of a file of weights
    bool resizes = false;                 ///< characters that have a native height get the bible's too
};

/// With the files taken into the store, and every character dressed. Throws Error.
[[nodiscard]] Project revised(Project project, const BibleRevision& revision, Store& store, const Job& job);

}  // namespace cw
