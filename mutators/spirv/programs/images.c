// The ways to sample, fetch, query and write an image.
#include "mutators/spirv/programs/stages.h"

typedef struct {
    Id type;
    uint32_t dim, coordinates, spatial; // coordinates include the layer
    uint32_t format;
    bool is_depth, is_arrayed, is_multisampled, is_storage;
    Id texel; // four lanes
} Image;

// An instruction's operands, which end with a mask and what that asks for, in the order of its
// bits.
typedef struct {
    Id words[12];
    size_t count;
    size_t mask; // its index, once there is one
} Operands;

static void add_operand(Operands *operands, Id value) {
    operands->words[operands->count++] = value;
}

static void add_image_operand(Operands *operands, uint32_t bit, Id value) {
    if (!operands->mask)
        operands->mask = operands->count++;
    operands->words[operands->mask] |= bit;
    add_operand(operands, value);
}

static bool describe(Program *program, Id type, Image *image) {
    const Instruction *definition = module_definition(program->module, type);
    if (instruction_is(definition, SpvOpTypeSampledImage))
        definition = module_definition(program->module, instruction_operand(definition, 1));
    uint32_t dim = instruction_operand(definition, 2);
    if (!definition || dim > SpvDimSubpassData || dim == SpvDimRect ||
        program_shape_of(program, instruction_operand(definition, 1)).width != 32)
        return false;
    *image = (Image){.type = instruction_result(definition),
                     .dim = dim,
                     .spatial = dim == SpvDimBuffer        ? 1
                                : dim == SpvDimSubpassData ? 2
                                : dim == SpvDimCube        ? 3
                                                           : dim + 1,
                     .is_depth = instruction_operand(definition, 3) == 1,
                     .is_arrayed = instruction_operand(definition, 4),
                     .is_multisampled = instruction_operand(definition, 5),
                     .is_storage = instruction_operand(definition, 6) == 2,
                     .format = instruction_operand(definition, 7)};
    image->coordinates = image->spatial + image->is_arrayed;
    image->texel = program_type_with_lanes(program, instruction_operand(definition, 1), 4);
    return true;
}

static Id integer_type(Program *program, uint32_t lanes) {
    Id scalar = program_has(program, "unsigned coordinates") && random_one_in(program->random, 4)
                    ? program->uint_type
                    : program->int_type;
    return program_type_with_lanes(program, scalar, lanes);
}

static Id texel_coordinate(Program *program, const Image *image, unsigned depth) {
    if (image->dim == SpvDimSubpassData)
        return build_constant(program->builder,
                              program_type_with_lanes(program, program->int_type, 2), 0);
    return program_operand(
        program, integer_type(program, image->dim == SpvDimCube ? 3 : image->coordinates), depth);
}

static Id constant_offset(Program *program, uint32_t lanes) {
    return program_constant_between(
        program, program_type_with_lanes(program, program->int_type, lanes), -1, 1);
}

// The sparse form of an access returns a struct, with a code for whether the texel is resident.
static Id access_image(Program *program, const Image *image, uint32_t opcode,
                       uint32_t sparse_opcode, Id type, const Operands *operands) {
    Words words = {operands->words, operands->count};
    if (!sparse_opcode || !program->style.has_intrinsics || image->dim == SpvDim1D ||
        image->dim > SpvDimCube || !random_one_in(program->random, 4))
        return program_emit(program, opcode, type, words);
    build_capability(program->builder, SpvCapabilitySparseResidency);
    Id pair =
        build_new_global(program->builder, SpvOpTypeStruct, 0, WORDS(program->int_type, type));
    Id both = program_emit(program, sparse_opcode, pair, words);
    Id code = program_emit(program, SpvOpCompositeExtract, program->int_type, WORDS(both, 0));
    program_remember(program, program_emit(program, SpvOpImageSparseTexelsResident,
                                           program->bool_type, WORDS(code)));
    return program_emit(program, SpvOpCompositeExtract, type, WORDS(both, 1));
}

static Id sample_index(Program *program, const Image *image) {
    return image->is_multisampled ? program_index(program, 2).id : program_int(program, 0);
}

