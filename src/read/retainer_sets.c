#include "read/retainer_sets.h"

#include "base/error.h"
#include "base/open.h"
#include "base/sink.h"
#include "base/text.h"
#include "core/closures.h"
#include "core/job_text.h"
#include "read/lines.h"
#include "read/renumbering.h"

#include <stdlib.h>
#include <unistd.h>

/* "<Main.go,Main.main>" is a member, innermost first; MAIN is "<>". Returns what follows it. */
static const char *take_member(const char *at, ldv_span *member)
{
    const char *next = strstr(at, ">, <"), *end = next ? next : strrchr(at, '>');
    *member = (ldv_span){at + 1, end && end > at ? end : at + 1};
    return next ? next + strlen(">, ") : "";
}

static const ldv_frame *take_frame(ldv_span *member, ldv_arena *text)
{
    const char *comma = memchr(member->at, ',', ldv_span_length(*member));
    const char *name =
        ldv_arena_copy(text, member->at, (size_t)((comma ? comma : member->end) - member->at));
    member->at = comma ? comma + 1 : member->end;
    size_t module = ldv_module_length(name);
    return ldv_frame_new(text,
                         module > 0 ? name + module + 1
                         : *name    ? name
                                    : "MAIN",
                         ldv_arena_copy(text, name, module), "");
}

static const ldv_stack *read_stack(ldv_span member, ldv_arena *text)
{
    const ldv_stack *innermost = NULL, **link = &innermost;
    do {
        ldv_stack *stack = ldv_arena_array(text, 1, sizeof *stack);
        if (!stack)
            return NULL;
        stack->frame = take_frame(&member, text);
        *link = stack;
        link = &stack->caller;
    } while (member.at < member.end);
    return innermost;
}

/* A set of one member is named by that stack, and a larger one by each member's function. False if
 * the band's own name, which has those functions alone and may be cut, does not fit the set. */
static bool name_set(ldv_label *label, const char *members, bool is_cut, ldv_arena *text)
{
    ldv_sink own = {0}, name = {0};
    ldv_parts *parts = ldv_arena_array(text, 1, sizeof *parts);
    if (!parts)
        return false;
    *parts = ldv_no_parts;
    size_t count = 0;
    for (const char *at = members; *at == '<' && !text->failed; count++) {
        ldv_span member;
        at = take_member(at, &member);
        if (!(parts->stack = read_stack(member, text)))
            break;
        const ldv_frame *frame = parts->stack->frame;
        bool alone = frame->is_caf || !*frame->module || strcmp(frame->module, frame->name) == 0;
        ldv_sink_printf(&own, "%s%s", count > 0 ? "," : "", frame->is_caf ? "CAF" : frame->name);
        ldv_sink_printf(&name, "%s%s%s%s", count > 0 ? ", " : "", alone ? "" : frame->module,
                        alone ? "" : ".", frame->name);
    }
    bool fits = count > 0 && ldv_text_starts_with(ldv_sink_data(&own, NULL), label->bare) &&
                (is_cut || own.buffer.count == strlen(label->bare));
    if (count != 1 || !parts->stack) {
        parts->stack = NULL;
    } else {
        parts->function = parts->stack->frame->name;
        parts->module = parts->stack->frame->module;
    }
    *label = ldv_label_of_text(ldv_arena_printf(
        text, "%.*s%s", (int)(label->bare - label->name), label->name,
        parts->stack ? ldv_stack_name(text, parts->stack) : ldv_sink_data(&name, NULL)));
    label->parts = parts;
    text->failed |= own.failure || name.failure;
    ldv_sink_release(&own);
    ldv_sink_release(&name);
    return fits;
}

typedef struct {
    ldv_name_table numbers;
    LDV_ARRAY(const char *) members; /* what follows each set's brace */
    ldv_arena text;
} set_list;

static bool read_sets(set_list *sets, ldv_lines *lines)
{
    while (ldv_lines_next(lines)) {
        ldv_span rest = lines->line;
        if (!ldv_span_is(ldv_span_word(&rest), "SET"))
            continue;
        ldv_span number = ldv_span_word(&rest);
        const char *brace = memchr(rest.at, '{', ldv_span_length(rest));
        if (!brace)
            continue;
        uint32_t index = ldv_names_intern(&sets->numbers, number.at, ldv_span_length(number));
        if (index >= sets->members.count &&
            (index == LDV_NO_NAME ||
             !LDV_PUSH(sets->members,
                       ldv_arena_copy(&sets->text, brace + 1, (size_t)(rest.end - brace - 1)))))
            return false;
    }
    return !sets->text.failed;
}

/* GHC numbers the sets anew at each census, and lists only those of the last. So a band is a listed
 * set only if its short name fits too, and in the right file every set is some band. */
static bool rename_bands(ldv_profile *profile, const set_list *sets)
{
    size_t count = profile->heap.bands.count, fitted = 0;
    size_t limit = ldv_job_name_limit(profile->info.job, profile->job_form);
    ldv_label *labels = ldv_arena_array(&profile->text, count, sizeof *labels);
    for (size_t band = 0; labels && band < count; band++) {
        ldv_label label = labels[band] = profile->heap.bands.items[band];
        uint32_t set = label.bare == label.name
                           ? LDV_NO_NAME
                           : ldv_names_find(&sets->numbers, label.name + 1,
                                            (size_t)(label.bare - label.name - 2));
        if (set < sets->members.count && name_set(&label, sets->members.items[set],
                                                  strlen(label.name) >= limit, &profile->text)) {
            labels[band] = label;
            fitted++;
        }
    }
    if (fitted == 0 || fitted < sets->members.count)
        return false;
    profile->text.failed |= !ldv_join_renumbered(&profile->heap, labels);
    return true;
}

bool ldv_name_retainer_sets(ldv_profile *profile, const char *path, ldv_error *error)
{
    if (access(path, F_OK) != 0)
        return true;
    ldv_error fault = {0};
    ldv_input *input = ldv_input_open_file(path, &fault);
    bool named = false;
    set_list sets = {0};
    if (input) {
        ldv_lines lines = ldv_lines_start(input, 0);
        profile->text.failed |= !read_sets(&sets, &lines);
        named = rename_bands(profile, &sets);
        fault = input->error;
    }
    ldv_input_free(input);
    ldv_names_free(&sets.numbers);
    free(sets.members.items);
    ldv_arena_free(&sets.text);
    if (!named)
        ldv_profile_warn(profile, "sets-unnamed",
                         "%s cannot be read, or does not list the retainer sets of this run, so "
                         "they keep their short names",
                         path);
    profile->info.warnings = profile->warnings.items;
    profile->info.warning_count = profile->warnings.count;
    return (fault.status != LDV_ERROR_MEMORY && !profile->text.failed) || ldv_fail_memory(error);
}
