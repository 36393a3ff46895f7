#include "oracles/checker/checker.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Module module = {0};
    Breach breach;
    module_parse(&module, (Bytes){data, size});
    if (checker_find_breach(&module, &breach)) {
        REQUIRE(*breach.rule && *breach.source && *breach.requirement && *breach.instruction);
        REQUIRE(breach.position >= 1 && breach.position <= module.instruction_count);
    }
    module_free(&module);
    return 0;
}
