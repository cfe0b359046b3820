/* The info tables of a program that GHC has linked, from its ELF file. */
#ifndef LDV_READ_EXECUTABLE_H
#define LDV_READ_EXECUTABLE_H

#include "base/memory.h"

#include <libelf.h>

typedef struct {
    uint64_t address;
    const char *name;
} ldv_symbol;

typedef struct {
    int fd;
    Elf *elf;
    LDV_ARRAY(ldv_symbol) symbols; /* of info tables, by address */
    uint64_t table_size;           /* a table lies just before its symbol */
} ldv_executable;

/* The executable must be closed in any case. */
bool ldv_executable_open(ldv_executable *executable, const char *path, ldv_error *error);
void ldv_executable_close(ldv_executable *executable);

/* The closure type of the table at this address, as GHC numbers them; 0 if no code is there. */
uint64_t ldv_executable_closure_type(const ldv_executable *executable, uint64_t table);

/* The index of the first symbol at or after an address, or their count. */
size_t ldv_executable_find(const ldv_executable *executable, uint64_t address);

#endif
