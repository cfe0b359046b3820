#include "lives.h"

#include "closures.h"
#include "output.h"
#include "rate.h"
#include "run.h"

/* A closure that is read era after era rests from being watched, for up to this fraction of the
 * time that it has been busy. That bounds both its faults and the error in its last read. */
enum {
    BUSY_ERAS_PER_REST = 8
};

static uint64_t last_sample_id;

static uint64_t put_sample(const struct site *site, uint64_t bytes, uint64_t spacing)
{
    put("SAMPLE %" PRIu64 " %" PRIu32 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %d\n", ++last_sample_id,
        run.era, site->id, bytes, spacing, spacing != 0);
    return last_sample_id;
}

static void put_death(uint64_t id)
{
    put("DEAD %" PRIu64 " %" PRIu32 "\n", id, run.era);
}

/* The length of a rest is drawn, so that the errors of a table's closures do not all agree. */
static void put_read(struct sample *sample)
{
    double longest_rest = (double)(run.era - sample->busy_since) / BUSY_ERAS_PER_REST;
    if (!sample->busy_since || run.era > sample->rests_until + 2 + longest_rest) {
        sample->busy_since = run.era;
        longest_rest = 0;
    }
    sample->rests_until = run.era + (uint32_t)((1 - random_fraction()) * (longest_rest + 1));
    sample->read = false;
    put("READ %" PRIu64 " %" PRIu32 " %" PRIu32 "\n", sample->id, run.era, sample->rests_until);
}

void begin_life(struct page *page, uint32_t bytes, uint64_t spacing)
{
    page->sample =
        (struct sample){.info = resident_of(page)->header.info, .bytes = bytes, .spacing = spacing};
    count_in(bytes, spacing);
}

void end_life(struct sample *sample)
{
    if (!sample->info)
        return;
    if (sample->read)
        put_read(sample);
    if (sample->id)
        put_death(sample->id);
    count_out(sample->bytes, sample->spacing);
    *sample = (struct sample){0};
}

static void thin_sample(struct sample *sample, uint64_t spacing)
{
    count_out(sample->bytes, sample->spacing);
    double kept = chance(sample->bytes, spacing) / chance(sample->bytes, sample->spacing);
    if (random_fraction() <= kept) {
        sample->spacing = spacing;
        count_in(sample->bytes, spacing);
        return;
    }
    if (sample->id)
        put("DROP %" PRIu64 "\n", sample->id);
    *sample = (struct sample){0};
}

void thin_samples(void)
{
    uint64_t spacing = spacing_for_thinning();
    if (!spacing)
        return;
    put("THIN %" PRIu64 "\n", spacing);
    for (struct page *page = NULL; (page = next_page(page));)
        if (page->sample.info && page->sample.spacing < spacing)
            thin_sample(&page->sample, spacing);
}

void record_reads(void)
{
    for (struct page *page = NULL; (page = next_page(page));)
        if (page->sample.read)
            put_read(&page->sample);
}

void record_births(void)
{
    for (struct page *page = NULL; (page = next_page(page));) {
        struct sample *sample = &page->sample;
        if (!sample->info || sample->id)
            continue;
        const struct site *site = site_of(sample->info, stack_of(resident_of(page)));
        if (site)
            sample->id = put_sample(site, sample->bytes, sample->spacing);
    }
}

uint64_t replace_unwatched(uint64_t sample, const struct site *site, uint64_t bytes)
{
    if (sample)
        put_death(sample);
    return bytes ? put_sample(site, bytes, 0) : 0;
}

/* One certain sample stands for all of them, for as long as their sum stays the same. */
void record_unwatched(struct site *site)
{
    if (site->counted != site->sample_bytes) {
        site->sample = replace_unwatched(site->sample, site, site->counted);
        site->sample_bytes = site->counted;
    }
    site->counted = 0;
}
