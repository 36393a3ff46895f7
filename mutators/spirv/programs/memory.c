// Variables, the subscripts that select their parts, and loads and stores.
#include "mutators/spirv/programs/program.h"

#include <stdlib.h>

enum { CHAIN_MAX = 6, RUNTIME_LENGTH = 4 };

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

static bool pick_variable(Program *program, bool to_write, Place *place) {
    const FunctionScope *scope = &program->scope;
    size_t weight = 0;
    for (size_t i = 0; i < program->global_count + scope->count.locals; i++) {
        bool is_global = i < program->global_count;
        const Place *each =
            is_global ? &program->globals[i] : &scope->locals[i - program->global_count];
        // An output is undefined until it is written, and no arithmetic can use an image.
        bool suits = to_write
                         ? each->is_writable
                         : each->storage != SpvStorageClassUniformConstant &&
                               (each->storage != SpvStorageClassOutput || program->style.is_wild);
        size_t share = !suits ? 0 : is_global ? 2 : 3;
        weight += share;
        if (share && random_below(program->random, weight) < share)
            *place = *each;
    }
    return weight > 0;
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

bool program_place(Program *program, bool to_write, bool must_be_simple, Place *place) {
    Random *random = program->random;
    const Module *module = program->module;
    Place variable;
    if (!pick_variable(program, to_write, &variable))
        return false;
    if (id_is(module, variable.pointer, SpvOpVariable) &&
        variable.storage != SpvStorageClassFunction)
        build_interface(program->builder, variable.pointer);
    *place = variable;
    Id indexes[CHAIN_MAX];
    size_t count = 0;
    for (unsigned level = 0; level < CHAIN_MAX && type_member(module, place->type, 0); level++) {
        bool is_vector = id_is(module, place->type, SpvOpTypeVector);
        if (is_vector ? !random_one_in(random, 4)
                      : !must_be_simple && random_one_in(random, 2) &&
                            can_stop_at(program, variable, place->type))
            break;
        uint32_t members = type_member_count(module, place->type), member = 0;
        if (id_is(module, place->type, SpvOpTypeStruct)) {
            member = random_below(random, members);
            indexes[count++] = program_int(program, (int)member);
        } else {
            indexes[count++] = program_index(program, members ? members : RUNTIME_LENGTH).id;
        }
        place->type = type_member(module, place->type, member);
        if (program_has(program, "chains of chains") && random_one_in(random, 4)) {
            place->pointer = access_chain(program, *place, place->type, (Words){indexes, count});
            count = 0;
        }
    }
    if (count)
        place->pointer = access_chain(program, *place, place->type, (Words){indexes, count});
    return must_be_simple ? program_shape_of(program, place->type).scalar != SCALAR_NONE
                          : type_is_plain_data(module, place->type);
}

static bool is_volatile_access(Program *program) {
    return program_has(program, "volatile accesses") && random_one_in(program->random, 24);
}

Id program_load(Program *program, Place place) {
    return program_emit(program, SpvOpLoad, place.type,
                        is_volatile_access(program)
                            ? WORDS(place.pointer, SpvMemoryAccessVolatileMask)
                            : WORDS(place.pointer));
}

void program_store(Program *program, Place place, Id value) {
    program_emit(program, SpvOpStore, 0,
                 is_volatile_access(program)
                     ? WORDS(place.pointer, value, SpvMemoryAccessVolatileMask)
                     : WORDS(place.pointer, value));
}

// With all of its bits, where a conversion would lose some.
static Id word_of(Program *program, Id scalar) {
    Shape shape = program_shape_of(program, value_type(program->module, scalar));
    if (shape.scalar == SCALAR_FLOAT) {
        shape.scalar = SCALAR_INT;
        scalar = program_emit(program, SpvOpBitcast, build_shape_type(program->builder, shape),
                              WORDS(scalar));
    }
    if (shape.width == 64 && random_one_in(program->random, 2)) {
        Id type = value_type(program->module, scalar);
        scalar = program_emit(program, SpvOpShiftRightLogical, type,
                              WORDS(scalar, build_constant(program->builder, type, 32)));
    }
    return program_convert(program, scalar, program->uint_type);
}

static bool observe_as_output(Program *program, Id value) {
    Place place;
    for (unsigned tries = 0; tries < 4 && program_place(program, true, true, &place); tries++) {
        if (place.storage == SpvStorageClassOutput) {
            program_store(program, place, program_convert(program, value, place.type));
            return true;
        }
    }
    return false;
}

void program_observe(Program *program, Id value) {
    const Module *module = program->module;
    for (Id type; type = value_type(module, value), type_member_count(module, type);) {
        uint32_t member = random_below(program->random, type_member_count(module, type));
        value = program_emit(program, SpvOpCompositeExtract, type_member(module, type, member),
                             WORDS(value, member));
    }
    bool has_outputs = program->stage != SpvExecutionModelGLCompute && !program->is_kernel;
    if (!program_shape_of(program, value_type(module, value)).scalar ||
        (has_outputs && observe_as_output(program, value)))
        return;
    if (!program->results.pointer)
        program->results = program_declare_results(program);
    Id word = word_of(program, value);
    Id slot = program_int(program, (int)program->result_count++);
    Id pointer_type =
        build_pointer_type(program->builder, program->results.storage, program->uint_type);
    Id pointer = program->results.storage == SpvStorageClassCrossWorkgroup &&
                         program->results.type == program->uint_type
                     ? program_emit(program, SpvOpInBoundsPtrAccessChain, pointer_type,
                                    WORDS(program->results.pointer, slot))
                     : program_emit(program, SpvOpAccessChain, pointer_type,
                                    WORDS(program->results.pointer, program_int(program, 0), slot));
    program_emit(program, SpvOpStore, 0, WORDS(pointer, word));
}
