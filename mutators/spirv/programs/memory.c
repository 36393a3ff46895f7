// Variables, the subscripts that select their parts, and loads and stores.
#include "mutators/spirv/programs/program.h"

#include <stdlib.h>

enum { RUNTIME_LENGTH = 4 };

static Index constant_index(Program *program, int value) {
    return (Index){program_int(program, value), value, value};
}

static Index scaled(Program *program, Index index, int factor) {
    if (factor == 1)
        return index;
    Id id = factor == -1 ? program_emit(program, SpvOpSNegate, program->int_type, WORDS(index.id))
                         : program_emit(program, SpvOpIMul, program->int_type,
                                        WORDS(program_int(program, factor), index.id));
    return factor > 0 ? (Index){id, index.low * factor, index.high * factor}
                      : (Index){id, index.high * factor, index.low * factor};
}

static Index sum(Program *program, Index left, Index right) {
    Id id = program_emit(program, SpvOpIAdd, program->int_type, WORDS(left.id, right.id));
    return (Index){id, left.low + right.low, left.high + right.high};
}

static Index shifted(Program *program, Index index, int offset) {
    if (offset >= 0)
        return offset ? sum(program, index, constant_index(program, offset)) : index;
    Id id = program_emit(program, SpvOpISub, program->int_type,
                         WORDS(index.id, program_int(program, -offset)));
    return (Index){id, index.low + offset, index.high + offset};
}

// a*i + b*j + c over the counters in scope, as dependence analysis reads subscripts.
static bool affine_index(Program *program, int length, Index *index) {
    static const int factors[] = {1, 1, 1, 1, 1, 2, 2, -1, 3, -2};
    Random *random = program->random;
    const FunctionScope *scope = &program->scope;
    size_t count = scope->count.indexes;
    Index terms[] = {
        scope->indexes[random_one_in(random, 2) ? count - 1 : random_below(random, count)],
        scope->indexes[random_below(random, count)]};
    int first = RANDOM_ITEM(random, factors),
        second = random_one_in(random, 4) ? RANDOM_ITEM(random, factors) : 0;
    int span =
        abs(first) * (terms[0].high - terms[0].low) + abs(second) * (terms[1].high - terms[1].low);
    if (span >= length)
        return false;
    *index = scaled(program, terms[0], first);
    if (second)
        *index = sum(program, *index, scaled(program, terms[1], second));
    int room = length - 1 - span;
    int start = random_one_in(random, 2) && index->low >= 0 && index->high < length
                    ? index->low
                    : (int)random_below(
                          random, (size_t)(room < 4 || random_one_in(random, 4) ? room : 4) + 1);
    *index = shifted(program, *index, start - index->low);
    return true;
}

Index program_index(Program *program, uint32_t length) {
    enum { LENGTH_MAX = 1024 };
    Random *random = program->random;
    int bound = length < 1 ? 1 : length > LENGTH_MAX ? LENGTH_MAX : (int)length;
    Index index;
    for (unsigned tries = 0;
         tries < 3 && program->scope.count.indexes && random_percent(random, 80); tries++)
        if (affine_index(program, bound, &index))
            return index;
    Id value = bound > 1 && program_has(program, "variable indexes") && random_one_in(random, 3)
                   ? program_recall(program, program->int_type)
                   : 0;
    if (!value)
        return constant_index(program, (int)random_below(random, (size_t)bound));
    if (!program->style.is_wild)
        value = program_emit(program, program->is_kernel ? SpvOpUMod : SpvOpSMod, program->int_type,
                             WORDS(value, program_int(program, bound)));
    return (Index){value, 0, bound - 1};
}

