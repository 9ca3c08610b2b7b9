// Saving, restoring, comparing, replaying and explaining a game's frames.
#pragma once

#include <orrery/replay/diff.hpp>
#include <orrery/replay/explanation.hpp>
#include <orrery/replay/history.hpp>
#include <orrery/replay/replayer.hpp>
#include <orrery/replay/rewinder.hpp>
#include <orrery/replay/run_recorder.hpp>
#include <orrery/replay/snapshot.hpp>
#include <orrery/replay/snapshot_file.hpp>