static Id update_texel(Program *program, const Image *image, Id pointer, unsigned depth) {
    Id type = build_pointer_type(program->builder, SpvStorageClassImage,
                                 type_member(program->module, image->texel, 0));
    Id coordinate = texel_coordinate(program, image, depth);
    return program_atomic(program,
                          program_emit(program, SpvOpImageTexelPointer, type,
                                       WORDS(pointer, coordinate, sample_index(program, image))));
}

// `texel` is what to write, or 0 to read.
static Id access_texel(Program *program, const Image *image, Id handle, Id texel, unsigned depth) {
    Operands operands = {{handle, texel_coordinate(program, image, depth)}, 2, 0};
    if (texel)
        add_operand(&operands, texel);
    bool has_levels = !image->is_storage && !image->is_multisampled && image->dim != SpvDimBuffer;
    if (has_levels)
        add_image_operand(&operands, SpvImageOperandsLodMask,
                          program_operand(program, program->int_type, 0));
    if (has_levels && random_one_in(program->random, 4))
        add_image_operand(&operands, SpvImageOperandsConstOffsetMask,
                          constant_offset(program, image->spatial));
    if (image->is_multisampled)
        add_image_operand(&operands, SpvImageOperandsSampleMask, sample_index(program, image));
    if (texel)
        access_image(program, image, SpvOpImageWrite, 0, 0, &operands);
    return texel               ? texel
           : image->is_storage ? access_image(program, image, SpvOpImageRead, SpvOpImageSparseRead,
                                              image->texel, &operands)
                               : access_image(program, image, SpvOpImageFetch,
                                              SpvOpImageSparseFetch, image->texel, &operands);
}

static Id query(Program *program, const Image *image, Id handle) {
    bool has_levels = !image->is_storage && !image->is_multisampled && image->dim != SpvDimBuffer;
    build_capability(program->builder, SpvCapabilityImageQuery);
    if ((has_levels || image->is_multisampled) && random_one_in(program->random, 3))
        return program_emit(program, has_levels ? SpvOpImageQueryLevels : SpvOpImageQuerySamples,
                            integer_type(program, 1), WORDS(handle));
    Id size = integer_type(program, image->coordinates - (image->dim == SpvDimCube));
    return has_levels ? program_emit(program, SpvOpImageQuerySizeLod, size,
                                     WORDS(handle, program_operand(program, program->int_type, 0)))
                      : program_emit(program, SpvOpImageQuerySize, size, WORDS(handle));
}

static Id use_without_sampler(Program *program, const Image *image, Id handle, unsigned depth) {
    Random *random = program->random;
    if (value_type(program->module, handle) != image->type)
        handle = program_emit(program, SpvOpImage, image->type, WORDS(handle));
    bool is_attachment = image->dim == SpvDimSubpassData;
    if (!is_attachment &&
        (random_one_in(random, 4) || (image->dim == SpvDimCube && !image->is_storage)))
        return query(program, image, handle);
    bool writes = image->is_storage && !is_attachment && random_one_in(random, 3);
    return access_texel(program, image, handle,
                        writes ? program_operand(program, image->texel, depth) : 0, depth);
}

static void add_offset(Program *program, const Image *image, bool gathers, Operands *operands) {
    enum { GATHERED = 4 };
    if (!gathers || random_one_in(program->random, 3)) {
        add_image_operand(operands, SpvImageOperandsConstOffsetMask,
                          constant_offset(program, image->spatial));
        return;
    }
    build_capability(program->builder, SpvCapabilityImageGatherExtended);
    Id pair = program_type_with_lanes(program, program->int_type, 2), offsets[GATHERED];
    if (random_one_in(program->random, 2)) {
        add_image_operand(operands, SpvImageOperandsOffsetMask, program_operand(program, pair, 0));
        return;
    }
    for (size_t i = 0; i < GATHERED; i++)
        offsets[i] = constant_offset(program, 2);
    add_image_operand(operands, SpvImageOperandsConstOffsetsMask,
                      build_global(program->builder, SpvOpConstantComposite,
                                   build_array_type(program->builder, pair, GATHERED),
                                   (Words){offsets, GATHERED}));
}

static Id float_operand(Program *program, uint32_t lanes, unsigned depth) {
    return program_operand(program, program_float_type(program, lanes), depth);
}

