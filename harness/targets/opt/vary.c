// Draws the optimizer's passes while fuzzing.
#include "harness/options/vary.h"

#include "harness/targets/opt/opt.h"
#include "spirv/layout.h"
#include "spirv/types.h"

#include <string.h>

enum { PASS_LIST_MAX = 16, SHORT_LIST_MAX = 4 };

static void write_spec_constant(const Module *module, const Instruction *decoration, Random *random,
                                Buffer *argument) {
    static const char *const values[][3] = {[SCALAR_NONE] = {"1", "1", "1"},
                                            [SCALAR_BOOL] = {"true", "false", "true"},
                                            [SCALAR_INT] = {"1", "7", "0x40"},
                                            [SCALAR_FLOAT] = {"2.5", "-0.0", "0x1p-3"}};
    Shape shape = type_shape(module, value_type(module, instruction_operand(decoration, 0)));
    buffer_printf(argument, "%u:%s", instruction_operand(decoration, 2),
                  RANDOM_ITEM(random, values[shape.scalar]));
}

static void write_struct(const Instruction *name, Random *random, Buffer *argument) {
    static const char *const rules[] = {
        "std140", "std140EnhancedLayout", "std430",      "std430EnhancedLayout",
        "scalar", "scalarEnhancedLayout", "hlslCbuffer", "hlslCbufferPackOffset"};
    buffer_printf(argument, "%s:%s", instruction_text(name, 1), RANDOM_ITEM(random, rules));
}

// Writes the argument that names what `instruction` marks, if it marks the kind of thing wanted.
static void write_argument(const Module *module, const Instruction *instruction, int wanted,
                           Random *random, Buffer *argument) {
    Id target = instruction_operand(instruction, 0);
    uint32_t decoration = instruction->opcode == SpvOpDecorate ? instruction_operand(instruction, 1)
                                                               : SpvDecorationMax;
    uint32_t number = instruction_operand(instruction, 2);
    if (wanted == NAMES_SPEC_CONSTANTS && decoration == SpvDecorationSpecId)
        write_spec_constant(module, instruction, random, argument);
    else if (wanted == NAMES_DESCRIPTOR_SET && decoration == SpvDecorationDescriptorSet)
        buffer_printf(argument, "%u:%u", number, random_below(random, 4));
    else if (wanted == NAMES_IMAGES && decoration == SpvDecorationDescriptorSet &&
             id_is(module, type_pointee(module, value_type(module, target)), SpvOpTypeImage))
        buffer_printf(
            argument, "%u:%u", number,
            instruction_operand(module_decoration(module, target, SpvDecorationBinding), 2));
    else if (wanted == NAMES_STRUCT && instruction->opcode == SpvOpName &&
             id_is(module, target, SpvOpTypeStruct))
        write_struct(instruction, random, argument);
}

// False if the module has nothing to name.
static bool add_pass_that_names(const Variation *variation, const ToolOption *pass) {
    Module module = {0};
    Buffer argument = {0};
    BufferList arguments = {0};
    module_parse(&module, variation->input);
    FOR_EACH_INSTRUCTION (instruction, &module) {
        argument.size = 0;
        write_argument(&module, instruction, pass->code, variation->random, &argument);
        if (argument.size && option_accepts(pass, buffer_text(&argument)))
            buffer_list_add(&arguments, buffer_bytes(&argument));
    }
    size_t count = arguments.count;
    if (count)
        options_set(variation, pass,
                    buffer_text(&arguments.items[random_below(variation->random, count)]));
    buffer_list_free(&arguments);
    buffer_free(&argument);
    module_free(&module);
    return count > 0;
}

static void add_pass(const Variation *variation) {
    const ToolOption *pass;
    while ((pass = options_draw(variation, OPT_PASS))->code)
        if (add_pass_that_names(variation, pass))
            return;
    options_set_drawn(variation, pass);
}

// The module may be valid only under these.
static void keep_validator_flags(FlagList *flags, Settings *settings) {
    for (size_t i = flags->count; i-- > 0;)
        if (flags->items[i].option->group != OPT_VALIDATOR)
            flags_remove(flags, i);
    flags_write(flags, settings);
}

// Most faults fire under one pass alone, since a recipe cleans their triggers away first. But a run
// spends most of its time on validating and loading, so a long list tries many passes for little
// more.
static void draw_pipeline(const Variation *variation) {
    Random *random = variation->random;
    unsigned roll = random_below(random, 100);
    if (roll < 25) {
        add_pass(variation);
    } else if (roll < 93) {
        // Many passes have work only once variables have become values.
        if (random_one_in(random, 2))
            options_set(variation, option_named(&OPT_OPTIONS, "--ssa-rewrite"), NULL);
        size_t most = roll < 50 ? SHORT_LIST_MAX : PASS_LIST_MAX - 1;
        for (size_t left = 1 + most / 2 + random_below(random, most / 2); left > 0; left--)
            add_pass(variation);
    } else {
        options_set_drawn(variation, options_draw(variation, OPT_RECIPE));
    }
}

// The old passes then meet another module, and analyses that are kept or stale.
static void prepend_passes(const Variation *variation) {
    Settings old = *variation->settings;
    variation->settings->flags[0] = '\0';
    for (unsigned count = 1 + random_below(variation->random, SHORT_LIST_MAX); count > 0; count--)
        add_pass(variation);
    settings_add_flag(variation->settings, old.flags);
}

void opt_vary(const Variation *variation) {
    Random *random = variation->random;
    FlagList flags;
    flags_read(&OPT_OPTIONS, variation->settings, &flags);
    unsigned roll = random_below(random, 100);
    bool can_grow = flags.count > 0 && flags.count < PASS_LIST_MAX;
    if (roll < 10 && can_grow) {
        add_pass(variation);
    } else if (roll < 30 && can_grow) {
        prepend_passes(variation);
    } else if (roll < 35 && flags.count > 1) {
        settings_remove_flag(variation->settings, random_below(random, flags.count));
    } else {
        keep_validator_flags(&flags, variation->settings);
        draw_pipeline(variation);
        if (random_one_in(random, 12))
            options_set_drawn(variation, options_draw(variation, OPT_SWITCH));
        if (random_one_in(random, 30))
            options_vary_one(variation, random_one_in(random, 2) ? OPT_VALIDATOR : OPT_ENVIRONMENT);
    }
    // The tool's own validator would hold the new layout to the environment's rules.
    if (strstr(variation->settings->flags, STRUCT_PACKING))
        options_remove(variation, option_named(&OPT_OPTIONS, VALIDATE_AFTER_ALL));
}
