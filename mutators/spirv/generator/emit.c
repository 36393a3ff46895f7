// Turns the values of a recipe into an instruction, as the grammar lays it out.
#include "mutators/spirv/generator/evaluate.h"

static const Rule *any_rule(Generator *generator, RuleRole role, const void *key) {
    const RuleList *list = rule_set_find(generator->rule_set, role, key);
    if (!list)
        return NULL;
    bool kernel = list->count > 1 && builder_is_kernel(generator->builder);
    const Rule *picked = list->rule;
    for (size_t count = 0; list; list = list->next)
        if (!list->rule->loose && !(kernel ? list->rule->for_shaders : list->rule->for_kernels) &&
            random_one_in(generator->builder->random, ++count))
            picked = list->rule;
    return picked;
}

Production emit_choose_rule(Generator *generator, const GrammarEntry *entry,
                            const ExtendedSet *set) {
    return (Production){
        .entry = entry, .set = set, .rule = any_rule(generator, RULES_INSTRUCTIONS, entry)};
}

Production emit_choose_loose_rule(Generator *generator, const GrammarEntry *entry) {
    const RuleList *list = rule_set_find(generator->rule_set, RULES_INSTRUCTIONS, entry);
    for (size_t skip = list ? random_below(generator->builder->random, list->count) : 0; skip;
         skip--)
        list = list->next;
    return (Production){.entry = entry, .rule = list ? list->rule : NULL};
}

static Value guess(Generator *generator, Scope *scope, const char *definition) {
    const Term *options = rule_set_definition(generator->rule_set, definition);
    uint8_t choice = generator->attempt->guess.choices[generator->guesses_used++ % GUESSES_MAX];
    return evaluate(generator, scope, term_child(options, choice % options->child_count));
}

static Value default_value(Generator *generator, Scope *scope, const OperandInfo *operand) {
    Builder *builder = generator->builder;
    const Rule *rule = any_rule(generator, RULES_OPERANDS, operand);
    if (rule)
        return evaluate(generator, scope, rule->recipe->children);
    switch (grammar_kinds[operand->kind].category) {
    case CATEGORY_ID:
        return guess(generator, scope, "guess");
    case CATEGORY_VALUE_ENUM:
        return number_value(generate_enumerant(builder, operand->kind));
    case CATEGORY_BIT_ENUM: {
        uint32_t mask = 0;
        while (!generator->attempt->careful && random_percent(builder->random, mask ? 40 : 70))
            mask |= generate_enumerant(builder, operand->kind);
        return number_value(mask);
    }
    default:
        if (operand->kind == KIND_LiteralString)
            return (Value){VALUE_TEXT, 0, "name"};
        return number_value(1U << random_below(builder->random, 3));
    }
}

static bool has_argument(const Arguments *arguments) {
    return arguments->taken < arguments->count &&
           arguments->items[arguments->taken].kind != VALUE_END;
}

static void emit_parameters(Generator *generator, Scope *scope, Instruction *instruction,
                            const GrammarEntry *enumerant, Arguments *arguments) {
    if (!enumerant || enumerant->operand_count == 0)
        return;
    Arguments own;
    const Rule *rule = any_rule(generator, RULES_PARAMETERS, enumerant);
    if (rule && !has_argument(arguments)) {
        evaluate_list(generator, scope, rule->recipe, &own);
        arguments = &own;
    }
    for (size_t i = 0; i < enumerant->operand_count; i++)
        emit_operand(generator, scope, instruction, &enumerant->operands[i], arguments);
}

static void emit_enumerant(Generator *generator, Scope *scope, Instruction *instruction,
                           OperandKind kind, uint32_t word, Arguments *arguments) {
    instruction_append(generator->builder->module, instruction, word);
    if (grammar_kinds[kind].category == CATEGORY_VALUE_ENUM) {
        emit_parameters(generator, scope, instruction, grammar_enumerant(kind, word), arguments);
        return;
    }
    for (; word; word &= word - 1)
        emit_parameters(generator, scope, instruction, grammar_enumerant(kind, word & -word),
                        arguments);
}

void emit_operand(Generator *generator, Scope *scope, Instruction *instruction,
                  const OperandInfo *operand, Arguments *arguments) {
    Module *module = generator->builder->module;
    const KindInfo *kind = &grammar_kinds[operand->kind];
    if (kind->category == CATEGORY_PAIR) {
        emit_operand(generator, scope, instruction, &kind->halves[0], arguments);
        emit_operand(generator, scope, instruction, &kind->halves[1], arguments);
        return;
    }
    Value value = has_argument(arguments) ? take_argument(arguments) : (Value){0};
    if (value.kind == VALUE_DEFAULT)
        value = default_value(generator, scope, operand);

    const GrammarEntry *owner = instruction_info(instruction);
    if (operand->kind == KIND_IdResultType ||
        (owner && owner->is_type && value.kind == VALUE_TYPE)) {
        instruction_append(module, instruction, value_as_type(generator, value));
    } else if (kind->category == CATEGORY_ID) {
        instruction_append(module, instruction, value_as_id(generator, value));
    } else if (kind->category != CATEGORY_LITERAL) {
        emit_enumerant(generator, scope, instruction, operand->kind,
                       value_as_enumerant(generator, value, operand->kind), arguments);
    } else if (operand->kind == KIND_LiteralString) {
        instruction_append_text(module, instruction, value.kind == VALUE_TEXT ? value.text : "");
    } else {
        instruction_append(module, instruction, value.word);
        if (operand->kind == KIND_LiteralContextDependentNumber &&
            type_shape(module, instruction_type(instruction)).width > 32)
            instruction_append(module, instruction, 0);
    }
}

