#include "mutators/spirv/generator/generate.h"

#include "mutators/spirv/generator/evaluate.h"
#include "mutators/spirv/generator/knowledge.h"

// A number, vector or matrix that the module may load and store, but has no constants of.
static bool is_storage_only(const Module *module, Id type) {
    bool is_matrix = id_is(module, type, SpvOpTypeMatrix);
    Shape shape = type_shape(module, is_matrix ? type_member(module, type, 0) : type);
    if (shape.width != 8 && shape.width != 16)
        return false;
    return !module_has_capability(module, shape.scalar == SCALAR_FLOAT ? SpvCapabilityFloat16
                                          : shape.width == 8           ? SpvCapabilityInt8
                                                                       : SpvCapabilityInt16);
}

Id generate_value(Builder *builder, Id type) {
    const Module *module = builder->module;
    uint32_t storage = 0;
    bool is_pointer = type_is_pointer(module, type, &storage);
    if (is_pointer && !type_pointee(module, type) && storage != SpvStorageClassGeneric &&
        storage != SpvStorageClassPhysicalStorageBuffer &&
        (builder->cursor || storage != SpvStorageClassFunction)) {
        Id data = generate_named(builder, storage == SpvStorageClassFunction ? "u32" : "words");
        Instruction *variable = build_detached(
            builder, grammar_opcode_value("OpUntypedVariableKHR"), type, WORDS(storage, data));
        build_place_variable(builder, variable);
        build_variable_decorations(builder, instruction_result(variable));
        return instruction_result(variable);
    }
    if (builder->cursor && is_storage_only(module, type) && !builder_is_kernel(builder) &&
        random_percent(builder->random, 85))
        return build_operation(builder, SpvOpLoad, type,
                               WORDS(build_pointer(builder, SpvStorageClassStorageBuffer, type)));
    if (builder->cursor)
        return build_value(builder, type);
    if (type_is_plain_data(module, type))
        return build_random_constant(builder, type);
    if (type_pointee(module, type) && storage != SpvStorageClassFunction)
        return build_variable(builder, storage, type_pointee(module, type));
    return random_one_in(builder->random, 2) ? build_null(builder, type)
                                             : build_undef(builder, type);
}

static Generator start_generator(Builder *builder, Attempt *attempt) {
    return (Generator){.builder = builder,
                       .rule_set = &builder->knowledge->rule_set,
                       .attempt = attempt,
                       .constants_only = !builder->cursor};
}

// One of the instructions that hold the enumerant, or NULL.
static Instruction *pick_holder(Builder *builder, const GrammarEntry *enumerant) {
    Instruction *picked = NULL;
    size_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, builder->module)
        FOR_EACH_OPERAND (operand, builder->module, instruction)
            if (instruction->operands[operand.index] == enumerant->value &&
                grammar_enumerant(operand.kind, enumerant->value) == enumerant &&
                random_one_in(builder->random, ++count))
                picked = instruction;
    return picked;
}

Instruction *generate_production(Builder *builder, const Production *production, Attempt *attempt) {
    if (!builder->cursor)
        build_cursor(builder);
    Generator generator = start_generator(builder, attempt);
    generator.set = production->set;
    if (!production->is_enumerant)
        return emit_production(&generator, production);
    Scope scope = {0};
    Arguments results;
    VARIABLE(&scope, 'E') = number_value(production->entry->value);
    evaluate_list(&generator, &scope, production->rule->recipe, &results);
    attempt->unsupported |= !build_support(builder, production->entry);
    Instruction *holder =
        random_one_in(builder->random, 2) ? pick_holder(builder, production->entry) : NULL;
    return holder ? holder : attempt->latest;
}

Instruction *generate_spec_operation(Builder *builder, const GrammarEntry *opcode) {
    if (!opcode->has_type || !opcode->has_result ||
        opcode_section(opcode->value) != SECTION_FUNCTION)
        return NULL;
    if (!builder->cursor)
        build_cursor(builder);
    Attempt attempt = {.careful = true};
    Generator generator = start_generator(builder, &attempt);
    generator.constants_only = true;
    Production production = emit_choose_rule(&generator, opcode, NULL);
    Instruction *operation = emit_production(&generator, &production);
    module_remove(builder->module, operation);
    instruction_splice(builder->module, operation, 2, 0, WORDS(opcode->value));
    return build_in_section(builder, SpvOpSpecConstantOp, instruction_words(operation, 0));
}

Id generate_named(Builder *builder, const char *definition) {
    Attempt attempt = {.careful = true};
    Generator generator = start_generator(builder, &attempt);
    Scope scope = {0};
    Value value = evaluate(&generator, &scope, rule_set_definition(generator.rule_set, definition));
    return value.kind == VALUE_TYPE ? value.word : value_as_id(&generator, value);
}

static Words operand_words(Builder *builder, const Instruction *owner, const OperandInfo *operand,
                           Arguments *arguments) {
    Attempt attempt = {0};
    for (size_t i = 0; i < GUESSES_MAX; i++)
        attempt.guess.choices[i] = (uint8_t)random_next(builder->random);
    Generator generator = start_generator(builder, &attempt);
    if (instruction_extended_info(builder->module, owner))
        generator.set = module_extended_set(builder->module, instruction_operand(owner, 2));
    Scope scope = {0};
    if (instruction_type(owner))
        VARIABLE(&scope, 'T') = type_value(instruction_type(owner));
    Instruction *words = instruction_create(builder->module, owner->opcode, NO_WORDS);
    emit_operand(&generator, &scope, words, operand, arguments);
    return instruction_words(words, 0);
}

Words generate_operand(Builder *builder, const Instruction *owner, const OperandInfo *operand) {
    return operand_words(builder, owner, operand, &(Arguments){0});
}

Words generate_enumerant_words(Builder *builder, const Instruction *owner, OperandKind kind,
                               uint32_t word) {
    return operand_words(builder, owner, &(OperandInfo){kind, QUANTITY_ONE, ""},
                         &(Arguments){.items = {number_value(word)}, .count = 1});
}

bool generate_decoration(Builder *builder, Id target, uint32_t decoration) {
    Module *module = builder->module;
    if (!target)
        return false;
    Words words = generate_enumerant_words(
        builder, instruction_create(module, SpvOpDecorate, NO_WORDS), KIND_Decoration, decoration);
    uint32_t members =
        id_is(module, target, SpvOpTypeStruct) ? type_member_count(module, target) : 0;
    if (members && random_one_in(builder->random, 2))
        build_member_decoration(builder, target, random_below(builder->random, members), words);
    else
        build_decoration(builder, target, words);
    return true;
}

uint32_t generate_enumerant(Builder *builder, OperandKind kind) {
    enum { COMMON_COUNT = 13 };
    const GrammarTable *table = &grammar_kinds[kind].enumerants;
    if (table->count == 0)
        return 0;
    size_t limit = table->count > COMMON_COUNT && random_one_in(builder->random, 3) ? COMMON_COUNT
                                                                                    : table->count;
    return table->entries[random_below(builder->random, limit)].value;
}
