// The oracle on a driver that is lavapipe with a planted fault: it takes one opcode for another.
#include "oracles/wrong_code/miscompilation.h"
#include "tests/oracles/driver/fixture.h"

typedef struct {
    ReferenceTool tool; // first, so that a pointer to it is one to the whole
    ReferenceTool *lavapipe;
    uint16_t misread, taken_for;
} FaultyDriver;

static const Outcome *run_wrongly(ReferenceTool *tool, const ReferenceRequest *request) {
    const FaultyDriver *driver = (FaultyDriver *)tool;
    Module module = {0};
    Buffer bytes = {0};
    module_parse(&module, request->input);
    FOR_EACH_INSTRUCTION (each, &module)
        if (each->opcode == driver->misread)
            each->opcode = driver->taken_for;
    module_write(&module, &bytes);
    const Outcome *outcome = driver->lavapipe->run(
        driver->lavapipe, &(ReferenceRequest){buffer_bytes(&bytes), "", "", request->extra});
    buffer_free(&bytes);
    module_free(&module);
    return outcome;
}

// The first input word is 5. Returns the fault's title, or "".
static Path judge_on(uint16_t misread, uint16_t taken_for, uint32_t wrong) {
    Buffer module = compute_shader(
        "OpCapability Int64", "%ulong = OpTypeInt 64 0 %three = OpConstant %uint 3",
        "%x = OpLoad %uint %in %square = OpIMul %uint %x %x %less = OpISub %uint %square %three\n"
        "%wide = OpUConvert %ulong %less %shifted = OpShiftLeftLogical %ulong %wide %three\n"
        "%narrow = OpUConvert %uint %shifted %is_small = OpULessThan %bool %x %three\n"
        "%picked = OpSelect %uint %is_small %x %narrow %y = OpBitwiseOr %uint %picked %three\n"
        "OpStore %out %y");
    Subject subject = require_subject("mesa");
    Observer *observer = open_observer(&subject);
    Observation seen = observer_run(observer, buffer_bytes(&module), RUN_FULL)->observation;
    FaultyDriver driver = {{ROLE_EXECUTOR, .run = run_wrongly},
                           observation_reference(&seen, ROLE_EXECUTOR),
                           misread,
                           taken_for};
    ReferenceTool *tools[] = {observation_reference(&seen, ROLE_VALIDATOR), &driver.tool};
    seen.references = (ReferenceList){tools, 2};
    seen.tool = run_wrongly(&driver.tool, &(ReferenceRequest){.input = seen.input});
    FaultList faults, suppressed;
    oracles_judge(&seen, &faults, &suppressed);
    Path title = path_format("%s", faults.count ? faults.items[0].title : "");
    FOR_EACH_FAULT (fault, &faults) {
        cr_expect_eq(fault->miscompilation->first.right.bits, (5 * 5 - 3) << 3 | 3);
        cr_expect_eq(fault->miscompilation->first.wrong.bits, wrong);
    }
    observer_close(observer);
    buffer_free(&module);
    return title;
}

Test(wrong_code, the_title_names_the_first_operation_that_goes_wrong) {
    cr_expect_str_eq(judge_on(SpvOpISub, SpvOpIAdd, 227).text, "Wrong code: OpISub");
    cr_expect_str_eq(judge_on(SpvOpShiftLeftLogical, SpvOpShiftRightLogical, 3).text,
                     "Wrong code: OpShiftLeftLogical");
    cr_expect_str_eq(judge_on(SpvOpULessThan, SpvOpUGreaterThan, 7).text,
                     "Wrong code: OpULessThan");
}

Test(wrong_code, without_the_planted_fault_there_is_no_finding) {
    cr_expect_str_eq(judge_on(SpvOpNop, SpvOpNop, 0).text, "");
}
