#pragma once

#include "scratch.hpp"

#include <clocale>
#include <format>
#include <locale>

/// While it lives, the program is in a locale with a decimal comma, points between thousands, a dotless i, and an
/// order that puts "a" before "B", both in C and in C++. It is made on the spot, as most machines have no such locale.
class ForeignLocale {
public:
    ForeignLocale() {
        std::string characters = "<code_set_name> ISO-8859-9\n<escape_char> /\nCHARMAP\n";
        for (int byte = 0; byte < 256; ++byte) {
            const int code = byte == 0xDD ? 0x130 : byte == 0xFD ? 0x131 : byte;
            characters += std::format("<U{:04X}> /x{:02x}\n", code, byte);
        }
        folder_.write("characters", characters + "END CHARMAP\n");
        folder_.write("source", source);
        setenv("LOCPATH", folder_.path.c_str(), 1);
        const char* const command = R"(cd "$LOCPATH" && localedef --quiet -c -f ./characters -i ./source ./foreign)";
        // It ends with 1 for the categories that are left out, so only setlocale can tell whether it has worked.
        const int status = std::system(command); // NOLINT(bugprone-command-processor): the command is fixed
        const bool is_set = std::setlocale(LC_ALL, "foreign") != nullptr;
        unsetenv("LOCPATH");
        if (!is_set) throw std::runtime_error(std::format("localedef made no locale: status {}", status));
        std::locale::global(std::locale(std::locale::classic(), new Punctuation));
    }
    ForeignLocale(const ForeignLocale&) = delete;
    ~ForeignLocale() { std::locale::global(std::locale::classic()); }

private:
    struct Punctuation : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };

    static constexpr std::string_view source = R"(LC_CTYPE
upper <U0041>..<U005A>;<U0130>;<U00C3>
lower <U0061>..<U007A>;<U0131>;<U00E3>
toupper (<U0069>,<U0130>);(<U0131>,<U0049>);(<U00E3>,<U00C3>)
tolower (<U0049>,<U0131>);(<U0130>,<U0069>);(<U00C3>,<U00E3>)
END LC_CTYPE
LC_COLLATE
order_start forward
<U0061>
<U0042>
UNDEFINED
order_end
END LC_COLLATE
LC_NUMERIC
decimal_point ","
thousands_sep "."
grouping 3
END LC_NUMERIC
)";

    Scratch folder_;
};
