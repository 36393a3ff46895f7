// The SPIRV-Tools targets do what their stock programs do.
#include "base/process.h"
#include "harness/observe/stock.h"
#include "harness/options/vary.h"
#include "mutators/spirv/spirv_mutator.h"
#include "oracles/message.h"
#include "tests/support/tools.h"

#include <criterion/criterion.h>
#include <string.h>

#define COMPUTE_START(version)                                                                     \
    "; Version: " version "\nOpCapability Shader\nOpMemoryModel Logical GLSL450\n"                 \
    "OpEntryPoint GLCompute %main \"main\" "
#define TYPES                                                                                      \
    "%void = OpTypeVoid\n%function = OpTypeFunction %void\n%float = OpTypeFloat 32\n"              \
    "%int = OpTypeInt 32 1\n%zero = OpConstant %int 0\n%one = OpConstant %float 1\n"
#define MAIN(body)                                                                                 \
    "%main = OpFunction %void None %function\n%entry = OpLabel\n" body "OpReturn\nOpFunctionEnd\n"
#define LOCAL_SIZE "\nOpExecutionMode %main LocalSize 1 1 1\n"

static const char FLOATS_AS_INTEGERS[] =
    COMPUTE_START("1.3") LOCAL_SIZE TYPES MAIN("%sum = OpIAdd %int %one %one\n");

// One run, with the stock commands that show it.
typedef struct {
    Observer *observer;
    Buffer input;
    const RunResult *result;
    const Outcome *tool;
    StockResult stock;
    Buffer stock_output;
} Trial;

static Trial try_bytes(const char *name, Buffer input, Settings settings) {
    Subject subject = require_subject(name);
    Error error;
    Trial trial = {observer_open(&subject, false, &error), .input = input};
    cr_assert(trial.observer, "%s", error.text);
    trial.result = observer_run_with(trial.observer, buffer_bytes(&input), &settings, RUN_FULL);
    trial.tool = trial.result->observation.tool;
    StockScript script =
        stock_script(&subject, trial.result, fault_list_first(&trial.result->faults), "input.spv");
    trial.stock = stock_check(&script, "input.spv", buffer_bytes(&input), &trial.stock_output);
    stock_script_free(&script);
    return trial;
}

// Expects this verdict, and the stock tool to agree.
static void end_trial(Trial *trial, Verdict verdict) {
    cr_expect_eq(trial->tool->verdict, verdict, "%s: %s", verdict_name(trial->tool->verdict),
                 trial->tool->message);
    cr_expect_eq(trial->stock, STOCK_CONFIRMED, "%s", buffer_text(&trial->stock_output));
    observer_close(trial->observer);
    buffer_free(&trial->input);
    buffer_free(&trial->stock_output);
}

static void expect_verdict(const char *name, const char *text, Settings settings, Verdict verdict) {
    Trial trial = try_bytes(name, assemble(text), settings);
    end_trial(&trial, verdict);
}

Test(spirv_tools, the_disassembler_has_the_stock_program_s_fixed_environment) {
    static const char text[] =
        COMPUTE_START("1.6") "%image" LOCAL_SIZE TYPES
                             "%vector = OpTypeVector %float 4\n%pair = OpTypeVector %int "
                             "2\n%origin = OpConstantNull %pair\n"
                             "%type = OpTypeImage %float 2D 0 0 0 2 Rgba8\n%pointer = "
                             "OpTypePointer UniformConstant %type\n"
                             "%image = OpVariable %pointer UniformConstant\n" MAIN(
                                 "%loaded = OpLoad %type %image\n%texel = OpImageRead %vector "
                                 "%loaded %origin Nontemporal\n");
    Trial trial = try_bytes("dis@2023.1", assemble(text), (Settings){0});
    cr_expect(strstr(trial.tool->message, "Invalid image operand"), "%s", trial.tool->message);
    end_trial(&trial, VERDICT_REJECTED);
    expect_verdict("dis@2026.4", text, (Settings){0}, VERDICT_ACCEPTED);
}

Test(spirv_tools, the_linker_validates_nothing) {
    Trial trial = try_bytes("link", assemble(FLOATS_AS_INTEGERS), (Settings){0});
    cr_expect_eq(trial.result->observation.input_validity, VALIDITY_INVALID);
    cr_expect_eq(trial.result->faults.count, 0);
    end_trial(&trial, VERDICT_ACCEPTED);
}

