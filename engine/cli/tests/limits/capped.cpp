#include "capped.hpp"

void Capped::SetUp() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "a sanitizer sets aside more addresses than the cap allows";
#endif
}

Capped::Outcome Capped::orrery(const Words& arguments) const {
    Words command{"sh", "-c", R"(ulimit -v "$0" && cd "$1" && shift && exec "$@")"};
    command.append_range(Words{std::to_string(cap_mebibytes * 1024), scratch.path, ORRERY_PROGRAM});
    command.append_range(arguments);
    Child child(command, {"ORRERY_SOFTWARE=1"});
    const int status = child.wait();
    return {status, child.output()};
}

testing::AssertionResult Capped::refuses(const Words& arguments, std::string_view cause) const {
    const auto [status, output] = orrery(arguments);
    if ((status == 1 || status == 2) && output.contains(cause) && !output.contains("bad_alloc"))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << testing::PrintToString(arguments) << " ended with " << status
                                       << ", and wrote: " << output.substr(0, 1000);
}

testing::AssertionResult Capped::refuses_game(std::string_view cause) const {
    const testing::AssertionResult checked = refuses({"check", "main.scene"}, cause);
    return checked ? refuses(run(), cause) : checked;
}

void Capped::write_scene(std::string_view components, int count) const {
    const std::string entity = std::format(R"({{"components": {{"transform": {{}}, {}}}}})", components);
    scratch.write("main.scene", R"({"entities": [)" + repeated(entity + ",", count - 1) + entity + "]}");
}

Words Capped::run(const Words& more) {
    Words all{"run", "main.scene", "--headless", "--frames", "2"};
    all.append_range(more);
    return all;
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string all(times == 0 ? "" : text);
    all.reserve(text.size() * times);
    while (all.size() < text.size() * times) all.append(all, 0, text.size() * times - all.size());
    return all;
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i) bits = bits << 8 | (i < group.size() ? std::uint8_t(group[i]) : 0);
        for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}
