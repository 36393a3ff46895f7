// Extended instructions that split, pack, select, load or store values.
#include "spirv/interpreter/conversions.h"
#include "spirv/interpreter/extended.h"
#include "spirv/interpreter/objects.h"
#include "spirv/interpreter/real.h"

#include <math.h>

static const DataType HALF = {
    .kind = DATA_FLOAT, .scalar = &HALF, .width = 16, .lane_count = 1, .size = 2, .alignment = 2};
static const DataType TWO_HALVES = {
    .kind = DATA_VECTOR, .scalar = &HALF, .width = 16, .lane_count = 2};

// Returns the first part.
typedef Lane (*Splitter)(Real real, Lane *second);

static Lane split_whole(Real real, Lane *second) {
    Real whole = real_derived(real, trunc(real.value));
    *second = real_lane(whole);
    return real_lane(real_subtract(real, whole));
}

static Lane split_floor(Real real, Lane *second) {
    Real whole = real_derived(real, floor(real.value));
    *second = real_lane(whole);
    return real_lane(real_subtract(real, whole));
}

static Lane split_exponent(Real real, Lane *second) {
    int exponent = 0;
    double significand = isfinite(real.value) ? frexp(real.value, &exponent) : real.value;
    *second = lane_of_bits((uint64_t)(int64_t)exponent, 64, real.certainty);
    return real_lane(real_derived(real, significand));
}

static Lane split_sine(Real real, Lane *second) {
    *second = real_lane(real_approximate(real, cos(real.value)));
    return real_lane(real_approximate(real, sin(real.value)));
}

// The second parts go through a pointer, or into the second member of the result.
static void split(Machine *machine, Splitter splitter) {
    Datum value = machine_argument(machine, 0), result = machine_result(machine), seconds;
    uint32_t count = value.type->lane_count;
    bool has_pointer = result.type->kind != DATA_STRUCT;
    Reference target = {0};
    if (has_pointer) {
        target = reference_of(machine, machine_argument(machine, 1));
        seconds = machine_temporary(machine, target.type);
    } else {
        machine_require(machine, result.type->count == 2);
        DataMember member = data_type_member(result.type, 1);
        seconds = (Datum){member.type, result.lanes + member.first_lane};
    }
    machine_require(machine, seconds.type->lane_count == count && result.type->lane_count >= count);
    bool is_relaxed = machine->result->qualifiers & QUALIFIER_RELAXED;
    for (uint32_t i = 0; i < count; i++) {
        Real real = real_doubted(real_at(value, i), is_relaxed ? VALUE_INEXACT : VALUE_EXACT);
        result.lanes[i] = splitter(real, &seconds.lanes[i]);
        seconds.lanes[i].bits &= width_mask(seconds.type->width);
    }
    if (has_pointer)
        memory_store(machine, target, seconds);
}

static void scale(Machine *machine) {
    enum { EXPONENT_MAX = 4096 };
    Datum value = machine_argument(machine, 0), exponents = machine_argument(machine, 1);
    Datum result = machine_result(machine);
    for (uint32_t i = 0; i < result.type->lane_count; i++) {
        double exponent =
            fmax(fmin((double)datum_signed(exponents, i), EXPONENT_MAX), -EXPONENT_MAX);
        Real factor = real_constant(ldexp(1, (int)exponent), result.type->width);
        factor = real_doubted(factor, factor.value == 0 ? VALUE_INEXACT : VALUE_EXACT);
        result.lanes[i] = real_lane(real_multiply(
            real_at(value, i), real_doubted(factor, lane_doubt(datum_lane(exponents, i)))));
    }
}

