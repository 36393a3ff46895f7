#include "harness/command_chain.h"

#include "base/buffer.h"

bool command_chain(const Build *build, const ChainStep *steps, size_t step_count, const char *input,
                  const char *output, TextList *command) {
    Buffer script = {0};
    buffer_append_text(&script, "in=$1 out=$2;");
    for (size_t index = 0; index < step_count; index++) {
        bool last = index + 1 == step_count;
        buffer_printf(&script, "%s \"$%zu\" %s%s", last ? " exec" : "", index + 3,
                      steps[index].arguments, last ? "" : " &&");
    }
    const char *const head[] = {"sh", "-c", buffer_text(&script), "sh", input, output};
    for (size_t index = 0; index < sizeof head / sizeof *head; index++)
        text_list_add(command, head[index]);
    buffer_free(&script);

    bool installed = true;
    for (size_t index = 0; index < step_count; index++) {
        char path[PATH_MAX];
        installed &= build_program(build, steps[index].program, path);
        text_list_add(command, path);
    }
    return installed;
}
