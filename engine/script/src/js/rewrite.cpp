#include "rewrite.hpp"

#include "tokens.hpp"

#include <orrery/reflect/text.hpp>

#include <algorithm>
#include <set>

namespace orrery::scripting::js {
namespace {

using Kind = Token::Kind;

struct Edit {
    std::size_t at = 0;
    /// The bytes to blank.
    std::size_t size = 0;
    std::string insertion;
    bool traces = false;
};

struct BadSyntax {
    std::uint32_t line;
    std::string message;
};

class Rewriter {
public:
    explicit Rewriter(std::string_view source) : source_(source), tokens_(tokenize(source)) {}

    Rewritten run(const std::function<bool(std::string_view)>& is_global) && {
        if (source_.starts_with("#!")) edits_.push_back({0, 2, "//"});
        for (std::size_t i = 1; token(i).kind != Kind::End; ++i) {
            if (token(i).kind != Kind::Word) continue;
            if (token(i).is("import"))
                i = read_import(i);
            else if (token(i).is("export") && token(i).depth == 0)
                i = read_export(i);
            else if (token(i).is_name())
                note_name(i);
            else
                trace(i);
        }
        std::ranges::stable_sort(edits_, {}, &Edit::at);
        const std::string start = head(is_global);
        const std::string end = tail();
        std::string body = edited(false);
        std::string function = start + body + end;
        return {std::move(outline_), std::move(body), std::move(function), start + edited(true) + end};
    }

private:
    const Token& token(std::size_t index) const { return tokens_[std::min(index, tokens_.size() - 1)]; }
    std::size_t begin(std::size_t index) const {
        return static_cast<std::size_t>(token(index).text.data() - source_.data());
    }
    std::size_t end(std::size_t index) const { return begin(index) + token(index).text.size(); }
    bool declares(std::size_t index) const {
        return token(index).kind == Kind::Word && among(token(index).text, "const let var");
    }

    void replace(std::size_t first, std::size_t last, std::string text) {
        edits_.push_back({begin(first), end(last) - begin(first), std::move(text)});
    }

    [[noreturn]] void expected(std::string_view what, std::size_t index) const {
        throw BadSyntax{token(index).line, "expected " + std::string(what) + ", found " +
                                               (token(index).kind == Kind::End ? "the end of the file"
                                                                               : reflect::quote(token(index).text))};
    }

    std::string word(std::size_t index) const {
        if (token(index).kind != Kind::Word) expected("a name", index);
        return std::string(token(index).text);
    }

    // Each `read_` function leaves `index` after what it has read, or returns the index of the last token that it took.

    void read_list(std::size_t& index, std::vector<Import::Binding>& bindings) const {
        for (++index; !token(index).is("}");) {
            const bool renamed = token(index + 1).is("as");
            bindings.push_back({word(index), word(renamed ? index + 2 : index)});
            index += renamed ? 3 : 1;
            if (token(index).is(","))
                ++index;
            else if (!token(index).is("}"))
                expected("a comma or }", index);
        }
        ++index;
    }

    std::size_t read_path(std::size_t first, std::size_t index, Import import) {
        if (index > first + 1) {
            if (!token(index).is("from")) expected("from", index);
            ++index;
        }
        const std::string_view quoted = token(index).text;
        if (token(index).kind != Kind::String || quoted.size() < 2 || quoted.back() != quoted.front())
            expected("a path in quotes", index);
        for (std::size_t i = 1; i + 1 < quoted.size(); ++i) import.path += quoted[quoted[i] == '\\' ? ++i : i];
        import.line = token(first).line;
        outline_.imports.push_back(std::move(import));
        replace(first, index, ";");
        return index;
    }

