// Alone, as it is the one file of the module that differs from one build tree to another.
#include "pack/built_share.hpp"

const char* const orrery::cli::built_share = ORRERY_SHARE;
