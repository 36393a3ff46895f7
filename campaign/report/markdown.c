#include "campaign/report/markdown.h"

#include "base/process.h"
#include "campaign/findings/evidence.h"
#include "campaign/findings/store.h"
#include "campaign/findings/wrong_code.h"
#include "campaign/report/markup.h"
#include "harness/builds/resources.h"

#include <string.h>

enum { CHANGED_FUNCTIONS_SHOWN = 5 };

static void append_item(Buffer *text, const char *label, const char *value) {
    buffer_printf(text, "- %s: ", label);
    markup_plain(text, value);
    buffer_append_text(text, "\n");
}

static void append_facts(const Finding *finding, Buffer *text) {
    append_item(text, "Tool", path_format("%s, %s", finding->tool, finding->build).text);
    Path blame = finding_blame(finding);
    if (*blame.text)
        append_item(text, "At fault", blame.text);
    append_item(text, "Input", finding->input_valid ? "valid" : "invalid");
    const char *with_stock =
        !*finding->stock.command                      ? ""
        : evidence_stock_is(finding, STOCK_CONFIRMED) ? ", also with the stock tool"
        : evidence_stock_is(finding, STOCK_DIFFERS)   ? "; the stock tool did not show it"
        : evidence_stock_is(finding, STOCK_UNAVAILABLE)
            ? " through the library; the stock tool is not installed"
            : "";
    append_item(
        text, "Replay",
        path_format("%s%s", reproducibility_name(finding->reproducibility), with_stock).text);
    if (*finding->stock.stand_in)
        append_item(
            text, "Stand-in",
            path_format("the stock tool of release %s shows it", finding->stock.stand_in).text);
    if (*finding->suppression)
        append_item(text, "Suppressed",
                    path_format("%s. %s", finding->suppression, finding->suppression_reason).text);
    if (*finding->check_note)
        append_item(text, "Last check", finding->check_note);
    if (!finding_leads(finding))
        append_item(
            text, "Same cause as",
            path_format("finding %s (%s)", finding_group(finding), finding->group_evidence).text);
    if (finding->on_baseline)
        append_item(
            text, "Baseline",
            path_format("%s, which %s",
                        *finding->baseline.library ? finding->baseline.library
                                                   : finding->baseline.build,
                        finding_is_regression(finding) ? "does not show this" : "shows this too")
                .text);
    for (size_t i = 0; i < finding->changed_functions.count && i < CHANGED_FUNCTIONS_SHOWN; i++)
        append_item(text, "Runs through a change in", finding->changed_functions.items[i]);
    append_item(text, "Found by", path_format("spvhound, finding %s", finding->id).text);
    buffer_append_text(text, "\n");
}

static void append_input(const Finding *finding, Buffer *text) {
    buffer_append_text(text, "## Input\n\n");
    const char *input = finding->input_name;
    if (finding->text_form == TEXT_FORM_NONE) {
        buffer_append_text(text, "Too large to show: see the attached ");
        markup_plain(text, input);
        buffer_append_text(text, ".\n\n");
        return;
    }
    markup_plain(text, finding->text_form == TEXT_FORM_HEX        ? "input.hex"
                       : finding->text_form == TEXT_FORM_ASSEMBLY ? "input.spvasm"
                                                                  : input);
    buffer_append_text(text, ":\n\n");
    markup_block(text, "", finding->text);
    if (*finding->disassembly) {
        buffer_append_text(text, "It disassembles to this, which does not assemble back:\n\n");
        markup_block(text, "", finding->disassembly);
    }
}

static void append_local_commands(const Finding *finding, Buffer *text) {
    Buffer commands = {0};
    const StockRun *stock = &finding->stock;
    buffer_append_text(&commands,
                       *stock->local_command ? stock->local_command : stock->stand_in_command);
    if (!commands.size) {
        shell_quote(&commands, resource_program().text);
        buffer_append_text(&commands, " repro .");
    }
    buffer_append_text(text, "On the machine that found it, in the finding's folder (leave this "
                             "out of a bug report):\n\n");
    markup_block(text, "sh", buffer_text(&commands));
    buffer_free(&commands);
}

