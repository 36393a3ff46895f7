#include "mutators/llvm/builtins/words.h"

#include "base/memory.h"
#include "mutators/ir/choices.h"
#include "mutators/llvm/address_spaces.h"
#include "mutators/llvm/builtins/handles.h"
#include "mutators/llvm/builtins/operands.h"

#include <ctype.h>
#include <string.h>

enum {
    WRITABLE_SPACES =
        SPACE_BIT(FUNCTION) | SPACE_BIT(GLOBAL) | SPACE_BIT(LOCAL) | SPACE_BIT(GENERIC),
    LANES_MAX = 16,
};

static const struct {
    const char *name;
    const char *mangled;
    LLVMTypeKind kind;
    unsigned bits;
} scalars[SCALAR_COUNT] = {
    {"char", "c", LLVMIntegerTypeKind, 8},   {"uchar", "h", LLVMIntegerTypeKind, 8},
    {"short", "s", LLVMIntegerTypeKind, 16}, {"ushort", "t", LLVMIntegerTypeKind, 16},
    {"int", "i", LLVMIntegerTypeKind, 32},   {"uint", "j", LLVMIntegerTypeKind, 32},
    {"long", "l", LLVMIntegerTypeKind, 64},  {"ulong", "m", LLVMIntegerTypeKind, 64},
    {"half", "Dh", LLVMHalfTypeKind, 16},    {"float", "f", LLVMFloatTypeKind, 32},
    {"double", "d", LLVMDoubleTypeKind, 64}, {"bfloat", "DF16b", LLVMBFloatTypeKind, 16},
    {"bool", "b", LLVMIntegerTypeKind, 1},   {"void", "v", LLVMVoidTypeKind, 0},
};

static const struct {
    const char *name;
    Base base;
    unsigned scalars;
    unsigned variable;
} bases[] = {
    {"T", BASE_VARIABLE, ~0U, 0},
    {"F", BASE_VARIABLE, FLOATS | TYPE_BFLOAT, 0},
    {"I", BASE_VARIABLE, INTEGERS, 0},
    {"X", BASE_VARIABLE, ~0U, 1},
    {"G", BASE_VARIABLE, FLOATS, 1},
    {"J", BASE_VARIABLE, INTEGERS, 1},
    {"S", BASE_SIGNED, ~0U, 0},
    {"U", BASE_UNSIGNED, ~0U, 0},
    {"W", BASE_WIDE, INTEGERS & ~LONGS, 0},
    {"size", BASE_SIZE, ~0U, 0},
    {"pair", BASE_PAIR, ~0U, 0},
    {"ndrange", BASE_NDRANGE, ~0U, 0},
};

const char *scalar_name(Scalar scalar) {
    return scalars[scalar].name;
}

unsigned mark_attribute(Mark mark) {
    const char *name = mark == MARK_SRET ? "sret" : "byval";
    return mark == MARK_SRET || mark == MARK_BYVAL
               ? LLVMGetEnumAttributeKindForName(name, strlen(name))
               : 0;
}

static bool consume(Bytes *text, const char *prefix) {
    if (!bytes_start_with(*text, prefix))
        return false;
    *text = (Bytes){text->data + strlen(prefix), text->size - strlen(prefix)};
    return true;
}

static void parse_base(Bytes *text, Word *word) {
    for (unsigned scalar = 0; scalar < SCALAR_COUNT; scalar++)
        if (consume(text, scalars[scalar].name)) {
            word->scalars = 1U << scalar;
            return;
        }
    for (size_t index = 0; index < COUNT_OF(bases); index++)
        if (consume(text, bases[index].name)) {
            word->base = bases[index].base;
            word->scalars = bases[index].scalars;
            word->variable = bases[index].variable;
            return;
        }
}

