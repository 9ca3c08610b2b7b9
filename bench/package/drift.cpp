#include "drift.hpp"

#include <drift/package.hpp>

void drift_package::setup(orrery::App& app) {
    bench::drift<bench::Home::Package>(app);
}
