#include <ldvplot/report.h>

#include "analysis/verdict.h"
#include "base/text.h"
#include "present/waste_words.h"
#include "report/document.h"
#include "report/json.h"

#include <math.h>
#include <string.h>

static const char *budget_name(ldv_budget_kind kind)
{
    static const char *const names[] = {"peak", "waste",  "void",    "drag",
                                        "band", "growth", "findings"};
    return names[kind];
}

static json_t *judgement_json(const ldv_judgement *judgement)
{
    const ldv_budget *budget = &judgement->budget;
    bool percent = budget->is_percent;
    json_t *object = json_pack(
        "{ss ss so so sb}", "budget", budget_name(budget->kind), "unit",
        percent                               ? "percent"
        : budget->kind == LDV_BUDGET_FINDINGS ? "findings"
                                              : "bytes",
        "measured", percent ? ldv_json_number(judgement->percent) : json_integer(judgement->bytes),
        "allowed", percent ? ldv_json_number(budget->percent) : json_integer(budget->bytes),
        "passed", judgement->passed);
    if (budget->kind == LDV_BUDGET_BAND || budget->kind == LDV_BUDGET_FINDINGS)
        ldv_json_set(&object, "pattern", ldv_json_text(budget->pattern));
    if (budget->kind == LDV_BUDGET_GROWTH) {
        ldv_json_set(&object, "peak", json_integer(judgement->bytes));
        ldv_json_set(&object, "baseline", json_integer(judgement->baseline));
    }
    return object;
}

static json_t *verdict_json(const ldv_verdict *verdict)
{
    json_t *budgets = json_array();
    for (size_t i = 0; i < verdict->count; i++)
        ldv_json_append(&budgets, judgement_json(&verdict->judgements[i]));
    json_t *object = json_pack("{so sb so so}", "file", ldv_json_text(verdict->file), "passed",
                               verdict->passed, "budgets", budgets, "findings",
                               ldv_json_warnings(verdict->faults, verdict->fault_count));
    const ldv_error *error = ldv_verdict_get_error(verdict);
    if (error)
        ldv_json_set(&object, "error",
                     json_pack("{so so}", "message", ldv_json_text(error->message), "hint",
                               ldv_json_text(error->hint)));
    else
        ldv_json_set(&object, "query", ldv_json_query(&verdict->terms));
    json_t *causes = json_array();
    for (size_t i = 0; i < verdict->cause_count; i++)
        ldv_json_append(&causes, ldv_json_text(verdict->causes[i]));
    ldv_json_set(&object, "causes", causes);
    if (verdict->baseline_file)
        ldv_json_set(&object, "baseline",
                     json_pack("{so so}", "file", ldv_json_text(verdict->baseline_file), "profile",
                               ldv_json_text(verdict->baseline_run)));
    if (verdict->rests_on_waste)
        ldv_json_set(&object, "basis", json_string(ldv_basis_name(verdict->waste.basis)));
    return object;
}

static ldv_short signed_percent(double percent, int decimals)
{
    if (isinf(percent))
        return (ldv_short){"from nothing"};
    return ldv_short_printf("%s%s%%", percent < 0 ? "−" : "+",
                            ldv_trimmed(fabs(percent), decimals).s);
}

/* `exact` is for two figures that would otherwise look equal although they differ. */
static ldv_short describe(const ldv_verdict *verdict, const ldv_budget *budget, int64_t bytes,
                          double percent, bool exact)
{
    if (budget->kind == LDV_BUDGET_GROWTH)
        return signed_percent(percent, exact ? 9 : 1);
    if (budget->kind == LDV_BUDGET_FINDINGS)
        return ldv_grouped(bytes);
    if (budget->is_percent)
        return ldv_short_printf("%s%%", ldv_trimmed(percent, exact ? 9 : 1).s);
    return exact ? ldv_short_printf("%s%s", ldv_grouped(bytes).s,
                                    ldv_unit_multiple(&verdict->unit, 1).name)
                 : ldv_quantity((double)bytes, &verdict->unit);
}

