// The systems that fill the frame packet. Each is a module of its own, written on the same API as a game's.
#pragma once

#include <orrery/app/app.hpp>
#include <orrery/components/camera_3d.hpp>
#include <orrery/components/debug.hpp>
#include <orrery/components/mesh_3d.hpp>
#include <orrery/view/drawn_pose.hpp>
#include <orrery/view/frame_packet.hpp>
#include <orrery/view/free_camera.hpp>

namespace orrery {

/// All of those below, in their order. Import it before a game's own modules.
void view_3d(App& app);

/// What the others need: the FramePacket, the resources `view` and `render`, and the phase `OnView`, after PreStore.
/// `PacketBegin`, in OnLoad, empties the packet and gives it the project's background.
void view_core(App& app);
/// `DrawnPose`, in OnView: works out the DrawnPoses of what is between two physics steps.
void drawn_pose_system(App& app);
/// `FreeCamera`, in OnView: while debug is on, 0 takes the view over and 1 gives it back.
void free_camera_system(App& app);
/// `CameraFollow`, in OnView: steers the active Camera3D by the Input, and sets the view from it.
void camera_follow_system(App& app);
/// `LightSync`, in OnView: adds each Light3D to the packet while there is room, and applies each AmbientLight3D.
void light_sync_system(App& app);
/// `DebugOverlay`, in OnView: F3 flips debug. While that is on it times the systems, and adds a text of figures.
void debug_overlay_system(App& app);
/// `DebugColliderRender`, in OnView: while debug is on, adds a wireframe for each Collider3D but a plane.
void debug_collider_render_system(App& app);
/// `RenderSync`, in OnRender: adds each Mesh3D to the packet, and finishes it. Its cost follows what changed or moved.
void render_sync_system(App& app);

/// Also runs the system after a load that comes before the first frame, so that the packet shows the loaded scene.
/// Such systems run in the order of the pipeline, with a Dt of 0 and no input. show_world runs them too, so they must
/// write nothing that is hashed.
void show_on_load(App& app, Entity system);
/// Between frames, fills the packet from the world as it is now, as after a rewind or an edit. The hash and the future
/// stay the same. Restoring from a file does this by itself. Without view_core it does nothing.
void show_world(App& app);

} // namespace orrery
