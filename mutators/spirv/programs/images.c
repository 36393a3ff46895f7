// Textures and samplers, alone and in arrays, and the ways to read them.
#include "mutators/spirv/programs/program.h"

typedef struct {
    Id type;
    uint32_t dim, coordinates, spatial; // coordinates include the layer
    bool is_depth, is_arrayed, is_storage;
    Id texel; // four lanes
} Image;

static Id float_type(Program *program, uint32_t lanes) {
    return build_shape_type(program->builder, (Shape){SCALAR_FLOAT, 32, false, lanes});
}

static void declare_descriptor(Program *program, Id type) {
    program_remember_place(program,
                           program_declare_binding(program, SpvStorageClassUniformConstant,
                                                   program_descriptor_array(program, type)));
}

void program_declare_images(Program *program) {
    static const uint32_t dimensions[] = {SpvDim2D, SpvDim2D, SpvDim2D,
                                          SpvDim1D, SpvDim3D, SpvDimCube};
    Builder *builder = program->builder;
    Random *random = program->random;
    uint32_t dim = PROGRAM_ITEM(program, dimensions);
    bool is_storage = random_one_in(random, 4), is_integer = random_one_in(random, 5);
    bool is_arrayed = dim != SpvDim3D && random_one_in(random, 4);
    bool is_depth = !is_storage && !is_integer && dim != SpvDim3D && random_one_in(random, 4);
    if (dim == SpvDim1D)
        build_capability(builder, is_storage ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
    if (dim == SpvDimCube && is_arrayed)
        build_capability(builder,
                         is_storage ? SpvCapabilityImageCubeArray : SpvCapabilitySampledCubeArray);
    uint32_t format = !is_storage  ? SpvImageFormatUnknown
                      : is_integer ? SpvImageFormatR32i
                                   : SpvImageFormatRgba32f;
    Id sampled_type = is_integer ? program->int_type : float_type(program, 1);
    Id image =
        build_global(builder, SpvOpTypeImage, 0,
                     WORDS(sampled_type, dim, is_depth, is_arrayed, 0, 1U + is_storage, format));
    bool is_combined = !is_storage && random_one_in(random, 2);
    declare_descriptor(program, is_combined
                                    ? build_global(builder, SpvOpTypeSampledImage, 0, WORDS(image))
                                    : image);
    if (!is_storage && !is_combined)
        declare_descriptor(program, build_global(builder, SpvOpTypeSampler, 0, NO_WORDS));
}

static Id descriptor_type(const Program *program, Id type) {
    for (unsigned rank = 0; rank < 2 && id_is(program->module, type, SpvOpTypeArray); rank++)
        type = type_member(program->module, type, 0);
    return type;
}

// Through an access chain, or out of the whole array.
static Id load_descriptor(Program *program, Place place) {
    const Module *module = program->module;
    Id type = descriptor_type(program, place.type), operands[3] = {place.pointer};
    bool loads_whole = type != place.type && random_one_in(program->random, 8);
    build_interface(program->builder, place.pointer);
    if (loads_whole)
        operands[0] = program_emit(program, SpvOpLoad, place.type, WORDS(place.pointer));
    size_t count = 1;
    for (Id array = place.type; array != type; array = type_member(module, array, 0)) {
        uint32_t length = type_member_count(module, array);
        operands[count++] =
            loads_whole ? random_below(program->random, length) : program_index(program, length).id;
    }
    if (loads_whole)
        return program_emit(program, SpvOpCompositeExtract, type, (Words){operands, count});
    Id pointer = count == 1
                     ? place.pointer
                     : program_emit(program, SpvOpAccessChain,
                                    build_pointer_type(program->builder, place.storage, type),
                                    (Words){operands, count});
    return program_emit(program, SpvOpLoad, type, WORDS(pointer));
}

static bool pick_descriptor(Program *program, bool is_sampler, Place *place) {
    size_t count = 0;
    for (size_t i = 0; i < program->global_count; i++) {
        Id type = descriptor_type(program, program->globals[i].type);
        bool suits = is_sampler ? id_is(program->module, type, SpvOpTypeSampler)
                                : id_is(program->module, type, SpvOpTypeImage) ||
                                      id_is(program->module, type, SpvOpTypeSampledImage);
        if (suits && random_one_in(program->random, ++count))
            *place = program->globals[i];
    }
    return count > 0;
}

// False for the images that need operands of their own, such as multisampled ones.
static bool describe(Program *program, Id type, Image *image) {
    const Instruction *definition = module_definition(program->module, type);
    if (instruction_is(definition, SpvOpTypeSampledImage))
        definition = module_definition(program->module, instruction_operand(definition, 1));
    uint32_t dim = instruction_operand(definition, 2);
    if (!definition || dim > SpvDimCube || instruction_operand(definition, 5) ||
        program_shape_of(program, instruction_operand(definition, 1)).width != 32)
        return false;
    *image = (Image){.type = instruction_result(definition),
                     .dim = dim,
                     .spatial = dim == SpvDimCube ? 3 : dim + 1,
                     .is_depth = instruction_operand(definition, 3) == 1,
                     .is_arrayed = instruction_operand(definition, 4),
                     .is_storage = instruction_operand(definition, 6) == 2};
    image->coordinates = image->spatial + image->is_arrayed;
    image->texel = program_type_with_lanes(program, instruction_operand(definition, 1), 4);
    return true;
}

static Id integer_coordinate(Program *program, uint32_t lanes, unsigned depth) {
    return program_operand(program, program_type_with_lanes(program, program->int_type, lanes),
                           depth);
}

static Id access_storage(Program *program, const Image *image, Id handle, unsigned depth) {
    Id coordinate =
        integer_coordinate(program, image->dim == SpvDimCube ? 3 : image->coordinates, depth);
    if (random_one_in(program->random, 3))
        program_emit(program, SpvOpImageWrite, 0,
                     WORDS(handle, coordinate, program_operand(program, image->texel, depth)));
    return program_emit(program, SpvOpImageRead, image->texel, WORDS(handle, coordinate));
}

static Id fetch_or_query(Program *program, const Image *image, Id handle, unsigned depth) {
    if (!id_is(program->module, value_type(program->module, handle), SpvOpTypeImage))
        handle = program_emit(program, SpvOpImage, image->type, WORDS(handle));
    Id level = program_operand(program, program->int_type, 0);
    if (image->dim != SpvDimCube && !random_one_in(program->random, 3))
        return program_emit(program, SpvOpImageFetch, image->texel,
                            WORDS(handle, integer_coordinate(program, image->coordinates, depth),
                                  SpvImageOperandsLodMask, level));
    build_capability(program->builder, SpvCapabilityImageQuery);
    uint32_t lanes = image->coordinates - (image->dim == SpvDimCube);
    return program_emit(program, SpvOpImageQuerySizeLod,
                        program_type_with_lanes(program, program->int_type, lanes),
                        WORDS(handle, level));
}

// The mask and its operands, in the order of the mask's bits. Returns their number.
static size_t draw_image_operands(Program *program, const Image *image, bool is_implicit,
                                  bool gathers, Id *operands) {
    Random *random = program->random;
    size_t count = 1;
    operands[0] = gathers       ? 0
                  : is_implicit ? (random_one_in(random, 3) ? SpvImageOperandsBiasMask : 0)
                  : random_one_in(random, 3) ? SpvImageOperandsGradMask
                                             : SpvImageOperandsLodMask;
    bool has_gradient = operands[0] == SpvImageOperandsGradMask;
    for (unsigned i = 0; operands[0] && i < 1U + has_gradient; i++)
        operands[count++] =
            program_operand(program, float_type(program, has_gradient ? image->spatial : 1), 0);
    if (image->dim != SpvDimCube && random_one_in(random, 3)) {
        bool may_vary = gathers && random_one_in(random, 2) &&
                        build_capability(program->builder, SpvCapabilityImageGatherExtended);
        operands[0] |= may_vary ? SpvImageOperandsOffsetMask : SpvImageOperandsConstOffsetMask;
        operands[count++] =
            may_vary
                ? integer_coordinate(program, image->spatial, 0)
                : program_constant_between(
                      program, program_type_with_lanes(program, program->int_type, image->spatial),
                      -1, 1);
    }
    return operands[0] ? count : 0;
}

static Id sample(Program *program, const Image *image, Id handle, Id sampler, unsigned depth) {
    Random *random = program->random;
    bool gathers = (image->dim == SpvDim2D || image->dim == SpvDimCube) && random_one_in(random, 5);
    bool projects =
        !gathers && !image->is_arrayed && image->dim != SpvDimCube && random_one_in(random, 5);
    bool is_implicit = program->stage == SpvExecutionModelFragment && random_one_in(random, 2);
    Id operands[8] = {
        handle,
        program_operand(program, float_type(program, image->coordinates + projects), depth)};
    size_t count = 2;
    if (image->is_depth || gathers)
        operands[count++] = image->is_depth ? program_operand(program, float_type(program, 1), 0)
                                            : program_int(program, (int)random_below(random, 4));
    count += draw_image_operands(program, image, is_implicit, gathers, operands + count);
    if (sampler)
        operands[0] = program_emit(
            program, SpvOpSampledImage,
            build_global(program->builder, SpvOpTypeSampledImage, 0, WORDS(image->type)),
            WORDS(handle, sampler));
    // The eight ways to sample are consecutive opcodes.
    uint32_t opcode =
        gathers ? SpvOpImageGather + image->is_depth
                : SpvOpImageSampleImplicitLod + !is_implicit + 2U * image->is_depth + 4U * projects;
    Id result =
        image->is_depth && !gathers ? type_member(program->module, image->texel, 0) : image->texel;
    return program_emit(program, opcode, result, (Words){operands, count});
}

Id program_sample(Program *program, Id type, unsigned depth) {
    Place place, sampler;
    Image image;
    if (!program_shape_of(program, type).scalar || !pick_descriptor(program, false, &place) ||
        !describe(program, descriptor_type(program, place.type), &image))
        return 0;
    Id handle = load_descriptor(program, place), texel;
    bool is_combined = value_type(program->module, handle) != image.type;
    if (image.is_storage)
        texel = access_storage(program, &image, handle, depth);
    else if (random_one_in(program->random, 4) ||
             (!is_combined && !pick_descriptor(program, true, &sampler)))
        texel = fetch_or_query(program, &image, handle, depth);
    else
        texel = sample(program, &image, handle, is_combined ? 0 : load_descriptor(program, sampler),
                       depth);
    return program_convert(program, texel, type);
}
