#include "cli/allocation.h"

#include "cli/interrupts.h"
#include "cli/settings.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void require_memory(bool enough)
{
    if (!enough) {
        abandon_outputs();
        fputs("ldvplot: error: out of memory\n", stderr);
        _exit(STATUS_UNUSABLE);
    }
}

void *checked(void *allocation)
{
    require_memory(allocation != NULL);
    return allocation;
}

char *format_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    require_memory(length >= 0);
    char *text = checked(malloc((size_t)length + 1));
    va_start(arguments, format);
    require_memory(vsnprintf(text, (size_t)length + 1, format, arguments) == length);
    va_end(arguments);
    return text;
}
