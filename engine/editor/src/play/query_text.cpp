#include "play/query_text.hpp"

#include <orrery/app/app.hpp>
#include <orrery/ecs/dynamic_query.hpp>
#include <orrery/reflect/text.hpp>

#include <algorithm>

namespace orrery::editor {
namespace {

constexpr std::string_view query_blanks = " \t\r\n";
constexpr std::string_view name_enders = " \t\r\n,!?[]|\"";

class QueryParser {
public:
    QueryParser(const App& app, std::string_view text) : app_(app), text_(text) {}

    /// Throws QueryError.
    std::vector<QueryTerm> parse() {
        if (at_end()) return {};
        do term();
        while (take(","));
        if (!at_end()) fail_here("expected a comma");
        return std::move(terms_);
    }

private:
    void term() {
        const bool shown = !take("[") || access() != "none";
        const Presence presence = take("!") ? Presence::Excluded : take("?") ? Presence::Optional : Presence::Required;
        add(presence, shown && presence != Presence::Excluded);
        while (take("||")) {
            if (presence != Presence::Required) fail(place_ - 2, place_, "a term with ! or ? cannot have alternatives");
            terms_.back().presence = Presence::AnyOf;
            add(Presence::AnyOf, shown);
            terms_.back().alternative = true;
        }
    }

    std::string_view access() {
        const std::string_view given = word();
        if (given != "in" && given != "out" && given != "inout" && given != "none")
            fail(place_ - given.size(), place_, "expected in, out, inout or none");
        if (!take("]")) fail_here("expected ]");
        return given;
    }

    void add(Presence presence, bool shown) {
        at_end();
        const std::size_t begin = place_;
        const std::string_view name = take("\"") ? quoted(begin) : word();
        if (place_ == begin) fail_here("expected the name of a component");
        const std::optional<ComponentView> component = ComponentView::find(app_, name);
        if (!component) {
            const std::vector<ComponentView> all = ComponentView::all(app_);
            std::vector<std::string_view> keys;
            keys.reserve(all.size());
            for (const ComponentView& each : all) keys.push_back(each.key);
            fail(begin, place_, "there is no component " + reflect::quote(name) + reflect::suggestion(name, keys),
                 true);
        }
        if (std::ranges::any_of(terms_, [&](const QueryTerm& other) { return other.component.id == component->id; }))
            fail(begin, place_, reflect::quote(name) + " is in the query already");
        terms_.push_back({*component, presence, shown});
    }

    std::string_view word() {
        at_end();
        const std::size_t end = std::min(text_.find_first_of(name_enders, place_), text_.size());
        const std::size_t begin = std::exchange(place_, end);
        return text_.substr(begin, end - begin);
    }

    std::string_view quoted(std::size_t begin) {
        const std::size_t end = text_.find('"', place_);
        if (end == std::string_view::npos) fail(begin, text_.size(), "this quote is not closed");
        place_ = end + 1;
        return text_.substr(begin + 1, end - begin - 1);
    }

    /// It passes over blanks.
    bool at_end() {
        place_ = std::min(text_.find_first_not_of(query_blanks, place_), text_.size());
        return place_ == text_.size();
    }

    bool take(std::string_view token) {
        if (at_end() || !text_.substr(place_).starts_with(token)) return false;
        place_ += token.size();
        return true;
    }

    [[noreturn]] void fail_here(std::string message) {
        const std::size_t length = at_end() ? 0 : std::max<std::size_t>(reflect::utf8_length(text_.substr(place_)), 1);
        fail(place_, place_ + length, std::move(message));
    }

    [[noreturn]] void fail(std::size_t begin, std::size_t end, std::string message, bool unknown_name = false) const {
        const auto before = std::ranges::count_if(text_.substr(0, begin), [](char c) { return (c & 0xC0) != 0x80; });
        throw QueryError{begin, end, static_cast<std::size_t>(before) + 1, std::move(message), unknown_name};
    }

    const App& app_;
    std::string_view text_;
    std::size_t place_ = 0;
    std::vector<QueryTerm> terms_;
};

} // namespace

std::expected<std::vector<QueryTerm>, QueryError> parse_query(const App& app, std::string_view text) {
    try {
        return QueryParser(app, text).parse();
    } catch (QueryError& error) {
        return std::unexpected(std::move(error));
    }
}

std::vector<Entity> query_matches(World& world, std::span<const QueryTerm> terms) {
    if (terms.empty()) return {};
    // A DynamicQuery would make one group of `a || b, c || d`, so the groups are put to each entity here.
    std::vector<DynamicTerm> plain;
    std::vector<std::vector<const ComponentView*>> groups;
    for (const QueryTerm& term : terms) {
        if (term.presence != Presence::AnyOf) {
            plain.push_back({term.component.id, term.presence, Access::None});
            continue;
        }
        if (!term.alternative) groups.emplace_back();
        groups.back().push_back(&term.component);
    }
    std::vector<Entity> found = DynamicQuery(world, plain).entities();
    for (const auto& group : groups)
        std::erase_if(found, [&](Entity entity) {
            return std::ranges::none_of(group, [&](const ComponentView* each) { return each->in(world, entity); });
        });
    return found;
}

QueryCompletions complete_query(const App& app, std::string_view text) {
    QueryCompletions completions{text.find_last_of(name_enders) + 1};
    const std::string_view typed = text.substr(completions.begin);
    const bool in_brackets = text.rfind('[') + 1 > text.rfind(']') + 1;
    if (typed.empty() || in_brackets) return completions;
    std::vector<std::string> keys;
    for (ComponentView& component : ComponentView::all(app))
        if (component.key != typed && component.key.contains(typed)) keys.push_back(std::move(component.key));
    std::ranges::sort(keys, {}, [&](const std::string& key) { return std::pair(!key.starts_with(typed), key); });
    for (const std::string& key : keys) completions.names.push_back(query_spelling(key));
    return completions;
}

std::string query_spelling(std::string_view key) {
    return key.find_first_of(name_enders) == std::string_view::npos ? std::string(key) : '"' + std::string(key) + '"';
}

} // namespace orrery::editor
