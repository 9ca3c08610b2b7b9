// What edits of a large scene cost.
#include "document/driven_panes.hpp"

#include <ctime>
#include <print>

namespace orrery::editor {
namespace {

double thread_milliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

TEST_F(DrivenPanes, With100000Entities) {
    std::string scene = R"({"version": 2, "entities": [)";
    for (int i = 0; i < 100'000; ++i)
        scene += std::format(R"({{"name": "E{}", {}"components": {{"transform": {{"position": [{}, {}]}}, )"
                             R"("sprite": {{"size": [4, 4]}}}}}}{})",
                             i, i % 10 ? std::format(R"("parent": "E{}", )", i / 10 * 10) : "", i % 300, i / 300,
                             i == 99'999 ? "]}" : ",\n");
    set_marking(false);
    int turn = 0;
    const auto time = [&](const char* name, int repeats, const std::function<void()>& action) {
        const double start = thread_milliseconds();
        for (turn = 1; turn <= repeats; ++turn) {
            action();
            frames(1);
        }
        std::println("{:<10}{:8.2f} ms", name, (thread_milliseconds() - start) / repeats);
    };

    time("open", 1, [&] { open(scene); });
    const Handle one = named("E50000");
    context->selection().set(one);
    frames();
    time("no edit", 100, [] {});
    document().begin("Move");
    time("drag", 30, [&] { set_transform(*context, one, {.position = {turn, 0, 0}}); });
    document().end();
    time("rename", 5, [&] { rename(*context, one, std::format("N{}", turn)); });
    time("create", 5, [&] { create_entity(*context, "New", {}); });
    select({"E60000"});
    time("duplicate", 5, [&] { duplicate_selection(*context); });
    time("reparent", 1, [&] { reparent_selection(*context, one); });
    time("delete", 1, [&] { delete_selection(*context); });
    time("undo", 5, [&] { undo(*context); });
    TreeRows rows;
    time("search", 5, [&] { rows.update(*context, std::format("e{}", turn)); });
    time("save", 1, [&] { EXPECT_TRUE(context->save()); });
}

} // namespace
} // namespace orrery::editor
