// Icons are characters of every font of the editor, so one goes wherever text does, at any size and in any colour.
#pragma once

namespace orrery::editor::icon {

// Playing
inline constexpr const char* play = "\uE000";
inline constexpr const char* pause = "\uE001";
inline constexpr const char* stop = "\uE002";
inline constexpr const char* step_frame = "\uE003";
inline constexpr const char* step_back = "\uE004";
inline constexpr const char* step_system = "\uE005";
inline constexpr const char* step_call = "\uE006";
inline constexpr const char* history = "\uE007";

// Actions
inline constexpr const char* add = "\uE008";
inline constexpr const char* minus = "\uE009";
inline constexpr const char* close = "\uE00A";
inline constexpr const char* check = "\uE00B";
inline constexpr const char* trash = "\uE00C";
inline constexpr const char* copy = "\uE00D";
inline constexpr const char* edit = "\uE00E";
inline constexpr const char* search = "\uE00F";
inline constexpr const char* undo = "\uE010";
inline constexpr const char* redo = "\uE011";
inline constexpr const char* reset = "\uE012";
inline constexpr const char* save = "\uE013";
inline constexpr const char* more = "\uE014";
inline constexpr const char* settings = "\uE015";
inline constexpr const char* link = "\uE016";
inline constexpr const char* lock = "\uE017";
inline constexpr const char* right = "\uE018";
inline constexpr const char* down = "\uE019";
inline constexpr const char* up = "\uE01A";
inline constexpr const char* arrow = "\uE01B";

// States
inline constexpr const char* dot = "\uE01C";
inline constexpr const char* info = "\uE01D";
inline constexpr const char* warning = "\uE01E";
inline constexpr const char* error = "\uE01F";
inline constexpr const char* clock = "\uE020";

// Things
inline constexpr const char* entity = "\uE021";
inline constexpr const char* cube = "\uE022";
inline constexpr const char* image = "\uE023";
inline constexpr const char* camera = "\uE024";
inline constexpr const char* light = "\uE025";
inline constexpr const char* sound = "\uE026";
inline constexpr const char* physics = "\uE027";
inline constexpr const char* script = "\uE028";
inline constexpr const char* text = "\uE029";
inline constexpr const char* panel = "\uE02A";
inline constexpr const char* particles = "\uE02B";
inline constexpr const char* tiles = "\uE02C";
inline constexpr const char* prefab = "\uE02D";
inline constexpr const char* component = "\uE02E";
inline constexpr const char* scene = "\uE02F";
inline constexpr const char* file = "\uE030";
inline constexpr const char* folder = "\uE031";
inline constexpr const char* tree = "\uE032";
inline constexpr const char* sliders = "\uE033";
inline constexpr const char* console = "\uE034";
inline constexpr const char* pipeline = "\uE035";
inline constexpr const char* table = "\uE036";
inline constexpr const char* sync = "\uE037";
inline constexpr const char* keyboard = "\uE038";

// The viewport's tools
inline constexpr const char* select = "\uE039";
inline constexpr const char* move = "\uE03A";
inline constexpr const char* rotate = "\uE03B";
inline constexpr const char* scale = "\uE03C";
inline constexpr const char* grid = "\uE03D";
inline constexpr const char* magnet = "\uE03E";
inline constexpr const char* focus = "\uE03F";

} // namespace orrery::editor::icon
