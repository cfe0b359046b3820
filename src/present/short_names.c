#include "present/short_names.h"

#include "base/limits.h"
#include "base/name_table.h"
#include "base/sink.h"
#include "base/text.h"
#include "core/labels.h"

#include <string.h>

enum {
    MOST_INNER = 8, /* frames that a form keeps, once it drops outer ones */
    MOST_FORMS = MOST_INNER + 5,
    MOST_NAMES = 400 /* that are set against one another */
};

/* A stack's frames, innermost first. */
typedef struct {
    const char **names;
    size_t count;
} frame_list;

static bool is_main(const char *frame)
{
    frame += ldv_text_starts_with(frame, "$w") ? 2 : 0;
    return ldv_text_starts_with(frame, "main") &&
           (frame[4] == '.' || !frame[4 + strspn(frame + 4, "0123456789")]) &&
           (frame[4] != '.' || frame[5] == '\\');
}

static frame_list list_frames(const ldv_stack *stack, ldv_arena *arena)
{
    frame_list frames = {0};
    for (const ldv_stack *at = stack; at && frames.count < LDV_MAX_STACK_DEPTH; at = at->caller)
        frames.count++;
    frames.names = ldv_arena_array(arena, frames.count, sizeof *frames.names);
    frames.count = frames.names ? frames.count : 0;
    for (size_t i = 0; i < frames.count; i++, stack = stack->caller)
        frames.names[i] = ldv_text_printable(arena, stack->frame->name);
    return frames;
}

static void drop_main(frame_list *frames)
{
    while (frames->count > 1 && is_main(frames->names[frames->count - 1]))
        frames->count--;
}

static void drop_lambdas(frame_list *frames)
{
    size_t kept = LDV_MIN(frames->count, (size_t)1);
    for (size_t i = 1; i < frames->count; i++)
        if (!ldv_text_ends_with(frames->names[i], ".\\"))
            frames->names[kept++] = frames->names[i];
    frames->count = kept;
}

/* "Skylighting.Syntax.Php.CAF" becomes "Php.CAF". */
static frame_list with_short_cafs(frame_list frames, ldv_arena *arena)
{
    const char **names = ldv_arena_array(arena, frames.count, sizeof *names);
    for (size_t i = 0; names && i < frames.count; i++) {
        names[i] = frames.names[i];
        for (const char *dot; ldv_text_ends_with(names[i], ".CAF") &&
                              strchr((dot = strchr(names[i], '.')) + 1, '.');)
            names[i] = dot + 1;
    }
    return names ? (frame_list){names, frames.count} : frames;
}

/* The first `inner` frames, and those beyond them that `tells` marks. */
static const char *join(const char *id, const frame_list *frames, size_t inner, const bool *tells,
                        ldv_arena *arena)
{
    ldv_sink text = {0};
    ldv_sink_puts(&text, id);
    bool kept_last = true;
    for (size_t i = 0; i < frames->count; i++) {
        bool kept = i < inner || tells[i];
        if (kept || kept_last)
            ldv_sink_printf(&text, "%s%s", i > 0 ? "/" : "", kept ? frames->names[i] : "…");
        kept_last = kept;
    }
    const char *joined = ldv_arena_string(arena, ldv_sink_data(&text, NULL));
    arena->failed |= text.failure != 0;
    ldv_sink_release(&text);
    return joined;
}

static size_t shared_frames(const frame_list *a, const frame_list *b)
{
    size_t shared = 0;
    while (shared < a->count && shared < b->count &&
           strcmp(a->names[shared], b->names[shared]) == 0)
        shared++;
    return shared;
}

static void add_form(ldv_name_forms *forms, const char *name, const char *form)
{
    if (forms->list &&
        strlen(form) < strlen(forms->count > 0 ? forms->list[forms->count - 1] : name))
        forms->list[forms->count++] = form;
}

/* The "(12)" that a name starts with, if it is shown. */
static const char *id_of(const char *name, const ldv_label *label, ldv_arena *arena)
{
    size_t length = (size_t)(label->bare - label->name);
    return strncmp(name, label->name, length) == 0 ? ldv_arena_copy(arena, name, length) : "";
}

static void add_stack_forms(ldv_name_forms *forms, const char *const *names,
                            const ldv_label *const *labels, frame_list *stacks, size_t count,
                            ldv_arena *arena)
{
    static void (*const steps[])(frame_list *) = {drop_main, drop_lambdas};
    for (size_t step = 0; step < LDV_COUNT(steps); step++) {
        for (size_t i = 0; i < count; i++)
            steps[step](&stacks[i]);
        bool last = step + 1 == LDV_COUNT(steps);
        for (size_t i = 0; i < count; i++) {
            if (stacks[i].count == 0 || !labels[i])
                continue;
            /* The frames at which it parts from each of the others. */
            bool tells[LDV_MAX_STACK_DEPTH + 1] = {false};
            for (size_t other = 0; last && other < count; other++)
                tells[shared_frames(&stacks[i], &stacks[other])] = true;
            const char *id = id_of(names[i], labels[i], arena);
            add_form(&forms[i], names[i], join(id, &stacks[i], SIZE_MAX, tells, arena));
            forms[i].harmless = forms[i].count;
            for (size_t inner = LDV_MIN(stacks[i].count - 1, (size_t)MOST_INNER); last && inner > 0;
                 inner--)
                add_form(&forms[i], names[i], join(id, &stacks[i], inner, tells, arena));
            if (!last)
                continue;
            frame_list briefest = with_short_cafs(stacks[i], arena);
            add_form(&forms[i], names[i], join(id, &briefest, 1, tells, arena));
        }
    }
}

