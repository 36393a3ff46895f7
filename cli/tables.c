#include "cli/tables.h"

#include "base/process.h"
#include "campaign/findings/store.h"
#include "campaign/shard.h"
#include "cli/command.h"
#include "cli/group_table.h"

#include <inttypes.h>
#include <string.h>

enum {
    GROUPS_SHOWN = 40,
    RANK_MINOR = 4,
    MINOR_GROUPS_SHOWN = 10,
    NOTES_SHOWN = 12,
    SUPPRESSIONS_SHOWN = 10,
    OBSTACLES_SHOWN = 3,
    FUNCTIONS_SHOWN = 8, // of those reached, and of the others
    TITLE_WIDTH = 100
};

void print_indented(int indent, const char *text) {
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        printf("%*s%.*s\n", indent, "", (int)length, text);
    }
}

void print_word(const char *word) {
    Buffer quoted = {0};
    shell_quote(&quoted, word);
    printf(" %s", buffer_text(&quoted));
    buffer_free(&quoted);
}

void print_options(const Arguments *arguments, const char *name) {
    const TextList *values = arguments_all(arguments, name);
    for (size_t i = 0; i < values->count; i++) {
        printf(" --%s", name);
        print_word(values->items[i]);
    }
}

static Path subject_of(const json_t *entry) {
    return path_format("%s@%s", field_text(entry, "target"), field_text(entry, "build"));
}

static void print_targets(const json_t *summary) {
    printf("\n%-20s %11s %7s %6s %15s %11s %7s\n", "target", "runs", "runs/s", "valid", "blocks",
           "rules", "corpus");
    size_t index;
    const json_t *entry;
    json_array_foreach (json_object_get(summary, "targets"), index, entry) {
        char blocks[48], rules[48] = "";
        TEXT_FORMAT(blocks, "%" PRIu64 "/%" PRIu64, field_count(entry, "blocks"),
                    field_count(entry, "block_count"));
        if (field_count(entry, "rule_count"))
            TEXT_FORMAT(rules, "%" PRIu64 "/%" PRIu64, field_count(entry, "rules"),
                        field_count(entry, "rule_count"));
        printf("%-20s %11" PRIu64 " %7.0f %5.0f%% %15s %11s %7" PRIu64 "\n", subject_of(entry).text,
               field_count(entry, "runs"), field_real(entry, "runs_per_second"),
               100 * field_real(entry, "valid_share"), blocks, rules,
               field_count(entry, "corpus_size"));
    }
}

// One line with the targets whose count under `key` is not zero, if there are any.
static void print_counts(const json_t *summary, const char *key, const char *label) {
    Buffer counts = {0};
    size_t index;
    const json_t *entry;
    json_array_foreach (json_object_get(summary, "targets"), index, entry)
        if (field_count(entry, key))
            buffer_printf(&counts, "%s%" PRIu64 " for %s", counts.size ? ", " : "",
                          field_count(entry, key), subject_of(entry).text);
    if (counts.size)
        printf("%s: %s.\n", label, buffer_text(&counts));
    buffer_free(&counts);
}

static void print_groups(const GroupList *groups, const char *folder) {
    putchar('\n');
    size_t shown = 0, marked = 0;
    FOR_EACH_GROUP (group, groups) {
        marked += group_is_marked(group);
        if (group_is_marked(group) || shown >= GROUPS_SHOWN ||
            (group->leader->rank >= RANK_MINOR && shown >= MINOR_GROUPS_SHOWN))
            continue;
        if (!shown++)
            group_table_print_heading();
        group_table_print_row(group);
    }
    if (shown == groups->count)
        return;
    printf("Not shown: %zu, of which %zu marked. To list all: %s findings", groups->count - shown,
           marked, command_program());
    print_word(folder);
    puts(" --all");
}

static void print_status_counts(const json_t *summary, const char *key, const char *label) {
    printf("%s:", label);
    for (Status status = 0; status < STATUS_COUNT; status++)
        printf("%s %" PRIu64 " %s", status ? "," : "",
               field_count(json_object_get(summary, key), status_name(status)),
               status_name(status));
    puts(".");
}

// One line for all the findings with the same note.
static void print_check_notes(const FindingList *findings) {
    TextList notes = {0};
    FOR_EACH_FINDING (finding, findings)
        if (*finding->check_note && !text_list_contains(&notes, finding->check_note))
            text_list_add(&notes, finding->check_note);
    if (notes.count)
        puts("\nNeither shown again nor proved fixed, so these keep their status:");
    for (size_t i = 0; i < notes.count && i < NOTES_SHOWN; i++) {
        const char *first = NULL;
        size_t count = 0;
        FOR_EACH_FINDING (finding, findings)
            if (text_equal(finding->check_note, notes.items[i]) && !count++)
                first = finding->id;
        printf("  %s%s: %s\n", first, count > 1 ? path_format(" and %zu more", count - 1).text : "",
               notes.items[i]);
    }
    if (notes.count > NOTES_SHOWN)
        puts("  and others, in the report");
    text_list_free(&notes);
}

