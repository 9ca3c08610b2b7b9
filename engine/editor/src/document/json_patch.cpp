#include "document/json_patch.hpp"

#include "document/json_spans.hpp"

#include <orrery/scene/json.hpp>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace orrery::editor {
namespace {

using reflect::Value;

constexpr std::size_t unmatched = SIZE_MAX;
/// With nothing to imitate, this many levels get a line an item: in a scene that is one component a line.
constexpr int usual_levels = 4;

bool has_line_end(std::string_view text) {
    return text.find_first_of("\r\n") != std::string_view::npos;
}

bool is_container(std::string_view text) {
    return text[0] == '[' || text[0] == '{';
}

/// How many levels of the value have their items on lines of their own.
int broken_levels(std::string_view text) {
    if (!is_container(text) || !has_line_end(text)) return 0;
    int inner = 0;
    for (const ItemSpan& item : container_span(text).items) inner = std::max(inner, broken_levels(item.value));
    return inner + 1;
}

const Value& item_of(const Value& container, std::size_t index) {
    return container.is_list() ? container.items()[index] : container.members()[index].value;
}

std::vector<std::size_t> match_members(const Value::Members& before, const Value::Members& after) {
    std::unordered_map<std::string_view, std::size_t> places;
    for (std::size_t i = 0; i < before.size(); ++i) places.emplace(before[i].key, i);
    std::vector<std::size_t> matches;
    for (const reflect::Member& member : after) {
        const auto found = places.find(member.key);
        matches.push_back(found == places.end() ? unmatched : found->second);
    }
    return matches;
}

std::vector<std::size_t> match_items(const Value::List& before, const Value::List& after) {
    std::vector<std::size_t> matches(after.size(), unmatched);
    std::vector<bool> taken(before.size());
    for (std::size_t i = 0; i < after.size(); ++i) {
        const auto found = std::ranges::lower_bound(before, after[i].origin(), {}, &Value::origin);
        const auto place = static_cast<std::size_t>(found - before.begin());
        if (found == before.end() || found->origin() != after[i].origin() || taken[place]) continue;
        matches[i] = place;
        taken[place] = true;
    }
    // A new object must not inherit the comments of one that was deleted.
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i)
        if (matches[i] == unmatched && !taken[i] && !after[i].is_object()) matches[i] = i;
    return matches;
}

class Patcher {
public:
    explicit Patcher(std::string_view text) {
        out_.reserve(text.size() + 256);
        if (const std::size_t end = text.find_first_of("\r\n"); end != std::string_view::npos)
            line_end_ = text.substr(end, text.substr(end).starts_with("\r\n") ? 2 : 1);
        const std::string_view root = root_span(text);
        if (root[0] != '{') return;
        const ContainerSpan top = container_span(root);
        if (top.items.empty()) return;
        compact_ = top.items[0].key.ends_with(':');
        const std::string_view lead = top.items[0].lead;
        const std::string_view indent = lead.substr(lead.find_last_not_of(" \t") + 1);
        if (has_line_end(lead) && !indent.empty()) indent_ = indent;
    }

    std::string run(std::string_view text, const Value& before, const Value& after) && {
        const std::string_view root = root_span(text);
        const auto start = static_cast<std::size_t>(root.begin() - text.begin());
        out_ += text.substr(0, start);
        write(root, before, after, 0, true);
        out_ += text.substr(start + root.size());
        return std::move(out_);
    }

private:
    void write(std::string_view text, const Value& before, const Value& after, int depth, bool on_own_line) {
        if (before == after) {
            out_ += text;
        } else if (before.kind() != after.kind() || !is_container(text) ||
                   text.find_first_not_of(" \t\r\n", 1) + 1 == text.size()) {
            write_new(after, on_own_line ? usual_levels - depth : 0);
        } else {
            write_items(text, before, after, depth);
        }
    }

