#include "panel.h"

#include <algorithm>

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>

#include "parts.h"

constexpr float SIDEBAR_WIDTH = 310;
constexpr float EDITOR_WIDTH = 460;
constexpr float TIMELINE_HEIGHT = 84;

static void set_style()
{
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowBorderSize = 0;
    style.WindowPadding = ImVec2(12, 10);
    style.FramePadding = ImVec2(7, 4);
    style.ItemSpacing = ImVec2(8, 6);
    style.FrameRounding = style.GrabRounding = style.ChildRounding = style.PopupRounding = style.TabRounding = 4;
    style.ScrollbarSize = 11;
    const auto paint = [&style](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImColor(color);
    };
    paint(IM_COL32(226, 230, 236, 255), {ImGuiCol_Text});
    paint(IM_COL32(156, 165, 179, 255), {ImGuiCol_TextDisabled});
    paint(IM_COL32(27, 30, 36, 255), {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_Tab});
    paint(IM_COL32(46, 52, 62, 255), {ImGuiCol_FrameBg});
    paint(IM_COL32(60, 68, 82, 255), {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(IM_COL32(72, 83, 101, 255), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    paint(IM_COL32(38, 92, 140, 255),
          {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TabActive});
    paint(IM_COL32(52, 122, 182, 255), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(ACCENT, {ImGuiCol_CheckMark});
    paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
    paint(0, {ImGuiCol_ScrollbarBg});
}

bool panel_open(SDL_Window *window, SDL_GLContext context)
{
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    if (!ImGui_ImplOpenGL3_Init("#version 430 core")) {
        ImGui::DestroyContext();
        return false;
    }
    ImGui_ImplSDL2_InitForOpenGL(window, context);
    const letter_set none{};
    panel_set_letters(window, &none, nullptr, 0);
    set_style();
    return true;
}

void panel_close()
{
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void panel_handle_event(const SDL_Event *event)
{
    ImGui_ImplSDL2_ProcessEvent(event);
}

bool panel_has_popup()
{
    return ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
}

bool panel_takes_keys()
{
    return ImGui::GetIO().WantTextInput || panel_has_popup();
}

void panel_lay_out(SDL_Window *window, viewer_model *model)
{
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    const float right = model->editing.is_open && !model->panel_hidden ? EDITOR_WIDTH : 0;
    // A narrow window has room for the editor or the sidebar.
    const bool has_sidebar = !model->panel_hidden && (right == 0 || static_cast<float>(width) > 2.3F * right);
    const float left = has_sidebar ? SIDEBAR_WIDTH : 0, below = model->panel_hidden ? 0 : TIMELINE_HEIGHT;
    model->view = {left, 0, std::max(static_cast<float>(width) - left - right, 1.0F),
                   std::max(static_cast<float>(height) - below, 1.0F)};
}

static void draw_window(const char *name, area place, ImGuiWindowFlags flags, void (*draw)(panel_frame &),
                        panel_frame &frame)
{
    ImGui::SetNextWindowPos(ImVec2(place.x, place.y));
    ImGui::SetNextWindowSize(ImVec2(place.width, place.height));
    if (ImGui::Begin(name, nullptr, FIXED_WINDOW | flags))
        draw(frame);
    ImGui::End();
}

request panel_draw(viewer_model *model)
{
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // The backend reads the mouse as it is now, which may be several clicks later.
    ImGuiIO &io = ImGui::GetIO();
    io.MouseDown[ImGuiMouseButton_Left] = model->left_button_down;
    if (ImGui::IsMousePosValid())
        io.MousePos = ImVec2(static_cast<float>(model->pointer_x), static_cast<float>(model->pointer_y));
    ImGui::NewFrame();
    panel_frame frame{*model, {ASK_NOTHING, 0, 0}, TRP_NONE, {}};
    model->pointer_taken = false;
    model->pointer_holder = model->left_button_down ? model->pointer_holder : 0;
    const area view = model->view;
    if (view.x > 0)
        draw_window("sidebar", {0, 0, SIDEBAR_WIDTH, io.DisplaySize.y}, 0, draw_sidebar, frame);
    if (!model->panel_hidden && model->editing.is_open)
        draw_window("editor", {view.x + view.width, 0, EDITOR_WIDTH, io.DisplaySize.y}, 0, draw_editor, frame);
    if (!model->panel_hidden) {
        draw_window("timeline", {view.x, view.height, view.width, TIMELINE_HEIGHT}, ImGuiWindowFlags_NoScrollbar,
                    draw_timeline, frame);
    }
    draw_overlay(frame);
    draw_dialogs(frame);
    model->editing.held = ImGui::IsAnyItemActive() || model->pointer_holder != 0;
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    return frame.asked;
}
