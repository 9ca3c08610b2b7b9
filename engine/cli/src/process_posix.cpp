#include "memory_cap.hpp"
#include "pack/pack_record.hpp"
#include "tool.hpp"

#include <orrery/cli.hpp>
#include <orrery/ecs/error.hpp>

#include <unistd.h>

#include <csignal>
#include <iostream>
#include <system_error>
#include <vector>

namespace orrery::cli {

void editor_beside(void (*)(App&), const std::string& path) {
    const std::string editor = program_file().replace_filename("orrery-editor").string();
    execl(editor.c_str(), editor.c_str(), path.empty() ? nullptr : "--", path.c_str(), nullptr);
    const std::string cause = std::generic_category().message(errno);
    throw Error("cannot start the editor, " + editor + ": " + cause);
}

int main(const Program& program, int argc, const char* const* argv) {
    // A closed pipe or a file-size limit is then a failed write, which is reported, and the other outputs are written.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // The editor plays a game on a thread, where JavaScript needs as much stack as on the main one.
    const bool hosts_editor = program.editor && program.editor != editor_beside;
    fit_memory_cap(hosts_editor ? Stacks::Keep : Stacks::Shrink);
    exit_when_out_of_memory(program.name);
    const std::vector<std::string> arguments(argv + (argc > 0), argv + argc);
    return execute(as_packed(program), arguments, {std::cout, std::cerr, isatty(STDERR_FILENO) == 1});
}

} // namespace orrery::cli
