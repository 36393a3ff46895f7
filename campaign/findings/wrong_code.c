#include "campaign/findings/wrong_code.h"

#include "base/log.h"
#include "base/process.h"
#include "base/text.h"
#include "harness/exec/runner.h"
#include "harness/input/assembly.h"
#include "oracles/wrong_code/second_opinion.h"
#include "spirv/interpreter/inputs.h"

void wrong_code_describe(Finding *finding, const Fault *fault) {
    const Miscompilation *miscompilation = fault->miscompilation;
    finding_clear_wrong_code(finding);
    if (!miscompilation)
        return;
    Buffer input = {0};
    input_describe(miscompilation->request.options.input, &input);
    member_set(&finding->wrong_code.input, buffer_text(&input));
    buffer_free(&input);
    for (size_t i = 0; i < miscompilation->value_count; i++) {
        WrongValueRow *row = finding_add_wrong_value(finding);
        member_set(&row->place, miscompilation->values[i].place);
        member_set(&row->right, miscompilation->values[i].right);
        member_set(&row->wrong, miscompilation->values[i].wrong);
    }
}

// The generator and the id bound differ in most pairs, and explain nothing.
static Bytes without_header(Buffer *text) {
    const char *line = buffer_text(text);
    while (*line == ';')
        line = text_next_line(line);
    return bytes_of_text(line);
}

static bool write_disassembly(Bytes module, const char *folder, const char *name, Error *error) {
    Buffer text = {0};
    bool written = assembly_from_binary(module, ASSEMBLY_FRIENDLY_NAMES, &text, error) &&
                   file_write(path_join(folder, name).text, without_header(&text), error);
    buffer_free(&text);
    return written;
}

static bool run_diff(const char *folder, char **lines, Error *error) {
    enum { FILES_DIFFER = 1 };
    TextList command = {0};
    text_list_split(&command,
                    "diff --unified=2 --ignore-space-change "
                    "--label=before --label=after before after",
                    " ");
    ProcessResult result = process_run(&command, &(ProcessLimits){folder, FULL_LIMIT_SECONDS, 0});
    bool done =
        result.exit_code == FILES_DIFFER ||
        fail(error, "diff ended with %d: %s", result.exit_code, buffer_text(&result.output));
    if (done)
        member_set(lines, buffer_text(&result.output));
    buffer_free(&result.output);
    text_list_free(&command);
    return done;
}

static bool diff_modules(Bytes before, Bytes after, char **lines, Error *error) {
    Path folder;
    if (!folder_make_temporary(&folder, error))
        return false;
    bool done = write_disassembly(before, folder.text, "before", error) &&
                write_disassembly(after, folder.text, "after", error) &&
                run_diff(folder.text, lines, error);
    folder_remove(folder.text);
    return done;
}

void wrong_code_complete(Finding *finding, const Observation *observation, const Fault *fault) {
    const Miscompilation *miscompilation = fault->miscompilation;
    if (!miscompilation)
        return;
    if (miscompilation->output.size) {
        SecondOpinion opinion = second_opinion_ask(observation, miscompilation);
        member_set(&finding->wrong_code.second_opinion.result, opinion.result);
        member_set(&finding->wrong_code.second_opinion.remark, opinion.remark);
    }
    Error error;
    if (miscompilation->lines)
        member_set(&finding->wrong_code.lines, miscompilation->lines);
    else if (miscompilation->after_culprit.size &&
             !diff_modules(miscompilation->before_culprit, miscompilation->after_culprit,
                           &finding->wrong_code.lines, &error))
        log_verbose("finding %s lacks the lines that differ: %s", finding->id, error.text);
}

bool wrong_code_has_diff(const WrongCode *wrong_code) {
    return text_starts_with(wrong_code->lines, "--- ");
}

const char *wrong_code_lines_heading(const WrongCode *wrong_code) {
    return wrong_code_has_diff(wrong_code) ? "The lines that differ" : "What the tool wrote";
}
