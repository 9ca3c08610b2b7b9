// From a project's list of folders to packages in the order of their dependencies.
#include <orrery/reflect/text.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/packages.hpp>
#include <orrery/scene/written_path.hpp>

#include <algorithm>

namespace orrery {
namespace {

namespace fs = std::filesystem;
using reflect::quote;
using reflect::Value;

const PackageFolder* find_named(std::span<const PackageFolder> packages, std::string_view name) {
    const auto found = std::ranges::find_if(packages, [&](const auto& each) { return each.declared.name == name; });
    return found == packages.end() ? nullptr : &*found;
}

std::vector<PackageFolder> read_listed(const Project& project, const Packages& present, Diagnostics& diagnostics) {
    const auto document = JsonDocument::open(project.file);
    std::vector<PackageFolder> packages;
    for (const Value& entry : project.packages) {
        const auto refuse = [&](const std::string& problem) {
            std::string message = "packages[" + std::to_string(&entry - project.packages.data()) + "]: " + problem;
            diagnostics.push_back(document ? document->at(entry.origin(), Severity::Error, std::move(message))
                                           : Diagnostic{.file = project.file.string(), .message = std::move(message)});
        };
        if (!entry.is_string() || entry.string().empty() || entry.string().contains('\0')) {
            refuse("expected the path of a package's folder, such as \"packages/wind\", found " + summary(entry));
            continue;
        }
        std::string written = portable_path(entry.string());
        written.erase(std::max<std::size_t>(written.find_last_not_of('/') + 1, 1));
        const fs::path folder = project.file.parent_path() / written;
        std::error_code ignored;
        if (!fs::exists(folder / package_manifest, ignored)) {
            // A game that links a package in is shipped without its folder.
            if (present.find(folder.filename().string())) continue;
            refuse(fs::is_directory(folder, ignored)
                       ? quote(entry.string()) + " is no package, as it has no " + std::string(package_manifest)
                       : "there is no folder " + quote(entry.string()) + " from the project's" +
                             near_miss(project.file.parent_path(), written) +
                             "; `orrery new package DIR` makes a package");
            continue;
        }
        std::optional<PackageFolder> package = read_package(folder, diagnostics);
        if (!package || present.find(package->declared.name)) continue;
        if (const PackageFolder* const twin = find_named(packages, package->declared.name); !twin)
            packages.push_back(std::move(*package));
        else if (!fs::equivalent(twin->path, folder, ignored))
            refuse("both " + twin->path.string() + " and " + folder.string() + " hold a package " +
                   quote(package->declared.name) + "; list one of them, or rename one");
    }
    return packages;
}

/// Each of `waiting` needs another of them, so following those needs leads round a circle.
Diagnostic describe_cycle(std::span<const PackageFolder> waiting) {
    std::vector<const PackageFolder*> trail;
    const PackageFolder* next = waiting.data();
    while (!std::ranges::contains(trail, next)) {
        trail.push_back(next);
        for (const Dependency& dependency : trail.back()->declared.dependencies)
            if (const PackageFolder* const needed = find_named(waiting, dependency.name)) next = needed;
    }
    std::string message = "packages depend on each other in a cycle: ";
    for (auto each = std::ranges::find(trail, next); each != trail.end(); ++each)
        message += quote((*each)->declared.name) + (*each == next ? " needs " : ", which needs ");
    return {.file = next->manifest().string(),
            .message = message + quote(next->declared.name) + "; move what they share into a package of its own"};
}

} // namespace

std::vector<PackageFolder> find_packages(const Project& project, const Packages& present, Diagnostics& diagnostics) {
    if (project.packages.empty()) return {};
    Diagnostics problems;
    std::vector<PackageFolder> waiting = read_listed(project, present, problems);
    // A package that could not be read would only be reported again, as missing.
    if (has_errors(problems)) waiting.clear();

    for (const PackageFolder& package : waiting) {
        for (const Dependency& dependency : package.declared.dependencies) {
            const PackageFolder* const listed = find_named(waiting, dependency.name);
            const Package* const found = listed ? &listed->declared : present.find(dependency.name);
            std::string problem = unmet(package.declared, dependency, found);
            if (!found) problem += "; add its folder to \"packages\" in a project.json that lists both";
            if (!problem.empty()) problems.push_back({.file = package.manifest().string(), .message = problem});
        }
    }

    std::vector<PackageFolder> ordered;
    while (!waiting.empty() && !has_errors(problems)) {
        const auto ready = std::ranges::find_if(waiting, [&](const PackageFolder& package) {
            return std::ranges::none_of(package.declared.dependencies,
                                        [&](const Dependency& needed) { return find_named(waiting, needed.name); });
        });
        if (ready == waiting.end()) {
            problems.push_back(describe_cycle(waiting));
        } else {
            ordered.push_back(std::move(*ready));
            waiting.erase(ready);
        }
    }
    if (has_errors(problems)) ordered.clear();
    diagnostics.append_range(problems);
    return ordered;
}

} // namespace orrery
