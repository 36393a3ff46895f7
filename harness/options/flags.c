#include "harness/options/flags.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void flag_unescape(char *word) {
    char *to = strchrnul(word, '%');
    for (const char *from = to; *from; from++) {
        bool is_escape = *from == '%' && from[1] >= '2' && from[1] <= '7' && // printable ASCII
                         isxdigit((unsigned char)from[2]);
        *to++ = (char)(is_escape ? strtol((char[]){from[1], from[2], 0}, NULL, 16) : *from);
        from += is_escape ? 2 : 0;
    }
    *to = 0;
}

void flags_read(const OptionTable *table, const Settings *settings, FlagList *flags) {
    flags->count = 0;
    if (!settings->flags[0])
        return;
    TEXT_COPY(flags->text, settings->flags);
    char *rest = NULL;
    for (char *word = strtok_r(flags->text, " ", &rest);
         word && flags->count < COUNT_OF(flags->items); word = strtok_r(NULL, " ", &rest)) {
        flag_unescape(word);
        size_t length = strcspn(word, "=");
        Flag flag = {option_find(table, word, length), word[length] ? word + length + 1 : NULL};
        if (flag.option && option_accepts(flag.option, flag.value))
            flags->items[flags->count++] = flag;
    }
}

bool flag_add(Settings *settings, const ToolOption *option, const char *value) {
    if (!value)
        return settings_add_flag(settings, option->name);
    Buffer word = {0};
    buffer_printf(&word, "%s=", option->name);
    for (const char *at = value; *at; at++) {
        if (strchr(" \"'\\%", *at))
            buffer_printf(&word, "%%%02X", (unsigned)*at);
        else
            buffer_append(&word, at, 1);
    }
    bool fits = settings_add_flag(settings, buffer_text(&word));
    buffer_free(&word);
    return fits;
}

bool flags_write(const FlagList *flags, Settings *settings) {
    settings->flags[0] = 0;
    bool fits = true;
    for (size_t i = 0; i < flags->count; i++)
        fits &= flag_add(settings, flags->items[i].option, flags->items[i].value);
    return fits;
}

const Flag *flags_find(const FlagList *flags, const char *name) {
    for (size_t i = flags->count; i-- > 0;)
        if (text_equal(flags->items[i].option->name, name))
            return &flags->items[i];
    return NULL;
}

void flags_remove(FlagList *flags, size_t index) {
    flags->count--;
    memmove(&flags->items[index], &flags->items[index + 1], (flags->count - index) * sizeof(Flag));
}

uint32_t flag_number(const Flag *flag) {
    return flag->value ? (uint32_t)strtoul(flag->value, NULL, 10) : 0;
}

void flag_split(const Flag *flag, TextList *items) {
    if (flag->value)
        text_list_split(items, flag->value, (char[]){option_separator(flag->option), 0});
}

const Flag *flags_missing_in(const FlagList *flags, const char *version) {
    for (size_t i = 0; i < flags->count; i++)
        if (!option_is_in_build(flags->items[i].option, version))
            return &flags->items[i];
    return NULL;
}

bool flag_conclude_missing(const Flag *flag, ToolReply *reply) {
    tool_conclude(reply, VERDICT_UNSUPPORTED,
                  path_format("this build lacks %s", flag->option->name).text);
    return false;
}

bool flags_read_for_run(const OptionTable *table, const char *version, const ToolRequest *request,
                        FlagList *flags, ToolReply *reply) {
    flags_read(table, request->settings, flags);
    const Flag *missing = flags_missing_in(flags, version);
    return !missing || flag_conclude_missing(missing, reply);
}

void flag_spell(const Flag *flag, TextList *command) {
    const ToolOption *option = flag->option;
    if (option->role == OPTION_IS_OWN)
        return;
    if (flag->value && !option->is_separate && option->arguments <= 1) {
        text_list_add(command, path_format("%s=%s", option->name, flag->value).text);
        return;
    }
    text_list_add(command, option->name);
    if (option->arguments > 1)
        flag_split(flag, command);
    else if (flag->value)
        text_list_add(command, flag->value);
}

void flags_spell(const OptionTable *table, const Settings *settings, TextList *command) {
    for (size_t i = 0; settings->environment[0] && i < table->option_count; i++)
        if (table->options[i].role == OPTION_IS_ENVIRONMENT)
            flag_spell(&(Flag){&table->options[i], settings->environment}, command);
    FlagList flags;
    flags_read(table, settings, &flags);
    for (size_t i = 0; i < flags.count; i++)
        flag_spell(&flags.items[i], command);
}
