#include "service_entry.hpp"

#include <orrery/app/app.hpp>

namespace orrery {

detail::ServiceEntry& Service::entry() const {
    if (!entry_) throw Error("a service is used before App::service has added it: move that work to initialize()");
    return *entry_;
}

const std::string& Service::name() const {
    return entry().name;
}

SystemBuilder Service::system() const {
    return entry().system;
}

App& Service::app() const {
    return *entry().app;
}

World& Service::world() const {
    return app().world();
}

const Time& Service::time() const {
    return world().time();
}

const Services& Service::siblings() const {
    return app().services();
}

} // namespace orrery
