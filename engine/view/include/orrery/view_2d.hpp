// The systems that fill the 2D part of the frame packet. Each is a module of its own.
#pragma once

#include <orrery/components/camera_2d.hpp>
#include <orrery/components/camera_follow.hpp>
#include <orrery/components/sprite.hpp>
#include <orrery/components/unlit.hpp>
#include <orrery/view.hpp>
#include <orrery/view/complaints.hpp>
#include <orrery/view/palette.hpp>
#include <orrery/view/screen.hpp>

namespace orrery {

/// All of those below, in their order. Import it before a game's own modules.
void view_2d(App& app);

/// `ScreenSync`, in OnLoad: keeps the resource Screen.
void screen_system(App& app);
/// What the others need: the Screen, the Palette, and the phase `OnDraw`. Once `OnView` has settled the cameras,
/// systems in `OnDraw` add to each of the picture's views. Then `SortDraws`, in `OnSort`, finishes the picture.
void view_2d_core(App& app);
/// `CameraFollow2D`, in the phase `OnFollow` after PostUpdate: moves cameras after each CameraFollow2D.
/// `DrawnFollow`, in OnView: does the same for the picture, after the pose that is drawn.
void camera_follow_2d_system(App& app);
/// `Cameras2D`, in OnView: gives the picture a view for the active Camera2D, and one for each that has a target.
void camera_2d_system(App& app);
/// `FreeCamera2D`, in OnView: while the free camera is on and there is no Camera3D, pans and zooms the screen's view.
void free_camera_2d_system(App& app);
/// `TilemapSync`, in OnDraw: adds the cells of each Tilemap that are in view.
void tilemap_sync_system(App& app);
/// `SpriteSync`, in OnDraw: adds each Sprite that is in view.
void sprite_sync_system(App& app);
/// `TextSync`, in OnDraw: adds each Text.
void text_sync_system(App& app);
/// `LightSync2D`, in OnDraw: adds the 2D lights that reach a view, and the occluders that they reach.
void light_sync_2d_system(App& app);
/// `DebugColliderRender2D`, in OnDraw: while debug is on, outlines each Collider2D, solid tile and Joint2D.
void debug_collider_render_2d_system(App& app);

} // namespace orrery