// Only a value that needs no rounding is exact.
static void pack_normalized(Machine *machine, uint32_t width, bool is_signed) {
    Datum vector = machine_argument(machine, 0);
    Lane packed = {0};
    for (uint32_t i = 0; i < 32 / width; i++) {
        Real real = real_at(vector, i);
        double scaled =
            fmin(fmax(real.value, is_signed ? -1 : 0), 1) * (double)width_mask(width - is_signed);
        packed.bits |= ((uint64_t)llround(scaled) & width_mask(width)) << i * width;
        packed = lane_doubted(lane_doubted(packed, real.certainty),
                              scaled == round(scaled) ? VALUE_EXACT : VALUE_INEXACT);
    }
    datum_fill(machine_result(machine), packed);
}

// It divides by a number that is no power of two, so only 0 is exact.
static void unpack_normalized(Machine *machine, uint32_t width, bool is_signed) {
    Lane packed = *machine_argument(machine, 0).lanes;
    Datum result = machine_result(machine);
    for (uint32_t i = 0; i < result.type->lane_count; i++) {
        uint64_t bits = packed.bits >> i * width % 32 & width_mask(width);
        double value = is_signed ? (double)sign_extend(bits, width) : (double)bits;
        Real real = real_constant(fmax(value / (double)width_mask(width - is_signed), -1), 32);
        result.lanes[i] = lane_doubted(
            real_lane(real_doubted(real, bits ? VALUE_INEXACT : VALUE_EXACT)), lane_doubt(packed));
    }
}

static void pack_halves(Machine *machine) {
    Datum vector = machine_argument(machine, 0);
    Lane halves[2];
    for (size_t i = 0; i < 2; i++)
        halves[i] = conversion_resize_float(datum_lane(vector, i), vector.type->scalar, 16);
    conversion_reinterpret(machine, machine_result(machine), (Datum){&TWO_HALVES, halves});
}

static void unpack_halves(Machine *machine) {
    Datum result = machine_result(machine);
    Lane halves[2];
    conversion_reinterpret(machine, (Datum){&TWO_HALVES, halves}, machine_argument(machine, 0));
    for (uint32_t i = 0; i < result.type->lane_count; i++)
        result.lanes[i] = conversion_resize_float(halves[i % 2], &HALF, result.type->width);
}

// A vector's lanes go by their top bits, and a scalar by whether it is 0.
static void select_lanes(Machine *machine) {
    Datum test = machine_argument(machine, 2), result = machine_result(machine);
    for (uint32_t i = 0; i < result.type->lane_count; i++) {
        Lane lane = datum_lane(test, i);
        bool holds = test.type->kind == DATA_VECTOR ? datum_signed(test, i) < 0 : lane.bits != 0;
        result.lanes[i] =
            lane_doubted(datum_lane(machine_argument(machine, holds), i), lane_doubt(lane));
    }
}

static void select_bits(Machine *machine) {
    Datum result = machine_result(machine);
    for (uint32_t i = 0; i < result.type->lane_count; i++) {
        Lane in[3];
        Certainty doubt = VALUE_EXACT;
        for (size_t j = 0; j < 3; j++) {
            in[j] = lane_settled(datum_lane(machine_argument(machine, j), i), result.type->scalar);
            doubt = least_certain(doubt, lane_doubt(in[j]));
        }
        result.lanes[i] = lane_of_bits((in[0].bits & ~in[2].bits) | (in[1].bits & in[2].bits),
                                       result.type->width, doubt);
    }
}

static void shuffle(Machine *machine, size_t source_count) {
    Datum mask = machine_argument(machine, source_count), result = machine_result(machine);
    uint32_t length = machine_argument(machine, 0).type->lane_count;
    for (uint32_t i = 0; i < result.type->lane_count; i++) {
        Lane index = datum_lane(mask, i);
        Datum source = machine_argument(machine, index.bits / length % source_count);
        result.lanes[i] = lane_doubted(datum_lane(source, index.bits % length), lane_doubt(index));
    }
}

