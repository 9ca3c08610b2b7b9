#include "meter.hpp"

#include <orrery/reflect/text.hpp>

#include <algorithm>
#include <format>
#include <map>
#include <utility>
#include <vector>

namespace orrery::scripting::lua {
namespace {

bool in_word(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Words, texts and single signs. Comments and space are passed over.
class Tokens {
public:
    explicit Tokens(std::string_view source) : source_(source) {}

    /// Empty at the end.
    std::string_view next() {
        for (;;) {
            at_ = std::min(source_.find_first_not_of(" \t\r\n\v\f", at_), source_.size());
            if (!source_.substr(at_).starts_with("--")) break;
            at_ += 2;
            if (!skip_long_bracket()) at_ = source_.find_first_of("\r\n", at_);
        }
        const std::size_t begin = at_;
        if (at_ < source_.size() && !skip_long_bracket()) skip_token();
        return source_.substr(begin, at_ - begin);
    }
    std::size_t end() const { return at_; }

private:
    void skip_token() {
        const char first = source_[at_++];
        if (first == '"' || first == '\'') {
            while (at_ < source_.size() && source_[at_] != first) at_ += source_[at_] == '\\' ? 2 : 1;
            at_ = std::min(at_ + 1, source_.size());
        } else if (in_word(first)) {
            while (at_ < source_.size() && in_word(source_[at_])) ++at_;
        }
    }

    bool skip_long_bracket() {
        if (!source_.substr(at_).starts_with('[')) return false;
        const std::size_t second = source_.find_first_not_of('=', at_ + 1);
        if (second == std::string_view::npos || source_[second] != '[') return false;
        const std::string closing = ']' + std::string(second - at_ - 1, '=') + ']';
        const std::size_t found = source_.find(closing, second + 1);
        at_ = found == std::string_view::npos ? source_.size() : found + closing.size();
        return true;
    }

    std::string_view source_;
    std::size_t at_ = 0;
};

/// Where to count, and whose tokens.
struct Toll {
    std::size_t offset;
    std::size_t body;
};

struct Survey {
    std::vector<Toll> tolls;
    /// The tokens of each body, less those of the bodies within it. The first is the script's own.
    std::vector<std::size_t> lengths{0};
    /// As `function NAME(`, in no block.
    std::vector<std::string_view> top_functions;
};

Survey survey(std::string_view source, const Names& uncounted) {
    Survey found;
    std::vector<std::size_t> open{0};
    const auto open_body = [&](std::size_t offset) {
        open.push_back(found.lengths.size());
        found.lengths.push_back(0);
        found.tolls.push_back({offset, open.back()});
    };
    Tokens tokens(source);
    for (std::string_view token; !(token = tokens.next()).empty();) {
        ++found.lengths[open.back()];
        if (token == "function") {
            const std::string_view name = tokens.next();
            token = name == "(" ? name : tokens.next();
            const bool is_top = open.size() == 1 && name != "(" && token == "(";
            if (is_top) found.top_functions.push_back(name);
            while (!token.empty() && token != ")") token = tokens.next();
            open_body(tokens.end());
            if (is_top && uncounted.contains(name)) found.tolls.pop_back();
        } else if (token == "do" || token == "repeat") {
            open_body(tokens.end());
        } else if (token == "if") {
            open.push_back(open.back());
        } else if (token == "goto") {
            found.tolls.push_back({tokens.end() - token.size(), open.back()});
        } else if ((token == "end" || token == "until") && open.size() > 1) {
            open.pop_back();
        }
    }
    return found;
}

/// Those that the script names, and always with a dot after.
std::set<std::string_view> only_indexed(std::string_view source, const Names& libraries) {
    std::set<std::string_view> indexed, others;
    Tokens tokens(source);
    for (std::string_view token = tokens.next(), next; !token.empty(); token = next) {
        next = tokens.next();
        if (token == "_ENV" || token == "_G" || token == "global") return {};
        if (libraries.contains(token)) (next == "." ? indexed : others).insert(token);
    }
    for (const std::string_view name : others) indexed.erase(name);
    return indexed;
}

} // namespace

Names words_in(std::string_view source) {
    Names words;
    Tokens tokens(source);
    for (std::string_view token; !(token = tokens.next()).empty();)
        if (in_word(token[0]) && !words.contains(token)) words.emplace(token);
    return words;
}

Names entry_points(std::string_view source) {
    std::map<std::string_view, int> uses;
    Tokens tokens(source);
    for (std::string_view token; !(token = tokens.next()).empty();) ++uses[token];
    Names found;
    if (uses.contains("_G") || uses.contains("_ENV")) return found;
    for (const std::string_view name : survey(source, {}).top_functions)
        if (uses[name] == 1) found.emplace(name);
    return found;
}

std::vector<std::string_view> local_among(std::string_view source, const Names& entry_points) {
    std::vector<std::string_view> found;
    Tokens tokens(source);
    std::string_view first, second;
    for (std::string_view token; !(token = tokens.next()).empty(); first = std::exchange(second, token))
        if (first == "local" && second == "function" && entry_points.contains(token)) found.push_back(token);
    return found;
}

std::vector<std::string_view> required_in(std::string_view source) {
    std::vector<std::string_view> found;
    Tokens tokens(source);
    for (std::string_view before, token; !(token = tokens.next()).empty(); before = token) {
        if (token != "require" || before == "." || before == ":") continue;
        Tokens ahead = tokens;
        std::string_view text = ahead.next();
        if (text == "(") {
            text = ahead.next();
            if (ahead.next() != ")") continue;
        }
        if ((text.starts_with('"') || text.starts_with('\'')) && !text.contains('\\'))
            found.push_back(text.substr(1, text.size() - 2));
    }
    return found;
}

std::string_view stray_byte_in(std::string_view source) {
    Tokens tokens(source);
    for (std::string_view token; !(token = tokens.next()).empty();)
        for (std::size_t length = 0; !token.empty(); token.remove_prefix(length))
            if (length = reflect::utf8_length(token); length == 0) return token.substr(0, 1);
    return {};
}

std::string metered(std::string_view source, const Names& libraries, const Names& entry_points) {
    // A name that is nowhere in the script is out of its reach.
    std::string count = "count_0";
    for (std::uint64_t state = 1; source.contains(count); count = std::format("count_{:x}", state))
        state = state * 6364136223846793005 + source.size() + 1;

    const Survey found = survey(source, entry_points);
    std::string out = std::format("local {0}, {0}_refill, {0}_globals = 0, ...; ", count);
    for (const std::string_view name : only_indexed(source, libraries))
        std::format_to(std::back_inserter(out), "local {1} = {0}_globals.{1}; ", count, name);
    out += "return function(_ENV, ...) ";
    std::size_t copied = 0;
    for (const auto& [offset, body] : found.tolls) {
        out.append(source.substr(copied, offset - copied));
        copied = offset;
        // An instruction is about two tokens, and the counting has its own.
        std::format_to(std::back_inserter(out), ";{0}={0}-{1} if {0}<0 then {0}={0}_refill({0}) end;", count,
                       found.lengths[body] / 2 + 5);
    }
    return out.append(source.substr(copied)).append("\nend");
}

} // namespace orrery::scripting::lua
