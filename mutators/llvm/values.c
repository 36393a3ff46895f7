#include "mutators/llvm/values.h"

#include "mutators/ir/choices.h"
#include "mutators/llvm/address_spaces.h"
#include "mutators/llvm/blocks.h"
#include "mutators/llvm/signatures.h"

#include <math.h>
#include <string.h>

enum { DOMINATORS_MAX = 8, CONSTANT_MEMBERS_MAX = 32 };

static void add_results(Values *values, LLVMBasicBlockRef block, LLVMValueRef end) {
    for (LLVMValueRef each = LLVMGetFirstInstruction(block); each && each != end;
         each = LLVMGetNextInstruction(each))
        if (LLVMTypeIsSized(LLVMTypeOf(each)) && !LLVMIsATerminatorInst(each))
            values_add(values, each);
}

// The entry and a chain of sole predecessors are most of a block's dominators, at little cost.
static Values *dominating_values(IrEdit *edit) {
    Values *values = edit_list(edit);
    LLVMValueRef function = edit_function(edit);
    for (LLVMValueRef each = LLVMGetFirstParam(function); each; each = LLVMGetNextParam(each))
        if (LLVMTypeIsSized(LLVMTypeOf(each)))
            values_add(values, each);
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
    LLVMBasicBlockRef block = LLVMGetInstructionParent(edit->point);
    add_results(values, block, edit->point);
    for (unsigned depth = 0; block != entry; depth++) {
        block = depth < DOMINATORS_MAX ? sole_predecessor(edit, block) : NULL;
        if (!block)
            block = entry;
        add_results(values, block, NULL);
    }
    return values;
}

static bool spells_handle(LLVMTypeRef type) {
    LLVMTypeRef pointee = type_pointee(type);
    return type_is_handle(type) || (pointee && LLVMGetTypeKind(pointee) == LLVMStructTypeKind &&
                                    LLVMIsOpaqueStruct(pointee));
}

bool is_handle(LLVMValueRef value) {
    if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMPointerTypeKind || LLVMIsAConstant(value) ||
        type_pointee(LLVMTypeOf(value)))
        return spells_handle(LLVMTypeOf(value));
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        for (unsigned index = 0; is_call(user) && index < LLVMGetNumArgOperands(user); index++)
            if (LLVMGetOperand(user, index) == value && is_handle_argument(user, index))
                return true;
    }
    return false;
}

Values *available_values(IrEdit *edit) {
    Values *values = dominating_values(edit);
    size_t count = values->count;
    values->count = 0;
    for (size_t index = 0; index < count; index++)
        if (!is_handle(values->items[index]))
            values->items[values->count++] = values->items[index];
    return values;
}

Values *available_of_type(IrEdit *edit, LLVMTypeRef type) {
    Values *available = spells_handle(type) ? dominating_values(edit) : available_values(edit);
    Values *fitting = edit_list(edit);
    for (size_t index = 0; index < available->count; index++)
        if (LLVMTypeOf(available->items[index]) == type)
            values_add(fitting, available->items[index]);
    return fitting;
}

LLVMValueRef plain_constant(LLVMTypeRef type) {
    bool has_zero = type_bits(type) > 0 || type_is_pointer(type) ||
                    (type_member_count(type) > 0 && LLVMTypeIsSized(type));
    return has_zero ? LLVMConstNull(type) : LLVMGetUndef(type);
}

static LLVMValueRef composite_constant(IrEdit *edit, LLVMTypeRef type, unsigned count) {
    LLVMValueRef members[CONSTANT_MEMBERS_MAX];
    bool splat = type_lanes(type) && random_one_in(edit->random, 2);
    for (unsigned index = 0; index < count; index++)
        members[index] =
            splat && index > 0 ? members[0] : random_constant(edit, type_member(type, index));
    if (type_lanes(type))
        return LLVMConstVector(members, count);
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return LLVMConstArray(LLVMGetElementType(type), members, count);
    return LLVMConstNamedStruct(type, members, count);
}

// The address of something in the module, as a constant expression of an integer or pointer type.
static LLVMValueRef address_constant(IrEdit *edit, LLVMTypeRef type) {
    LLVMValueRef global = edit_pick(edit, edit_globals(edit), is_addressable);
    if (!global || edit_is_shader(edit) ||
        (type_is_pointer(type) &&
         !space_casts_to(LLVMGetPointerAddressSpace(LLVMTypeOf(global)),
                         LLVMGetPointerAddressSpace(type), edit->triple.flavour)))
        return LLVMConstNull(type);
    return type_is_integer(type) ? LLVMConstPtrToInt(global, type)
                                 : LLVMConstPointerCast(global, type);
}

