#pragma once

#include <orrery/ecs/detail/field.hpp>
#include <orrery/ecs/detail/param.hpp>
#include <orrery/ecs/detail/tracked_base.hpp>
#include <orrery/ecs/filter.hpp>

#include <tuple>
#include <utility>

namespace orrery {
namespace detail {

/// `With`, `Without` or `AnyOf`, in a tracked set.
template <class F>
struct TrackedField {
    static_assert(is_filter<F> && !is_change_filter<F>,
                  "A tracked set lists const T, const T*, With, Without and AnyOf. It gives the Entity by itself; to "
                  "write, take a SubWorld<T> as well");
    static constexpr bool keeps = true;
    static constexpr Copy copy = nullptr;
    static std::tuple<> item(const void*) { return {}; }
};

template <class T>
struct TrackedField<const T> {
    static constexpr bool keeps = std::is_copy_constructible_v<T>;
    static constexpr Copy copy = [] {
        if constexpr (!keeps)
            return Copy{};
        else if constexpr (is_tag<T>)
            return +[](void*, const void*) {};
        else
            return +[](void* to, const void* from) { ::new (to) T(*static_cast<const T*>(from)); };
    }();
    static std::tuple<const T&> item(const void* value) { return {value_at<const T>(const_cast<void*>(value), 0)}; }
};

template <class T>
struct TrackedField<const T*> : TrackedField<const T> {
    static std::tuple<const T*> item(const void* value) {
        return {value ? &std::get<0>(TrackedField<const T>::item(value)) : nullptr};
    }
};

template <class... Fields>
inline constexpr Copy tracked_copies[] = {TrackedField<Fields>::copy...};

template <class... Fields>
inline constexpr TrackedType tracked_type{describe_fields<Fields...>, tracked_copies<Fields...>};

} // namespace detail

/// The entities that match some fields and a Filter, and what happened to them between the last two applies. The work
/// of an apply follows the number of changes, not the size of the world.
///
/// As a system's parameter it is applied before each run. Elsewhere, own a TrackedSet, of which this is a view.
template <class... Fields>
class Tracked {
    static_assert(sizeof...(Fields) > 0, "A tracked set lists at least one component");

public:
    /// Entities by rising slot. A row is a tuple of the Entity and the components, or with none just the Entity.
    class Rows {
    public:
        struct End {};
        class Iterator {
        public:
            Iterator(detail::Tracker& tracker, detail::Report report) : loop_(tracker, report) { refill(); }

            auto operator*() const { return row(std::index_sequence_for<Fields...>()); }
            Iterator& operator++() {
                if (++place_ == count_) refill();
                return *this;
            }
            bool operator==(End) const { return count_ == 0; }

        private:
            void refill() {
                place_ = 0;
                count_ = loop_.next(entities_, fields_);
            }
            template <std::size_t... I>
            auto row(std::index_sequence<I...>) const {
                if constexpr ((detail::is_filter<Fields> && ...))
                    return entities_[place_];
                else
                    return std::tuple_cat(
                        std::tuple(entities_[place_]),
                        detail::TrackedField<Fields>::item(fields_[place_ * sizeof...(Fields) + I])...);
            }

            detail::ReportLoop loop_;
            std::size_t place_ = 0;
            std::size_t count_ = 0;
            Entity entities_[detail::ReportLoop::most];
            const void* fields_[detail::ReportLoop::most * sizeof...(Fields)] = {};
        };

        Rows(detail::Tracker& tracker, detail::Report report) : tracker_(&tracker), report_(report) {}

        /// A loop leaves out those that have lost a required component since the apply.
        Iterator begin() const { return {*tracker_, report_}; }
        End end() const { return {}; }
        /// Good until the next apply.
        std::span<const Entity> entities() const { return detail::reported(*tracker_, report_); }
        std::size_t size() const { return entities().size(); }
        bool empty() const { return entities().empty(); }

    private:
        detail::Tracker* tracker_;
        detail::Report report_;
    };

    explicit Tracked(detail::Tracker* tracker) : tracker_(tracker) {}

    /// Those that began to match; at the first apply, all that match.
    Rows added() const { return {tracker(), detail::Report::Added}; }
    /// Those that went on matching while a listed component was written, or that stopped and began again.
    Rows changed() const { return {tracker(), detail::Report::Changed}; }
    /// Those that stopped matching or were despawned, with their last values.
    Rows removed() const {
        static_assert((detail::TrackedField<Fields>::keeps && ...),
                      "The last value of a move-only component cannot be kept: use removed_entities()");
        return {tracker(), detail::Report::Removed};
    }
    std::span<const Entity> removed_entities() const { return detail::reported(tracker(), detail::Report::Removed); }

    // The members as of the last apply, less those that have since lost their place by a structural change.

    Rows all() const { return {tracker(), detail::Report::All}; }
    std::size_t size() const { return detail::tracked_size(tracker()); }
    bool contains(Entity entity) const { return detail::tracked_contains(tracker(), entity); }

    /// Takes effect at the next apply, where crossing the filter is an addition or a removal.
    /// Throws if it tests a component that the set does not list.
    void set_filter(const Filter& filter) const { detail::set_filter(tracker(), filter); }

protected:
    detail::Tracker* tracker_;

private:
    detail::Tracker& tracker() const { return detail::require_tracker(tracker_); }
};

/// A tracked set that its owner applies, for services and other code outside systems. It may outlive its world.
template <class... Fields>
class TrackedSet : public Tracked<Fields...> {
public:
    /// `name` is for messages.
    explicit TrackedSet(Store& store, const Filter& filter = {}, std::string_view name = {})
        : Tracked<Fields...>(detail::make_tracker(store, detail::tracked_type<Fields...>, filter, name)) {}
    TrackedSet(TrackedSet&& other) noexcept : Tracked<Fields...>(std::exchange(other.tracker_, nullptr)) {}
    TrackedSet& operator=(TrackedSet&& other) noexcept {
        detail::destroy_tracker(std::exchange(this->tracker_, std::exchange(other.tracker_, nullptr)));
        return *this;
    }
    ~TrackedSet() { detail::destroy_tracker(this->tracker_); }

    /// Replaces the reports with what has happened since the last call.
    void apply() { detail::apply_tracker(this->tracker_); }
    /// For an owner that saves its own state: snapshots then hold what the set has yet to report, under this key.
    /// Otherwise it reports a restore as it would any other change, so that what is kept from it stays right.
    void save_as(std::string_view key) { detail::save_tracker_as(this->tracker_, key); }
    /// Stops tracking now rather than at destruction. Any later use is an error.
    void release() { detail::release_tracker(this->tracker_); }
    bool released() const { return detail::tracker_released(this->tracker_); }
};

template <class... Fields>
struct detail::Param<Tracked<Fields...>> : SharedParam<Tracker> {
    static Tracker* bind(Binder& binder) { return &binder.tracker(tracked_type<Fields...>); }
    static Tracked<Fields...> fetch(Tracker* tracker, const Call&, Entity) { return Tracked<Fields...>(tracker); }
};

} // namespace orrery
