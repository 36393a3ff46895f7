#include "harness/options/parse.h"

#include "base/memory.h"
#include "harness/options/environments.h"
#include "harness/options/flags.h"

#include <inttypes.h>
#include <libiberty/libiberty.h>
#include <string.h>

typedef struct {
    const Target *target;
    char *const *words;
    size_t count;
    size_t next;
    bool is_command_line;
    Settings *settings;
    Error *error; // NULL where nobody reads it, which saves the time of writing it
} Parser;

static bool refuse_name(const Parser *parser, const char *word, size_t length) {
    if (!parser->error)
        return false;
    const Target *target = parser->target;
    Path name = path_format("%.*s", (int)length, word);
    const char *reason = target->options ? option_omission(target->options, name.text) : NULL;
    return reason ? fail(parser->error, "%s cannot run %s in process: %s", target->name, name.text,
                         reason)
                  : fail(parser->error, "%s has no pass or flag %s", target->name, word);
}

static bool refuse_value(const Parser *parser, const ToolOption *option, const char *value) {
    Error *error = parser->error;
    if (!error)
        return false;
    if (option->kind == VALUE_NONE)
        return fail(error, "%s takes no value", option->name);
    if (value)
        fail(error, "%s cannot take '%s'", option->name, value);
    else if (option->arguments > 1)
        fail(error, "%s needs %u arguments", option->name, option->arguments);
    else
        fail(error, "%s needs a value", option->name);
    if (option->kind == VALUE_NUMBER)
        return fail(error, "%s: it takes a whole number from %" PRIu32 " to %" PRIu32, error->text,
                    option->least, option->most ? option->most : UINT32_MAX);
    if (option->kind == VALUE_CHOICE)
        return fail(error, "%s: it takes one of %s", error->text, option->choices);
    return option->samples && fail(error, "%s: it takes values such as %.*s", error->text,
                                   (int)strcspn(option->samples, "|"), option->samples);
}

// The value that follows as arguments of its own. NULL if there are too few.
static const char *take_arguments(Parser *parser, const ToolOption *option, Buffer *joined) {
    size_t wanted = option->arguments > 1 ? option->arguments : 1;
    if (parser->count - parser->next < wanted)
        return NULL;
    for (size_t i = 0; i < wanted; i++)
        buffer_printf(joined, "%s%s", i ? "," : "", parser->words[parser->next++]);
    return buffer_text(joined);
}

static bool keep_option(const Parser *parser, const ToolOption *option, const char *value) {
    if (option->role == OPTION_IS_ENVIRONMENT)
        TEXT_COPY(parser->settings->environment, value);
    if (option->role != OPTION_IS_SETTING && option->role != OPTION_IS_OWN)
        return true;
    return flag_add(parser->settings, option, value) ||
           (parser->error &&
            fail(parser->error, "the passes take more than %d characters", SETTINGS_FLAGS_MAX));
}

// `word` has been taken from the parser's words already.
static bool parse_option(Parser *parser, const char *word) {
    const OptionTable *table = parser->target->options;
    size_t length = strcspn(word, "=");
    const ToolOption *option = table ? option_find(table, word, length) : NULL;
    if (!option || (option->role == OPTION_IS_OWN && parser->is_command_line))
        return refuse_name(parser, word, length);
    if (option->role == OPTION_IS_OUTPUT && !parser->is_command_line)
        return parser->error && fail(parser->error, "%s cannot run %s in process: " NAMES_A_FILE,
                                     parser->target->name, option->name);
    Buffer joined = {0};
    size_t next = parser->next;
    const char *value = word[length] ? word + length + 1
                        : option->kind == VALUE_NONE || option->value_is_optional
                            ? NULL
                            : take_arguments(parser, option, &joined);
    bool parsed = option_accepts(option, value) ? keep_option(parser, option, value)
                                                : refuse_value(parser, option, value);
    if (!parsed)
        parser->next = next;
    buffer_free(&joined);
    return parsed;
}

void options_keep_known(const Target *target, const Settings *given, Settings *known) {
    const char *environment = target->environment ? target->environment : given->environment;
    TEXT_COPY(known->environment, spirv_environment_is_known(environment) ? environment : "");
    known->flags[0] = 0;
    if (!given->flags[0])
        return;
    char text[SETTINGS_FLAGS_MAX], *words[SETTINGS_FLAGS_MAX / 2], *rest = NULL;
    TEXT_COPY(text, given->flags);
    Parser parser = {target, words, .settings = known};
    for (char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        flag_unescape(word);
        words[parser.count++] = word;
    }
    while (parser.next < parser.count)
        parse_option(&parser, words[parser.next++]);
}

static bool parse_with_dashes(Parser *parser, const char *word, size_t length) {
    const OptionTable *table = parser->target->options;
    Path flag = path_format("-%.*s", (int)length, word);
    if (word[0] == '-')
        return parse_option(parser, flag.text + 1);
    bool is_short = table && option_find(table, flag.text, strcspn(flag.text, "="));
    return parse_option(parser, is_short ? flag.text : path_format("-%s", flag.text).text);
}

// A comma may be part of a value, so the longest option goes first. The error is the shortest
// one's.
static bool parse_comma_separated(Parser *parser, const char *word) {
    while (*(word += strspn(word, ","))) {
        size_t length = strlen(word);
        while (!parse_with_dashes(parser, word, length)) {
            const char *comma = memrchr(word, ',', length);
            if (!comma)
                return false;
            length = (size_t)(comma - word);
        }
        word += length;
    }
    return true;
}

bool options_parse_text(const Target *target, const char *text, Settings *settings, Error *error) {
    char **words = buildargv(text);
    Parser parser = {target, words, (size_t)countargv(words), .settings = settings, .error = error};
    for (size_t i = 0; i < parser.count; i++)
        flag_unescape(words[i]);
    settings->flags[0] = 0;
    bool parsed = true;
    while (parsed && parser.next < parser.count)
        parsed = parse_comma_separated(&parser, words[parser.next++]);
    freeargv(words);
    return parsed;
}

bool options_parse_arguments(const Target *target, const TextList *arguments, size_t first,
                             Settings *settings, TextList *inputs, TextList *refused,
                             Error *error) {
    Parser parser = {target, arguments->items, arguments->count, first, true, settings, error};
    bool only_inputs = false;
    while (parser.next < parser.count) {
        const char *word = parser.words[parser.next++];
        if (only_inputs || word[0] != '-' || !word[1]) {
            text_list_add(inputs, word);
        } else if (text_equal(word, "--")) {
            only_inputs = true;
        } else if (!parse_option(&parser, word)) {
            if (!refused)
                return false;
            text_list_add(refused, word);
        }
    }
    return true;
}
