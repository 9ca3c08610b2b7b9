#include "editing/tree_rows.hpp"

#include "document/preview.hpp"
#include "editing/words.hpp"
#include "play/play_session.hpp"

#include <algorithm>

namespace orrery::editor {
namespace {

/// Appends the children, or with a null parent the roots, in their order.
void append_children(Context& context, Handle parent, std::vector<Handle>& out) {
    const World& world = context.app().world();
    if (context.play().app()) {
        if (parent)
            for (const Entity child : world.children(context.entity_of(parent)))
                out.push_back(context.handle_of(child));
        else
            for (const Entity entity : world.entities())
                if (!world.parent(entity)) out.push_back(context.handle_of(entity));
        return;
    }
    if (parent.part == 0)
        for (const NodeId child : context.document().children(parent.node)) out.push_back({child});
    const Instance& preview = context.preview().instance();
    if (preview.parts(parent.node).empty()) return;
    for (const Entity child : world.children(preview.entity_of(parent)))
        if (const Handle part = preview.handle_of(child); part.part != 0) out.push_back(part);
}

bool answers_to(Context& context, Handle handle, std::string_view search, std::string& text) {
    const World& world = context.app().world();
    const Entity entity = context.entity_of(handle);
    text = entity ? world.name(entity) : std::string_view();
    const Node* const node = handle.is_node() ? context.document().find(handle.node) : nullptr;
    if (node && !context.has_game() && !is_prefab_copy(*node)) {
        if (node->components().is_object())
            for (const reflect::Member& component : node->components().members())
                text.append(" ").append(component.key);
    } else {
        for (const ComponentId id : world.components_of(entity))
            if (const ComponentEntry* entry = context.app().catalog().find(id)) text.append(" ").append(entry->key);
    }
    return matches_search(text, search);
}

} // namespace

void TreeRows::update(Context& context, std::string_view search) {
    const bool is_live = context.play().app() != nullptr;
    // Without a search, only a prefab's parts can change with a field, and then the number of entities nearly always
    // does.
    const std::array<std::uint64_t, 4> now{context.app_generation(), context.document().outline_revision(),
                                           context.app().world().size(),
                                           is_live || !search.empty() ? context.revision() : 0};
    const auto start = std::chrono::steady_clock::now();
    const bool may_wait = start < not_before_ && now[0] == listed_at_[0] && now[1] == listed_at_[1] &&
                          (context.play().running() || context.document().in_step());
    if (!stale_ && search == search_ && (now == listed_at_ || may_wait)) return;
    stale_ = false;
    search_ = search;
    listed_at_ = now;
    list(context);
    if (!search_.empty()) keep_matches(context);
    // A world that changes with every frame gets a twentieth of the time at most.
    not_before_ = start + 20 * (std::chrono::steady_clock::now() - start);
}

void TreeRows::list(Context& context) {
    rows_.clear();
    std::vector<Handle> children;
    std::vector<Row> waiting;
    const auto push_children = [&](std::uint32_t depth) {
        for (auto child = children.rbegin(); child != children.rend(); ++child) waiting.push_back({*child, depth});
    };
    append_children(context, {}, children);
    push_children(0);
    while (!waiting.empty()) {
        Row& row = rows_.emplace_back(waiting.back());
        waiting.pop_back();
        children.clear();
        append_children(context, row.handle, children);
        row.has_children = !children.empty();
        // What a prefab or the game brings starts folded.
        row.open = row.has_children && (!search_.empty() || is_open(row.handle, children.back().is_node()));
        if (row.open) push_children(row.depth + 1);
    }
}

void TreeRows::keep_matches(Context& context) {
    std::vector<Row> kept;
    std::string text;
    // Backwards, the first row that is less deep than the last one kept is that one's parent.
    std::uint32_t below = 0;
    for (auto row = rows_.rbegin(); row != rows_.rend(); ++row) {
        row->matches = answers_to(context, row->handle, search_, text);
        row->has_children = row->open = row->depth < below;
        if (!row->matches && !row->open) continue;
        below = row->depth;
        kept.push_back(*row);
    }
    rows_.assign(kept.rbegin(), kept.rend());
}

bool TreeRows::is_open(Handle handle, bool by_default) const {
    return by_default ? !closed_.contains(handle) : opened_.contains(handle);
}

std::size_t TreeRows::place_of(Handle handle) const {
    return static_cast<std::size_t>(std::ranges::find(rows_, handle, &Row::handle) - rows_.begin());
}

void TreeRows::set_open(Handle handle, bool open) {
    (open ? closed_ : opened_).erase(handle);
    stale_ = (open ? opened_ : closed_).insert(handle).second || stale_;
}

void TreeRows::reveal(Context& context, Handle handle) {
    const World& world = context.app().world();
    const Entity entity = context.entity_of(handle);
    if (!entity || place_of(handle) != rows_.size()) return;
    for (Entity above = world.parent(entity); above; above = world.parent(above))
        set_open(context.handle_of(above), true);
}

} // namespace orrery::editor
