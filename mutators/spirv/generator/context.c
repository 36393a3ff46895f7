#include "mutators/spirv/generator/context.h"

#include "base/text.h"
#include "mutators/spirv/generator/vary.h"

typedef struct {
    const char *name;
    unsigned percent;
} EnvironmentShare;

// Each adds up to 100. The newest Vulkan has the most rules and allows the most features.
static const EnvironmentShare shader_environments[] = {
    {"", 34},         {"vulkan1.3", 42}, {"vulkan1.2", 4}, {"vulkan1.1spv1.4", 4},
    {"vulkan1.1", 4}, {"vulkan1.0", 4},  {"opengl4.5", 4}, {"spv1.3", 4},
};
static const EnvironmentShare kernel_environments[] = {
    {"", 68},         {"opencl1.2", 4},         {"opencl2.0", 4},         {"opencl2.1", 4},
    {"opencl2.2", 8}, {"opencl1.2embedded", 4}, {"opencl2.0embedded", 4}, {"opencl2.2embedded", 4},
};

bool context_flavour_allows(const Production *production, bool kernel) {
    if (production->rule &&
        (kernel ? production->rule->for_shaders : production->rule->for_kernels))
        return false;
    if (production->rule && production->rule->unchecked)
        return true;
    const GrammarEntry *entry = production->entry;
    for (size_t i = 0; i < entry->capability_count; i++)
        if (capability_suits(entry->capabilities[i], kernel))
            return true;
    return entry->capability_count == 0;
}

static bool rule_allows_model(const Rule *rule, uint32_t model) {
    for (size_t i = 0; i < rule->model_count; i++)
        if (rule->models[i] == model)
            return true;
    return rule->model_count == 0;
}

bool context_suits(const Builder *builder, const Production *production) {
    if (!context_flavour_allows(production, builder_is_kernel(builder)))
        return false;
    if (!production->rule || production->rule->model_count == 0)
        return true;
    bool has_entry_point = false;
    FOR_EACH_INSTRUCTION (entry, builder->module) {
        if (entry->opcode != SpvOpEntryPoint)
            continue;
        if (!rule_allows_model(production->rule, instruction_operand(entry, 0)))
            return false;
        has_entry_point = true;
    }
    return has_entry_point;
}

static void choose_environment(Builder *builder, bool kernel) {
    const EnvironmentShare *share = kernel ? kernel_environments : shader_environments;
    for (unsigned point = random_below(builder->random, 100); point >= share->percent; share++)
        point -= share->percent;
    text_copy(builder->environment, ENVIRONMENT_NAME_MAX, share->name);
}

static bool choose_kernel(Builder *builder, const Production *production) {
    if (builder->mix->flavour != FLAVOUR_ANY)
        return builder->mix->flavour == FLAVOUR_KERNEL;
    if (!context_flavour_allows(production, true))
        return false;
    return !context_flavour_allows(production, false) || random_one_in(builder->random, 5);
}

static uint32_t choose_shader_model(Builder *builder, const Rule *rule) {
    Random *random = builder->random;
    if (rule && rule->model_count)
        return rule->models[random_below(random, rule->model_count)];
    if (!random_one_in(random, 4))
        return random_one_in(random, 3) ? SpvExecutionModelFragment : SpvExecutionModelGLCompute;
    uint32_t model = generate_enumerant(builder, KIND_ExecutionModel);
    return model == SpvExecutionModelKernel ? SpvExecutionModelVertex : model;
}

void context_start_module(Builder *builder, const Production *production) {
    Random *random = builder->random;
    bool kernel = choose_kernel(builder, production);
    if (builder->mix->chooses_environment)
        choose_environment(builder, kernel);
    unsigned newest = builder_newest_minor(builder);
    module_clear(builder->module,
                 random_one_in(random, 6) ? random_below(random, newest + 1) : newest);
    builder->diagnostic = "";
    builder->focus = NULL;
    if (kernel) {
        uint32_t addressing =
            random_one_in(random, 4) ? SpvAddressingModelPhysical32 : SpvAddressingModelPhysical64;
        build_support_for(builder, build_in_section(builder, SpvOpMemoryModel,
                                                    WORDS(addressing, SpvMemoryModelOpenCL)));
    }
    uint32_t model =
        kernel ? SpvExecutionModelKernel : choose_shader_model(builder, production->rule);
    builder->cursor = function_entry(build_entry_point(builder, model))->next;
}

