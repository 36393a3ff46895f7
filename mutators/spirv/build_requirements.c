// Declares the versions, extensions and capabilities that the grammar asks for.
#include "mutators/spirv/builder.h"

#include "base/memory.h"
#include "base/text.h"

// From SPIR-V 1.4 on, an entry point lists every global variable that it uses.
enum { FULL_INTERFACE_MINOR = 4 };

static bool uses_retired_feature(const Module *module, unsigned minor_version) {
    FOR_EACH_INSTRUCTION (instruction, module) {
        const GrammarEntry *decoration =
            instruction->opcode == SpvOpDecorate
                ? grammar_enumerant(KIND_Decoration, instruction_operand(instruction, 1))
                : NULL;
        if (decoration && decoration->last_minor < minor_version)
            return true;
    }
    return false;
}

bool build_version(Builder *builder, unsigned minor_version) {
    Module *module = builder->module;
    unsigned old_minor = module_minor_version(module);
    if (old_minor >= minor_version)
        return true;
    if (minor_version > builder_newest_minor(builder) ||
        uses_retired_feature(module, minor_version))
        return false;
    module_set_minor_version(module, minor_version);
    if (old_minor >= FULL_INTERFACE_MINOR || minor_version < FULL_INTERFACE_MINOR)
        return true;
    size_t budget = 256; // listing a variable takes a pass over the entry points
    for (Instruction *global = module->first; global && global->opcode != SpvOpFunction && budget;
         global = global->next) {
        if (global->opcode == SpvOpVariable) {
            build_interface(builder, instruction_result(global));
            budget--;
        }
    }
    return true;
}

// The grammar does not record the versions that extensions require.
static unsigned extension_first_minor(const char *name) {
    static const char *const from_1_4[] = {"SPV_EXT_mesh_shader", "shader_invocation_reorder",
                                           "workgroup_memory_explicit_layout", NULL};
    static const char *const from_1_3[] = {"vulkan_memory_model", "SPV_QCOM_", NULL};
    return text_contains_any(name, from_1_4) ? 4 : text_contains_any(name, from_1_3) ? 3 : 0;
}

void build_extension(Builder *builder, const char *name) {
    if (module_has_extension(builder->module, name))
        return;
    build_in_section(builder, SpvOpExtension, module_text_words(builder->module, name));
    build_version(builder, extension_first_minor(name));
}

static bool build_version_or_extension(Builder *builder, const GrammarEntry *entry) {
    unsigned minor = module_minor_version(builder->module);
    if (minor >= entry->first_minor)
        return minor <= entry->last_minor;
    for (size_t i = 0; i < entry->extension_count; i++)
        if (module_has_extension(builder->module, entry->extensions[i]))
            return true;
    if (entry->extension_count) {
        build_extension(builder,
                        entry->extensions[random_below(builder->random, entry->extension_count)]);
        return true;
    }
    return entry->first_minor == MINOR_NEVER || build_version(builder, entry->first_minor);
}

static bool suits_flavour(const Builder *builder, uint32_t capability) {
    return capability_suits(capability, builder_is_kernel(builder));
}

// The grammar does not record what else a module must say once it has these capabilities.
static void add_consequences(Builder *builder, const GrammarEntry *capability) {
    Instruction *memory_model = module_find(builder->module, SpvOpMemoryModel);
    if (builder_is_kernel(builder))
        return;
    if (capability->value == SpvCapabilityVulkanMemoryModel) {
        instruction_set(memory_model, 1, SpvMemoryModelVulkan);
        build_capability(builder, SpvCapabilityVulkanMemoryModelDeviceScope);
    } else if (capability->value == SpvCapabilityPhysicalStorageBufferAddresses) {
        instruction_set(memory_model, 0, SpvAddressingModelPhysicalStorageBuffer64);
    } else if (capability->value == SpvCapabilityBindlessTextureNV) {
        build_in_section(builder, SpvOpSamplerImageAddressingModeNV, WORDS(64));
    } else if (capability_implies(
                   capability->value,
                   grammar_enumerant_value(KIND_Capability, "CooperativeMatrixKHR"))) {
        build_capability(builder, SpvCapabilityVulkanMemoryModel);
    }
}

