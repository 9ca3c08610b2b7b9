#include "tokens.hpp"

#include <algorithm>

namespace orrery::scripting::js {
namespace {

using Kind = Token::Kind;

// Code that is pasted from a web page has these.
constexpr std::string_view no_break_space = "\u00A0";

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool in_word(char c) {
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$' || (c & 0x80) != 0;
}

class Tokenizer {
public:
    explicit Tokenizer(std::string_view source) : source_(source) { tokens_.push_back({.text = source.substr(0, 0)}); }

    std::vector<Token> run() && {
        for (skip_blanks(); at_ < source_.size(); skip_blanks()) read();
        add(Kind::End, at_);
        for (const std::size_t unclosed : open_) tokens_[unclosed].partner = tokens_.size() - 1;
        return std::move(tokens_);
    }

private:
    std::string_view rest() const { return source_.substr(at_); }

    void move_to(std::size_t end) {
        end = std::min(end, source_.size());
        line_ += static_cast<std::uint32_t>(std::count(source_.begin() + at_, source_.begin() + end, '\n'));
        at_ = end;
    }

    void add(Kind kind, std::size_t end) {
        tokens_.push_back({kind, source_.substr(at_, end - at_), line_, static_cast<std::uint32_t>(open_.size())});
        move_to(end);
    }

    void skip_blanks() {
        while (at_ < source_.size()) {
            if (static_cast<unsigned char>(source_[at_]) <= ' ')
                move_to(at_ + 1);
            else if (rest().starts_with(no_break_space))
                move_to(at_ + 2);
            else if (rest().starts_with("//"))
                move_to(source_.find_first_of("\r\n", at_));
            else if (rest().starts_with("/*"))
                move_to(std::min(source_.find("*/", at_ + 2), source_.size()) + 2);
            else
                return;
        }
    }

    void read() {
        const char first = source_[at_];
        if (in_word(first) || first == '#') {
            std::size_t end = at_ + 1;
            while (end < source_.size() && (in_word(source_[end]) || (is_digit(first) && source_[end] == '.')) &&
                   !source_.substr(end).starts_with(no_break_space))
                ++end;
            const bool property = first == '#' || tokens_.back().is(".");
            add(is_digit(first) ? Kind::Literal : property ? Kind::Property : Kind::Word, end);
        } else if (first == '"' || first == '\'') {
            add(Kind::String, end_of_quoted(first));
        } else if (first == '`' || (first == '}' && !open_.empty() && tokens_[open_.back()].is("${"))) {
            read_template();
        } else if (first == '/' && expects_operand()) {
            add(Kind::Literal, end_of_quoted('/'));
        } else {
            read_mark();
        }
    }

    std::size_t end_of_quoted(char quote) const {
        bool in_class = false;
        std::size_t end = at_ + 1;
        for (; end < source_.size() && source_[end] != '\n' && (source_[end] != quote || in_class); ++end) {
            if (source_[end] == '\\')
                end += source_.substr(end + 1).starts_with("\r\n") ? 2 : 1;
            else if (quote == '/' && (source_[end] == '[' || source_[end] == ']'))
                in_class = source_[end] == '[';
        }
        return std::min(end + 1, source_.size());
    }

    void read_template() {
        if (source_[at_] == '}') open_.pop_back();
        std::size_t end = at_ + 1;
        while (end < source_.size() && source_[end] != '`' && !source_.substr(end).starts_with("${"))
            end += source_[end] == '\\' ? 2 : 1;
        if (end >= source_.size() || source_[end] == '`') return add(Kind::Literal, std::min(end + 1, source_.size()));
        add(Kind::Literal, end);
        add(Kind::Mark, end + 2);
        open_.push_back(tokens_.size() - 1);
    }

    void read_mark() {
        std::size_t size = 1;
        for (const std::string_view mark :
             {"===", "!==", "...", "?\?=", "||=", "==", "!=", "<=", ">=", "=>", "++", "--"})
            if (rest().starts_with(mark)) size = std::max(size, mark.size());
        const char mark = source_[at_];
        const bool closes = std::string_view(")]}").contains(mark) && !open_.empty();
        const std::size_t opener = closes ? open_.back() : 0;
        if (closes) {
            tokens_[opener].partner = tokens_.size();
            open_.pop_back();
        }
        add(Kind::Mark, at_ + size);
        tokens_.back().partner = opener;
        if (std::string_view("([{").contains(mark)) open_.push_back(tokens_.size() - 1);
    }

    /// Whether a slash here starts a regular expression.
    bool expects_operand() const {
        const Token& last = tokens_.back();
        if (last.is(")")) return last.partner > 0 && names(tokens_[last.partner - 1], "if while for");
        if (last.kind == Kind::Mark) return !among(last.text, "] ++ --");
        return last.kind == Kind::End ||
               names(last, "await case delete do else in instanceof new of return throw typeof void yield");
    }

    static bool names(const Token& token, std::string_view words) {
        return token.kind == Kind::Word && among(token.text, words);
    }

    std::string_view source_;
    std::size_t at_ = 0;
    std::uint32_t line_ = 1;
    std::vector<Token> tokens_;
    std::vector<std::size_t> open_;
};

} // namespace

bool among(std::string_view word, std::string_view words) {
    for (std::size_t from = 0; from < words.size();) {
        const std::size_t end = std::min(words.find(' ', from), words.size());
        if (words.substr(from, end - from) == word) return true;
        from = end + 1;
    }
    return false;
}

bool Token::is_name() const {
    return kind == Kind::Word &&
           !among(text, "arguments await break case catch class const continue debugger default delete do else enum "
                        "eval export extends false finally for function if implements import in instanceof interface "
                        "let new null package private protected public return static super switch this throw true try "
                        "typeof var void while with yield");
}

std::vector<Token> tokenize(std::string_view source) {
    return Tokenizer(source).run();
}

} // namespace orrery::scripting::js