Test(spirv_tools, an_old_linker_gets_a_module_that_only_its_own_validator_rejects) {
    static const char text[] =
        "; Version: 1.0\nOpCapability Shader\nOpMemoryModel Logical GLSL450\n"
        "OpEntryPoint Vertex %main \"main\" %grid\nOpDecorate %grid Location 0\nOpDecorate %grid "
        "Component 1\n" TYPES
        "%two = OpConstant %int 2\n%row = OpTypeArray %float %two\n%rows = OpTypeArray %row %two\n"
        "%pointer = OpTypePointer Output %rows\n%grid = OpVariable %pointer Output\n" MAIN("");
    require_subject("val@2026.4");
    Settings vulkan = {.environment = "vulkan1.1"};
    expect_verdict("opt@2023.1", text, vulkan, VERDICT_GATED);
    Trial trial = try_bytes("link@2023.1", assemble(text), vulkan);
    cr_expect_eq(trial.result->observation.input_validity, VALIDITY_VALID);
    end_trial(&trial, VERDICT_ACCEPTED);
}

Test(spirv_tools, the_optimizer_validates_unless_told_not_to) {
    expect_verdict("opt", FLOATS_AS_INTEGERS, (Settings){.flags = "--strip-debug"}, VERDICT_GATED);
    expect_verdict("opt", FLOATS_AS_INTEGERS,
                   (Settings){.flags = "--skip-validation --strip-debug"}, VERDICT_ACCEPTED);
}

Test(spirv_tools, the_validator_s_message_is_the_stock_program_s) {
    static const char text[] = COMPUTE_START("1.3") LOCAL_SIZE TYPES MAIN("OpStore %one %one\n");
    Trial trial = try_bytes("val", assemble(text), (Settings){0});
    cr_expect(strstr(trial.tool->message, "[%float_1]"), "%s", trial.tool->message);
    cr_expect(strstr(buffer_text(&trial.stock_output), trial.tool->message));
    end_trial(&trial, VERDICT_REJECTED);
}

// Ids are made from the gist, and only full runs have friendly names.
Test(spirv_tools, friendly_names_do_not_change_a_message_s_gist) {
    Subject subject = require_subject("val");
    Error error;
    Runner *runner = runner_open(&subject, false, &error);
    cr_assert(runner, "%s", error.text);
    Mutator *mutator = spirv_mutator_create(&subject.target->mix);
    TextList seeds = shipped_seeds("spirv");
    Random random = {1};
    Mutant mutant = {0};
    size_t renamed = 0;
    for (size_t round = 0; round < 600; round++) {
        Buffer seed = load_input(seeds.items[round % seeds.count]);
        MutationRequest request = {random_below(&random, mutator->mutation_count),
                                   buffer_bytes(&seed), .max_size = SIZE_MAX};
        if (mutator->mutate(mutator, &request, &random, &mutant)) {
            ToolRequest run = {.input = buffer_bytes(&mutant.bytes)};
            Path quick = path_format("%s", runner_run(runner, &run, RUN_QUICK)->message);
            const char *full = quick.text[0] ? runner_run(runner, &run, RUN_FULL)->message : "";
            char gists[2][MESSAGE_LINE_SIZE];
            cr_expect_str_eq(message_gist(full, gists[0]), message_gist(quick.text, gists[1]), "%s",
                             full);
            renamed += !text_equal(full, quick.text);
        }
        buffer_free(&seed);
    }
    cr_expect_gt(renamed, 20);
    buffer_free(&mutant.bytes);
    text_list_free(&seeds);
    mutator->destroy(mutator);
    runner_close(runner);
}

