#include "faults.hpp"

#include <orrery/reflect/text.hpp>

#include <cmath>
#include <span>

namespace orrery::physics {
namespace {

constexpr std::size_t most_in_a_step = 20;

} // namespace

bool is_finite(Vec3 value) {
    return std::isfinite(value.x) && std::isfinite(value.y) && std::isfinite(value.z);
}

std::string show(Vec3 value) {
    return std::format("[{}, {}, {}]", value.x, value.y, value.z);
}

std::optional<Fault> find_out_of_range(std::string_view key, const reflect::Type& type, const void* component) {
    for (const reflect::Field& field : type.fields) {
        if (field.role != reflect::Role::Plain) continue;
        const reflect::Type* held = field.type;
        const void* place = field.in(component);
        if (held->kind == reflect::Kind::Optional) {
            if (held->length(place) == 0) continue;
            place = held->at(place, 0);
            held = &held->element();
        }
        if (held->kind != reflect::Kind::Float && held->kind != reflect::Kind::Vector) continue;
        const std::span values(static_cast<const float*>(place), held->size / sizeof(float));
        for (const float value : values) {
            if (value >= field.range.min && value <= field.range.max) continue;
            const std::string shown = values.size() == 1 ? std::format("{}", value) : std::format("{}", values);
            return Fault{std::format("{}.{}", key, field.name),
                         std::isfinite(value)
                             ? std::format("{} is not within {} to {}", shown, field.range.min, field.range.max)
                             : shown + " is not finite"};
        }
    }
    return std::nullopt;
}

void FaultLog::report(Entity entity, std::string_view name, const Fault& fault, std::string_view outcome) {
    if (!told_.emplace(entity, fault.field).second || ++in_this_step_ > most_in_a_step) return;
    const std::string who = !entity        ? ""
                            : name.empty() ? std::format("entity {}: ", entity.bits())
                                           : std::format("{} (entity {}): ", reflect::quote(name), entity.bits());
    log::write(fault.level, std::format("{}{}: {}; {}", who, fault.field, fault.reason, outcome));
}

void FaultLog::forget(Entity entity) {
    auto told = told_.lower_bound({entity, {}});
    while (told != told_.end() && told->first == entity) told = told_.erase(told);
}

void FaultLog::end_step() {
    if (in_this_step_ > most_in_a_step)
        log::error("physics cannot use {} more values either", in_this_step_ - most_in_a_step);
    in_this_step_ = 0;
}

} // namespace orrery::physics
