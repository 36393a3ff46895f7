// Any file is read or refused with a cause, whatever its name says.
#include "harness/input/input.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Input input;
    Error error = {""};
    REQUIRE(input_from_bytes(size % 2 ? "a.ll" : "a", (Bytes){data, size}, &input, &error) ||
            error.text[0]);
    input_free(&input);
    return 0;
}