// vloadn, vstoren and their kin for halves. The offset and the pointer follow the stored data.
static void transfer_vector(Machine *machine, bool stores, bool is_aligned) {
    Datum value = stores ? machine_argument(machine, 0) : machine_result(machine);
    uint64_t offset = machine_choose(machine, *machine_argument(machine, stores).lanes, "address");
    Reference memory = reference_of(machine, machine_argument(machine, 1U + stores));
    const DataType *stored = memory.type, *scalar = value.type->scalar;
    uint32_t count = value.type->lane_count;
    machine_require(machine, !data_type_is_composite(stored));
    reference_advance(&memory, (int64_t)offset,
                      (count + (is_aligned && count == 3)) * stored->size);
    bool converts = stored->width != scalar->width;
    for (uint32_t i = 0; i < count; i++, reference_advance(&memory, 1, stored->size)) {
        Lane lane = value.lanes[i];
        if (stores) {
            lane = converts ? conversion_resize_float(lane, scalar, stored->width) : lane;
            memory_store(machine, memory, (Datum){stored, &lane});
        } else {
            memory_load(machine, memory, (Datum){stored, &lane});
            value.lanes[i] = converts ? conversion_resize_float(lane, stored, scalar->width) : lane;
        }
    }
}

bool execute_transfer_function(Machine *machine, SetKind set) {
    uint64_t instruction = EXTENDED(set, machine->opcode);
    switch (instruction) {
    case GLSL(Modf):
    case GLSL(ModfStruct):
    case OPENCL(Modf):
        split(machine, split_whole);
        break;
    case GLSL(Frexp):
    case GLSL(FrexpStruct):
    case OPENCL(Frexp):
        split(machine, split_exponent);
        break;
    case OPENCL(Fract):
        split(machine, split_floor);
        break;
    case OPENCL(Sincos):
        split(machine, split_sine);
        break;
    case GLSL(Ldexp):
    case OPENCL(Ldexp):
        scale(machine);
        break;
    case GLSL(PackSnorm4x8)... GLSL(PackUnorm2x16):
        pack_normalized(machine, instruction <= GLSL(PackUnorm4x8) ? 8 : 16,
                        instruction == GLSL(PackSnorm4x8) || instruction == GLSL(PackSnorm2x16));
        break;
    case GLSL(UnpackSnorm2x16):
    case GLSL(UnpackUnorm2x16):
    case GLSL(UnpackSnorm4x8):
    case GLSL(UnpackUnorm4x8):
        unpack_normalized(machine, instruction >= GLSL(UnpackSnorm4x8) ? 8 : 16,
                          instruction == GLSL(UnpackSnorm4x8) ||
                              instruction == GLSL(UnpackSnorm2x16));
        break;
    case GLSL(PackHalf2x16):
        pack_halves(machine);
        break;
    case GLSL(UnpackHalf2x16):
        unpack_halves(machine);
        break;
    case GLSL(PackDouble2x32):
    case GLSL(UnpackDouble2x32):
        conversion_reinterpret(machine, machine_result(machine), machine_argument(machine, 0));
        break;
    // They depend on neighbouring fragments.
    case GLSL(InterpolateAtCentroid)... GLSL(InterpolateAtOffset):
        datum_fill(machine_result(machine), INEXACT_LANE);
        break;
    case OPENCL(Select):
        select_lanes(machine);
        break;
    case OPENCL(Bitselect):
        select_bits(machine);
        break;
    case OPENCL(Shuffle):
    case OPENCL(Shuffle2):
        shuffle(machine, instruction == OPENCL(Shuffle) ? 1 : 2);
        break;
    case OPENCL(Vloadn):
    case OPENCL(Vload_half):
    case OPENCL(Vload_halfn):
    case OPENCL(Vloada_halfn):
        transfer_vector(machine, false, instruction == OPENCL(Vloada_halfn));
        break;
    case OPENCL(Vstoren):
    case OPENCL(Vstore_half)... OPENCL(Vstore_halfn_r):
    case OPENCL(Vstorea_halfn):
    case OPENCL(Vstorea_halfn_r):
        transfer_vector(machine, true, instruction >= OPENCL(Vstorea_halfn));
        break;
    case OPENCL(Prefetch):
        break;
    default:
        return false;
    }
    return true;
}
