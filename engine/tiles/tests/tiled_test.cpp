#include "scratch.hpp"
#include "tmx.hpp"

#include <orrery/reflect.hpp>
#include <orrery/scene/json.hpp>
#include <orrery/scene/text_file.hpp>
#include <orrery/tiles/map_facts.hpp>
#include <orrery/tiles/tiled_map.hpp>

#include <gmock/gmock.h>
#include <zlib.h>
#include <zstd.h>

namespace orrery {
namespace {

using reflect::Value;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
        const auto byte = [&](std::size_t i) { return i < bytes.size() ? static_cast<std::uint8_t>(bytes[i]) : 0; };
        text += digits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    }
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::string pack(std::vector<TileRef> tiles, std::string_view compression) {
    const std::size_t size = tiles.size() * sizeof(TileRef);
    if (compression.empty()) return {reinterpret_cast<const char*>(tiles.data()), size};
    std::string packed(size + 100, 0);
    if (compression == "zstd")
        return packed.substr(0, ZSTD_compress(packed.data(), packed.size(), tiles.data(), size, 1));
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(tiles.data()),
                    .avail_in = static_cast<uInt>(size),
                    .next_out = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_out = static_cast<uInt>(packed.size())};
    deflateInit2(&stream, 1, Z_DEFLATED, compression == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string packed_layer(std::string_view bytes, std::string_view compression) {
    return std::format(R"(<layer><data encoding="base64" compression="{}">{}</data></layer>)", compression,
                       base64(bytes));
}

std::string tmj(std::string_view layers, std::string_view more = "") {
    return std::format(R"({{"width": 2, "height": 2, "tilewidth": 32, "tileheight": 32, {} "tilesets": [{{"firstgid": 1,
 "name": "sheet", "tilewidth": 32, "tileheight": 32, "image": "sheet.png", "imagewidth": 128, "imageheight": 64}}],
"layers": [{}]}})",
                       more, layers);
}

class Tiled : public testing::Test {
protected:
    Tiled() { folder.write("sheet.png", ""); }

    TiledMap read(std::string_view text) {
        auto map = TiledMap::read(folder.write("m", text), warnings);
        if (!map) throw std::runtime_error(map.error().text());
        return std::move(*map);
    }
    std::string error(std::string_view text) {
        const auto map = TiledMap::read(folder.write("m", text), warnings);
        return map ? "no error" : shown(map.error());
    }
    std::string shown(const Diagnostic& problem) const {
        return problem.text().substr(folder.path.string().size() + 1);
    }
    static std::string json(const MapProperties& properties) {
        return to_json(reflect::Encoder().write(properties), 0);
    }

    Scratch folder;
    Diagnostics warnings;
};

TEST_F(Tiled, EveryEncodingInEitherSyntaxGivesTheSameMap) {
    const Tilemap wanted = read(tmx(csv_layer("\r\n1,0,\r\n2147483656,3\r\n"))).content;
    EXPECT_THAT(wanted.layers.at(0).cells.changes_since({}),
                ElementsAre(PlacedTile{0, 0, 1}, PlacedTile{0, 1, 8 | tile_flip_x}, PlacedTile{1, 1, 3}));
    std::vector<std::string> texts{
        tmx(R"(<layer><data><tile gid="1"/><tile/><tile gid="2147483656"/><tile gid="3"/></data></layer>)"),
        tmj(R"({"type": "tilelayer", "data": [1, 0, 2147483656, 3]})")};
    for (const char* compression : {"", "zlib", "gzip", "zstd"}) {
        const std::string bytes = pack({1, 0, 8 | tile_flip_x, 3}, compression);
        texts.push_back(tmx(packed_layer(bytes, compression)));
        texts.push_back(
            tmj(std::format(R"({{"type": "tilelayer", "encoding": "base64", "compression": "{}", "data": "{}"}})",
                            compression, base64(bytes))));
    }
    for (const std::string& text : texts) EXPECT_EQ(reflect::hash(read(text).content), reflect::hash(wanted)) << text;
}

