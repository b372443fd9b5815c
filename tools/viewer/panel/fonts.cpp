// One font for the panel's own words, with whatever other letters the files' names need merged into it.
#include <vector>

#include <backends/imgui_impl_opengl3.h>
#include <sys/stat.h>

#include "panel.h"
#include "parts.h"

constexpr float FONT_SIZE = 15;
constexpr float EM_SIZE = 13; // DejaVu Sans's at that size

static const char *find_own_font()
{
    static const char *const paths[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                                        "/usr/share/fonts/TTF/DejaVuSans.ttf"};
    struct stat found;
    for (const char *path : paths) {
        if (stat(path, &found) == 0)
            return path;
    }
    return nullptr;
}

// Pairs of first and last, ended by zero.
static std::vector<ImWchar> ranges_of(const letter_set *letters)
{
    std::vector<ImWchar> ranges = {0x20, 0xFF};
    for (uint32_t letter = 0x100; letter < LETTER_COUNT; letter++) {
        if (letters_have(letters, letter))
            ranges.insert(ranges.end(), 2, static_cast<ImWchar>(letter));
    }
    ranges.push_back(0);
    return ranges;
}

void panel_set_letters(SDL_Window *window, const letter_set *letters, const system_font *fonts, uint32_t font_count)
{
    int pixels, points;
    SDL_GL_GetDrawableSize(window, &pixels, nullptr);
    SDL_GetWindowSize(window, &points, nullptr);
    const float pixels_per_point = static_cast<float>(pixels) / static_cast<float>(points);
    const std::vector<ImWchar> ranges = ranges_of(letters);
    ImGuiIO &io = ImGui::GetIO();
    io.FontGlobalScale = 1 / pixels_per_point;
    const bool has_texture = io.Fonts->TexID != nullptr; // or else the first frame makes it
    io.Fonts->Clear();

    ImFontConfig config;
    config.SizePixels = FONT_SIZE * pixels_per_point;
    if (const char *path = find_own_font())
        io.Fonts->AddFontFromFileTTF(path, config.SizePixels, &config, ranges.data());
    else
        io.Fonts->AddFontDefault(&config);
    config.MergeMode = true;
    config.OversampleH = 1; // so that tens of thousands of letters still fit one texture
    config.PixelSnapH = true;
    for (const system_font *font = fonts; font < fonts + font_count; font++) {
        config.FontNo = static_cast<int>(font->index);
        io.Fonts->AddFontFromFileTTF(font->path, EM_SIZE * font->line_height * pixels_per_point, &config,
                                     ranges.data());
    }
    io.Fonts->Build();
    io.Fonts->ClearInputData();
    if (has_texture) {
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
}
