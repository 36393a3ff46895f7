#include "mutators/spirv/generator/vary.h"

#include "base/text.h"
#include "mutators/spirv/editing.h"
#include "mutators/spirv/generator/diagnostic.h"
#include "mutators/spirv/generator/generate.h"

#include <string.h>

// How many definitions deep a change may lie.
enum { DEPTH_MAX = 4, OPERANDS_SEEN_MAX = 64 };

static Id vary_id_within(Builder *builder, Id id, OperandKind kind, unsigned depth);
static bool change_operand(Builder *builder, Instruction *instruction, unsigned depth);

uint32_t vary_number(Random *random, uint32_t number) {
    static const uint32_t boundaries[] = {8, 16,  32,    64,         255,        256,
                                          7, 300, 65536, 0x7fffffff, 0x80000000, 0xffffffff};
    const uint32_t nearby[] = {0,
                               0,
                               1,
                               number + 1,
                               number + 1,
                               number - 1,
                               number * 2,
                               number / 2,
                               random_below(random, 6),
                               random_below(random, 6),
                               RANDOM_ITEM(random, boundaries)};
    uint32_t varied = RANDOM_ITEM(random, nearby);
    return varied == number ? number + 1 : varied;
}

// A class of the same group mostly passes the general checks, and so meets the particular ones.
uint32_t vary_storage(Builder *builder, uint32_t storage) {
    static const struct {
        bool of_kernels;
        uint32_t classes[3];
    } groups[] = {
        {false, {SpvStorageClassInput, SpvStorageClassOutput, SpvStorageClassOutput}},
        {false,
         {SpvStorageClassUniform, SpvStorageClassStorageBuffer, SpvStorageClassPushConstant}},
        {false, {SpvStorageClassFunction, SpvStorageClassPrivate, SpvStorageClassWorkgroup}},
        {false, {SpvStorageClassUniformConstant, SpvStorageClassUniform, SpvStorageClassInput}},
        {true, {SpvStorageClassFunction, SpvStorageClassWorkgroup, SpvStorageClassCrossWorkgroup}},
        {true,
         {SpvStorageClassUniformConstant, SpvStorageClassCrossWorkgroup, SpvStorageClassGeneric}},
    };
    bool is_kernel = builder_is_kernel(builder);
    for (size_t group = 0; group < COUNT_OF(groups); group++) {
        const uint32_t *classes = groups[group].classes;
        uint32_t other = RANDOM_ITEM(builder->random, groups[group].classes);
        if (groups[group].of_kernels == is_kernel && other != storage &&
            (classes[0] == storage || classes[1] == storage || classes[2] == storage) &&
            random_percent(builder->random, 70))
            return other;
    }
    return generate_enumerant(builder, KIND_StorageClass);
}

static Id vary_shape(Builder *builder, Shape shape) {
    static const uint32_t lanes[] = {1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 8, 16};
    Random *random = builder->random;
    Shape old = shape;
    unsigned aspect = random_below(random, 14);
    if (aspect == 0)
        return build_vector_type(builder, generate_named(builder, "oddscalar"), shape.lanes);
    if (aspect == 1) {
        Id component =
            build_shape_type(builder, (Shape){shape.scalar, shape.width, shape.is_signed, 1});
        uint32_t capability = grammar_enumerant_value(KIND_Capability, "LongVectorEXT");
        if (build_capability(builder, capability))
            return build_vector_type(builder, component, 5 + random_below(random, 2));
    }
    if (aspect < 4 && shape.scalar == SCALAR_INT && !builder_is_kernel(builder)) {
        shape.is_signed = !shape.is_signed;
    } else if (aspect < 7) {
        shape.scalar = random_one_in(random, 5) && old.scalar != SCALAR_BOOL ? SCALAR_BOOL
                       : old.scalar == SCALAR_INT                            ? SCALAR_FLOAT
                                                                             : SCALAR_INT;
        shape.width = old.width < 16 ? 32 : old.width;
    } else if (aspect < 10 && shape.scalar != SCALAR_BOOL) {
        while (shape.width == old.width)
            shape.width = shape.scalar == SCALAR_INT ? 8U << random_below(random, 4)
                                                     : 16U << random_below(random, 3);
    } else {
        while (shape.lanes == old.lanes)
            shape.lanes = RANDOM_ITEM(random, lanes);
    }
    return build_shape_type(builder, shape);
}

