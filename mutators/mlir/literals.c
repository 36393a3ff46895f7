#include "mutators/mlir/literals.h"

#include "mutators/ir/choices.h"

#include <inttypes.h>
#include <mlir-c/BuiltinTypes.h>

MlirType scalar_of(MlirType type) {
    return mlirTypeIsAVector(type) ? mlirShapedTypeGetElementType(type) : type;
}

bool has_literals(MlirType type) {
    MlirType scalar = scalar_of(type);
    return mlirTypeIsAInteger(scalar) || mlirTypeIsAIndex(scalar) || mlirTypeIsAFloat(scalar);
}

static void write_scalar(Random *random, MlirType type, Buffer *text) {
    if (mlirTypeIsAFloat(type)) {
        choose_part(random, bytes_of_text("0.0 -0.0 1.0 -1.5 2.5 1.0e30"), ' ', text);
        return;
    }
    bool is_integer = mlirTypeIsAInteger(type);
    unsigned width = is_integer ? mlirIntegerTypeGetWidth(type) : 64;
    unsigned spare = width > 0 && width < 64 ? 64 - width : 0;
    uint64_t high = (uint64_t)choose_integer(random) << spare;
    if (width == 1 || (is_integer && mlirIntegerTypeIsUnsigned(type)))
        buffer_printf(text, "%" PRIu64, high >> spare);
    else
        buffer_printf(text, "%" PRId64, (int64_t)high >> spare);
}

void literal_write(Random *random, MlirType type, Buffer *text) {
    if (!mlirTypeIsAVector(type)) {
        write_scalar(random, type, text);
        return;
    }
    bool is_list = mlirShapedTypeGetRank(type) == 1 && !mlirVectorTypeIsScalable(type) &&
                   random_one_in(random, 2);
    buffer_append_text(text, is_list ? "dense<[" : "dense<");
    for (int64_t lanes = is_list ? mlirShapedTypeGetDimSize(type, 0) : 1; lanes > 0; lanes--) {
        write_scalar(random, scalar_of(type), text);
        buffer_append_text(text, lanes > 1 ? ", " : "");
    }
    buffer_append_text(text, is_list ? "]>" : ">");
}
