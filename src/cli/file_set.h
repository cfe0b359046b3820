/* Sets of files or folders, whatever names they go by. */
#ifndef LDV_CLI_FILE_SET_H
#define LDV_CLI_FILE_SET_H

#include <stdbool.h>
#include <sys/stat.h>

/* A zeroed struct is empty. */
typedef struct {
    void *tree;
} file_set;

static inline bool is_same_node(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool has_file(const file_set *set, const struct stat *about);

/* False if it was there already. */
bool add_file(file_set *set, const struct stat *about);

void free_files(file_set *set);

#endif
