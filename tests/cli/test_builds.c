// A user's own builds: the forms that --lib takes, and `build add`.
#include "base/process.h"
#include "harness/target.h"
#include "tests/support/program.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define PLANTED "'" SOURCE_DIR "/tests/oracles/planted'"
#define DEBIAN "/usr/lib/x86_64-linux-gnu"
#define TREE "'my tree'"
#define BROKEN_BY_OPT "\"$CASES\"/../opt/*-706cf8a2ed47.spvasm"
#define REPLAY_SEEDS "--no-default-seeds --seeds seeds --runs 0 -j1 --reduce-time 0 --out out"

static void enter(void) {
    enter_scratch();
    setenv("SPVHOUND_TOOLS", "tools", 1);
    // The planted validator's bare assertion, and an input that reaches it.
    run(0, "cp -r " PLANTED " src; sed -i 's/assert(value != 1 .*/if (value == 1) assert(0);/' "
           "src/validator.c; mkdir seeds; printf '\\2\\0\\0\\0\\1\\0\\0\\0' >seeds/one.spv");
}

TestSuite(builds, .init = enter, .fini = leave_scratch);

// As a Debug build of SPIRV-Tools is laid out.
static void build_tree(const char *flags) {
    run(0,
        "mkdir -p " TREE "/{source,tools}; clang -g -fPIC %s -Isrc/include -c src/*.c; "
        "ar rc " TREE "/source/libSPIRV-Tools.a validator.o; "
        "clang main.o validator.o -o " TREE "/tools/spirv-val",
        flags);
}

static json_t *repro(int status, const char *arguments) {
    run(status, "spvhound repro --json %s >result.json", arguments);
    return first_of(read_json("result.json"), "results");
}

static unsigned long cached_states(void) {
    return strtoul(run(0, "ls -d .cache/spvhound/linked/*/ | wc -l"), NULL, 10);
}

Test(builds, each_form_of_path_gives_the_same_finding_and_the_stock_program) {
    build_tree("");
    run(0, "mkdir -p prefix/{lib64,bin} shared; cp " TREE "/source/*.a prefix/lib64; "
           "cp " TREE "/tools/* prefix/bin; cp prefix/lib64/*.a prefix/lib64/renamed.a; "
           "clang -shared validator.o -o shared/mine.so; cp prefix/bin/* shared");
    static const char *const forms[][2] = {
        {TREE, "my tree/tools/spirv-val"},
        {TREE "/source/", "my tree/tools/spirv-val"},
        {TREE "/source/libSPIRV-Tools.a", "my tree/tools/spirv-val"},
        {"prefix", "prefix/bin/spirv-val"},
        {"prefix/lib64/renamed.a", "prefix/bin/spirv-val"},
        {"shared/mine.so", "shared/spirv-val"},
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const char *text =
            run(1, "spvhound repro seeds/one.spv --target val --lib %s", forms[i][0]);
        expect_text(text, "Assertion `0` in insist");
        expect_text(text, "insist at validator.c:");
        expect_text(text, forms[i][1]);
    }
}

Test(builds, a_rebuild_is_linked_again_and_keeps_the_id) {
    build_tree("");
    run(0, "spvhound build add mine " TREE "; spvhound fuzz val@mine " REPLAY_SEEDS);
    Path finding = finding_of_kind("out", "assertion");
    expect_text(run(0, "cat %s/report.md", finding.text), "also with the stock tool");
    cr_expect_null(strstr(run(1, "spvhound repro --strict %s", finding.text), "linking"));

    run(0, "sed -i '1i // An edit moves every line.' src/validator.c");
    build_tree("");
    expect_text(run(0, "spvhound fuzz val@mine --fail-on-new " REPLAY_SEEDS), "linking");
    cr_expect_str_eq(field_text(only_finding("out"), "status"), "known");
    cr_expect_eq(cached_states(), 1);

    run(0, "sed -i 's/assert(0)/return/' src/validator.c");
    build_tree("");
    run(0, "spvhound repro %s", finding.text);
}

Test(builds, a_rebuild_leaves_a_running_campaign_its_library) {
    build_tree("");
    pid_t campaign = start("spvhound fuzz val --lib " TREE " --no-default-seeds --seeds seeds "
                           "--time 10m -j1 --out out");
    await("ls out/findings/*/finding.json");
    build_tree("-O1");
    expect_text(run(0, "for i in 1 2 3; do spvhound repro seeds/one.spv --target val --lib " TREE
                       " >$i.log 2>&1 & done; wait; grep -l 'Assertion' ?.log | wc -l; "
                       "cat ?.log | grep -c linking"),
                "3\n1\n");
    cr_expect_eq(cached_states(), 2);
    kill(campaign, SIGKILL);
    process_wait(campaign);
}

