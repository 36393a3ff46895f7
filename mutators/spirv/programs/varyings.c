// The inputs and outputs that have locations.
#include "mutators/spirv/programs/stages.h"

enum { PATCH_VERTICES = 32, TYPE_DEPTH_MAX = 4 };

// An initializer must come before its variable.
Place program_declare_variable(Program *program, uint32_t storage, Id type) {
    Builder *builder = program->builder;
    bool is_initialized = storage == SpvStorageClassOutput && !program_is_in(program, MESH) &&
                          program_has(program, "initialized outputs") &&
                          random_one_in(program->random, 5);
    Id operands[] = {storage, !is_initialized ? 0
                              : random_one_in(program->random, 2)
                                  ? build_null(builder, type)
                                  : build_random_constant(builder, type)};
    Instruction *variable =
        build_detached(builder, SpvOpVariable, build_pointer_type(builder, storage, type),
                       (Words){operands, 1U + is_initialized});
    build_place_variable(builder, variable);
    bool is_read_only =
        storage == SpvStorageClassInput ||
        (storage == SpvStorageClassHitAttributeKHR && !program_is_in(program, INTERSECTION));
    Place place = {instruction_result(variable), type, storage, !is_read_only};
    program_remember_place(program, place);
    return place;
}

static uint32_t geometry_vertices(const Program *program) {
    static const uint32_t counts[] = {1, 2, 4, 3, 6}; // from InputPoints on
    const Instruction *mode = program_find_mode(program, SpvExecutionModeInputPoints,
                                                SpvExecutionModeInputTrianglesAdjacency);
    size_t primitive = instruction_operand(mode, 1) - (size_t)SpvExecutionModeInputPoints;
    return primitive < COUNT_OF(counts) ? counts[primitive] : 1;
}

Id program_for_each_vertex(Program *program, uint32_t storage, Id type) {
    uint32_t count = 0;
    if (storage == SpvStorageClassOutput)
        count = program_is_in(program, CONTROL | MESH) ? OUTPUT_VERTICES : 0;
    else if (program_is_in(program, GEOMETRY))
        count = geometry_vertices(program);
    else if (program_is_in(program, CONTROL | EVALUATION))
        count = PATCH_VERTICES;
    return count ? build_array_type(program->builder, type, count) : type;
}

// How many locations a value of plain data takes, at most.
static uint32_t locations_of(const Program *program, Id type, unsigned depth) {
    Shape shape = program_shape_of(program, type);
    uint32_t count = depth ? type_member_count(program->module, type) : 0, total = 0;
    if (shape.scalar || !count)
        return 1U + (shape.width == 64 && shape.lanes > 2);
    if (!id_is(program->module, type, SpvOpTypeStruct))
        return count * locations_of(program, type_member(program->module, type, 0), depth - 1);
    for (uint32_t i = 0; i < count && i < MEMBERS_MAX; i++)
        total += locations_of(program, type_member(program->module, type, i), depth - 1);
    return total;
}

// It errs upwards, since it counts an array's vertices too.
static uint32_t free_location(const Program *program, uint32_t storage) {
    const Module *module = program->module;
    uint32_t end = 0;
    FOR_EACH_INSTRUCTION (each, module) {
        bool is_member = each->opcode == SpvOpMemberDecorate;
        Id target = instruction_operand(each, 0);
        if ((!is_member && each->opcode != SpvOpDecorate) ||
            instruction_operand(each, 1U + is_member) != SpvDecorationLocation ||
            (!is_member && instruction_operand(module_definition(module, target), 2) != storage))
            continue;
        Id type = is_member ? type_member(module, target, instruction_operand(each, 1))
                            : type_pointee(module, value_type(module, target));
        uint32_t own =
            instruction_operand(each, 2U + is_member) + locations_of(program, type, TYPE_DEPTH_MAX);
        end = own > end ? own : end;
    }
    return end;
}

static bool has_only_floats(const Program *program, Id type) {
    Shape shape = program_shape_of(program, type);
    bool only = shape.scalar == SCALAR_NONE || (shape.scalar == SCALAR_FLOAT && shape.width <= 32);
    for (uint32_t i = 0; !shape.scalar && i < type_member_count(program->module, type); i++)
        only = only && has_only_floats(program, type_member(program->module, type, i));
    return only;
}

// A vertex attribute or a colour attachment, as against what passes between two stages.
static bool is_outer(const Program *program, uint32_t storage) {
    return program_is_in(program, storage == SpvStorageClassInput ? VERTEX : FRAGMENT);
}

// 0 for none.
static uint32_t draw_interpolation(Program *program, uint32_t storage, Id type) {
    static const uint32_t interpolations[] = {SpvDecorationFlat, SpvDecorationNoPerspective,
                                              SpvDecorationCentroid, SpvDecorationSample};
    if (is_outer(program, storage))
        return 0;
    if (program_is_in(program, FRAGMENT) && !has_only_floats(program, type))
        return SpvDecorationFlat;
    return random_one_in(program->random, 3) ? PROGRAM_ITEM(program, interpolations) : 0;
}

static Id draw_varying_type(Program *program, uint32_t storage) {
    const Module *module = program->module;
    bool is_nested = !is_outer(program, storage) && random_one_in(program->random, 3);
    Id type =
        random_one_in(program->random, 2) ? program_aggregate_type(program, is_nested, true) : 0;
    if (is_outer(program, storage) &&
        (id_is(module, type, SpvOpTypeStruct) ||
         (storage == SpvStorageClassOutput && id_is(module, type, SpvOpTypeMatrix))))
        type = 0;
    return type ? type : program_external_type(program);
}