static void put_judgement(ldv_document *document, const ldv_verdict *verdict,
                          const ldv_judgement *j)
{
    const ldv_budget *budget = &j->budget;
    ldv_short measured, allowed;
    for (int exact = 0; exact < 2; exact++) {
        measured = describe(verdict, budget, j->bytes, j->percent, exact);
        allowed = describe(verdict, budget, budget->bytes, budget->percent, exact);
        if (strcmp(measured.s, allowed.s) != 0 || j->passed)
            break;
    }
    const char *detail = budget->pattern;
    if (budget->kind == LDV_BUDGET_GROWTH)
        detail = ldv_arena_printf(&document->arena, "%s → %s",
                                  ldv_quantity((double)j->baseline, &verdict->unit).s,
                                  ldv_quantity((double)j->bytes, &verdict->unit).s);
    const char *name = budget->kind == LDV_BUDGET_WASTE  ? ldv_waste_noun(verdict->waste.basis)
                       : budget->kind == LDV_BUDGET_PEAK ? verdict->peak_name
                                                         : budget_name(budget->kind);
    if (budget->kind == LDV_BUDGET_WASTE && budget->is_percent &&
        verdict->waste.basis == LDV_BASIS_OBSERVED)
        measured =
            ldv_short_printf("%s (%s)", measured.s, ldv_margin_words(verdict->waste.margin).s);
    LDV_CELLS(document, name, measured.s, allowed.s, j->passed ? "ok" : "FAILED", detail);
}

static void put_sentence(ldv_document *document, const char *raw)
{
    ldv_document_text(document, ldv_text_printable(&document->arena, raw), false);
}

/* What was measured, where that is not the whole heap of the whole run, and against what. */
static void put_terms(ldv_document *document, const ldv_verdict *verdict)
{
    ldv_arena *arena = &document->arena;
    const char *terms = "";
    for (ldv_term term = 0; term < LDV_TERM_COUNT; term++)
        if (*verdict->terms.query[term])
            terms = ldv_arena_printf(arena, "%s%s%s %s", terms, *terms ? ", " : "",
                                     ldv_term_names[term], verdict->terms.query[term]);
    if (*terms)
        put_sentence(document, ldv_arena_printf(arena, "Measured with “%s”.", terms));
    if (*verdict->terms.filter)
        put_sentence(document,
                     ldv_arena_printf(arena, "This profile covers only part of the heap: “%s”.",
                                      verdict->terms.filter));
    if (!verdict->baseline_file)
        return;
    bool is_entry =
        strcmp(verdict->baseline_file, verdict->baseline_run) != 0 && *verdict->baseline_run;
    put_sentence(document,
                 ldv_arena_printf(arena, "The baseline is “%s%s%s”.", verdict->baseline_file,
                                  is_entry ? ": " : "", is_entry ? verdict->baseline_run : ""));
}

static void put_verdict(ldv_document *document, const ldv_verdict *verdict)
{
    const ldv_error *error = ldv_verdict_get_error(verdict);
    ldv_document_heading(document, verdict->file,
                         error             ? "NOT JUDGED"
                         : verdict->passed ? "passed"
                                           : "FAILED");
    if (error) {
        put_sentence(document, ldv_arena_printf(&document->arena, "Error: %s.%s%s", error->message,
                                                *error->hint ? " " : "", error->hint));
        return;
    }
    ldv_document_table(document, "lrrlc");
    LDV_CELLS(document, "budget", "measured", "allowed", "result", "");
    for (size_t i = 0; i < verdict->count; i++)
        put_judgement(document, verdict, &verdict->judgements[i]);
    ldv_document_end_table(document);
    for (size_t i = 0; i < verdict->cause_count; i++)
        ldv_document_text(document, verdict->causes[i], false);
    put_terms(document, verdict);
    if (verdict->rests_on_waste && verdict->waste.basis == LDV_BASIS_RUNTIME)
        ldv_document_prose(document,
                           LDV_READS_UNSEEN ", so its drag and void include data that is in use.");
    for (size_t i = 0; i < verdict->fault_count; i++)
        ldv_document_prose(
            document,
            ldv_arena_printf(&document->arena, "%s: %s.",
                             verdict->lenient ? "Allowed, since the check is lenient" : "FAILED",
                             verdict->faults[i].message));
}

bool ldv_write_verdicts(const ldv_verdict *const *verdicts, size_t count, ldv_format format,
                        ldv_sink *sink, ldv_error *error)
{
    if (format == LDV_FORMAT_JSON) {
        json_t *profiles = json_array();
        for (size_t i = 0; i < count; i++)
            ldv_json_append(&profiles, verdict_json(verdicts[i]));
        return ldv_json_write(sink, json_pack("{si so}", "schema", 1, "profiles", profiles), error);
    }
    if (format != LDV_FORMAT_TEXT && format != LDV_FORMAT_MARKDOWN)
        return ldv_fail_format(error, "text, Markdown or JSON");
    ldv_document document = {.sink = sink, .markdown = format == LDV_FORMAT_MARKDOWN};
    for (size_t i = 0; i < count; i++)
        put_verdict(&document, verdicts[i]);
    return ldv_document_finish(&document, error);
}