Place program_variable(Program *program, uint32_t storage, Id type) {
    Random *random = program->random;
    Place place = {build_variable(program->builder, storage, type), type, storage, true};
    // A variable in a loop must start anew in each round, which an initializer would not do.
    bool is_local = storage == SpvStorageClassFunction;
    bool is_undefined = program->style.is_wild && random_one_in(random, 3);
    if (!is_undefined && is_local && random_one_in(random, 2))
        program_store(program, place, program_constant(program, type));
    else if (!is_undefined && storage == SpvStorageClassWorkgroup)
        program_store(program, place, build_null(program->builder, type));
    else if (!is_undefined && (is_local || storage == SpvStorageClassPrivate)) {
        Instruction *variable = module_definition(program->module, place.pointer);
        Instruction *saved = program->builder->global_cursor;
        program->builder->global_cursor = is_local ? saved : variable;
        Id initializer =
            is_local ? build_random_constant(program->builder, type)
                     : build_new_global(program->builder, SpvOpConstantNull, type, NO_WORDS);
        instruction_append(program->module, variable, initializer);
        program->builder->global_cursor = saved;
    }
    program_remember_place(program, place);
    return place;
}

bool program_pick_place(Program *program, PlaceChoice choice, Place *place) {
    const FunctionScope *scope = &program->scope;
    size_t weight = 0;
    for (size_t i = 0; i < program->global_count + scope->count.locals; i++) {
        bool is_global = i < program->global_count;
        const Place *each =
            is_global ? &program->globals[i] : &scope->locals[i - program->global_count];
        if (!choice.suits(program, each))
            continue;
        size_t share = is_global ? choice.global_share : choice.local_share;
        weight += share;
        if (random_below(program->random, weight) < share)
            *place = *each;
    }
    return weight > 0;
}

static bool is_writable(const Program *program, const Place *place) {
    (void)program;
    return place->is_writable;
}

// An output is undefined until it is written, and no arithmetic can use an image.
static bool is_readable(const Program *program, const Place *place) {
    return place->storage != SpvStorageClassUniformConstant &&
           (place->storage != SpvStorageClassOutput || program->style.is_wild);
}

bool program_pick_variable(Program *program, bool to_write, Place *place) {
    PlaceChoice choice = {to_write ? is_writable : is_readable, .global_share = 2,
                          .local_share = 3};
    return program_pick_place(program, choice, place);
}

static Id access_chain(Program *program, Place base, Id type, Words indexes) {
    uint32_t opcode = program_has(program, "in-bounds chains") && random_one_in(program->random, 3)
                          ? SpvOpInBoundsAccessChain
                          : SpvOpAccessChain;
    Id pointer_type = build_pointer_type(program->builder, base.storage, type);
    Instruction *chain = build_code(program->builder, opcode, pointer_type, indexes);
    instruction_splice(program->module, chain, 2, 0, WORDS(base.pointer));
    return instruction_result(chain);
}

// An array of descriptors, or anything with a runtime array, cannot be loaded whole.
static bool can_stop_at(Program *program, Place variable, Id type) {
    bool is_buffer = variable.storage == SpvStorageClassUniform ||
                     variable.storage == SpvStorageClassStorageBuffer;
    return type_is_plain_data(program->module, type) &&
           !(is_buffer && type == variable.type && !id_is(program->module, type, SpvOpTypeStruct));
}

// Mostly of 32 bits, as front ends write it.
static Id subscript(Program *program, uint32_t length) {
    Index index = program_index(program, length);
    if (!program_has(program, "indexes of other types") || !random_one_in(program->random, 8))
        return index.id;
    Shape shape = builder_random_shape(program->builder, SCALAR_INT);
    Id type =
        build_int_type(program->builder, shape.width < 16 ? 64 : shape.width, shape.is_signed);
    return id_is(program->module, index.id, SpvOpConstant)
               ? build_constant(program->builder, type, (uint64_t)index.low)
               : program_convert(program, index.id, type);
}

// An invocation of a tessellation control shader may write only its own vertex.
static Id own_vertex(Program *program, Place variable) {
    if (!program->invocation_id || variable.storage != SpvStorageClassOutput ||
        module_decoration(program->module, variable.pointer, SpvDecorationPatch))
        return 0;
    Id type = type_pointee(program->module, value_type(program->module, program->invocation_id));
    return program_emit(program, SpvOpLoad, type, WORDS(program->invocation_id));
}

