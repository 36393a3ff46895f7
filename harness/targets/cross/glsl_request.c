#include "harness/targets/cross/glsl_request.h"

#include "harness/targets/cross/cross.h"

static const char *name_after_renaming(const FlagList *flags, const Instruction *entry_point,
                                       const char *stage, Arena *arena) {
    const char *name = instruction_text(entry_point, 2);
    for (const Flag *flag = flags->items; flag < flags->items + flags->count; flag++) {
        if (!text_equal(flag->option->name, "--rename-entry-point"))
            continue;
        TextList arguments = {0};
        flag_split(flag, &arguments);
        if (text_equal(arguments.items[0], name) && text_equal(arguments.items[2], stage))
            name = arena_format(arena, "%s", arguments.items[1]);
        text_list_free(&arguments);
    }
    return name;
}

static const Instruction *chosen_entry_point(const Observation *observation,
                                             const FlagList *flags) {
    const Flag *name = flags_find(flags, "--entry"), *stage = flags_find(flags, "--stage");
    for (const Instruction *each = module_find(observation->module, SpvOpEntryPoint);
         instruction_is(each, SpvOpEntryPoint); each = each->next) {
        const GlslStage *own = glsl_stage_of(instruction_operand(each, 0));
        const char *own_stage = own ? own->name : "";
        if ((!stage || text_equal(stage->value, own_stage)) &&
            (!name || text_equal(name->value,
                                 name_after_renaming(flags, each, own_stage, observation->arena))))
            return each;
    }
    return NULL;
}

// Without a flag, the profile is that of the module's source.
static bool is_es(const Module *module, const FlagList *flags) {
    const Flag *es = flags_find(flags, "--es"), *desktop = flags_find(flags, "--no-es");
    if (es || desktop)
        return es && (!desktop || desktop < es);
    bool from_es = false;
    FOR_EACH_INSTRUCTION (each, module) {
        uint32_t language = each->opcode == SpvOpSource ? instruction_operand(each, 0) : 0;
        if (language == SpvSourceLanguageESSL || language == SpvSourceLanguageGLSL ||
            language == SpvSourceLanguageHLSL)
            from_es = language == SpvSourceLanguageESSL;
    }
    return from_es;
}

static bool has_push_constants(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module)
        if (each->opcode == SpvOpVariable &&
            instruction_operand(each, 2) == SpvStorageClassPushConstant)
            return true;
    return false;
}

static const char *deliberate_change(const Module *module, const FlagList *flags,
                                     const Instruction *entry_point) {
    uint32_t model = instruction_operand(entry_point, 0);
    if ((flags_find(flags, "--fixup-clipspace") || flags_find(flags, "--flip-vert-y")) &&
        model != SpvExecutionModelFragment && model != SpvExecutionModelGLCompute)
        return "on purpose: a flag changes the position";
    if (flags_find(flags, "--glsl-emit-push-constant-as-ubo") && has_push_constants(module))
        return "on purpose: a flag moves the push constants to a buffer";
    return NULL;
}

void cross_glsl_request(const Observation *observation, GlslRequest *request) {
    FlagList flags;
    cross_read_flags(observation->flags, &flags);
    request->entry_point = chosen_entry_point(observation, &flags);
    request->is_vulkan = flags_find(&flags, "--vulkan-semantics") != NULL;
    request->is_es = is_es(observation->module, &flags);
    request->stepwise_flag = "--force-temporary";
    request->deliberate_change =
        deliberate_change(observation->module, &flags, request->entry_point);
}