static void append_commands(const Finding *finding, Buffer *text) {
    const char *stock = finding->stock.command;
    const char *prepare = finding->prepare;
    Buffer commands = {0};
    buffer_printf(&commands, "%s%s%s", prepare, *prepare ? "\n" : "", stock);
    if (!*stock)
        buffer_printf(&commands, "spvhound repro %s\n", finding_place(finding).text);
    buffer_append_text(text,
                       "## To reproduce\n\nWith the programs of the version above on PATH:\n\n");
    markup_block(text, "sh", buffer_text(&commands));
    buffer_free(&commands);
    append_local_commands(finding, text);
}

static void append_wrong_code(const WrongCode *wrong_code, Buffer *text) {
    buffer_append_text(text, "With the input ");
    markup_plain(text, wrong_code->input);
    buffer_append_text(text, ":\n\n| place | right | wrong |\n|---|---|---|\n");
    for (size_t i = 0; i < wrong_code->values.count; i++) {
        const WrongValueRow *row = &wrong_code->values.items[i];
        MARKUP_ROW(text, row->place, row->right, row->wrong);
    }
    buffer_append_text(text, "\n");
    if (*wrong_code->second_opinion.remark) {
        buffer_append_text(text, "Second opinion: ");
        markup_plain(text, wrong_code->second_opinion.remark);
        buffer_append_text(text, "\n\n");
    }
    if (*wrong_code->lines) {
        buffer_printf(text, "%s:\n\n", wrong_code_lines_heading(wrong_code));
        markup_block(text, wrong_code_has_diff(wrong_code) ? "diff" : "", wrong_code->lines);
    }
}

static void append_result(const Finding *finding, Buffer *text) {
    buffer_append_text(text, "## Result\n\n");
    const char *detail = finding->detail;
    const char *output = finding->stock.output;
    output = *output ? output : finding->output;
    if (!strstr(output, detail))
        markup_block(text, "", detail);
    if (finding->wrong_code.values.count) {
        append_wrong_code(&finding->wrong_code, text);
    } else if (*output) {
        buffer_append_text(text, "Output:\n\n");
        markup_block(text, "", output);
    }
    Buffer stack = {0};
    for (size_t i = 0; i < finding->stack.count; i++)
        buffer_printf(&stack, "#%zu %s\n", i, finding->stack.items[i]);
    if (stack.size) {
        buffer_append_text(text, "Stack:\n\n");
        markup_block(text, "", buffer_text(&stack));
    }
    buffer_free(&stack);
}

static void append_builds(const Finding *finding, Buffer *text) {
    if (!finding->builds.count)
        return;
    buffer_append_text(text, "## Builds\n\n| build | result | detail |\n|---|---|---|\n");
    for (size_t i = 0; i < finding->builds.count; i++) {
        const BuildRow *row = &finding->builds.items[i];
        MARKUP_ROW(text, row->build, row->result, row->detail);
    }
    if (*finding->builds_conclusion) {
        buffer_append_text(text, "\nAmong these builds: ");
        markup_plain(text, finding->builds_conclusion);
        buffer_append_text(text, ".\n");
    }
}

// The titles of an earlier spvhound lack the tool.
static Path titled(const char *target, const char *title) {
    return text_starts_with(title, target) ? path_format("%s", title)
                                           : path_format("%s: %s", target, title);
}

static void append_group(const Finding *finding, Buffer *text) {
    if (!finding->group_members.count)
        return;
    buffer_append_text(text, "## Other findings with this cause\n\n"
                             "| finding | fault | evidence |\n|---|---|---|\n");
    for (size_t i = 0; i < finding->group_members.count; i++) {
        const GroupMemberRow *row = &finding->group_members.items[i];
        MARKUP_ROW(text, row->id, titled(row->target, row->title).text, row->evidence);
    }
    buffer_append_text(text, "\n");
}

void report_markdown(const Finding *finding, Buffer *text) {
    buffer_append_text(text, "# ");
    markup_plain(text, titled(finding->target, finding->title).text);
    buffer_append_text(text, "\n\n");
    append_facts(finding, text);
    append_input(finding, text);
    append_commands(finding, text);
    append_result(finding, text);
    append_group(finding, text);
    append_builds(finding, text);
}
