// Tracked sets, filters and look-ups against a model that diffs full copies of the world after every operation.
#include "fixtures.hpp"

#include <functional>
#include <map>
#include <optional>
#include <set>

namespace orrery::test {
namespace {

/// Every write bumps the stamp, so that a diff sees a write that left the value as it was.
template <int n, Storage where>
struct Stamped {
    static constexpr Storage storage = where;
    int value = 0;
    int stamp = 0;
    bool operator==(const Stamped&) const = default;
};
using X = Stamped<0, Storage::Table>;
using Y = Stamped<1, Storage::Sparse>;
using Z = Stamped<2, Storage::Table>;

struct Row {
    std::optional<X> x;
    std::optional<Y> y;
    std::optional<Z> z;
    bool tag = false;
    bool operator==(const Row&) const = default;
};
using Copy = std::map<Entity, Row>;

Copy copy_of(World& world) {
    Copy copy;
    const auto held = []<class T>(const T* value) { return value ? std::optional(*value) : std::nullopt; };
    for (auto [entity, x, y, z, tag] : world.query<Entity, const X*, const Y*, const Z*, const Tag*>())
        copy[entity] = {held(x), held(y), held(z), tag != nullptr};
    return copy;
}

/// The listed values of a row, or nothing if its components do not match.
using Shape = std::function<std::optional<Row>(const Row&)>;
using RowTest = std::function<bool(const Row&)>;

struct Reports {
    Copy added, changed, removed;
    std::vector<Entity> all;
    bool operator==(const Reports&) const = default;
};

template <class... Fields>
Reports reports_of(const Tracked<Fields...>& set) {
    const auto collect = [](const auto& rows) {
        Copy copy;
        for (const auto& fields : rows) {
            const auto note = [&]<class F>(const F& field) {
                Row& row = copy[std::get<0>(fields)];
                if constexpr (std::is_same_v<F, X>) row.x = field;
                if constexpr (std::is_same_v<F, Y>) row.y = field;
                if constexpr (std::is_same_v<F, const Z*>) row.z = field ? std::optional(*field) : std::nullopt;
            };
            std::apply([&](const auto&... field) { (note(field), ...); }, fields);
        }
        EXPECT_EQ(copy.size(), rows.size());
        return copy;
    };
    const std::span<const Entity> all = set.all().entities();
    return {collect(set.added()), collect(set.changed()), collect(set.removed()), {all.begin(), all.end()}};
}

class Model {
public:
    explicit Model(Shape shape) : shape_(std::move(shape)) {}

    void observe(const Copy& world) {
        for (auto& [entity, member] : members_) {
            const auto found = world.find(entity);
            const std::optional<Row> listed = found == world.end() ? std::nullopt : shape_(found->second);
            member.touched = member.touched || listed != member.last;
            if (listed) member.last = *listed;
        }
    }

    Reports apply(const Copy& world) {
        observe(world);
        Reports reports;
        std::map<Entity, Member> now;
        for (const auto& [entity, row] : world) {
            const std::optional<Row> listed = shape_(row);
            if (!listed || !test(row)) continue;
            now[entity] = {*listed};
            reports.all.push_back(entity);
            if (!members_.contains(entity))
                reports.added[entity] = *listed;
            else if (members_[entity].touched)
                reports.changed[entity] = *listed;
        }
        for (const auto& [entity, member] : members_)
            if (!now.contains(entity)) reports.removed[entity] = member.last;
        members_ = std::move(now);
        return reports;
    }

    RowTest test = [](const Row&) { return true; };

private:
    struct Member {
        Row last;
        bool touched = false;
    };

    Shape shape_;
    std::map<Entity, Member> members_;
};

std::pair<Filter, RowTest> random_filter(Random& random, int depth = 0) {
    const int n = static_cast<int>(random.below(4));
    switch (random.below(depth < 2 ? 7 : 4)) {
    case 0: return {Filter(), [](const Row&) { return true; }};
    case 1:
    case 2: return {equals<&X::value>(n), [n](const Row& row) { return row.x->value == n; }};
    case 3:
        return {where<X>([n](const X& x) { return x.value >= n; }), [n](const Row& row) { return row.x->value >= n; }};
    case 4: {
        const auto a = random_filter(random, depth + 1);
        return {!a.first, [a](const Row& row) { return !a.second(row); }};
    }
    default: {
        const auto a = random_filter(random, depth + 1);
        const auto b = random_filter(random, depth + 1);
        if (n % 2 == 0) return {a.first && b.first, [a, b](const Row& row) { return a.second(row) && b.second(row); }};
        return {a.first || b.first, [a, b](const Row& row) { return a.second(row) || b.second(row); }};
    }
    }
}

class Trial {
public:
    explicit Trial(std::uint64_t seed) : random_(seed) {
        writer_ = world_
                      .system("Write",
                              [this](X& x, With<Tag>, Mut<Y> y) {
                                  write(x);
                                  if (random_.chance(0.5)) write(y.write());
                              })
                      .manual();
        watcher_ = world_
                       .system("Watch",
                               [this](Tracked<const X, const Y> set) {
                                   in_system_ = reports_of(set);
                                   if (random_.chance(0.2)) {
                                       auto [filter, test] = random_filter(random_);
                                       set.set_filter(filter);
                                       next_test_ = test;
                                   }
                               })
                       .filter(equals<&X::value>(1));
        models_[2].test = [](const Row& row) { return row.x->value == 1; };
    }

