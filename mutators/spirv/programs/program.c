#include "mutators/spirv/programs/program.h"

#include "base/hash.h"
#include "mutators/spirv/parts/branches.h"

static Style draw_style(Builder *builder) {
    static const unsigned feature_percents[] = {25, 40, 60, 100};
    static const unsigned constant_percents[] = {15, 35, 50, 50, 85};
    Random *random = builder->random;
    Style style = {.feature_seed = random_next(random)};
    style.feature_percent = RANDOM_ITEM(random, feature_percents);
    style.constant_percent = RANDOM_ITEM(random, constant_percents);
    style.specialization_percent = random_one_in(random, 6) ? 40 : 0;
    style.expression_depth = 1 + random_below(random, 3);
    style.uses_phis = random_percent(random, 65);
    style.is_wild = random_one_in(random, 8);
    style.has_intrinsics = random_one_in(random, 4);
    style.is_large = random_one_in(random, 8);
    style.palette_size = 1 + random_below(random, PALETTE_MAX);
    for (size_t i = 0; i < style.palette_size; i++)
        style.palette[i] = builder_random_shape(builder, i                          ? SCALAR_NONE
                                                         : random_one_in(random, 2) ? SCALAR_INT
                                                                                    : SCALAR_FLOAT);
    return style;
}

void program_start(Program *program, Builder *builder, uint32_t stage) {
    *program = (Program){.builder = builder,
                         .module = builder->module,
                         .random = builder->random,
                         .style = draw_style(builder),
                         .is_kernel = builder_is_kernel(builder),
                         .stage = stage};
    if (stage != STAGE_UNKNOWN)
        program->entry_point =
            instruction_operand(module_find(builder->module, SpvOpEntryPoint), 1);
    program->int_type = build_int_type(builder, 32, true);
    program->uint_type = build_int_type(builder, 32, false);
    program->bool_type = build_bool_type(builder);
}

void program_make_plain(Program *program) {
    Style *style = &program->style;
    style->is_plain = true;
    style->is_wild = style->has_intrinsics = style->is_large = false;
    style->specialization_percent = 0;
    for (Shape *shape = style->palette; shape < style->palette + style->palette_size; shape++)
        shape->width = shape->scalar == SCALAR_BOOL ? 0 : 32;
}

static bool has_row(const Program *program, uint64_t table, size_t row) {
    Random random = {program->style.feature_seed ^ (table + row)};
    return random_percent(&random, program->style.feature_percent);
}

bool program_has(const Program *program, const char *feature) {
    return has_row(program, hash_bytes(bytes_of_text(feature)), 0);
}

size_t program_choose(Program *program, const char *table, size_t count) {
    enum { TRIES_MAX = 12 };
    uint64_t key = hash_bytes(bytes_of_text(table));
    size_t row = random_below(program->random, count);
    for (unsigned tries = 0; tries < TRIES_MAX && !has_row(program, key, row); tries++)
        row = random_below(program->random, count);
    return row;
}

uint32_t program_count(Program *program, uint32_t usual, uint32_t most) {
    bool is_long = program->style.is_large && random_one_in(program->random, 3);
    return 1 + random_below(program->random, is_long ? most : usual);
}

Id program_emit(Program *program, uint32_t opcode, Id type, Words operands) {
    return build_operation(program->builder, opcode, type, operands);
}

Id program_emit_in_set(Program *program, const char *set, uint32_t instruction, Id type,
                       Words operands) {
    Instruction *call = build_code(program->builder, SpvOpExtInst, type,
                                   WORDS(build_import(program->builder, set), instruction));
    instruction_splice(program->module, call, call->count, 0, operands);
    return instruction_result(call);
}

Id program_emit_extended(Program *program, uint32_t instruction, Id type, Words operands) {
    return program_emit_in_set(program, program->is_kernel ? "OpenCL.std" : "GLSL.std.450",
                               instruction, type, operands);
}

void program_label(Program *program, Id label) {
    build_label(program->builder, label);
    program->scope.block = label;
}

void program_branch(Program *program, Id target) {
    build_branch(program->builder, target);
}

// A full scope takes no more, since what it holds must stay for the blocks around.
Id program_remember(Program *program, Id value) {
    FunctionScope *scope = &program->scope;
    if (value && scope->count.values < SCOPE_MAX)
        scope->values[scope->count.values++] = value;
    return value;
}

void program_remember_index(Program *program, Index index) {
    FunctionScope *scope = &program->scope;
    if (scope->count.indexes < SCOPE_MAX)
        scope->indexes[scope->count.indexes++] = index;
    program_remember(program, index.id);
}

void program_remember_place(Program *program, Place place) {
    FunctionScope *scope = &program->scope;
    bool is_global =
        instruction_is(module_definition(program->module, place.pointer), SpvOpVariable) &&
        place.storage != SpvStorageClassFunction;
    if (is_global && program->global_count < SCOPE_MAX)
        program->globals[program->global_count++] = place;
    else if (!is_global && scope->count.locals < SCOPE_MAX)
        scope->locals[scope->count.locals++] = place;
}

Id program_recall(Program *program, Id type) {
    const FunctionScope *scope = &program->scope;
    Id oldest = 0;
    for (size_t i = scope->count.values; i-- > 0;) {
        if (type && value_type(program->module, scope->values[i]) != type)
            continue;
        oldest = scope->values[i];
        if (random_percent(program->random, 40))
            break;
    }
    return oldest;
}
