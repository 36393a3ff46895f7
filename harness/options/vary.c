#include "harness/options/vary.h"

#include "harness/options/flags.h"
#include "harness/options/parse.h"

#include <string.h>

enum {
    // An input with this many flags loses one more often than it gains one.
    USUAL_FLAG_COUNT = 3,
    DRAWN_ITEMS_MAX = 3,
};

static bool is_in_groups(const ToolOption *option, unsigned groups) {
    return !groups || (option->group & groups);
}

const ToolOption *options_draw(const Variation *variation, unsigned groups) {
    const ToolOption *drawn = NULL;
    unsigned total = 0;
    for (size_t i = 0; i < variation->table->option_count; i++) {
        const ToolOption *option = &variation->table->options[i];
        if (!option->weight || !is_in_groups(option, groups) ||
            !option_is_in_build(option, variation->version))
            continue;
        total += option->weight;
        if (random_below(variation->random, total) < option->weight)
            drawn = option;
    }
    return drawn;
}

// Appends a sample, as the next item if `value` is not empty.
static void append_sample(const ToolOption *option, Random *random, Buffer *value) {
    TextList samples = {0};
    text_list_split(&samples, option->samples ? option->samples : option->choices, "|");
    if (value->size)
        buffer_printf(value, "%c", option_separator(option));
    buffer_append_text(value, samples.items[random_below(random, samples.count)]);
    text_list_free(&samples);
}

void options_remove(const Variation *variation, const ToolOption *option) {
    FlagList flags;
    flags_read(variation->table, variation->settings, &flags);
    for (size_t i = flags.count; i-- > 0;)
        if (flags.items[i].option == option)
            flags_remove(&flags, i);
    flags_write(&flags, variation->settings);
}

void options_set(const Variation *variation, const ToolOption *option, const char *value) {
    Settings *settings = variation->settings;
    if (option->role == OPTION_IS_ENVIRONMENT) {
        TEXT_COPY(settings->environment, value);
        return;
    }
    if (!option->repeats)
        options_remove(variation, option);
    flag_add(settings, option, value);
}

void options_set_drawn(const Variation *variation, const ToolOption *option) {
    if (!option)
        return;
    Random *random = variation->random;
    size_t count = option->kind == VALUE_LIST ? 1 + random_below(random, DRAWN_ITEMS_MAX) : 1;
    if (option->kind == VALUE_NONE ||
        (option->value_is_optional && (!option->samples || random_one_in(random, 2))))
        count = 0;
    Buffer value = {0};
    for (size_t i = 0; i < count; i++)
        append_sample(option, random, &value);
    options_set(variation, option, count ? buffer_text(&value) : NULL);
    buffer_free(&value);
}

static void extend_list(const Variation *variation, const Flag *list) {
    Buffer value = {0};
    buffer_append_text(&value, list->value);
    append_sample(list->option, variation->random, &value);
    options_set(variation, list->option, buffer_text(&value));
    buffer_free(&value);
}

void options_vary_one(const Variation *variation, unsigned groups) {
    Random *random = variation->random;
    FlagList flags;
    flags_read(variation->table, variation->settings, &flags);
    size_t index = random_below(random, flags.count + USUAL_FLAG_COUNT);
    if (index < flags.count && is_in_groups(flags.items[index].option, groups)) {
        flags_remove(&flags, index);
        flags_write(&flags, variation->settings);
        return;
    }
    const ToolOption *option = options_draw(variation, groups);
    const Flag *earlier = option ? flags_find(&flags, option->name) : NULL;
    if (earlier && earlier->value && option->kind == VALUE_LIST && !option->repeats &&
        random_one_in(random, 2))
        extend_list(variation, earlier);
    else
        options_set_drawn(variation, option);
}

void options_vary(const Subject *subject, Bytes input, Random *random, Settings *settings) {
    const OptionTable *table = subject->target->options;
    Settings before;
    options_keep_known(subject->target, settings, &before);
    *settings = before;
    Variation variation = {table, subject->build.version, input, random, settings};
    if (table->vary)
        table->vary(&variation);
    else
        options_vary_one(&variation, 0);
    if (table->allows_change && !table->allows_change(&before, settings))
        *settings = before;
}
