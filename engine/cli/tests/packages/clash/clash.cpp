#include <orrery/app/app.hpp>

#include <clash/package.hpp>

struct Gauge {
    int litres = 0;
};

void clash_package::setup(orrery::App& app) {
    app.component<Gauge>("gauge");
}
