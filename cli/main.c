#include "base/log.h"
#include "base/memory.h"
#include "base/process.h"
#include "cli/command.h"
#include "cli/tool_command.h"
#include "harness/builds/resources.h"
#include "harness/observe/suppressions.h"

#include <errno.h>
#include <string.h>

static const Command *const COMMANDS[] = {
    &command_targets, &command_build,    &command_options, &command_fuzz,   &command_findings,
    &command_mark,    &command_export,   &command_repro,   &command_reduce, &command_run,
    &command_mutate,  &command_coverage, &command_regress, &command_merge,  &command_report};

const char *command_program(void) {
    static Buffer quoted;
    if (!quoted.size)
        shell_quote(&quoted, resource_program().text);
    return buffer_text(&quoted);
}

static void print_overview(FILE *stream) {
    fputs("usage: spvhound COMMAND [ARGUMENTS]\n\n"
          "A coverage-guided fuzzer for SPIR-V tooling.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        fprintf(stream, "  %-10s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs(
        "\n`spvhound COMMAND --help` describes one, and `spvhound --version` prints the version.\n"
        "Exit status: 0 for success; 1 for a reproduced finding, a regression mismatch, undefined\n"
        "behaviour under run, or something new under --fail-on-new; 2 when the command could not\n"
        "do its job.\n",
        stream);
}

static void print_help(const Command *command) {
    printf("usage: spvhound %s%s%s [OPTIONS]\n", command->name, *command->operands ? " " : "",
           command->operands);
    if (command->tool_command_usage)
        printf("usage: spvhound %s %s -- TOOL ARGS...\n", command->name,
               command->tool_command_usage);
    printf("\n%s.\n\nOptions:\n", command->summary);
    for (const Option *option = command->options; option->name; option++) {
        char form[64];
        TEXT_FORMAT(form, "%s--%s %s",
                    option->letter ? (char[]){'-', option->letter, ',', ' ', '\0'} : "",
                    option->name, option->value ? option->value : "");
        printf("  %-23s %s\n", form, option->help);
    }
}

static bool check_operands(const Command *command, const TextList *operands, Error *error) {
    if (operands->count < command->operands_least)
        return fail(error, "%s needs %s", command->name, command->operands);
    return operands->count <= command->operands_most ||
           fail(error, "unexpected argument '%s'", operands->items[command->operands_most]);
}

// These hold for the whole process, and for the jobs that it forks.
static bool apply_common_options(const Arguments *arguments, Error *error) {
    log_set_level(arguments_has(arguments, "verbose") ? LOG_VERBOSE : LOG_NOTICES);
    const TextList *names = arguments_all(arguments, "no-suppress");
    for (size_t i = 0; i < names->count; i++)
        if (!suppression_turn_off(names->items[i], error))
            return false;
    return true;
}

static ExitStatus run_command(const Command *command, int count, char **words) {
    Arguments arguments;
    Error error = {""};
    ExitStatus status = EXIT_CLEAN;
    bool parsed = (command->tool_command_usage ? tool_command_parse : arguments_parse)(
        &arguments, command->options, count, words, &error);
    if (arguments.wants_help) {
        print_help(command);
    } else if (parsed && check_operands(command, &arguments.operands, &error)) {
        status = apply_common_options(&arguments, &error) ? command->run(&arguments, &error)
                                                          : EXIT_UNABLE;
    } else {
        fail(&error, "%s; see `spvhound %s --help`", error.text, command->name);
        status = EXIT_UNABLE;
    }
    if (status == EXIT_UNABLE && error.text[0])
        notice("%s", error.text);
    arguments_free(&arguments);
    return status;
}

static ExitStatus dispatch(int count, char **words) {
    if (count < 2) {
        print_overview(stderr);
        return EXIT_UNABLE;
    }
    if (text_equal(words[1], "--version")) {
        puts("spvhound " SPVHOUND_VERSION);
        return EXIT_CLEAN;
    }
    if (text_equal(words[1], "--help") || text_equal(words[1], "-h") ||
        text_equal(words[1], "help")) {
        print_overview(stdout);
        return EXIT_CLEAN;
    }
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (text_equal(words[1], COMMANDS[i]->name))
            return run_command(COMMANDS[i], count - 2, words + 2);
    notice("unknown command '%s'; see `spvhound --help`", words[1]);
    return EXIT_UNABLE;
}

int main(int count, char **words) {
    ExitStatus status = dispatch(count, words);
    if (fflush(stdout) != 0 && errno != EPIPE) {
        notice("cannot write to standard output: %s", strerror(errno));
        return EXIT_UNABLE;
    }
    return (int)status;
}
