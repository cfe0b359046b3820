#include "symbols.h"

#include "closures.h"

#include <fcntl.h>
#include <link.h>
#include <unistd.h>

/* The global symbols of writable data. Their names stay in the file. */
static struct {
    bool tried;
    struct data_symbol {
        uint32_t address, name;
    } * all;
    size_t count;
    uint64_t names_offset;
    uintptr_t load_address;
} symbols;

static bool read_at(int fd, uint64_t offset, void *into, size_t size)
{
    return pread(fd, into, size, (off_t)offset) == (ssize_t)size;
}

static void index_table(int fd, const Elf64_Shdr *table, const Elf64_Shdr *sections, size_t count)
{
    Elf64_Sym batch[128];
    size_t left = table->sh_size / sizeof *batch;
    if (!left || table->sh_link >= count || !(symbols.all = calloc(left, sizeof *symbols.all)))
        return;
    symbols.names_offset = sections[table->sh_link].sh_offset;
    for (uint64_t offset = table->sh_offset; left > 0; offset += sizeof batch) {
        size_t size = left < sizeof batch / sizeof *batch ? left : sizeof batch / sizeof *batch;
        if (!read_at(fd, offset, batch, size * sizeof *batch))
            return;
        for (const Elf64_Sym *symbol = batch; symbol < batch + size; symbol++)
            if (ELF64_ST_BIND(symbol->st_info) == STB_GLOBAL && symbol->st_shndx < count &&
                sections[symbol->st_shndx].sh_flags & SHF_WRITE && symbol->st_value <= UINT32_MAX)
                symbols.all[symbols.count++] =
                    (struct data_symbol){(uint32_t)symbol->st_value, symbol->st_name};
        left -= size;
    }
}

/* The first object is the program itself. */
static int note_load_address(struct dl_phdr_info *object, size_t size, void *unused)
{
    (void)size, (void)unused;
    symbols.load_address = object->dlpi_addr;
    return 1;
}

static void index_symbols(int fd)
{
    Elf64_Ehdr header;
    if (!read_at(fd, 0, &header, sizeof header) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
        header.e_shentsize != sizeof(Elf64_Shdr) || !header.e_shnum)
        return;
    Elf64_Shdr *sections = calloc(header.e_shnum, sizeof *sections);
    if (sections && read_at(fd, header.e_shoff, sections, header.e_shnum * sizeof *sections))
        for (size_t i = 0; i < header.e_shnum && !symbols.all; i++)
            if (sections[i].sh_type == SHT_SYMTAB)
                index_table(fd, &sections[i], sections, header.e_shnum);
    free(sections);
    dl_iterate_phdr(note_load_address, NULL);
}

/* Undoes GHC's Z-encoding, as far as it spells ASCII. An underscore ends the module's name. */
static void decode_symbol(const char *text, char *name)
{
    static const char codes[] = "zabcdeghilmnpqrstuv", meanings[] = "z&|^$=>#.<-!+'\\/*_%";
    for (; *text; text++) {
        const char *code = *text == 'z' && text[1] ? strchr(codes, text[1]) : NULL;
        if (code)
            *name++ = meanings[code - codes];
        else if (*text == '_')
            *name++ = '.';
        else
            *name++ = *text;
        text += code || (text[0] == 'Z' && text[1] == 'Z');
    }
    *name = '\0';
}

/* The symbol is PACKAGE_Module_name_closure, and the main package is left out. */
static bool name_from_symbol(char *symbol, char *name)
{
    char *suffix = strrchr(symbol, '_');
    if (!suffix || strcmp(suffix, "_closure") != 0)
        return false;
    *suffix = '\0';
    const char *first = strchr(symbol, '_');
    decode_symbol(first && strchr(first + 1, '_') ? first + 1 : symbol, name);
    return true;
}

static void name_from_table(const void *closure, char name[SYMBOL_SIZE])
{
    int fd = symbols.tried && !symbols.count ? -1 : open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return;
    if (!symbols.tried)
        index_symbols(fd);
    symbols.tried = true;
    for (size_t i = 0; i < symbols.count; i++) {
        if (symbols.load_address + symbols.all[i].address != (uintptr_t)closure)
            continue;
        char symbol[SYMBOL_SIZE] = "";
        off_t offset = (off_t)(symbols.names_offset + symbols.all[i].name);
        if (pread(fd, symbol, sizeof symbol - 1, offset) > 0 && name_from_symbol(symbol, name))
            break;
    }
    close(fd);
}

/* A CAF that is not exported has no symbol. Profiling calls it <Module.name_r1Ab>, with a unique at
 * the end. The compiler's own CAFs have names that tell nothing. */
static void name_from_description(const StgInfoTable *info, char name[SYMBOL_SIZE])
{
    const char *text = profiled_description(info);
    const char *end = strrchr(text, '_');
    if (*text != '<' || strstr(text, ".lvl") || strstr(text, ".sat_"))
        return;
    if (!end || (end[1] != 'r' && end[1] != 's'))
        end = strrchr(text, '>');
    /* Newer compilers start with the package and a colon. */
    const char *colon = strchr(text, ':');
    const char *start = (colon && colon[1] >= 'A' && colon[1] <= 'Z' ? colon : text) + 1;
    if (end && end > start)
        snprintf(name, SYMBOL_SIZE, "%.*s", (int)(end - start), start);
}

void name_caf(const void *closure, const StgInfoTable *info, char name[SYMBOL_SIZE])
{
    *name = '\0';
    name_from_table(closure, name);
    if (!*name && profiling_words && table_of(info)->type == THUNK_STATIC)
        name_from_description(info, name);
}