Word word_parse(Bytes text) {
    static const char *const marks[] = {"", "sret:", "byval:", "atomic:", "const:"};
    Word word = {.operand = operand_named(text)};
    if (word.operand)
        text = bytes_of_text(word.operand->type);
    for (Mark mark = MARK_SRET; mark < COUNT_OF(marks); mark++)
        if (consume(&text, marks[mark]))
            word.mark = mark;
    const uint8_t *star = memchr(text.data, '*', text.size);
    if (star) {
        for (const uint8_t *digit = star + 1; digit < text.data + text.size; digit++)
            word.spaces |= 1U << (*digit - '0');
        word.spaces = word.spaces ? word.spaces : WRITABLE_SPACES;
        text.size = (size_t)(star - text.data);
    }
    if ((word.handle = handle_named(text))) {
        word.base = BASE_HANDLE;
        return word;
    }
    parse_base(&text, &word);
    for (size_t index = 0; index < text.size; index++)
        if (isdigit(text.data[index]))
            word.lanes = word.lanes * 10 + (unsigned)(text.data[index] - '0');
        else
            word.shape = (char)text.data[index];
    return word;
}

static unsigned scalars_of_width(unsigned bits) {
    unsigned set = 0;
    for (unsigned scalar = 0; scalar < SCALAR_COUNT; scalar++)
        set |= (unsigned)(scalars[scalar].bits == bits) << scalar;
    return set;
}

// LLVM's integers have no sign, so each stands for two.
static unsigned scalars_of_type(LLVMTypeRef type) {
    unsigned set = 0;
    for (unsigned scalar = 0; scalar < SCALAR_COUNT; scalar++)
        set |= (unsigned)(scalars[scalar].kind == LLVMGetTypeKind(type)) << scalar;
    return set & scalars_of_width(type_bits(type));
}

static bool lanes_fit(const Word *word, unsigned lanes, Freedom *freedom) {
    if (!word->shape || lanes > LANES_MAX)
        return lanes == word->lanes;
    if (strchr("cd", word->shape))
        return LANES(lanes) & POINTS;
    return freedom->lanes[word->shape == 'm'] &= LANES(lanes);
}

static bool scalar_fits(const Word *word, LLVMTypeRef type, unsigned size_bits, Freedom *freedom) {
    unsigned set = scalars_of_type(type), bits = type_bits(type);
    switch (word->base) {
    case BASE_SIZE:
        return (set & WORDS) && (!size_bits || bits == size_bits);
    case BASE_VARIABLE:
        return freedom->scalars[word->variable] &= set;
    case BASE_SIGNED:
    case BASE_UNSIGNED:
    case BASE_WIDE:
        return (set & INTEGERS) &&
               (freedom->scalars[0] &= scalars_of_width(word->base == BASE_WIDE ? bits / 2 : bits));
    default:
        return set & word->scalars;
    }
}

// Producers spell handles and structs in many ways, and cast any pointer to one to char.
bool word_fits(const Word *word, LLVMTypeRef type, unsigned size_bits, Freedom *freedom) {
    if (word->spaces) {
        if (LLVMGetTypeKind(type) != LLVMPointerTypeKind ||
            !space_is_in(space_as_opencl(LLVMGetPointerAddressSpace(type)), word->spaces))
            return false;
        if (!(type = type_pointee(type)) || word->base >= BASE_PAIR || word->scalars == TYPE_CHAR)
            return true;
    }
    if (word->base == BASE_HANDLE)
        return !type_is_float(type) && !type_lanes(type);
    return lanes_fit(word, type_lanes(type), freedom) &&
           scalar_fits(word, type_scalar(type), size_bits, freedom);
}

static LLVMTypeRef scalar_type(const IrEdit *edit, Scalar scalar) {
    switch (scalar) {
    case SCALAR_HALF:
        return LLVMHalfTypeInContext(edit->context);
    case SCALAR_FLOAT:
        return LLVMFloatTypeInContext(edit->context);
    case SCALAR_DOUBLE:
        return LLVMDoubleTypeInContext(edit->context);
    case SCALAR_BFLOAT:
        return LLVMBFloatTypeInContext(edit->context);
    case SCALAR_VOID:
        return LLVMVoidTypeInContext(edit->context);
    default:
        return type_integer(edit, scalars[scalar].bits);
    }
}

