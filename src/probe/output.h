/* The trace file, and messages. Neither may disturb the program. */
#ifndef LDV_PROBE_OUTPUT_H
#define LDV_PROBE_OUTPUT_H

#include "runtime.h"

/* Names the trace after the .hp, which the runtime has just opened. */
SHARED void name_trace(void);

/* Replaces an earlier trace with one that has only its header. */
SHARED void open_trace(void);

/* These add to the trace in memory. A field is escaped, and has a tab before it. */
SHARED void put(const char *format, ...) __attribute__((format(printf, 1, 2)));
SHARED void put_escaped(const char *text);
SHARED void put_field(const char *text);

/* Adds a blank and an id, or a dash if that is 0. */
SHARED void put_reference(uint64_t id);

/* Writes what was added, which must end with a whole line. Does nothing after a problem. */
SHARED void flush_trace(void);

SHARED void close_trace(void);

/* Prints a line on stderr. */
SHARED void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Says what the problem is, and what has become of the trace. */
SHARED void report_problem(void);

#endif
