#include "pipeline/task.hpp"

#include "pipeline/clock.hpp"
#include "storage/prefetch.hpp"

#include <algorithm>
#include <array>

namespace orrery::detail {
namespace {

/// Fewer bytes than this stay in the last cache from one system to the next anyway, and blocks would only add calls.
constexpr std::size_t fusion_threshold = std::size_t{16} << 20;
/// A block and the next, which is being fetched, fit in the first cache with room to spare.
constexpr std::size_t block_bytes = 8192;
/// Blocks are a multiple of this, so that each starts on a cache line and leaves a vector loop no remainder.
constexpr std::size_t row_multiple = 64;
/// With a grain of 0 even small worlds are fused, in blocks that cut every table.
constexpr std::uint32_t forced_block_rows = 3;

/// A row of a table, in the order of iteration.
using Place = std::pair<std::uint32_t, std::uint32_t>;

/// Asks for the next block, which the processor does not see coming, as fused systems take a column in bursts. Each
/// system asks for a share before its turn, since a request for all at once would stall.
class BlockPrefetcher {
public:
    BlockPrefetcher(const Table& table, std::span<const Component* const> components, std::size_t block_rows,
                    std::size_t turns)
        : share_((block_rows / turns + 15) / 16 * 16) {
        for (const Component* component : components)
            if (const Column* const column = component->column_in(table.id()); column && count_ < columns_.size())
                columns_[count_++] = column;
    }

    [[gnu::always_inline]] void fetch_share(std::size_t turn, std::size_t begin, std::size_t end) const {
        const std::size_t from = std::min(end, begin + turn * share_);
        const std::size_t to = std::min(end, from + share_);
        for (const Column* column : std::span(columns_).first(count_))
            for (const std::byte *line = column->at(from), *last = column->at(to); line < last; line += cache_line)
                prefetch(line);
    }

private:
    std::array<const Column*, 16> columns_{};
    std::size_t count_ = 0;
    std::size_t share_; // rows, and whole cache lines of any column whose values are a multiple of 4 bytes
};

} // namespace

/// One slice's way through the rows of the started systems.
class Task::Slice {
public:
    Slice(const Task& task, std::uint32_t slice, IdGate* gate)
        : task_(&task), slice_(slice), active_(task.started_.size()) {
        for (std::size_t i = 0; i < active_; ++i) {
            Member& member = members_[i];
            member.call = task.started_[i]->call_for(slice);
            member.runs = task.started_[i]->runs();
            if (member.call.commands) member.call.commands->gate = gate;
        }
    }
    Slice(const Slice&) = delete;
    Slice& operator=(const Slice&) = delete;
    ~Slice() {
        for (std::size_t i = 0; i < task_->started_.size(); ++i)
            if (members_[i].call.commands) members_[i].call.commands->gate = nullptr;
    }

    /// Runs some of the systems, from `first` to before `last`, together. Returns how many rows that covered.
    std::size_t run(std::size_t first, std::size_t last) {
        if (task_->tables_.empty()) {
            guarded(first, [&] { task_->started_[first]->call(members_[first].call, members_[first].runs); });
            return task_->rows_;
        }
        const std::size_t begin = cut(slice_);
        const std::size_t end = cut(slice_ + 1);
        std::size_t before = 0;
        for (const Table* table : task_->tables_) {
            const std::size_t from = std::max(begin, before) - before;
            const std::size_t to = std::min<std::size_t>(end - std::min(end, before), table->size());
            if (from < to)
                run_rows(first, last, *table, static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to));
            before += table->size();
        }
        return end - begin;
    }

    std::size_t active() const { return active_; }

    Failure failure;

private:
    struct Member {
        Call call;
        std::span<const Run> runs; // those that are not yet behind
    };

    std::size_t cut(std::size_t slice) const { return task_->rows_ * slice / task_->slices_; }

    template <class F>
    void guarded(std::size_t member, const F& work) {
        try {
            work();
        } catch (...) {
            failure = {task_->started_[member], std::current_exception()};
            active_ = member;
        }
    }

    void run_rows(std::size_t first, std::size_t last, const Table& table, std::uint32_t from, std::uint32_t to) {
        std::array<std::size_t, max_fused> present{};
        std::size_t count = 0;
        for (std::size_t i = first; i < last; ++i) {
            skip_to(i, table, from);
            if (!members_[i].runs.empty() && members_[i].runs.front().table == &table) present[count++] = i;
        }
        if (count == 0) return;

        const std::uint32_t step = task_->block_rows_ != 0 ? task_->block_rows_ : table.size();
        const BlockPrefetcher prefetcher(table, task_->components_, step, count);
        for (std::uint32_t row = from; row < to;) {
            const std::uint32_t stop = std::min(to, (row / step + 1) * step);
            for (std::size_t turn = 0; turn < count && present[turn] < active_; ++turn) {
                prefetcher.fetch_share(turn, stop, std::min(to, stop + step));
                guarded(present[turn], [&] { run_block(present[turn], table, row, stop); });
            }
            row = stop;
        }
    }

