#pragma once

#include "scratch.hpp"

#include <orrery/cli.hpp>
#include <orrery/gameplay.hpp>

#include <gmock/gmock.h>

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

inline Outcome invoke(const std::vector<std::string>& arguments, orrery::Module game = orrery::gameplay) {
    std::ostringstream out, err;
    const int status = orrery::cli::execute({"orrery", "1.2.3", game}, arguments, {out, err});
    return {status, out.str(), err.str()};
}
