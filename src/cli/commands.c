/* The commands that write one output. */
#include "cli/allocation.h"
#include "cli/formats.h"
#include "cli/messages.h"
#include "cli/outputs.h"
#include "cli/paths.h"
#include "cli/watch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* `sink` is NULL if it could not be opened. */
static status finish(const destination *to, ldv_sink *sink, bool written, ldv_error *error)
{
    return close_output(sink, written, error) ? STATUS_DONE : say_error(stderr, to->path, error);
}

static status draw(const settings *s, const destination *to)
{
    run r;
    ldv_error error;
    const char *failed_path = s->operands[0];
    bool drawn = load_run(&r, s, s->operands[0], &error) &&
                 write_chart(&r, &s->style, to, &failed_path, &error);
    status result =
        drawn ? say_faults(stderr, s, r.profile) : say_error(stderr, failed_path, &error);
    if (drawn)
        say_fallback(s, s->operands[0], r.analysis);
    free_run(&r);
    return result;
}

status run_chart(const settings *s)
{
    if (s->out_dir)
        return run_batch(s);
    destination to = asked_destination(s);
    char *stem = output_stem(s->operands[0]);
    char *beside = format_string("%s.%s", stem, format_word(to.format));
    /* "<(zcat run.hp.gz)" is /dev/fd/63, and has no place beside it either. */
    if (!s->output && strcmp(stem, "-") != 0 && strncmp(stem, "/dev/fd/", 8) != 0 &&
        strcmp(stem, "/dev/stdin") != 0)
        to.path = beside;
    status result = !check_destination(s, &to, NULL) ? STATUS_USAGE
                    : s->watches                     ? watch_and_draw(s, &to)
                                                     : draw(s, &to);
    free(stem);
    free(beside);
    return result;
}

status run_table(const settings *s)
{
    destination to = asked_destination(s);
    if (!check_destination(s, &to, NULL))
        return STATUS_USAGE;
    run r;
    ldv_error error;
    status result;
    if (load_run(&r, s, s->operands[0], &error)) {
        ldv_sink *sink = open_output(to.path, &error);
        result =
            finish(&to, sink, sink && ldv_write_table(r.analysis, to.format, sink, &error), &error);
        result = worse(result, say_faults(stderr, s, r.profile));
        say_fallback(s, s->operands[0], r.analysis);
    } else {
        result = say_error(stderr, s->operands[0], &error);
    }
    free_run(&r);
    return result;
}

static status summarise(const settings *s, const input_list *inputs, const destination *to)
{
    run *runs = checked(calloc(inputs->count, sizeof *runs));
    const ldv_analysis **analyses = checked(calloc(inputs->count, sizeof(const ldv_analysis *)));
    /* The summary states the faults too, and one terminal need not show them twice. */
    bool on_screen = strcmp(to->path, "-") == 0 && isatty(STDOUT_FILENO) && isatty(STDERR_FILENO);
    status result = STATUS_DONE;
    size_t count = 0;
    ldv_error error;
    for (size_t i = 0; i < inputs->count; i++) {
        if (load_input(&runs[i], s, &inputs->items[i], &error)) {
            analyses[count++] = runs[i].analysis;
            result = worse(result, say_faults(on_screen ? NULL : stderr, s, runs[i].profile));
        } else {
            result = worse(result, say_error(stderr, inputs->items[i].path, &error));
        }
    }
    /* A saved summary is a baseline, and one that lacks an input would let that input grow. */
    if (count > 0 && count < inputs->count && !is_stream(to->path)) {
        if (!s->quiet)
            say_warning(stderr, to->path, "not written, since an input failed");
    } else if (count > 0) {
        ldv_sink *sink = open_output(to->path, &error);
        bool written = sink && ldv_write_summary(analyses, count, to->format, sink, &error);
        result = worse(result, finish(to, sink, written, &error));
    }
    for (size_t i = 0; i < inputs->count; i++)
        free_run(&runs[i]);
    free(runs);
    free(analyses);
    return result;
}

static status judge(const settings *s, const input *in, const ldv_gate *gate, ldv_verdict **verdict)
{
    run r;
    ldv_error error;
    status result = STATUS_DONE;
    if (load_input(&r, s, in, &error)) {
        result = say_faults(stderr, s, r.profile);
        *verdict = ldv_verdict_new(r.analysis, gate, &error);
    }
    free_run(&r);
    if (!*verdict) {
        *verdict = checked(ldv_verdict_new_unjudged(in->path, &error, NULL));
        return say_error(stderr, in->path, &error);
    }
    return ldv_verdict_passed(*verdict) ? result : STATUS_FAILED;
}

