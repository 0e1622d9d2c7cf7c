#pragma once

#include "core/base/output_batch.h"
#include "core/formats/sheet_files.h"
#include "tests/support/made_set.h"

#include <QMap>

namespace cw::test {

/// A move set, and how it is to be packed.
struct Trial {
    QString label;
    MoveSet set;
    PackOptions packing{};
    QString name = "hero";
};

/// Every layout, with shared, empty and lone cells, several pages, double size, pixel art and awkward names.
inline QList<Trial> trials() {
    MoveSet shared = madeSet(2, {"idle", "attack", "walk", "stand"});
    shared[1].cells[0].picture = shared[2].cells[1].picture = shared[0].cells[0].picture;
    shared[1].cells[1].picture.fill(0);
    shared[2].cells[0].marks.events = {"step", "dust"};
    shared[2].strideSpeed = 61.5;
    shared[3].cells.resize(1);
    for (Animation& animation : shared) animation.pivot = {7, 27};
    const MoveSet many = madeSet(3, {"idle", "attack", "walk", "run", "hit", "death"});
    return {{"grid", madeSet(1)},
            {"shared", shared, {.padding = 3, .extrusion = 2, .isPowerOfTwo = true}},
            {"strip", shared, {.layout = "strip", .extrusion = 0}},
            {"tight", shared, {.layout = "tight"}},
            {"pages", many, {.mostSide = 104}},
            {"double", madeSet(4, {"idle", "walk"}, {48, 64}), {.layout = "tight"}, "hero@2x"},
            {"pixels", madePixelSet(8)},
            {"words", madeSet(7, awkwardNames), {}, "l'été"},
            {"names", madeSet(5, awkwardNames), {.layout = "tight"}, "l'été #1 & 50%20 «x» [a]"}};
}

/// One animation is too long for a page.
inline Trial splitTrial() {
    MoveSet set = madeSet(6);
    set[2].cells += set[0].cells + set[1].cells;
    return {"split", set, {.keepsDuplicates = true, .mostSide = 70}};
}

inline QList<Trial> trialsAndSplit() {
    return trials() << splitTrial();
}

/// An export, in memory.
struct Shipped {
    Sheet sheet;
    QList<OutputFile> list;
    QMap<QString, QByteArray> files;

    Shipped(const QString& word, const Trial& trial, const QMap<QString, QByteArray>& before = {}) {
        const Engine& engine = engineNamed(word);
        sheet = pack(trial.set, engine.adjust ? engine.adjust(trial.packing) : trial.packing, trial.name, Job());
        const Shipment shipment{sheet, trial.name, false, [&](const QString& name) { return before.value(name); }};
        list = sheetFiles(shipment) + engine.write(shipment);
        for (const OutputFile& file : std::as_const(list)) files[file.name] = file.bytes;
    }

    [[nodiscard]] QString text(const QString& name) const { return QString::fromUtf8(files.value(name)); }
    [[nodiscard]] QImage picture(const QString& name) const { return QImage::fromData(files.value(name)); }
    [[nodiscard]] QStringList namesEnding(const QString& ending) const {
        QStringList names;
        for (const OutputFile& file : list)
            if (file.name.endsWith(ending)) names << file.name;
        return names;
    }

    void writeTo(const QString& folder) const {
        OutputBatch batch(folder);
        for (const OutputFile& file : list) batch.add(file.name, file.bytes);
        batch.commit();
    }
};

}  // namespace cw::test