static void print_suppressions(const json_t *summary, const char *folder) {
    const json_t *entries = json_object_get(summary, "suppressions"), *entry;
    if (!json_array_size(entries))
        return;
    printf("\n%-36s %-14s %9s\n", "suppression", "target", "hits");
    size_t index;
    json_array_foreach (entries, index, entry)
        if (index < SUPPRESSIONS_SHOWN)
            printf("%-36s %-14s %9" PRIu64 "\n", field_text(entry, "name"),
                   field_text(entry, "target"), field_count(entry, "hits"));
    if (index > SUPPRESSIONS_SHOWN)
        printf("and %zu more, in the report\n", index - SUPPRESSIONS_SHOWN);
    printf("An example of each is in %s\n", shard_suppressed_folder(folder).text);
}

static void print_comparisons(const json_t *summary) {
    const char *heading = "\nRuns whose results were compared, to find wrong code:\n";
    size_t index, position;
    const json_t *entry, *obstacle;
    json_array_foreach (json_object_get(summary, "targets"), index, entry) {
        const json_t *obstacles = json_object_get(entry, "no_verdict");
        uint64_t undecided = 0;
        json_array_foreach (obstacles, position, obstacle)
            undecided += field_count(obstacle, "runs");
        if (!undecided && !field_count(entry, "compared_runs"))
            continue;
        printf("%s%-20s %9" PRIu64 " with a verdict, %" PRIu64 " with none\n", heading,
               subject_of(entry).text, field_count(entry, "compared_runs"), undecided);
        heading = "";
        json_array_foreach (obstacles, position, obstacle)
            if (position < OBSTACLES_SHOWN)
                printf("%30" PRIu64 " %s\n", field_count(obstacle, "runs"),
                       field_text(obstacle, "cause"));
    }
}

static void print_aimed_functions(const json_t *rows, bool are_reached) {
    size_t index, count = 0;
    const json_t *row;
    json_array_foreach (rows, index, row) {
        uint64_t reached = field_count(row, "blocks_reached");
        if ((reached > 0) != are_reached || count++ >= FUNCTIONS_SHOWN)
            continue;
        printf("  %-12s %s (%" PRIu64 " of %" PRIu64 " %sblocks)\n",
               are_reached                  ? "reached"
               : field_flag(row, "reached") ? "only entered"
                                            : "not reached",
               field_text(row, "function"), reached, field_count(row, "blocks"),
               field_is(row, "why", "changed") ? "changed " : "");
    }
    if (count > FUNCTIONS_SHOWN)
        printf("  and %zu more that were %sreached, in summary.json\n", count - FUNCTIONS_SHOWN,
               are_reached ? "" : "not ");
}

static void print_aims(const json_t *summary) {
    const char *heading = "\nFunctions that differ from the baseline, or that --focus names:\n";
    size_t index;
    const json_t *entry;
    json_array_foreach (json_object_get(summary, "targets"), index, entry) {
        const json_t *rows = json_object_get(entry, "aim");
        if (!rows)
            continue;
        printf("%s%s: %zu\n", heading, subject_of(entry).text, json_array_size(rows));
        heading = "";
        print_aimed_functions(rows, true);
        print_aimed_functions(rows, false);
    }
}

void print_summary(const json_t *summary, const char *folder) {
    print_targets(summary);
    print_counts(summary, "seeds_too_new",
                 "Shipped seeds that need a newer SPIRV-Tools were skipped");
    print_counts(summary, "unchecked_runs", "Runs that could not be checked (--verbose says why)");
    print_comparisons(summary);
    print_suppressions(summary, folder);
    print_aims(summary);
    GroupList groups = summary_groups(summary);
    if (groups.count)
        print_groups(&groups, folder);
    print_check_notes(&groups.findings);
    putchar('\n');
    print_status_counts(summary, "counts", "Findings");
    print_status_counts(summary, "group_counts", "Groups");
    if (field_flag(summary, "interrupted"))
        puts(json_object_get(summary, "shards") ? "Not every shard ran to its end."
                                                : "The campaign was interrupted.");
    printf("Report: %s\n", shard_report_path(folder).text);
    if (groups.count) {
        printf("To reproduce one: %s repro", command_program());
        print_word(path_join(folder, finding_place(groups.items->leader).text).text);
        putchar('\n');
    }
    group_list_free(&groups);
}

void print_builds(const Finding *finding) {
    printf("  %-12s %-18s %s\n", "build", "result", "detail");
    for (size_t i = 0; i < finding->builds.count; i++) {
        const BuildRow *row = &finding->builds.items[i];
        printf("  %-12s %-18s %.*s\n", row->build, row->result, TITLE_WIDTH, row->detail);
    }
    if (*finding->builds_conclusion)
        printf("  Among these builds: %s.\n", finding->builds_conclusion);
}