TEST_F(Tiled, ChunksMayLieAnywhere) {
    const TiledMap map = read(tmx(R"(<layer width="2000000000" height="9"><data encoding="csv">
        <chunk x="-2000000000" y="-16" width="2" height="1">1,2</chunk>
        <chunk x="2000000000" y="2147483647" width="1" height="1">3</chunk></data></layer>
        <layer width="30" height="20"><data encoding="csv"/></layer>)",
                                  R"(infinite="1")"));
    EXPECT_THAT(map.content.layers.at(0).cells.changes_since({}),
                ElementsAre(PlacedTile{-2'000'000'000, -16, 1}, PlacedTile{-1'999'999'999, -16, 2},
                            PlacedTile{2'000'000'000, INT_MAX, 3}));
    EXPECT_EQ(map.content.layers.at(1).cells.count(), 0U);
}

TEST_F(Tiled, GroupsPassTheirSettingsDown) {
    const TiledMap map =
        read(tmx(R"(<group name="A" offsetx="1" offsety="2" opacity="0.5" tintcolor="#ff00ff" parallaxx="0.5">
        <properties><property name="z_order" type="int" value="10"/><property name="collision" type="bool" value="true"/></properties>
        <group name="B" visible="0" offsety="3"><objectgroup opacity="0.5" tintcolor="#00ffff00" parallaxx="0.5" mode="add">
        <properties><property name="z_order" type="int" value="1"/></properties><object x="10" y="10"/></objectgroup></group></group>)"));
    const MapLayer& layer = map.content.layers.at(0);
    EXPECT_EQ(layer.group, "A/B");
    EXPECT_EQ(layer.parallax, Vec2(0.25F, 1));
    EXPECT_EQ(layer.opacity, 0.25F);
    EXPECT_EQ(Vec4(layer.color.r, layer.color.g, layer.color.b, layer.color.a), Vec4(1, 0, 0, 0));
    EXPECT_EQ(layer.z_order, 11);
    EXPECT_EQ(layer.blend_mode, BlendMode::Additive);
    EXPECT_TRUE(layer.collision && !layer.visible);
    EXPECT_EQ(map.objects.at(0).transform.position, Vec3(11, -15, 0));
}

TEST_F(Tiled, ASettingThatMeansSomethingElseStaysAPropertyWithAWarning) {
    const TiledMap map =
        read(tmx(R"(<objectgroup><properties><property name="z_order" value="top"/></properties></objectgroup>)"));
    EXPECT_EQ(json(map.content.layers.at(0).properties), R"({"z_order": "top"})");
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_THAT(shown(warnings[0]), StartsWith("m:3:26: warning: z_order: expected a whole number"));
}

TEST_F(Tiled, PropertiesOfEveryTypeAreTheSameInEitherSyntax) {
    const MapProperties xml = read(tmx("<properties><property name=\"a\">1\r\n&lt;2</property>"
                                       R"(<property name="b" type="bool" value="true"/>
        <property name="c" type="class"><properties><property name="n" type="int" value="-3"/></properties></property>
        <property name="d" type="list"><item type="float" value="1.5"/><item type="list"><item value="7"/></item></property>
        <property name="e" type="color" value="#80ff0000"/><property name="f" type="file" value="x/../y.wav"/>
        <property name="g" type="object" value="4"/></properties>)"))
                                  .content.properties;
    const MapProperties from_json = read(tmj("", R"("properties": [{"name": "a", "value": "1\n<2"},
        {"name": "b", "type": "bool", "value": true}, {"name": "c", "type": "class", "value": {"n": -3}},
        {"name": "d", "type": "list", "value": [{"type": "float", "value": 1.5}, {"type": "list", "value": [{"value": "7"}]}]},
        {"name": "e", "type": "color", "value": "#80ff0000"}, {"name": "f", "type": "file", "value": "y.wav"},
        {"name": "g", "type": "object", "value": 4}],)"))
                                        .content.properties;
    EXPECT_EQ(
        json(xml),
        R"({"a": "1\n<2", "b": true, "c": {"n": -3}, "d": [1.5, ["7"]], "e": "#80ff0000", "f": "y.wav", "g": 4})");
    EXPECT_EQ(json(from_json), json(xml));
}

TEST_F(Tiled, OldJsonKeepsWhatItSaysOfItsTiles) {
    const Tilemap map = read(R"({"tilewidth": 8, "tileheight": 8, "layers": [], "tilesets": [{"firstgid": 1,
        "tilewidth": 8, "tileheight": 8, "image": "sheet.png", "tileproperties": {"10": {"hot": true}, "2": {"cost": 3}},
        "tiles": {"10": {"type": "lava", "animation": [{"tileid": 4, "duration": 50}]}}}]})")
                            .content;
    ASSERT_TRUE(map.info(3) && map.info(11));
    EXPECT_EQ(json(map.info(3)->properties), R"({"cost": 3})");
    EXPECT_EQ(map.info(11)->class_name + json(map.info(11)->properties), R"(lava{"hot": true})");
    EXPECT_EQ(map.tilesets[0].animations.at(0).shown_at(0), 4U);
}

TEST_F(Tiled, AnObjectOverridesItsTemplateWhichOverridesItsTile) {
    folder.write("art/a.png", "");
    folder.write("art/things.tsj", R"({"type": "tileset", "objectalignment": "top", "tiles": [{"id": 4, "type": "chest",
        "image": "a.png", "imagewidth": 40, "imageheight": 30, "x": 2, "width": 20,
        "properties": [{"name": "a", "value": "tile"}, {"name": "b", "value": "tile"}]}]})");
    folder.write("kinds/box.tx", R"(<template><tileset firstgid="3" source="..\art\things.tsj"/>
        <object name="Box" gid="1073741831" height="60" x="5"><properties><property name="b" value="template"/>
        <property name="c" value="template"/><property name="d" type="file" value="creak.wav"/></properties></object></template>)");
    const TiledMap map = read(tmj(R"({"type": "objectgroup", "objects": [{"id": 9, "template": "kinds/box.tx", "y": 8,
        "rotation": 90, "properties": [{"name": "c", "value": "own"}]}, {"template": "kinds/box.tx", "gid": 2, "name": "Odd"}]})"));
    const auto& [name, place, box] = map.objects.at(0);
    EXPECT_EQ(name + ' ' + box.class_name, "Box chest");
    EXPECT_EQ(place.position, Vec3(0, -8, 0));
    EXPECT_NEAR((place.rotation * Vec3(1, 0, 0)).y, -1, 1e-6);
    EXPECT_EQ(box.size, Vec2(20, 60));
    EXPECT_EQ(box.anchor, Vec2(0.5F, 1));
    EXPECT_EQ(box.tile, 13 | tile_flip_y);
    EXPECT_EQ(map.content.info(box.tile)->texture_id, "art/a.png");
    EXPECT_EQ(json(box.properties), R"({"a": "tile", "b": "template", "c": "own", "d": "kinds/creak.wav"})");
    EXPECT_EQ(map.objects.at(1).name, "Odd");
    EXPECT_EQ(map.objects.at(1).object.tile, 2U);
}

