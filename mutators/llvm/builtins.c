// Calls of OpenCL builtins, SPIR-V builtins and LLVM intrinsics, with the signatures they expect.
#include "mutators/ir/choices.h"
#include "mutators/llvm/calls.h"
#include "mutators/llvm/mutations.h"
#include "mutators/llvm/signatures.h"

static Binding random_binding(IrEdit *edit) {
    Binding binding = {0};
    binding.real = random_float_type(edit);
    binding.integer = binding.pointee = random_integer_type(edit);
    binding.lanes = random_lanes(edit);
    binding.address_space = choose_address_space(edit->random);
    return binding;
}

// Appends the name of one member, and fills in its types.
static unsigned choose_member(Random *random, Binding *binding, const Family *family, Buffer *name,
                              LLVMTypeRef types[PARAMETERS_MAX]) {
    choose_part(random, bytes_of_text(family->names), ' ', name);
    unsigned count = 0;
    for (const char *letter = family->types; *letter; letter++)
        types[count++] = bound_type(binding, *letter);
    return count;
}

static const Family *random_builtin_family(Random *random) {
    return &builtin_families[random_below(random, builtin_family_count)];
}

void choose_builtin_name(Random *random, Buffer *name) {
    choose_part(random, bytes_of_text(random_builtin_family(random)->names), ' ', name);
}

static bool call_function(IrEdit *edit, LLVMValueRef function) {
    LLVMValueRef call = build_call(edit, LLVMGlobalGetValueType(function), function);
    return call && use_value(edit, call);
}

bool insert_builtin(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    Binding binding = random_binding(edit);
    LLVMTypeRef types[PARAMETERS_MAX] = {0};
    Buffer name = {0};
    const Family *family = random_builtin_family(edit->random);
    unsigned count = choose_member(edit->random, &binding, family, &name, types);
    LLVMTypeRef type = LLVMFunctionType(types[0], types + 1, count - 1, false);
    Buffer mangled = {0};
    mangle_name(edit, buffer_text(&name), type, binding.pointee, &mangled);
    LLVMValueRef function = declare_function(edit, buffer_text(&mangled), type);
    buffer_free(&name);
    buffer_free(&mangled);
    return call_function(edit, function);
}

bool insert_intrinsic(IrEdit *edit) {
    if (!edit_move_anywhere(edit))
        return false;
    Binding binding = random_binding(edit);
    LLVMTypeRef types[PARAMETERS_MAX];
    Buffer name = {0};
    buffer_append_text(&name, "llvm.");
    // The first two families hold most of the names.
    size_t family =
        random_below(edit->random, random_one_in(edit->random, 2) ? 2 : intrinsic_family_count);
    unsigned count =
        choose_member(edit->random, &binding, &intrinsic_families[family], &name, types);
    unsigned id = LLVMLookupIntrinsicID(buffer_text(&name), name.size);
    buffer_free(&name);
    // An older LLVM does not have them all.
    if (id == 0 || !LLVMIntrinsicIsOverloaded(id) != (count == 0))
        return false;
    return call_function(edit, LLVMGetIntrinsicDeclaration(edit->module, id, types, count));
}
