#include "tests/catalogue/built_in.h"

using namespace cw;
using namespace cw::test;

TEST_CASE("The built-in catalogue has no faulty entry") {
    for (const Error& problem : builtIn().problems) FAIL_CHECK(problem.message().toStdString());
    for (const Model& model : builtIn().models) {
        Wish wish = fullWish();
        CHECK_NOTHROW(requestFor(model, wish));
    }
}
