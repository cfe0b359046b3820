#include "chart/markers.h"

#include "base/text.h"
#include "chart/typeset.h"

static const ldv_font font = {11, false};

#define NEAREST 5.0 /* pixels between two flags */
#define LABEL_GAP 4.0
#define CROWDED_LABEL 110.0
#define WIDEST_LABEL 190.0

enum {
    CROWD = 14, /* with more flags than this, only labelled ones get a line through the plot */
    MOST_FLAGS = 400
};

static bool collides(const ldv_flags *plan, const ldv_flag *flag)
{
    for (const ldv_flag *other = plan->flags; other < plan->flags + plan->count; other++) {
        if (other == flag || !other->label)
            continue;
        bool shares_lane = other->lane == flag->lane && flag->left < other->right + 2 * LABEL_GAP &&
                           other->left < flag->right + 2 * LABEL_GAP;
        bool crosses_stem = other->lane >= flag->lane && other->x > flag->left - LABEL_GAP &&
                            other->x < flag->right + LABEL_GAP;
        bool stem_crosses = other->lane <= flag->lane && flag->x > other->left - LABEL_GAP &&
                            flag->x < other->right + LABEL_GAP;
        if (shares_lane || crosses_stem || stem_crosses)
            return true;
    }
    return false;
}

static void place_label(ldv_scene *scene, ldv_flags *plan, ldv_flag *flag, double left,
                        double right, int most_lanes)
{
    const char *label = ldv_text_printable(&scene->arena, flag->first->text);
    if (!*label)
        return;
    label = ldv_fit(scene, label, font, plan->count > CROWD ? CROWDED_LABEL : WIDEST_LABEL);
    if (flag->count > 1)
        label = ldv_arena_printf(&scene->arena, "%s +%s", label,
                                 ldv_grouped((int64_t)flag->count - 1).s);
    double width = ldv_scene_text_width(scene, label, font);
    for (int flipped = 0; flipped < 2; flipped++) {
        flag->left = flipped ? flag->x - LABEL_GAP - width : flag->x + LABEL_GAP;
        flag->right = flag->left + width;
        for (flag->lane = 0; flag->lane < most_lanes; flag->lane++) {
            if (flag->left >= left && flag->right <= right && !collides(plan, flag)) {
                flag->label = label;
                plan->lanes = LDV_MAX(plan->lanes, flag->lane + 1);
                return;
            }
        }
    }
}

ldv_flags ldv_plan_markers(ldv_scene *scene, const ldv_panel *panel, const ldv_axes *axes,
                           double left, double right, int most_lanes)
{
    double nearest = fmax(NEAREST, axes->box.width / (MOST_FLAGS - 1));
    ldv_flags plan = {0};
    plan.flags = ldv_arena_array(
        &scene->arena, LDV_MIN(panel->marker_count, (size_t)MOST_FLAGS + 1), sizeof *plan.flags);
    for (size_t i = 0; plan.flags && i < panel->marker_count; i++) {
        double x = ldv_crisp(ldv_axes_x(axes, panel->markers[i].time));
        if (plan.count == 0 || x - plan.flags[plan.count - 1].x >= nearest)
            plan.flags[plan.count++] = (ldv_flag){.first = &panel->markers[i], .x = x};
        plan.flags[plan.count - 1].count++;
    }
    /* From the right, labels can step over one another like stairs. A crowd gets one even row. */
    for (size_t i = 0; i < plan.count; i++) {
        if (plan.count > CROWD)
            place_label(scene, &plan, &plan.flags[i], left, right, 1);
        else
            place_label(scene, &plan, &plan.flags[plan.count - 1 - i], left, right, most_lanes);
    }
    return plan;
}

void ldv_draw_markers(ldv_scene *scene, const ldv_flags *plan, const ldv_axes *axes,
                      const ldv_colors *colors)
{
    double top = axes->box.y, bottom = top + axes->box.height;
    ldv_paint dashed = {.color = colors->quiet, .dash = 2, .gap = 3};
    for (const ldv_flag *flag = plan->flags; flag < plan->flags + plan->count; flag++) {
        if (flag->label || plan->count <= CROWD)
            ldv_scene_line(scene, flag->x, top, flag->x, bottom, dashed, 1);
        else
            ldv_scene_line(scene, flag->x, top, flag->x, top + 5, ldv_plain(colors->axis), 1);
        if (!flag->label)
            continue;
        double baseline = top - 5 - flag->lane * LDV_LANE_HEIGHT;
        ldv_scene_line(scene, flag->x, baseline - 9, flag->x, top, ldv_plain(colors->quiet), 1);
        ldv_scene_text(scene, flag->left, baseline, 0, flag->label, font, colors->text);
    }
}
