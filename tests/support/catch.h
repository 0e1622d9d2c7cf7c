#pragma once

// Serves Catch2 2 and 3.
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include "core/base/error.h"

#include <QString>

#include <optional>

template <> struct Catch::StringMaker<QString> {
    static std::string convert(const QString& text) { return '"' + text.toStdString() + '"'; }
};

namespace cw::test {

/// The Error that `work` throws. The test fails if it throws none.
template <class Work> Error errorFrom(Work work) {
    std::optional<Error> thrown;
    try {
        work();
    } catch (const Error& error) {
        thrown = error;
    }
    REQUIRE(thrown.has_value());
    return thrown.value_or(Error({}, {}, {}));
}

}  // namespace cw::test
