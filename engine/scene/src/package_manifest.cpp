#include "report.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/packages.hpp>

namespace orrery {

using reflect::quote;
using reflect::Value;

bool is_package_name(std::string_view name) {
    return !name.empty() && name.size() <= 64 && name[0] >= 'a' && name[0] <= 'z' &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

std::optional<PackageFolder> read_package(const std::filesystem::path& folder, Diagnostics& diagnostics) {
    PackageFolder package{.path = folder};
    const auto document = JsonDocument::open(package.manifest());
    if (!document) {
        diagnostics.push_back(document.error());
        return {};
    }
    Diagnostics problems;
    const Value root = document->read(problems);
    const auto expected = [&](std::string_view path, const std::string& what, const Value& found) {
        const std::string message = "expected " + what + ", found " + (found.origin() ? summary(found) : "none");
        problems.push_back(document->at(found.origin() ? found.origin() : root.origin(), Severity::Error,
                                        scene::locate({}, path, message)));
    };
    const auto read_name = [&](std::string_view path, const Value& value) {
        if (value.is_string() && is_package_name(value.string())) return value.string();
        expected(path, "a name of up to 64 small letters, digits and _ that starts with a letter", value);
        return std::string();
    };
    const auto read_version = [&](std::string_view path, const Value& value) {
        const std::optional<Version> version = value.is_string() ? Version::parse(value.string()) : std::nullopt;
        if (!version) expected(path, "a version in quotes, such as \"1.2.0\"", value);
        return version.value_or(Version());
    };

    if (root.is_object()) {
        package.declared.name = read_name("name", root["name"]);
        package.declared.version = read_version("version", root["version"]);
        static constexpr std::string_view known[] = {"name", "version", "dependencies", "description"};
        for (const auto& [key, value] : root.members())
            if (!std::ranges::contains(known, key))
                problems.push_back(document->at(value.origin() - 1, Severity::Warning,
                                                "unknown key " + quote(key) + reflect::suggestion(key, known)));
    } else {
        expected({}, "an object with \"name\" and \"version\"", root);
    }
    if (const Value& dependencies = root["dependencies"]; dependencies.is_object()) {
        for (const auto& [key, value] : dependencies.members()) {
            Value name = key;
            name.set_origin(value.origin() - 1);
            package.declared.dependencies.push_back(
                {read_name("dependencies", name), read_version("dependencies." + reflect::printable(key), value)});
        }
        // As CMake hands them to the library.
        std::ranges::sort(package.declared.dependencies, {}, &Dependency::name);
    } else if (!dependencies.is_null()) {
        expected("dependencies", R"(versions by name, such as {"air": "1.2"})", dependencies);
    }
    scene::sort_by_place(problems);
    diagnostics.append_range(problems);
    if (has_errors(problems)) return {};
    return package;
}

} // namespace orrery