TEST_F(Tiled, ShapesLieInAnIsometricGridAndTilesStandOnIt) {
    std::string text = tmx(R"(<objectgroup><object x="32" width="32" height="32"/><object gid="1"/>
        <object><polyline points="0,0 0,64"/></object></objectgroup>)",
                           R"(orientation="isometric")");
    const TiledMap map = read(text.replace(text.find("32"), 2, "64"));
    EXPECT_EQ(map.objects.at(0).transform.position, Vec3(32, -16, 0));
    EXPECT_THAT(map.objects.at(0).object.outline(),
                ElementsAre(Vec2(-32, -16), Vec2(0, -32), Vec2(32, -16), Vec2(0, 0)));
    EXPECT_EQ(map.objects.at(1).object.anchor, Vec2(0.5F, 0));
    EXPECT_THAT(map.objects.at(2).object.points, ElementsAre(Vec2(0, 0), Vec2(-64, -32)));
}

TEST_F(Tiled, ATilesShapesAreOutlinesFromItsBottomLeft) {
    const TiledMap map =
        read(tmx("", "", R"(<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="sheet.png"/>
        <tile id="1"><objectgroup><object type="ledge" y="8" width="32" height="4"/>
        <object width="32" height="32"><ellipse/></object></objectgroup></tile></tileset>)"));
    const std::vector<TileShape>& shapes = map.content.info(2)->shapes;
    EXPECT_EQ(shapes.at(0).class_name, "ledge");
    EXPECT_THAT(shapes.at(0).points, ElementsAre(Vec2(0, 20), Vec2(32, 20), Vec2(32, 24), Vec2(0, 24)));
    ASSERT_EQ(shapes.at(1).points.size(), 16U);
    for (const Vec2 point : shapes.at(1).points) EXPECT_NEAR(glm::length(point - 16.F), 16, 1e-4);
}

TEST_F(Tiled, ErrorsNameTheLineTheColumnAndTheCause) {
    const auto data = [](const char* rest) {
        return tmx(std::format(R"(<layer><data encoding="base64"{}</data></layer>)", rest));
    };
    const std::pair<std::string, const char*> cases[] = {
        {tmx(csv_layer("1,2,\r\n3,9")), "m:4:3: error: no tileset has the tile 9, which is in the cell (1, 1)"},
        {tmj(R"({"type": "tilelayer", "data": [1, 9, 0, 0]})"), "m:3:46: error: no tileset has the tile 9"},
        {tmx(R"(<objectgroup><object gid="9"/></objectgroup>)"), "m:3:27: error: no tileset has the tile 9"},
        {tmx(csv_layer("1,2,3")), "m:3:30: error: expected 4 cells for 2 x 2, found 3"},
        {tmx(csv_layer("1,2,3,4,\n5")), "m:4:1: error: expected 4 cells for 2 x 2, found more"},
        {tmx(csv_layer("1;2")), R"(m:3:31: error: expected a comma, found ";2")"},
        {tmx(csv_layer("1,-2")), R"(m:3:32: error: expected a tile's number, found "-2")"},
        {data(">\nAQAA*A=="), R"(m:4:5: error: expected base64, found "*A==")"},
        {data(R"( compression="zlib">AQAA)"), "m:3:51: error: the compressed data is damaged"},
        {data(R"( compression="lzma">)"), "m:3:45: error: compression: expected zlib, gzip or zstd"},
        {tmx(R"(<imagelayer name="é" opacity="nan"/>)"), "m:3:31: error: opacity: expected a number"},
        {tmx("<imagelayer name=\"\xE9\"/>"), "m:3:19: error: the text is not valid UTF-8"},
        {tmx(csv_layer("1,2,\r3,9")), "m:4:3: error: no tileset has the tile 9"},
        {tmx(csv_layer("1,2.0")), R"(m:3:32: error: expected a tile's number, found "2.0")"},
        {tmx(csv_layer("1,\u00A02")),
         "m:3:32: error: expected a tile's number, found \"\u00A02\"; this line has a no-break"},
        {tmx(R"(<imagelayer opacity="0,5"/>)"), R"(m:3:22: error: opacity: expected a number, found the text "0,5")"},
        {tmx("<imagelayer offsetx=\"\u22125\"/>"),
         "m:3:22: error: offsetx: expected a number, found the text \"\u22125\", which has a typographic minus"},
        {tmx("<imagelayer id=\"1\" \u00A0offsetx=\"5\"/>"),
         "m:3:20: error: the name \"\u00A0offsetx\" has a no-break space"},
        {tmx("<imagelayer name=\u201Ca\u201D/>"),
         "m:3:18: error: the XML is damaged: Error parsing element attribute; this line has a curly quote"},
        {R"(<?xml version="1.0" encoding="Klingon"?><map/>)", R"(m:1:1: error: the encoding "Klingon" is unknown)"},
        {"\xEF\xBB\xBF<map tilewidth=\"0\"/>", "m:1:17: error: tilewidth: expected a whole number from 1"},
        {"<map>\n<layer>", "m:2:7: error: the XML is cut off"},
        {"<tileset/>", R"(m:1:1: error: expected a Tiled map, found "tileset")"},
        {R"({"entities": []})", "m:1:1: error: expected a Tiled map"},
        {"\n", "m:1:1: error: expected a Tiled map, found nothing"}};
    for (const auto& [text, wanted] : cases) EXPECT_THAT(error(text), StartsWith(wanted));

    std::string wide = "\xFF\xFE";
    for (const char c : tmx(csv_layer("1,2,\n3,9", "name=\"\xE9\""))) wide += {c, '\0'};
    EXPECT_THAT(error(wide), StartsWith("m:4:3: error: no tileset has the tile 9"));
}

TEST_F(Tiled, AMapIsReadInTheEncodingThatItShowsOrDeclares) {
    const auto name_in = [&](const TextForm& form, std::string_view declared, std::string_view name) {
        const std::string text = std::format("<?xml version='1.0' encoding='{}'?>\r\n{}", declared,
                                             tmx(csv_layer("1,2,3,4", std::format("name=\"{}\"", name))));
        return read(form.encode(text)).content.layers.at(0).name;
    };
    for (const char* const wide : {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
        for (const char* const mark : {"", "\uFEFF"}) EXPECT_EQ(name_in({wide, mark}, "UTF-8", "é船😀"), "é船😀");
    EXPECT_EQ(name_in({}, "ISO-8859-1", "caf\xE9"), "café");
    EXPECT_EQ(name_in({}, "windows-1252", "\x80 \x93\xE9\x94"), "€ “é”");
    EXPECT_EQ(name_in({}, "Shift_JIS", "\x91\x44"), "船");
    // The declaration is stale.
    EXPECT_EQ(name_in({}, "utf-16", "é"), "é");
    EXPECT_EQ(name_in({.mark = "\uFEFF", .ending = "\x1A"}, "windows-1252", "é"), "é");
}

TEST_F(Tiled, ANumberInAnAttributeMayBeSpelledInAnyDecimalWay) {
    for (const char* const ten : {"10", "+10", "010", "10.", "10.0", "1e1", ".1E+2", " 10 "}) {
        const TiledMap map = read(tmx(std::format(R"(<objectgroup><object id="{0}" x="{0}"/></objectgroup>)", ten)));
        EXPECT_EQ(map.objects.at(0).object.id, 10U) << ten;
        EXPECT_EQ(map.objects.at(0).transform.position.x, 10) << ten;
    }
    for (const char* const wrong : {"0xA", "1,5", "1 000", "+-1", "10px", "inf", ""})
        EXPECT_THAT(error(tmx(std::format(R"(<objectgroup><object x="{}"/></objectgroup>)", wrong))),
                    HasSubstr("x: expected a number"));
}

TEST_F(Tiled, AMapThatIsCutOffAnywhereIsAnErrorWithAPlace) {
    for (const std::string& whole : {tmx(csv_layer("1,2,3,4")), tmj(R"({"type": "tilelayer", "data": [1, 2, 3, 4]})")})
        for (std::size_t length = 0; length < whole.find_last_of(">}"); ++length)
            ASSERT_THAT(error(whole.substr(0, length)), testing::MatchesRegex("m:[1-4]:[1-9][0-9]*: error: .*"));
    for (const char* compression : {"zlib", "gzip", "zstd"}) {
        const std::string bytes = pack({1, 2, 3, 4}, compression);
        for (std::size_t length = 0; length < bytes.size(); ++length)
            ASSERT_THAT(error(tmx(packed_layer(bytes.substr(0, length), compression))), HasSubstr("cut off"));
    }
}

TEST_F(Tiled, ACycleOfTemplatesIsNamed) {
    folder.write("a.tx", R"(<template><object template="b.tj"/></template>)");
    folder.write("b.tj", R"({"type": "template", "object": {"template": "a.tx"}})");
    EXPECT_EQ(error(tmx(R"(<objectgroup><object template="a.tx"/></objectgroup>)")),
              R"(b.tj:1:45: error: the templates form a cycle: "a.tx" uses "b.tj" uses "a.tx")");
}

TEST_F(Tiled, WhatIsPastALimitIsRefusedByName) {
    const auto repeated = [](std::string_view text, int count) {
        std::string all;
        while (count-- > 0) all += text;
        return all;
    };
    EXPECT_THAT(error(tmx(csv_layer("1", R"(width="100000" height="100000")"))),
                HasSubstr("limit of 64 million cells"));
    EXPECT_THAT(error(tmx(csv_layer("1", R"(width="1" height="60000000")"))), HasSubstr("limit of 64 million cells"));
    EXPECT_THAT(error(tmx(repeated("<group>", 50'000) + repeated("</group>", 50'000))), HasSubstr("limit of 256"));
    EXPECT_EQ(error(tmx(repeated("<group>", 255) + repeated("</group>", 255))), "no error");
    EXPECT_THAT(
        error(tmx(
            "", "",
            R"(<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="sheet.png" width="16385"/></tileset>)")),
        HasSubstr("16,384"));
    for (const char* compression : {"gzip", "zstd"})
        EXPECT_THAT(error(tmx(packed_layer(pack(std::vector<TileRef>(1'000'000), compression), compression))),
                    HasSubstr("expected 4 cells for 2 x 2, found more"));
    folder.write("big.tx", "<template><object/></template>" + std::string(1 << 20, ' '));
    EXPECT_THAT(error(tmx("<objectgroup>" + repeated(R"(<object template="big.tx"/>)", 1100) + "</objectgroup>")),
                HasSubstr("limit of 1 GiB"));
}

TEST_F(Tiled, AMissingFileIsOneWarningToAGameButOnlyAnImageMayBeMissingForFacts) {
    const std::string images =
        R"(<imagelayer><image source="no.png"/></imagelayer><imagelayer><image source="no.png"/></imagelayer>)";
    EXPECT_TRUE(map_facts(folder.write("m", tmx(images)), warnings));
    EXPECT_TRUE(warnings.empty());
    const std::string text =
        tmx(csv_layer("1,2,3,400") + '\n' + images, "", R"(<tileset firstgid="1" source="no.tsx"/>)");
    EXPECT_EQ(read(text).content.layers.at(0).cells.count(), 4U);
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_EQ(shown(warnings[0]), R"(m:2:31: warning: there is no tileset "no.tsx")");
    EXPECT_EQ(shown(warnings[1]), R"(m:4:28: warning: there is no image "no.png")");
    EXPECT_EQ(shown(map_facts(folder.path / "m", warnings).error()), R"(m:2:31: error: there is no tileset "no.tsx")");
}

TEST_F(Tiled, RealMapsAreReadWhole) {
    const char* const data = std::getenv("ORRERY_TEST_DATA");
    if (!data) GTEST_SKIP() << "ORRERY_TEST_DATA is not set";
    const std::filesystem::path root = data;
    const Value figures = JsonDocument::open(root / "figures.json").value().read(warnings);
    ASSERT_FALSE(figures["maps"].members().empty());
    for (const auto& [name, known] : figures["maps"].members()) {
        const auto facts = map_facts(root / name, warnings);
        EXPECT_TRUE(facts) << facts.error().text();
        if (!facts) continue;
        for (const auto& [key, figure] : known.members()) EXPECT_EQ(to_json((*facts)[key]), to_json(figure)) << name;
    }
}

} // namespace
} // namespace orrery
