#include "mutators/spirv/generator/evaluate.h"

#include "base/text.h"
#include "mutators/spirv/generator/vary.h"

#include <string.h>

// Past this nesting, a choice takes its first option, which must not recurse.
enum { FREE_DEPTH_MAX = 4, DEPTH_MAX = 12 };

const Term *term_child(const Term *term, size_t index) {
    const Term *child = term->children;
    for (; index > 0 && child->next; index--)
        child = child->next;
    return child;
}

Value take_argument(Arguments *arguments) {
    return arguments->taken < arguments->count ? arguments->items[arguments->taken++] : (Value){0};
}

Id value_as_type(Generator *generator, Value value) {
    if (value.kind == VALUE_TYPE || value.kind == VALUE_ID)
        return value.word;
    return build_int_type(generator->builder, 32, false);
}

static Id string_id(Builder *builder, const char *text) {
    FOR_EACH_INSTRUCTION (instruction, builder->module)
        if (instruction->opcode == SpvOpString &&
            text_equal(instruction_text(instruction, 1), text))
            return instruction_result(instruction);
    Instruction *string =
        build_in_section(builder, SpvOpString, WORDS(module_new_id(builder->module)));
    instruction_append_text(builder->module, string, text);
    return instruction_result(string);
}

Id value_as_id(Generator *generator, Value value) {
    Builder *builder = generator->builder;
    switch (value.kind) {
    case VALUE_ID:
        return value.word;
    case VALUE_TEXT:
        return string_id(builder, value.text);
    case VALUE_ENUMERANT:
        return build_uint(builder, value_as_enumerant(generator, value, KIND_Scope));
    case VALUE_TYPE: {
        Instruction *cursor = builder->cursor;
        builder->cursor = generator->constants_only ? NULL : cursor;
        Id id = generate_value(builder, value.word);
        builder->cursor = cursor;
        return id;
    }
    default:
        return build_uint(builder, value.word);
    }
}

uint32_t value_as_enumerant(Generator *generator, Value value, OperandKind kind) {
    if (value.kind == VALUE_DEFAULT)
        return generate_enumerant(generator->builder, kind);
    if (value.kind != VALUE_ENUMERANT)
        return value.word;
    uint32_t word = 0;
    for (const char *rest = value.text; *rest; rest += *rest == '+') {
        char name[96] = {0};
        for (size_t i = 0; *rest && *rest != '+' && i + 1 < sizeof name; i++)
            name[i] = *rest++;
        word |= grammar_enumerant_value(kind, name);
    }
    return word;
}

static Value vary_value(Generator *generator, Value value) {
    Builder *builder = generator->builder;
    if (value.kind == VALUE_TYPE)
        return type_value(vary_type(builder, value.word));
    if (value.kind == VALUE_ID)
        return id_value(vary_id(builder, value.word));
    if (value.kind == VALUE_NUMBER)
        return number_value(vary_number(builder->random, value.word));
    if (value.kind == VALUE_ENUMERANT && grammar_enumerant_named(KIND_StorageClass, value.text))
        return number_value(
            vary_storage(builder, value_as_enumerant(generator, value, KIND_StorageClass)));
    return value;
}

// A wrong binding is wrong in every place alike, so only the check of that one fact fails.
static Value bind_variable(Generator *generator, Value *variable, Value value) {
    Attempt *attempt = generator->attempt;
    if (attempt->wrong_binding && --attempt->wrong_binding == 0)
        value = vary_value(generator, value);
    return *variable = value;
}

// Another type of the same opcode: an odd number, one that the module has, or one by any rule.
static Id choose_substitute(Generator *generator, const Instruction *type) {
    Builder *builder = generator->builder;
    if ((type->opcode == SpvOpTypeInt || type->opcode == SpvOpTypeFloat) &&
        random_percent(builder->random, 70))
        return generate_named(builder, type->opcode == SpvOpTypeInt ? "oddint" : "oddfloat");
    const Instruction *other = builder_pick_opcode(builder, type->opcode);
    if (other == type || random_one_in(builder->random, 3)) {
        Production production = emit_choose_loose_rule(generator, instruction_info(type));
        other = emit_production(generator, &production);
    }
    return instruction_result(other);
}

// Lets an instruction meet a kind of number, image or pointer that its rules never give it.
static Value substitute_type(Generator *generator, Value value) {
    Attempt *attempt = generator->attempt;
    if (value.kind != VALUE_TYPE || (!attempt->wrong_type && !attempt->substitute))
        return value;
    const Module *module = generator->builder->module;
    const Instruction *type = module_definition(module, value.word);
    if (!instruction_info(type) || type->count <= 1)
        return value;
    if (attempt->wrong_type && --attempt->wrong_type == 0)
        attempt->substitute = choose_substitute(generator, type);
    return id_is(module, attempt->substitute, type->opcode) ? type_value(attempt->substitute)
                                                            : value;
}

