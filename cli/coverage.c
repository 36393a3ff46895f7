#include "campaign/report/corpus_coverage.h"
#include "cli/command.h"

#include <inttypes.h>
#include <string.h>

static Path fraction(const json_t *object, const char *part, const char *whole) {
    return field_count(object, whole)
               ? path_format("%" PRIu64 "/%" PRIu64, field_count(object, part),
                             field_count(object, whole))
               : path_format("-");
}

static void keep_matching(json_t *result, const char *text) {
    json_t *matching = json_array(), *function;
    size_t index;
    json_array_foreach (json_object_get(result, "functions"), index, function)
        if (strstr(field_text(function, "name"), text))
            json_array_append(matching, function);
    json_object_set_new(result, "functions", matching);
}

static void print_functions(const json_t *functions) {
    printf("%11s %9s  %s\n", "blocks", "rules", "function, and its rules that are not reached");
    size_t index, rule_index;
    const json_t *function, *rule;
    json_array_foreach (functions, index, function) {
        printf("%11s %9s  %s\n", fraction(function, "blocks", "block_count").text,
               fraction(function, "rules", "rule_count").text, field_text(function, "name"));
        json_array_foreach (json_object_get(function, "unreached_rules"), rule_index, rule)
            printf("%25s%s  %s\n", "", field_text(rule, "place"), field_text(rule, "hint"));
    }
    putchar('\n');
}

static void print_totals(const json_t *result) {
    printf("%s@%s: %" PRIu64 " inputs (%" PRIu64 " valid) reach %s blocks",
           field_text(result, "target"), field_text(result, "build"), field_count(result, "inputs"),
           field_count(result, "valid_inputs"), fraction(result, "blocks", "block_count").text);
    if (field_count(result, "rule_count"))
        printf(" and %s rules", fraction(result, "rules", "rule_count").text);
    if (field_count(result, "valid_opcodes"))
        printf("; the valid ones use %" PRIu64 " opcodes", field_count(result, "valid_opcodes"));
    puts(".");
}

static ExitStatus run(const Arguments *arguments, Error *error) {
    Choice choice = arguments_choice(arguments);
    if (!choice.target && !choice.library)
        return exit_status(fail(error, "coverage needs --target or --lib"));
    Subject subject;
    json_t *result = choice_subject(&choice, &subject, error)
                         ? corpus_coverage(arguments->operands.items[0], &subject, error)
                         : NULL;
    if (!result)
        return EXIT_UNABLE;
    keep_matching(result, arguments_text(arguments, "function", ""));
    if (arguments_has(arguments, "totals"))
        json_object_del(result, "functions");
    if (arguments_has(arguments, "json")) {
        document_print(result, stdout);
    } else {
        if (!arguments_has(arguments, "totals"))
            print_functions(json_object_get(result, "functions"));
        print_totals(result);
    }
    json_decref(result);
    return EXIT_CLEAN;
}

static const Option OPTIONS[] = {
    {"target", "T", "NAME or NAME@VERSION", 0},
    OPTION_LIB,
    {"function", "TEXT", "only the functions whose names contain this", 0},
    {"totals", NULL, "leave out the functions", 0},
    OPTION_JSON,
    OPTION_VERBOSE,
    {0},
};

const Command command_coverage = {
    .name = "coverage",
    .operands = "DIR --target T",
    .summary = "Replay a campaign's corpus, or any folder of inputs, and show what it reaches",
    .options = OPTIONS,
    .operands_least = 1,
    .operands_most = 1,
    .run = run,
};
