// The two questions that hold everything else up: which file to open, and whether to save.
#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "pages.h"

namespace fs = std::filesystem;

static bool begin_dialog(const char *title, bool &wanted, ImVec2 size)
{
    if (wanted && !ImGui::IsPopupOpen(title))
        ImGui::OpenPopup(title);
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(screen * 0.5F, 0, ImVec2(0.5F, 0.5F));
    ImGui::SetNextWindowSize(ImVec2(std::min(size.x, screen.x - 20), std::min(size.y, screen.y - 20)));
    if (!ImGui::BeginPopupModal(title, nullptr, FIXED_WINDOW & ~ImGuiWindowFlags_NoBringToFrontOnFocus))
        return false;
    wanted = wanted && !ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
    return true;
}

static void end_dialog(bool &wanted)
{
    ImGui::SameLine();
    wanted = !ImGui::Button("Cancel") && wanted;
    if (!wanted)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

static void ask_to_save(panel_frame &frame)
{
    editor_model &editing = frame.model.editing;
    if (!begin_dialog("save", editing.asks_to_save, ImVec2(380, 0)))
        return;
    ImGui::TextWrapped("Save %s before quitting?", name_in_path(editing.path));
    frame.ask_if(ImGui::Button("Save") || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter)), ASK_QUIT,
                 QUIT_SAVING);
    ImGui::SameLine();
    frame.ask_if(ImGui::Button("Discard the edits"), ASK_QUIT, QUIT_DISCARDING);
    end_dialog(editing.asks_to_save);
}

// What a folder holds, with its own folders first and ended by a slash.
struct folder_listing {
    fs::path folder;
    name_list names;
    std::string letters;

    void read(const fs::path &path)
    {
        *this = {path, {"../"}, path.string()};
        std::error_code failure;
        for (fs::directory_iterator at(path, failure), end; !failure && at != end; at.increment(failure)) {
            std::error_code unreadable;
            const std::string name = at->path().filename().string();
            if (name[0] != '.')
                names.push_back(at->is_directory(unreadable) ? name + '/' : name);
            letters += name;
        }
        std::sort(names.begin() + 1, names.end(), [](const std::string &a, const std::string &b) {
            return (a.back() == '/') != (b.back() == '/') ? a.back() == '/' : a < b;
        });
    }
};

static void go_to(panel_frame &frame, folder_listing &listing, const fs::path &path)
{
    editor_model &editing = frame.model.editing;
    std::error_code failure;
    const bool is_folder = fs::is_directory(path, failure);
    if (is_folder)
        listing.read(fs::canonical(path, failure) / "");
    std::snprintf(editing.path_to_open, sizeof editing.path_to_open, "%s", (is_folder ? listing.folder : path).c_str());
    editing.browses = is_folder;
    frame.ask_if(!is_folder, ASK_OPEN);
}

static void browse(panel_frame &frame)
{
    static folder_listing listing; // as Dear ImGui's own state is, for the process
    editor_model &editing = frame.model.editing;
    if (!begin_dialog("open", editing.browses, ImVec2(560, 440)))
        return;
    if (ImGui::IsWindowAppearing()) {
        go_to(frame, listing, fs::path(frame.root() ? editing.path : "").parent_path() / ".");
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputText("##path", editing.path_to_open, sizeof editing.path_to_open,
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    std::string clicked;
    if (ImGui::BeginListBox("##names", ImVec2(-1, -ImGui::GetFrameHeightWithSpacing()))) {
        for (uint32_t i = 0; i < listing.names.size(); i++)
            clicked = name_row(i, listing.names[i].c_str(), "", false) ? listing.names[i] : clicked;
        ImGui::EndListBox();
    }
    if (ImGui::Button("Open") || entered || !clicked.empty())
        go_to(frame, listing, listing.folder / (clicked.empty() ? editing.path_to_open : clicked));
    editing.listing = editing.browses ? listing.letters.c_str() : nullptr;
    end_dialog(editing.browses);
}

void draw_dialogs(panel_frame &frame)
{
    frame.model.editing.browses &= !frame.model.editing.asks_to_save;
    browse(frame);
    ask_to_save(frame);
}
