#pragma once

#include <orrery/app/service.hpp>

namespace orrery::detail {

struct ServiceEntry {
    /// The steps that have returned and are not undone yet.
    enum class Stage : std::uint8_t { Down, Initialized, Started };

    App* app;
    std::string name;
    SystemBuilder system;
    Stage stage = Stage::Down;
    // Last, so that its destructor can still use the rest.
    std::unique_ptr<Service> service;
};

} // namespace orrery::detail
