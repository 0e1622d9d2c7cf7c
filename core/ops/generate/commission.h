#pragma once

#include "core/generate/catalogue/model.h"
#include "core/ops/generate/errand.h"

namespace cw {

/// Whom a command is about, and on what it is to run. All may be empty.
struct Naming {
    QString character{};     ///< its name
    QStringList models{};    ///< refs, or the providers' own ids
    QStringList settings{};  ///< as "resolution=720p"
    bool isForAll = false;   ///< with no name, it is about the whole project and about no character
};

/// An errand about one character: what the window's controls would hold, taken from the project and then from names.
/// Changes stay in `project` until they are saved, so that a command which fails leaves none.
class Commission {
public:
    /// With `mayAdd`, a character that the project lacks is made. Throws UsageError if it is not plain which is meant.
    Commission(ProjectErrand& visit, Naming naming, bool mayAdd);

    ProjectErrand& errand;
    Project project;

    [[nodiscard]] const QString& character() const { return m_character; }
    [[nodiscard]] Design& design() { return project.generating.designs[m_character]; }
    [[nodiscard]] Store& store() const { return *errand.store(); }

    /// Those named, or else the window's choice for the task. Throws UsageError if one does not suit.
    [[nodiscard]] QList<Model> models(const QString& task, Medium medium,
                                      const std::function<bool(const Model&)>& suits, const Job& job);
    [[nodiscard]] QJsonObject settingsFor(const Model& model) const;
    /// A file, which is taken in unless the project has it, or the start of an asset's id. Throws Error.
    [[nodiscard]] QString assetNamed(const QString& text, const Job& job) const;
    /// As "walk", or "fox/walk". Throws UsageError.
    [[nodiscard]] AnimationEntry animationNamed(const QString& name) const;

    /// Saves `project` unless the drafts are bound to be refused, in which case it throws Error. Returns them.
    QList<Draft> saveFor(const QList<Draft>& drafts);

private:
    Naming m_naming;
    QString m_character;
};

}  // namespace cw