static void evaluate_into(Generator *generator, Scope *scope, const Term *term,
                          Arguments *arguments) {
    if (term->kind == TERM_REPEAT) {
        uint32_t count = evaluate(generator, scope, term->children).word;
        for (uint32_t i = 0; i < count && i < ARGUMENTS_MAX; i++)
            evaluate_into(generator, scope, term->children->next, arguments);
    } else if (term->kind == TERM_BEFORE) {
        evaluate(generator, scope, term->children);
    } else if (term->kind != TERM_AFTER) {
        Value value = evaluate(generator, scope, term);
        if (arguments->count < ARGUMENTS_MAX)
            arguments->items[arguments->count++] = value;
    }
}

void evaluate_list(Generator *generator, Scope *scope, const Term *list, Arguments *arguments) {
    arguments->count = arguments->taken = 0;
    for (const Term *term = list->children; term; term = term->next)
        evaluate_into(generator, scope, term, arguments);
}

void evaluate_afterwards(Generator *generator, Scope *scope, const Term *list) {
    for (const Term *term = list->children; term; term = term->next)
        if (term->kind == TERM_AFTER)
            evaluate(generator, scope, term->children);
}

static Value evaluate_definition(Generator *generator, Scope *scope, const Term *call) {
    const Definition *definition = call->definition;
    Scope inner;
    if (definition->parameters[0]) {
        inner = (Scope){0};
        const char *parameter = definition->parameters;
        for (const Term *argument = call->children; argument; argument = argument->next)
            bind_variable(generator, &VARIABLE(&inner, *parameter++),
                          evaluate(generator, scope, argument));
        scope = &inner;
    }
    Arguments results;
    evaluate_list(generator, scope, definition->body, &results);
    evaluate_afterwards(generator, scope, definition->body);
    return take_argument(&results);
}

static const GrammarEntry *find_extended(const ExtendedSet *set, const char *name) {
    for (size_t i = 0; set && i < set->instructions.count; i++)
        if (text_equal(set->instructions.entries[i].name, name))
            return &set->instructions.entries[i];
    return NULL;
}

static Instruction *find_instance(const Module *module, const GrammarEntry *extended) {
    FOR_EACH_INSTRUCTION (instruction, module)
        if (instruction->opcode == SpvOpExtInst &&
            instruction_operand(instruction, 3) == extended->value &&
            instruction_extended_info(module, instruction) == extended &&
            !enclosing_function(instruction))
            return instruction;
    return NULL;
}

static Value evaluate_instruction(Generator *generator, Scope *scope, const Term *term) {
    Builder *builder = generator->builder;
    const ExtendedSet *set = term->kind == TERM_EXTENDED ? generator->set : NULL;
    const GrammarEntry *entry =
        term->kind == TERM_EXTENDED ? find_extended(set, term->text) : grammar_opcode(term->number);
    if (!entry || generator->depth > DEPTH_MAX) {
        generator->attempt->unsupported = true;
        return number_value(0);
    }
    Instruction *instruction = NULL;
    if (set && !term->has_arguments && !random_one_in(builder->random, 8))
        instruction = find_instance(builder->module, entry);
    Production production = emit_choose_rule(generator, entry, set);
    if (!instruction && term->has_arguments) {
        Arguments arguments;
        evaluate_list(generator, scope, term, &arguments);
        if (arguments.count < ARGUMENTS_MAX)
            arguments.items[arguments.count++] = (Value){.kind = VALUE_END};
        instruction = emit_instruction(generator, scope, &production, &arguments);
    } else if (!instruction) {
        instruction = emit_production(generator, &production);
    }
    Id result = instruction_result(instruction);
    return entry->is_type ? type_value(result) : id_value(result);
}

Value evaluate(Generator *generator, Scope *scope, const Term *term) {
    Builder *builder = generator->builder;
    switch (term->kind) {
    case TERM_NUMBER:
        return number_value(term->number);
    case TERM_TEXT:
        return (Value){VALUE_TEXT, 0, term->text};
    case TERM_ENUMERANT:
        return (Value){VALUE_ENUMERANT, 0, term->text};
    case TERM_END:
        return (Value){.kind = VALUE_END};
    case TERM_VARIABLE:
        if (scope->variables[term->number].kind == VALUE_DEFAULT)
            scope->variables[term->number] = type_value(build_random_type(builder, 0));
        return scope->variables[term->number];
    case TERM_BINDING:
        return bind_variable(generator, &scope->variables[term->number],
                             evaluate(generator, scope, term->children));
    case TERM_CHOICE: {
        size_t options = generator->depth > FREE_DEPTH_MAX ? 1 : term->child_count;
        return evaluate(generator, scope, term_child(term, random_below(builder->random, options)));
    }
    case TERM_ITSELF:
        return id_value(value_as_type(generator, evaluate(generator, scope, term->children)));
    case TERM_REPEAT: {
        Arguments results;
        results.count = results.taken = 0;
        evaluate_into(generator, scope, term, &results);
        return take_argument(&results);
    }
    case TERM_OPCODE:
    case TERM_EXTENDED:
        return substitute_type(generator, evaluate_instruction(generator, scope, term));
    case TERM_PRIMITIVE:
        return substitute_type(generator, primitive_call(generator, scope, term));
    case TERM_DEFINITION:
        return evaluate_definition(generator, scope, term);
    default:
        return (Value){0};
    }
}
