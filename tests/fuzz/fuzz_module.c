// Any bytes come back from the parser and the writer as they were.
#include "spirv/module.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Module module = {0};
    Buffer written = {0};
    module_parse(&module, (Bytes){data, size});
    module_write(&module, &written);
    REQUIRE(bytes_equal(buffer_bytes(&written), (Bytes){data, size}));
    buffer_free(&written);
    module_free(&module);
    return 0;
}
