// An input script. One that is accepted is played to a scene with a walker, a button and the debug view.
#include "harness/checks.hpp"
#include "harness/game.hpp"
#include "harness/samples.hpp"
#include "harness/sandbox.hpp"
#include "mutation/text_mutator.hpp"
#include "targets/target.hpp"

#include <algorithm>

namespace orrery::fuzz {
namespace {

bool run_input(Standby& standby, std::string_view input) {
    Diagnostics problems;
    InputScript script = read_input_script(write_in_sandbox("input.json", input), problems);
    require_clear(problems, Precision::Line);
    if (has_errors(problems)) {
        require(script.entries().empty(), "a script with an error is empty");
        return false;
    }
    require(std::ranges::is_sorted(script.entries(), {}, &InputScript::Entry::frame), "entries are in order");
    Game& game = standby.fresh();
    game.play(6, std::move(script));
    game.check_dump();
    return true;
}

} // namespace

Target input_target() {
    std::vector<std::string> seeds{busy_input(), sample("examples/playground/tour.json"),
                                   sample("samples/platformer/tests/lose.json")};
    TextMutator mutator(seeds);
    for (const std::string_view key : key_names()) {
        mutator.learn("down[]", reflect::Value(key));
        mutator.learn("up[]", reflect::Value(key));
    }
    for (const std::string_view axis : pad_axis_names())
        mutator.learn("axes", reflect::Value::Members{{std::string(axis), 1}});
    const auto standby = std::make_shared<Standby>(reactive_scene());
    return {std::move(seeds), std::move(mutator), [standby](auto input) { return run_input(*standby, input); }};
}

} // namespace orrery::fuzz