    void skip_to(std::size_t i, const Table& table, std::uint32_t row) {
        std::span<const Run>& runs = members_[i].runs;
        const auto behind = [start = Place{table.id(), row}](const Run& run) {
            return Place{run.table->id(), run.end} <= start;
        };
        if (!runs.empty() && behind(runs.front())) runs = {std::ranges::partition_point(runs, behind), runs.end()};
    }

    void run_block(std::size_t i, const Table& table, std::uint32_t begin, std::uint32_t end) {
        for (std::span<const Run>& runs = members_[i].runs; !runs.empty(); runs = runs.subspan(1)) {
            const Run& run = runs.front();
            if (run.table != &table || run.begin >= end) return;
            const Run part{run.fields, run.entities, std::max(run.begin, begin), std::min(run.end, end), run.table};
            task_->started_[i]->call(members_[i].call, {&part, 1});
            if (run.end > end) return;
        }
    }

    const Task* task_;
    std::uint32_t slice_;
    std::size_t active_; // the systems from one that threw on are not
    std::array<Member, max_fused> members_;
};

Task::Task(std::vector<System*> systems) : systems_(std::move(systems)) {
    for (const System* system : systems_) {
        for (const ComponentUse& use : system->declared().components) {
            if (use.access == Access::None || use.query != system->rows() ||
                std::ranges::count(components_, use.component) != 0)
                continue;
            components_.push_back(use.component);
            row_bytes_ += use.component->info.size;
        }
    }
    started_.reserve(systems_.size());
}

bool Task::start_systems(const Pass& pass, Failure& failure) {
    started_.clear();
    rows_ = 0;
    for (System* system : systems_) {
        try {
            if (!system->start(pass)) continue;
        } catch (...) {
            failure = {system, std::current_exception()};
            break;
        }
        started_.push_back(system);
        if (system->rows()) rows_ = std::max(rows_, system->rows()->rows());
    }
    return !started_.empty();
}

bool Task::outgrows_cache(const Pass& pass) const {
    return started_.size() > 1 && (pass.runtime.grain == 0 || rows_ * row_bytes_ > fusion_threshold);
}

void Task::find_tables() {
    for (const System* system : started_)
        for (const Run& run : system->runs())
            if (tables_.empty() || tables_.back() != run.table) tables_.push_back(run.table);
    if (started_.size() > 1) {
        std::ranges::sort(tables_, {}, &Table::id);
        tables_.erase(std::ranges::unique(tables_).begin(), tables_.end());
    }
    rows_ = 0;
    for (const Table* table : tables_) rows_ += table->size();
}

bool Task::start(const Pass& pass, Failure& failure) {
    tables_.clear();
    if (!start_systems(pass, failure)) return false;
    plan_blocks(pass);
    return true;
}

void Task::plan_blocks(const Pass& pass) {
    block_rows_ = 0;
    if (outgrows_cache(pass)) {
        const std::size_t fitting = block_bytes / std::max<std::size_t>(row_bytes_, 1) / row_multiple * row_multiple;
        block_rows_ =
            pass.runtime.grain == 0 ? forced_block_rows : static_cast<std::uint32_t>(std::max(fitting, row_multiple));
    }
    if (started_.front()->splits_rows()) find_tables();
}

void Task::split(std::uint32_t slices) {
    slices_ = slices;
    for (System* system : started_) system->split(slices);
}

Failure Task::run_slice(const Pass& pass, unsigned thread, std::uint32_t slice, IdGate* gate) const {
    Slice part(*this, slice, gate);
    const std::size_t together = block_rows_ != 0 ? started_.size() : 1;
    for (std::size_t first = 0; first < part.active(); first += together) {
        const std::int64_t begin = pass.runtime.tracer ? now() : 0;
        const std::size_t rows = part.run(first, first + together);
        if (!pass.runtime.tracer) continue;
        std::string names;
        std::vector<std::string_view> fused;
        for (const System* system : std::span(started_).subspan(first, together)) {
            names += (names.empty() ? "" : " + ") + system->name();
            if (together > 1) fused.push_back(system->name());
        }
        try {
            pass.trace(names, thread, begin, rows, fused);
        } catch (...) {
            return part.failure ? part.failure : Failure{started_[first], std::current_exception()};
        }
    }
    return part.failure;
}

void Task::finish(const System* failed) {
    bool succeeded = true;
    auto started = started_.begin();
    for (const System* system : systems_) {
        succeeded = succeeded && system != failed;
        if (started != started_.end() && *started == system) (*started++)->finish(succeeded);
    }
}

Failure Task::run(const Pass& pass) {
    Failure failure;
    if (!start_systems(pass, failure)) return failure;
    if (outgrows_cache(pass)) {
        tables_.clear();
        plan_blocks(pass);
        split(1);
        if (Failure earlier = run_slice(pass, 0, 0, nullptr)) failure = std::move(earlier);
        finish(failure.system);
        return failure;
    }
    for (auto system = started_.begin(); system != started_.end(); ++system) {
        try {
            (*system)->run(pass);
        } catch (...) {
            std::for_each(system + 1, started_.end(), [](System* later) { later->finish(false); });
            return {*system, std::current_exception()};
        }
    }
    return failure;
}

} // namespace orrery::detail
