#include "oracles/glsl/cause.h"

#include "base/memory.h"
#include "base/text.h"
#include "oracles/glsl/atomic_update.h"
#include "oracles/glsl/dead_code.h"
#include "oracles/glsl/first_wrong_step.h"
#include "oracles/glsl/rewritten.h"
#include "oracles/glsl/tokens.h"
#include "oracles/wrong_code/operation.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"

#define ATOMIC_OPERATION "an atomic operation"
#define CONSTANT_OPERATION "OpSpecConstantOp"

// One function of SPIRV-Cross writes all operations of these families.
static const char *operation_family(const Module *module, const Instruction *instruction) {
    static const struct {
        const char *start, *family;
    } FAMILIES[] = {{"OpAtomic", ATOMIC_OPERATION},
                    {"OpGroupNonUniform", "a subgroup operation"},
                    {"OpImageSample", "texture"},
                    {"OpImageFetch", "texture"},
                    {"OpImageGather", "texture"},
                    {"OpImageSparse", "a sparse read"},
                    {"OpImageQuery", "an image query"},
                    {"OpShift", "a shift"},
                    {"OpRayQueryGet", "a ray query"},
                    {"Pack", "packing"},
                    {"Unpack", "unpacking"},
                    {"OpPhi", OPERATION_CONTROL_FLOW}};
    if (instruction->opcode == SpvOpSpecConstantOp)
        return CONSTANT_OPERATION;
    const char *name = operation_name(module, instruction);
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
        if (text_starts_with(name, FAMILIES[i].start))
            return FAMILIES[i].family;
    return text_ends_with(name, "AMD") ? "an operation of AMD's" : name;
}

// Of a line "TYPE _ID = ...", or "_ID = ...".
static Id assigned_id(const char *line) {
    Bytes previous = {0};
    FOR_EACH_GLSL_TOKEN (token, line) {
        if (token.data[0] == '=')
            return glsl_id_of_name(previous);
        previous = token;
    }
    return 0;
}

// These keep the types that GLSL gives them, and get no variable of their own.
static bool is_about_builtin(const GlslComplaint *complaint) {
    return strstr(complaint->line, "gl_");
}

// SPIR-V lets a module declare one as signed or as unsigned.
static const char *mistyped_builtin_integer(const Observation *observation,
                                            const GlslComplaint *complaint) {
    return is_about_builtin(complaint) && glsl_complaint_is_about_integers(observation, complaint)
               ? "a built-in integer"
               : NULL;
}

// Nested in another expression, a value of the wrong type draws any of a dozen complaints, or is
// converted silently.
static const char *mistyped_step(const Observation *observation, const GlslSource *stepwise,
                                 const Outcome *compilation) {
    if (!outcome_is(compilation, VERDICT_REJECTED))
        return NULL;
    GlslComplaint complaint = glsl_complaint(observation, stepwise, compilation);
    if (!glsl_complaint_is_about_types(&complaint))
        return NULL;
    const char *integer = mistyped_builtin_integer(observation, &complaint);
    if (is_about_builtin(&complaint))
        return integer ? integer : "a built-in variable";
    const Instruction *step = module_definition(observation->module, assigned_id(complaint.line));
    return step && step->opcode != SpvOpVariable ? operation_family(observation->module, step)
                                                 : NULL;
}

static const Outcome *compile_form(const Observation *observation, GlslForm form,
                                   GlslSource *source) {
    return glsl_rewrite(observation, form, source) ? glsl_compile(observation, source) : NULL;
}

// Otherwise an unrelated image would change the fault's id, and reduction could not remove it.
static const Outcome *compile_stepwise(const Observation *observation, GlslSource *source) {
    const Outcome *compilation = compile_form(observation, GLSL_STEPWISE, source);
    return outcome_is(compilation, VERDICT_REJECTED) &&
                   module_find(observation->module, SpvOpTypeImage) &&
                   !mistyped_step(observation, source, compilation)
               ? compile_form(observation, GLSL_STEPWISE_WITHOUT_IMAGES, source)
               : compilation;
}

// The usual GLSL has no dead code, so that must not decide the id or outlast reduction.
static const Outcome *compile_live_steps(const Observation *observation, GlslSource *source) {
    Buffer input = {0};
    dead_code_remove(observation->input, &input);
    Observation live = *observation;
    live.input = buffer_bytes(&input);
    const Outcome *compilation = compile_stepwise(&live, source);
    buffer_free(&input);
    return compilation;
}

// Of a line that has no other operation nested in it.
static const char *only_operation(const Module *module, const GlslComplaint *complaint) {
    const Instruction *step = module_definition(module, assigned_id(complaint->line));
    if (!step || step->opcode == SpvOpVariable)
        return NULL;
    FOR_EACH_USE (use, module, step) {
        const Instruction *operand = module_definition(module, step->operands[use.index]);
        if (operand && opcode_section(operand->opcode) == SECTION_FUNCTION &&
            operand->opcode != SpvOpVariable)
            return NULL;
    }
    return operation_family(module, step);
}

static const char *mistyped_operation(const Observation *observation, GlslSource source,
                                      const GlslComplaint *complaint) {
    const Outcome *compilation = compile_stepwise(observation, &source);
    const char *operation = mistyped_step(observation, &source, compilation);
    bool fails_for_other_reason = !operation && outcome_is(compilation, VERDICT_REJECTED);
    if (!operation)
        operation = mistyped_builtin_integer(observation, complaint);
    if (operation || !fails_for_other_reason)
        return operation;
    compilation = compile_live_steps(observation, &source);
    operation = mistyped_step(observation, &source, compilation);
    return operation ? operation : only_operation(observation->module, complaint);
}

