#include "cli/paths.h"

#include "cli/allocation.h"
#include "cli/file_set.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t without(const char *path, size_t length, const char *suffix)
{
    size_t size = strlen(suffix);
    return length > size && strncasecmp(path + length - size, suffix, size) == 0 ? length - size
                                                                                 : length;
}

static size_t without_compression(const char *path)
{
    return without(path, without(path, strlen(path), ".gz"), ".zst");
}

char *output_stem(const char *path)
{
    return format_string("%.*s", (int)without(path, without_compression(path), ".hp"), path);
}

bool names_profile(const char *path)
{
    size_t length = without_compression(path);
    return without(path, length, ".hp") < length || without(path, length, ".eventlog") < length ||
           without(path, length, ".ldv") < length;
}

char *join_path(const char *folder, const char *name)
{
    return format_string("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

bool is_stream(const char *path)
{
    struct stat about;
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
           (stat(path, &about) == 0 && !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode));
}

bool is_same_file(const char *input_path, const char *output_path)
{
    struct stat in, out;
    return stat(output_path, &out) == 0 && S_ISREG(out.st_mode) &&
           (strcmp(input_path, "-") == 0 ? fstat(STDIN_FILENO, &in) : stat(input_path, &in)) == 0 &&
           is_same_node(&in, &out);
}

char *prof_beside(const char *path)
{
    size_t stem = without(path, without(path, without_compression(path), ".hp"), ".eventlog");
    return format_string("%.*s.prof", (int)stem, path);
}
