#pragma once

#include <orrery/ecs/detail/field.hpp>
#include <orrery/ecs/detail/param.hpp>

#include <tuple>
#include <utility>

namespace orrery {

/// The entities that match a list of fields, by table and then by row. A cheap handle: `world.query<...>()` gives one,
/// and a system takes any number as parameters.
///
/// A field is `Entity`; `T` or `const T`; an optional `T*` or `const T*`; `Mut<T>`; or one of the filters `With`,
/// `Without` and `AnyOf`, and in a system `Changed` and `Added`. A row is a tuple of the fields that are not filters,
/// or the field itself if there is one.
template <class... Fields>
class Query {
    template <class F>
    static auto item(void* source, const Entity* entities, std::size_t row) {
        using Field = detail::Field<F>;
        if constexpr (detail::is_filter<F>)
            return std::tuple<>();
        else
            return std::tuple<typename Field::Item>(
                Field::fetch(static_cast<typename Field::Source*>(source), entities, row));
    }

    /// A run's pointers, copied so that a loop need not load them again after each write.
    struct Rows {
        Rows() = default;
        explicit Rows(const detail::Run& run) : entities(run.entities) {
            for (std::size_t i = 0; i != sizeof...(Fields); ++i) sources[i] = run.fields[i];
        }
        auto items(std::size_t row) const { return items(row, std::index_sequence_for<Fields...>()); }
        template <std::size_t... I>
        auto items([[maybe_unused]] std::size_t row, std::index_sequence<I...>) const {
            return std::tuple_cat(item<Fields>(sources[I], entities, row)...);
        }
        decltype(auto) operator[](std::size_t row) const {
            using Items = decltype(items(row));
            if constexpr (std::tuple_size_v<Items> != 1)
                return items(row);
            else
                return static_cast<std::tuple_element_t<0, Items>>(std::get<0>(items(row)));
        }

        const Entity* entities = nullptr;
        void* sources[sizeof...(Fields) + 1] = {};
    };

public:
    struct End {};

    /// For range-based `for`. The loop lasts as long as the iterator, so it cannot be copied.
    class Iterator {
    public:
        explicit Iterator(detail::QueryState& state)
            : loop_(state), run_(state.runs().data()), last_(run_ + state.runs().size()) {
            enter_run();
        }
        Iterator(const Iterator&) = delete;
        Iterator& operator=(const Iterator&) = delete;
        ~Iterator() noexcept(false) {
            if (run_ != last_ && loop_->watched()) loop_->mark_written(*run_, row_ + 1);
        }

        decltype(auto) operator*() const { return rows_[row_]; }
        Iterator& operator++() {
            if (++row_ == end_) [[unlikely]] {
                if (loop_->watched()) loop_->mark_written(*run_, end_);
                ++run_;
                enter_run();
            }
            return *this;
        }
        bool operator==(End) const { return run_ == last_; }

    private:
        void enter_run() {
            if (run_ == last_) return;
            rows_ = Rows(*run_);
            row_ = run_->begin;
            end_ = run_->end;
        }

        detail::Loop loop_;
        const detail::Run* run_;
        const detail::Run* last_;
        Rows rows_;
        std::uint32_t row_ = 0;
        std::uint32_t end_ = 0;
    };

    explicit Query(detail::QueryState& state) : state_(&state) {}

    Iterator begin() const { return Iterator(*state_); }
    End end() const { return {}; }

    /// Calls `function` with the fields of each row, in a loop that the compiler can vectorise.
    template <class F>
    void each(F&& function) const {
        const detail::Loop loop(*state_);
        for (const detail::Run& run : loop->runs()) {
            const detail::WrittenRun written(*state_, run);
            const Rows rows(run);
            for (std::size_t row = run.begin, end = run.end; row < end; ++row) std::apply(function, rows.items(row));
        }
    }

    std::size_t size() const { return state().rows(); }
    bool empty() const { return size() == 0; }
    bool contains(Entity entity) const { return state_->matches(entity); }
    /// The row of one entity. Throws if the query does not match it.
    decltype(auto) get(Entity entity) const {
        const detail::Run run = state_->run_of(entity);
        if (state_->watched()) state_->mark_written(run, run.end);
        return Rows(run)[run.begin];
    }
    /// A copy of the matching ids, in order.
    std::vector<Entity> entities() const { return state().entities(); }

    /// For the engine's own parts.
    detail::QueryState& state() const {
        state_->refresh();
        return *state_;
    }

private:
    detail::QueryState* state_;
};

template <class... Fields>
struct detail::Param<Query<Fields...>> : SharedParam<QueryState> {
    static QueryState* bind(Binder& binder) { return &binder.query(describe_fields<Fields...>); }
    static Query<Fields...> fetch(QueryState* state, const Call&, Entity) { return Query<Fields...>(*state); }
};

} // namespace orrery
