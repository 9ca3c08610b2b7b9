// Packages: modules with a name, a version and dependencies, which are linked in or loaded from a shared library.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace orrery {

class App;

struct Version {
    std::uint32_t major = 0, minor = 0, patch = 0;

    /// From `1.2.3`, `1.2` or `1`.
    static std::optional<Version> parse(std::string_view text);
    std::string text() const;
    /// Whether it is `wanted` or later, with the same major number and, while that is 0, the same minor number.
    bool satisfies(Version wanted) const;

    auto operator<=>(const Version&) const = default;
};

/// A package that another needs, at a version that `satisfies` this one.
struct Dependency {
    std::string name;
    Version version;
};

/// `orrery_package` in CMake makes one from a package's `orrery-package.json`.
struct Package {
    std::string name;
    Version version;
    std::vector<Dependency> dependencies;
    /// Registers its components, systems and script commands.
    void (*module)(App&) = nullptr;

    /// `the package "wind" 1.2.0`, for messages.
    std::string label() const;
};

/// Why `dependency` of `package` is not met by `found`, which may be null. Empty if it is met.
std::string unmet(const Package& package, const Dependency& dependency, const Package* found);

/// An App's packages, and who registered what.
class Packages {
public:
    /// In the order of import, so each is after those that it needs.
    std::span<const Package> all() const { return all_; }
    /// Null if none of that name was imported.
    const Package* find(std::string_view name) const;
    /// The name of the package whose module is running, or nothing.
    const std::string& importing() const { return importing_; }

    /// Notes that `key` names a `kind` of thing, such as a "system", for the package that is being imported or else
    /// for the program. Throws an Error that names both if another has it, unless for the same `thing`, which is not
    /// null. Whether one owner may register a key twice is left to the caller.
    void claim(std::string_view kind, std::string_view key, const void* thing = nullptr);
    /// Forgets a claim, so that anyone may take the key.
    void release(std::string_view kind, std::string_view key);

private:
    friend class App;

    struct Claim {
        std::string package;
        const void* thing;
    };

    void import(App& app, const Package& package);

    std::vector<Package> all_;
    std::string importing_;
    std::map<std::pair<std::string, std::string>, Claim> claims_;
};

} // namespace orrery
