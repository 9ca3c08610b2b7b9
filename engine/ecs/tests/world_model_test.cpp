// Random operations on a world and on a map of plain values, which must always agree.
#include "fixtures.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>

namespace orrery::test {
namespace {

struct Prose {
    std::string value;
};

struct Modelled {
    std::optional<int> a, sparse, counted;
    std::optional<std::string> text, name;
    bool tag = false;
    Entity parent;
    std::vector<Entity> children;
};

class WorldOracle {
public:
    explicit WorldOracle(std::uint64_t seed) : random_(seed) {}

    void step() {
        if (random_.chance(0.05))
            bulk_change();
        else if (random_.chance(0.05))
            changes_in_a_loop();
        else
            change(false);
    }

    void check() {
        ASSERT_EQ(world_.size(), model_.size());
        for (const Entity entity : ever_) ASSERT_EQ(world_.alive(entity), model_.contains(entity));
        int counted = 0;
        std::map<std::string, Entity> first_of_name;
        for (const auto& [entity, expected] : model_) {
            ASSERT_EQ(value_of<A>(entity), expected.a);
            ASSERT_EQ(value_of<Sparse>(entity), expected.sparse);
            ASSERT_EQ(value_of<Counted>(entity), expected.counted);
            ASSERT_EQ(value_of<Prose>(entity), expected.text);
            ASSERT_EQ(world_.has<Tag>(entity), expected.tag);
            ASSERT_EQ(world_.name(entity), expected.name.value_or(""));
            ASSERT_EQ(world_.parent(entity), expected.parent);
            const Children children = world_.children(entity);
            ASSERT_EQ(std::vector(children.begin(), children.end()), expected.children);
            counted += expected.counted.has_value();
            if (expected.name) first_of_name.emplace(*expected.name, entity);
        }
        ASSERT_EQ(Counted::live, counted);
        for (const auto& [name, entity] : first_of_name) ASSERT_EQ(world_.find(name), entity);
        check_query<const A, Without<Tag>>([](const Modelled& m) { return m.a && !m.tag; });
        check_query<const Sparse, const Prose*>([](const Modelled& m) { return m.sparse.has_value(); });
        check_query<AnyOf<Sparse, Prose>, Without<Parent>>(
            [](const Modelled& m) { return (m.sparse || m.text) && !m.parent; });
        check_query<const Counted, Without<Sparse>>([](const Modelled& m) { return m.counted && !m.sparse; });
    }

private:
    template <class T>
    std::optional<decltype(T::value)> value_of(Entity entity) {
        const T* const found = world_.try_get<const T>(entity);
        return found ? std::optional(found->value) : std::nullopt;
    }

    std::vector<Entity> where(const std::function<bool(const Modelled&)>& test) const {
        std::vector<Entity> found;
        for (const auto& [entity, modelled] : model_)
            if (test(modelled)) found.push_back(entity);
        return found;
    }

    template <class... Fields>
    void check_query(const std::function<bool(const Modelled&)>& test) {
        std::vector<Entity> found;
        world_.query<Entity, Fields...>().each([&](Entity entity, const auto&...) { found.push_back(entity); });
        std::ranges::sort(found);
        ASSERT_EQ(found, where(test));
    }

    Entity any() {
        if (model_.empty()) return {};
        return std::next(model_.begin(), random_.below(static_cast<std::uint32_t>(model_.size())))->first;
    }

    void born(Entity entity, Modelled modelled) {
        ASSERT_TRUE(ever_.insert(entity).second) << "an id was handed out twice";
        model_[entity] = std::move(modelled);
    }

    void detach(Entity entity) {
        if (const Entity parent = std::exchange(model_.at(entity).parent, {}))
            std::erase(model_.at(parent).children, entity);
    }

    void kill(Entity entity) {
        if (!model_.contains(entity)) return;
        while (!model_.at(entity).children.empty()) kill(model_.at(entity).children.back());
        detach(entity);
        model_.erase(entity);
    }

