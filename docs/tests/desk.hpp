// Where a reader tries the manual out.
#pragma once

#include "page.hpp"
#include "scratch.hpp"

#include <orrery/reflect/value.hpp>

namespace manual {

struct Ran {
    int status = 0;
    /// Both streams.
    std::string output;
};

/// A folder that is the home and the working directory of a shell with no display and `orrery` on its PATH. It starts
/// with what the pages take for granted: the project `harbour` of props/, and links to the checkout's games.
class Desk : public Scratch {
public:
    Desk();

    Ran shell(const std::string& command) const;
    /// The same, and the test fails unless it succeeds. Gives its output.
    std::string succeed(const std::string& command) const;
    /// Runs a game headless and strictly, and gives its dump.
    orrery::reflect::Value play(const std::string& arguments) const;

    /// Types the lines of an `sh` or a `console` block. A game that would wait for its player gets a few frames, and
    /// what a `console` block shows must be printed, with `...` for any lines.
    void type(const Block& block) const;
};

/// Reads JSON. The test fails if it is not.
orrery::reflect::Value parsed(const std::string& text);

/// The components of the first entity of that name in a dump, or null.
orrery::reflect::Value components_of(const orrery::reflect::Value& dump, std::string_view name);

/// Whether `printed` is the lines of `shown`, where a line of `...` stands for any number of lines.
bool shows(const std::string& shown, const std::string& printed);

} // namespace manual
