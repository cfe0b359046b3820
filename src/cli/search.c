/* From operands to inputs: searching folders for profiles. */
#include "cli/inputs.h"

#include "cli/allocation.h"
#include "cli/file_set.h"
#include "cli/messages.h"
#include "cli/paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The search of one operand. */
typedef struct {
    const settings *s;
    input_list *found;
    size_t relative;
    file_set seen;    /* folders */
    input_list links; /* to folders. They wait, so that a folder is found under its own name */
} search;

static input *add_input(input_list *list, const char *path, size_t relative)
{
    if (list->count == list->capacity) {
        list->capacity = list->capacity * 2 + 4;
        list->items = checked(realloc(list->items, list->capacity * sizeof *list->items));
    }
    list->items[list->count] = (input){.path = format_string("%s", path), .relative = relative};
    return &list->items[list->count++];
}

/* What cannot be looked at may hold a profile, so it counts as an input that failed. */
static void add_fault(search *in, const char *path, int number)
{
    fail(&add_input(in->found, path, in->relative)->fault, NULL, "cannot search: %s",
         strerror(number));
}

static void skip(const search *in, const char *path, const char *message)
{
    if (!in->s->quiet)
        say_warning(stderr, path, message);
}

/* True if the link leads back up, to the folder that it is in or to one that holds that. */
static bool leads_up(const char *link, const struct stat *target)
{
    char *path = format_string("%.*s", (int)(strrchr(link, '/') + 1 - link), link);
    struct stat folder, inner = {0};
    bool found = false;
    while (!found && stat(path, &folder) == 0 && !is_same_node(&folder, &inner)) {
        found = is_same_node(&folder, target);
        inner = folder;
        char *parent = format_string("%s../", path);
        free(path);
        path = parent;
    }
    free(path);
    return found;
}

static void search_folder(search *in, const char *path);

static void visit(search *in, const char *path, const char *name)
{
    struct stat own, about;
    if (lstat(path, &own) != 0) {
        if (errno != ENOENT)
            add_fault(in, path, errno);
        return;
    }
    about = own;
    int failure = S_ISLNK(own.st_mode) && stat(path, &about) != 0 ? errno : 0;
    if (S_ISDIR(own.st_mode)) {
        search_folder(in, path);
    } else if (!failure && S_ISDIR(about.st_mode)) {
        if (!leads_up(path, &about))
            add_input(&in->links, path, 0);
    } else if (names_profile(name)) {
        if (failure || S_ISREG(about.st_mode))
            add_input(in->found, path, in->relative);
        else
            skip(in, path, "skipped: it is not a regular file");
    } else if (failure == ENOENT || failure == ENOTDIR || failure == ELOOP) {
        skip(in, path, "skipped: the link leads nowhere");
    } else if (failure) {
        add_fault(in, path, failure);
    }
}

/* A folder is searched once, however many ways lead to it. */
static void search_folder(search *in, const char *path)
{
    struct stat about;
    struct dirent **entries = NULL;
    /* The dot makes this fail, too, for a folder that can be listed but not entered. */
    char *inside = join_path(path, ".");
    int count = stat(inside, &about) != 0     ? -1
                : add_file(&in->seen, &about) ? scandir(path, &entries, NULL, alphasort)
                                              : 0;
    if (count < 0)
        add_fault(in, path, errno);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *inner = join_path(path, name);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            visit(in, inner, name);
        free(inner);
        free(entries[i]);
    }
    free(entries);
    free(inside);
}

static void search_operand(const settings *s, input_list *found, const char *path)
{
    char *folder = join_path(path, "");
    search in = {.s = s, .found = found, .relative = strlen(folder)};
    size_t before = found->count;
    search_folder(&in, folder);
    for (size_t i = 0; i < in.links.count; i++)
        search_folder(&in, in.links.items[i].path);
    if (found->count == before)
        fail(&add_input(found, path, 0)->fault, NULL,
             "the folder holds no .hp, .eventlog or .ldv file");
    free_inputs(&in.links);
    free_files(&in.seen);
    free(folder);
}

input_list find_inputs(const settings *s)
{
    input_list list = {0};
    for (size_t i = 0; i < s->operand_count; i++) {
        const char *path = s->operands[i], *slash = strrchr(path, '/');
        struct stat about;
        if (strcmp(path, "-") != 0 && stat(path, &about) == 0 && S_ISDIR(about.st_mode))
            search_operand(s, &list, path);
        else
            add_input(&list, path, slash ? (size_t)(slash + 1 - path) : 0);
    }
    return list;
}

void free_inputs(input_list *inputs)
{
    for (size_t i = 0; i < inputs->count; i++)
        free(inputs->items[i].path);
    free(inputs->items);
}
