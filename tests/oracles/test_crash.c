// Signatures and ranks of crashes, from stacks that are written out here.
#include "base/memory.h"
#include "oracles/function_name.h"
#include "tests/oracles/judge.h"

#include <signal.h>
#include <stdlib.h>

enum { FRAMES_MAX = 16 };

// `stack` names its functions, innermost first. A number is the offset of a stripped function.
// One whose name ends in "Debug" has a source file.
static Fault judge_as(Observation seen, Outcome outcome, const char *stack) {
    static uint64_t moving_address;
    Frame frames[FRAMES_MAX];
    TextList names = {0};
    text_list_split(&names, stack, " ");
    for (size_t index = 0; index < names.count; index++) {
        const char *name = names.items[index];
        uint64_t offset = strtoull(name, NULL, 0);
        frames[index] = (Frame){.module = "libtool.so.1",
                                .function = offset ? NULL : name,
                                .offset = ++moving_address,
                                .function_offset = offset ? offset : (uint64_t)name[0],
                                .file = text_ends_with(name, "Debug") ? "tool.cpp" : NULL,
                                .own = true};
    }
    outcome.frames = frames;
    outcome.frame_count = names.count;
    outcome.fault_address = ++moving_address;
    outcome.stage = outcome.doubt = outcome.log = "";
    outcome.message = outcome.message ? outcome.message : "";
    if (!outcome.assertion_place)
        outcome.assertion_place = outcome.assertion_function = "";
    seen.tool = &outcome;
    Fault fault = judge_observation(seen);
    text_list_free(&names);
    return fault;
}

static const Observation OPT = {
    .target = "opt", .cares = CARES_VALID_ONLY, .input_validity = VALIDITY_VALID};
static const Outcome SEGV = {.verdict = VERDICT_SIGNAL, .signal = SIGSEGV};

static Fault segv(const char *stack) {
    return judge_as(OPT, SEGV, stack);
}

static Fault assertion(const char *text, const char *function, const char *place,
                       const char *stack) {
    return judge_as(OPT,
                    (Outcome){.verdict = VERDICT_ASSERTION,
                              .message = text,
                              .assertion_function = function,
                              .assertion_place = place},
                    stack);
}

static bool are_one(Fault left, Fault right) {
    cr_assert(left.id[0] && right.id[0]);
    return text_equal(left.id, right.id);
}

// Users keep ids in their regression lists.
Test(crash, an_id_never_changes) {
    Fault fault = segv("Fold Simplify Run");
    cr_expect_str_eq(fault.signature, "SIGSEGV | Fold");
    cr_expect_str_eq(fault.id, "f2c062679f5d");
}

Test(crash, an_edit_above_an_assertion_keeps_its_id_in_a_debug_build) {
    cr_expect(are_one(assertion("0", "void Debug()", "tool.cpp:10", "Debug"),
                      assertion("0", "void Debug()", "tool.cpp:12", "Debug")));
    cr_expect(are_one(
        assertion("p", "void llvm::cast(F) [F = (lambda at /a/tool.cpp:10:3)]", "c.h:1", "Debug"),
        assertion("p", "void llvm::cast(F) [F = (lambda at /b/tool.cpp:12:3)]", "c.h:1", "Debug")));
}

Test(crash, the_path_to_a_fault_does_not_split_it) {
    cr_expect(are_one(segv("Fold Simplify Run"), segv("std::vector::at Fold Propagate Run")));
    cr_expect_not(are_one(segv("Fold Run"), segv("Merge Run")));
}

Test(crash, an_accessor_is_known_by_its_caller) {
    cr_expect_not(are_one(segv("State::GetWidth CheckImage"), segv("State::GetWidth CheckCast")));
    cr_expect(are_one(segv("GetOperand GetWordOperand Fold Run"), segv("GetOperand Fold Other")));
    cr_expect(are_one(segv("Isolate First"), segv("Isolate Second")));
}

Test(crash, a_stripped_stack_is_named_by_offsets_and_the_nearest_symbol) {
    Fault fault = segv("0x10 0x20 0x30 Translate");
    cr_expect_str_eq(fault.title, "SIGSEGV in libtool+0x10, from libtool+0x20, under Translate");
    cr_expect_not(are_one(fault, segv("0x10 0x28 0x30 Translate")));
}

Test(crash, different_assertions_never_merge) {
    Fault first = assertion("a && \"Bad\"", "void Check(int)", "f.cpp:1", "Check Run");
    cr_expect_not(are_one(first, assertion("b && \"Bad\"", "void Check(int)", "f.cpp:2", "Check")));
    cr_expect_not(are_one(first, assertion("a && \"Bad\"", "void Test(int)", "f.cpp:1", "Test")));
    cr_expect_not(are_one(assertion("false", "void Check()", "f.cpp:1", "Check"),
                          assertion("false", "void Check()", "f.cpp:9", "Check")));
    const char *front = "T& llvm::SmallVector<T>::front()";
    cr_expect_not(are_one(assertion("!empty()", front, "v.h:1", "0x10"),
                          assertion("!empty()", front, "v.h:1", "0x20")));
}

