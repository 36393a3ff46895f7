#include "cli/tables.h"

#include "base/process.h"
#include "campaign/shard.h"
#include "cli/command.h"

#include <inttypes.h>
#include <string.h>

enum { FINDINGS_SHOWN = 40, RANK_MINOR = 4, MINOR_FINDINGS_SHOWN = 10, TITLE_WIDTH = 100 };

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

static void print_skipped_seeds(const json_t *summary) {
    Buffer counts = {0};
    size_t index;
    const json_t *entry;
    json_array_foreach (json_object_get(summary, "targets"), index, entry)
        if (field_count(entry, "seeds_too_new"))
            buffer_printf(&counts, "%s%" PRIu64 " for %s", counts.size ? ", " : "",
                          field_count(entry, "seeds_too_new"), subject_of(entry).text);
    if (counts.size)
        printf("Shipped seeds that need a newer SPIRV-Tools were skipped: %s.\n",
               buffer_text(&counts));
    buffer_free(&counts);
}

static void print_findings(const json_t *findings) {
    printf("\n%-12s %-6s %-4s %-20s %-7s %7s  %s\n", "id", "status", "rank", "target", "input",
           "hits", "title");
    size_t index, hidden = 0;
    const json_t *entry;
    json_array_foreach (findings, index, entry) {
        bool is_minor = field_count(entry, "rank") >= RANK_MINOR && index >= MINOR_FINDINGS_SHOWN;
        if (index >= FINDINGS_SHOWN || is_minor) {
            hidden++;
            continue;
        }
        const char *title = field_text(entry, "title");
        printf("%-12s %-6s %-4" PRIu64 " %-20s %-7s %7" PRIu64 "  %.*s%s\n",
               field_text(entry, "id"), field_text(entry, "status"), field_count(entry, "rank"),
               subject_of(entry).text, field_flag(entry, "input_valid") ? "valid" : "invalid",
               field_count(entry, "hits"), TITLE_WIDTH, title,
               strlen(title) > TITLE_WIDTH ? "..." : "");
    }
    if (hidden)
        printf("and %zu more, in the report\n", hidden);
}

void print_summary(const json_t *summary, const char *folder) {
    print_targets(summary);
    print_skipped_seeds(summary);
    const json_t *findings = json_object_get(summary, "findings");
    const json_t *counts = json_object_get(summary, "counts");
    if (json_array_size(findings))
        print_findings(findings);
    printf("\nFindings: %" PRIu64 " new, %" PRIu64 " known, %" PRIu64 " fixed, %" PRIu64
           " flaky.\n",
           field_count(counts, STATUS_NEW), field_count(counts, STATUS_KNOWN),
           field_count(counts, STATUS_FIXED), field_count(counts, STATUS_FLAKY));
    printf("Report: %s\n", shard_report_path(folder).text);
    if (!json_array_size(findings))
        return;
    printf("To reproduce one: %s repro", command_program());
    print_word(
        path_join(shard_findings_folder(folder).text, field_text(json_array_get(findings, 0), "id"))
            .text);
    putchar('\n');
}

void print_builds(const json_t *record) {
    printf("  %-12s %-18s %s\n", "build", "result", "detail");
    size_t index;
    const json_t *row;
    json_array_foreach (json_object_get(record, "builds"), index, row)
        printf("  %-12s %-18s %.*s\n", field_text(row, "build"), field_text(row, "result"),
               TITLE_WIDTH, field_text(row, "detail"));
    if (*field_text(record, "builds_conclusion"))
        printf("  Among these builds: %s.\n", field_text(record, "builds_conclusion"));
}
