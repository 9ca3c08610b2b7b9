#pragma once

#include <format>
#include <string>

/// Eight tiles of 32 pixels, on one line.
inline constexpr std::string_view sheet_tsx =
    R"(<tileset firstgid="1" name="sheet" tilewidth="32" tileheight="32" tilecount="8" columns="4">)"
    R"(<image source="sheet.png" width="128" height="64"/></tileset>)";

/// A map of 2 x 2 cells whose body starts on line 3.
inline std::string tmx(std::string_view body, std::string_view attributes = "", std::string_view tilesets = sheet_tsx) {
    return std::format("<map {} width=\"2\" height=\"2\" tilewidth=\"32\" tileheight=\"32\">\n{}\n{}\n</map>\n",
                       attributes, tilesets, body);
}

inline std::string csv_layer(std::string_view cells, std::string_view attributes = "", std::string_view more = "") {
    return std::format(R"(<layer {}><data encoding="csv">{}</data>{}</layer>)", attributes, cells, more);
}
