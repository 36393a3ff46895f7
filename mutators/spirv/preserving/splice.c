// Copies a function from a second module, with all that it needs, under new ids.
#include "base/text.h"
#include "mutators/spirv/mutation.h"
#include "mutators/spirv/parts/code.h"
#include "mutators/spirv/reduction/pruning.h"

#include <string.h>

// Each declaration that is copied takes a pass over the module.
enum { DONOR_INSTRUCTIONS_MAX = 400 };

typedef struct {
    Builder *builder;
    IdMap new_ids;
} Splice;

static void map_id(Splice *splice, Id old_id, Id new_id) {
    Id *stored = ARENA_ARRAY(&splice->builder->module->arena, Id, 1);
    *stored = new_id;
    id_map_put(&splice->new_ids, old_id, stored);
}

static Id new_id_of(Splice *splice, Id old_id) {
    const Id *known = id_map_get(&splice->new_ids, old_id);
    if (known)
        return *known;
    Id fresh = module_new_id(splice->builder->module);
    map_id(splice, old_id, fresh);
    return fresh;
}

// The result keeps its old id unless `with_result`.
static Instruction *translate(Splice *splice, const Instruction *original, bool with_result) {
    Instruction *copy = instruction_copy(splice->builder->module, original);
    FOR_EACH_OPERAND (operand, splice->builder->donor, original)
        if (operand_is_id(&operand) && (with_result || operand.kind != KIND_IdResult))
            copy->operands[operand.index] = new_id_of(splice, original->operands[operand.index]);
    return copy;
}

// Only aggregates and pointers may be declared twice.
static bool must_be_unique(const Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    uint32_t opcode = instruction->opcode;
    return info && info->is_type && info->has_result && opcode != SpvOpTypeStruct &&
           opcode != SpvOpTypeArray && opcode != SpvOpTypeRuntimeArray &&
           opcode != SpvOpTypePointer;
}

static void copy_declaration(Splice *splice, const Instruction *original) {
    Builder *builder = splice->builder;
    Id result = instruction_result(original);
    if (original->opcode == SpvOpCapability) {
        build_capability(builder, instruction_operand(original, 0));
    } else if (original->opcode == SpvOpExtension) {
        build_extension(builder, instruction_text(original, 0));
    } else if (original->opcode == SpvOpExtInstImport) {
        map_id(splice, result, build_import(builder, instruction_text(original, 1)));
    } else if (must_be_unique(original)) {
        Words parts = instruction_words(translate(splice, original, false), 1);
        map_id(splice, result, build_global(builder, original->opcode, 0, parts));
    } else if (original->opcode != SpvOpMemoryModel) {
        build_in_section(builder, original->opcode,
                         instruction_words(translate(splice, original, true), 0));
    }
}

static bool refers_to_later_ids(const Instruction *instruction) {
    Section section = opcode_section(instruction->opcode);
    return section >= SECTION_ENTRY_POINT && section < SECTION_GLOBAL;
}

static void copy_donor(Splice *splice) {
    Module *module = splice->builder->module;
    Instruction *code = module_find(splice->builder->donor, SpvOpFunction);
    for (const Instruction *global = splice->builder->donor->first; global != code;
         global = global->next)
        if (!refers_to_later_ids(global))
            copy_declaration(splice, global);
    for (const Instruction *global = splice->builder->donor->first; global != code;
         global = global->next)
        if (refers_to_later_ids(global))
            copy_declaration(splice, global);
    Instruction *before = NULL;
    for (; code; code = code->next) {
        if (code->opcode == SpvOpFunction)
            before = function_entry(code) ? NULL : module_find(module, SpvOpFunction);
        module_insert(module, before, translate(splice, code, true));
    }
}

static bool is_called(const Module *module, const Instruction *function) {
    FOR_EACH_INSTRUCTION (user, module)
        if (opcode_section(user->opcode) == SECTION_FUNCTION &&
            instruction_uses(module, user, instruction_result(function)))
            return true;
    return false;
}

