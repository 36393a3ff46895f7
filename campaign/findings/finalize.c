#include "campaign/findings/finalize.h"

#include "campaign/findings/builds_table.h"

#include <string.h>

enum { STOCK_OUTPUT_KEPT = 4 << 10 };

// An offset in a stripped library says little, but LLVM's stock tools name the pass that crashed.
static void add_pass_to_title(json_t *record, const char *output) {
    static const char mark[] = "Running pass '";
    const char *title = field_text(record, "title"), *pass = NULL;
    for (const char *at = output; (at = strstr(at, mark)); at = pass)
        pass = at + strlen(mark);
    const char *site = strstr(title, " in "), *caller = strstr(title, ", ");
    if (!pass || !site || !strstr(title, "+0x") || strstr(title, " in the pass "))
        return;
    const char *site_end = caller && caller > site ? caller : title + strlen(title);
    field_set_text(record, "title",
                   path_format("%.*s in the pass '%.*s',%.*s", (int)(site - title), title,
                               (int)strcspn(pass, "'\n"), pass, (int)(site_end - site), site)
                       .text);
}

// Describes the finding anew from a run of its input, and runs the stock commands.
static StockResult check_with_stock(Finding *finding, const Subject *subject,
                                    const RunResult *run_result) {
    const Fault *fault = finding_fault_in(finding, run_result);
    if (fault)
        finding_take_evidence(finding, subject, run_result, fault);
    else if (!(fault = fault_list_first(&run_result->faults)))
        return STOCK_DIFFERS;
    const char *name = field_text(finding->record, "input");
    StockScript script = stock_script(subject, run_result, fault, name);
    Buffer output = {0};
    StockResult result = stock_check(&script, name, buffer_bytes(&finding->input), &output);
    if (output.size > STOCK_OUTPUT_KEPT)
        buffer_resize(&output, STOCK_OUTPUT_KEPT);
    json_t *stock = field_object(finding->record, "stock");
    field_set_text(stock, "result", stock_result_name(result));
    field_set_text(stock, "output", buffer_text(&output));
    add_pass_to_title(finding->record, buffer_text(&output));
    buffer_free(&output);
    stock_script_free(&script);
    return result;
}

static void reduce(Finding *finding, Observer *observer, InputMutator *input_mutator,
                   ReduceLimit limit) {
    const Subject *subject = observer_subject(observer);
    Finding smaller = {json_deep_copy(finding->record), {0}};
    buffer_assign(&smaller.input, buffer_bytes(&finding->input));
    ReduceGoal goal = {.is_valid = field_flag(finding->record, "input_valid"),
                       .is_hang = finding_is_hang(finding)};
    TEXT_COPY(goal.fault.id, field_text(finding->record, "id"));
    goal.fault.rank = (unsigned)field_count(finding->record, "rank");
    bool is_complete = reduce_input(observer, input_mutator, &goal, limit, &smaller.input);
    if (!bytes_equal(buffer_bytes(&smaller.input), buffer_bytes(&finding->input))) {
        const RunResult *run_result =
            observer_run(observer, buffer_bytes(&smaller.input), RUN_FULL);
        // A reduced input may depend on the worker's heap, where the first one did not.
        if (check_with_stock(&smaller, subject, run_result) != STOCK_DIFFERS ||
            (run_result->faults.count &&
             !field_is(json_object_get(finding->record, "stock"), "result", "confirmed"))) {
            Finding larger = *finding;
            *finding = smaller;
            smaller = larger;
        }
    }
    field_set_flag(finding->record, "reduced", is_complete);
    finding_free(&smaller);
}

void finalize_finding(Finding *finding, ToolCache *tools, const Subject *subject,
                      const RunResult *latest, const ReduceLimit *limit) {
    if (field_is(json_object_get(finding->record, "stock"), "result", "unchecked"))
        check_with_stock(finding, subject, latest);
    Error ignored; // the finding stays as large as it is
    InputMutator *input_mutator = limit && !field_flag(finding->record, "reduced")
                                      ? tool_cache_mutator(tools, subject, &ignored)
                                      : NULL;
    if (input_mutator)
        reduce(finding, tool_cache_observer(tools, subject, &ignored), input_mutator, *limit);
    if (!builds_table_is_current(finding->record, subject))
        builds_table_add(finding->record, tools, subject, buffer_bytes(&finding->input));
}