    void write_items(std::string_view text, const Value& before, const Value& after, int depth) {
        const ContainerSpan old = container_span(text);
        const std::vector<std::size_t> matches = after.is_list() ? match_items(before.items(), after.items())
                                                                 : match_members(before.members(), after.members());
        const std::string first_gap = old.items.empty() ? "" : gap_like(old.items.front().lead);
        const std::string gap = old.items.size() > 1      ? gap_like(old.items.back().lead)
                                : has_line_end(first_gap) ? first_gap
                                : compact_                ? ""
                                                          : " ";
        const bool ends_in_comma = !old.items.empty() && old.items.back().has_comma;
        std::optional<int> levels;

        out_ += text.front();
        if (old.items.empty()) out_ += old.close;
        for (std::size_t i = 0; i < matches.size(); ++i) {
            const bool needs_comma = i + 1 < matches.size() || ends_in_comma;
            if (matches[i] == unmatched) {
                write_gap(i == 0 ? first_gap : gap);
                if (after.is_object()) out_.append(to_json(after.members()[i].key)).append(compact_ ? ":" : ": ");
                if (!levels) levels = levels_among(old, depth + 1, has_line_end(gap));
                write_new(item_of(after, i), *levels);
                if (needs_comma) out_ += ',';
                continue;
            }
            const ItemSpan& item = old.items[matches[i]];
            const bool lead_fits = item.lead.contains('/') || (i == 0) == (matches[i] == 0);
            write_gap(lead_fits ? item.lead : std::string_view(i == 0 ? first_gap : gap));
            out_ += item.key;
            write(item.value, item_of(before, matches[i]), item_of(after, i), depth + 1, has_line_end(item.lead));
            if (needs_comma || item.before_comma.contains('/')) out_ += item.before_comma;
            if (needs_comma) out_ += ',';
            out_ += item.remark;
            line_must_end_ = !item.remark.empty();
        }
        if (!old.items.empty() && (!matches.empty() || old.close.contains('/'))) write_gap(old.close);
        out_ += text.back();
    }

    static int levels_among(const ContainerSpan& neighbours, int depth, bool on_own_lines) {
        if (!on_own_lines) return 0;
        const auto model = std::ranges::find_last_if(
            neighbours.items, [](const ItemSpan& item) { return item.value[0] == '{' && item.value.size() > 2; });
        if (model.empty()) return usual_levels - depth;
        const int levels = broken_levels(model.front().value);
        return levels == 0 ? 0 : std::max(levels, usual_levels - depth);
    }

    /// The spacing of a lead, without its comments and blank lines.
    std::string gap_like(std::string_view lead) const {
        const std::string_view last_line = lead.substr(lead.find_last_of("\r\n") + 1);
        const std::string_view indent = last_line.substr(0, last_line.find_first_not_of(" \t"));
        return std::string(has_line_end(lead) ? line_end_ : "").append(indent);
    }

    void write_gap(std::string_view gap) {
        const std::size_t first = gap.find_first_not_of(" \t");
        if (std::exchange(line_must_end_, false) && (first == gap.npos || !has_line_end(gap.substr(first, 1))))
            out_ += line_end_;
        out_ += gap;
    }

    void write_new(const Value& value, int levels) {
        const std::string text = to_json(value, std::max(levels, 0));
        std::string margin;
        if (text.contains('\n')) {
            const std::size_t line = out_.find_last_of("\r\n") + 1;
            margin = out_.substr(line, out_.find_first_not_of(" \t", line) - line);
        }
        bool quoted = false;
        for (std::size_t i = 0; i < text.size(); ++i) {
            const char c = text[i];
            if (c == '\n') {
                out_.append(line_end_).append(margin);
                for (; text[i + 1] == ' '; i += 2) out_ += indent_;
            } else if (c != ' ' || quoted || !compact_) {
                out_ += c;
                if (c == '\\') out_ += text[++i];
                quoted = quoted != (c == '"');
            }
        }
    }

    std::string out_;
    std::string_view line_end_ = "\n";
    std::string_view indent_ = "  ";
    /// Whether the file has no space after its colons.
    bool compact_ = false;
    /// Whether a comment was just written, which would swallow anything more on its line.
    bool line_must_end_ = false;
};

} // namespace

std::string patch_json(std::string_view text, const Value& before, const Value& after) {
    return Patcher(text).run(text, before, after);
}

} // namespace orrery::editor
