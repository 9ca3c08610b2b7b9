// Runs a target without libFuzzer, and the same way each time: on the inputs that once failed, and then on mutants of
// its seeds. Or on the files that are named.
#include "harness/checks.hpp"
#include "harness/samples.hpp"
#include "targets/target.hpp"

#include <fstream>
#include <iostream>
#include <span>

namespace orrery::fuzz {

void mutate_bytes(std::string& bytes, Dice& dice) {
    const std::size_t at = dice.below(bytes.size() + 1), removed = dice.below(3), added = dice.below(3);
    bytes.replace(at, removed, added, static_cast<char>(dice.below(256)));
}

namespace {

void run_mutants(const Target& target, const std::string& name, std::size_t runs, std::uint64_t seed) {
    for (const std::filesystem::path& file : files_in("fuzz/failures/" + name)) {
        std::cout << file.filename().string() << '\n' << std::flush;
        target.run(sample(file));
    }
    for (const std::string& input : target.seeds) require(target.run(input), "a seed is accepted", input);

    // A fault ends the process, so each input is put where it can then be found.
    const std::filesystem::path last = std::filesystem::absolute("last-" + name + ".input");
    std::cout << "If this fails, the input is " << last.string() << '\n' << std::flush;
    Dice dice(seed);
    std::size_t accepted = 0;
    for (std::size_t run = 0; run < runs; ++run) {
        std::string input = dice.pick(target.seeds);
        for (std::size_t left = 1 + dice.below(3); left != 0; --left) input = target.mutate(input, dice);
        std::filesystem::remove(last);
        std::ofstream(last, std::ios::binary) << input;
        accepted += target.run(input);
    }
    std::filesystem::remove(last);
    std::cout << target.seeds.size() << " seeds; " << accepted << " of " << runs << " mutants were accepted\n";
    require(accepted >= runs / 10 && accepted <= runs - runs / 20, "the mutants are both accepted and refused");
}

} // namespace
} // namespace orrery::fuzz

int main(int count, char** arguments) {
    using namespace orrery::fuzz;
    const std::vector<std::string> words(arguments + 1, arguments + count);
    const std::optional<Target> target = words.size() < 2 ? std::nullopt : make_target(words[0]);
    if (!target) {
        std::cerr << "usage: fuzz_seeded TARGET (--runs N [--seed N] | FILE...)\ntargets: " << target_names() << '\n';
        return 2;
    }
    if (words[1] == "--runs") {
        run_mutants(*target, words[0], std::stoul(words.at(2)), words.size() > 4 ? std::stoul(words[4]) : 0);
        return 0;
    }
    for (const std::string& file : std::span(words).subspan(1))
        std::cout << file << ": " << std::flush
                  << (target->run(sample(std::filesystem::absolute(file))) ? "accepted\n" : "refused\n");
}
