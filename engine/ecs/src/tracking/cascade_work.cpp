#include "tracking/cascade_work.hpp"

#include "storage/first_error.hpp"

#include <algorithm>
#include <cstring>

namespace orrery::detail {

CascadeWork::CascadeWork(const Database& database, Component& global, const CascadeType& type)
    : database_(&database),
      global_(&global),
      default_global_(type.default_global),
      before_(group_size * global.info.size) {}

void CascadeWork::start(const CascadeFunction& function) {
    function_ = function;
    done_ = 0;
    lent_.clear();
    lent_values_.reset();
}

std::byte* CascadeWork::lend_global(std::uint32_t slot) {
    void* const value = lent_values_.allocate(global_->info.size, global_->info.alignment);
    lent_.emplace_back(slot, value);
    return static_cast<std::byte*>(std::memcpy(value, default_global_, global_->info.size));
}

void CascadeWork::work_out(std::size_t count) {
    done_ += count;
    if (heard())
        work_out_and_mark(count);
    else
        function_.on_nodes(function_.combine, nodes_.data(), count);
}

std::size_t CascadeWork::work_out(const CascadeRows& rows, const void* locals, void* globals) {
    const SweepCount count = function_.on_rows(function_.combine, rows, locals, globals);
    done_ += count.done;
    return count.left;
}

void CascadeWork::work_out_and_mark(std::size_t count) {
    const std::size_t size = global_->info.size;
    for (std::size_t i = 0; i < count; ++i) std::memcpy(&before_[i * size], nodes_[i].global, size);
    FirstError error;
    try {
        function_.on_nodes(function_.combine, nodes_.data(), count);
    } catch (...) {
        error.keep();
    }
    const ValuePlaces globals(*database_, *global_);
    for (std::size_t i = 0; i < count; ++i) {
        const CascadeNode& node = nodes_[i];
        if (node.global == globals.of(node.slot) && std::memcmp(&before_[i * size], node.global, size) != 0)
            global_->column_in(database_->entities()[node.slot].table)->mark(database_->entity_at(node.slot));
    }
    error.raise();
}

void CascadeWork::finish(CommandBuffer& commands) {
    // The order of the work depends on how the trees came about, and the order of rows must not.
    std::ranges::sort(lent_);
    for (const auto& [slot, value] : lent_) commands.insert_erased(database_->entity_at(slot), *global_, value, true);
}

} // namespace orrery::detail
