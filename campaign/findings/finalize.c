#include "campaign/findings/finalize.h"

#include "base/log.h"
#include "campaign/findings/builds_table.h"
#include "campaign/findings/evidence.h"
#include "campaign/findings/wrong_code.h"

#include <string.h>

enum { STOCK_OUTPUT_KEPT = 4 << 10 };

// An offset in a stripped library says little, but LLVM's stock tools name the pass that crashed.
static void add_pass_to_title(Finding *finding, const char *output) {
    static const char mark[] = "Running pass '";
    const char *title = finding->title, *pass = NULL;
    for (const char *at = output; (at = strstr(at, mark)); at = pass)
        pass = at + strlen(mark);
    const char *site = strstr(title, " in "), *caller = strstr(title, ", ");
    if (!pass || !site || !strstr(title, "+0x") || strstr(title, " in the pass "))
        return;
    const char *site_end = caller && caller > site ? caller : title + strlen(title);
    member_set(&finding->title,
               path_format("%.*s in the pass '%.*s',%.*s", (int)(site - title), title,
                           (int)strcspn(pass, "'\n"), pass, (int)(site_end - site), site)
                   .text);
}

// Describes the finding anew from a run of its input, and runs the stock commands.
static StockResult check_with_stock(Finding *finding, const Subject *subject,
                                    const RunResult *run_result) {
    const Fault *fault = fault_list_find(&run_result->faults, finding->id);
    if (fault)
        evidence_take(finding, subject, run_result, fault);
    else if (!(fault = fault_list_first(&run_result->faults)))
        return STOCK_DIFFERS;
    wrong_code_complete(finding, &run_result->observation, fault);
    const char *name = finding->input_name;
    StockScript script = stock_script(subject, run_result, fault, name);
    Buffer output = {0};
    StockResult result = stock_check(&script, name, buffer_bytes(&finding->input), &output);
    if (output.size > STOCK_OUTPUT_KEPT)
        buffer_resize(&output, STOCK_OUTPUT_KEPT);
    member_set(&finding->stock.result, stock_result_name(result));
    member_set(&finding->stock.output, buffer_text(&output));
    if (result == STOCK_DIFFERS)
        log_verbose("the stock tool does not show finding %s", finding->id);
    add_pass_to_title(finding, buffer_text(&output));
    buffer_free(&output);
    stock_script_free(&script);
    return result;
}

static void reduce(Finding *finding, Observer *observer, InputMutator *input_mutator,
                   ReduceLimit limit) {
    const Subject *subject = observer_subject(observer);
    Finding smaller = finding_copy(finding);
    ReduceGoal goal = {.is_valid = finding->input_valid, .is_hang = finding_is_hang(finding)};
    TEXT_COPY(goal.fault.id, finding->id);
    goal.fault.rank = (unsigned)finding->rank;
    bool is_complete = reduce_input(observer, input_mutator, &goal, limit, &smaller.input);
    if (!bytes_equal(buffer_bytes(&smaller.input), buffer_bytes(&finding->input))) {
        const RunResult *run_result =
            observer_run(observer, buffer_bytes(&smaller.input), RUN_FULL);
        // A reduced input may depend on the worker's heap, where the first one did not.
        if (check_with_stock(&smaller, subject, run_result) != STOCK_DIFFERS ||
            (run_result->faults.count && !evidence_stock_is(finding, STOCK_CONFIRMED))) {
            Finding larger = *finding;
            *finding = smaller;
            smaller = larger;
        }
    }
    finding->reduced = is_complete;
    finding_free(&smaller);
}

void finalize_finding(Finding *finding, ToolCache *tools, const Subject *subject,
                      const RunResult *latest, const ReduceLimit *limit) {
    if (text_equal(finding->stock.result, STOCK_UNCHECKED))
        check_with_stock(finding, subject, latest);
    if (limit && !finding->reduced) {
        Error error;
        InputMutator *input_mutator = tool_cache_mutator(tools, subject, &error);
        Observer *observer = input_mutator ? tool_cache_observer(tools, subject, &error) : NULL;
        if (observer)
            reduce(finding, observer, input_mutator, *limit);
        else
            log_verbose("finding %s is not reduced: %s", finding->id, error.text);
    }
    if (!builds_table_is_current(finding, subject))
        builds_table_add(finding, tools, subject, buffer_bytes(&finding->input));
}
