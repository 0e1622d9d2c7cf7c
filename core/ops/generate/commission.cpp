#include "core/ops/generate/commission.h"

#include "core/generate/catalogue/catalogue.h"
#include "core/generate/catalogue/setting.h"
#include "core/generate/choosing.h"
#include "core/ops/generate/errand_plain.h"
#include "core/ops/generate/intake.h"
#include "core/project/edits.h"
#include "core/project/store.h"

#include <QFileInfo>

namespace cw {
namespace {

constexpr int shortestId = 6;  // characters; fewer could be a mistyped file's name

bool isCalled(const QString& name, const QString& asked) {
    return name.compare(asked, Qt::CaseInsensitive) == 0;
}

QString choiceOf(const QStringList& names) {
    return QObject::tr("Give one of: %1.").arg(names.join(", "));
}

}  // namespace

Commission::Commission(ProjectErrand& visit, Naming naming, bool mayAdd)
    : errand(visit), project(visit.project()), m_naming(std::move(naming)) {
    const QString& asked = m_naming.character;
    if (asked.isEmpty() && m_naming.isForAll) return;
    QStringList names, matches;
    for (const Character& each : std::as_const(project.characters)) {
        names.append(each.name);
        if (asked.isEmpty() || isCalled(each.name, asked)) matches.append(each.id);
    }
    if (matches.size() == 1) {
        m_character = matches.first();
    } else if (matches.isEmpty() && mayAdd) {
        m_character = newId();
        project = withCharacter(project, {m_character, asked.isEmpty() ? QObject::tr("character") : asked});
    } else {
        throw UsageError("--character",
                         matches.isEmpty() ? QObject::tr("The project has no such character.")
                                           : QObject::tr("More than one character could be meant."),
                         names.isEmpty() ? QObject::tr("Make one with \"generate character\" or \"generate approve\".")
                                         : choiceOf(names));
    }
}

QList<Model> Commission::models(const QString& task, Medium medium, const std::function<bool(const Model&)>& suits,
                                const Job& job) {
    QList<Model> chosen;
    for (const QString& name : std::as_const(m_naming.models)) {
        chosen.append(modelFor(errand, name, medium, job));
        if (!suits(chosen.last()))
            throw UsageError(name, QObject::tr("This model is not for that task."),
                             QObject::tr("Choose another, or leave --model out."));
    }
    if (!chosen.isEmpty()) return chosen;
    QList<Model> offered = readCatalogue().models;
    offered.removeIf([&](const Model& model) { return model.medium != medium || !suits(model); });
    if (offered.isEmpty())
        throw Error(QObject::tr("Catalogue"), QObject::tr("It has no model for that task."), QObject::tr("Add one."));
    std::ignore = errand.isReady(offered.first().provider);
    return chosenAmong(offered, project.generating.models.value(task), errand.accounts());
}

QJsonObject Commission::settingsFor(const Model& model) const {
    QJsonObject settings = settingsOf(model, project.generating);
    const QJsonObject given = settingsFrom(model, m_naming.settings);
    for (const QString& key : given.keys()) settings[key] = given[key];
    return settings;
}

QString Commission::assetNamed(const QString& text, const Job& job) const {
    QList<Asset> assets = store().assets().list();
    assets.removeIf([&](const Asset& asset) { return !asset.id.startsWith(text); });
    if (assets.size() == 1 && text.size() >= shortestId && !QFileInfo::exists(text)) return assets.first().id;
    return takeIn(store(), text, job).id;
}

AnimationEntry Commission::animationNamed(const QString& name) const {
    QStringList names;
    for (const AnimationEntry& entry : project.animations) {
        const Character* owner = project.character(entry.character);
        if (!owner || (owner->id != m_character && !m_character.isEmpty())) continue;
        const bool isPlain = !m_character.isEmpty() || project.characters.size() == 1;
        names.append(isPlain ? entry.name : owner->name + '/' + entry.name);
        if (isCalled(names.last(), name) || isCalled(owner->name + '/' + entry.name, name)) return entry;
    }
    throw UsageError(name,
                     m_character.isEmpty() ? QObject::tr("The project has no such animation.")
                                           : QObject::tr("The character has no such animation."),
                     names.isEmpty() ? QObject::tr("Add a clip with \"generate keep\".") : choiceOf(names));
}

QList<Draft> Commission::saveFor(const QList<Draft>& drafts) {
    for (const Draft& draft : drafts)
        if (!errand.isDryRun() && !errand.isReady(draft.request.provider))
            throw Accounts::notReady(draft.request.provider);
    const bool fits = spendingOf(errand.orders().orders()).committed() + totalOf(drafts).dollars <= errand.budget();
    if (fits) errand.save(project);
    return drafts;
}

}  // namespace cw