    void step() {
        operate();
        const Copy copy = copy_of(world_);
        for (Model& model : models_) model.observe(copy);

        if (random_.chance(0.1)) check(first_, models_[0], copy);
        if (random_.chance(0.03)) check(second_, models_[1], copy);
        if (random_.chance(0.15)) frame(copy);
        if (random_.chance(0.1)) {
            const int value = static_cast<int>(random_.below(4));
            std::vector<Entity> expected;
            for (const auto& [entity, row] : copy)
                if (row.y && row.y->value == value) expected.push_back(entity);
            ASSERT_EQ(Lookup<&Y::value>(world_).all(value), expected);
            ASSERT_EQ(Lookup<&Y::value>(world_).find(value), expected.empty() ? Entity() : expected.front());
        }
    }

    std::size_t reported = 0;

private:
    template <class Set>
    void check(Set& set, Model& model, const Copy& copy) {
        if (random_.chance(0.2)) {
            auto [filter, test] = random_filter(random_);
            set.set_filter(filter);
            model.test = test;
        }
        set.apply();
        compare(reports_of(set), model.apply(copy));
    }

    void frame(const Copy& copy) {
        const bool skipped = random_.chance(0.5);
        world_.enable(watcher_, !skipped);
        world_.progress();
        if (skipped) return;
        compare(in_system_, models_[2].apply(copy));
        if (next_test_) models_[2].test = std::exchange(next_test_, nullptr);
    }

    void compare(const Reports& got, const Reports& expected) {
        ASSERT_EQ(got.all, expected.all);
        ASSERT_TRUE(got == expected);
        reported += std::min({got.added.size(), got.changed.size(), got.removed.size()});
    }

    template <class T>
    void write(T& component) {
        component = fresh<T>();
    }
    template <class T>
    T fresh() {
        return {static_cast<int>(random_.below(4)), ++stamps_};
    }

    template <class T>
    void change(Entity entity) {
        switch (random_.below(4)) {
        case 0: world_.add(entity, fresh<T>()); break;
        case 1: world_.set(entity, fresh<T>()); break;
        case 2: world_.remove<T>(entity); break;
        default:
            if (T* const component = world_.try_get<T>(entity)) write(*component);
        }
    }

    void operate() {
        const std::vector<Entity> all = world_.entities();
        const Entity entity = all.empty() ? Entity{} : all[random_.below(static_cast<std::uint32_t>(all.size()))];
        switch (all.size() < 10 ? random_.below(2) : random_.below(16)) {
        case 0: world_.spawn(fresh<X>(), fresh<Y>()); break;
        case 1: world_.spawn_batch(2, fresh<X>(), fresh<Z>()); break;
        case 2:
        case 3:
        case 4: world_.despawn(entity); break;
        case 5:
        case 6: change<X>(entity); break;
        case 7:
        case 8: change<Y>(entity); break;
        case 9: change<Z>(entity); break;
        case 10: world_.has<Tag>(entity) ? void(world_.remove<Tag>(entity)) : world_.add<Tag>(entity); break;
        case 11: world_.run(writer_); break;
        case 12:
            for (X& x : world_.query<X, Without<Z>>()) {
                write(x);
                if (random_.chance(0.3)) break;
            }
            break;
        case 13: world_.add_all<B>(world_.query<With<X>>()); break; // moves whole tables under the sets
        case 14: world_.remove_all<B>(world_.query<With<Z>>()); break;
        default: world_.remove_all<Tag>(world_.query<With<Z>>());
        }
    }

    Random random_;
    int stamps_ = 0;
    World world_;
    Entity writer_;
    Entity watcher_;
    TrackedSet<const X, const Z*, Without<Tag>> first_{world_};
    TrackedSet<const X, AnyOf<Y, Tag>> second_{world_};
    Reports in_system_;
    RowTest next_test_;
    Model models_[3] = {
        Model([](const Row& r) { return r.x && !r.tag ? std::optional(Row{r.x, {}, r.z}) : std::nullopt; }),
        Model([](const Row& r) { return r.x && (r.y || r.tag) ? std::optional(Row{r.x}) : std::nullopt; }),
        Model([](const Row& r) { return r.x && r.y ? std::optional(Row{r.x, r.y}) : std::nullopt; })};
};

TEST(TrackedModel, AgreesWithTheSetsUnderRandomOperationsAndSkippedFrames) {
    std::size_t reported = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Trial trial(seed);
        for (int step = 0; step < 600; ++step)
            ASSERT_NO_FATAL_FAILURE(trial.step()) << "seed " << seed << ", step " << step;
        reported += trial.reported;
    }
    EXPECT_GT(reported, 100U) << "too few applies had all three kinds of report";
}

} // namespace
} // namespace orrery::test
