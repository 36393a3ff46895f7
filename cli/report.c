#include "campaign/report/html.h"
#include "campaign/shard.h"
#include "cli/command.h"

static ExitStatus run(const Arguments *arguments, Error *error) {
    const char *folder = arguments->operands.items[0];
    Path usual = shard_report_path(folder);
    const char *path = arguments_text(arguments, "output", usual.text);
    if (!shard_exists(folder, error) || !shard_is_readable(folder, error) ||
        !report_html_write(folder, NULL, path, error))
        return EXIT_UNABLE;
    printf("Wrote %s\n", path);
    return EXIT_CLEAN;
}

const Command command_report = {
    .name = "report",
    .operands = "DIR",
    .summary = "Write a campaign folder as one self-contained HTML page",
    .options = (const Option[]){{"output", "FILE", "where it goes (default: DIR/report.html)", 'o'},
                                OPTION_VERBOSE,
                                {0}},
    .operands_least = 1,
    .operands_most = 1,
    .run = run,
};
