#include "harness/coverage/library.h"

#include "base/memory.h"
#include "oracles/function_name.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <gelf.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct Library {
    Elf *elf;
    Dwarf *dwarf;
    LibraryFunction *functions;
    size_t function_count;
};

typedef struct {
    const Elf64_Sym *items;
    size_t count;
    size_t names; // the section of its strings
} SymbolTable;

static Bytes section_bytes(Elf_Scn *section) {
    const Elf_Data *data = section ? elf_getdata(section, NULL) : NULL;
    return data && data->d_buf ? (Bytes){data->d_buf, data->d_size} : (Bytes){0};
}

static Elf_Scn *find_section(const Library *library, const char *name) {
    size_t names = 0;
    elf_getshdrstrndx(library->elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(library->elf, section));) {
        const Elf64_Shdr *header = elf64_getshdr(section);
        const char *found = header ? elf_strptr(library->elf, names, header->sh_name) : NULL;
        if (found && text_equal(found, name))
            return section;
    }
    return NULL;
}

static SymbolTable symbol_table(const Library *library, const char *name) {
    Elf_Scn *section = find_section(library, name);
    Bytes bytes = section_bytes(section);
    return (SymbolTable){(const Elf64_Sym *)bytes.data, bytes.size / sizeof(Elf64_Sym),
                         section ? elf64_getshdr(section)->sh_link : 0};
}

static const char *symbol_name(const Library *library, SymbolTable table, size_t index) {
    const char *name = elf_strptr(library->elf, table.names, table.items[index].st_name);
    return name ? name : "";
}

Library *library_open(const char *path, Error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        fail_system(error, "open", path);
        return NULL;
    }
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    const Elf64_Ehdr *header = elf ? elf64_getehdr(elf) : NULL;
    bool usable = header && header->e_type == ET_DYN && header->e_machine == EM_X86_64;
    if (usable)
        elf_cntl(elf, ELF_C_FDREAD);
    close(file);
    if (!usable) {
        elf_end(elf);
        fail(error, "%s: not an x86-64 shared library", path);
        return NULL;
    }
    Library *library = memory_zeroed(1, sizeof *library);
    library->elf = elf;
    return library;
}

void library_close(Library *library) {
    if (!library)
        return;
    dwarf_end(library->dwarf);
    elf_end(library->elf);
    free(library->functions);
    free(library);
}

bool library_exports(const Library *library, const char *symbol) {
    SymbolTable table = symbol_table(library, ".dynsym");
    for (size_t i = 0; i < table.count; i++)
        if (table.items[i].st_shndx != SHN_UNDEF &&
            text_equal(symbol_name(library, table, i), symbol))
            return true;
    return false;
}

bool library_imports_prefix(const Library *library, const char *prefix) {
    SymbolTable table = symbol_table(library, ".dynsym");
    for (size_t i = 0; i < table.count; i++)
        if (table.items[i].st_shndx == SHN_UNDEF &&
            ELF64_ST_BIND(table.items[i].st_info) != STB_WEAK &&
            text_starts_with(symbol_name(library, table, i), prefix))
            return true;
    return false;
}

const char *library_needs(const Library *library, const char *part) {
    Elf_Scn *section = find_section(library, ".dynamic");
    Bytes bytes = section_bytes(section);
    const Elf64_Dyn *entries = (const Elf64_Dyn *)bytes.data;
    for (size_t i = 0; i < bytes.size / sizeof *entries; i++) {
        if (entries[i].d_tag != DT_NEEDED)
            continue;
        const char *name =
            elf_strptr(library->elf, elf64_getshdr(section)->sh_link, entries[i].d_un.d_val);
        if (name && strstr(name, part))
            return name;
    }
    return NULL;
}

Bytes library_section(const Library *library, const char *name, uint64_t *address) {
    Elf_Scn *section = find_section(library, name);
    *address = section ? elf64_getshdr(section)->sh_addr : 0;
    return section_bytes(section);
}

static const char *const RELOCATIONS[] = {".rela.dyn", ".rela.plt"};

KeyMap library_slot_symbols(const Library *library) {
    KeyMap slots = {0};
    for (size_t s = 0; s < COUNT_OF(RELOCATIONS); s++) {
        Bytes bytes = section_bytes(find_section(library, RELOCATIONS[s]));
        const Elf64_Rela *entries = (const Elf64_Rela *)bytes.data;
        for (size_t i = 0; i < bytes.size / sizeof *entries; i++)
            if (ELF64_R_SYM(entries[i].r_info))
                *key_map_at(&slots, entries[i].r_offset) = ELF64_R_SYM(entries[i].r_info);
    }
    return slots;
}

LibrarySymbol library_dynamic_symbol(const Library *library, size_t number) {
    SymbolTable table = symbol_table(library, ".dynsym");
    return number < table.count
               ? (LibrarySymbol){symbol_name(library, table, number), table.items[number].st_value}
               : (LibrarySymbol){"", 0};
}

size_t library_slots_of(const Library *library, const LibraryFunction *function, uint64_t *slots,
                        size_t capacity) {
    SymbolTable symbols = symbol_table(library, ".dynsym");
    size_t count = 0;
    for (size_t s = 0; s < COUNT_OF(RELOCATIONS); s++) {
        Bytes bytes = section_bytes(find_section(library, RELOCATIONS[s]));
        const Elf64_Rela *entries = (const Elf64_Rela *)bytes.data;
        for (size_t i = 0; i < bytes.size / sizeof *entries && count < capacity; i++) {
            size_t symbol = ELF64_R_SYM(entries[i].r_info);
            uint64_t base = symbol < symbols.count ? symbols.items[symbol].st_value : 0;
            if (base + (uint64_t)entries[i].r_addend == function->start)
                slots[count++] = entries[i].r_offset;
        }
    }
    return count;
}

