#include <orrery/app/app.hpp>

#include <air.hpp>
#include <air/package.hpp>

// `clash` has another type of this name and size.
struct Gauge {
    float pressure = 0;
};

float air_package::push_on(const Sail& sail) {
    return 60 * sail.area;
}

void air_package::setup(orrery::App& app) {
    app.component<Gauge>("gauge");
    app.component<Sail>("sail");
}