Test(crash, an_assertion_keeps_its_id_when_its_line_moves) {
    cr_expect(are_one(assertion("a && \"Bad\"", "void Check(int)", "f.cpp:1", "Check Run"),
                      assertion("a && \"Bad\"", "void Check(int)", "f.cpp:70", "0x10 0x20")));
}

Test(crash, a_recursion_is_one_fault_wherever_the_stack_ends) {
    Outcome overflow = {.verdict = VERDICT_STACK_OVERFLOW};
    cr_expect(are_one(judge_as(OPT, overflow, "Leaf Walk Enter Walk Enter Walk Enter"),
                      judge_as(OPT, overflow, "Enter Walk Enter Walk Enter Walk")));
}

Test(crash, a_declared_gap_or_invalid_input_is_no_finding) {
    Outcome hang = {.verdict = VERDICT_TIMEOUT};
    Fault faults[] = {
        assertion("0 && \"Not implemented\"", "void Create()", "f.cpp:1", "Create"),
        judge_as((Observation){.target = "opt", .cares = CARES_VALID_ONLY}, SEGV, "Fold"),
    };
    for (size_t index = 0; index < COUNT_OF(faults); index++)
        cr_expect_str_eq(faults[index].title, "");
    Fault real = judge_as(OPT, hang, "Flatten");
    cr_expect_str_eq(real.title, "Hang in Flatten");
}

Test(crash, valid_input_ranks_first_and_hangs_rank_lower) {
    Observation validator = {.target = "val", .input_validity = VALIDITY_INVALID};
    Observation reader = {.target = "spirv-to-llvm", .cares = CARES_VALID_FIRST};
    cr_expect_eq(segv("Fold").rank, 1);
    cr_expect_eq(judge_as(validator, SEGV, "Check").rank, 2);
    cr_expect_eq(judge_as(reader, SEGV, "Read").rank, 3);
    cr_expect_eq(judge_as(reader, (Outcome){.verdict = VERDICT_TIMEOUT}, "Read").rank, 4);
}

Test(crash, names_lose_what_differs_between_compilers) {
    static const char *const cases[][2] = {
        {"_ZN1a1BIiE3runEv.cold", "a::B::run"},
        {"const char* {anonymous}::Name(int) const", "Name"},
        {"decltype(auto) llvm::cast(From*) [with To = A; From = B]", "llvm::cast"},
        {"S& a::operator>><a::Proxy<float> >(S&)", "a::operator>>"},
        {"S& a::operator<< <int>(S&)", "a::operator<<"},
        {"bool a::B::operator<(const B&)", "a::B::operator<"},
        {"std::_Function_handler<bool (int, int), a::Fold()::{lambda(int)#1}>::_M_invoke(int)",
         "a::Fold"},
        {"std::_Function_handler<bool (int), a::Fold()::$_3>::_M_invoke(int)", "a::Fold"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        char *name = function_name_shorten(cases[index][0]);
        cr_expect_str_eq(name, cases[index][1]);
        free(name);
    }
}

// A pass runner whose second pass leaves an analysis out of date.
static const Outcome *run_stale_passes(ReferenceTool *tool, const ReferenceRequest *request) {
    (void)tool;
    static const char *const passes[] = {"", "--first", "--second=2", "--third"};
    static Outcome sound = {.verdict = VERDICT_ACCEPTED}, stale = {.verdict = VERDICT_ASSERTION};
    uint32_t count = *(const uint32_t *)request->extra.data;
    Outcome *outcome = count < 2 ? &sound : &stale;
    outcome->stage = passes[count];
    outcome->position = COUNT_OF(passes) - 1;
    return outcome;
}

static const Outcome *accept_all(ReferenceTool *tool, const ReferenceRequest *request) {
    (void)tool, (void)request;
    static const Outcome accepted = {.verdict = VERDICT_ACCEPTED};
    return &accepted;
}

Test(crash, an_assertion_that_checks_every_pass_names_the_one_at_fault) {
    ReferenceTool runner = {.role = ROLE_PASS_RUNNER, .run = run_stale_passes};
    ReferenceTool validator = {.role = ROLE_VALIDATOR, .run = accept_all};
    Observation seen = OPT;
    seen.references = (ReferenceList){(ReferenceTool *[]){&runner, &validator}, 2};
    Outcome stale = {.verdict = VERDICT_ASSERTION,
                     .message = "consistent",
                     .assertion_function = "Status spvtools::opt::Pass::Run(IRContext *)",
                     .assertion_place = "pass.cpp:44"};
    cr_expect_str_eq(judge_as(seen, stale, "Run").signature,
                     "consistent | spvtools::opt::Pass::Run | --second");
    stale.assertion_function = "void Fold()";
    cr_expect_str_eq(judge_as(seen, stale, "Fold").signature, "consistent | Fold");
}