/* A form that is also another's name or form tells nothing apart. */
static void drop_shared_forms(ldv_name_forms *forms, const char *const *names, size_t count,
                              ldv_arena *arena)
{
    ldv_name_table seen = {0};
    uint32_t *uses = ldv_arena_array(arena, count, (MOST_FORMS + 1) * sizeof *uses);
    for (size_t i = 0; !arena->failed && i < count; i++) {
        for (size_t form = 0; form <= forms[i].count; form++) {
            uint32_t number = ldv_names_intern_string(
                &seen, form < forms[i].count ? forms[i].list[form] : names[i]);
            if (number == LDV_NO_NAME)
                arena->failed = true;
            else
                uses[number]++;
        }
    }
    for (size_t i = 0; !arena->failed && i < count; i++) {
        ldv_name_forms all = forms[i];
        forms[i].count = forms[i].harmless = 0;
        for (size_t form = 0; form < all.count; form++) {
            if (uses[ldv_names_find(&seen, all.list[form], strlen(all.list[form]))] > 1)
                continue;
            all.list[forms[i].count++] = all.list[form];
            forms[i].harmless += form < all.harmless;
        }
    }
    ldv_names_free(&seen);
}

/* "containers-0.7-inplace:Data.Set.Internal.Bin" loses its version, its package, and then its
 * module. The description of a function or a thunk keeps its module. */
static void add_constructor_forms(ldv_name_forms *forms, const char *const *names,
                                  const ldv_parts *parts, size_t count, size_t own,
                                  ldv_arena *arena)
{
    const ldv_parts *p = &parts[own];
    bool shares[3] = {false};
    for (size_t i = 0; i < count; i++) {
        shares[2] |= i != own && strcmp(parts[i].constructor, p->constructor) == 0;
        shares[1] |= i != own && strcmp(parts[i].description, p->description) == 0;
        shares[0] |= i != own && strcmp(parts[i].description, p->description) == 0 &&
                     strcmp(parts[i].package, p->package) == 0;
    }
    const char *qualified = strcmp(p->constructor, ":") == 0 ? "list cell (:)" : p->description;
    if (!shares[0] && shares[1])
        add_form(forms, names[own],
                 ldv_text_printable(arena,
                                    ldv_arena_printf(arena, "%s:%s", p->package, p->description)));
    if (!shares[1])
        add_form(forms, names[own], ldv_text_printable(arena, qualified));
    forms->harmless = forms->count;
    if (!shares[2] && *p->constructor && qualified == p->description)
        add_form(forms, names[own],
                 ldv_text_printable(arena, ldv_arena_printf(arena, "….%s", p->constructor)));
}

const ldv_name_forms *ldv_forms_of_names(const char *const *names, const ldv_label *const *labels,
                                         size_t all, ldv_kind kind, ldv_arena *arena)
{
    size_t count = LDV_MIN(all, (size_t)MOST_NAMES);
    ldv_name_forms *forms = ldv_arena_array(arena, all, sizeof *forms);
    ldv_parts *parts = ldv_arena_array(arena, count, sizeof *parts);
    frame_list *stacks = ldv_arena_array(arena, count, sizeof *stacks);
    if (!forms || !parts || !stacks)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        parts[i] = labels[i] ? ldv_parts_of_label(labels[i], kind, arena) : ldv_no_parts;
        stacks[i] = list_frames(parts[i].stack, arena);
        forms[i].list = ldv_arena_array(arena, MOST_FORMS, sizeof *forms[i].list);
    }
    add_stack_forms(forms, names, labels, stacks, count, arena);
    for (size_t i = 0; i < count; i++)
        if (labels[i] && !labels[i]->parts && *parts[i].package)
            add_constructor_forms(&forms[i], names, parts, count, i, arena);
    drop_shared_forms(forms, names, count, arena);
    return arena->failed ? NULL : forms;
}

void ldv_shorten_names(const char **names, const ldv_label *const *labels, size_t count,
                       ldv_kind kind, size_t bytes, ldv_arena *arena)
{
    const ldv_name_forms *forms = ldv_forms_of_names(names, labels, count, kind, arena);
    bool any = false;
    for (size_t i = 0; i < count; i++)
        any |= strlen(names[i]) > bytes;
    for (size_t i = 0; forms && any && i < count; i++)
        for (size_t form = 0;
             form < forms[i].count && (form < forms[i].harmless || strlen(names[i]) > bytes);
             form++)
            names[i] = forms[i].list[form];
}
