#include "harness/targets/shared/translator.h"

#include "harness/targets/shared/llvm_options.h"

static const char *version;
static void (*parse_global_options)(int count, char *const *arguments, const char *overview);
static void (*reset_global_options)(void);

bool translator_open(const ToolLibrary *library, Error *error) {
    void (*inspect)(void) = NULL;
    version = library->version;
    if (!tool_bind(library, "LLVMParseCommandLineOptions", &parse_global_options, error) ||
        !tool_bind(library, "_ZN4llvm2cl25ResetAllOptionOccurrencesEv", &reset_global_options,
                   error) ||
        !tool_bind(library, "translator_options_inspect", &inspect, error))
        return false;
    inspect();
    return true;
}

static void set_global_options(const FlagList *flags) {
    static bool are_set;
    if (are_set)
        reset_global_options();
    TextList arguments = {0};
    text_list_add(&arguments, "llvm-spirv");
    for (size_t i = 0; i < flags->count; i++)
        if (flags->items[i].option->group & IS_GLOBAL)
            flag_spell(&flags->items[i], &arguments);
    are_set = arguments.count > 1;
    if (are_set)
        parse_global_options((int)arguments.count, arguments.items, "");
    text_list_free(&arguments);
}

// A table lists an option's choices in the order of the library's enumeration.
static uint32_t number_of(const Flag *flag) {
    const ToolOption *option = flag->option;
    if (option->kind != VALUE_CHOICE)
        return flag_number(flag);
    if (option->value_is_optional)
        return llvm_flag_is_on(flag);
    TextList choices = {0};
    text_list_split(&choices, option->choices, "|");
    uint32_t position = 0;
    while (!text_equal(choices.items[position], flag->value))
        position++;
    text_list_free(&choices);
    return position;
}

bool translator_prepare(const OptionTable *table, const ToolRequest *request, TranslatorRun *run,
                        ToolReply *reply) {
    if (!flags_read_for_run(table, version, request, &run->given, reply))
        return false;
    set_global_options(&run->given);
    unsigned direction = table == &READER_OPTIONS ? FOR_READER : FOR_WRITER;
    size_t count = 0;
    for (const Flag *flag = run->given.items; flag < run->given.items + run->given.count; flag++)
        if (flag->option->code && (flag->option->group & direction))
            run->flags[count++] =
                (TranslatorFlag){(TranslatorField)flag->option->code, flag->option->name,
                                 flag->value ? flag->value : "", number_of(flag)};
    // The library's defaults say the same, and they serve every release.
    if (count == 1 && run->flags[0].field == TRANSLATOR_EXTENSIONS &&
        text_equal(run->flags[0].text, ALL_EXTENSIONS))
        count = 0;
    run->request = (TranslatorRequest){request->input, run->flags, count};
    return true;
}