static Id wrap_type(Builder *builder, Id type) {
    switch (random_below(builder->random, 6)) {
    case 0:
    case 1:
        return build_array_type(builder, type, 1 + random_below(builder->random, 4));
    case 2:
        return build_new_global(builder, SpvOpTypeStruct, 0, WORDS(type));
    case 3:
        return build_global(builder, SpvOpTypeRuntimeArray, 0, WORDS(type));
    case 4:
        return build_global(builder, SpvOpTypeArray, 0,
                            WORDS(type, generate_named(builder, "speclength")));
    default:
        return build_pointer_type(builder, SpvStorageClassFunction, type);
    }
}

static void copy_decorations(Builder *builder, Id original, Id copy) {
    Module *module = builder->module;
    for (Instruction *note = module->first; note && note->opcode != SpvOpFunction;
         note = note->next) {
        if ((note->opcode == SpvOpDecorate || note->opcode == SpvOpMemberDecorate) &&
            instruction_operand(note, 0) == original)
            instruction_set(module_insert(module, note, instruction_copy(module, note)), 0, copy);
    }
}

static bool change_operand_count(Builder *builder, Instruction *instruction);

// Declares a variant of a global in which one operand differs.
static Id vary_declaration(Builder *builder, const Instruction *original, unsigned depth) {
    const GrammarEntry *info = instruction_info(original);
    Instruction *copy = instruction_copy(builder->module, original);
    Instruction *cursor = builder->cursor;
    builder->cursor = NULL;
    if (!random_one_in(builder->random, 4) || !change_operand_count(builder, copy))
        change_operand(builder, copy, depth + 1);
    builder->cursor = cursor;
    build_support_for(builder, copy);
    Words operands = instruction_words(copy, info->has_type + 1U);
    Id next_id = builder->module->bound;
    Id variant = build_global(builder, copy->opcode, instruction_type(copy), operands);
    if (variant >= next_id && variant != instruction_result(original))
        copy_decorations(builder, instruction_result(original), variant);
    return variant;
}

static Id vary_type_within(Builder *builder, Id type, unsigned depth) {
    const Module *module = builder->module;
    const Instruction *definition = module_definition(module, type);
    unsigned way = random_below(builder->random, 20);
    if (way < 3 || depth > DEPTH_MAX || !id_is_type(module, type) || definition->count < 1)
        return generate_named(builder, "anytype");
    if (way == 3)
        return wrap_type(builder, type);
    Shape shape = type_shape(module, type);
    if (shape.scalar != SCALAR_NONE)
        return vary_shape(builder, shape);
    Id inner =
        type_pointee(module, type) ? type_pointee(module, type) : type_member(module, type, 0);
    if (way < 6 && inner)
        return inner;
    if (definition->count == 1 || way == 6)
        return generate_named(builder, "anytype");
    return vary_declaration(builder, definition, depth);
}

Id vary_type(Builder *builder, Id type) {
    return vary_type_within(builder, type, 0);
}

static uint32_t vary_semantics(Builder *builder, uint32_t semantics) {
    do {
        uint32_t bit = generate_enumerant(builder, KIND_MemorySemantics);
        if (!random_one_in(builder->random, 8))
            build_support(builder, grammar_enumerant(KIND_MemorySemantics, bit));
        semantics ^= bit;
    } while (random_percent(builder->random, 55));
    return semantics;
}

static Id select_between(Builder *builder, Id type, Id left, Id right) {
    if (type_is_pointer(builder->module, type, NULL) && !builder_is_kernel(builder))
        build_capability(builder, random_one_in(builder->random, 3)
                                      ? SpvCapabilityVariablePointersStorageBuffer
                                      : SpvCapabilityVariablePointers);
    Id condition = build_value(builder, build_bool_type(builder));
    return build_operation(builder, SpvOpSelect, type, WORDS(condition, left, right));
}

