/* Names CAFs, from the program's own symbol table or from what profiling says of them. */
#ifndef LDV_PROBE_SYMBOLS_H
#define LDV_PROBE_SYMBOLS_H

#include "runtime.h"

enum {
    SYMBOL_SIZE = 256
};

/* Writes `Module.name`, if that is known. `info` is the CAF's own, from before it was evaluated. */
SHARED void name_caf(const void *closure, const StgInfoTable *info, char name[SYMBOL_SIZE]);

#endif
