#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

/// A folder that lasts as long as a test.
class Scratch {
public:
    Scratch() {
        std::string name = (std::filesystem::temp_directory_path() / "orrery-test-XXXXXX").string();
        if (!mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
        path = name;
    }
    Scratch(const Scratch&) = delete;
    ~Scratch() { std::filesystem::remove_all(path); }

    std::filesystem::path write(const std::string& name, std::string_view content) const {
        std::filesystem::create_directories((path / name).parent_path());
        std::ofstream(path / name, std::ios::binary) << content;
        return path / name;
    }
    std::string read(const std::string& name) const {
        std::ostringstream content;
        content << std::ifstream(path / name, std::ios::binary).rdbuf();
        return content.str();
    }

    std::filesystem::path path;
};
