#include "commands.hpp"
#include "new/scaffold.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/packages.hpp>

#include <format>

namespace orrery::cli {
namespace {

// In these, @name@ stands for `my_wind` and @Name@ for `MyWind`.

constexpr std::string_view manifest = R"({
  "name": "@name@",
  "version": "0.1.0",
  "dependencies": {}
}
)";

constexpr std::string_view cmake_lists = R"(cmake_minimum_required(VERSION 3.25)
# With no language named here, find_package picks the compiler that built the engine.
project(@name@ LANGUAGES NONE)
find_package(orrery REQUIRED)

orrery_package(SOURCES src/spin.cpp TESTS tests/spin_test.cpp)
target_compile_options(@name@_package PRIVATE -Wall -Wextra)
)";

constexpr std::string_view package_header =
    R"(// Packages that depend on this one, and programs that link it in, can include this.
#pragma once

#include <orrery/reflect/fwd.hpp>

namespace @name@_package {

/// Turns its entity about Z.
struct Spin {
    float speed = 90;
    float angle = 0;

    static void describe(orrery::reflect::Describe<Spin>& type);
};

} // namespace @name@_package
)";

constexpr std::string_view source = R"(#include <@name@/package.hpp>
#include <@name@/spin.hpp>

#include <orrery/app.hpp>
#include <orrery/app/script_api.hpp>
#include <orrery/components/transform.hpp>
#include <orrery/reflect/describe.hpp>

#include <cmath>

using namespace orrery;

namespace @name@_package {
namespace {

// A system is a function. Its parameters say which entities it visits, and what it reads and writes.
void turn(Spin& spin, Transform& transform, Dt dt) {
    spin.angle = std::fmod(spin.angle + spin.speed * dt, 360.0F);
    transform.rotation = rotation_from_degrees({0, 0, spin.angle});
}

// A script command is a function too. What it throws is an error in the script that called it.
float reverse(World& world, Entity entity) {
    Spin& spin = world.get<Spin>(entity);
    spin.speed = -spin.speed;
    return spin.speed;
}

} // namespace

void Spin::describe(reflect::Describe<Spin>& type) {
    type.doc("Turns its entity about Z.");
    type.field(&Spin::speed).doc("Degrees a second.");
    type.field(&Spin::angle).reported().doc("In degrees.");
}

void setup(App& app) {
    app.component<Spin>("@name@_spin");
    app.system<turn>("@Name@Spin").multi_threaded();
    ScriptApi::of(app).command("@Name@", "reverse_spin", {"entity"}, "Turns it the other way, and gives the new speed.",
                               reverse);
}

} // namespace @name@_package
)";

constexpr std::string_view test = R"(// A test is a program that has the package linked in, and passes by returning 0.
#include <@name@/package.hpp>
#include <@name@/spin.hpp>

#include <orrery/app.hpp>
#include <orrery/builtins.hpp>
#include <orrery/components/transform.hpp>

#include <cstdio>

int main() {
    using @name@_package::Spin;
    orrery::App app;
    app.import(orrery::builtins).import(@name@_package::package());
    const orrery::Entity wheel = app.world().spawn(orrery::Transform{}, Spin{.speed = 40});

    app.world().progress(0.5);

    const float angle = app.world().get<const Spin>(wheel).angle;
    if (angle == 20) return 0;
    std::printf("expected an angle of 20 after half a second, found %g\n", angle);
    return 1;
}
)";

constexpr std::string_view package_readme = R"(# @name@

A native package for Orrery. `orrery build . --test` builds it and runs its tests.

To use it, add this folder's path to `"packages"` in a game's `project.json`, and run `orrery build` on the game.
A scene can then have its component, and a script can call `@Name@.reverse_spin(entity)`:

```json
{"version": 2, "entities": [{"name": "Wheel", "components": {"transform": {}, "@name@_spin": {"speed": 45}}}]}
```
)";

/// `my_wind` from `My Wind`.
std::string name_for(const std::string& folder) {
    std::string name;
    for (const char c : folder_name(folder)) {
        if (c >= 'A' && c <= 'Z')
            name += static_cast<char>(c - 'A' + 'a');
        else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'))
            name += c;
        else if (!name.empty() && name.back() != '_')
            name += '_';
    }
    if (name.ends_with('_')) name.pop_back();
    return !name.empty() && name[0] <= '9' ? "my_" + name : name;
}

std::string pascal_case(std::string_view name) {
    std::string out;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool starts_word = (i == 0 || name[i - 1] == '_') && name[i] >= 'a';
        if (name[i] != '_') out += starts_word ? static_cast<char>(name[i] - 'a' + 'A') : name[i];
    }
    return out;
}

std::string filled(std::string_view pattern, const std::string& name) {
    std::string text(pattern);
    for (const auto& [mark, value] : {std::pair("@name@", name), std::pair("@Name@", pascal_case(name))})
        for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at))
            text.replace(at, std::string_view(mark).size(), value);
    return text;
}

} // namespace

int new_package(const std::string& folder, const std::string& given_name, const Console& console) {
    const std::string name = given_name.empty() ? name_for(folder) : given_name;
    if (!is_package_name(name))
        throw UsageError((given_name.empty() ? "the folder's name makes no name for a package, so give --name"
                                             : "--name: found " + reflect::quote(name)) +
                         ": expected up to 64 small letters, digits and _, starting with a letter");
    const ScaffoldFile files[] = {{std::string(package_manifest), filled(manifest, name)},
                                  {"CMakeLists.txt", filled(cmake_lists, name)},
                                  {"include/" + name + "/spin.hpp", filled(package_header, name)},
                                  {"src/spin.cpp", filled(source, name)},
                                  {"tests/spin_test.cpp", filled(test, name)},
                                  {"README.md", filled(package_readme, name)},
                                  {".gitignore", "/build/\n"}};
    if (const int status = write_scaffold(folder, files, console); status != exit_done) return status;
    console.out << std::format("Made the package \"{}\" in {}. `orrery build` on that folder, with --test, builds and "
                               "tests it.\nTo use it, add the folder to \"packages\" in a game's project.json.\n",
                               name, reflect::printable(folder));
    return exit_done;
}

} // namespace orrery::cli