Test(builds, a_name_is_listed_and_forgotten_and_a_moved_tree_is_named) {
    build_tree("");
    expect_text(run(0, "spvhound build add mine " TREE), "val@mine");
    expect_text(run(0, "spvhound targets | grep '^val '"), "2023.1 mine");
    cr_expect_str_eq(field_text(repro(0, "seeds/one.spv --target val"), "build"), "2023.1");
    cr_expect_str_eq(field_text(repro(1, "-- " TREE "/tools/spirv-val seeds/one.spv"), "build"),
                     "mine");
    expect_text(run(2, "spvhound fuzz opt@mine"), "libSPIRV-Tools-opt.a");

    run(0, "mv " TREE " moved");
    expect_text(run(2, "spvhound fuzz val@mine"), "my tree, which is gone");
    expect_text(run(0, "spvhound targets"), "my tree, which is gone");
    run(0, "spvhound repro seeds/one.spv --target val --all-builds");
    run(0, "spvhound build add mine moved");
    run(1, "spvhound repro seeds/one.spv --target val --all-builds");
    cr_expect_eq(cached_states(), 1);

    run(0, "spvhound build remove mine; test -f moved/source/libSPIRV-Tools.a");
    expect_text(run(2, "spvhound fuzz val@mine"), "not installed");
    expect_text(run(2, "spvhound build remove mine"), "no build 'mine'");
}

Test(builds, bad_names_and_paths_register_nothing) {
    static const char *const mistakes[][2] = {
        {"add ../up /usr", "no name for a build"},
        {"add 'a b' /usr", "no name for a build"},
        {"add '' /usr", "no name for a build"},
        {"add 2026.4 /usr", "no name for a build"},
        {"add local /usr", "--lib"},
        {"add asan /usr", "tools/spirv-tools-asan"},
        {"add mine absent", "absent: cannot open"},
        {"add mine src", "not the source"},
        {"add mine src/main.c", "no static archive"},
        {"add mine", "NAME PATH"},
        {"remove ../spirv-tools-asan", "no build"},
        {"remove asan", "tools/spirv-tools-asan"},
    };
    run(0, "mkdir -p tools/spirv-tools-asan/lib; "
           "cp \"$UNRULY_LIB\" tools/spirv-tools-asan/lib/libSPIRV-Tools.so");
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        expect_text(run(2, "spvhound build %s", mistakes[i][0]), mistakes[i][1]);
    cr_expect_str_eq(run(0, "ls tools"), "spirv-tools-asan\n");
}

Test(builds, what_cannot_work_names_the_option_to_change) {
    build_tree("-fvisibility=hidden");
    expect_text(run(2, "spvhound fuzz val --lib " TREE), "-DCMAKE_CXX_VISIBILITY_PRESET=default");
    run(0, "clang -fno-pic -Isrc/include -c src/validator.c; "
           "ar rc " TREE "/source/libSPIRV-Tools.a validator.o");
    expect_text(run(2, "spvhound fuzz val --lib " TREE), "-DCMAKE_POSITION_INDEPENDENT_CODE=ON");
    expect_text(run(2, "CXX=absent spvhound fuzz --lib " TREE), "Install a C++ compiler");
    run(0, "mkdir -p llvm/lib; cp " TREE "/source/*.a llvm/lib/libLLVMSPIRVCodeGen.a");
    expect_text(run(2, "spvhound fuzz --lib llvm"), "-DLLVM_BUILD_LLVM_DYLIB=ON");
    run(0,
        "echo 'void _ZNSt3__14sortEv(void); void _ZN8spvtools9OptimizerC1E14spv_target_env(void) "
        "{ _ZNSt3__14sortEv(); }' | clang -shared -fPIC -xc - -o other.so");
    expect_text(run(2, "spvhound fuzz --lib other.so"), "-stdlib=libc++");
}

Test(builds, archives_go_before_a_shared_library_that_no_program_uses) {
    build_tree("");
    run(0, "clang -shared -fPIC -DNDEBUG -Isrc/include src/validator.c "
           "-o " TREE "/source/libSPIRV-Tools-shared.so");
    run(1, "spvhound repro seeds/one.spv --target val --lib " TREE);
    run(0, "spvhound repro seeds/one.spv --lib " TREE "/source/libSPIRV-Tools-shared.so");
    // After a change of configuration, the newer of the two kinds is the build.
    run(0, "cd " TREE "/source; mv *-shared.so libSPIRV-Tools.so; touch -d yesterday *.a");
    run(0, "spvhound repro seeds/one.spv --target val --lib " TREE);
    run(0, "touch -d '2 days ago' " TREE "/source/*.so");
    run(1, "spvhound repro seeds/one.spv --target val --lib " TREE);
}

