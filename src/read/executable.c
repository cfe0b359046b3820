#include "read/executable.h"

#include "base/error.h"
#include "base/shortage.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* StgInfoTable on a 64-bit machine. It ends with the closure type and the offset of its SRT. */
enum {
    PLAIN_TABLE = 16,
    PROFILED_TABLE = 32,
    TYPE_FROM_END = 8
};

static int by_address(const void *left, const void *right)
{
    const ldv_symbol *a = left, *b = right;
    return a->address != b->address ? (a->address < b->address ? -1 : 1) : strcmp(a->name, b->name);
}

static bool read_symbols(ldv_executable *executable, Elf_Scn *section, const GElf_Shdr *header)
{
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(executable->elf, header->sh_link, symbol.st_name);
        /* The probe refers to this in any build, but only a profiled one defines it. */
        if (name && symbol.st_shndx != SHN_UNDEF && strcmp(name, "CCS_MAIN") == 0)
            executable->table_size = PROFILED_TABLE;
        if (name && symbol.st_value != 0 && ldv_text_ends_with(name, "_info") &&
            !LDV_PUSH(executable->symbols, (ldv_symbol){symbol.st_value, name}))
            return false;
    }
    return true;
}

bool ldv_executable_open(ldv_executable *executable, const char *path, ldv_error *error)
{
    *executable = (ldv_executable){.fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK),
                                   .table_size = PLAIN_TABLE};
    if (executable->fd < 0)
        return ldv_fail_errno(error, errno, "open the executable");
    ldv_watch watch = ldv_watch_memory();
    elf_version(EV_CURRENT);
    executable->elf = elf_begin(executable->fd, ELF_C_READ_MMAP, NULL);
    bool ok = true, is_elf = gelf_getclass(executable->elf) == ELFCLASS64;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL;
         ok && is_elf && (section = elf_nextscn(executable->elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB)
            ok = read_symbols(executable, section, &header);
    if (ldv_ran_short(watch) || !ok)
        return ldv_fail_memory(error);
    if (!is_elf)
        return ldv_fail(error, LDV_ERROR_INPUT, "Give the program that was profiled.",
                        "%s is not a 64-bit ELF file", path);
    if (executable->symbols.count == 0)
        return ldv_fail(error, LDV_ERROR_NO_DATA,
                        "Give the program as it was before it was stripped.",
                        "%s has no symbols of a Haskell program", path);
    qsort(executable->symbols.items, executable->symbols.count, sizeof(ldv_symbol), by_address);
    return true;
}

void ldv_executable_close(ldv_executable *executable)
{
    free(executable->symbols.items);
    elf_end(executable->elf);
    if (executable->fd >= 0)
        close(executable->fd);
}

uint64_t ldv_executable_closure_type(const ldv_executable *executable, uint64_t table)
{
    size_t size;
    const char *file = elf_rawfile(executable->elf, &size);
    uint64_t address = table + executable->table_size - TYPE_FROM_END;
    uint32_t type = 0;
    GElf_Phdr segment;
    for (int i = 0; file && gelf_getphdr(executable->elf, i, &segment); i++) {
        uint64_t within = address - segment.p_vaddr, offset = segment.p_offset + within;
        if (segment.p_type == PT_LOAD && segment.p_flags & PF_X && within < segment.p_filesz &&
            offset < size && size - offset >= sizeof type)
            memcpy(&type, file + offset, sizeof type);
    }
    return type;
}

size_t ldv_executable_find(const ldv_executable *executable, uint64_t address)
{
    size_t low = 0, high = executable->symbols.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (executable->symbols.items[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
