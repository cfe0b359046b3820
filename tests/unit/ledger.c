#include "support/testing.h"

#include "base/memory.h"
#include "support/random.h"

#include <math.h>
#include <string.h>

enum {
    ERAS = 14,
    CLOSURES = 900,
    SITES = 3
};

static const char *const site_names[SITES] = {"a", "b", "c"};

/* The naive model: what one closure is at one census, straight from the definitions. */
typedef struct {
    ldv_death death;
    uint64_t first_use; /* 0 if never */
} closure;

static ldv_state state_at(const closure *c, uint64_t era)
{
    if (era < c->death.born || era >= c->death.died)
        return LDV_STATE_COUNT;
    if (c->first_use == 0)
        return LDV_VOID;
    return era < c->first_use ? LDV_LAG : era <= c->death.last_use ? LDV_USE : LDV_DRAG;
}

static uint64_t between(uint64_t *seed, uint64_t least, uint64_t most)
{
    return least + random_below(seed, most - least + 1);
}

static closure random_closure(uint64_t *seed)
{
    closure c = {.death = {.born = between(seed, 1, ERAS + 1)}};
    c.death.died = between(seed, c.death.born, ERAS + 1);
    c.death.bytes = (int64_t)between(seed, 0, 5000);
    c.death.site = random_below(seed, SITES) * 1000003;
    if (random_below(seed, 3) > 0) {
        c.first_use = between(seed, c.death.born, c.death.died);
        c.death.last_use = between(seed, c.first_use, c.death.died);
    }
    return c;
}

typedef struct {
    int64_t states[ERAS + 1][LDV_STATE_COUNT + 1];
    int64_t waste[ERAS + 1][SITES];
    double times[ERAS + 1];
} model;

static ldv_profile *record_random_run(uint64_t seed, model *m)
{
    ldv_ledger *ledger = ldv_ledger_new(NULL, NULL);
    for (uint64_t count = between(&seed, 1, CLOSURES); count > 0; count--) {
        closure c = random_closure(&seed);
        assert_true(ldv_ledger_add_death(ledger, &c.death, NULL));
        for (uint64_t era = 1; era <= ERAS; era++) {
            m->states[era][state_at(&c, era)] += c.death.bytes;
            m->waste[era][c.death.site / 1000003] +=
                state_at(&c, era) <= LDV_DRAG ? c.death.bytes : 0;
        }
    }
    for (size_t era = 1; era <= ERAS; era++) {
        int64_t *s = m->states[era];
        s[LDV_INHERENT_USE] = (int64_t)between(&seed, 1, 99);
        m->times[era] = m->times[era - 1] + (double)random_below(&seed, 9) / 8;
        assert_true(ldv_ledger_add_census(ledger, m->times[era], s[LDV_VOID] + s[LDV_LAG],
                                          s[LDV_USE] + s[LDV_DRAG], s[LDV_INHERENT_USE], NULL));
    }
    for (uint64_t site = 0; site < SITES; site++)
        assert_true(ldv_ledger_add_site(ledger, site * 1000003,
                                        &(ldv_site){.module = site_names[site]}, NULL));
    ldv_profile *profile = ldv_ledger_finish(ledger, NULL);
    REQUIRE(profile);
    return profile;
}

static void compare_states(const ldv_profile *profile, const model *m)
{
    ldv_analysis *analysis = analysis_of(profile, NULL);
    ldv_rows *rows = ldv_rows_new(analysis, NULL);
    double areas[2] = {0, 0};
    for (size_t era = 1; era <= ERAS; era++) {
        const ldv_row *row = ldv_rows_next(rows);
        REQUIRE(row);
        assert_memory_equal(row->values, m->states[era], LDV_STATE_COUNT * sizeof(int64_t));
        for (int kind = LDV_VOID; era > 1 && kind <= LDV_DRAG; kind++)
            areas[kind] += (double)(m->states[era - 1][kind] + m->states[era][kind]) / 2 *
                           (m->times[era] - m->times[era - 1]);
        assert_true(row->void_area == areas[LDV_VOID] && row->drag_area == areas[LDV_DRAG]);
    }
    assert_null(ldv_rows_next(rows));
    assert_true(ldv_analysis_get_waste(analysis)->area == areas[LDV_VOID] + areas[LDV_DRAG]);
    ldv_rows_free(rows);
    ldv_analysis_free(analysis);
}

