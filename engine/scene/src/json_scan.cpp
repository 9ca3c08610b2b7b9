// simdjson says that a text is wrong but not where or why. This does, and it runs only when there is something to say.
#include "json_text.hpp"

#include <orrery/reflect/look_alike.hpp>
#include <orrery/reflect/text.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/text_file.hpp>

#include <charconv>

namespace orrery::json {
namespace {

using namespace std::string_view_literals;

// Each step returns false once it has recorded a fault, or has enough offsets.
class Scanner {
public:
    Scanner(std::string_view text, std::vector<std::size_t>& offsets, std::size_t enough)
        : text_(text), offsets_(offsets), enough_(enough) {}

    std::optional<Fault> run() {
        skip_space();
        if (at_ == text_.size()) return Fault{0, "the file is empty; expected JSON"};
        if (value(0) && (skip_space(), at_ != text_.size())) expected("the end of the file");
        return fault_;
    }

private:
    char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    bool take(char c) { return peek() == c && (++at_, true); }
    void skip_space() {
        while (" \t\r\n"sv.contains(peek())) ++at_;
    }
    std::string_view word() const {
        const std::string_view rest = text_.substr(at_);
        return rest.substr(0, std::max<std::size_t>(rest.find_first_of(" \t\r\n,:[]{}\""), 1));
    }

    bool fail(std::size_t offset, std::string message) {
        fault_ = Fault{offset, std::move(message)};
        return false;
    }

    bool follows_decimal_comma() const {
        const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
        return at_ >= 2 && is_digit(text_[at_ - 2]) && text_[at_ - 1] == ',' && is_digit(peek());
    }

    bool expected(std::string_view what) {
        const std::string_view found = word();
        std::string text = found.empty() ? "the end of the file" : found == "\"" ? "text" : reflect::quote(found);
        if (const std::string impostor = reflect::first_impostor(found); !impostor.empty())
            text += ", which has " + impostor;
        if (found.starts_with('\'') || found.starts_with("“") || found.starts_with("„"))
            text += "; text needs straight double quotes";
        else if (follows_decimal_comma())
            text += "; a fraction is written with a point, as in 1.5";
        return fail(at_, "expected " + std::string(what) + ", found " + text);
    }

    bool value(int depth) {
        if (offsets_.size() >= enough_) return false;
        skip_space();
        offsets_.push_back(at_);
        if (peek() == '"') return string();
        if (peek() != '{' && peek() != '[') return scalar();
        const bool is_object = text_[at_++] == '{';
        skip_space();
        if (take(is_object ? '}' : ']')) return true;
        // simdjson lets an empty one pass. That is reported later, and what follows it needs its places too.
        if (depth == max_json_depth) return fail(offsets_.back(), "the JSON is nested deeper than the limit of 256");
        do {
            if ((is_object && !key()) || !value(depth + 1)) return false;
            skip_space();
        } while (take(','));
        return take(is_object ? '}' : ']') || expected(is_object ? "',' or '}'" : "',' or ']'");
    }

    bool key() {
        skip_space();
        offsets_.push_back(at_);
        if (peek() != '"') return expected("a key in double quotes");
        if (!string()) return false;
        skip_space();
        return take(':') || expected("':' after the key");
    }

    bool scalar() {
        const std::string_view token = word();
        if (token == "true" || token == "false" || token == "null") return at_ += token.size(), true;
        const std::string_view bare = token.substr(token.starts_with('-') || token.starts_with('+'));
        if (bare == "NaN" || bare == "nan" || bare == "Infinity" || bare == "inf") return expected("a finite number");
        if (!"+-.0123456789"sv.contains(peek())) return expected("a value");

        const std::size_t start = at_;
        const auto digits = [&] {
            const std::size_t first = at_;
            while (peek() >= '0' && peek() <= '9') ++at_;
            return at_ != first;
        };
        take('-');
        bool tiny = peek() == '0';
        bool valid = (take('0') || digits()) && (!take('.') || digits());
        if (valid && (take('e') || take('E'))) {
            tiny = !take('+') && take('-');
            valid = digits();
        }
        if (!valid || at_ != start + token.size()) return at_ = start, expected("a number such as 12, -0.5 or 1e3");
        double number = 0;
        if (std::from_chars(token.data(), token.data() + token.size(), number).ec != std::errc() && !tiny)
            return fail(start, "the number " + reflect::quote(token) + " is too large to be finite");
        return true;
    }

    bool string() {
        const std::size_t start = at_++;
        while (!take('"')) {
            if (at_ == text_.size() || peek() == '\n' || peek() == '\r')
                return fail(start, "this text has no closing quote on its line" + impostor_on_line(text_, start));
            if (peek() == '\\') {
                if (!escape()) return false;
                continue;
            }
            const std::size_t length = reflect::utf8_length(text_.substr(at_));
            if (length == 0) return fail(at_, "the text is not valid UTF-8; save the file as UTF-8");
            if (static_cast<unsigned char>(peek()) < ' ')
                return fail(at_, "the control character " + reflect::quote(text_.substr(at_, 1)) + " must be escaped");
            at_ += length;
        }
        return true;
    }

    bool escape() {
        const std::size_t start = at_++;
        if (R"("\/bfnrt)"sv.contains(peek())) return ++at_, true;
        const auto code = code_unit();
        if (!code) return fail(start, R"(unknown escape; write a backslash as \\, or use / in a path)");
        if (*code < 0xD800 || *code >= 0xE000) return true;
        if (*code < 0xDC00 && take('\\') && code_unit().value_or(0) >> 10 == 0xDC00 >> 10) return true;
        return fail(start, "this escape is half of a surrogate pair");
    }

    std::optional<unsigned> code_unit() {
        if (!take('u') || text_.size() - at_ < 4) return {};
        unsigned code = 0;
        const char* const digits = text_.data() + at_;
        at_ += 4;
        return std::from_chars(digits, digits + 4, code, 16).ptr == digits + 4 ? std::optional(code) : std::nullopt;
    }

    std::string_view text_;
    std::vector<std::size_t>& offsets_;
    std::size_t enough_;
    std::size_t at_ = 0;
    std::optional<Fault> fault_;
};

} // namespace

std::optional<Fault> scan(std::string_view text, std::vector<std::size_t>& offsets, std::size_t enough) {
    return Scanner(text, offsets, enough).run();
}

} // namespace orrery::json
