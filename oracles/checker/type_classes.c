#include "oracles/checker/type_classes.h"

#include "oracles/checker/rules.h"
#include "spirv/types.h"

#define SCALAR(kind) (1U << SCALAR_##kind)
#define NUMBERS (SCALAR(INT) | SCALAR(FLOAT))

// A field that is 0 asks for nothing.
typedef struct {
    const char *noun;
    uint32_t opcode;
    unsigned scalars; // a set of ScalarKind
    uint32_t width;
    uint32_t lanes_min;
    uint32_t lanes_max;
    bool is_unsigned;
    char pointee;
    unsigned variants; // a set of storage classes, or of a pipe's access qualifiers
} TypeClass;

#define POINTER_IN(set) .opcode = SpvOpTypePointer, .variants = (set)
#define POINTER_TO(letter) .opcode = SpvOpTypePointer, .pointee = (letter)
#define STORAGE(name) (1U << SpvStorageClass##name)
#define ACCESS(name) (1U << SpvAccessQualifier##name)

static const TypeClass classes[] = {
    ['b'] = {"a Boolean scalar", .scalars = SCALAR(BOOL), .lanes_max = 1},
    ['n'] = {"an integer scalar", .scalars = SCALAR(INT), .lanes_max = 1},
    ['i'] = {"a 32-bit integer scalar", .scalars = SCALAR(INT), .width = 32, .lanes_max = 1},
    ['u'] = {"an unsigned 32-bit integer scalar", .scalars = SCALAR(INT), .width = 32,
             .lanes_max = 1, .is_unsigned = true},
    ['y'] = {"an 8-bit integer scalar", .scalars = SCALAR(INT), .width = 8, .lanes_max = 1},
    ['B'] = {"a scalar or vector of Boolean type", .scalars = SCALAR(BOOL)},
    ['I'] = {"a scalar or vector of integer type", .scalars = SCALAR(INT)},
    ['U'] = {"a scalar or vector of unsigned integer type", .scalars = SCALAR(INT),
             .is_unsigned = true},
    ['J'] = {"a scalar or vector of 32-bit integers", .scalars = SCALAR(INT), .width = 32},
    ['K'] = {"a scalar or vector of unsigned 32-bit integers", .scalars = SCALAR(INT), .width = 32,
             .is_unsigned = true},
    ['F'] = {"a scalar or vector of floating-point type", .scalars = SCALAR(FLOAT)},
    ['N'] = {"a scalar or vector of numerical type", .scalars = NUMBERS},
    ['A'] = {"a scalar or vector of numerical or Boolean type", .scalars = NUMBERS | SCALAR(BOOL)},
    ['C'] = {"a scalar or vector of integer or Boolean type",
             .scalars = SCALAR(INT) | SCALAR(BOOL)},
    ['3'] = {"an integer scalar, or a vector of 2 or 3", .scalars = SCALAR(INT), .lanes_max = 3},
    ['4'] = {"a vector of four 32-bit integers", .scalars = SCALAR(INT), .width = 32,
             .lanes_min = 4, .lanes_max = 4},
    ['s'] = {"an OpTypeStruct", .opcode = SpvOpTypeStruct},
    ['m'] = {"an OpTypeImage", .opcode = SpvOpTypeImage},
    ['a'] = {"an OpTypeSampler", .opcode = SpvOpTypeSampler},
    ['e'] = {"an OpTypeEvent", .opcode = SpvOpTypeEvent},
    ['d'] = {"an OpTypeDeviceEvent", .opcode = SpvOpTypeDeviceEvent},
    ['q'] = {"an OpTypeQueue", .opcode = SpvOpTypeQueue},
    ['r'] = {"an OpTypeReserveId", .opcode = SpvOpTypeReserveId},
    ['o'] = {"an OpTypePipeStorage", .opcode = SpvOpTypePipeStorage},
    ['p'] = {"an OpTypePipe", .opcode = SpvOpTypePipe},
    ['R'] = {"a ReadOnly pipe", .opcode = SpvOpTypePipe, .variants = ACCESS(ReadOnly)},
    ['W'] = {"a WriteOnly pipe", .opcode = SpvOpTypePipe, .variants = ACCESS(WriteOnly)},
    ['Q'] = {"a ReadOnly or WriteOnly pipe", .opcode = SpvOpTypePipe,
             .variants = ACCESS(ReadOnly) | ACCESS(WriteOnly)},
    ['P'] = {"a pointer", .opcode = SpvOpTypePointer},
    ['f'] = {"a pointer into the Function storage class", POINTER_IN(STORAGE(Function))},
    ['g'] = {"a pointer into the Generic storage class", POINTER_IN(STORAGE(Generic))},
    ['w'] = {"a pointer to numbers in Workgroup or CrossWorkgroup storage",
             POINTER_IN(STORAGE(Workgroup) | STORAGE(CrossWorkgroup)), .pointee = 'N'},
    ['c'] = {"a pointer into the CrossWorkgroup storage class",
             POINTER_IN(STORAGE(CrossWorkgroup))},
    ['E'] = {"a pointer to an OpTypeEvent", POINTER_TO('e')},
    ['D'] = {"a pointer to an OpTypeDeviceEvent", POINTER_TO('d')},
    ['Y'] = {"a pointer to an 8-bit integer", POINTER_TO('y')},
};

const char *type_class_noun(char letter) {
    return classes[(unsigned char)letter].noun;
}

static bool has_shape(const TypeClass *wanted, Shape shape) {
    return (wanted->scalars >> shape.scalar & 1) &&
           (!wanted->width || shape.width == wanted->width) && shape.lanes >= wanted->lanes_min &&
           (!wanted->lanes_max || shape.lanes <= wanted->lanes_max) &&
           !(wanted->is_unsigned && shape.is_signed);
}

bool type_class_holds(char letter, const Module *module, Id type) {
    const TypeClass *wanted = &classes[(unsigned char)letter];
    if (wanted->scalars)
        return has_shape(wanted, type_shape(module, type));
    const Instruction *definition = module_definition(module, type);
    uint32_t variant = instruction_operand(definition, 1);
    if (!instruction_is(definition, wanted->opcode) ||
        (wanted->variants && (variant >= 32 || !(wanted->variants >> variant & 1))))
        return false;
    Id pointee = type_pointee(module, type);
    return !wanted->pointee || !type_is_core(module, pointee) ||
           type_class_holds(wanted->pointee, module, pointee);
}