static void compare_owners(const ldv_profile *profile, const model *m)
{
    ldv_query query = ldv_query_default();
    query.by = LDV_BY_MODULE;
    ldv_analysis *analysis = analysis_of(profile, &query);
    ldv_rows *rows = ldv_rows_new(analysis, NULL);
    for (const ldv_row *row; (row = ldv_rows_next(rows));) {
        int64_t waste[SITES] = {0};
        const char *name;
        for (size_t i = 0; (name = ldv_analysis_get_column(analysis, i)); i++)
            waste[*name - 'a'] = row->values[i];
        assert_memory_equal(waste, m->waste[row->era], sizeof waste);
    }
    ldv_rows_free(rows);
    ldv_analysis_free(analysis);
}

TEST(the_core_agrees_with_a_closure_by_closure_model)
{
    for (uint64_t seed = 1; seed <= 200; seed++) {
        model m = {0};
        ldv_profile *profile = record_random_run(seed, &m);
        assert_true(ldv_profile_is_sound(profile, NULL));
        compare_states(profile, &m);
        compare_owners(profile, &m);
        ldv_profile_free(profile);
    }
}

TEST(a_violation_is_returned_and_the_total_stays_exact)
{
    ldv_ledger *ledger = ldv_ledger_new("job", NULL);
    assert_true(ldv_ledger_add_census(ledger, 1, 900, 50, 0, NULL));
    assert_true(ldv_ledger_add_census(ledger, 2, 700, 50, 0, NULL));
    assert_true(
        ldv_ledger_add_death(ledger, &(ldv_death){1, LDV_NEVER_USED, 3, 900, LDV_NO_SITE}, NULL));
    ldv_profile *profile = ldv_ledger_finish(ledger, NULL);
    const ldv_profile_info *info = ldv_profile_get_info(profile);
    assert_int_equal(info->violation_count, 1); /* equality, in era 1, is legal */
    assert_int_equal(info->violations[0].era, 2);
    assert_string_equal(info->violations[0].rule, "void_total <= not_used");
    assert_int_equal(info->violations[0].left, 900);
    assert_int_equal(info->violations[0].right, 700);

    ldv_analysis *analysis = analysis_of(profile, NULL);
    assert_true(ldv_analysis_get_figures(analysis)->area == (950 + 750) / 2.0);
    assert_int_equal(ldv_analysis_get_figures(analysis)->bands[LDV_VOID].last, 700);
    assert_false(ldv_analysis_get_waste(analysis)->trusted);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
}

TEST(a_refused_record_changes_nothing)
{
    static const ldv_death bad[] = {
        {0, 0, 2, 8, LDV_NO_SITE}, {3, 0, 2, 8, LDV_NO_SITE},  {2, 1, 3, 8, LDV_NO_SITE},
        {1, 3, 2, 8, LDV_NO_SITE}, {1, 0, 2, -8, LDV_NO_SITE}, {1, 0, 50000002, 8, 7},
    };
    ldv_ledger *ledger = ldv_ledger_new(NULL, NULL);
    for (size_t i = 0; i < LDV_COUNT(bad); i++)
        assert_false(ldv_ledger_add_death(ledger, &bad[i], NULL));
    assert_false(ldv_ledger_add_census(ledger, NAN, 1, 1, 1, NULL));
    assert_false(ldv_ledger_add_census(ledger, 1, -1, 1, 1, NULL));
    assert_true(ldv_ledger_add_census(ledger, 1, 16, 0, 0, NULL));
    ldv_profile *profile = ldv_ledger_finish(ledger, NULL);
    ldv_analysis *analysis = analysis_of(profile, NULL);
    assert_int_equal(ldv_analysis_get_figures(analysis)->censuses, 1);
    assert_int_equal(ldv_analysis_get_waste(analysis)->peak, 0);
    ldv_analysis_free(analysis);
    ldv_profile_free(profile);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_core_agrees_with_a_closure_by_closure_model),
        cmocka_unit_test(a_violation_is_returned_and_the_total_stays_exact),
        cmocka_unit_test(a_refused_record_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
