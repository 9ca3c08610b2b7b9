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
inline constexpr const char* filter = "\uE010";
inline constexpr const char* undo = "\uE011";
inline constexpr const char* redo = "\uE012";
inline constexpr const char* reset = "\uE013";
inline constexpr const char* save = "\uE014";
inline constexpr const char* more = "\uE015";
inline constexpr const char* settings = "\uE016";
inline constexpr const char* link = "\uE017";
inline constexpr const char* eye = "\uE018";
inline constexpr const char* lock = "\uE019";
inline constexpr const char* right = "\uE01A";
inline constexpr const char* left = "\uE01B";
inline constexpr const char* down = "\uE01C";
inline constexpr const char* up = "\uE01D";
inline constexpr const char* arrow = "\uE01E";

// States
inline constexpr const char* dot = "\uE01F";
inline constexpr const char* info = "\uE020";
inline constexpr const char* warning = "\uE021";
inline constexpr const char* error = "\uE022";
inline constexpr const char* clock = "\uE023";

// Things
inline constexpr const char* entity = "\uE024";
inline constexpr const char* cube = "\uE025";
inline constexpr const char* image = "\uE026";
inline constexpr const char* camera = "\uE027";
inline constexpr const char* light = "\uE028";
inline constexpr const char* sound = "\uE029";
inline constexpr const char* physics = "\uE02A";
inline constexpr const char* script = "\uE02B";
inline constexpr const char* text = "\uE02C";
inline constexpr const char* panel = "\uE02D";
inline constexpr const char* particles = "\uE02E";
inline constexpr const char* tiles = "\uE02F";
inline constexpr const char* prefab = "\uE030";
inline constexpr const char* component = "\uE031";
inline constexpr const char* scene = "\uE032";
inline constexpr const char* file = "\uE033";
inline constexpr const char* folder = "\uE034";
inline constexpr const char* tree = "\uE035";
inline constexpr const char* sliders = "\uE036";
inline constexpr const char* console = "\uE037";
inline constexpr const char* pipeline = "\uE038";
inline constexpr const char* table = "\uE039";
inline constexpr const char* sync = "\uE03A";
inline constexpr const char* keyboard = "\uE03B";

// The viewport's tools
inline constexpr const char* select = "\uE03C";
inline constexpr const char* move = "\uE03D";
inline constexpr const char* rotate = "\uE03E";
inline constexpr const char* scale = "\uE03F";
inline constexpr const char* grid = "\uE040";
inline constexpr const char* magnet = "\uE041";
inline constexpr const char* globe = "\uE042";
inline constexpr const char* focus = "\uE043";

} // namespace orrery::editor::icon
