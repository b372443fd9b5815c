// The editor's pane: the project's commands and how it stands, above the pages.
#include "pages.h"

static void command(panel_frame &frame, const char *label, const char *help, bool enabled, request_kind kind)
{
    ImGui::SameLine();
    ImGui::BeginDisabled(!enabled);
    frame.ask_if(ImGui::Button(label), kind);
    ImGui::EndDisabled();
    hint(help);
}

static void draw_commands(panel_frame &frame)
{
    editor_model &editing = frame.model.editing;
    editing.browses |= ImGui::Button("Open");
    hint("Ctrl+O");
    command(frame, "Save", "Ctrl+S", editing.root && (editing.unsaved || editing.is_new), ASK_SAVE);
    command(frame, "Bake", "Writes the .troupe file beside the project (Ctrl+B)", editing.root, ASK_BAKE);
    command(frame, "Undo", "Ctrl+Z", editing.can_undo, ASK_UNDO);
    command(frame, "Redo", "Ctrl+Y", editing.can_redo, ASK_REDO);
    if (editing.root && (editing.unsaved || !editing.is_new)) {
        ImGui::SameLine(0, 14);
        ImGui::TextColored(ImColor(editing.unsaved ? AMBER : LIVE), editing.unsaved ? "Not saved" : "Saved");
    }
    ImGui::PushTextWrapPos();
    if (editing.notice.message[0] != '\0')
        ImGui::TextUnformatted(editing.notice.message);
    else if (editing.root)
        ImGui::TextDisabled("%s%s", name_in_path(editing.path), editing.is_new ? " (a new project)" : "");
    else
        ImGui::TextDisabled("Open one character, or its project, to edit it.");
    ImGui::PopTextWrapPos();
}

static void draw_conflict(panel_frame &frame)
{
    ImGui::TextColored(ImColor(AMBER), "The file has changed on the disk since you began to edit.");
    frame.ask_if(ImGui::Button("Save mine over it"), ASK_SAVE, 1);
    ImGui::SameLine();
    frame.ask_if(ImGui::Button("Take the file's"), ASK_TAKE_FILE);
    hint("Undo brings yours back");
}

static void draw_page(panel_frame &frame, const char *name, editor_page page, void (*draw)(panel_frame &))
{
    if (!ImGui::BeginTabItem(name))
        return;
    editor_model &editing = frame.model.editing;
    editing.previews_page |= editing.page != page;
    editing.page = page;
    ImGui::BeginChild("page");
    ImGui::PushItemWidth(-126);
    draw(frame);
    ImGui::PopItemWidth();
    ImGui::EndChild();
    ImGui::EndTabItem();
}

void draw_editor(panel_frame &frame)
{
    draw_commands(frame);
    if (frame.model.editing.in_conflict)
        draw_conflict(frame);
    if (!frame.root() || !ImGui::BeginTabBar("pages"))
        return;
    draw_page(frame, " Events ", PAGE_EVENTS, draw_events_page);
    draw_page(frame, " Masks ", PAGE_MASKS, draw_masks_page);
    draw_page(frame, " Blend spaces ", PAGE_SPACES, draw_spaces_page);
    draw_page(frame, " States ", PAGE_STATES, draw_states_page);
    ImGui::EndTabBar();
}
