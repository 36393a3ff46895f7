#include "harness/options/help.h"

#include "base/memory.h"
#include "base/process.h"

#include <ctype.h>
#include <string.h>

enum {
    HELP_CPU_SECONDS = 20,
    // Descriptions are indented further, and a line of one may start with an option's name.
    OPTION_INDENT_MAX = 8,
};

// A line lists "-h, --help", or "[--vulkan-semantics] or [-V]".
static void add_names_of_line(const char *line, TextList *names) {
    size_t indent = 0;
    for (; *line == ' ' || *line == '\t'; line++)
        indent += *line == '\t' ? OPTION_INDENT_MAX : 1;
    while (indent && indent <= OPTION_INDENT_MAX) {
        line += *line == '[';
        size_t dashes = strspn(line, "-"), length = dashes;
        if (!dashes || !isalnum((unsigned char)line[dashes]))
            return;
        while (isalnum((unsigned char)line[length]) || line[length] == '-' || line[length] == '_' ||
               (line[length] == '.' && isalnum((unsigned char)line[length + 1])))
            length++;
        Path name = path_format("%.*s", (int)length, line);
        if (!text_list_contains(names, name.text))
            text_list_add(names, name.text);
        line += length;
        if (!text_starts_with(line, ", ") && !text_starts_with(line, "] or "))
            return;
        line += strcspn(line, "-[");
    }
}

static bool read_help(const Build *build, const StockProgram *program, TextList *names,
                      Error *error) {
    TextList command = {0}, lines = {0};
    size_t count_before = names->count;
    if (command_start(&command, build, program->name, program->help ? program->help : "--help")) {
        ProcessResult result =
            process_run(&command, &(ProcessLimits){.cpu_seconds = HELP_CPU_SECONDS});
        text_list_split(&lines, buffer_text(&result.output), "\n");
        buffer_free(&result.output);
    }
    for (size_t i = 0; i < lines.count; i++)
        add_names_of_line(lines.items[i], names);
    bool has_help = names->count > count_before ||
                    fail(error, "%s of build %s is not installed, or lists no options",
                         program->name, build->version);
    text_list_free(&lines);
    text_list_free(&command);
    return has_help;
}

static bool is_listed(const OptionTable *table, const ToolOption *option, const TextList *names) {
    for (size_t i = 0; i < names->count; i++)
        if (option_find(table, names->items[i], strlen(names->items[i])) == option)
            return true;
    return false;
}

bool help_compare(const Subject *subject, HelpComparison *comparison, Error *error) {
    *comparison = (HelpComparison){0};
    const OptionTable *table = subject->target->options;
    const char *version = subject->build.version;
    if (!table)
        return fail(error, "the target %s has no stock program", subject->target->name);
    TextList names = {0};
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(table->programs) && table->programs[i].name; i++)
        done = read_help(&subject->build, &table->programs[i], &names, error);
    for (size_t i = 0; done && i < names.count; i++) {
        const char *name = names.items[i];
        const ToolOption *option = option_find(table, name, strlen(name));
        text_list_add(option && option_is_in_build(option, version) ? &comparison->taken
                      : option_omission(table, name)                ? &comparison->omitted
                                                                    : &comparison->unknown,
                      name);
    }
    for (size_t i = 0; done && i < table->option_count; i++) {
        const ToolOption *option = &table->options[i];
        if (option->role != OPTION_IS_OWN && !option->is_unlisted &&
            option_is_in_build(option, version) && !is_listed(table, option, &names))
            text_list_add(&comparison->unlisted, option->name);
    }
    text_list_free(&names);
    return done;
}

void help_comparison_free(HelpComparison *comparison) {
    text_list_free(&comparison->taken);
    text_list_free(&comparison->omitted);
    text_list_free(&comparison->unknown);
    text_list_free(&comparison->unlisted);
}