    std::size_t read_import(std::size_t first) {
        std::size_t index = first + 1;
        const bool is_method = token(index).is("(") && token(token(index).partner + 1).is("{");
        if ((token(index).is("(") && !is_method) || token(index).is("."))
            throw BadSyntax{token(first).line, "scripts have only the statement: import {name} from \"./other.js\""};
        if (token(first).depth > 0) return first;
        Import import;
        if (token(index).kind == Kind::Word) {
            import.bindings.push_back({"default", word(index++)});
            if (token(index).is(",")) ++index;
        }
        if (token(index).is("*")) {
            if (!token(index + 1).is("as")) expected("as", index + 1);
            import.bindings.push_back({"*", word(index + 2)});
            index += 3;
        } else if (token(index).is("{")) {
            read_list(index, import.bindings);
        }
        for (const Import::Binding& binding : import.bindings) top_name(binding.alias, token(first).line);
        return read_path(first, index, std::move(import));
    }

    std::size_t read_export(std::size_t first) {
        std::size_t index = first + 1;
        Import import{.exported = true};
        if (token(index).is("*")) {
            const bool named = token(index + 1).is("as");
            import.bindings.push_back({"*", named ? word(index + 2) : "*"});
            return read_path(first, index + (named ? 3 : 1), std::move(import));
        }
        if (token(index).is("{")) {
            read_list(index, import.bindings);
            if (token(index).is("from")) return read_path(first, index, std::move(import));
            exports_.append_range(import.bindings);
            replace(first, index - 1, ";");
            return index - 1;
        }
        const bool is_default = token(index).is("default");
        const std::size_t last = is_default ? index++ : first;
        if (token(index).is("async")) ++index;
        const bool is_definition = token(index).is("function") || token(index).is("class");
        const std::size_t name = index + (token(index + 1).is("*") ? 2 : 1);
        if (is_definition && token(name).is_name()) {
            exports_.push_back({word(name), is_default ? "default" : word(name)});
        } else if (is_default) {
            exports_.push_back({"__default", "default"});
            replace(first, last, ";const __default =");
            return last;
        } else if (declares(index)) {
            export_variables(index + 1);
        } else {
            expected("a declaration", index);
        }
        replace(first, last, ";");
        return last;
    }

    void export_variables(std::size_t index) {
        const auto add = [this](std::size_t at) { exports_.push_back({word(at), word(at)}); };
        for (;; ++index) {
            if (token(index).is("{") || token(index).is("[")) {
                for (std::size_t i = index + 1; i < token(index).partner; ++i)
                    if (token(i).is_name() && among(token(i - 1).text, "{ [ , : ...") &&
                        among(token(i + 1).text, "} ] , ="))
                        add(i);
            } else {
                add(index);
            }
            for (++index; token(index).depth > 0 || !token(index).is(","); ++index)
                if (ends_statement(index)) return;
        }
    }

    bool ends_statement(std::size_t index) const {
        const Token &here = token(index), &before = token(index - 1);
        if (here.kind == Kind::End) return true;
        if (here.depth > 0) return false;
        const bool after_operand = before.kind != Kind::Mark || among(before.text, ") ] } ++ --");
        return here.is(";") || (here.line > before.line && after_operand && here.kind == Kind::Word &&
                                !among(here.text, "in instanceof"));
    }

    TopName& top_name(std::string_view text, std::uint32_t line) {
        const auto [place, added] = name_indices_.try_emplace(std::string(text), outline_.names.size());
        if (added) outline_.names.push_back({std::string(text), line});
        return outline_.names[place->second];
    }

    void note_name(std::size_t index) {
        const Token &name = token(index), &next = token(index + 1);
        const bool in_loop_head = index > 2 && token(index - 2).is("for") && (next.is("of") || next.is("in"));
        const bool assigned = in_loop_head || (next.kind == Kind::Mark && among(next.text, "= ?\?= ||="));
        if (assigned && !declares(index - 1)) {
            undeclared_.insert(name.text);
            top_name(name.text, name.line).assigned = true;
        } else if (name.depth == 0 || index < pattern_end_) {
            top_name(name.text, name.line);
        }
        uses_global_this_ |= name.is("globalThis");
        // QuickJS cannot compile `name?.()` inside a `with`.
        const std::size_t after = index + (token(index - 1).is("(") && next.is(")") ? 2 : 1);
        if (token(after).is("?") && token(after + 1).is(".") && token(after + 2).is("("))
            replace(after + 2, after + 2, "call(void 0,");
    }

