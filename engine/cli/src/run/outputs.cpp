#include "run/outputs.hpp"

#include "lower_extension.hpp"

#include <orrery/reflect/text.hpp>
#include <orrery/scene/files.hpp>

#include <algorithm>

namespace orrery::cli {
namespace {

namespace fs = std::filesystem;

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code error_a, error_b;
    const fs::path real_a = fs::weakly_canonical(fs::absolute(a), error_a);
    const fs::path real_b = fs::weakly_canonical(fs::absolute(b), error_b);
    return !error_a && !error_b && real_a == real_b && !fs::is_other(real_a, error_a);
}

bool same_output(const std::string& a, const std::string& b) {
    return a == "-" || b == "-" ? a == b : same_file(a, b);
}

bool succeeded(const std::expected<void, Diagnostic>& result, const Console& console) {
    if (!result) console.err << result.error().text() << '\n';
    return result.has_value();
}

} // namespace

Outputs::Outputs(const RunOptions& options, const Console& console) : console_(console) {
    for (const Output& output : {Output{"--dump", options.dump},
                                 {"--trace", options.trace},
                                 {"--screenshot", options.screenshot},
                                 {"--audio-out", options.audio_out},
                                 {"--save", options.save},
                                 {"--record", options.record}}) {
        if (output.name.empty()) continue;
        for (const Output& earlier : outputs_)
            if (same_output(earlier.name, output.name))
                throw UsageError(std::string(earlier.option) + " and " + output.option + " name the same file");
        outputs_.push_back(output);
    }
    if (const std::string extension = lower_extension(options.screenshot); !extension.empty() && extension != ".png")
        throw UsageError("--screenshot: it writes a PNG, so expected a name that ends in .png, found " +
                         reflect::quote(options.screenshot));
    if (const std::string extension = lower_extension(options.audio_out); !extension.empty() && extension != ".wav")
        throw UsageError("--audio-out: it writes a WAV, so expected a name that ends in .wav, found " +
                         reflect::quote(options.audio_out));
}

bool Outputs::writable() const {
    return std::ranges::all_of(outputs_, [this](const Output& output) {
        return output.name == "-" || succeeded(check_writable(output.name), console_);
    });
}

void Outputs::protect(const fs::path& input, std::string_view what, std::string_view except) const {
    for (const Output& output : outputs_)
        if (output.name != "-" && output.option != except && same_file(input, output.name))
            throw UsageError("writing " + reflect::quote(output.name) + " would replace " + std::string(what));
}

bool Outputs::has_standard_output() const {
    return std::ranges::contains(outputs_, "-", &Output::name);
}

bool Outputs::write(const std::string& output, const std::string& content) const {
    if (output != "-") return succeeded(write_file(output, content), console_);
    console_.out << content;
    return true;
}

} // namespace orrery::cli
