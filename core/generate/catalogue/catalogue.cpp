#include "core/generate/catalogue/catalogue.h"

#include "core/generate/catalogue/catalogue_file.h"
#include "core/generate/catalogue/entry.h"
#include "core/generate/catalogue/wish.h"

#include <QDir>
#include <QMap>
#include <QRegularExpression>

namespace cw {
namespace {

/// Takes files in turn. An entry may build on any base or entry that came before it.
class CatalogueReader {
public:
    void take(const QString& path) {
        try {
            const QJsonObject root = readCatalogueFile(path).root;
            const QJsonObject bases = root["bases"].toObject();
            for (const QString& name : bases.keys()) m_known[name] = bases[name].toObject();
            int number = 0;
            for (const QJsonValue entry : root["models"].toArray()) {
                const QString name = entry["model"].toString(QObject::tr("entry %1").arg(++number));
                takeEntry(entry.toObject(), QDir::toNativeSeparators(path) + ", " + name);
            }
            for (const QJsonValue ref : root["suggestions"].toArray()) m_catalogue.suggestions.append(ref.toString());
        } catch (const Error& error) {
            m_catalogue.problems.append(error);
        }
    }

    [[nodiscard]] Catalogue catalogue() const {
        Catalogue shown = m_catalogue;
        shown.models.removeIf([this](const Model& model) { return m_known[model.ref()]["hidden"].toBool(); });
        shown.suggestions.removeIf([this](const QString& ref) { return m_known.contains(ref); });
        return shown;
    }

private:
    [[nodiscard]] QJsonObject resolved(const QJsonObject& entry, const QString& subject, QStringList within) const {
        const QJsonValue like = entry["like"];
        QJsonObject whole;
        for (const QJsonValue item : like.isArray() || like.isUndefined() ? like.toArray() : QJsonArray{like}) {
            const QString name = item.toString();
            if (!m_known.contains(name) || within.contains(name))
                throw Error(subject, QObject::tr("It is like \"%1\", which does not come before it.").arg(name),
                            QObject::tr("Name an earlier model as provider:id, or a base."));
            whole = laidOver(whole, resolved(m_known[name], subject, within + QStringList{name}));
        }
        for (const char* own : {"hidden", "sentAs"}) whole.remove(QLatin1String(own));
        whole = laidOver(whole, entry);
        whole.remove("like");
        return whole;
    }

    void takeEntry(const QJsonObject& entry, const QString& subject) {
        try {
            const QString ref = entry["model"].toString();
            const QJsonObject whole =
                entry.contains("like") ? resolved(entry, subject, {}) : laidOver(m_known.value(ref), entry);
            const Model model = modelFromEntry(laidOver(whole, {{"model", ref}}), subject);
            const auto old = std::ranges::find_if(m_catalogue.models, [&model](const Model& other) {
                return other.id == model.id && other.provider == model.provider;
            });
            (old == m_catalogue.models.end() ? m_catalogue.models.emplace_back() : *old) = model;
            m_known[ref] = whole;
        } catch (const Error& error) {
            m_catalogue.problems.append(error);
        }
    }

    QMap<QString, QJsonObject> m_known;  // bases by name, and entries by ref
    Catalogue m_catalogue;
};

QString familyOf(const Model& model) {
    static const QRegularExpression direction("/(image|text)-to-video|-[it]2v");
    return model.ref().remove(direction);
}

}  // namespace

const Model* Catalogue::find(const QString& ref) const {
    const auto found = std::ranges::find(models, ref, &Model::ref);
    return found == models.end() ? nullptr : &*found;
}

Catalogue readCatalogue(const QString& ownPath) {
    static const CatalogueReader builtIn = [] {
        CatalogueReader reader;
        for (const QFileInfo& file : QDir(":/catalogue").entryInfoList(QDir::Files, QDir::Name))
            reader.take(file.filePath());
        return reader;
    }();
    CatalogueReader reader = builtIn;
    reader.take(ownPath);
    return reader.catalogue();
}

const Model& modelNamed(const Catalogue& catalogue, const QString& text, Medium medium,
                        const std::function<bool(const QString& provider)>& isReady) {
    const Model *best = nullptr, *ofOtherMedium = nullptr;
    QStringList similar, all;
    for (const Model& model : catalogue.models) {
        const bool isNamed = model.id == text || model.ref() == text;
        if (model.medium != medium) {
            if (isNamed) ofOtherMedium = &model;
            continue;
        }
        if (isNamed && (!best || (!isReady(best->provider) && isReady(model.provider)))) best = &model;
        if (model.ref().contains(text, Qt::CaseInsensitive) || model.label.contains(text, Qt::CaseInsensitive))
            similar.append(model.ref());
        all.append(model.ref());
    }
    if (best) return *best;
    if (ofOtherMedium)
        throw UsageError(
            text, QObject::tr("That model is for %1, not %2.").arg(wordOf(ofOtherMedium->medium), wordOf(medium)),
            QObject::tr("Ask it for %1, or choose another model.").arg(wordOf(ofOtherMedium->medium)));
    constexpr int mostOffered = 4;
    throw UsageError(text, QObject::tr("The catalogue has no such model."),
                     QObject::tr("Choose one such as %1, or add it to %2.")
                         .arg((similar.isEmpty() ? all : similar).mid(0, mostOffered).join(", "),
                              QDir::toNativeSeparators(ownCataloguePath())));
}

const Model* siblingOf(const Catalogue& catalogue, const Model& model) {
    const QString family = familyOf(model);
    const auto found = std::ranges::find_if(catalogue.models, [&](const Model& other) {
        return other.medium == model.medium && takesPicture(other) != takesPicture(model) && familyOf(other) == family;
    });
    return found == catalogue.models.end() ? nullptr : &*found;
}

}  // namespace cw