static bool is_syntax_error(const GlslComplaint *complaint) {
    return text_starts_with(complaint->reason, "syntax error");
}

// Names move no line, so an error further down is another, and so is one that needs the line
// parsed.
static bool is_due_to_name(const Observation *observation, GlslSource source,
                           const GlslComplaint *complaint) {
    if (!module_find(observation->module, SpvOpName) &&
        !module_find(observation->module, SpvOpMemberName))
        return false;
    const Outcome *compilation = compile_form(observation, GLSL_UNNAMED, &source);
    if (!outcome_is(compilation, VERDICT_REJECTED))
        return compilation != NULL;
    GlslComplaint unnamed = glsl_complaint(observation, &source, compilation);
    return unnamed.line_number > complaint->line_number ||
           (unnamed.line_number == complaint->line_number && is_syntax_error(complaint) &&
            !is_syntax_error(&unnamed));
}

const char *glsl_cause_of_complaint(const Observation *observation, GlslSource source,
                                    const GlslComplaint *complaint) {
    if (strstr(complaint->reason, "Reserved word") ||
        is_due_to_name(observation, source, complaint))
        return TEXT_CONTAINS_ANY(complaint->reason, "redefin", "redeclar")
                   ? "two things have one name"
                   : "GLSL has another use for a name";
    if (!glsl_complaint_is_about_types(complaint) || text_equal(complaint->place, "a constant"))
        return NULL;
    const char *operation = mistyped_operation(observation, source, complaint);
    return operation ? arena_format(observation->arena, "wrong types for %s", operation) : NULL;
}

// An OpSpecConstantOp has no step of its own, so its fault shows in what uses it.
static bool code_uses_constant_operation(const Module *module, bool only_in_store) {
    for (const Instruction *each = module_find(module, SpvOpFunction); each; each = each->next)
        if ((!only_in_store || each->opcode == SpvOpStore) &&
            instruction_uses_opcode(module, each, SpvOpSpecConstantOp))
            return true;
    return false;
}

static const char *name_of_wrong_step(const Observation *observation, const Instruction *step) {
    const Module *module = observation->module;
    // A block that is loaded whole gets no variable, so its first step is the extraction.
    const Instruction *whole = module_definition(module, instruction_operand(step, 2));
    if (step->opcode == SpvOpCompositeExtract && instruction_is(whole, SpvOpLoad) &&
        type_is_block(module, instruction_type(whole)))
        step = whole;
    uint32_t storage;
    if (step->opcode != SpvOpLoad ||
        !type_is_pointer(module, value_type(module, instruction_operand(step, 2)), &storage))
        return operation_family(module, step);
    if (atomic_updated_pointee(observation, instruction_operand(step, 2)))
        return ATOMIC_OPERATION;
    if (code_uses_constant_operation(module, true))
        return CONSTANT_OPERATION;
    bool is_buffer = storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer;
    return arena_format(observation->arena, "a load from %s",
                        is_buffer ? "a buffer"
                                  : grammar_enumerant(KIND_StorageClass, storage)->name);
}

static const char *wrong_in_steps(const Observation *observation, const Miscompilation *stepwise) {
    WrongStep step = glsl_first_wrong_step(observation, stepwise);
    if (!step.id && code_uses_constant_operation(observation->module, false))
        return CONSTANT_OPERATION;
    PortKind port = stepwise->first.port.kind;
    if (!step.id && port == PORT_BUFFER &&
        atomic_updated_buffer(observation, &stepwise->first.port))
        return ATOMIC_OPERATION;
    if (!step.id)
        return port == PORT_BUFFER     ? "a write to a buffer"
               : port == PORT_LOCATION ? "a write to a location"
               : port == PORT_BUILTIN  ? "a write to a built-in variable"
                                       : OPERATION_CONTROL_FLOW;
    if (!step.was_reached)
        return OPERATION_CONTROL_FLOW;
    return step.uses_constant_operation
               ? CONSTANT_OPERATION
               : name_of_wrong_step(observation, module_definition(observation->module, step.id));
}

static const Miscompilation *compare(const Observation *observation, const Outcome *compilation) {
    return wrong_code_compare(observation, observation->input, compilation->output, true);
}

const char *glsl_wrong_operation(const Observation *observation, GlslSource source,
                                 const Miscompilation *miscompilation) {
    const Outcome *compilation = compile_form(observation, GLSL_STEPWISE, &source);
    if (!outcome_is(compilation, VERDICT_ACCEPTED))
        compilation = compile_live_steps(observation, &source);
    if (!outcome_is(compilation, VERDICT_ACCEPTED)) {
        if (code_uses_constant_operation(observation->module, false))
            return CONSTANT_OPERATION;
        const char *mistyped = mistyped_step(observation, &source, compilation);
        return mistyped ? mistyped : "an unknown operation";
    }
    const Miscompilation *stepwise = compare(observation, compilation);
    if (stepwise)
        return wrong_in_steps(observation, stepwise);
    compilation = compile_form(observation, GLSL_UNNAMED, &source);
    if (outcome_is(compilation, VERDICT_ACCEPTED) && !compare(observation, compilation))
        return "a clash of names";
    return arena_format(observation->arena, "%s in a nested expression",
                        wrong_operation_by_value(observation, miscompilation));
}
