/* spvhound's SPIR-V mutator, for use in any fuzzer.
 *
 * A libFuzzer target or AFL++ needs no call to these: see docs/integrating.md. The library ends the
 * process if memory runs out. */
#ifndef SPVHOUND_H
#define SPVHOUND_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One thread at a time may use a mutator. */
typedef struct SpvhoundMutator SpvhoundMutator;

/* `options` is NULL, or words with commas or spaces between them:
 *
 *   shaders, kernels   the kind of module to generate (default: both)
 *   valid              prefer the mutations that keep a valid module valid
 *
 * Returns NULL if a word is unknown. */
SpvhoundMutator *spvhound_mutator_create(const char *options);

/* Changes the module of `size` bytes in `data`, which has room for `max_size` bytes. Returns the
 * new size, or 0, with `data` untouched, if no mutant fits.
 *
 * The module may be any bytes, or none. `donor` is a second module to take code from, or NULL.
 * Within one release, the same options and arguments always give the same mutant. */
size_t spvhound_mutate(SpvhoundMutator *mutator, uint8_t *data, size_t size, size_t max_size,
                       const uint8_t *donor, size_t donor_size, uint64_t seed);

/* Accepts NULL. */
void spvhound_mutator_destroy(SpvhoundMutator *mutator);

#ifdef __cplusplus
}
#endif

#endif
