#include "mutators/llvm/builtins/catalog.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    NAME_MAX_LENGTH = 128,
    // The names of a large family mostly share their code in the tools.
    FAMILY_WEIGHT_MAX = 12,
    NEIGHBOURS = 3,
};

typedef struct {
    Signature *signatures;
    double *weight_sums;
    size_t signature_count;
    Overload *overloads;
    size_t overload_count;
    size_t overload_capacity;
} Catalog;

static const Family *const *const tables[CATALOG_COUNT] = {
    (const Family *const[]){opencl_number_families, opencl_group_families, opencl_object_families,
                            motion_estimation_families, spirv_core_families,
                            spirv_extension_families, NULL},
    (const Family *const[]){intrinsic_families, NULL},
    (const Family *const[]){kernel_intrinsic_families, NULL},
    (const Family *const[]){shader_intrinsic_families, NULL},
};

static Catalog catalogs[CATALOG_COUNT];
static const Overload **builtins_by_name;

static void spell_out(Catalog *catalog, Overload overload, const char *pattern);

static void spell_with(Catalog *catalog, Overload overload, const char *pattern, const char *start,
                       const char *end, Bytes replacement) {
    char spelled[NAME_MAX_LENGTH * 8];
    TEXT_FORMAT(spelled, "%.*s%.*s%s", (int)(start - pattern), pattern, (int)replacement.size,
                (const char *)replacement.data, end + 1);
    spell_out(catalog, overload, spelled);
}

static void spell_variable(Catalog *catalog, Overload overload, const char *pattern,
                           const char *start) {
    bool is_type = start[1] == 'T';
    unsigned *set = is_type ? overload.freedom.scalars : overload.freedom.lanes;
    for (unsigned rest = *set, bit = 0; rest; rest >>= 1, bit++) {
        if (!(rest & 1))
            continue;
        char number[16];
        TEXT_FORMAT(number, "%.0u", bit);
        *set = 1U << bit;
        spell_with(catalog, overload, pattern, start, strchr(start, '>'),
                   bytes_of_text(is_type ? scalar_name(bit) : number));
    }
}

static void spell_out(Catalog *catalog, Overload overload, const char *pattern) {
    const char *start = strpbrk(pattern, "{<");
    if (!start) {
        overload.name = memory_copy_text(pattern);
        ARRAY_PUSH(catalog->overloads, catalog->overload_count, catalog->overload_capacity,
                   overload);
    } else if (*start == '<') {
        spell_variable(catalog, overload, pattern, start);
    } else {
        const char *end = strchr(start, '}');
        for (const char *part = start + 1; part <= end; part += strcspn(part, ",}") + 1)
            spell_with(catalog, overload, pattern, start, end,
                       (Bytes){(const uint8_t *)part, strcspn(part, ",}")});
    }
}

static Freedom parse_signature(Signature *signature) {
    const Family *family = signature->family;
    unsigned lanes = family->lanes ? family->lanes : ANY_LANES;
    Freedom freedom = {
        {family->scalars ? family->scalars : NUMBERS, family->others ? family->others : NUMBERS},
        {lanes, lanes}};
    TextList texts = {0};
    text_list_split(&texts, family->signature, " ");
    for (size_t index = 0; index < texts.count; index++) {
        Word word = word_parse(bytes_of_text(texts.items[index]));
        if (word.base == BASE_VARIABLE || word.base == BASE_WIDE)
            freedom.scalars[word.variable] &= word.scalars;
        if (word.shape == 'v')
            freedom.lanes[0] &= ~(unsigned)LANES_SCALAR;
        signature->words[signature->word_count++] = word;
    }
    text_list_free(&texts);
    return freedom;
}

static void add_family(Catalog *catalog, const Family *family) {
    size_t place = catalog->signature_count++;
    Signature *signature = &catalog->signatures[place];
    *signature = (Signature){family, .first_overload = catalog->overload_count};
    Overload overload = {.signature = signature, .freedom = parse_signature(signature)};
    TextList patterns = {0};
    text_list_split(&patterns, family->names, " ");
    for (size_t index = 0; index < patterns.count; index++)
        spell_out(catalog, overload, patterns.items[index]);
    text_list_free(&patterns);
    size_t count = signature->overload_count = catalog->overload_count - signature->first_overload;
    catalog->weight_sums[place] = (place ? catalog->weight_sums[place - 1] : 0) +
                                  (double)(count < FAMILY_WEIGHT_MAX ? count : FAMILY_WEIGHT_MAX);
}

static void fill_catalog(Catalog *catalog, const Family *const *its_tables) {
    size_t count = 0;
    for (const Family *const *table = its_tables; *table; table++)
        for (const Family *family = *table; family->names; family++)
            count++;
    catalog->signatures = memory_zeroed(count, sizeof *catalog->signatures);
    catalog->weight_sums = memory_zeroed(count, sizeof *catalog->weight_sums);
    for (const Family *const *table = its_tables; *table; table++)
        for (const Family *family = *table; family->names; family++)
            add_family(catalog, family);
}

static int compare_overloads(const void *left, const void *right) {
    return strcmp((*(const Overload *const *)left)->name, (*(const Overload *const *)right)->name);
}

// When the shim is loaded, so that the processes that are forked after each crash inherit them.
__attribute__((constructor)) static void fill_catalogs(void) {
    for (CatalogName name = 0; name < CATALOG_COUNT; name++)
        fill_catalog(&catalogs[name], tables[name]);
    const Catalog *builtins = &catalogs[CATALOG_BUILTINS];
    builtins_by_name = memory_zeroed(builtins->overload_count, sizeof *builtins_by_name);
    for (size_t index = 0; index < builtins->overload_count; index++)
        builtins_by_name[index] = &builtins->overloads[index];
    qsort(builtins_by_name, builtins->overload_count, sizeof *builtins_by_name, compare_overloads);
}

// NULL if no name holds the word.
static const Overload *draw_by_word(const Catalog *catalog, const char *word, Random *random) {
    size_t start = random_below(random, catalog->overload_count);
    for (size_t step = 0; step < catalog->overload_count; step++) {
        const Overload *overload = &catalog->overloads[(start + step) % catalog->overload_count];
        if (strstr(overload->name, word))
            return overload;
    }
    return NULL;
}

const Overload *catalog_draw(IrEdit *edit, CatalogName name, const Overload *previous) {
    const Catalog *catalog = &catalogs[name];
    Random *random = edit->random;
    const char *word = tokens_word(edit->tokens, random);
    const Overload *named =
        word && !previous && random_one_in(random, 4) ? draw_by_word(catalog, word, random) : NULL;
    if (named)
        return named;
    size_t place =
        previous
            ? (size_t)(previous->signature - catalog->signatures) + random_below(random, NEIGHBOURS)
            : random_weighted(random, catalog->weight_sums, catalog->signature_count);
    const Signature *signature = &catalog->signatures[place % catalog->signature_count];
    return &catalog->overloads[signature->first_overload +
                               random_below(random, signature->overload_count)];
}

static int compare_name(const char *own, Bytes name) {
    int order = strncmp(own, (const char *)name.data, name.size);
    return order ? order : strlen(own) > name.size;
}

Overloads builtins_named(Bytes name) {
    size_t total = name.size ? catalogs[CATALOG_BUILTINS].overload_count : 0, low = 0;
    for (size_t high = total; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_name(builtins_by_name[middle]->name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    Overloads found = {builtins_by_name + low, 0};
    while (low + found.count < total && compare_name(found.items[found.count]->name, name) == 0)
        found.count++;
    return found;
}
