// As much of the validator's C interface as the val target calls.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint32_t *words;
    size_t count;
} Binary;

bool spvParseTargetEnv(const char *name, int *environment);
void *spvContextCreate(int environment);
void spvDiagnosticDestroy(void *diagnostic);
void *spvValidatorOptionsCreate(void);
void spvValidatorOptionsDestroy(void *options);
void spvValidatorOptionsSetUniversalLimit(void *options, int limit, uint32_t value);
int spvValidateWithOptions(void *context, void *options, const Binary *binary, void *diagnostic);
