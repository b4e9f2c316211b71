/* Built into a copy of the reference. See reference/probe. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { FIRST_PAIRS = 6, MOST_PAIRS = FIRST_PAIRS + 3, STEPS_OF_A_READ = 50 };
/* Further from this code than this, a caller is in the C library. */
enum { OWN_CODE = 1 << 24 };

struct site {
    long count;
    int pairs;
    int outcomes;
    double operands[MOST_PAIRS][2];
};

static struct site* sites;
static long site_count, mutant, steps, most_steps;

static void report(void)
{
    static char buffer[1 << 16];
    long at;
    int pair;
    setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
    for (at = 0; at < site_count; ++at) {
        const struct site* site = &sites[at];
        if (site->count) fprintf(stderr, "\036n %ld %ld\n", at, site->count);
        for (pair = 0; pair < site->pairs; ++pair) {
            fprintf(stderr, "\036c %ld %.17g %.17g\n", at,
                    site->operands[pair][0], site->operands[pair][1]);
        }
    }
    fprintf(stderr, "\036s %ld\n", steps);
    fflush(stderr);
}

static void take_steps(long more)
{
    if (!sites) {
        const char* settings = getenv("GRIDJUDGE_PROBE");
        if (!settings) abort();
        sscanf(settings, "%ld %ld %ld", &site_count, &mutant, &most_steps);
        sites = (struct site*)calloc((size_t)site_count + 1, sizeof *sites);
        if (!sites) abort();
        atexit(report);
    }
    steps += more;
    if (steps > most_steps) {
        fputs("\036h\n", stderr);
        _exit(0);
    }
}

int gridjudge_probe(int site)
{
    take_steps(1);
    ++sites[site].count;
    return site == mutant;
}

/* Keeps the first pairs, and the first that is less, equal and greater. */
int gridjudge_compare(int at, double left, double right)
{
    const int outcome = left < right ? 1 : left > right ? 2 : 4;
    struct site* site;
    take_steps(0);
    site = &sites[at];
    if (site->pairs < FIRST_PAIRS || !(site->outcomes & outcome)) {
        site->outcomes |= outcome;
        site->operands[site->pairs][0] = left;
        site->operands[site->pairs++][1] = right;
    }
    return 0;
}

/* The caller tells apart the uses of a function that reads. */
void gridjudge_read(int line, int label, int is_word, const void* caller)
{
    static int last_label = -1;
    static long last_from = 0;
    long from = (long)caller - (long)gridjudge_probe;
    if (labs(from) > OWN_CODE) from = 0;
    take_steps(0);
    if (is_word || label != last_label || from != last_from) {
        take_steps(STEPS_OF_A_READ);
        if (mutant < 0) {
            fprintf(stderr, "\036r %d %d 0 %ld\n", line, label, from);
        }
    }
    last_label = label;
    last_from = from;
}

#ifdef __cplusplus
}
#endif