// The same type, but made in another way.
static Id vary_origin(Builder *builder, Id id, Id type) {
    const Instruction *definition = module_definition(builder->module, id);
    switch (random_below(builder->random, builder->cursor ? 6 : 5)) {
    case 0:
        return build_null(builder, type);
    case 1:
        if (builder->cursor)
            return build_operation(builder, SpvOpCopyObject, type, WORDS(id));
        break;
    case 2:
        if (definition->opcode >= SpvOpConstantTrue && definition->opcode <= SpvOpConstantComposite)
            return build_new_global(
                builder, definition->opcode + 0U + SpvOpSpecConstantTrue - SpvOpConstantTrue, type,
                instruction_words(definition, 2));
        break;
    case 3:
        return generate_value(builder, type);
    case 5:
        return select_between(builder, type, id, generate_value(builder, type));
    default:
        break;
    }
    return build_undef(builder, type);
}

// A second import or string that is equal to the first.
static Id declare_again(Builder *builder, const Instruction *original) {
    Id id = module_new_id(builder->module);
    Instruction *copy = instruction_copy(builder->module, original);
    instruction_set(copy, 0, id);
    module_insert(builder->module, original->next, copy);
    return id;
}

// A new function with the same signature, or with one type in it changed, dropped or repeated.
static Id vary_function(Builder *builder, const Instruction *signature, unsigned depth) {
    Instruction *copy = instruction_copy(builder->module, signature);
    if (random_one_in(builder->random, 4)) {
        change_operand_count(builder, copy);
    } else if (!random_one_in(builder->random, 4)) {
        size_t index = 1 + random_below(builder->random, copy->count - 1U);
        instruction_set(copy, index, vary_type_within(builder, copy->operands[index], depth + 1));
    }
    return instruction_result(
        build_function(builder, instruction_operand(copy, 1), instruction_words(copy, 2)));
}

static Id vary_id_within(Builder *builder, Id id, OperandKind kind, unsigned depth) {
    const Module *module = builder->module;
    Random *random = builder->random;
    if (random_one_in(random, depth ? 40 : 12))
        return generate_named(builder, builder->cursor ? "unrelated" : "unrelatedglobal");
    if (id_is_type(module, id) || kind == KIND_IdResultType)
        return vary_type_within(builder, id, depth);

    Id type = value_type(module, id);
    const Instruction *definition = module_definition(module, id);
    if (instruction_is(definition, SpvOpFunction) && !random_one_in(random, 4)) {
        const Instruction *signature =
            module_definition(module, instruction_operand(definition, 3));
        if (instruction_is(signature, SpvOpTypeFunction) && signature->count >= 2 &&
            signature->count <= OPERANDS_SEEN_MAX)
            return vary_function(builder, signature, depth);
    }
    if (!type || id_is(module, type, SpvOpTypeVoid)) {
        Id peer =
            definition ? instruction_result(builder_pick_opcode(builder, definition->opcode)) : 0;
        if (peer && peer != id)
            return peer;
        return definition && opcode_section(definition->opcode) < SECTION_GLOBAL &&
                       random_one_in(random, 2)
                   ? declare_again(builder, definition)
                   : build_uint(builder, 1);
    }
    // Many operands must be constants, and their other checks come first.
    if (builder->cursor && id_is_constant(module, id) && random_one_in(random, 8))
        return build_operation(builder, SpvOpCopyObject, type, WORDS(id));
    uint64_t number;
    bool is_number = constant_integer(module, id, &number);
    if (is_number && random_percent(random, depth || kind != KIND_IdRef ? 75 : 35)) {
        uint32_t word = (uint32_t)number;
        word = kind == KIND_IdScope             ? random_below(random, 8)
               : kind == KIND_IdMemorySemantics ? vary_semantics(builder, word)
                                                : vary_number(random, word);
        return build_constant(builder, type, (uint64_t)(int64_t)(int32_t)word);
    }
    if (random_one_in(random, 4))
        return vary_origin(builder, id, type);
    if (instruction_info(definition)->is_constant && definition->count > 3 && !is_number &&
        depth < DEPTH_MAX && random_one_in(random, 3))
        return vary_declaration(builder, definition, depth);
    Id other_type = vary_type_within(builder, type, depth);
    if (is_number && type_shape(module, other_type).scalar == SCALAR_INT)
        return build_constant(builder, other_type, number);
    return generate_value(builder, other_type);
}

Id vary_id(Builder *builder, Id id) {
    return vary_id_within(builder, id, KIND_IdRef, 0);
}

