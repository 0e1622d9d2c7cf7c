#include "core/ops/commands/generate/ordering.h"

#include "core/media/picture_source.h"
#include "core/media/refusal.h"
#include "core/project/content_id.h"
#include "core/project/store.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace cw::ops {
namespace {

QString contentOf(const QString& path) {
    if (!QFileInfo::exists(path)) throw refusal::missing(path);
    return contentIdOfFiles(QFileInfo(path).isDir() ? picturesIn(path) : QStringList{path}, Job());
}

void cover(ProjectErrand& errand, Allowance& allowance) {
    QList<Order> owed = unsentIn(errand);
    owed.removeIf([&](const Order& order) { return allowance.covered.contains(order.id); });
    const double dollars = spendingOf(owed).committed();
    constexpr double rounding = 1e-9;  // dollars
    if (dollars > std::max(0.0, allowance.dollars) + rounding)
        throw Error(
            QDir::toNativeSeparators(errand.store()->folder()),
            QObject::tr(
                "Its earlier orders that are not sent yet would cost %1, and %2 is left of the server's budget.")
                .arg(sumOf(dollars), sumOf(allowance.dollars)),
            QObject::tr(
                "Cancel them with \"generate cancel\", or ask for the server to be started with a larger --budget."));
    allowance.dollars -= dollars;
}

}  // namespace

Command orderingVerb(const QString& word, const QString& summary, const std::vector<std::vector<Parameter>>& tables,
                     const std::function<Report(const Request&, const Job&)>& run) {
    std::vector<Parameter> fields{
        {"project", "DIR", QT_TRANSLATE_NOOP("Options", "The project's folder; it is made if need be")}};
    for (const std::vector<Parameter>& table : tables) fields.insert(fields.end(), table.begin(), table.end());
    std::ranges::copy(fieldsOf<ErrandOptions>(), std::back_inserter(fields));
    return {"generate " + word, summary, {}, {}, Command::Out::None, fields, run, nullptr, Command::Effect::OnMoney};
}

QString requireFlag(const Request& request, const QString& flag) {
    if (!request.flags.value(flag).isEmpty()) return request.flags.value(flag);
    throw UsageError(request.command.name, QObject::tr("--%1 is missing.").arg(flag),
                     QObject::tr("See \"cyclewright %1 --help\".").arg(request.command.name));
}

QList<Order> unsentIn(ProjectErrand& errand) {
    QList<Order> orders = errand.orders().orders();
    orders.removeIf([](const Order& order) { return order.hasEnded() || order.isSent || order.isCancelAsked; });
    return orders;
}

std::shared_ptr<ProjectErrand> errandFor(const Request& request, ProjectErrand::Access access) {
    const bool mayOrder = std::ranges::any_of(
        request.command.fields, [](const FieldInfo& field) { return field.key == QLatin1String("budget"); });
    ErrandOptions options = mayOrder ? request.over<ErrandOptions>() : ErrandOptions();
    Allowance* const allowance = access == ProjectErrand::Access::Read ? nullptr : request.allowance;
    if (allowance) options.allowance = &allowance->dollars;
    auto errand =
        std::make_unique<ProjectErrand>(requireFlag(request, "project"), access, options,
                                        [tell = request.tell](const QString& sentence) { tell(printable(sentence)); });
    if (!allowance || options.isDryRun || request.command.effect != Command::Effect::OnMoney) return errand;
    cover(*errand, *allowance);
    return {errand.release(), [allowance](ProjectErrand* ended) {
                for (const Order& order : unsentIn(*ended)) allowance->covered.insert(order.id);
                std::default_delete<ProjectErrand>()(ended);
            }};
}

QByteArray identityOf(const Request& request) {
    QJsonObject flags;
    for (const FieldInfo& field : request.command.fields) {
        if (!request.flags.isSet(field.key)) continue;
        QJsonArray values;
        for (const QString& value : request.flags.values(field.key))
            values.append(field.placeholder == QLatin1String("FILE") && !value.isEmpty() ? contentOf(value) : value);
        flags[field.key] = values;
    }
    flags.remove(projectFlag.key);
    for (const FieldInfo& field : fieldsOf<ErrandOptions>()) flags.remove(field.key);
    return QJsonDocument(QJsonArray{request.command.name, QJsonArray::fromStringList(request.inputs), flags}).toJson();
}

Report runOrders(const Request& request, const Job& job,
                 const std::function<QList<Draft>(ProjectErrand&, const Job&)>& drafting) {
    requireFlag(request, "project");
    const QByteArray identity = identityOf(request);
    const std::shared_ptr<ProjectErrand> errand = errandFor(request, ProjectErrand::Access::Make);
    return reportOn(errand,
                    errand->run(identity, [&](const Job& part) { return drafting(*errand, part); }, job), request);
}

}  // namespace cw::ops