LLVMValueRef random_constant(IrEdit *edit, LLVMTypeRef type) {
    static const double reals[] = {0.0, -0.0, 1.0, -1.0, 0.5, 3.25, 1e-40, 1e30, INFINITY, NAN};
    Random *random = edit->random;
    if (random_one_in(random, 16))
        return random_one_in(random, 2) ? LLVMGetUndef(type) : LLVMGetPoison(type);
    unsigned count = type_lanes(type) ? type_lanes(type) : type_member_count(type);
    if (count > CONSTANT_MEMBERS_MAX || random_one_in(random, 8))
        return plain_constant(type);
    if (count > 0)
        return composite_constant(edit, type, count);
    if (type_is_float(type))
        return LLVMConstReal(type, RANDOM_ITEM(random, reals));
    if (type_is_pointer(type) || (type_is_integer(type) && random_one_in(random, 24)))
        return address_constant(edit, type);
    if (!type_is_integer(type))
        return plain_constant(type);
    uint64_t bits = edit->tokens->number_count && random_one_in(random, 6)
                        ? tokens_number(edit->tokens, random)
                        : (uint64_t)choose_integer(random);
    unsigned width = LLVMGetIntTypeWidth(type);
    return width < 64 ? LLVMConstInt(type, bits & ((1ULL << width) - 1), false)
                      : LLVMConstInt(type, bits, true);
}

LLVMValueRef new_local(IrEdit *edit, LLVMTypeRef type) {
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(edit_function(edit));
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(edit->context);
    LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
    LLVMValueRef local = LLVMBuildAlloca(builder, type, "");
    LLVMDisposeBuilder(builder);
    return local;
}

LLVMValueRef new_global(IrEdit *edit, LLVMTypeRef type, unsigned address_space) {
    LLVMValueRef initializer =
        address_space == SPACE_LOCAL ? LLVMGetUndef(type) : random_constant(edit, type);
    LLVMValueRef global = LLVMAddGlobalInAddressSpace(edit->module, type, "g", address_space);
    if (!random_one_in(edit->random, 5))
        LLVMSetInitializer(global, initializer);
    return global;
}

// NULL if no one cast does it.
static LLVMValueRef cast_value(IrEdit *edit, LLVMValueRef value, LLVMTypeRef type) {
    LLVMBuilderRef builder = edit->builder;
    LLVMTypeRef from = LLVMTypeOf(value);
    bool is_signed = random_one_in(edit->random, 2);
    bool same_shape = type_lanes(from) == type_lanes(type);
    if (type_bits(from) > 0 && type_bits(from) == type_bits(type) &&
        (!same_shape || random_one_in(edit->random, 2) ||
         type_is_float(from) == type_is_float(type)))
        return LLVMBuildBitCast(builder, value, type, "");
    if (!same_shape)
        return NULL;
    if (type_is_integer(from) && type_is_integer(type))
        return LLVMBuildIntCast2(builder, value, type, is_signed, "");
    if (type_is_integer(from) && type_is_float(type))
        return LLVMBuildCast(builder, is_signed ? LLVMSIToFP : LLVMUIToFP, value, type, "");
    if (type_is_float(from) && type_is_integer(type))
        return LLVMBuildCast(builder, is_signed ? LLVMFPToSI : LLVMFPToUI, value, type, "");
    if (type_is_float(from) && type_is_float(type))
        return LLVMBuildFPCast(builder, value, type, "");
    if (type_is_integer(from) && type_is_pointer(type))
        return LLVMBuildIntToPtr(builder, value, type, "");
    if (type_is_pointer(from) && (type_is_pointer(type) || type_is_integer(type)))
        return LLVMBuildPointerCast(builder, value, type, "");
    return NULL;
}

LLVMValueRef convert_value(IrEdit *edit, LLVMValueRef value, LLVMTypeRef type) {
    if (LLVMTypeOf(value) == type)
        return value;
    LLVMValueRef cast = cast_value(edit, value, type);
    return cast ? cast : variable_of_type(edit, type);
}

static bool is_number(LLVMValueRef value) {
    return type_bits(LLVMTypeOf(value)) > 0;
}

LLVMValueRef variable_of_type(IrEdit *edit, LLVMTypeRef type) {
    if (!LLVMTypeIsSized(type))
        return LLVMGetUndef(type);
    Values *fitting = available_of_type(edit, type);
    if (fitting->count > 0 && !random_one_in(edit->random, 10))
        return edit_pick(edit, fitting, NULL);

    LLVMValueRef number =
        type_bits(type) > 0 ? edit_pick(edit, available_values(edit), is_number) : NULL;
    LLVMValueRef cast = number ? cast_value(edit, number, type) : NULL;
    return cast ? cast : LLVMBuildLoad2(edit->builder, type, new_local(edit, type), "");
}

LLVMValueRef value_of_type(IrEdit *edit, LLVMTypeRef type) {
    return LLVMTypeIsSized(type) && random_one_in(edit->random, 3) ? random_constant(edit, type)
                                                                   : variable_of_type(edit, type);
}

