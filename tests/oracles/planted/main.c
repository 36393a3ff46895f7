// The stock program of the planted validator.
#include "spirv-tools/libspirv.h"

#include <stdio.h>

int main(int argc, char **argv) {
    uint32_t words[2];
    FILE *file = fopen(argv[argc - 1], "rb");
    if (!file)
        return 0; // --version
    Binary binary = {words, fread(words, sizeof *words, 2, file)};
    fclose(file);
    return spvValidateWithOptions(NULL, NULL, &binary, NULL) != 0;
}