static LibraryFunction *find_function(const Library *library, uint64_t offset) {
    size_t low = 0, high = library->function_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        LibraryFunction *function = &library->functions[middle];
        if (offset < function->start)
            high = middle;
        else if (offset - function->start >= function->size)
            low = middle + 1;
        else
            return function;
    }
    return NULL;
}

// .eh_frame_hdr is a sorted table of (function start, frame description) pairs, as 32-bit offsets
// from itself. A description holds its function's size in its fourth word.
static void read_unwind_table(Library *library) {
    enum { HEADER_SIZE = 12, TABLE_OF_32_BIT_OFFSETS = 0x3b, SIZE_FIELD = 12 };
    uint64_t table_address, frames_address;
    Bytes table = library_section(library, ".eh_frame_hdr", &table_address);
    Bytes frames = library_section(library, ".eh_frame", &frames_address);
    bool readable = table.size >= HEADER_SIZE && table.data[3] == TABLE_OF_32_BIT_OFFSETS;
    size_t count = readable ? (table.size - HEADER_SIZE) / 8 : 0;
    library->functions = memory_zeroed(count, sizeof *library->functions);
    for (size_t i = 0; i < count; i++) {
        int32_t pair[2];
        uint32_t size;
        memcpy(pair, table.data + HEADER_SIZE + i * sizeof pair, sizeof pair);
        uint64_t description = table_address + (uint64_t)(int64_t)pair[1] - frames_address;
        if (description >= frames.size || frames.size - description < SIZE_FIELD + sizeof size)
            continue;
        memcpy(&size, frames.data + description + SIZE_FIELD, sizeof size);
        library->functions[library->function_count++] =
            (LibraryFunction){table_address + (uint64_t)(int64_t)pair[0], size, NULL};
    }
}

static void name_functions(Library *library, const char *section) {
    SymbolTable table = symbol_table(library, section);
    for (size_t i = 0; i < table.count; i++) {
        if (ELF64_ST_TYPE(table.items[i].st_info) != STT_FUNC)
            continue;
        LibraryFunction *function = find_function(library, table.items[i].st_value);
        const char *name = symbol_name(library, table, i);
        // Of several names for one function the least wins, whatever the linker's order.
        if (function && function->start == table.items[i].st_value &&
            (!function->name || strcmp(name, function->name) < 0))
            function->name = name;
    }
}

const LibraryFunction *library_functions(Library *library, size_t *count) {
    if (!library->functions) {
        read_unwind_table(library);
        name_functions(library, ".symtab");
        name_functions(library, ".dynsym");
    }
    *count = library->function_count;
    return library->functions;
}

const LibraryFunction *library_function_at(Library *library, uint64_t offset) {
    size_t count;
    library_functions(library, &count);
    return find_function(library, offset);
}

char *library_function_name(const LibraryFunction *function) {
    if (function && function->name)
        return function_name_shorten(function->name);
    return memory_copy_text(path_format("sub_%" PRIx64, function ? function->start : 0).text);
}

static bool is_standard_header(const char *file) {
    return file && strstr(file, "/include/c++/");
}

// A line of an inlined container says nothing, so this moves out to the line that calls it.
static const char *leave_standard_headers(Dwarf_Die *unit, uint64_t offset, const char *file,
                                          unsigned *line) {
    Dwarf_Files *files;
    Dwarf_Die *innermost = NULL, *scopes = NULL;
    int count = 0;
    if (is_standard_header(file) && dwarf_getsrcfiles(unit, &files, NULL) == 0 &&
        dwarf_getscopes(unit, offset, &innermost) > 0)
        count = dwarf_getscopes_die(innermost, &scopes);
    for (int i = 0; i < count && is_standard_header(file); i++) {
        Dwarf_Attribute attribute;
        Dwarf_Word index, number;
        if (dwarf_formudata(dwarf_attr(&scopes[i], DW_AT_call_file, &attribute), &index) == 0 &&
            dwarf_formudata(dwarf_attr(&scopes[i], DW_AT_call_line, &attribute), &number) == 0) {
            file = dwarf_filesrc(files, index, NULL, NULL);
            *line = (unsigned)number;
        }
    }
    free(innermost);
    free(scopes);
    return file;
}

const char *library_source_line(Library *library, uint64_t offset, unsigned *line) {
    if (!library->dwarf)
        library->dwarf = dwarf_begin_elf(library->elf, DWARF_C_READ, NULL);
    // clang writes no .debug_aranges, so ask each unit.
    Dwarf_CU *unit = NULL;
    Dwarf_Die root;
    while (library->dwarf &&
           dwarf_get_units(library->dwarf, unit, &unit, NULL, NULL, &root, NULL) == 0) {
        Dwarf_Line *found = dwarf_haspc(&root, offset) > 0 ? dwarf_getsrc_die(&root, offset) : NULL;
        int number;
        if (found && dwarf_lineno(found, &number) == 0) {
            *line = (unsigned)number;
            return leave_standard_headers(&root, offset, dwarf_linesrc(found, NULL, NULL), line);
        }
    }
    return NULL;
}
