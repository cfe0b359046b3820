#include "cli/allocation.h"

#include "cli/settings.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void *checked(void *allocation)
{
    if (!allocation) {
        fputs("ldvplot: error: out of memory\n", stderr);
        _exit(STATUS_UNUSABLE);
    }
    return allocation;
}

char *format_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = checked(malloc(size));
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
