// Settings that were read from any input survive being written back into it.
#include "harness/input/settings.h"
#include "tests/fuzz/fuzz.h"

static void check_round_trip(Language language, Bytes input) {
    Settings settings, again;
    Buffer bare = {0}, embedded = {0}, bare_again = {0};
    settings_extract(language, input, &settings, &bare);
    // Only the first settings of an input are read, so a second set would come to light.
    settings_extract(language, buffer_bytes(&bare), &again, &bare_again);
    if (bare_again.size == bare.size &&
        settings_embed(language, buffer_bytes(&bare), &settings, &embedded)) {
        settings_extract(language, buffer_bytes(&embedded), &again, &bare_again);
        REQUIRE(text_equal(again.environment, settings.environment));
        REQUIRE(text_equal(again.flags, settings.flags));
        REQUIRE(bytes_equal(buffer_bytes(&bare_again), buffer_bytes(&bare)));
    }
    for (size_t count = settings_flag_count(&settings); count > 0; count--) {
        settings_remove_flag(&settings, input.size % count);
        REQUIRE(settings_flag_count(&settings) == count - 1);
    }
    buffer_free(&bare);
    buffer_free(&embedded);
    buffer_free(&bare_again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (Language language = LANGUAGE_SPIRV; language <= LANGUAGE_MLIR; language++)
        check_round_trip(language, (Bytes){data, size});
    return 0;
}
