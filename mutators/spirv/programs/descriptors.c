// Images and samplers: alone, in arrays, and as parameters.
#include "mutators/spirv/programs/stages.h"

static Place declare_descriptor(Program *program, Id type) {
    Place place = program_declare_binding(program, SpvStorageClassUniformConstant,
                                          program_descriptor_array(program, type));
    program_remember_place(program, place);
    return place;
}

static uint32_t draw_format(Program *program, Id sampled_type) {
    static const uint32_t float_formats[] = {SpvImageFormatRgba32f, SpvImageFormatRgba8,
                                             SpvImageFormatR32f, SpvImageFormatRg16f,
                                             SpvImageFormatUnknown};
    bool has_one_lane = !random_one_in(program->random, 3);
    if (sampled_type == program->int_type)
        return has_one_lane ? SpvImageFormatR32i : SpvImageFormatRgba16i;
    if (sampled_type == program->uint_type)
        return has_one_lane ? SpvImageFormatR32ui : SpvImageFormatRgba8ui;
    return PROGRAM_ITEM(program, float_formats);
}

// Beyond what the grammar asks for the dimension and the format.
static void support_storage_image(Builder *builder, uint32_t dim, bool is_arrayed,
                                  bool is_multisampled, uint32_t format) {
    if (dim == SpvDim1D || dim == SpvDimBuffer)
        build_capability(builder,
                         dim == SpvDim1D ? SpvCapabilityImage1D : SpvCapabilityImageBuffer);
    if (dim == SpvDimCube && is_arrayed)
        build_capability(builder, SpvCapabilityImageCubeArray);
    if (is_multisampled)
        build_capability(builder, SpvCapabilityStorageImageMultisample);
    if (is_multisampled && is_arrayed)
        build_capability(builder, SpvCapabilityImageMSArray);
    if (format == SpvImageFormatUnknown) {
        build_capability(builder, SpvCapabilityStorageImageReadWithoutFormat);
        build_capability(builder, SpvCapabilityStorageImageWriteWithoutFormat);
    }
}

void program_declare_images(Program *program) {
    static const uint32_t dimensions[] = {SpvDim2D, SpvDim2D,   SpvDim2D,     SpvDim1D,
                                          SpvDim3D, SpvDimCube, SpvDimBuffer, SpvDimSubpassData};
    Builder *builder = program->builder;
    Random *random = program->random;
    uint32_t dim = PROGRAM_ITEM(program, dimensions);
    if (dim == SpvDimSubpassData && !program_is_in(program, FRAGMENT))
        dim = SpvDim2D;
    bool is_attachment = dim == SpvDimSubpassData,
         has_layers = dim <= SpvDimCube && dim != SpvDim3D;
    bool is_storage = !is_attachment && random_one_in(random, 3),
         is_integer = random_one_in(random, is_storage ? 2 : 5);
    bool is_arrayed = has_layers && random_one_in(random, 3);
    bool is_multisampled = (dim == SpvDim2D || is_attachment) && random_one_in(random, 5);
    bool is_depth = has_layers && !is_storage && !is_integer && random_one_in(random, 3);
    Id sampled_type = !is_integer                ? program_float_type(program, 1)
                      : random_one_in(random, 2) ? program->int_type
                                                 : program->uint_type;
    uint32_t format = is_storage ? draw_format(program, sampled_type) : SpvImageFormatUnknown;
    if (is_storage)
        support_storage_image(builder, dim, is_arrayed, is_multisampled, format);
    else if (dim == SpvDimCube && is_arrayed)
        build_capability(builder, SpvCapabilitySampledCubeArray);
    Id image = build_global(builder, SpvOpTypeImage, 0,
                            WORDS(sampled_type, dim, is_depth, is_arrayed, is_multisampled,
                                  1U + (is_storage || is_attachment), format));
    build_support_for(builder, module_definition(program->module, image));

    bool is_sampled = !is_storage && dim <= SpvDimCube,
         is_combined = is_sampled && random_one_in(random, 2);
    Id variable =
        declare_descriptor(
            program,
            is_combined ? build_global(builder, SpvOpTypeSampledImage, 0, WORDS(image)) : image)
            .pointer;
    if (is_attachment)
        build_decoration(builder, variable,
                         WORDS(SpvDecorationInputAttachmentIndex, (uint32_t)program->global_count));
    if (is_storage && random_one_in(random, 4) &&
        !module_has_capability(program->module, SpvCapabilityVulkanMemoryModel))
        build_decoration(
            builder, variable,
            WORDS(random_one_in(random, 2) ? SpvDecorationCoherent : SpvDecorationVolatile));
    if (is_sampled && !is_combined)
        declare_descriptor(program, build_global(builder, SpvOpTypeSampler, 0, NO_WORDS));
}

static bool is_array(const Program *program, Id type) {
    return id_is(program->module, type, SpvOpTypeArray) ||
           id_is(program->module, type, SpvOpTypeRuntimeArray);
}

Id program_descriptor_type(const Program *program, Id type) {
    for (unsigned rank = 0; rank < 2 && is_array(program, type); rank++)
        type = type_member(program->module, type, 0);
    return type;
}

static bool holds_samplers(const Program *program, const Place *place) {
    return id_is(program->module, program_descriptor_type(program, place->type), SpvOpTypeSampler);
}

static bool holds_images(const Program *program, const Place *place) {
    Id type = program_descriptor_type(program, place->type);
    return id_is(program->module, type, SpvOpTypeImage) ||
           id_is(program->module, type, SpvOpTypeSampledImage);
}

// A function is there to use its parameters.
bool program_pick_descriptor(Program *program, bool is_sampler, Place *place) {
    PlaceChoice choice = {is_sampler ? holds_samplers : holds_images, .global_share = 1,
                          .local_share = 8};
    return program_pick_place(program, choice, place);
}

Id program_descriptor_pointer(Program *program, Place place) {
    if (value_type(program->module, place.pointer) == place.type)
        return 0;
    Selector selector = program_draw_selector(program, place, true);
    return program_select(program, place, &selector).pointer;
}

// HLSL's front end loads an array of descriptors whole, and leaves the rest to the optimizer.
static Id extract_descriptor(Program *program, Place place, Id type) {
    build_interface(program->builder, place.pointer);
    Id operands[3] = {program_emit(program, SpvOpLoad, place.type, WORDS(place.pointer))};
    size_t count = 1;
    for (Id array = place.type; array != type; array = type_member(program->module, array, 0))
        operands[count++] =
            random_below(program->random, type_member_count(program->module, array));
    return program_emit(program, SpvOpCompositeExtract, type, (Words){operands, count});
}

Id program_load_descriptor(Program *program, Place place) {
    Id type = program_descriptor_type(program, place.type);
    if (id_is(program->module, place.type, SpvOpTypeArray) && random_one_in(program->random, 8))
        return extract_descriptor(program, place, type);
    Id pointer = program_descriptor_pointer(program, place);
    return pointer ? program_emit(program, SpvOpLoad, type, WORDS(pointer)) : place.pointer;
}

Id program_descriptor_argument(Program *program, Id type) {
    Id pointee = type_pointee(program->module, type);
    for (const Place *each = program->globals; each < program->globals + program->global_count;
         each++)
        if (each->storage == SpvStorageClassUniformConstant && !program->is_kernel &&
            program_descriptor_type(program, each->type) == (pointee ? pointee : type))
            return pointee ? program_descriptor_pointer(program, *each)
                           : program_load_descriptor(program, *each);
    return 0;
}