// How many words an enumerant takes with its parameters.
static size_t enumerant_extent(Operand operand) {
    size_t start = operand.index;
    uint32_t word = operand.instruction->operands[start];
    size_t parameters = 0;
    bool is_mask = grammar_kinds[operand.kind].category == CATEGORY_BIT_ENUM;
    do {
        const GrammarEntry *entry = grammar_enumerant(operand.kind, is_mask ? word & -word : word);
        parameters += entry ? entry->operand_count : 0;
        word = is_mask ? word & (word - 1) : 0;
    } while (word);
    for (; parameters > 0 && operand_next(&operand); parameters--)
        continue;
    return operand.index + operand.words - start;
}

static void change_enumerant(Builder *builder, Instruction *instruction, const Operand *operand) {
    uint32_t word = generate_enumerant(builder, operand->kind);
    if (grammar_kinds[operand->kind].category == CATEGORY_BIT_ENUM) {
        while (random_one_in(builder->random, 4))
            word |= generate_enumerant(builder, operand->kind);
        if (!random_one_in(builder->random, 4))
            word ^= instruction->operands[operand->index];
    }
    Words words = generate_enumerant_words(builder, instruction, operand->kind, word);
    instruction_splice(builder->module, instruction, operand->index, enumerant_extent(*operand),
                       words);
}

static void change_text(Builder *builder, Instruction *instruction, const Operand *operand) {
    static const char *const endings[] = {"",   "0",   "1",   "2",  "3", "5",
                                          "99", "100", "101", "1x", "\n"};
    Random *random = builder->random;
    const char *old = instruction_text(instruction, operand->index);
    const GrammarEntry *capability =
        grammar_enumerant(KIND_Capability, generate_enumerant(builder, KIND_Capability));
    if (instruction->opcode == SpvOpExtension && capability->extension_count) {
        old = capability->extensions[0];
    } else if (instruction->opcode == SpvOpExtInstImport && random_one_in(random, 3)) {
        old = grammar_sets[random_below(random, grammar_set_count)].import_name;
    }
    size_t stem = strlen(old);
    while (stem > 0 && old[stem - 1] >= '0' && old[stem - 1] <= '9')
        stem--;
    char text[128];
    if (instruction->opcode == SpvOpExtension)
        TEXT_COPY(text, old);
    else
        TEXT_FORMAT(text, "%.*s%s", (int)stem, old, RANDOM_ITEM(random, endings));
    instruction_splice(builder->module, instruction, operand->index, operand->words,
                       module_text_words(builder->module, text));
}

static uint32_t vary_literal(Builder *builder, const Instruction *instruction,
                             const Operand *operand) {
    uint32_t word = instruction->operands[operand->index];
    if (operand->kind == KIND_LiteralExtInstInteger) {
        const ExtendedSet *set =
            module_extended_set(builder->module, instruction_operand(instruction, 2));
        if (set)
            return set->instructions.entries[random_below(builder->random, set->instructions.count)]
                .value;
    }
    // Most other values in an image or matrix type would be refused before any use of the type.
    if (instruction->opcode == SpvOpTypeImage && !random_one_in(builder->random, 12))
        return operand->index == 6 ? (word + 1 + random_below(builder->random, 2)) % 3 : !word;
    if (instruction->opcode == SpvOpTypeMatrix && !random_one_in(builder->random, 8))
        return 2 + (word - 1 + random_below(builder->random, 2)) % 3;
    return vary_number(builder->random, word);
}

static bool choose_operand(Builder *builder, const Instruction *instruction, Operand *chosen) {
    bool blamed = instruction == builder->focus;
    size_t total = 0;
    size_t seen = 0;
    FOR_EACH_OPERAND (operand, builder->module, instruction) {
        if (operand.kind == KIND_IdResult)
            continue;
        // An extended instruction's set and number say what it is, so they seldom change.
        size_t weight =
            instruction->opcode == SpvOpExtInst && operand.index < 4 && operand.index > 1 ? 1 : 8;
        if (blamed && diagnostic_names_operand(builder->diagnostic, &operand))
            weight *= 6;
        total += weight;
        if (random_below(builder->random, total) < weight)
            *chosen = operand;
        if (++seen == OPERANDS_SEEN_MAX)
            break;
    }
    return chosen->instruction != NULL;
}