bool context_change_environment(Builder *builder) {
    if (!builder->mix->chooses_environment)
        return false;
    char old[ENVIRONMENT_NAME_MAX];
    TEXT_COPY(old, builder->environment);
    choose_environment(builder, builder_is_kernel(builder) != random_one_in(builder->random, 8));
    if (module_minor_version(builder->module) > builder_newest_minor(builder))
        module_set_minor_version(builder->module, builder_newest_minor(builder));
    return !text_equal(old, builder->environment);
}

// Before SPIR-V 1.4 an entry point lists only its inputs and outputs.
static void narrow_interface(Module *module, Instruction *entry) {
    size_t kept = 0;
    size_t dropped = 0;
    FOR_EACH_OPERAND (operand, module, entry) {
        Id id = entry->operands[operand.index];
        uint32_t storage = instruction_operand(module_definition(module, id), 2);
        if (operand.index < 2 || !operand_is_id(&operand))
            kept += operand.words;
        else if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput)
            entry->operands[kept++] = id;
        else
            dropped++;
    }
    instruction_splice(module, entry, kept, dropped, NO_WORDS);
}

bool context_change_version(Builder *builder) {
    Module *module = builder->module;
    unsigned old = module_minor_version(module);
    unsigned minor = random_below(builder->random, builder_newest_minor(builder) + 1);
    if (minor > old && build_version(builder, minor))
        return true;
    module_set_minor_version(module, minor);
    FOR_EACH_INSTRUCTION (instruction, module)
        if (instruction->opcode == SpvOpEntryPoint && minor < 4)
            narrow_interface(module, instruction);
    // What has left the core may live on in an extension.
    size_t budget = 256;
    for (Instruction *instruction = module->first; instruction && budget--;
         instruction = instruction->next)
        if (grammar_opcode(instruction->opcode) &&
            instruction_info(instruction)->first_minor <= minor)
            build_support_for(builder, instruction);
    return module_minor_version(module) != old;
}

bool context_set_model(Builder *builder, uint32_t model) {
    Instruction *entry = builder_pick_opcode(builder, SpvOpEntryPoint);
    if (!entry || instruction_operand(entry, 0) == model)
        return false;
    Id function = instruction_operand(entry, 1);
    FOR_EACH_INSTRUCTION (mode, builder->module)
        if (mode->opcode == SpvOpExecutionMode && instruction_operand(mode, 0) == function)
            module_remove(builder->module, mode);
    instruction_set(entry, 0, model);
    build_support_for(builder, entry);
    build_required_modes(builder, function, model);
    return true;
}

static bool is_pointer_type(const Module *module, const Instruction *instruction) {
    return type_is_pointer(module, instruction_result(instruction), NULL);
}

static bool move_storage(Builder *builder, const Instruction *pointer, uint32_t storage) {
    Module *module = builder->module;
    uint32_t old = instruction_operand(pointer, 1);
    if (!pointer || old == storage)
        return false;
    Instruction *moved[16];
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, module) {
        FOR_EACH_OPERAND (operand, module, instruction) {
            if (operand.kind != KIND_StorageClass || instruction->operands[operand.index] != old)
                continue;
            instruction->operands[operand.index] = storage;
            if (instruction->opcode == SpvOpVariable && operand.index == 2 &&
                count < COUNT_OF(moved))
                moved[count++] = instruction;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (old == SpvStorageClassFunction || storage == SpvStorageClassFunction) {
            module_remove(module, moved[i]);
            build_place_variable(builder, moved[i]);
        }
        build_interface(builder, instruction_result(moved[i]));
    }
    build_support(builder, grammar_enumerant(KIND_StorageClass, storage));
    return true;
}

bool context_move_storage(Builder *builder, uint32_t storage) {
    return move_storage(builder, builder_pick(builder, is_pointer_type), storage);
}

bool context_change_storage(Builder *builder) {
    const Instruction *pointer = builder_pick(builder, is_pointer_type);
    return move_storage(builder, pointer, vary_storage(builder, instruction_operand(pointer, 1)));
}
