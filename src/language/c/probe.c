/* Built into a copy of the reference. See reference/probe. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static long counts[SITES];
static long mutant = -1;
static long steps = 0;
static long most_steps = 0;

static void report(void)
{
    int site;
    fputs("\ngridjudge-probes", stderr);
    for (site = 0; site < SITES; ++site)
        if (counts[site]) fprintf(stderr, " %d:%ld", site, counts[site]);
    fputs("\n", stderr);
}

#ifdef __cplusplus
extern "C"
#endif
int gridjudge_probe(int site)
{
    if (steps++ == 0) {
        mutant = atol(getenv("GRIDJUDGE_MUTANT"));
        most_steps = atol(getenv("GRIDJUDGE_STEPS"));
        atexit(report);
    }
    if (steps > most_steps) _exit(TOO_MANY_STEPS);
    ++counts[site];
    return site == mutant;
}