Binding binding_draw(IrEdit *edit, Freedom freedom, unsigned images) {
    Random *random = edit->random;
    Binding binding = {.image = choose_bit(random, images ? images : IMAGES_2D)};
    for (size_t index = 0; index < 2; index++) {
        binding.scalars[index] = choose_bit(random, freedom.scalars[index]);
        binding.types[index] = scalar_type(edit, binding.scalars[index]);
        unsigned lanes = freedom.lanes[index] & (edit_is_shader(edit) ? POINTS : ANY_LANES);
        bool is_scalar = (lanes & LANES_SCALAR) && random_one_in(random, 2);
        binding.lanes[index] = is_scalar ? 0 : choose_bit(random, lanes);
    }
    return binding;
}

static Scalar bound_scalar(IrEdit *edit, const Word *word, const Binding *binding) {
    Scalar own = binding->scalars[word->variable];
    unsigned as_wide = scalars_of_width(scalars[own].bits);
    switch (word->base) {
    case BASE_SCALAR:
        return choose_bit(edit->random, word->scalars);
    case BASE_SIZE:
        return edit->triple.size_bits == 32 ? SCALAR_UINT : SCALAR_ULONG;
    case BASE_SIGNED:
        return choose_bit(edit->random, as_wide & SIGNED);
    case BASE_UNSIGNED:
        return choose_bit(edit->random, as_wide & UNSIGNED);
    case BASE_WIDE:
        return own + (SCALAR_SHORT - SCALAR_CHAR);
    default:
        return own;
    }
}

static unsigned bound_lanes(const Word *word, const Binding *binding) {
    if (word->shape == 'c' || word->shape == 'd')
        return image_lanes(binding->image, word->shape == 'd');
    return word->shape ? binding->lanes[word->shape == 'm'] : word->lanes;
}

static LLVMTypeRef number_type(IrEdit *edit, const Word *word, const Binding *binding,
                               Buffer *mangled) {
    Scalar scalar = bound_scalar(edit, word, binding);
    unsigned lanes = bound_lanes(word, binding);
    if (lanes)
        buffer_printf(mangled, "Dv%u_", lanes);
    bool has_own_name = word->operand && word->operand->mangled;
    buffer_append_text(mangled, has_own_name ? word->operand->mangled : scalars[scalar].mangled);
    return type_with_lanes(word->base == BASE_VARIABLE ? binding->types[word->variable]
                                                       : scalar_type(edit, scalar),
                           lanes);
}

// As SPIR 2.0 lays it out: the number of dimensions, an offset and two sizes.
static LLVMTypeRef ndrange_type(IrEdit *edit) {
    static const char name[] = "struct.ndrange_t";
    LLVMTypeRef type = LLVMGetTypeByName2(edit->context, name);
    if (type)
        return type;
    type = LLVMStructCreateNamed(edit->context, name);
    LLVMTypeRef sizes = LLVMArrayType(type_size(edit), 3);
    LLVMStructSetBody(type, (LLVMTypeRef[]){type_integer(edit, 32), sizes, sizes, sizes}, 4, false);
    return type;
}

static LLVMTypeRef base_type(IrEdit *edit, const Word *word, const Binding *binding,
                             Buffer *mangled) {
    LLVMTypeRef half = type_with_lanes(binding->types[0], binding->lanes[0]);
    switch (word->base) {
    case BASE_PAIR:
        return LLVMStructTypeInContext(edit->context, (LLVMTypeRef[]){half, half}, 2, false);
    case BASE_NDRANGE:
        return ndrange_type(edit);
    case BASE_HANDLE:
        return handle_type(edit, word->handle, binding, mangled);
    default:
        return number_type(edit, word, binding, mangled);
    }
}

void mangle_pointer(unsigned space, Buffer *mangled) {
    buffer_append_text(mangled, "P");
    if (space != SPACE_FUNCTION)
        buffer_printf(mangled, "U3AS%u", space);
}

// Repeated types are spelled out. That is longer than a compiler's name, and demangles the same.
BoundWord word_bind(IrEdit *edit, const Word *word, const Binding *binding, Buffer *mangled) {
    unsigned space = choose_bit(edit->random, word->spaces);
    if (word->spaces)
        mangle_pointer(space, mangled);
    if (word->mark == MARK_ATOMIC)
        buffer_append_text(mangled, "VU7_Atomic");
    LLVMTypeRef base = base_type(edit, word, binding, mangled);
    return (BoundWord){base && word->spaces ? LLVMPointerType(base, space) : base, base};
}
