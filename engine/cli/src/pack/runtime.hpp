#pragma once

#include "pack/linking.hpp"

#include <orrery/reflect/value.hpp>
#include <orrery/scene/diagnostic.hpp>

#include <set>

namespace orrery::cli {

/// Fills a pack with the running program, the libraries that it needs and their licences. Failures are thrown Errors.
class Runtime {
public:
    explicit Runtime(std::filesystem::path pack);

    void add_program(const std::string& name);
    /// Copies a package's library to `to`, with those that it needs.
    void add_package(const std::filesystem::path& library, const std::filesystem::path& to);
    /// Does nothing for a program that does not draw. Warns if the engine has no such driver.
    void add_software_driver(Diagnostics& warnings);
    /// For all that was added. Warns of each that is not known.
    void add_licences(Diagnostics& warnings) const;

private:
    void add_libraries(const Libraries& libraries, const std::filesystem::path& folder, bool with_display);

    std::filesystem::path pack_;
    Libraries of_program_;
    /// The engine's share/orrery.
    std::filesystem::path share_;
    reflect::Value of_host_;
    std::set<std::string> added_;
};

} // namespace orrery::cli
