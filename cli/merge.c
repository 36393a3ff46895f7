#include "campaign/merge/merge.h"

#include "cli/command.h"
#include "cli/tables.h"

static ExitStatus run(const Arguments *arguments, Error *error) {
    const TextList *operands = &arguments->operands;
    const char *folder = operands->items[0];
    uint64_t failing_rank;
    if (!arguments_failing_rank(arguments, &failing_rank, error))
        return EXIT_UNABLE;
    json_t *summary =
        merge_shards(folder, &(TextList){operands->items + 1, operands->count - 1, 0}, error);
    if (!summary)
        return EXIT_UNABLE;
    print_summary(summary, folder);
    ExitStatus status = exit_status_for_new_findings(summary, failing_rank);
    json_decref(summary);
    return status;
}

const Command command_merge = {
    .name = "merge",
    .operands = "OUT DIR...",
    .summary = "Join campaign folders into OUT, which keeps what it has",
    .options = (const Option[]){OPTION_FAIL_ON_NEW, OPTION_FAIL_ON_RANK, OPTION_VERBOSE, {0}},
    .operands_least = 2,
    .operands_most = SIZE_MAX,
    .run = run,
};
