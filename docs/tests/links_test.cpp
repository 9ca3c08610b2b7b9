#include "page.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

namespace manual {
namespace {

/// The targets of the page's links and images, but for those of the web.
std::vector<std::string> links_of(const Page& page) {
    std::vector<std::string> links;
    for (const std::string& line : page.prose) {
        bool in_code = false;
        for (std::size_t at = 0; at < line.size(); ++at) {
            if (line[at] == '`') in_code = !in_code;
            if (in_code || line.compare(at, 2, "](") != 0) continue;
            const std::string link = line.substr(at + 2, line.find(')', at) - at - 2);
            if (!link.contains("://")) links.push_back(link);
        }
    }
    return links;
}

/// The anchors that GitHub gives the headings. A repeated one gets a number.
std::set<std::string> anchors_of(const Page& page) {
    std::set<std::string> anchors;
    std::map<std::string, int> repeats;
    for (const std::string& line : page.prose) {
        if (!line.starts_with('#')) continue;
        std::string anchor;
        for (const unsigned char c : line.substr(line.find(' ') + 1)) {
            if (c == ' ') anchor += '-';
            if (std::isalnum(c) || c == '-' || c == '_') anchor += static_cast<char>(std::tolower(c));
        }
        const int earlier = repeats[anchor]++;
        anchors.insert(earlier == 0 ? anchor : anchor + '-' + std::to_string(earlier));
    }
    return anchors;
}

std::filesystem::path target_of(const Page& page, const std::string& link) {
    const std::filesystem::path from = page.path;
    return link.starts_with('#') ? from : (from.parent_path() / link.substr(0, link.find('#'))).lexically_normal();
}

std::vector<Page> pages_and_readmes() {
    std::vector<Page> all = pages();
    for (const std::filesystem::path& game : std::filesystem::directory_iterator(root / "samples"))
        if (exists(game / "README.md")) all.emplace_back((game / "README.md").lexically_relative(root).string());
    return all;
}

TEST(Links, LeadToFilesAndHeadingsThatExist) {
    int anchors = 0;
    for (const Page& page : pages_and_readmes()) {
        for (const std::string& link : links_of(page)) {
            const std::filesystem::path target = target_of(page, link);
            if (!exists(root / target)) {
                ADD_FAILURE() << page << ": there is no " << link;
            } else if (const std::size_t mark = link.find('#'); mark != std::string::npos) {
                EXPECT_THAT(anchors_of(Page(target.string())), testing::Contains(link.substr(mark + 1)))
                    << page << ": " << link;
                ++anchors;
            }
        }
    }
    EXPECT_GT(anchors, 0);
}

TEST(Links, LeadFromTheReadmeToEveryPage) {
    const std::vector<Page> all = pages();
    const std::vector<std::string> links = links_of(all.front());
    for (const Page& page : all) EXPECT_TRUE(&page == &all.front() || std::ranges::contains(links, page.path)) << page;
}

TEST(Links, ShowEveryPicture) {
    std::set<std::filesystem::path> targets;
    for (const Page& page : pages_and_readmes())
        for (const std::string& link : links_of(page)) targets.insert(root / target_of(page, link));
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(root / "docs")) {
        const bool picture = file.extension() == ".png" || file.extension() == ".svg";
        EXPECT_TRUE(!picture || targets.contains(file)) << file;
    }
}

} // namespace
} // namespace manual
