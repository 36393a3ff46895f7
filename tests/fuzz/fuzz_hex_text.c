#include "harness/input/hex_text.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // Not a Buffer, whose spare room would hide a read past the end.
    char *text = strndup((const char *)data, size);
    REQUIRE(text);
    Buffer binary = {0};
    Error error = {""};
    HexResult result = hex_text_decode(text, &binary, &error);
    REQUIRE(result != HEX_MALFORMED || error.text[0]);
    REQUIRE(result != HEX_DECODED || binary.size >= sizeof(uint32_t));
    buffer_free(&binary);
    free(text);
    return 0;
}
