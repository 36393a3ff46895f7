#include "base/process.h"

#include <criterion/criterion.h>

static void expect_timeout(const char *script) {
    TextList command = {0};
    text_list_split(&command, "sh -c", " ");
    text_list_add(&command, script);
    ProcessResult result = process_run(&command, &(ProcessLimits){.cpu_seconds = 1});
    cr_expect(result.timed_out);
    cr_expect_str_eq(buffer_text(&result.output), "stuck\n");
    buffer_free(&result.output);
    text_list_free(&command);
}

Test(process, one_that_sleeps_and_ignores_signals_is_ended_with_its_children) {
    expect_timeout("trap '' ALRM TERM XCPU; echo stuck; sleep 1000; echo woken");
}

Test(process, one_that_sleeps_after_closing_its_output_is_ended) {
    expect_timeout("trap '' ALRM TERM XCPU; echo stuck; exec sleep 1000 >&- 2>&-");
}