static bool change_operand(Builder *builder, Instruction *instruction, unsigned depth) {
    Operand operand = {0};
    if (!choose_operand(builder, instruction, &operand))
        return false;
    uint32_t word = instruction->operands[operand.index];
    if (operand_is_id(&operand))
        instruction_set(instruction, operand.index,
                        vary_id_within(builder, word, operand.kind, depth));
    else if (grammar_kinds[operand.kind].category != CATEGORY_LITERAL)
        change_enumerant(builder, instruction, &operand);
    else if (operand.kind == KIND_LiteralString)
        change_text(builder, instruction, &operand);
    else
        instruction_set(instruction, operand.index, vary_literal(builder, instruction, &operand));
    return true;
}

static bool change_operand_count(Builder *builder, Instruction *instruction) {
    const GrammarEntry *info = instruction_extended_info(builder->module, instruction);
    size_t index = info ? 4 : 0; // of the operand's first word, were each a single word
    info = info ? info : instruction_info(instruction);
    if (!info || info->operand_count == 0)
        return false;
    const OperandInfo *last = &info->operands[info->operand_count - 1];
    const OperandInfo *next = NULL;
    size_t required = index;
    for (const OperandInfo *operand = info->operands; operand <= last; operand++, index++) {
        required += operand->quantity == QUANTITY_ONE;
        if (!next && (index >= instruction->count || operand->quantity == QUANTITY_ANY))
            next = operand;
    }
    size_t step = grammar_kinds[last->kind].category == CATEGORY_PAIR ? 2 : 1;
    if (instruction->count >= required + step && (!next || random_one_in(builder->random, 2))) {
        instruction_splice(builder->module, instruction, instruction->count - step, step, NO_WORDS);
        return true;
    }
    if (!next)
        return false;
    Words words = instruction->count >= required + step && next->quantity == QUANTITY_ANY &&
                          !random_one_in(builder->random, 4)
                      ? instruction_words(instruction, instruction->count - step)
                      : generate_operand(builder, instruction, next);
    instruction_splice(builder->module, instruction, instruction->count, 0, words);
    return true;
}

// Makes new operands appear where they dominate the instruction.
static void aim_at(Builder *builder, Instruction *instruction) {
    Instruction *label = enclosing_label(instruction);
    builder->cursor = builder->global_cursor = NULL;
    if (opcode_section(instruction->opcode) == SECTION_GLOBAL && !enclosing_function(instruction)) {
        builder->global_cursor = instruction;
    } else if (label && label != instruction && instruction->opcode != SpvOpPhi &&
               instruction->opcode != SpvOpVariable) {
        builder->cursor =
            instruction_is_merge(instruction->previous) ? instruction->previous : instruction;
    }
}

static bool finish(Builder *builder, const Instruction *instruction, bool changed) {
    if (changed && !random_one_in(builder->random, 16))
        build_support_for(builder, instruction);
    builder->cursor = builder->global_cursor = NULL;
    return changed;
}

bool vary_operand(Builder *builder, Instruction *instruction) {
    aim_at(builder, instruction);
    return finish(builder, instruction, change_operand(builder, instruction, 0));
}

bool vary_operand_count(Builder *builder, Instruction *instruction) {
    aim_at(builder, instruction);
    return finish(builder, instruction, change_operand_count(builder, instruction));
}

static bool has_same_form(const GrammarEntry *left, const GrammarEntry *right) {
    if (left->operand_count != right->operand_count || left->is_type != right->is_type ||
        left->is_constant != right->is_constant)
        return false;
    for (size_t i = 0; i < left->operand_count; i++)
        if (left->operands[i].kind != right->operands[i].kind)
            return false;
    return true;
}

bool vary_opcode(Builder *builder, Instruction *instruction) {
    const GrammarEntry *info = instruction_info(instruction);
    if (!info)
        return false;
    bool same_family = !random_one_in(builder->random, 4);
    size_t count = 0;
    for (size_t i = 0; i < grammar_opcodes.count; i++) {
        const GrammarEntry *other = &grammar_opcodes.entries[i];
        if (other != info && has_same_form(info, other) &&
            (!same_family || text_equal(info->family, other->family)) &&
            random_one_in(builder->random, ++count))
            instruction->opcode = (uint16_t)other->value;
    }
    return finish(builder, instruction, count > 0);
}
