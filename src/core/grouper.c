#include "core/grouper.h"

#include "core/labels.h"

#include <stdlib.h>
#include <string.h>

bool ldv_grouper_start(ldv_grouper *grouper, const ldv_grouping_rule *rule, ldv_series *series,
                       ldv_arena *text)
{
    *grouper = (ldv_grouper){.rule = *rule,
                             .series = series,
                             .text = text,
                             .patterns = calloc(rule->group_count + 1, sizeof(ldv_pattern))};
    while (grouper->patterns && grouper->compiled < rule->group_count &&
           ldv_pattern_compile(&grouper->patterns[grouper->compiled],
                               rule->groups[grouper->compiled].pattern, NULL))
        grouper->compiled++;
    grouper->failed = !grouper->patterns || grouper->compiled < rule->group_count;
    return !grouper->failed;
}

static const char *first_components(const char *module, size_t depth, ldv_arena *arena)
{
    size_t length = strcspn(module, ".");
    while (--depth > 0 && module[length])
        length += 1 + strcspn(module + length + 1, ".");
    return ldv_arena_copy(arena, module, length);
}

/* The label of the group by part. Whatever is new in it is kept in `arena`. */
static ldv_label by_part(ldv_grouper *grouper, const ldv_label *own, ldv_kind kind,
                         ldv_arena *arena)
{
    const ldv_grouping_rule *rule = &grouper->rule;
    ldv_parts *parts = rule->by ? ldv_arena_array(arena, 1, sizeof *parts) : NULL;
    if (!parts)
        return *own;
    *parts = ldv_parts_of_label(own, kind, arena);
    if (rule->depth > 0 && rule->by->keeps_parts)
        parts->stack = ldv_stack_cut(arena, parts->stack, rule->depth);
    else if (rule->depth > 0)
        parts->module = first_components(parts->module, rule->depth, arena);
    const char *name = rule->by->group_of(parts, arena);
    grouper->found_part |= *name != '\0';
    ldv_label label = ldv_label_of_text(*name                         ? name
                                        : own->parts == &ldv_no_parts ? "(unknown)"
                                                                      : LDV_NO_GROUP);
    label.location = own->location;
    label.parts = !*name ? &ldv_no_parts : rule->by->keeps_parts ? parts : NULL;
    return label;
}

static const ldv_group *find_group(ldv_grouper *grouper, const ldv_label *label)
{
    for (size_t i = 0; i < grouper->compiled; i++)
        if (ldv_label_matches(label, &grouper->patterns[i], true))
            return &grouper->rule.groups[i];
    return NULL;
}

uint32_t ldv_grouper_place(ldv_grouper *grouper, const ldv_label *own, ldv_kind kind)
{
    ldv_arena_recycle(&grouper->scratch, &grouper->uses);
    ldv_label label = by_part(grouper, own, kind, &grouper->scratch);
    const ldv_group *group = find_group(grouper, &label);
    uint32_t band = ldv_names_intern_string(&grouper->names, group ? group->name : label.name);
    if (band == grouper->series->bands.count) {
        label = group ? (ldv_label){group->name, group->name, own->location, &ldv_no_parts}
                      : by_part(grouper, own, kind, grouper->text);
        grouper->failed |= !LDV_PUSH(grouper->series->bands, label);
    } else if (band != LDV_NO_NAME &&
               strcmp(grouper->series->bands.items[band].location, own->location) != 0) {
        grouper->series->bands.items[band].location = "";
    }
    grouper->failed |= band == LDV_NO_NAME || grouper->scratch.failed || grouper->text->failed;
    return grouper->failed ? LDV_NO_NAME : band;
}

bool ldv_grouper_finish(ldv_grouper *grouper)
{
    for (size_t i = 0; i < grouper->compiled; i++)
        grouper->failed |= !ldv_pattern_finish(&grouper->patterns[i], NULL);
    free(grouper->patterns);
    ldv_names_free(&grouper->names);
    ldv_arena_free(&grouper->scratch);
    return !grouper->failed;
}
