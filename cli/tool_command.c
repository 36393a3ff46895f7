#include "cli/tool_command.h"

#include "base/log.h"
#include "harness/options/stock_call.h"

#include <string.h>
#include <unistd.h>

// "--" also stands before file names, and a file may be called like a tool. An unknown program
// shows by its flags.
static bool is_command(int count, char **words) {
    bool is_file =
        path_exists(words[0]) && (path_is_folder(words[0]) || access(words[0], X_OK) != 0);
    if (stock_call_knows_program(words[0]))
        return !is_file || (count > 1 && path_is_folder(words[0]));
    for (int i = 1; !is_file && words[0][0] != '-' && i < count; i++)
        if (words[i][0] == '-' && words[i][1] && !path_exists(words[i]))
            return true;
    return false;
}

// The index of the "--" before a command, or `count`.
static int find_separator(int count, char **words) {
    for (int i = 0; i + 1 < count; i++)
        if (text_equal(words[i], "--"))
            return is_command(count - i - 1, words + i + 1) ? i : count;
    return count;
}

// --target and --lib may name another build than the command does.
static bool read_call(const Arguments *arguments, const TextList *command, StockCall *call,
                      Error *error) {
    Choice choice = arguments_choice(arguments);
    const Target *target = stock_call_target(command, error);
    if (!target)
        return false;
    if (!choice.library && (!choice.target || text_equal(choice.target, target->name)))
        return stock_call_parse(command, NULL, NULL, call, error);
    Subject subject;
    choice.target = choice.target ? choice.target : target->name;
    return choice_subject(&choice, &subject, error) &&
           stock_call_parse(command, &subject, NULL, call, error);
}

static bool sets_environment(const OptionTable *table) {
    for (size_t i = 0; i < table->option_count; i++)
        if (table->options[i].role == OPTION_IS_ENVIRONMENT)
            return true;
    return false;
}

static void add_call(Arguments *arguments, const StockCall *call) {
    const Target *target = call->subject.target;
    char name[SUBJECT_NAME_MAX];
    arguments_add(arguments, "target",
                  arguments_has(arguments, "lib") ? target->name
                                                  : subject_name(&call->subject, name));
    arguments_add(arguments, "passes", call->settings.flags);
    // For other tools the environment only says what is valid, so the input's own stays.
    if (sets_environment(target->options) && !arguments_has(arguments, "env"))
        arguments_add(arguments, "env", call->settings.environment);
    for (size_t i = 1; i < call->inputs.count; i++)
        arguments_add(arguments, "with", call->inputs.items[i]);
}

static bool takes_add(const Option *options) {
    for (; options->name; options++)
        if (text_equal(options->name, "add"))
            return true;
    return false;
}

static bool check_other_arguments(const Arguments *arguments, bool adds, Error *error) {
    if (arguments_has(arguments, "passes") || arguments_has(arguments, "with"))
        return fail(error,
                    "--passes and --with do not go with a tool's command, which has its own");
    if (takes_add(arguments->options))
        return (adds && !arguments_has(arguments, "add")) ||
               fail(error, "a tool's command goes right after one --add: --add -- TOOL ARGS...");
    return !arguments->operands.count ||
           fail(error, "give either files or a tool's command, not both");
}

bool tool_command_parse(Arguments *arguments, const Option *options, int count, char **words,
                        Error *error) {
    int separator = find_separator(count, words);
    if (separator == count)
        return arguments_parse(arguments, options, count, words, error);
    bool adds = takes_add(options) && separator > 0 && text_equal(words[separator - 1], "--add");
    if (!arguments_parse(arguments, options, separator - adds, words, error) ||
        !check_other_arguments(arguments, adds, error))
        return false;
    TextList command = {0};
    for (int i = separator + 1; i < count; i++)
        text_list_add(&command, words[i]);
    StockCall call = {0};
    bool parsed = read_call(arguments, &command, &call, error);
    if (parsed) {
        char name[SUBJECT_NAME_MAX];
        if (!call.names_build && strchr(command.items[0], '/'))
            notice("%s is in no build that spvhound knows, so %s runs; --lib names your own",
                   command.items[0], subject_name(&call.subject, name));
        add_call(arguments, &call);
        if (adds)
            arguments_add(arguments, "add", call.inputs.items[0]);
        else
            text_list_add(&arguments->operands, call.inputs.items[0]);
    }
    stock_call_free(&call);
    text_list_free(&command);
    return parsed;
}
