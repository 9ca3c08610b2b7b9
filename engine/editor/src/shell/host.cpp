#include "shell/host.hpp"

#include "shell/new_frame.hpp"
#include "widgets/colors.hpp"
#include "widgets/theme.hpp"

#include <orrery/app/log.hpp>
#include <orrery/desktop.hpp>
#include <orrery/render/inset.hpp>

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_vulkan.h>
#include <imgui_internal.h>

namespace orrery::editor {
namespace {

bool window_damaged = false;
VkDevice drawing_device = nullptr;

void start_drawing(const VulkanHandles& vulkan) {
    static constexpr VkFormat format = VK_FORMAT_B8G8R8A8_UNORM;
    ImGui_ImplVulkan_InitInfo info{};
    info.ApiVersion = VK_API_VERSION_1_3;
    info.Instance = static_cast<VkInstance>(vulkan.instance);
    info.PhysicalDevice = static_cast<VkPhysicalDevice>(vulkan.physical_device);
    info.Device = drawing_device = static_cast<VkDevice>(vulkan.device);
    info.QueueFamily = vulkan.queue_family;
    info.Queue = static_cast<VkQueue>(vulkan.queue);
    info.DescriptorPoolSize = 2 * IMGUI_IMPL_VULKAN_MINIMUM_SAMPLED_IMAGE_POOL_SIZE;
    info.MinImageCount = info.ImageCount = 3;
    info.UseDynamicRendering = true;
    info.PipelineInfoMain.PipelineRenderingCreateInfo = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                         .colorAttachmentCount = 1,
                                                         .pColorAttachmentFormats = &format};
    info.CheckVkResultFn = [](VkResult result) {
        if (result < 0) throw Error("Vulkan could not draw the editor: error " + std::to_string(result));
    };
    if (!ImGui_ImplVulkan_Init(&info)) throw Error("Vulkan could not start to draw the editor");
}

/// The first run's size may be more than a small screen has.
void fit_to_monitor(GLFWwindow* window) {
    GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
    if (!monitor) return;
    int room_across = 0, room_down = 0, across = 0, down = 0;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_across, &room_down);
    glfwGetWindowSize(window, &across, &down);
    if (room_across > 0 && room_down > 0 && (across > room_across || down > room_down))
        glfwSetWindowSize(window, std::min(across, room_across), std::min(down, room_down));
}

} // namespace

Host::Started::~Started() {
    if (shut_down) shut_down();
}

Host::Host(ScreenSize size) : window_("Orrery", size), renderer_(renderer_options_for(window_)) {
    auto* const handle = static_cast<GLFWwindow*>(window_.glfw_handle());
    fit_to_monitor(handle);
    glfwSetWindowRefreshCallback(handle, [](GLFWwindow*) { window_damaged = true; });

    ImGui::CreateContext();
    imgui_.shut_down = [] { ImGui::DestroyContext(); };
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // it would keep the editor awake
    io.ConfigDragClickToInputText = true;
    io.ConfigErrorRecoveryEnableAssert = false;
    ImGui::GetCurrentContext()->ConfigNavWindowingKeyNext = ImGui::GetCurrentContext()->ConfigNavWindowingKeyPrev = 0;
    load_fonts();

    if (!ImGui_ImplGlfw_InitForVulkan(handle, true)) throw Error("the editor cannot take the window's input");
    input_.shut_down = ImGui_ImplGlfw_Shutdown;
    start_drawing(renderer_.handles());
    drawing_.shut_down = [] {
        vkDeviceWaitIdle(drawing_device);
        ImGui_ImplVulkan_Shutdown();
    };
}

bool Host::is_stirred() const {
    if (window_damaged || !ImGui::GetCurrentContext()->InputEventsQueue.empty()) return true;
    for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_NamedKey_END; ++key)
        if (ImGui::IsKeyDown(static_cast<ImGuiKey>(key))) return true;
    return false;
}

// ImGui counts in the display's own pixels on X11, and in scaled ones on Wayland.
float Host::pixel() const {
    return window_.scale() / ImGui::GetIO().DisplayFramebufferScale.x;
}

void Host::begin_frame(float zoom) {
    window_damaged = false;
    ImGui_ImplVulkan_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    if (const float scale = pixel() * zoom; std::exchange(theme_scale_, scale) != scale) apply_theme(scale);
    new_frame();
}

void Host::end_frame(const ViewportPane::Shot& shot) {
    ImGui::Render();
    const auto in_pixels = [density = ImGui::GetIO().DisplayFramebufferScale.x](float length) {
        return static_cast<std::uint32_t>(std::lround(std::max(0.F, length) * density));
    };
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(color::backdrop);
    const auto [width, height] = window_.framebuffer();
    InsetFrame frame{.window = {width, height},
                     .backdrop = {backdrop.x, backdrop.y, backdrop.z, 1},
                     .packet = shot.packet,
                     .left = in_pixels(shot.corner.x),
                     .top = in_pixels(shot.corner.y),
                     .size = {in_pixels(shot.size.x), in_pixels(shot.size.y)},
                     .scale = window_.scale(),
                     .draw_over = [](void* commands) {
                         ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), static_cast<VkCommandBuffer>(commands));
                     }};
    try {
        renderer_.present(frame);
    } catch (const Error& error) {
        // If it is only the scene that is too much for the device, the editor is needed to mend that.
        if (!std::exchange(frame.packet, nullptr)) throw;
        renderer_.present(frame);
        log::error("the scene cannot be drawn: {}", error.what());
    }
}

} // namespace orrery::editor
