#include "harness/targets/glslang/glslang.h"

static bool stock_command(const Build *build, const Settings *settings, const char *input,
                          const char *output, TextList *command) {
    bool installed = command_start(command, build, "glslangValidator", "-S");
    text_list_add(command, settings->flags);
    if (!*settings->environment) {
        text_list_add(command, "-l");
        text_list_add(command, input);
        return installed;
    }
    text_list_add(command, "--target-env");
    text_list_add(command, settings->environment);
    command_add_files(command, input, output);
    return installed;
}

const Target target_glslang = {
    .name = "glslang",
    .summary = "glslangValidator: compiles GLSL",
    .internal = true,
    .family = "glslang",
    .libraries = {"libglslang.so"},
    .install_hint = "run scripts/setup",
    .output_extension = ".spv",
    // It parses the built-in functions once for each version of GLSL, which takes the time of a
    // hundred shaders.
    .keeps_process = true,
    .quick_limit_ms = 2000,
    .stock_command = stock_command,
    .open = glslang_open,
    .run = glslang_run,
};