static status check(const settings *s, const input_list *inputs, const destination *to)
{
    ldv_error error;
    ldv_baseline *baseline = s->baseline ? load_baseline(s, &error) : NULL;
    if (s->baseline && !baseline)
        return say_error(stderr, s->baseline, &error);
    size_t count = inputs->count;
    const char **names = checked(calloc(count, sizeof *names));
    ldv_verdict **verdicts = checked(calloc(count, sizeof(ldv_verdict *)));
    for (size_t i = 0; i < count; i++)
        names[i] = inputs->items[i].path;
    ldv_gate gate = {s->budgets, s->budget_count, baseline, s->lenient, names, count};
    status result = STATUS_DONE;
    for (size_t i = 0; i < count; i++)
        result = worse(result, judge(s, &inputs->items[i], &gate, &verdicts[i]));
    ldv_sink *sink = open_output(to->path, &error);
    bool written = sink && ldv_write_verdicts((const ldv_verdict *const *)verdicts, count,
                                              to->format, sink, &error);
    result = worse(result, finish(to, sink, written, &error));
    free(names);
    while (count > 0)
        ldv_verdict_free(verdicts[--count]);
    free(verdicts);
    ldv_baseline_free(baseline);
    return result;
}

static status report_on_all(const settings *s,
                            status (*report)(const settings *, const input_list *,
                                             const destination *))
{
    destination to = asked_destination(s);
    input_list inputs = find_inputs(s);
    status result = check_destination(s, &to, &inputs) ? report(s, &inputs, &to) : STATUS_USAGE;
    free_inputs(&inputs);
    return result;
}

status run_summary(const settings *s)
{
    return report_on_all(s, summarise);
}

status run_check(const settings *s)
{
    return report_on_all(s, check);
}

/* `chart` is NULL unless the format is a picture's. */
static bool write_diff(const settings *s, const ldv_diff *diff, ldv_chart *chart, ldv_format format,
                       ldv_sink *sink, ldv_error *error)
{
    return chart                         ? ldv_chart_write(chart, format, sink, error)
           : format == LDV_FORMAT_HTML   ? ldv_write_diff_page(diff, &s->style, sink, error)
           : format == LDV_FORMAT_FOLDED ? ldv_write_folded_diff(diff, sink, error)
                                         : ldv_write_diff(diff, format, sink, error);
}

/* `saved` may be NULL. If not, it stands for the first run. */
static status compare(const settings *s, const ldv_baseline *saved, const run runs[2],
                      const destination *to)
{
    ldv_error error;
    bool picture = is_picture(to->format);
    ldv_diff *diff = saved ? ldv_diff_new_from_summary(saved, runs[1].analysis, &error)
                           : ldv_diff_new(runs[0].analysis, runs[1].analysis, &error);
    ldv_chart *chart = diff && picture ? ldv_chart_new_diff(diff, &s->style, &error) : NULL;
    status result;
    if (!diff || (picture && !chart)) {
        result = say_error(stderr, NULL, &error);
    } else {
        size_t count;
        const ldv_warning *warnings = ldv_diff_get_warnings(diff, &count);
        for (size_t i = 0; !s->quiet && i < count; i++)
            say_warning(stderr, NULL, warnings[i].message);
        ldv_sink *sink = open_output(to->path, &error);
        result =
            finish(to, sink, sink && write_diff(s, diff, chart, to->format, sink, &error), &error);
    }
    ldv_chart_free(chart);
    ldv_diff_free(diff);
    return result;
}

status run_diff(const settings *s)
{
    destination to = asked_destination(s);
    if (!check_destination(s, &to, NULL))
        return STATUS_USAGE;
    run runs[2];
    ldv_baseline *saved = NULL;
    status result = STATUS_DONE;
    for (size_t i = 0; i < 2; i++) {
        const char *path = s->operands[i];
        ldv_error error;
        if (load_run(&runs[i], s, path, &error))
            result = worse(result, say_faults(stderr, s, runs[i].profile));
        else if (i > 0 || !load_summary(&saved, &runs[i], path, &error))
            result = worse(result, say_error(stderr, path, &error));
    }
    if ((saved || runs[0].analysis) && runs[1].analysis)
        result = worse(result, compare(s, saved, runs, &to));
    ldv_baseline_free(saved);
    free_run(&runs[0]);
    free_run(&runs[1]);
    return result;
}