LLVMTypeRef variable_type(LLVMValueRef pointer) {
    if (LLVMIsAAllocaInst(pointer))
        return LLVMGetAllocatedType(pointer);
    return LLVMIsAGlobalValue(pointer) ? LLVMGlobalGetValueType(pointer) : NULL;
}

// NULL if the pointer does not say.
static LLVMTypeRef known_pointee(const IrEdit *edit, LLVMValueRef pointer) {
    return edit->typed_pointers ? LLVMGetElementType(LLVMTypeOf(pointer)) : variable_type(pointer);
}

static bool is_data_pointer(LLVMValueRef value) {
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind && !LLVMIsAFunction(value) &&
           (!LLVMIsAGlobalValue(value) || is_addressable(value));
}

LLVMValueRef random_pointer(IrEdit *edit, LLVMTypeRef *pointee) {
    Random *random = edit->random;
    Values *candidates = random_one_in(random, 5) ? edit_globals(edit) : available_values(edit);
    LLVMValueRef pointer = edit_pick(edit, candidates, is_data_pointer);
    if (pointer && !random_one_in(random, 4)) {
        *pointee = known_pointee(edit, pointer);
        if (*pointee && LLVMTypeIsSized(*pointee) && !random_one_in(random, 6))
            return pointer;
        *pointee = random_type(edit);
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
        return LLVMBuildPointerCast(edit->builder, pointer, LLVMPointerType(*pointee, space), "");
    }
    *pointee = random_one_in(random, 2) ? random_aggregate_type(edit) : random_type(edit);
    if (random_percent(random, 60))
        return new_global(edit, *pointee, random_space_for_global(edit));
    unsigned space =
        random_one_in(random, 2) ? SPACE_FUNCTION : random_cast_space(edit, SPACE_FUNCTION);
    return LLVMBuildPointerCast(edit->builder, new_local(edit, *pointee),
                                LLVMPointerType(*pointee, space), "");
}

bool operand_is_free(LLVMValueRef instruction, unsigned index) {
    LLVMValueRef operand = LLVMGetOperand(instruction, index);
    if (!is_ordinary_instruction(instruction) || LLVMIsAAllocaInst(instruction) ||
        !LLVMTypeIsSized(LLVMTypeOf(operand)) || is_handle(operand))
        return false;
    if (LLVMIsASwitchInst(instruction))
        return index == 0;
    // Struct indexes and some operands of intrinsics must be constants.
    if (LLVMIsAGetElementPtrInst(instruction))
        return index < 2 || !LLVMIsAConstant(operand);
    if (is_call(instruction))
        return index < LLVMGetNumArgOperands(instruction) &&
               !(LLVMIsAIntrinsicInst(instruction) && LLVMIsAConstant(operand));
    return true;
}

bool use_value(IrEdit *edit, LLVMValueRef value) {
    if (!LLVMTypeIsSized(LLVMTypeOf(value)))
        return true;
    LLVMValueRef user = NULL;
    unsigned user_index = 0;
    size_t seen = 0;
    for (LLVMValueRef each = edit->point; each; each = LLVMGetNextInstruction(each))
        for (unsigned index = 0; index < (unsigned)LLVMGetNumOperands(each); index++)
            if (LLVMTypeOf(LLVMGetOperand(each, index)) == LLVMTypeOf(value) &&
                operand_is_free(each, index) && random_one_in(edit->random, ++seen)) {
                user = each;
                user_index = index;
            }
    if (user && !random_one_in(edit->random, 3))
        LLVMSetOperand(user, user_index, value);
    else
        LLVMBuildStore(edit->builder, value, new_local(edit, LLVMTypeOf(value)));
    return true;
}

// A named struct is printed with its body.
static size_t spell_type(LLVMTypeRef type, Buffer *text) {
    char *printed = LLVMPrintTypeToString(type);
    const char *body = strstr(printed, " = type ");
    size_t length = body ? (size_t)(body - printed) : strlen(printed);
    if (text)
        buffer_append(text, printed, length);
    LLVMDisposeMessage(printed);
    return length;
}

void value_spell(LLVMValueRef value, Buffer *text) {
    if (!value)
        return;
    if (LLVMIsAConstant(value) && !LLVMIsAGlobalValue(value)) {
        char *printed = LLVMPrintValueToString(value);
        buffer_append_text(text, printed + spell_type(LLVMTypeOf(value), NULL));
        LLVMDisposeMessage(printed);
        return;
    }
    size_t length = 0;
    LLVMGetValueName2(value, &length);
    if (length == 0)
        rename_value(value, "v");
    buffer_printf(text, "%c\"%s\"", LLVMIsAGlobalValue(value) ? '@' : '%',
                  LLVMGetValueName2(value, &length));
}

void value_spell_with_type(LLVMValueRef value, Buffer *text) {
    spell_type(LLVMTypeOf(value), text);
    buffer_append_text(text, " ");
    value_spell(value, text);
}
