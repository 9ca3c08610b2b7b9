// Marks a program that can load packages, and says which engine it holds.
#include <orrery/engine_build.hpp>

extern "C" [[gnu::visibility("default")]] const char* orrery_engine_build() {
    return ORRERY_ENGINE_BUILD;
}
