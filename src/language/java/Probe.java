// Built into a copy of the reference. See reference/probe.
package gridjudge;

public final class Probe extends Thread {
    private static final long[] COUNTS = new long[SITES];
    private static final long MUTANT = setting("GRIDJUDGE_MUTANT");
    private static final long MOST_STEPS = setting("GRIDJUDGE_STEPS");
    private static long steps = 0;

    private static long setting(String name) {
        return Long.parseLong(System.getenv(name));
    }

    public static boolean at(int site) {
        if (steps++ == 0) Runtime.getRuntime().addShutdownHook(new Probe());
        if (steps > MOST_STEPS) Runtime.getRuntime().halt(TOO_MANY_STEPS);
        ++COUNTS[site];
        return site == MUTANT;
    }

    @Override
    public void run() {
        StringBuilder line = new StringBuilder("\ngridjudge-probes");
        for (int site = 0; site < COUNTS.length; ++site) {
            if (COUNTS[site] == 0) continue;
            line.append(' ').append(site).append(':').append(COUNTS[site]);
        }
        System.err.println(line);
    }
}
