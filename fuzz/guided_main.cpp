// Runs a target under libFuzzer for some processor time. The folder keeps its corpus, and any input that fails.
#include "coverage.hpp"
#include "harness/samples.hpp"
#include "targets/target.hpp"

#include <ctime>
#include <format>
#include <fstream>
#include <iostream>
#include <unordered_set>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerRunDriver(int* count, char*** arguments, int (*run)(const std::uint8_t*, std::size_t));
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed);
// NOLINTEND(readability-identifier-naming)

namespace orrery::fuzz {
namespace {

namespace fs = std::filesystem;

/// libFuzzer's callbacks take no context.
struct Campaign {
    std::string name;
    Target target;
    double seconds = 0;
    std::size_t runs = 0, accepted = 0;
    /// The accepted inputs that reached a new block, and the hashes of all accepted ones.
    std::vector<std::string> pioneers;
    std::unordered_set<std::size_t> sound;
}* campaign = nullptr;

std::string_view as_text(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

int run_input(const std::uint8_t* data, std::size_t size) {
    const std::string_view input = as_text(data, size);
    const std::size_t blocks = blocks_reached();
    ++campaign->runs;
    if (!campaign->target.run(input)) return 0;
    ++campaign->accepted;
    campaign->sound.insert(std::hash<std::string_view>()(input));
    if (blocks_reached() > blocks) campaign->pioneers.emplace_back(input);
    return 0;
}

/// Most of a corpus is soon refusals, and the mutants of those seldom get further.
std::string_view parent_for(std::string_view chosen, Dice& dice) {
    const bool is_sound = campaign->sound.contains(std::hash<std::string_view>()(chosen));
    return is_sound || campaign->pioneers.empty() || dice.one_in(5) ? chosen : dice.pick(campaign->pioneers);
}

// libFuzzer's own limit is on the wall clock, and it would leave without a search for leaks.
void stop_if_due() {
    const double spent = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    if (spent < campaign->seconds) return;
    std::cout << std::format("{}: {} inputs, {} accepted, {} blocks reached, in {:.0f} s of processor time",
                             campaign->name, campaign->runs, campaign->accepted, blocks_reached(), spent)
              << '\n'
              << std::flush;
    std::exit(0);
}

} // namespace

void mutate_bytes(std::string& bytes, Dice& /*dice*/) {
    const std::size_t size = bytes.size();
    bytes.resize(size + 32);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

} // namespace orrery::fuzz

using namespace orrery::fuzz;

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    stop_if_due();
    Dice dice(seed);
    // Several changes at once, as playing an input costs far more than refusing it.
    std::string mutant(parent_for(as_text(data, size), dice));
    for (std::size_t left = 1 + dice.below(3); left != 0; --left) mutant = campaign->target.mutate(mutant, dice);
    if (mutant.empty() || mutant.size() > room) return LLVMFuzzerMutate(data, size, room);
    return mutant.copy(reinterpret_cast<char*>(data), room);
}

int main(int count, char** arguments) {
    std::optional<Target> target = count < 4 ? std::nullopt : make_target(arguments[1]);
    if (!target) {
        std::cerr << "usage: fuzz_guided TARGET SECONDS FOLDER [LIBFUZZER_OPTION...]\ntargets: " << target_names()
                  << '\n';
        return 2;
    }
    Campaign running{arguments[1], std::move(*target), std::stod(arguments[2])};
    campaign = &running;

    const fs::path folder = arguments[3], corpus = folder / "corpus";
    fs::create_directories(corpus);
    for (std::size_t number = 0; const std::string& seed : running.target.seeds)
        std::ofstream(corpus / std::format("seed-{}", number++), std::ios::binary) << seed;
    for (const fs::path& failure : files_in("fuzz/failures/" + running.name))
        std::ofstream(corpus / failure.filename(), std::ios::binary) << sample(failure);

    // The game that is kept between inputs would look like a leak after each one.
    std::vector<std::string> options{arguments[0],
                                     corpus,
                                     "-artifact_prefix=" + (folder / "").string(),
                                     "-max_len=65536",
                                     "-timeout=30",
                                     "-mutate_depth=3",
                                     "-reload=0",
                                     "-detect_leaks=0",
                                     "-verbosity=0"};
    options.insert(options.end(), arguments + 4, arguments + count);
    std::vector<char*> pointers;
    pointers.reserve(options.size());
    for (std::string& option : options) pointers.push_back(option.data());
    count = static_cast<int>(pointers.size());
    arguments = pointers.data();
    return LLVMFuzzerRunDriver(&count, &arguments, run_input);
}
