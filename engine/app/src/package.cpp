#include <orrery/app/app.hpp>
#include <orrery/app/package.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>
#include <charconv>
#include <utility>

namespace orrery {

using reflect::quote;

std::optional<Version> Version::parse(std::string_view text) {
    Version version;
    const char *next = text.data(), *const end = next + text.size();
    for (std::uint32_t* const part : {&version.major, &version.minor, &version.patch}) {
        const auto [stop, error] = std::from_chars(next, end, *part);
        if (error != std::errc()) break;
        if (stop == end) return version;
        if (*stop != '.') break;
        next = stop + 1;
    }
    return {};
}

std::string Version::text() const {
    return std::to_string(major) + '.' + std::to_string(minor) + '.' + std::to_string(patch);
}

bool Version::satisfies(Version wanted) const {
    return *this >= wanted && major == wanted.major && (major != 0 || minor == wanted.minor);
}

std::string Package::label() const {
    return "the package " + quote(name) + ' ' + version.text();
}

std::string unmet(const Package& package, const Dependency& dependency, const Package* found) {
    if (found && found->version.satisfies(dependency.version)) return {};
    const std::string needs = package.label() + " needs " + quote(dependency.name) + ' ' + dependency.version.text();
    if (!found) return needs + ", which is missing";
    const Version& wanted = dependency.version;
    const std::string series = std::to_string(wanted.major) + (wanted.major ? "" : '.' + std::to_string(wanted.minor));
    return needs + " or a later " + series + ".x, but that is at " + found->version.text() + "; update one of the two";
}

const Package* Packages::find(std::string_view name) const {
    const auto found = std::ranges::find(all_, name, &Package::name);
    return found == all_.end() ? nullptr : &*found;
}

void Packages::claim(std::string_view kind, std::string_view key, const void* thing) {
    const Claim& first = claims_.try_emplace({std::string(kind), std::string(key)}, importing_, thing).first->second;
    if (first.package == importing_ || (thing && first.thing == thing)) return;
    const auto owner = [](const std::string& name) {
        return name.empty() ? "the engine or the game" : "the package " + quote(name);
    };
    throw Error("the " + std::string(kind) + ' ' + quote(key) + " is registered twice, by " + owner(first.package) +
                " and by " + owner(importing_) + "; rename one of the two");
}

void Packages::release(std::string_view kind, std::string_view key) {
    claims_.erase({std::string(kind), std::string(key)});
}

void Packages::import(App& app, const Package& package) {
    if (package.name.empty() || !package.module) throw Error("a package needs a name and a module");
    if (const Package* const known = find(package.name)) {
        if (known->module == package.module && known->version == package.version) return;
        throw Error("cannot import " + package.label() + ": there is already another of that name, at " +
                    known->version.text());
    }
    for (const Dependency& dependency : package.dependencies) {
        const Package* const found = find(dependency.name);
        if (const std::string problem = unmet(package, dependency, found); !problem.empty())
            throw Error(problem + (found ? "" : "; import that one first"));
    }

    std::string outer = std::exchange(importing_, package.name);
    try {
        app.import(package.module);
    } catch (...) {
        importing_ = std::move(outer);
        std::throw_with_nested(Error("cannot import " + package.label() + ": " + message_of(std::current_exception())));
    }
    importing_ = std::move(outer);
    all_.push_back(package);
}

} // namespace orrery
