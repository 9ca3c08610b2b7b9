#include "explain/trail.hpp"

#include "explain/field_changes.hpp"

#include <orrery/reflect/hash.hpp>
#include <orrery/reflect/type.hpp>

#include <algorithm>
#include <ranges>

namespace orrery::replay {
namespace {

constexpr std::uint64_t all_fields = ~std::uint64_t{0};
/// Stands for the fields past the others' bits, and for a value that has none. The top bit is for being there at all.
constexpr std::size_t other_fields = 62;

} // namespace

Trail::Trail(ComponentId component, const reflect::Type* type, std::optional<std::size_t> plain_size, std::size_t depth)
    : component_(component), type_(type), plain_size_(plain_size), depth_(depth) {}

std::uint64_t Trail::hash_of(const void* value) const {
    if (type_) return reflect::hash(*type_, value);
    reflect::Hasher bytes;
    bytes.add_text({static_cast<const char*>(value), plain_size_.value_or(0)});
    return bytes.value();
}

std::uint64_t Trail::differing_fields(const Held& a, const Held& b) const {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; a.copy && b.copy && i < type_->fields.size(); ++i) {
        const reflect::Field& field = type_->fields[i];
        if (field.is_state() && differs(field, a.copy->data(), b.copy->data()))
            bits |= std::uint64_t{1} << std::min(i, other_fields);
    }
    return bits != 0 ? bits : std::uint64_t{1} << other_fields;
}

void Trail::note(const void* value, const SharedCause& cause, bool handed) {
    using enum Change::Kind;
    const std::shared_ptr<const Held> before = entries_.empty() ? nullptr : entries_.back().after;
    if (!value) {
        if (before) append({Removed, cause, before, nullptr, all_fields});
        return;
    }
    const std::uint64_t hash = hash_of(value);
    if (before && before->hash == hash) {
        if (handed && entries_.back().cause != cause) handed_ = cause;
        return;
    }
    const auto after = std::make_shared<Held>(hash);
    if (type_ && type_->lifecycle.copy) after->copy.emplace(*type_, value);
    if (!before) {
        const bool found = cause->kind == Cause::Kind::Restore || cause->kind == Cause::Kind::Earlier;
        append({found ? Found : Added, cause, nullptr, after, all_fields});
    } else if (Entry& last = entries_.back(); last.cause == cause && (!last.before || last.before->hash != hash)) {
        if (last.before) last.fields = differing_fields(*last.before, *after);
        last.after = after;
    } else {
        append({Changed, cause, before, after, differing_fields(*before, *after)});
    }
}

void Trail::append(Entry entry) {
    handed_.reset();
    entries_.push_back(std::move(entry));
    std::uint64_t since = 0;
    for (std::size_t i = entries_.size(), age = 0; i-- > 0; ++age) {
        const std::uint64_t fields = entries_[i].fields;
        if (age >= depth_ && (fields & ~since) == 0) {
            if (i != 0) entries_[i - 1].gap |= fields | entries_[i].gap;
            entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(i));
        }
        since |= fields;
    }
}

bool Trail::rewind(std::uint64_t frame, const void* value) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.cause->frame > frame; });
    // What was let go because of a change that is now undone may be some field's last, and then no older one is.
    auto oldest = entries_.rbegin();
    for (std::uint64_t since = 0; oldest != entries_.rend() && (oldest->gap & ~since) == 0; ++oldest)
        since |= oldest->fields;
    entries_.erase(entries_.begin(), oldest.base());
    if (handed_ && handed_->frame > frame) handed_.reset();
    if (value ? !present() || entries_.back().after->hash != hash_of(value) : present()) entries_.clear();
    return !entries_.empty();
}

ComponentHistory Trail::history(const EntityLabel& label) const {
    ComponentHistory history{.present = present(), .compared = type_ || plain_size_};
    if (const Held& last = *(present() ? entries_.back().after : entries_.back().before); last.copy)
        history.value = shown_value(*last.copy, label);
    if (handed_) history.handed = *handed_;
    for (const Entry& entry : std::views::reverse(entries_)) {
        Change& change = history.changes.emplace_back(entry.kind, *entry.cause);
        change.gap_follows = entry.gap != 0;
        if (entry.kind == Change::Kind::Changed && entry.before->copy && entry.after->copy)
            change.fields = field_changes(*entry.before->copy, *entry.after->copy, label);
    }
    return history;
}

} // namespace orrery::replay