    void reparent(Entity child, Entity parent, bool in_loop) {
        for (Entity above = parent; above; above = model_.at(above).parent) {
            if (above != child) continue;
            if (!in_loop) {
                EXPECT_THROW(world_.set_parent(child, parent), Error);
            }
            return;
        }
        world_.set_parent(child, parent);
        if (model_.at(child).parent == parent) return;
        detach(child);
        model_.at(child).parent = parent;
        if (parent) model_.at(parent).children.push_back(child);
    }

    template <class T, class V>
    void change_component(Entity entity, std::optional<V>& modelled, const V& value) {
        switch (random_.below(3)) {
        case 0:
            world_.add(entity, T{value});
            if (!modelled) modelled = value;
            break;
        case 1:
            world_.set(entity, T{value});
            modelled = value;
            break;
        default: world_.remove<T>(entity); modelled.reset();
        }
    }

    void change(bool in_loop) {
        const int n = static_cast<int>(random_.below(1000));
        const std::string text = std::to_string(n) + std::string(n % 40, '.');
        const Entity entity = any();
        switch (entity ? random_.below(13) : 0) {
        case 0: return born(world_.spawn(A{n}, Prose{text}), {.a = n, .text = text});
        case 1: return born(world_.spawn(Counted(n), Sparse{n}, Tag{}), {.sparse = n, .counted = n, .tag = true});
        case 2:
            for (const Entity made : world_.spawn_batch(n % 4, A{n})) born(made, {.a = n});
            return;
        case 3:
        case 4: world_.despawn(entity); return kill(entity);
        case 5: return change_component<A>(entity, model_[entity].a, n);
        case 6: return change_component<Sparse>(entity, model_[entity].sparse, n);
        case 7: return change_component<Counted>(entity, model_[entity].counted, n);
        case 8: return change_component<Prose>(entity, model_[entity].text, text);
        case 9: return change_component<Name>(entity, model_[entity].name, std::to_string(n % 5));
        case 10: return reparent(entity, {}, in_loop);
        default: return reparent(entity, any(), in_loop);
        }
    }

    // Changes that wait for the end of a loop have the effect that they would have had at once.
    void changes_in_a_loop() {
        int left = 5;
        for ([[maybe_unused]] const Entity entity : world_.query<Entity>()) {
            change(true);
            if (--left == 0) break;
        }
    }

    void bulk_change() {
        switch (random_.below(5)) {
        case 0:
            world_.add_all<Tag>(world_.query<With<A>>());
            for (auto& [entity, m] : model_) m.tag = m.tag || m.a;
            return;
        case 1:
            world_.add_all(world_.query<With<Sparse>>(), A{-1});
            for (auto& [entity, m] : model_) m.a = m.sparse && !m.a ? -1 : m.a;
            return;
        case 2:
            world_.remove_all<Tag>(world_.query<With<Prose>>());
            for (auto& [entity, m] : model_) m.tag = m.tag && !m.text;
            return;
        case 3:
            world_.remove_all<Counted>(world_.query<With<A>>());
            for (auto& [entity, m] : model_) m.counted = m.a ? std::nullopt : m.counted;
            return;
        default:
            world_.despawn_all(world_.query<With<A, Tag>, Without<Prose>>());
            for (const Entity entity : where([](const Modelled& m) { return m.a && m.tag && !m.text; })) kill(entity);
        }
    }

    Random random_;
    World world_;
    std::map<Entity, Modelled> model_;
    std::set<Entity> ever_;
};

TEST(WorldModel, AgreesWithTheWorldUnderRandomOperations) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        WorldOracle model(seed);
        for (int step = 0; step < 600; ++step) {
            model.step();
            if (step % 5 == 0) {
                ASSERT_NO_FATAL_FAILURE(model.check()) << "seed " << seed << ", step " << step;
            }
        }
    }
}

} // namespace
} // namespace orrery::test
