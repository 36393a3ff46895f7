#include "harness/options/table.h"

#include "base/memory.h"
#include "harness/builds/catalog.h"

#include <ctype.h>
#include <fnmatch.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

static bool has_alternative(const char *alternatives, const char *text, size_t length,
                            bool skips_dashes) {
    for (const char *at = alternatives; at;) {
        at += skips_dashes ? strspn(at, "-") : 0;
        if (strncmp(at, text, length) == 0 && (!at[length] || at[length] == '|'))
            return true;
        at = strchr(at, '|');
        at = at ? at + 1 : NULL;
    }
    return false;
}

static size_t optional_dashes(const OptionTable *table, const char *name) {
    return !table->any_dashes || name[0] != '-' ? 0 : name[1] == '-' ? 2 : 1;
}

bool names_include(const OptionTable *table, const char *names, const char *name, size_t length) {
    size_t dashes = optional_dashes(table, name);
    return name[0] == '-' && length > dashes && !memchr(name, '|', length) &&
           has_alternative(names, name + dashes, length - dashes, table->any_dashes);
}

const ToolOption *option_find(const OptionTable *table, const char *name, size_t length) {
    // Runs come this way, with names as the table spells them.
    for (size_t i = 0; i < table->option_count; i++)
        if (strncmp(table->options[i].name, name, length) == 0 && !table->options[i].name[length])
            return &table->options[i];
    for (size_t i = 0; i < table->option_count; i++)
        if (names_include(table, table->options[i].name, name, length) ||
            names_include(table, table->options[i].aliases, name, length))
            return &table->options[i];
    return NULL;
}

const ToolOption *option_named(const OptionTable *table, const char *name) {
    return option_find(table, name, strlen(name));
}

const IntendedChange *option_intended_change(const OptionTable *table, const char *text) {
    const ToolOption *option = option_find(table, text, strcspn(text, "= "));
    return option ? option->changes : NULL;
}

const char *option_omission(const OptionTable *table, const char *name) {
    const char *reason = NULL;
    for (size_t i = 0; !reason && i < table->omitted_count; i++) {
        TextList patterns = {0};
        text_list_split(&patterns, table->omitted[i].names, "|");
        for (size_t p = 0; p < patterns.count; p++)
            if (fnmatch(patterns.items[p] + optional_dashes(table, patterns.items[p]),
                        name + optional_dashes(table, name), 0) == 0)
                reason = table->omitted[i].reason;
        text_list_free(&patterns);
    }
    return reason;
}

bool option_is_in_build(const ToolOption *option, const char *version) {
    return (!option->since && !option->until) || !catalog_is_release(version) ||
           ((!option->since || strverscmp(version, option->since) >= 0) &&
            (!option->until || strverscmp(version, option->until) <= 0));
}

// Compiled once for the life of the process, since every run checks its flags.
static const regex_t *compiled(const char *pattern) {
    typedef struct {
        const char *pattern;
        regex_t *expression;
    } Entry;
    static Entry *entries;
    static size_t count, capacity;
    for (size_t i = 0; i < count; i++)
        if (entries[i].pattern == pattern)
            return entries[i].expression;
    Entry entry = {pattern, memory_zeroed(1, sizeof(regex_t))};
    if (regcomp(entry.expression, path_format("^(%s)$", pattern).text, REG_EXTENDED | REG_NOSUB))
        abort(); // a mistake in a table, which its test finds
    ARRAY_PUSH(entries, count, capacity, entry);
    return entry.expression;
}

static bool accepts_item(const ToolOption *option, const char *item, size_t length) {
    if (!memchr(item, '|', length) && has_alternative(option->choices, item, length, false))
        return true;
    regmatch_t span = {.rm_eo = (regoff_t)length};
    return option->pattern && regexec(compiled(option->pattern), item, 1, &span, REG_STARTEND) == 0;
}

char option_separator(const ToolOption *option) {
    if (option->separator)
        return option->separator;
    return ',';
}

static bool accepts_list(const ToolOption *option, const char *list) {
    for (;;) {
        const char *end = strchrnul(list, option_separator(option));
        if (!accepts_item(option, list, (size_t)(end - list)))
            return false;
        if (!*end)
            return true;
        list = end + 1;
    }
}

static bool accepts_number(const ToolOption *option, const char *text) {
    char *end;
    unsigned long long number = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && number >= option->least &&
           number <= (option->most ? option->most : UINT32_MAX);
}

// A line break would end a settings comment, and LLVM reads "@FILE" as more options.
static bool is_plain_value(const ToolOption *option, const char *value) {
    unsigned arguments = 1;
    for (const char *at = value; *at; at++) {
        if (iscntrl((unsigned char)*at) || (*at == '@' && (at == value || at[-1] == ',')))
            return false;
        arguments += *at == ',';
    }
    return option->arguments <= 1 || arguments == option->arguments;
}

bool option_accepts(const ToolOption *option, const char *value) {
    if (!value || option->kind == VALUE_NONE)
        return !value && (option->kind == VALUE_NONE || option->value_is_optional);
    if (!is_plain_value(option, value))
        return false;
    return option->kind == VALUE_NUMBER ? accepts_number(option, value)
           : option->kind == VALUE_LIST ? accepts_list(option, value)
                                        : accepts_item(option, value, strlen(value));
}