static void add_sampling_operands(Program *program, const Image *image, bool is_implicit,
                                  bool gathers, Operands *operands) {
    Random *random = program->random;
    bool has_gradient = !gathers && !is_implicit && random_one_in(random, 3);
    if (has_gradient) {
        add_image_operand(operands, SpvImageOperandsGradMask,
                          float_operand(program, image->spatial, 0));
        add_operand(operands, float_operand(program, image->spatial, 0));
    } else if (!gathers && (!is_implicit || random_one_in(random, 3))) {
        add_image_operand(operands,
                          is_implicit ? SpvImageOperandsBiasMask : SpvImageOperandsLodMask,
                          float_operand(program, 1, 0));
    }
    if (image->dim != SpvDimCube && random_one_in(random, 3))
        add_offset(program, image, gathers, operands);
    if (!gathers && (is_implicit || has_gradient) && random_one_in(random, 8) &&
        build_capability(program->builder, SpvCapabilityMinLod))
        add_image_operand(operands, SpvImageOperandsMinLodMask, float_operand(program, 1, 0));
}

// OpSampledImage must be in the block of its use, and directly before it is the usual place.
static Id combine(Program *program, const Image *image, Id handle, Id sampler) {
    if (!sampler)
        return handle;
    return program_emit(
        program, SpvOpSampledImage,
        build_global(program->builder, SpvOpTypeSampledImage, 0, WORDS(image->type)),
        WORDS(handle, sampler));
}

static Id sample(Program *program, const Image *image, Id handle, Id sampler, unsigned depth) {
    Random *random = program->random;
    bool gathers = (image->dim == SpvDim2D || image->dim == SpvDimCube) && random_one_in(random, 4);
    bool projects =
        !gathers && !image->is_arrayed && image->dim != SpvDimCube && random_one_in(random, 5);
    bool is_implicit = program_is_in(program, FRAGMENT) && random_one_in(random, 2);
    if (is_implicit && random_one_in(random, 8) &&
        build_capability(program->builder, SpvCapabilityImageQuery)) {
        Id coordinate = float_operand(program, image->spatial, depth);
        return program_emit(program, SpvOpImageQueryLod, program_float_type(program, 2),
                            WORDS(combine(program, image, handle, sampler), coordinate));
    }
    Operands operands = {{0, float_operand(program, image->coordinates + projects, depth)}, 2, 0};
    if (image->is_depth || gathers)
        add_operand(&operands, image->is_depth
                                   ? float_operand(program, 1, 0)
                                   : program_int(program, (int)random_below(random, 4)));
    add_sampling_operands(program, image, is_implicit, gathers, &operands);
    operands.words[0] = combine(program, image, handle, sampler);
    if (gathers)
        return access_image(program, image, SpvOpImageGather + image->is_depth,
                            SpvOpImageSparseGather + image->is_depth, image->texel, &operands);
    // The eight ways to sample are consecutive opcodes. Those that project have no sparse form.
    uint32_t way = !is_implicit + 2U * image->is_depth + 4U * projects;
    return access_image(
        program, image, SpvOpImageSampleImplicitLod + way,
        projects ? 0 : SpvOpImageSparseSampleImplicitLod + way,
        image->is_depth ? type_member(program->module, image->texel, 0) : image->texel, &operands);
}

static Id use(Program *program, const Image *image, Place place, unsigned depth) {
    bool has_atomics = image->format == SpvImageFormatR32i || image->format == SpvImageFormatR32ui;
    Id pointer = has_atomics && random_one_in(program->random, 2)
                     ? program_descriptor_pointer(program, place)
                     : 0;
    if (pointer)
        return update_texel(program, image, pointer, depth);
    Id handle = program_load_descriptor(program, place);
    bool is_combined = value_type(program->module, handle) != image->type;
    Place sampler;
    if (image->is_storage || image->is_multisampled || image->dim > SpvDimCube ||
        random_one_in(program->random, 4) ||
        (!is_combined && !program_pick_descriptor(program, true, &sampler)))
        return use_without_sampler(program, image, handle, depth);
    return sample(program, image, handle,
                  is_combined ? 0 : program_load_descriptor(program, sampler), depth);
}

Id program_sample(Program *program, Id type, unsigned depth) {
    Place place;
    Image image;
    if (program->is_kernel || !program_shape_of(program, type).scalar ||
        !program_pick_descriptor(program, false, &place) ||
        !describe(program, program_descriptor_type(program, place.type), &image))
        return 0;
    return program_convert(program, use(program, &image, place, depth), type);
}
