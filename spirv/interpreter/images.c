// Reading an image is an opaque function of the operands, which picks words of the input.
// Writing one is an ordered effect.
#include "base/hash.h"
#include "base/random.h"
#include "spirv/interpreter/objects.h"
#include "spirv/interpreter/real.h"
#include "spirv/layout.h"

enum {
    // The image operands that say which texel is meant. The later ones say how it is accessed.
    TEXEL_OPERANDS = SpvImageOperandsMinLodMask * 2 - 1,
    // Stands for the operands before the mask.
    PLAIN_OPERAND = SpvImageOperandsMinLodMask * 2,
};

typedef struct {
    uint64_t hash;
    Certainty doubt;
} Opaque;

static uint64_t mixed(uint64_t left, uint64_t right) {
    return random_next(&(Random){random_next(&(Random){left}) ^ right});
}

// A zero adds nothing, since a compiler may drop an offset that is zero.
static void absorb(Machine *machine, Opaque *opaque, uint64_t role, Datum operand) {
    const DataType *scalar = operand.type->scalar;
    machine_charge_items(machine, operand.type->lane_count);
    for (uint32_t i = 0; i < operand.type->lane_count; i++) {
        Lane lane = lane_settled(operand.lanes[i], scalar);
        if (scalar->kind == DATA_FLOAT && lane.certainty == VALUE_EITHER_ZERO)
            continue;
        opaque->doubt = least_certain(opaque->doubt, lane_doubt(lane));
        opaque->hash += lane.bits ? mixed(mixed(role, i), lane.bits) : 0;
    }
}

// How many arguments come before the mask of image operands, with the image.
static size_t plain_argument_count(const Machine *machine) {
    const GrammarEntry *info = instruction_info(machine->instruction);
    size_t count = 0;
    for (size_t i = 0; i < info->operand_count; i++)
        count += info->operands[i].kind == KIND_IdRef;
    return count;
}

static Opaque absorb_operands(Machine *machine, size_t first) {
    Opaque opaque = {0};
    size_t next = plain_argument_count(machine);
    for (size_t i = first; i < next; i++)
        absorb(machine, &opaque, PLAIN_OPERAND + i, machine_argument(machine, i));
    uint32_t mask = next < machine->arguments.count ? machine_literal(machine, next++) : 0;
    if (mask & SpvImageOperandsOffsetsMask)
        machine_stop(machine, CAUSE_UNSUPPORTED, "the image operand Offsets");
    for (uint32_t bit = 1; bit & TEXEL_OPERANDS; bit <<= 1) {
        uint64_t role = bit == SpvImageOperandsOffsetMask ? SpvImageOperandsConstOffsetMask : bit;
        for (unsigned i = 0; mask & bit && i < (bit == SpvImageOperandsGradMask ? 2U : 1U); i++)
            absorb(machine, &opaque, role << 32 | i, machine_argument(machine, next++));
    }
    return opaque;
}

static Reference image_of(Machine *machine, Lane lane) {
    Reference image = reference_of_lane(machine, lane);
    machine_require(machine, image.object && image.object->port.kind == PORT_IMAGE);
    return image;
}

typedef struct {
    Words input;
    Opaque opaque;
    Lane *lanes;
} TexelChoice;

static void choose_lane(void *context, const DataMember *part) {
    const TexelChoice *choice = context;
    Port port = {.index = (uint32_t)mixed(choice->opaque.hash, part->first_lane)};
    Number number =
        input_number(choice->input, &port, data_type_number_kind(part->type), part->type->size);
    choice->lanes[part->first_lane] = lane_of_bits(number.bits, 64, choice->opaque.doubt);
}

// OpenCL has only level 0, unless the module asks for mipmaps.
static bool asks_for_missing_level(Machine *machine) {
    const Module *module = interpreter_module(machine->interpreter);
    return machine->opcode == SpvOpImageQuerySizeLod && machine_argument(machine, 1).lanes->bits &&
           module_has_capability(module, SpvCapabilityKernel) &&
           !module_has_capability(module, SpvCapabilityImageMipmap);
}

