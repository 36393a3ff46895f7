// Gives a function, a variable or an instruction metadata, an attribute or a flag.
#include "base/memory.h"
#include "base/text.h"
#include "mutators/llvm/address_spaces.h"
#include "mutators/llvm/mutations.h"
#include "mutators/llvm/text/holes.h"
#include "mutators/llvm/text/rules.h"

#include <string.h>

// A kind of owner, and the pattern for it.
typedef struct {
    ValueFilter filter;
    const char *pattern;
    unsigned weight;
    Flavour flavour; // the only one that has it
} Site;

// Only among the sites that the module has. NULL if it has none.
static const Site *choose_site(IrEdit *edit, const Site *sites, size_t count, LLVMValueRef *owner) {
    Values *candidates = edit_instructions(edit, edit->module), *globals = edit_globals(edit);
    for (size_t index = 0; index < globals->count; index++)
        values_add(candidates, globals->items[index]);
    Flavour flavour = edit_is_shader(edit) ? FLAVOUR_SHADER : FLAVOUR_KERNEL;
    const Site *chosen = NULL;
    unsigned total = 0;
    for (const Site *site = sites; site < sites + count; site++) {
        LLVMValueRef candidate = !site->flavour || site->flavour == flavour
                                     ? edit_pick(edit, candidates, site->filter)
                                     : NULL;
        if (candidate && random_below(edit->random, total += site->weight) < site->weight) {
            chosen = site;
            *owner = candidate;
        }
    }
    return chosen;
}

static bool is_load(LLVMValueRef value) {
    return LLVMIsALoadInst(value) != NULL;
}

static bool is_store(LLVMValueRef value) {
    return LLVMIsAStoreInst(value) != NULL;
}

static bool is_local(LLVMValueRef value) {
    return LLVMIsAAllocaInst(value) != NULL;
}

static bool is_address(LLVMValueRef value) {
    return LLVMIsAGetElementPtrInst(value) && !type_lanes(LLVMTypeOf(value));
}

static bool is_initialized_global(LLVMValueRef value) {
    return is_plain_variable(value) && LLVMGetInitializer(value) &&
           LLVMGetPointerAddressSpace(LLVMTypeOf(value)) == SPACE_GLOBAL;
}

static bool is_choice(LLVMValueRef value) {
    return LLVMIsABranchInst(value) && LLVMIsConditional(value);
}

static bool leads_back(LLVMValueRef value) {
    if (!LLVMIsABranchInst(value))
        return false;
    for (LLVMBasicBlockRef block = LLVMGetInstructionParent(value); block;
         block = LLVMGetPreviousBasicBlock(block))
        for (unsigned edge = 0; edge < LLVMGetNumSuccessors(value); edge++)
            if (LLVMGetSuccessor(value, edge) == block)
                return true;
    return false;
}

static bool computes_float(LLVMValueRef value) {
    return type_is_float(LLVMTypeOf(value)) &&
           (LLVMIsABinaryOperator(value) || LLVMIsAUnaryOperator(value) || LLVMIsACallInst(value));
}

static bool is_plain_call(LLVMValueRef value) {
    return LLVMIsACallInst(value) && !LLVMIsAIntrinsicInst(value);
}

static bool is_helper(LLVMValueRef value) {
    return is_defined_function(value) && !is_kernel(value);
}

// A front end gives an owner each kind once.
static bool repeats_kind(const Expansion *expansion, Hole hole, const char *attachments) {
    const char *module = buffer_text(&expansion->module), *line = hole.start;
    while (line > module && line[-1] != '\n')
        line--;
    return memmem(line, line_at(line).size, attachments, strcspn(attachments, " ") + 1);
}

bool add_metadata(IrEdit *edit) {
    static const Site sites[] = {
        {is_kernel, "$of_kernel", 12, FLAVOUR_KERNEL},
        {is_defined_function, "$of_function", 6, FLAVOUR_KERNEL},
        {is_initialized_global, "$of_global", 8, FLAVOUR_KERNEL},
        {is_local, "$of_local", 2, FLAVOUR_KERNEL},
        {is_address, "$of_address", 2, FLAVOUR_KERNEL},
        {is_load, "$of_load", 2, FLAVOUR_ANY},
        {is_store, "$of_store", 2, FLAVOUR_ANY},
        {is_plain_call, "$aliasing", 1, FLAVOUR_ANY},
        {computes_float, "$of_float", 1, FLAVOUR_ANY},
        {is_choice, "$of_choice", 1, FLAVOUR_ANY},
        {is_choice, "$of_shaders_choice", 2, FLAVOUR_SHADER},
        {leads_back, "$of_loop", 12, FLAVOUR_ANY},
    };
    LLVMValueRef owner = NULL;
    const Site *site = choose_site(edit, sites, COUNT_OF(sites), &owner);
    if (!site)
        return false;
    if (LLVMIsAFunction(owner))
        edit_move_to(edit, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(owner)));
    Expansion expansion = expansion_start(edit, metadata_rules);
    hole_in_metadata(edit, owner);
    Hole hole = metadata_hole(&expansion);
    Buffer text = {0};
    pattern_expand(&expansion, bytes_of_text(site->pattern), &text);
    expansion.failed |=
        LLVMIsAGlobalValue(owner) && repeats_kind(&expansion, hole, buffer_text(&text));
    expansion_replace(&expansion, hole.start, (size_t)(hole.end - hole.start), buffer_text(&text));
    buffer_free(&text);
    return expansion_finish(&expansion);
}

