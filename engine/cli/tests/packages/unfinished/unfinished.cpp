#include <unfinished/package.hpp>

void never_written(orrery::App& app, int times);

void unfinished_package::setup(orrery::App& app) {
    never_written(app, 2);
}