// Returns whether the members have the locations, in place of the variable.
static bool make_block(Program *program, uint32_t storage, Id block, uint32_t location) {
    Builder *builder = program->builder;
    bool has_locations = random_one_in(program->random, 2);
    build_decoration(builder, block, WORDS(SpvDecorationBlock));
    for (uint32_t i = 0; i < type_member_count(program->module, block); i++) {
        Id member = type_member(program->module, block, i);
        uint32_t interpolation = draw_interpolation(program, storage, member);
        if (interpolation)
            build_member_decoration(builder, block, i, WORDS(interpolation));
        if (has_locations)
            build_member_decoration(builder, block, i, WORDS(SpvDecorationLocation, location));
        location += locations_of(program, member, TYPE_DEPTH_MAX);
    }
    return has_locations;
}

// Each captured output has a buffer of its own, so that none overlap.
static void capture(Program *program, Id variable, uint32_t buffer) {
    enum { STRIDE = 512 };
    if (!program_find_mode(program, SpvExecutionModeXfb, SpvExecutionModeXfb))
        program_add_mode(program, WORDS(SpvExecutionModeXfb));
    build_decoration(program->builder, variable, WORDS(SpvDecorationXfbBuffer, buffer));
    build_decoration(program->builder, variable, WORDS(SpvDecorationXfbStride, STRIDE));
    build_decoration(program->builder, variable,
                     WORDS(SpvDecorationOffset, 8 * random_below(program->random, 3)));
}

// The rest of a location, which a narrow vector has left, may hold a scalar of its kind.
static void pack_components(Program *program, Place first, Id type, uint32_t location,
                            uint32_t qualifier) {
    Builder *builder = program->builder;
    Shape shape = program_shape_of(program, type);
    if (shape.width != 32 || shape.lanes > 3 || !random_one_in(program->random, 5))
        return;
    uint32_t component = random_below(program->random, 5 - shape.lanes);
    build_decoration(builder, first.pointer, WORDS(SpvDecorationComponent, component));
    if (component + shape.lanes == 4)
        return;
    Id scalar = program_type_with_lanes(program, type, 1);
    Id second =
        program_declare_variable(
            program, first.storage,
            first.type == type ? scalar : program_for_each_vertex(program, first.storage, scalar))
            .pointer;
    build_decoration(builder, second, WORDS(SpvDecorationLocation, location));
    build_decoration(builder, second, WORDS(SpvDecorationComponent, 3));
    if (qualifier)
        build_decoration(builder, second, WORDS(qualifier));
}

// Returns the number of locations that it takes.
static uint32_t declare_varying(Program *program, uint32_t storage, uint32_t location) {
    Builder *builder = program->builder;
    Random *random = program->random;
    bool is_output = storage == SpvStorageClassOutput;
    Id type = draw_varying_type(program, storage);
    bool is_block = id_is(program->module, type, SpvOpTypeStruct) && random_one_in(random, 2);
    bool has_locations = is_block && make_block(program, storage, type, location);
    bool is_patch =
        program_is_in(program, is_output ? CONTROL : EVALUATION) && random_one_in(random, 3);
    Place place = program_declare_variable(
        program, storage, is_patch ? type : program_for_each_vertex(program, storage, type));
    if (!has_locations)
        build_decoration(builder, place.pointer, WORDS(SpvDecorationLocation, location));
    uint32_t qualifier = is_patch ? SpvDecorationPatch
                         : program_is_in(program, MESH) && random_one_in(random, 3)
                             ? SpvDecorationPerPrimitiveEXT
                         : is_block && !program_is_in(program, FRAGMENT)
                             ? 0
                             : draw_interpolation(program, storage, type);
    if (qualifier)
        build_decoration(builder, place.pointer, WORDS(qualifier));
    pack_components(program, place, type, location, qualifier);
    if (is_output && program_is_in(program, BEFORE_RASTERIZER & ~CONTROL) && location < 4 &&
        random_one_in(random, 10))
        capture(program, place.pointer, location);
    if (is_output && program_is_in(program, BEFORE_RASTERIZER) && random_one_in(random, 12))
        build_decoration(builder, place.pointer, WORDS(SpvDecorationInvariant));
    if (is_output && program_is_in(program, FRAGMENT) && location == 0 && random_one_in(random, 8))
        build_decoration(builder, place.pointer,
                         WORDS(SpvDecorationIndex, random_below(random, 2)));
    return locations_of(program, type, TYPE_DEPTH_MAX) + random_one_in(random, 4);
}

void program_declare_varyings(Program *program) {
    static const struct {
        uint32_t storage;
        unsigned stages;
    } sides[] = {{SpvStorageClassInput, BEFORE_RASTERIZER | FRAGMENT},
                 {SpvStorageClassOutput, BEFORE_RASTERIZER | FRAGMENT | MESH}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (!program_is_in(program, sides[i].stages))
            continue;
        uint32_t location = free_location(program, sides[i].storage);
        for (uint32_t count = program_count(program, location ? 1 : 3, 18); count > 0; count--)
            location += declare_varying(program, sides[i].storage, location);
    }
}
