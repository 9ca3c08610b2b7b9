#include "document/json_patch.hpp"
#include "document/source_file.hpp"

#include <orrery/scene/json.hpp>

#include <gtest/gtest.h>

#include <random>

namespace orrery::editor {
namespace {

/// Writes JSON with space and comments in every place that allows them, and changes values at random.
class Scribbler {
public:
    explicit Scribbler(unsigned seed) : random_(seed) {}

    std::string text(int depth) {
        constexpr const char* scalars[] = {"1.50", "-0", "1e2", "true", "null", R"("a\"]//")", R"("\\")", "\"é\""};
        const std::size_t kind = below(depth == 0 ? 1 : 4);
        std::string all = gap();
        if (kind == 0) return all.append(scalars[below(std::size(scalars))]).append(gap());
        all += kind == 1 ? '[' : '{';
        for (std::size_t left = below(4); left > 0; --left) {
            if (kind != 1) all.append(gap()).append("\"k" + std::to_string(left) + '"').append(gap()).append(":");
            all += text(depth - 1);
            if (left > 1 || below(3) == 0) all += ',';
        }
        return all.append(gap()).append(kind == 1 ? "]" : "}").append(gap());
    }

    void change(reflect::Value& value) {
        if (below(8) == 0) {
            value = fresh();
        } else if (value.is_list()) {
            for (reflect::Value& item : value.items()) change(item);
            rearrange(value.items(), fresh());
        } else if (value.is_object()) {
            for (reflect::Member& member : value.members()) change(member.value);
            rearrange(value.members(), reflect::Member{"new \"" + std::to_string(++keys_), fresh()});
        }
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    reflect::Value fresh() { return read_json(text(2), {}).value(); }
    std::string gap() {
        constexpr const char* gaps[] = {"",   "",           " ",          "\n  ",  "\r\n\t",
                                        "\r", " // ,]\"\n", "/* }\n, */", "/**/ ", "//\r"};
        return std::string(gaps[below(std::size(gaps))]).append(gaps[below(4)]);
    }
    template <class Item>
    void rearrange(std::vector<Item>& items, Item added) {
        if (below(3) == 0) items.insert(items.begin() + static_cast<std::ptrdiff_t>(below(items.size() + 1)), added);
        if (!items.empty() && below(3) == 0)
            items.erase(items.begin() + static_cast<std::ptrdiff_t>(below(items.size())));
        if (!items.empty() && below(4) == 0) std::ranges::reverse(items);
    }

    std::mt19937 random_;
    int keys_ = 0;
};

TEST(JsonPatch, AnyTextPatchedToAnyValueReadsAsThatValue) {
    for (unsigned seed = 0; seed < 3000; ++seed) {
        Scribbler scribbler(seed);
        const std::string text = scribbler.text(4);
        const reflect::Value before = read_json(text, {}).value();
        ASSERT_EQ(patch_json(text, before, before), text);
        reflect::Value after = before;
        scribbler.change(after);
        const std::string patched = patch_json(text, before, after);
        const auto read = read_json(patched, {});
        ASSERT_TRUE(read && *read == after) << "seed " << seed << ":\n" << text << "\nbecame\n" << patched;
    }
}

} // namespace
} // namespace orrery::editor