static void read_image(Machine *machine) {
    Lane handle = *machine_argument(machine, 0).lanes;
    Reference image = image_of(machine, handle);
    const MemoryObject *object = image.object;
    Opaque opaque = absorb_operands(machine, 1);
    uint64_t identity = hash_bytes((Bytes){(const uint8_t *)&object->port, sizeof object->port});
    // The size of an image is that of its level 0.
    uint32_t opcode =
        machine->opcode == SpvOpImageQuerySizeLod ? SpvOpImageQuerySize : machine->opcode;
    opaque.hash += mixed(mixed(identity, image.sampler), opcode);
    if (asks_for_missing_level(machine))
        opaque.doubt = VALUE_UNDEFINED;
    // It might read what was written, and only a driver knows the format.
    if (object->effect_count || machine->options.is_portable)
        opaque.doubt = least_certain(opaque.doubt, VALUE_INEXACT);
    Datum result = machine_result(machine);
    data_walk(&(DataMember){.type = result.type}, choose_lane,
              &(TexelChoice){machine->options.input, opaque, result.lanes});
}

void image_add_effect(Machine *machine, Reference image, const Datum *operands, size_t count) {
    Port port = image.object->port;
    port.sequence = ++image.object->effect_count;
    // GLSL cuts or pads the coordinate and the texel, so their lanes do not line up.
    if (!machine->options.is_portable)
        outputs_add_effect(machine, port, operands, count);
}

static void write_image(Machine *machine) {
    Datum operands[] = {machine_argument(machine, 1), machine_argument(machine, 2), {0}};
    uint32_t mask = machine->arguments.count > 3 ? machine_literal(machine, 3) : 0;
    // A level or a sample.
    bool has_more = mask & TEXEL_OPERANDS;
    if (has_more)
        operands[2] = machine_argument(machine, 4);
    Reference image = image_of(machine, *machine_argument(machine, 0).lanes);
    MemoryObject *object = image.object;
    uint64_t hash = absorb_operands(machine, 1).hash;
    // The same write again changes nothing, so a compiler may add or drop it.
    if (object->effect_count && object->last_write == mixed(hash, object->effect_count))
        return;
    image_add_effect(machine, image, operands, 2U + has_more);
    object->last_write = mixed(hash, object->effect_count);
}

static Lane point_to_texel(Machine *machine, const DataType *pointer) {
    Reference variable = reference_of(machine, machine_argument(machine, 0));
    Datum handle = machine_temporary(machine, variable.type);
    memory_load(machine, variable, handle);
    Reference texel = image_of(machine, *handle.lanes);
    Datum coordinate = machine_argument(machine, 1);
    // Unlike that of a write, this coordinate has no spare lanes.
    for (uint32_t i = 0; i < coordinate.type->lane_count; i++)
        machine_choose(machine, coordinate.lanes[i], "address");
    texel.type = machine_declared(machine, pointer->pointee);
    texel.coordinate = machine_temporary(machine, coordinate.type);
    machine_copy(machine, texel.coordinate, coordinate);
    return reference_lane(machine, texel);
}

static Lane with_sampler(Machine *machine, Lane sampler) {
    Lane handle = *machine_argument(machine, 0).lanes;
    if (handle.certainty != VALUE_EXACT)
        return handle;
    Reference image = image_of(machine, handle);
    image.sampler = sampler.bits;
    return lane_doubted(reference_lane(machine, image), lane_doubt(sampler));
}

bool execute_image(Machine *machine) {
    switch (machine->opcode) {
    case SpvOpSampledImage:
        datum_fill(machine_result(machine),
                   with_sampler(machine, *machine_argument(machine, 1).lanes));
        return true;
    case SpvOpImage:
        datum_fill(machine_result(machine), with_sampler(machine, (Lane){0}));
        return true;
    case SpvOpImageTexelPointer: {
        Datum result = machine_result(machine);
        datum_fill(result, point_to_texel(machine, result.type));
        return true;
    }
    case SpvOpImageSampleImplicitLod ... SpvOpImageRead:
    case SpvOpImageQueryFormat ... SpvOpImageQuerySamples:
    case SpvOpImageSparseSampleImplicitLod ... SpvOpImageSparseDrefGather:
    case SpvOpImageSparseRead:
        read_image(machine);
        return true;
    case SpvOpImageWrite:
        write_image(machine);
        return true;
    case SpvOpImageSparseTexelsResident: {
        Lane code = *machine_argument(machine, 0).lanes;
        datum_fill(machine_result(machine), lane_of_bits(code.bits, 1, lane_doubt(code)));
        return true;
    }
    default:
        return false;
    }
}
