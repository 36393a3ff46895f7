#include "harness/options/shrink.h"

#include "harness/options/flags.h"
#include "harness/options/parse.h"

#include <string.h>

typedef struct {
    const OptionTable *table;
    Settings *settings;
    SettingsTest test;
    void *context;
    bool has_shrunk;
} Shrinker;

static bool offer(Shrinker *shrinker, const Settings *candidate) {
    const OptionTable *table = shrinker->table;
    if ((table && table->allows_change && !table->allows_change(shrinker->settings, candidate)) ||
        !shrinker->test(shrinker->context, candidate))
        return false;
    *shrinker->settings = *candidate;
    shrinker->has_shrunk = true;
    return true;
}

static void drop_flags(Shrinker *shrinker) {
    const Settings *settings = shrinker->settings;
    size_t fewest = shrinker->table && shrinker->table->keeps_a_flag;
    for (size_t index = settings_flag_count(settings);
         index-- > 0 && settings_flag_count(settings) > fewest;) {
        Settings fewer = *settings;
        settings_remove_flag(&fewer, index);
        offer(shrinker, &fewer);
    }
}

static bool offer_value(Shrinker *shrinker, size_t index, const char *value) {
    FlagList flags;
    flags_read(shrinker->table, shrinker->settings, &flags);
    flags.items[index].value = value;
    Settings candidate = *shrinker->settings;
    return flags_write(&flags, &candidate) && offer(shrinker, &candidate);
}

// Drops runs of items, from half of the list down to one: a list may have a hundred.
static void drop_items(Shrinker *shrinker, size_t index, const Flag *list) {
    TextList items = {0};
    flag_split(list, &items);
    char separator[] = {option_separator(list->option), 0};
    Buffer value = {0};
    for (size_t run = items.count / 2; run > 0; run /= 2) {
        for (size_t start = 0; start < items.count && run < items.count;) {
            value.size = 0;
            for (size_t i = 0; i < items.count; i++)
                if (i < start || i >= start + run)
                    buffer_printf(&value, "%s%s", value.size ? separator : "", items.items[i]);
            if (offer_value(shrinker, index, buffer_text(&value))) {
                text_list_free(&items);
                text_list_split(&items, buffer_text(&value), separator);
            } else {
                start += run;
            }
        }
    }
    buffer_free(&value);
    text_list_free(&items);
}

// The samples go from the general to the particular.
static void narrow_wildcard(Shrinker *shrinker, size_t index) {
    FlagList flags;
    flags_read(shrinker->table, shrinker->settings, &flags);
    const Flag *flag = &flags.items[index];
    if (!flag->option->wildcard || !flag->value || !text_equal(flag->value, flag->option->wildcard))
        return;
    TextList samples = {0};
    text_list_split(&samples, flag->option->samples, "|");
    for (size_t i = samples.count; i-- > 0;)
        if (!text_equal(samples.items[i], flag->option->wildcard) &&
            offer_value(shrinker, index, samples.items[i]))
            break;
    text_list_free(&samples);
}

static void shrink_values(Shrinker *shrinker) {
    FlagList flags;
    flags_read(shrinker->table, shrinker->settings, &flags);
    for (size_t i = 0; i < flags.count; i++) {
        const Flag *flag = &flags.items[i];
        if (flag->value && !(flag->option->value_is_optional && offer_value(shrinker, i, NULL)) &&
            flag->option->kind == VALUE_LIST)
            drop_items(shrinker, i, flag);
        narrow_wildcard(shrinker, i);
    }
}

bool options_shrink(const Target *target, Settings *settings, bool is_thorough, SettingsTest test,
                    void *context) {
    Shrinker shrinker = {target->options, settings, test, context, false};
    Settings known;
    options_keep_known(target, settings, &known);
    // From here on a word is a flag, which it need not be in what a person wrote.
    if (!text_equal(known.flags, settings->flags) && !offer(&shrinker, &known))
        return false;
    drop_flags(&shrinker);
    if (is_thorough && shrinker.table)
        shrink_values(&shrinker);
    if (is_thorough && settings->environment[0]) {
        Settings plain = *settings;
        plain.environment[0] = 0;
        offer(&shrinker, &plain);
    }
    return shrinker.has_shrunk;
}
