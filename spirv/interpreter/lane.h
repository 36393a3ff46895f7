// One scalar of a running module, with what is known of it.
#pragma once

#include "spirv/interpreter/data_type.h"

typedef struct {
    uint64_t bits;   // zero-extended
    float magnitude; // these two bound the terms of a computed float: see real.h
    uint8_t fraction;
    uint8_t certainty;
} Lane;

// A value: as many lanes as its type has.
typedef struct {
    const DataType *type;
    Lane *lanes;
} Datum;

#define UNDEFINED_LANE ((Lane){.certainty = VALUE_UNDEFINED})
#define INEXACT_LANE ((Lane){.certainty = VALUE_INEXACT})

static inline uint64_t width_mask(uint32_t width) {
    return width >= 64 ? UINT64_MAX : (1ULL << width) - 1;
}

static inline uint64_t width_sign(uint32_t width) {
    return width_mask(width) ^ width_mask(width) >> 1;
}

static inline int64_t sign_extend(uint64_t bits, uint32_t width) {
    return (int64_t)(bits & width_sign(width) ? bits | ~width_mask(width) : bits);
}

static inline Certainty least_certain(Certainty left, Certainty right) {
    return left > right ? left : right;
}

// Of what is computed from the lane's bits, for which a zero's sign counts.
static inline Certainty lane_doubt(Lane lane) {
    return lane.certainty == VALUE_EITHER_ZERO ? VALUE_INEXACT : (Certainty)lane.certainty;
}

static inline Lane lane_doubted(Lane lane, Certainty doubt) {
    lane.certainty = (uint8_t)least_certain(lane.certainty, doubt);
    return lane;
}

static inline Lane lane_of_bits(uint64_t bits, uint32_t width, Certainty certainty) {
    return (Lane){.bits = bits & width_mask(width), .certainty = (uint8_t)certainty};
}

// Past the last lane it gives the first, so a scalar serves every lane of a vector.
static inline Lane datum_lane(Datum datum, size_t index) {
    return datum.lanes[index < datum.type->lane_count ? index : 0];
}

static inline int64_t datum_signed(Datum datum, size_t index) {
    return sign_extend(datum_lane(datum, index).bits, datum.type->width);
}

static inline void datum_fill(Datum datum, Lane lane) {
    for (uint32_t i = 0; i < datum.type->lane_count; i++)
        datum.lanes[i] = lane;
}

// As it leaves the type `scalar`: a float's zero has either sign, and what is neither zero nor
// normal is inexact.
Lane lane_settled(Lane lane, const DataType *scalar);
Number lane_number(Lane lane, const DataType *scalar);

uint64_t float_encode(double value, uint32_t width);
double float_decode(uint64_t bits, uint32_t width);

// One byte of memory. Zero has not been written.
typedef struct {
    float magnitude;
    uint8_t fraction;
    uint8_t byte;
    uint8_t size; // of the scalar that starts here, or 0
    uint8_t certainty : 2;
    uint8_t kind : 2; // a NumberKind
    bool is_written : 1;
    bool is_reference : 1;
} Cell;

// Both use as many cells as `scalar` has bytes.
void lane_to_cells(Lane lane, const DataType *scalar, Cell *cells);
Lane lane_from_cells(const Cell *cells, const DataType *scalar);
// The scalar of `size` bytes that these cells hold.
Number number_from_cells(const Cell *cells, uint32_t size);
