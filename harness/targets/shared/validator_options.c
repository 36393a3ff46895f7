#include "harness/targets/shared/validator_options.h"

#include <stdlib.h>
#include <string.h>

static struct {
    ToolLibrary library;
    spv_validator_options (*create)(void);
    void (*destroy)(spv_validator_options);
} api;

bool validator_options_open(const ToolLibrary *library, Error *error) {
    api.library = *library;
    return tool_bind(library, "spvValidatorOptionsCreate", &api.create, error) &&
           tool_bind(library, "spvValidatorOptionsDestroy", &api.destroy, error);
}

static bool apply(const Flag *flag, spv_validator_options options) {
    union {
        void *symbol;
        void (*set_switch)(spv_validator_options, bool);
        void (*set_limit)(spv_validator_options, spv_validator_limit, uint32_t);
        void (*set_layout)(spv_validator_options, uint32_t size, uint32_t alignment);
    } setter = {tool_symbol(&api.library, flag->option->data)};
    if (!setter.symbol)
        return false;
    if (flag->option->kind == VALUE_NONE)
        setter.set_switch(options, true);
    else if (flag->option->kind == VALUE_NUMBER)
        setter.set_limit(options, (spv_validator_limit)flag->option->code, flag_number(flag));
    else
        setter.set_layout(options, flag_number(flag),
                          (uint32_t)strtoul(strchrnul(flag->value, ':') + 1, NULL, 10));
    return true;
}

spv_validator_options validator_options_create(const FlagList *flags, ToolReply *reply) {
    spv_validator_options options = api.create();
    for (const Flag *flag = flags->items; flag < flags->items + flags->count; flag++) {
        if (flag->option->data && !apply(flag, options)) {
            flag_conclude_missing(flag, reply);
            api.destroy(options);
            return NULL;
        }
    }
    return options;
}

void validator_options_destroy(spv_validator_options options) {
    api.destroy(options);
}
