// How the two kinds of file begin. As in a PNG's, the line ends show a transfer that took one for text.
#pragma once

#include <string_view>

namespace orrery::replay {

inline constexpr std::string_view snapshot_signature = "ORRSNAP\r\n\x1A\n";
inline constexpr std::string_view recording_signature = "\x89Orrery replay\r\n";

} // namespace orrery::replay
