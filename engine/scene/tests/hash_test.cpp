#include "game.hpp"

#include <random>

using namespace orrery;
using reflect::Kind;
using reflect::Type;

namespace {

/// Gives each container some elements, so that there is something in it to change.
void populate(const Type& type, void* object, std::mt19937& random) {
    for (const reflect::Field& field : type.fields)
        if (field.is_state()) populate(*field.type, field.in(object), random);
    if (type.kind == Kind::Map) {
        for (const char* key : {"a", "b"}) populate(type.element(), type.container.insert(object, key), random);
    } else if (type.element) {
        if (type.container.reset) type.container.reset(object, type.kind == Kind::List ? 1 + random() % 3 : 1);
        for (std::size_t i = 0; i < type.length(object); ++i) populate(type.element(), type.at(object, i), random);
    }
}

/// Changes each part of the object in turn, as little as it can, and calls `changed` with its path.
void mutate(const Type& type, void* object, const std::string& path, std::mt19937& random,
            const std::function<void(const std::string&)>& changed) {
    switch (type.kind) {
    case Kind::Struct:
        for (const reflect::Field& field : type.fields)
            if (field.is_state()) mutate(*field.type, field.in(object), path + "." + field.name, random, changed);
        return;
    case Kind::Map:
        for (const auto& [key, entry] : type.entries(object))
            mutate(type.element(), const_cast<void*>(entry), path + "." + std::string(key), random, changed);
        type.container.insert(object, "new");
        break;
    case Kind::List:
    case Kind::Optional:
    case Kind::Array:
    case Kind::Vector:
    case Kind::Quaternion:
        for (std::size_t i = 0; i < type.length(object); ++i)
            mutate(type.element(), type.at(object, i), path + "[" + std::to_string(i) + "]", random, changed);
        if (!type.container.reset) return;
        type.container.reset(object, 0);
        break;
    case Kind::Bool: *static_cast<bool*>(object) ^= true; break;
    case Kind::String: static_cast<std::string*>(object)->push_back(static_cast<char>(random())); break;
    case Kind::Any: *static_cast<reflect::Value*>(object) = random(); break;
    case Kind::Integer:
    case Kind::Float:
    case Kind::Enum:
    case Kind::Entity: static_cast<std::byte*>(object)[random() % type.size] ^= std::byte{1} << random() % 8; break;
    case Kind::Opaque: FAIL() << path;
    }
    changed(path);
}

} // namespace

TEST(StateHash, ChangingAnyReflectedFieldChangesIt) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        Game game;
        game.app.resource<Project>("project");
        const LoadResult loaded = game.load(R"({"entities": [{}, {}, {}]})");
        std::set<std::uint64_t> seen{game.app.hash()};
        const auto changed = [&](const std::string& path) {
            EXPECT_TRUE(seen.insert(game.app.hash()).second) << path << " with seed " << seed;
        };
        const auto try_all = [&](const std::string& key, const Type& type, void* object) {
            populate(type, object, random);
            seen = {game.app.hash()};
            mutate(type, object, key, random, changed);
            EXPECT_TRUE(seen.size() > 1 || (type.kind == Kind::Struct && type.fields.empty())) << key;
        };
        ASSERT_GE(game.app.catalog().components().size(), 8U);
        for (const ComponentEntry& entry : game.app.catalog().components()) {
            const Entity entity = loaded.entities.at(random() % 3);
            game.world.set_by_id(entity, {entry.id, reflect::Object(*entry.type).data()});
            changed(entry.key);
            try_all(entry.key, *entry.type, game.world.write_by_id(entity, entry.id));
        }
        for (const ResourceEntry& entry : game.app.catalog().resources())
            try_all(entry.key, *entry.type, const_cast<void*>(entry.find(game.world)));
    }
}

TEST(StateHash, CoversKeptKeysAtEveryLevel) {
    std::set<std::uint64_t> hashes;
    for (const std::size_t changed : {0, 1, 2, 3, 4}) {
        const auto number = [&](std::size_t place) { return std::string(place == changed ? "1" : "0"); };
        Game game;
        ASSERT_TRUE(game.load(R"({"a": )" + number(1) + R"(, "entities": [{"b": )" + number(2) +
                              R"(, "components": {"c": )" + number(3) + R"(, "timer": {"d": )" + number(4) + "}}}]}"));
        hashes.insert(game.app.hash());
    }
    EXPECT_EQ(hashes.size(), 5U);
}