Test(spirv_tools, layouts_and_limits_decide_what_is_valid) {
    static const char text[] = COMPUTE_START("1.3") LOCAL_SIZE
        "OpDecorate %block Block\nOpMemberDecorate %block 0 Offset 0\nOpMemberDecorate %block 1 "
        "Offset 4\n"
        "OpDecorate %buffer DescriptorSet 0\nOpDecorate %buffer Binding 0\n" TYPES
        "%vector = OpTypeVector %float 4\n%block = OpTypeStruct %float %vector\n"
        "%pointer = OpTypePointer StorageBuffer %block\n%buffer = OpVariable %pointer "
        "StorageBuffer\n" MAIN("%loaded = OpLoad %block %buffer\n");
    expect_verdict("opt", text, (Settings){"vulkan1.1", "--ccp"}, VERDICT_GATED);
    Trial trial = try_bytes(
        "opt", assemble(text),
        (Settings){"vulkan1.1", "--scalar-block-layout --compact-ids --validate-after-all"});
    cr_expect_eq(trial.result->faults.count, 0);
    end_trial(&trial, VERDICT_ACCEPTED);
    expect_verdict("val", text, (Settings){.flags = "--max-struct-members=2"}, VERDICT_ACCEPTED);
    expect_verdict("val", text, (Settings){.flags = "--max-struct-members=1"}, VERDICT_REJECTED);
}

Test(spirv_tools, validating_after_each_pass_gives_the_same_finding) {
    static const char *const flags[] = {"--convert-to-sampled-image=1:5",
                                        "--validate-after-all --convert-to-sampled-image=1:5"};
    Fault faults[2];
    for (size_t i = 0; i < 2; i++) {
        Settings settings = {"vulkan1.1", ""};
        TEXT_COPY(settings.flags, flags[i]);
        Trial trial = try_bytes(
            "opt", load_input("tests/cli/command_lines/sampled-storage-image.spvasm"), settings);
        faults[i] = first_fault(trial.result);
        end_trial(&trial, i ? VERDICT_BAD_OUTPUT : VERDICT_ACCEPTED);
    }
    cr_expect_str_eq(faults[0].kind, "invalid-output");
    cr_expect_str_eq(faults[1].id, faults[0].id);
}

static void expect_stock_output(const Subject *subject, Observer *observer, Bytes input,
                                const Settings *settings) {
    const Outcome *tool = observer_run_with(observer, input, settings, RUN_QUICK)->observation.tool;
    if (tool->verdict != VERDICT_ACCEPTED) {
        cr_expect_neq(tool->verdict, VERDICT_UNSUPPORTED, "%s: %s", settings->flags, tool->message);
        return;
    }
    Path folder;
    Error error;
    TextList command = {0};
    Buffer output = {0};
    cr_assert(folder_make_temporary(&folder, &error) &&
              file_write(path_join(folder.text, "in").text, input, &error));
    subject->target->stock_command(&subject->build, settings, "in", "out", &command);
    ProcessResult result = process_run(&command, &(ProcessLimits){folder.text, .cpu_seconds = 10});
    cr_expect(result.exit_code == 0 &&
                  file_read(path_join(folder.text, "out").text, SIZE_MAX, &output, &error) &&
                  bytes_equal(buffer_bytes(&output), tool->output),
              "%s@%s %s: %s", subject->target->name, subject->build.version, settings->flags,
              buffer_text(&result.output));
    folder_remove(folder.text);
    buffer_free(&result.output);
    buffer_free(&output);
    text_list_free(&command);
}

// One worker takes all the settings in turn, so state that outlives a run would show too.
Test(spirv_tools, drawn_options_give_the_stock_program_s_output) {
    static const struct {
        const char *name;
        size_t rounds;
    } subjects[] = {
        {"opt", 150}, {"opt@2023.1", 50}, {"link", 30}, {"link@2023.1", 15}, {"dis", 20}};
    TextList seeds = shipped_seeds("spirv/shader");
    for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++) {
        Subject subject = require_subject(subjects[i].name);
        Error error;
        Observer *observer = observer_open(&subject, false, &error);
        cr_assert(observer, "%s", error.text);
        Random random = {i};
        Settings settings = {0};
        for (size_t round = 0; round < subjects[i].rounds; round++) {
            Buffer input = load_input(seeds.items[random_below(&random, seeds.count)]);
            options_vary(&subject, buffer_bytes(&input), &random, &settings);
            expect_stock_output(&subject, observer, buffer_bytes(&input), &settings);
            buffer_free(&input);
        }
        observer_close(observer);
    }
    text_list_free(&seeds);
}
