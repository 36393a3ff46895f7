#include "campaign/findings/finalize.h"

#include "base/log.h"
#include "campaign/findings/builds_table.h"
#include "campaign/findings/evidence.h"
#include "campaign/findings/stand_in.h"
#include "campaign/findings/title.h"
#include "campaign/findings/wrong_code.h"
#include "campaign/groups/causes.h"
#include "campaign/interrupt.h"

enum { STOCK_OUTPUT_KEPT = 4 << 10 };

// Describes the finding anew from a run of its input, and runs the stock commands.
static StockResult check_with_stock(Finding *finding, const Subject *subject,
                                    const RunResult *run_result) {
    const Fault *fault = fault_list_find(&run_result->faults, finding->id);
    bool is_reduced = finding->reduced;
    if (fault)
        evidence_take(finding, subject, run_result, fault);
    else if (!(fault = fault_list_first(&run_result->faults)))
        return STOCK_DIFFERS;
    finding->reduced = is_reduced;
    wrong_code_complete(finding, &run_result->observation, fault);
    const char *name = finding->input_name;
    StockScript script = stock_script(subject, run_result, fault, name);
    Buffer output = {0};
    StockResult result = stock_check(&script, name, buffer_bytes(&finding->input), &output);
    if (output.size > STOCK_OUTPUT_KEPT)
        buffer_resize(&output, STOCK_OUTPUT_KEPT);
    member_set(&finding->stock.result, stock_result_name(result));
    member_set(&finding->stock.output, buffer_text(&output));
    if (result == STOCK_UNAVAILABLE)
        stand_in_check(finding, subject, run_result, fault);
    if (result == STOCK_DIFFERS)
        log_verbose("the stock tool does not show finding %s", finding->id);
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
    goal.fault.on_baseline = finding->on_baseline;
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
    finding->probed &= !is_complete; // a reduced input is evidence of more
    finding_free(&smaller);
}

void finalize_finding(Finding *finding, ToolCache *tools, const Subject *subject,
                      const RunResult *latest, const ReduceLimit *limit) {
    // An earlier spvhound may have ranked it otherwise, and reduction holds on to the rank.
    const Fault *fault = fault_list_find(&latest->faults, finding->id);
    if (fault && (fault->rank != finding->rank || !*finding->symptom))
        evidence_describe_fault(finding, fault);
    // The stock tools may have moved since the last triage, or have been installed.
    evidence_locate_stock(finding, subject, latest, fault);
    if (text_equal(finding->stock.result, STOCK_UNCHECKED) ||
        (evidence_stock_is(finding, STOCK_UNAVAILABLE) && *finding->stock.local_command))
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
    if (!finding->probed && !interrupt_count())
        causes_find(finding, tools, subject);
    title_write(finding);
    if (!builds_table_is_current(finding, subject))
        builds_table_add(finding, tools, subject, buffer_bytes(&finding->input));
}
