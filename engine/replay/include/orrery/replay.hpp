// Saving, restoring, comparing, replaying and explaining a game's frames.
#pragma once

#include <orrery/replay/diff.hpp>
#include <orrery/replay/snapshot.hpp>
#include <orrery/replay/snapshot_file.hpp>