Selector program_draw_selector(Program *program, Place variable, bool must_be_simple) {
    Random *random = program->random;
    const Module *module = program->module;
    Selector selector = {0};
    for (Id type = variable.type; selector.count < CHAIN_MAX && type_member(module, type, 0);) {
        Id index = selector.count ? 0 : own_vertex(program, variable);
        if (!index &&
            (id_is(module, type, SpvOpTypeVector) ? !random_one_in(random, 4)
                                                  : !must_be_simple && random_one_in(random, 2) &&
                                                        can_stop_at(program, variable, type)))
            break;
        uint32_t members = type_member_count(module, type), member = 0;
        if (id_is(module, type, SpvOpTypeStruct)) {
            member = random_below(random, members);
            index = program_int(program, (int)member);
        } else if (!index) {
            index = subscript(program, members ? members : RUNTIME_LENGTH);
        }
        selector.indexes[selector.count] = index;
        selector.types[selector.count++] = type = type_member(module, type, member);
    }
    return selector;
}

Place program_select(Program *program, Place variable, const Selector *selector) {
    if (id_is(program->module, variable.pointer, SpvOpVariable) &&
        variable.storage != SpvStorageClassFunction)
        build_interface(program->builder, variable.pointer);
    Place place = variable;
    for (size_t first = 0, end = 1; end <= selector->count; end++) {
        if (end < selector->count &&
            !(program_has(program, "chains of chains") && random_one_in(program->random, 4)))
            continue;
        place.type = selector->types[end - 1];
        place.pointer = access_chain(program, place, place.type,
                                     (Words){selector->indexes + first, end - first});
        first = end;
    }
    return place;
}

bool program_place(Program *program, bool to_write, bool must_be_simple, Place *place) {
    Place variable;
    if (!program_pick_variable(program, to_write, &variable))
        return false;
    Selector selector = program_draw_selector(program, variable, must_be_simple);
    *place = program_select(program, variable, &selector);
    return must_be_simple ? program_shape_of(program, place->type).scalar != SCALAR_NONE
                          : type_is_plain_data(program->module, place->type);
}

// In bytes. Every layout aligns a value to that.
static uint32_t widest_scalar(const Module *module, Id type, unsigned depth) {
    uint32_t widest =
        type_is_pointer(module, type, NULL) ? sizeof(uint64_t) : type_shape(module, type).width / 8;
    uint32_t count = id_is(module, type, SpvOpTypeStruct) ? type_member_count(module, type) : 1;
    for (uint32_t i = 0; depth && i < count && type_member(module, type, i); i++) {
        uint32_t member = widest_scalar(module, type_member(module, type, i), depth - 1);
        widest = member > widest ? member : widest;
    }
    return widest ? widest : 1;
}

void program_add_memory_operands(Program *program, Instruction *access, Place place) {
    Random *random = program->random;
    bool has_hints = program_has(program, "memory operands") && random_one_in(random, 12);
    uint32_t mask = has_hints ? 1 + random_below(random, 3) : 0; // Volatile, Aligned or both
    if (place.storage == SpvStorageClassPhysicalStorageBuffer)
        mask |= SpvMemoryAccessAlignedMask;
    bool is_shared =
        place.storage == SpvStorageClassStorageBuffer || place.storage == SpvStorageClassWorkgroup;
    if (is_shared && access->opcode != SpvOpCopyMemory &&
        module_has_capability(program->module, SpvCapabilityVulkanMemoryModel) &&
        random_one_in(random, 3))
        mask |= SpvMemoryAccessNonPrivatePointerMask |
                (access->opcode == SpvOpLoad ? SpvMemoryAccessMakePointerVisibleMask
                                             : SpvMemoryAccessMakePointerAvailableMask);
    if (mask)
        instruction_append(program->module, access, mask);
    if (mask & SpvMemoryAccessAlignedMask)
        instruction_append(program->module, access,
                           widest_scalar(program->module, place.type, CHAIN_MAX));
    if (mask & SpvMemoryAccessNonPrivatePointerMask)
        instruction_append(program->module, access, build_uint(program->builder, SpvScopeDevice));
}

Id program_load(Program *program, Place place) {
    Instruction *load = build_code(program->builder, SpvOpLoad, place.type, WORDS(place.pointer));
    program_add_memory_operands(program, load, place);
    return instruction_result(load);
}

void program_store(Program *program, Place place, Id value) {
    program_add_memory_operands(
        program, build_code(program->builder, SpvOpStore, 0, WORDS(place.pointer, value)), place);
}
