/* What a path names. */
#ifndef LDV_CLI_PATHS_H
#define LDV_CLI_PATHS_H

#include <stdbool.h>

/* True if it ends in .hp, .eventlog or .ldv, with or without .gz or .zst. */
bool names_profile(const char *path);

/* The path of a chart without its extension: run.hp gives run, and run.eventlog.gz run.eventlog. */
char *output_stem(const char *path);

/* With one slash between them. `folder` is not empty. */
char *join_path(const char *folder, const char *name);

/* A device, a pipe or an open descriptor, whose name says nothing of a format. */
bool is_stream(const char *path);

/* True if both exist and are one regular file. "-" is standard input. */
bool is_same_file(const char *input_path, const char *output_path);

/* The .prof file of the run that wrote this .hp file or eventlog. */
char *prof_beside(const char *path);

#endif
