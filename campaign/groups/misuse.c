#include "campaign/groups/misuse.h"

#include "campaign/findings/evidence.h"
#include "campaign/groups/cause_key.h"
#include "oracles/checker/checker.h"
#include "oracles/profile.h"
#include "spirv/operands.h"

#include <string.h>

static bool has_instruction_without_operand(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module)
        if (instruction_lacks_operand(module, each))
            return true;
    return false;
}

static bool has_debug_source_of_other_kind(const Module *module) {
    FOR_EACH_INSTRUCTION (each, module) {
        if (!instruction_extended_info(module, each))
            continue;
        FOR_EACH_USE (use, module, each) {
            const GrammarEntry *source = instruction_extended_info(
                module, module_definition(module, each->operands[use.index]));
            if (text_equal(use.name, "Source") &&
                !(source && text_equal(source->name, "DebugSource")))
                return true;
        }
    }
    return false;
}

// Every cycle has a use that comes no later than its definition.
static bool has_early_use_in_declaration(Module *module) {
    for (Instruction *each = module->first; each && each->opcode != SpvOpLabel; each = each->next) {
        FOR_EACH_USE (use, module, each) {
            const Instruction *definition = module_definition(module, each->operands[use.index]);
            if (instruction_result(each) && definition && !definition->marked)
                return true;
        }
        each->marked = true;
    }
    return false;
}

// It can follow "with". Empty if there is none.
static Path flaw_of(const Finding *finding, Module *module) {
    Breach breach;
    if (text_equal(finding->kind, verdict_name(VERDICT_STACK_OVERFLOW)))
        return path_format("%s",
                           has_early_use_in_declaration(module) ? "a circular definition" : "");
    // Reduction cuts off the operands after the one that the tool crashes on, so this goes first.
    if (has_debug_source_of_other_kind(module))
        return path_format("a Source operand that is no DebugSource");
    if (has_instruction_without_operand(module))
        return path_format("an instruction that lacks an operand");
    return checker_find_breach(module, &breach) ? path_format("a bad %s", breach.rule) : (Path){""};
}

// An assertion is a check that the tool does have.
void misuse_add_flaw(Finding *finding, const Target *target, Bytes input) {
    if (!target->profile || !target->profile->trusts_operands ||
        !evidence_is_crash(finding->kind) ||
        text_equal(finding->kind, verdict_name(VERDICT_ASSERTION)))
        return;
    Module module = {0};
    module_parse(&module, input);
    Path flaw = flaw_of(finding, &module);
    module_free(&module);
    if (!*flaw.text)
        return;
    text_list_add(&finding->needs, flaw.text);
    cause_add(finding, target->name, flaw.text,
              path_format("neither reduces to an input without %s, for which %s has no check",
                          flaw.text, target->name));
}

// Reduction sheds a doubt where it can, since that improves the rank.
void misuse_add_doubt(Finding *finding, const Target *target) {
    if (!target->profile)
        return;
    const char *const *doubts = target->profile->narrow_doubts;
    for (size_t i = 0; i < NARROW_DOUBTS_MAX && doubts[i] && !finding->causes.count; i++)
        if (strstr(finding->detail, doubts[i]))
            cause_add(finding, target->name, doubts[i],
                      path_format("however far either input is reduced, %s", doubts[i]));
}
