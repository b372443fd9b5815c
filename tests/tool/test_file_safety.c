/* No slip on the command line, and no interruption, costs a file or leaves one lying about. */
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "output/image_output.h"
#include "support/test.h"
#include "tool/run_tool.h"

static const char TRIANGLE[] =
    "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"root\",\"mesh\":0}],\"scenes\":[{\"nodes\":[0]}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
    "{\"bufferView\":0,\"componentType\":5126,\"count\":1,\"type\":\"SCALAR\"},"
    "{\"bufferView\":0,\"componentType\":5126,\"count\":1,\"type\":\"VEC3\"}],"
    "\"animations\":[{\"samplers\":[{\"input\":1,\"output\":2}],"
    "\"channels\":[{\"sampler\":0,\"target\":{\"node\":0,\"path\":\"translation\"}}]}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"uri\":\"safe_data/"
    "points.json\",\"byteLength\":36}]}";
static const char POINTS[] = "AAAAAAAAAAAABBBBAAAAAAAAAAAABBBBAAAA";

static int set_up(void **state)
{
    (void)state;
    mkdir("safe_data", 0700);
    write_text_file("safe.gltf", TRIANGLE);
    write_text_file("safe_data/points.json", POINTS);
    write_text_file("safe_points_copy", POINTS);
    return 0;
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    const size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

TEST(no_command_replaces_a_file_that_it_reads)
{
    expect_run(RUN_TOOL("bake", "safe.gltf", "-o", "./safe_data/points.json", "--force"), 1, "would overwrite");
    expect_run(RUN_TOOL("sheet", "safe.gltf", "-o", "safe_data/points.png"), 1, "would overwrite");
    expect_run(
        RUN_TOOL("bake", MANNEQUIN_PATH, "safe.gltf", "--animation-only", "-o", "safe_data/points.json", "--force"), 1,
        "would overwrite");
    assert_true(files_are_equal("safe_data/points.json", "safe_points_copy"));

    write_text_file("safe_map.png", "root = root\n");
    const char *const commands[] = {"bake", "render", "sheet"}, *const options[] = {"--joint-map", "--clips"};
    for (size_t i = 0; i < 6; i++)
        expect_run(RUN_TOOL(commands[i / 2], "safe.gltf", options[i % 2], "safe_map.png", "-o", "./safe_map.png"), 2,
                   "would overwrite the input 'safe_map.png'");
}

TEST(bake_replaces_only_what_it_may_have_written)
{
    write_text_file("safe_walk.glb", POINTS);
    expect_run(RUN_TOOL("bake", "-o", "safe_walk.glb", "safe.gltf"), 1, "--force");
    assert_true(files_are_equal("safe_walk.glb", "safe_points_copy"));
    expect_run(RUN_TOOL("bake", "-o", "safe_walk.glb", "safe.gltf", "--force"), 0, "");
    expect_run(RUN_TOOL("bake", "-o", "safe_walk.glb", "safe.gltf"), 0, ""); /* it is baked now, whatever its name */

    write_text_file("safe_empty", "");
    expect_run(RUN_TOOL("bake", "safe.gltf", "-o", "safe_empty"), 0, "");
    write_text_file("safe_damaged.troupe", POINTS);
    expect_run(RUN_TOOL("bake", "safe.gltf", "-o", "safe_damaged.troupe"), 0, "");
    assert_true(files_are_equal("safe_empty", "safe_damaged.troupe"));
}

TEST(a_depfile_replaces_only_a_depfile)
{
    write_text_file("safe_run.glb", POINTS);
    expect_run(RUN_TOOL("bake", "--depfile", "safe_run.glb", "safe.gltf", "-o", "safe_run.troupe"), 1, "--force");
    assert_true(files_are_equal("safe_run.glb", "safe_points_copy"));
    expect_run(RUN_TOOL("bake", "--depfile", "safe_run.glb", "safe.gltf", "-o", "safe_run.troupe", "--force"), 0, "");
    expect_run(RUN_TOOL("bake", "--depfile", "safe_run.glb", "safe.gltf", "-o", "safe_other.troupe"), 0, "");
}

TEST(a_replaced_file_keeps_its_permissions)
{
    write_text_file("safe_shared.json", "{}");
    assert_int_equal(chmod("safe_shared.json", 0660), 0);
    assert_int_equal(write_file("safe_shared.json", "[]", 2, NULL), TRP_OK);
    struct stat written;
    assert_int_equal(stat("safe_shared.json", &written), 0);
    assert_int_equal(written.st_mode & 0777, 0660);
}

/* The input is missing too, so the output was checked before any work. */
TEST(an_output_that_cannot_be_written_is_told_first)
{
    const char *missing = "nowhere/out.png: cannot write it: its folder does not exist";
    expect_run(RUN_TOOL("bake", "absent.glb", "-o", "nowhere/out.png"), 1, missing);
    expect_run(RUN_TOOL("render", "absent.glb", "-o", "nowhere/out.png"), 1, missing);
    expect_run(RUN_TOOL("sheet", "absent.glb", "-o", "nowhere/out.png"), 1, missing);
    expect_run(RUN_TOOL("sprite", "absent.gif", "--frame", "0", "-o", "nowhere/out.png"), 1, missing);
    expect_run(RUN_TOOL("bench", "gpu", "absent.glb", "--pictures", "nowhere/out"), 1, "its folder does not exist");
    expect_run(RUN_TOOL("bake", "absent.glb", "-o", "safe_data"), 1, "it is a folder");
}

/* A limit on file sizes sends a signal in the very middle of the write. */
TEST(a_bake_that_is_stopped_while_it_writes_leaves_nothing)
{
    remove("safe_stopped.troupe.0.tmp");
    const char *script = "ulimit -c 0; ulimit -f 1; exec \"$0\" bake \"$1\" --animation-only -o safe_stopped.troupe";
    assert_int_equal(RUN_PROGRAM("/bin/sh", "-c", script, TOOL_PATH, MANNEQUIN_PATH).status, -1);
    assert_int_equal(count_files("safe_stopped.*"), 0);
}

/* The picture goes to a pipe that nobody reads, so the text's draft waits until the signal comes. */
TEST(ctrl_c_during_a_write_leaves_nothing)
{
    char text_path[64], pattern[64];
    snprintf(text_path, sizeof text_path, "safe_%ld.json", (long)getpid());
    snprintf(pattern, sizeof pattern, "safe_%ld.json*", (long)getpid());
    mkfifo("safe_pipe", 0600);
    const pid_t child = fork();
    require(child >= 0, "cannot fork");
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        _exit(write_png_and_text("safe_pipe", (const uint8_t[4]){0}, 1, 1, text_path, "{}", NULL));
    }
    int ending = 0;
    while (waitpid(child, &ending, WNOHANG) == 0) {
        if (count_files(pattern) != 0)
            kill(child, SIGINT);
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    remove("safe_pipe");
    assert_true(WIFSIGNALED(ending) && WTERMSIG(ending) == SIGINT);
    assert_int_equal(count_files(pattern), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_command_replaces_a_file_that_it_reads),
        cmocka_unit_test(bake_replaces_only_what_it_may_have_written),
        cmocka_unit_test(a_depfile_replaces_only_a_depfile),
        cmocka_unit_test(a_replaced_file_keeps_its_permissions),
        cmocka_unit_test(an_output_that_cannot_be_written_is_told_first),
        cmocka_unit_test(a_bake_that_is_stopped_while_it_writes_leaves_nothing),
        cmocka_unit_test(ctrl_c_during_a_write_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
