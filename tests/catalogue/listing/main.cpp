// Prints the built-in entries as JSON, each with all that it builds on, for the check against the vendors' types.

#include "core/generate/catalogue/catalogue.h"
#include "core/generate/catalogue/entry.h"

#include <iostream>

int main() {
    QByteArrayList entries;
    for (const cw::Model& model : cw::readCatalogue({}).models) entries.append(cw::entryTextOf(model));
    std::cout << '[' << entries.join(',').toStdString() << "]\n";
}
