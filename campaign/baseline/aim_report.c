#include "campaign/baseline/aim_report.h"

#include "harness/observe/observer.h"

#include <stdlib.h>
#include <string.h>

static int compare_rows(const json_t *left, const json_t *right) {
    return strcmp(field_text(left, "function"), field_text(right, "function"));
}

// Overloads, lambdas and the instances of a template share a name, and so a row.
static void add_function(const Aim *aim, const CodeFunction *function, json_t *rows) {
    bool is_focus = aim->has_focus && aim->is_goal[function->first_block], is_entered = false;
    uint64_t blocks = 0, reached = 0;
    for (size_t i = function->first_block; i < function->first_block + function->block_count; i++) {
        bool counts = is_focus || aim->is_changed[i];
        blocks += counts;
        reached += counts && aim->is_reached[i];
        is_entered |= aim->is_reached[i] != 0;
    }
    if (!blocks)
        return;
    char *name = library_function_name(function->symbol);
    json_t *row = field_object(rows, name);
    field_set_text(row, "function", name);
    field_set_text(row, "why", is_focus ? "focus" : "changed");
    field_set_flag(row, "reached", is_entered || field_flag(row, "reached"));
    field_set_count(row, "blocks", blocks + field_count(row, "blocks"));
    field_set_count(row, "blocks_reached", reached + field_count(row, "blocks_reached"));
    free(name);
}

json_t *aim_report_functions(const Aim *aim) {
    json_t *by_name = json_object(), *rows = json_array(), *row;
    for (size_t i = 0; i < aim->graph.function_count; i++)
        add_function(aim, &aim->graph.functions[i], by_name);
    const char *name;
    json_object_foreach (by_name, name, row)
        json_array_append(rows, row);
    json_decref(by_name);
    document_sort(rows, compare_rows);
    return rows;
}

bool aim_report_finding(const Aim *aim, const Subject *subject, Finding *finding, Error *error) {
    Observer *observer =
        observer_open(&(Subject){.target = subject->target, .build = subject->build}, true, error);
    if (!observer)
        return false;
    observer_run(observer, buffer_bytes(&finding->input),
                 finding_is_hang(finding) ? RUN_QUICK : RUN_FULL);
    const Coverage *coverage = runner_coverage(observer_runner(observer));
    BlockFeatures hit = coverage_fresh(coverage);
    const CodeGraph *graph = &aim->graph;
    TextList *names = &finding->changed_functions;
    text_list_free(names);
    for (size_t i = 0; i < hit.count; i++) {
        uint32_t block = code_graph_block_at(
            graph, coverage_block_offset(coverage, coverage_block_of(coverage, hit.items[i])));
        if (block == NO_BLOCK || !aim->is_changed[block])
            continue;
        char *name = library_function_name(graph->functions[graph->blocks[block].function].symbol);
        if (!text_list_contains(names, name))
            text_list_add(names, name);
        free(name);
    }
    text_list_sort(names);
    observer_close(observer);
    return true;
}