bool build_capability(Builder *builder, uint32_t capability) {
    if (module_has_capability(builder->module, capability))
        return true;
    const GrammarEntry *entry = grammar_enumerant(KIND_Capability, capability);
    if (!entry)
        return false;
    build_in_section(builder, SpvOpCapability, WORDS(capability));
    add_consequences(builder, entry);
    return build_version_or_extension(builder, entry) && suits_flavour(builder, capability);
}

static bool build_any_capability(Builder *builder, const GrammarEntry *entry) {
    size_t count = entry->capability_count;
    for (size_t i = 0; i < count; i++)
        if (module_has_capability(builder->module, entry->capabilities[i]))
            return true;
    size_t choice = random_below(builder->random, count);
    for (size_t i = 1; i < count && !suits_flavour(builder, entry->capabilities[choice]); i++)
        choice = (choice + 1) % count;
    return count == 0 || build_capability(builder, entry->capabilities[choice]);
}

bool build_support(Builder *builder, const GrammarEntry *entry) {
    if (!entry)
        return false;
    bool has_capability = build_any_capability(builder, entry);
    return build_version_or_extension(builder, entry) && has_capability;
}

static bool support_operand(Builder *builder, OperandKind kind, uint32_t word) {
    if (kind == KIND_Capability)
        return grammar_enumerant(kind, word) &&
               build_version_or_extension(builder, grammar_enumerant(kind, word));
    if (grammar_kinds[kind].category == CATEGORY_VALUE_ENUM)
        return build_support(builder, grammar_enumerant(kind, word));
    bool supported = true;
    if (grammar_kinds[kind].category == CATEGORY_BIT_ENUM)
        for (; word; word &= word - 1)
            supported &= build_support(builder, grammar_enumerant(kind, word & -word));
    return supported;
}

bool build_support_for(Builder *builder, const Instruction *instruction) {
    bool supported = build_support(builder, instruction_info(instruction));
    const GrammarEntry *extended = instruction_extended_info(builder->module, instruction);
    if (extended)
        supported &= build_support(builder, extended);
    FOR_EACH_OPERAND (operand, builder->module, instruction)
        supported &= support_operand(builder, operand.kind, instruction->operands[operand.index]);
    return supported;
}

void build_support_for_size(Builder *builder, uint32_t opcode, uint32_t size) {
    static const struct {
        uint32_t opcode, size, capability;
    } needs[] = {
        {SpvOpTypeInt, 8, SpvCapabilityInt8},         {SpvOpTypeInt, 16, SpvCapabilityInt16},
        {SpvOpTypeInt, 64, SpvCapabilityInt64},       {SpvOpTypeFloat, 16, SpvCapabilityFloat16},
        {SpvOpTypeFloat, 64, SpvCapabilityFloat64},   {SpvOpTypeVector, 8, SpvCapabilityVector16},
        {SpvOpTypeVector, 16, SpvCapabilityVector16},
    };
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (needs[i].opcode == opcode && needs[i].size == size)
            build_capability(builder, needs[i].capability);
}

void build_support_for_module(Builder *builder) {
    FOR_EACH_INSTRUCTION (instruction, builder->module) {
        uint32_t opcode = instruction->opcode;
        build_support_for(builder, instruction);
        build_support_for_size(builder, opcode,
                               instruction_operand(instruction, opcode == SpvOpTypeVector ? 2 : 1));
    }
}

Id build_import(Builder *builder, const char *set_name) {
    FOR_EACH_INSTRUCTION (instruction, builder->module)
        if (instruction->opcode == SpvOpExtInstImport &&
            text_equal(instruction_text(instruction, 1), set_name))
            return instruction_result(instruction);
    if (text_starts_with(set_name, "NonSemantic."))
        build_extension(builder, "SPV_KHR_non_semantic_info");
    else if (text_starts_with(set_name, "SPV_"))
        build_extension(builder, set_name);
    Id id = module_new_id(builder->module);
    instruction_append_text(builder->module,
                            build_in_section(builder, SpvOpExtInstImport, WORDS(id)), set_name);
    return id;
}