static const char *value_attributes(LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        return "$of_pointer";
    if (type_is_float(type))
        return "$of_float";
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? "$of_integer" : "noundef";
}

bool add_attribute(IrEdit *edit) {
    static const Site sites[] = {
        {is_kernel, "$of_kernel", 3, FLAVOUR_KERNEL},
        {is_helper, "$of_helper", 3, FLAVOUR_KERNEL},
        {is_plain_function, "$of_function", 4, FLAVOUR_ANY},
        {is_plain_call, "$of_call", 2, FLAVOUR_ANY},
    };
    LLVMValueRef owner = NULL;
    const Site *site = choose_site(edit, sites, COUNT_OF(sites), &owner);
    if (!site)
        return false;
    bool call = is_call(owner);
    unsigned place = random_below(
        edit->random, 1 + (call ? LLVMGetNumArgOperands(owner) : LLVMCountParams(owner)));
    LLVMTypeRef type =
        place == LLVMAttributeReturnIndex
            ? LLVMGetReturnType((call ? LLVMGetCalledFunctionType : LLVMGlobalGetValueType)(owner))
            : LLVMTypeOf((call ? LLVMGetOperand : LLVMGetParam)(owner, place - 1));
    bool is_of_whole = !LLVMTypeIsSized(type) || random_one_in(edit->random, 2) ||
                       (place == LLVMAttributeReturnIndex && type_is_pointer(type));
    Expansion expansion = expansion_start(edit, attribute_rules);
    hole_in_attributes(edit, owner,
                       is_of_whole ? (LLVMAttributeIndex)LLVMAttributeFunctionIndex : place);
    hole_fill(&expansion, attribute_hole(&expansion),
              is_of_whole ? site->pattern : value_attributes(type));
    return expansion_finish(&expansion);
}

static bool takes_fast_math(LLVMValueRef value) {
    return LLVMIsAFCmpInst(value) || computes_float(value);
}

static bool has_opcode(LLVMValueRef value, const LLVMOpcode *opcodes, size_t count) {
    for (size_t index = 0; LLVMIsAInstruction(value) && index < count; index++)
        if (LLVMGetInstructionOpcode(value) == opcodes[index])
            return true;
    return false;
}

static bool may_wrap(LLVMValueRef value) {
    static const LLVMOpcode opcodes[] = {LLVMAdd, LLVMSub, LLVMMul, LLVMShl};
    return has_opcode(value, opcodes, COUNT_OF(opcodes));
}

static bool may_be_exact(LLVMValueRef value) {
    static const LLVMOpcode opcodes[] = {LLVMUDiv, LLVMSDiv, LLVMLShr, LLVMAShr};
    return has_opcode(value, opcodes, COUNT_OF(opcodes));
}

// Flags follow the opcode, which is the word after the result's name.
bool add_flags(IrEdit *edit) {
    static const Site sites[] = {
        {takes_fast_math, "$fast_math", 6, FLAVOUR_ANY},
        {may_wrap, "$some( nuw| nsw)", 2, FLAVOUR_ANY},
        {may_be_exact, " exact", 1, FLAVOUR_ANY},
    };
    LLVMValueRef owner = NULL;
    const Site *site = choose_site(edit, sites, COUNT_OF(sites), &owner);
    if (!site)
        return false;
    Expansion expansion = expansion_start(edit, attribute_rules);
    char name[16], definition[32];
    TEXT_FORMAT(name, "r.%x", expansion.suffix);
    TEXT_FORMAT(definition, "%%%s = ", name);
    rename_value(owner, name);
    if (LLVMIsACallInst(owner))
        LLVMSetTailCall(owner, false);
    const char *opcode = strstr(expansion_print(&expansion), definition) + strlen(definition);
    const char *end = strchr(opcode, ' ');
    hole_fill(&expansion, (Hole){end, end}, site->pattern);
    return expansion_finish(&expansion);
}
