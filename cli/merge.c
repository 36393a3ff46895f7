#include "campaign/merge/merge.h"

#include "cli/command.h"
#include "cli/tables.h"

static ExitStatus run(const Arguments *arguments, Error *error) {
    const TextList *operands = &arguments->operands;
    const char *folder = operands->items[0];
    json_t *summary =
        merge_shards(folder, &(TextList){operands->items + 1, operands->count - 1, 0}, error);
    if (!summary)
        return EXIT_UNABLE;
    print_summary(summary, folder);
    ExitStatus status = exit_status_for_new_findings(arguments, summary);
    json_decref(summary);
    return status;
}

const Command command_merge = {
    .name = "merge",
    .operands = "OUT DIR...",
    .summary = "Join campaign folders into OUT, which keeps what it has",
    .options = (const Option[]){OPTION_FAIL_ON_NEW, OPTION_VERBOSE, {0}},
    .operands_least = 2,
    .operands_most = SIZE_MAX,
    .run = run,
};
