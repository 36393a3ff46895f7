#include "mutators/bundle/linkage.h"

#include "base/text.h"
#include "mutators/spirv/reduction/pruning.h"
#include "spirv/layout.h"
#include "spirv/operands.h"

// Deeper types, such as those that point to themselves, count as equal from there on.
enum { TYPE_DEPTH_MAX = 4 };

static bool is_linkage(const Instruction *instruction) {
    return instruction_is(instruction, SpvOpDecorate) &&
           instruction_operand(instruction, 1) == SpvDecorationLinkageAttributes;
}

static bool is_import(const Instruction *linkage) {
    return instruction_operand(linkage, linkage->count - 1U) == SpvLinkageTypeImport;
}

static void allow_linkage(Module *module) {
    if (!module_has_capability(module, SpvCapabilityLinkage))
        module_insert(module, module->first,
                      instruction_create(module, SpvOpCapability, WORDS(SpvCapabilityLinkage)));
}

static void add_linkage(Module *module, Id target, const char *name, uint32_t type) {
    Instruction *linkage =
        instruction_create(module, SpvOpDecorate, WORDS(target, SpvDecorationLinkageAttributes));
    instruction_append_text(module, linkage, name);
    instruction_append(module, linkage, type);
    module_insert(module, section_end(module, SECTION_ANNOTATION), linkage);
    allow_linkage(module);
}

static bool is_entry_point(const Module *module, Id function) {
    for (Instruction *each = module_find(module, SpvOpEntryPoint);
         instruction_is(each, SpvOpEntryPoint); each = each->next)
        if (instruction_operand(each, 1) == function)
            return true;
    return false;
}

static bool can_be_shared(const Module *module, Instruction *instruction) {
    Id id = instruction_result(instruction);
    uint32_t storage = instruction_operand(instruction, 2);
    bool is_definition =
        instruction->opcode == SpvOpFunction
            ? function_entry(instruction) && !is_entry_point(module, id)
            : instruction->opcode == SpvOpVariable && storage != SpvStorageClassFunction &&
                  storage != SpvStorageClassInput && storage != SpvStorageClassOutput;
    return is_definition && !module_decoration(module, id, SpvDecorationLinkageAttributes);
}

// Declarations come before all definitions.
static void turn_into_declaration(Module *module, Instruction *function) {
    Pruning pruning = pruning_start(module);
    Instruction *end = function_end(function);
    for (Instruction *each = function_entry(function); each && each != end; each = each->next)
        pruning_remove(each);
    pruning_finish(&pruning, PRUNE_WITH_USERS);
    Instruction *first = module_find(module, SpvOpFunction);
    if (first == function)
        return;
    for (Instruction *each = function, *next; each; each = next) {
        next = each == end ? NULL : each->next;
        module_remove(module, each);
        module_insert(module, first, each);
    }
}

void linkage_make_library(Module *module) {
    Pruning pruning = pruning_start(module);
    FOR_EACH_INSTRUCTION (instruction, module) {
        bool is_entry = instruction->opcode == SpvOpFunction &&
                        is_entry_point(module, instruction_result(instruction));
        if (is_entry || instruction->opcode == SpvOpEntryPoint ||
            (is_linkage(instruction) && !is_import(instruction)))
            pruning_remove(instruction);
    }
    pruning_finish(&pruning, PRUNE_WITH_USERS);
    allow_linkage(module);
}

bool linkage_split(Module *importer, Module *exporter, Random *random) {
    Instruction *shared = NULL;
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, importer)
        if (can_be_shared(importer, instruction) && random_one_in(random, ++count))
            shared = instruction;
    if (!shared)
        return false;
    Id id = instruction_result(shared);
    char name[32];
    TEXT_FORMAT(name, "shared%u", random_below(random, 1000));
    if (shared->opcode == SpvOpFunction)
        turn_into_declaration(importer, shared);
    else
        instruction_splice(importer, shared, 3, 1, NO_WORDS); // an import has no initializer
    add_linkage(importer, id, name, SpvLinkageTypeImport);
    linkage_make_library(exporter);
    add_linkage(exporter, id, name, SpvLinkageTypeExport);
    return true;
}

// Compares types, and the constants that they name.
// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it
static bool are_alike(const Module *left_module, Id left_id, const Module *right_module,
                      Id right_id, unsigned depth) {
    const Instruction *left = module_definition(left_module, left_id);
    const Instruction *right = module_definition(right_module, right_id);
    if (!left || !right || left->opcode != right->opcode || left->count != right->count)
        return false;
    FOR_EACH_OPERAND (operand, left_module, left) {
        uint32_t own = left->operands[operand.index], other = right->operands[operand.index];
        if (!operand_is_id(&operand)
                ? own != other
                : own != left_id && depth < TYPE_DEPTH_MAX &&
                      !are_alike(left_module, own, right_module, other, depth + 1))
            return false;
    }
    return true;
}

static void export_function_of_type(Module *exporter, const Module *importer, Id type,
                                    const char *name) {
    FOR_EACH_INSTRUCTION (function, exporter) {
        if (function->opcode == SpvOpFunction && can_be_shared(exporter, function) &&
            are_alike(importer, type, exporter, instruction_operand(function, 3), 0)) {
            add_linkage(exporter, instruction_result(function), name, SpvLinkageTypeExport);
            return;
        }
    }
}

void linkage_export_for(Module *exporter, const Module *importer) {
    FOR_EACH_INSTRUCTION (linkage, importer) {
        if (!is_linkage(linkage) || !is_import(linkage))
            continue;
        const Instruction *import = module_definition(importer, instruction_operand(linkage, 0));
        if (instruction_is(import, SpvOpFunction))
            export_function_of_type(exporter, importer, instruction_operand(import, 3),
                                    instruction_text(linkage, 2));
    }
}