    void trace(std::size_t index) {
        const Token &keyword = token(index), &before = token(index - 1), &next = token(index + 1);
        const auto insert = [this](std::size_t at, std::string text) {
            edits_.push_back({at, 0, std::move(text), true});
        };
        if (keyword.depth == 0 && declares(index)) pattern_end_ = next.partner;
        if (next.is(":")) return;
        if (keyword.is("throw")) {
            // What is thrown may be no Error, and then has no backtrace.
            insert(end(index), std::string(" ") + before_throw + "(),");
        } else if (keyword.is("catch") || keyword.is("finally")) {
            const std::size_t block = next.is("(") ? next.partner + 1 : index + 1;
            if (token(block).is("{")) insert(end(block), std::string(after_throw) + "();");
        } else if (keyword.is("for") || keyword.is("while") || keyword.is("do")) {
            if (keyword.is("while") && before.is("}") && before.partner > 0 && token(before.partner - 1).is("do"))
                return;
            // QuickJS blames the instruction before a loop for an interrupt at its top, so one is put on its line.
            while (index > 2 && token(index - 1).is(":") && token(index - 2).is_name() && !token(index - 3).is("case"))
                index -= 2;
            insert(begin(index), "if(NaN);else ");
        }
    }

    std::string edited(bool traced) const {
        std::string text;
        std::size_t from = 0;
        for (const Edit& edit : edits_) {
            if (edit.traces && !traced) continue;
            text.append(source_.substr(from, edit.at - from)).append(edit.insertion);
            text.append(std::ranges::count(source_.substr(edit.at, edit.size), '\n'), '\n');
            from = edit.at + edit.size;
        }
        return text.append(source_.substr(from));
    }

    std::string head(const std::function<bool(std::string_view)>& is_global) const {
        std::string text = "(function(__imports, __link) {";
        if (uses_global_this_) text += "var globalThis = {__proto__: this};";
        for (const std::string_view name : undeclared_)
            if (!is_global(name)) text.append("var ").append(name).append(";");
        // Imported names are getters, so that they follow the variables that they stand for.
        if (!outline_.imports.empty()) text += "with (__imports)";
        text += " return function() {\"use strict\"; __link({__proto__: null";
        for (const Import::Binding& each : exports_) text += ", get " + each.alias + "() {return " + each.name + '}';
        return text + "});";
    }

    std::string tail() const {
        std::string text = "\n;return __index => {switch (__index) {";
        for (std::size_t index = 0; const TopName& name : outline_.names)
            text += "case " + std::to_string(index++) + ": return typeof " + name.text +
                    " == 'undefined' ? null : " + name.text + ';';
        return text + "}}}})";
    }

    std::string_view source_;
    std::vector<Token> tokens_;
    std::vector<Edit> edits_;
    Outline outline_;
    std::map<std::string, std::size_t> name_indices_;
    std::vector<Import::Binding> exports_;
    /// Those that are declared elsewhere too are hidden by that declaration.
    std::set<std::string_view> undeclared_;
    /// Where the brackets of a top-level `const {a, b}` close.
    std::size_t pattern_end_ = 0;
    bool uses_global_this_ = false;
};

} // namespace

std::expected<Rewritten, Fault> rewrite(const Source& source, const std::function<bool(std::string_view)>& is_global) {
    try {
        return Rewriter(source.text).run(is_global);
    } catch (const BadSyntax& error) {
        return std::unexpected(Fault{source.name, error.line, "SyntaxError: " + error.message});
    }
}

} // namespace orrery::scripting::js
