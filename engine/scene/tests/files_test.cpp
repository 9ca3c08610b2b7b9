#include "scratch.hpp"

#include <orrery/scene/file_writer.hpp>
#include <orrery/scene/files.hpp>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

using namespace orrery;
using testing::HasSubstr;
namespace fs = std::filesystem;

TEST(Files, ReadingSaysWhatIsWrongWithThePath) {
    const Scratch scratch;
    EXPECT_THAT(read_file(scratch.path / "absent").error().text(), HasSubstr("absent: error: cannot read it: No such"));
    EXPECT_THAT(read_file(scratch.path).error().text(), HasSubstr("found a folder"));
    fs::resize_file(scratch.write("huge", ""), max_file_size + 1);
    EXPECT_THAT(read_file(scratch.path / "huge").error().text(), HasSubstr("1 GiB"));
}

TEST(Files, APipeOfUnknownLengthIsReadWhole) {
    int ends[2];
    ASSERT_EQ(pipe(ends), 0);
    const std::string content(20'000, 'x');
    ASSERT_EQ(write(ends[1], content.data(), content.size()), 20'000);
    close(ends[1]);
    EXPECT_EQ(read_file("/dev/fd/" + std::to_string(ends[0])).value(), content);
    close(ends[0]);
}

TEST(Files, WritingFollowsLinksAndKeepsPermissions) {
    const Scratch scratch;
    fs::permissions(scratch.write("real", "old"), fs::perms(0640));
    fs::create_symlink("real", scratch.path / "link");
    ASSERT_TRUE(write_file(scratch.path / "link", "new"));
    EXPECT_TRUE(fs::is_symlink(scratch.path / "link"));
    EXPECT_EQ(scratch.read("real"), "new");
    EXPECT_EQ(fs::status(scratch.path / "real").permissions(), fs::perms(0640));
}

TEST(Files, AWriteThatFailsHalfWayLeavesTheOldFileAndNothingElse) {
    const Scratch scratch;
    const fs::path file = scratch.write("save", "old");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{100, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const auto written = write_file(file, std::string(1000, 'x'));
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);

    EXPECT_THAT(written.error().text(), HasSubstr("save: error: cannot write"));
    EXPECT_EQ(scratch.read("save"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path), {}), 1);
}

TEST(Files, AWriterClearsAwayAnAbandonedDraftButNotOneInUse) {
    const Scratch scratch;
    scratch.write(".orrery-0.tmp", "left by a crash");
    auto slow = FileWriter::open(scratch.path / "slow");
    ASSERT_TRUE(slow && slow->write("first"));
    EXPECT_TRUE(write_file(scratch.path / "quick", "other"));
    ASSERT_TRUE(slow->publish() && slow->write(", second"));
    EXPECT_EQ(scratch.read("slow"), "first, second");
    EXPECT_TRUE(slow->finish());
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path), {}), 2);
}

TEST(Files, PipesAndOpenDescriptorsAreWrittenDirectly) {
    const Scratch scratch;
    const fs::path fifo = scratch.path / "fifo";
    ASSERT_EQ(mkfifo(fifo.c_str(), 0600), 0);
    EXPECT_TRUE(check_writable(fifo));
    const int reader = open(fifo.c_str(), O_RDONLY | O_NONBLOCK);
    EXPECT_TRUE(write_file(fifo, "hello"));
    char got[16]{};
    EXPECT_EQ(read(reader, got, sizeof got), 5);
    EXPECT_TRUE(fs::is_fifo(fifo));
    close(reader);

    const int log = open(scratch.write("log", "first ").c_str(), O_WRONLY | O_APPEND);
    EXPECT_TRUE(write_file("/dev/fd/" + std::to_string(log), "second"));
    close(log);
    EXPECT_EQ(scratch.read("log"), "first second");
}

TEST(Files, CheckingAnOutputCreatesNothing) {
    const Scratch scratch;
    EXPECT_TRUE(check_writable(scratch.path / "new"));
    EXPECT_FALSE(check_writable(scratch.path / "absent" / "new"));
    EXPECT_FALSE(check_writable(scratch.path));
    EXPECT_FALSE(check_writable(""));
    EXPECT_TRUE(fs::is_empty(scratch.path));
}
