#include "cli/file_set.h"

#include "cli/allocation.h"

#include <search.h>
#include <stdlib.h>

typedef struct {
    dev_t device;
    ino_t inode;
} file_id;

static int compare_ids(const void *left, const void *right)
{
    const file_id *a = left, *b = right;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return a->inode < b->inode ? -1 : a->inode > b->inode;
}

bool has_file(const file_set *set, const struct stat *about)
{
    return tfind(&(file_id){about->st_dev, about->st_ino}, &set->tree, compare_ids) != NULL;
}

bool add_file(file_set *set, const struct stat *about)
{
    if (has_file(set, about))
        return false;
    file_id *id = checked(malloc(sizeof *id));
    *id = (file_id){about->st_dev, about->st_ino};
    checked(tsearch(id, &set->tree, compare_ids));
    return true;
}

void free_files(file_set *set)
{
    while (set->tree) {
        file_id *id = *(file_id **)set->tree;
        tdelete(id, &set->tree, compare_ids);
        free(id);
    }
}