Test(builds, a_finding_cannot_name_a_tree_of_which_it_is_a_part) {
    build_tree("");
    run(0, "spvhound fuzz val --lib " TREE " " REPLAY_SEEDS);
    Path finding = finding_of_kind("out", "assertion");
    run(1, "spvhound repro %s", finding.text);
    expect_text(run(2, "spvhound repro --strict %s", finding.text), "--strict");
    run(0, "cp %s/* " TREE "/tools", finding.text);
    expect_text(run(2, "spvhound repro " TREE "/tools"), "own folder");
}

Test(builds, the_optimizer_of_a_tree_asks_its_own_validator) {
    run(0, "mkdir -p tree/source/{opt,link} tree/tools; cp /usr/bin/spirv-val tree/tools; "
           "cp " DEBIAN "/libSPIRV-Tools.a tree/source; "
           "cp " DEBIAN "/libSPIRV-Tools-opt.a tree/source/opt; "
           "cp " DEBIAN "/libSPIRV-Tools-link.a tree/source/link");
    expect_text(run(0, "spvhound build add mine tree"), "it has no spirv-opt");
    const char *text = run(1, "spvhound repro " BROKEN_BY_OPT " --target opt@mine");
    expect_text(text, "tree/tools/spirv-val");
    expect_text(text, "# mine rejects it");
    expect_text(run(1, "spvhound repro " BROKEN_BY_OPT " --lib tree/source/opt/*.a"),
                "# local rejects it");

    expect_text(run(0, "spvhound fuzz --lib tree --no-default-seeds --runs 0 -j1 --out out"),
                "as@local, dis@local, link@local, opt@local, val@local");
    expect_text(run(2, "spvhound coverage out --lib tree"), "--target");
    run(0, "mkdir corpus; cp \"$CASES\"/../opt/*-706cf8a2ed47.* corpus");
    expect_text(run(0, "spvhound regress corpus --lib tree --junit a.xml; cat a.xml"), "opt@local");
    expect_text(run(0, "spvhound regress corpus --target opt@mine --junit b.xml; cat b.xml"),
                "opt@mine");

    // With shared libraries, the validator's is in another folder than the optimizer's.
    run(0, "mkdir -p shared/source/opt; cp .cache/spvhound/linked/*/*Tools.so shared/source; "
           "cp .cache/spvhound/linked/*/*-opt.so shared/source/opt");
    expect_text(run(1, "spvhound repro " BROKEN_BY_OPT " --lib shared/source/opt/*.so"),
                "# local rejects it");
}

Test(builds, the_archives_of_spirv_cross_are_linked_together) {
    json_t *result =
        repro(0, "'" BINARY_DIR "'/lib/spvhound/seeds/spirv/shader/calls.frag.spv --lib " DEBIAN
                 "/libspirv-cross-core.a");
    cr_expect_str_eq(field_text(result, "target"), "cross");
    cr_expect_str_eq(field_text(result, "verdict"), "accepted");
}

Test(builds, a_translator_is_linked_with_the_llvm_that_its_program_loads) {
    run(0,
        "mkdir -p tree/lib/SPIRV tree/tools/llvm-spirv; "
        "echo 'void LLVMContextCreate(void); void %s(void) { LLVMContextCreate(); }' | "
        "clang -c -fPIC -xc - -o reader.o; ar rc tree/lib/SPIRV/libLLVMSPIRVLib.a reader.o",
        target_spirv_to_llvm.entry_symbol);
    expect_text(run(2, "spvhound build add mine tree"), "build its program llvm-spirv");
    run(0, "cp /usr/bin/llvm-spirv-15 tree/tools/llvm-spirv/llvm-spirv");
    expect_text(run(0, "spvhound build add mine tree"), "spirv-to-llvm@mine");
    expect_text(run(0, "readelf -d .cache/spvhound/linked/*/*.so"), "libLLVM-15.so");
}

Test(builds, a_translator_gets_the_programs_of_its_own_release) {
    const char *text =
        run(1, "spvhound repro \"$CASES/add-i1.ll\" --lib " DEBIAN "/libLLVMSPIRVLib.so.15");
    expect_text(text, "/usr/bin/llvm-as-15 ");
    expect_text(text, "/usr/bin/llvm-spirv-15 ");
    run(0, "mkdir -p tree/lib/SPIRV; cp " DEBIAN "/libLLVMSPIRVLib.so.15 tree/lib/SPIRV");
    expect_text(run(1, "spvhound repro \"$CASES/add-i1.ll\" --lib tree"),
                "/usr/lib/llvm-15/bin/llvm-as ");
}
