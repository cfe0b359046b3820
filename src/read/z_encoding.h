/* The symbols that GHC makes of Haskell names. */
#ifndef LDV_READ_Z_ENCODING_H
#define LDV_READ_Z_ENCODING_H

#include "base/memory.h"

/* Each is decoded, and is empty if the symbol lacks it. */
typedef struct {
    const char *package, *module, *name;
} ldv_haskell_name;

/* "ghczmprim_GHCziTypes_ZC_con_info" is `:` of GHC.Types in ghc-prim. One of the runtime's own has
 * only a name. */
ldv_haskell_name ldv_read_symbol(const char *symbol, ldv_arena *arena);

#endif