// Whether an optional operand is added although the recipe says nothing of it.
static bool adds_optional(Generator *generator, const Production *production,
                          const OperandInfo *operand, const Arguments *arguments) {
    Random *random = generator->builder->random;
    if (arguments->taken < arguments->count)
        return false;
    if (rule_set_find(generator->rule_set, RULES_OPERANDS, operand))
        return generator->depth <= 2 && random_percent(random, 50);
    KindCategory category = grammar_kinds[operand->kind].category;
    if (generator->attempt->careful || (production->rule && category != CATEGORY_BIT_ENUM))
        return false;
    return random_percent(random, production->rule ? 20 : 50);
}

static void emit_operands(Generator *generator, Scope *scope, const Production *production,
                          Instruction *instruction, Arguments *arguments) {
    const GrammarEntry *entry = production->entry;
    for (size_t i = 0; i < entry->operand_count; i++) {
        const OperandInfo *operand = &entry->operands[i];
        if (operand->kind == KIND_IdResult) {
            instruction_append(generator->builder->module, instruction, 0);
            continue;
        }
        do {
            if (operand->quantity != QUANTITY_ONE && !has_argument(arguments) &&
                !adds_optional(generator, production, operand, arguments))
                return;
            emit_operand(generator, scope, instruction, operand, arguments);
        } while (operand->quantity == QUANTITY_ANY);
    }
}

// Decorations and execution modes have an opcode for each kind of parameter.
static void choose_opcode_for_parameters(const Module *module, Instruction *instruction) {
    bool is_mode = instruction->opcode == SpvOpExecutionMode;
    if (!is_mode && instruction->opcode != SpvOpDecorate)
        return;
    FOR_EACH_USE (use, module, instruction)
        if (use.index >= 2)
            instruction->opcode = is_mode ? SpvOpExecutionModeId : SpvOpDecorateId;
}

// A terminator takes the place of the block's own if that leaves the function.
static Instruction *place_terminator(Builder *builder, Instruction *terminator) {
    Instruction *last = builder->cursor;
    while (last->next && !opcode_ends_block(last->opcode))
        last = last->next;
    if (last->opcode != SpvOpReturn)
        return module_insert(builder->module, builder->cursor, terminator);
    last->opcode = terminator->opcode;
    instruction_splice(builder->module, last, 0, last->count, instruction_words(terminator, 0));
    return last;
}

static bool is_variable(const GrammarEntry *entry) {
    return entry->operand_count > 2 && entry->operands[2].kind == KIND_StorageClass &&
           entry->has_type;
}

static Instruction *place(Generator *generator, const Production *production,
                          Instruction *instruction) {
    Builder *builder = generator->builder;
    Module *module = builder->module;
    const GrammarEntry *info = instruction_info(instruction);
    Words words = instruction_words(instruction, 0);
    if (info->value != SpvOpTypeStruct && (info->is_type || info->is_constant) &&
        info->has_result && (generator->depth > 1 || info->is_type))
        return module_definition(module,
                                 build_global(builder, info->value, instruction_type(instruction),
                                              instruction_words(instruction, info->has_type + 1U)));
    if (info->has_result)
        instruction_set(instruction, info->has_type, module_new_id(module));
    if (production->rule && production->rule->last)
        return module_insert(module, NULL, instruction);
    if (is_variable(info)) {
        build_place_variable(builder, instruction);
        return instruction;
    }
    bool global = production->set ? production->rule && production->rule->global
                                  : opcode_section(info->value) != SECTION_FUNCTION;
    if (global || !builder->cursor)
        return build_in_section(builder, info->value, words);
    if (opcode_ends_block(info->value))
        return place_terminator(builder, instruction);
    return module_insert(module, builder->cursor, instruction);
}

Instruction *emit_instruction(Generator *generator, Scope *scope, const Production *production,
                              Arguments *arguments) {
    Builder *builder = generator->builder;
    Module *module = builder->module;
    bool was_constants_only = generator->constants_only;
    generator->depth++;
    generator->constants_only |=
        (production->rule && (production->rule->global || production->rule->last)) ||
        (!production->set && opcode_section(production->entry->value) != SECTION_FUNCTION);
    Instruction *instruction = instruction_create(
        module, production->set ? SpvOpExtInst : production->entry->value, NO_WORDS);
    if (production->set) {
        Value type =
            has_argument(arguments) ? take_argument(arguments) : guess(generator, scope, "guess");
        Id type_id = value_as_type(generator, type);
        Id import = build_import(builder, production->set->import_name);
        instruction_splice(module, instruction, 0, 0,
                           WORDS(type_id, 0, import, production->entry->value));
    }
    emit_operands(generator, scope, production, instruction, arguments);
    choose_opcode_for_parameters(module, instruction);
    generator->attempt->unsupported |= !build_support_for(builder, instruction);
    instruction = place(generator, production, instruction);
    generator->depth--;
    generator->constants_only = was_constants_only;
    return generator->attempt->latest = instruction;
}

Instruction *emit_production(Generator *generator, const Production *production) {
    Scope scope = {0};
    Arguments arguments;
    arguments.count = arguments.taken = 0;
    if (production->rule) {
        generator->depth++;
        evaluate_list(generator, &scope, production->rule->recipe, &arguments);
        generator->depth--;
    } else if (production->set ||
               production->entry->operand_count > production->entry->has_result) {
        VARIABLE(&scope, 'T') = guess(generator, &scope, "guesstype");
    }
    Instruction *instruction = emit_instruction(generator, &scope, production, &arguments);
    if (production->rule) {
        Id result = instruction_result(instruction);
        VARIABLE(&scope, 'R') = production->entry->is_type ? type_value(result) : id_value(result);
        generator->depth++;
        evaluate_afterwards(generator, &scope, production->rule->recipe);
        generator->depth--;
    }
    return instruction;
}
