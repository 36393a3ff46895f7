#include "spirv/interpreter/lane.h"

#include <math.h>
#include <string.h>

enum { HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00, HALF_SIGN = 0x8000 };
enum { HALF_FRACTION_BITS = 10, HALF_BIAS = 15 };

static uint64_t half_encode(double value) {
    uint64_t sign = signbit(value) ? HALF_SIGN : 0;
    double size = fabs(value);
    if (isnan(value) || size >= 0x1p16)
        return sign | (isnan(value) ? HALF_NAN : HALF_INFINITY);
    int exponent = size < 0x1p-14 ? 1 - HALF_BIAS : ilogb(size);
    // The leading one adds itself to the exponent, as does a carry from rounding.
    uint64_t significand = (uint64_t)nearbyint(ldexp(size, HALF_FRACTION_BITS - exponent));
    return sign | (((uint64_t)(exponent + HALF_BIAS - 1) << HALF_FRACTION_BITS) + significand);
}

static double half_decode(uint64_t bits) {
    int exponent = (int)((bits & HALF_INFINITY) >> HALF_FRACTION_BITS);
    double fraction = ldexp((double)(bits & width_mask(HALF_FRACTION_BITS)), -HALF_FRACTION_BITS);
    double size = (bits & HALF_INFINITY) == HALF_INFINITY ? (fraction != 0 ? NAN : INFINITY)
                  : exponent ? ldexp(1 + fraction, exponent - HALF_BIAS)
                             : ldexp(fraction, 1 - HALF_BIAS);
    return bits & HALF_SIGN ? -size : size;
}

uint64_t float_encode(double value, uint32_t width) {
    uint64_t bits = 0;
    if (width == 64)
        memcpy(&bits, &value, sizeof value);
    else if (width == 32)
        memcpy(&bits, &(float){(float)value}, sizeof(float));
    else
        bits = half_encode(value);
    return bits;
}

double float_decode(uint64_t bits, uint32_t width) {
    double wide;
    float narrow;
    memcpy(&wide, &bits, sizeof wide);
    memcpy(&narrow, &bits, sizeof narrow);
    return width == 64 ? wide : width == 32 ? narrow : half_decode(bits);
}

Lane lane_settled(Lane lane, const DataType *scalar) {
    if (scalar->kind != DATA_FLOAT)
        return lane;
    uint32_t fraction_bits = scalar->width == 64 ? 52 : scalar->width == 32 ? 23 : 10;
    uint64_t size_mask = width_mask(scalar->width - 1);
    uint64_t exponent = (lane.bits & size_mask) >> fraction_bits;
    if ((lane.bits & size_mask) == 0)
        return lane_doubted(lane, VALUE_EITHER_ZERO);
    bool is_normal = exponent != 0 && exponent != size_mask >> fraction_bits;
    return is_normal ? lane : lane_doubted(lane, VALUE_INEXACT);
}

static bool is_reference_type(const DataType *scalar) {
    return scalar->kind == DATA_POINTER || scalar->kind == DATA_IMAGE;
}

Number lane_number(Lane lane, const DataType *scalar) {
    return (Number){lane.bits & width_mask(scalar->width), data_type_number_kind(scalar),
                    lane_settled(lane, scalar).certainty, scalar->width / 8};
}

void lane_to_cells(Lane lane, const DataType *scalar, Cell *cells) {
    lane = lane_settled(lane, scalar);
    uint32_t size = scalar->width / 8;
    Cell cell = {.magnitude = lane.magnitude,
                 .fraction = lane.fraction,
                 .certainty = lane.certainty == VALUE_EITHER_ZERO ? VALUE_EXACT : lane.certainty,
                 .kind = (uint8_t)data_type_number_kind(scalar),
                 .is_written = true,
                 .is_reference = is_reference_type(scalar) && lane.bits != 0};
    for (uint32_t i = 0; i < size; i++) {
        cells[i] = cell;
        cells[i].byte = (uint8_t)(lane.bits >> 8 * i);
    }
    cells[0].size = (uint8_t)size;
    cells[size - 1].certainty = lane.certainty;
}

static Lane join_cells(const Cell *cells, uint32_t size, bool wants_reference) {
    Lane lane = {.magnitude = cells->magnitude, .fraction = cells->fraction};
    bool is_reinterpreted = false;
    for (uint32_t i = 0; i < size; i++) {
        bool is_stray_sign = cells[i].certainty == VALUE_EITHER_ZERO && (i + 1 < size || lane.bits);
        lane = lane_doubted(lane, is_stray_sign ? VALUE_INEXACT : cells[i].certainty);
        lane.bits |= (uint64_t)cells[i].byte << 8 * i;
        is_reinterpreted |= cells[i].is_reference != wants_reference;
    }
    // No address is known as a number, but for null.
    bool is_null = wants_reference && lane.bits == 0;
    return is_reinterpreted && !is_null ? lane_doubted(lane, VALUE_INEXACT) : lane;
}

Lane lane_from_cells(const Cell *cells, const DataType *scalar) {
    return join_cells(cells, scalar->width / 8, is_reference_type(scalar));
}

Number number_from_cells(const Cell *cells, uint32_t size) {
    Lane lane = join_cells(cells, size, false);
    return (Number){lane.bits, size == cells->size ? cells->kind : NUMBER_UNSIGNED, lane.certainty,
                    size};
}