// Leaves `function`, what it needs, and `entry` if that is not NULL.
static void trim_donor(Module *donor, const Instruction *function, const Instruction *entry) {
    Pruning pruning = pruning_start(donor);
    FOR_EACH_INSTRUCTION (instruction, donor) {
        Section section = opcode_section(instruction->opcode);
        bool is_foreign_mode = section == SECTION_EXECUTION_MODE &&
                               instruction_operand(instruction, 0) != instruction_operand(entry, 1);
        if (is_foreign_mode || (section == SECTION_ENTRY_POINT && instruction != entry) ||
            (section >= SECTION_SOURCE && section <= SECTION_PROCESSED &&
             instruction->opcode != SpvOpString) ||
            (instruction->opcode == SpvOpFunction && instruction != function &&
             !is_called(donor, instruction)))
            pruning_remove(instruction);
    }
    pruning_finish(&pruning, PRUNE_WITH_USERS);
    prune_unused_globals(donor);
}

static bool reconcile_models(Builder *builder) {
    Instruction *own = module_find(builder->module, SpvOpMemoryModel);
    const Instruction *other = module_find(builder->donor, SpvOpMemoryModel);
    if (instruction_operand(own, 1) != instruction_operand(other, 1))
        return false;
    if (instruction_operand(own, 0) == SpvAddressingModelLogical)
        instruction_set(own, 0, instruction_operand(other, 0));
    unsigned minor = module_minor_version(builder->module);
    FOR_EACH_INSTRUCTION (decoration, builder->donor)
        if (minor >= 4 && decoration->opcode == SpvOpDecorate &&
            instruction_operand(decoration, 1) == SpvDecorationBufferBlock)
            return false;
    bool needs_linkage = module_has_capability(builder->donor, SpvCapabilityLinkage);
    return !(needs_linkage && text_starts_with(builder->environment, "vulkan")) &&
           build_version(builder, module_minor_version(builder->donor));
}

static Instruction *pick_in_donor(Builder *builder, uint32_t opcode) {
    if (builder->donor->instruction_count > DONOR_INSTRUCTIONS_MAX)
        return NULL;
    Builder donor_builder = *builder;
    donor_builder.module = builder->donor;
    donor_builder.focus = NULL;
    return builder_pick_opcode(&donor_builder, opcode);
}

static uint32_t first_model(const Module *module) {
    return instruction_operand(module_find(module, SpvOpEntryPoint), 0);
}

static bool splice_function(Builder *builder) {
    Instruction *function = pick_in_donor(builder, SpvOpFunction);
    if (!function || !reconcile_models(builder))
        return false;
    bool is_same_stage = first_model(builder->donor) == first_model(builder->module);
    build_cursor(builder);
    trim_donor(builder->donor, function, NULL);
    Splice splice = {builder, module_id_map(builder->module)};
    copy_donor(&splice);

    // Inputs and outputs would clash with the caller's own.
    bool is_callable = is_same_stage;
    FOR_EACH_INSTRUCTION (variable, builder->donor) {
        uint32_t storage = instruction_operand(variable, 2);
        if (variable->opcode != SpvOpVariable || storage == SpvStorageClassFunction)
            continue;
        if (!builder_is_kernel(builder) &&
            (storage == SpvStorageClassInput || storage == SpvStorageClassOutput ||
             storage == SpvStorageClassPushConstant))
            is_callable = false;
        else
            build_interface(builder, new_id_of(&splice, instruction_result(variable)));
    }
    const Instruction *copy =
        module_definition(builder->module, new_id_of(&splice, instruction_result(function)));
    if (copy && is_callable)
        build_call(builder, copy);
    return copy != NULL;
}

static bool splice_entry_point(Builder *builder) {
    Module *donor = builder->donor;
    Instruction *entry = pick_in_donor(builder, SpvOpEntryPoint);
    if (!entry || !reconcile_models(builder))
        return false;
    trim_donor(donor, module_definition(donor, instruction_operand(entry, 1)), entry);
    char name[24];
    TEXT_FORMAT(name, "main%u", module_new_id(builder->module));
    instruction_splice(donor, entry, 2, strlen(instruction_text(entry, 2)) / 4 + 1,
                       module_text_words(donor, name));
    // In a newer module the entry point must list more of its variables.
    Builder donor_builder = *builder;
    donor_builder.module = donor;
    build_version(&donor_builder, module_minor_version(builder->module));
    Splice splice = {builder, module_id_map(builder->module)};
    copy_donor(&splice);
    return true;
}

static const SpirvMutation mutations[] = {
    {{"splice-function", "copy in a function of another module, and call it if the stage fits", 3,
      .preserving = true, .needs_donor = true},
     splice_function},
    {{"splice-entry-point", "copy in an entry point of another module", 2, .preserving = true,
      .needs_donor = true},
     splice_entry_point},
};

const MutationGroup splice_mutations = MUTATION_GROUP(mutations);
