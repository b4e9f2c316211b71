// The clock and the seed of a test. Agent sends a program's calls here, and
// process/program/pinning.rs says how that clock goes.
package gridjudge;

import java.lang.reflect.Field;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

public final class Pinned {
    private static final long MILLI = 1_000_000;
    private static final long SECOND = 1000 * MILLI;
    private static final int STILL_READINGS = 64;
    private static final long LONGEST_STEP = 100 * MILLI;
    private static final long LONGEST_UPTIME = 1_000_000 * SECOND;

    private static final String[] SETTING =
        System.getenv("GRIDJUDGE_PINNED").split(" ");
    private static final long START = Long.parseLong(SETTING[0]);
    private static final long SEED = Long.parseLong(SETTING[1]);
    private static final long TICK = Long.parseLong(SETTING[2]);

    /** Whether the program may wait in ways that the clock is not told of. */
    static volatile boolean hasOtherWaits;

    private static long elapsed;
    private static long readings;
    private static Long lastReal;
    private static long seedsGiven;
    private static Random shared;
    private static ThreadLocal<Boolean> isSeeded = new ThreadLocal<>();

    /** A driver calls this before each test. */
    public static synchronized void startAgain() {
        elapsed = readings = seedsGiven = 0;
        lastReal = null;
        shared = null;
        isSeeded = new ThreadLocal<>();
    }

    private static synchronized long read() {
        Long last = lastReal;
        lastReal = System.nanoTime();
        ++readings;
        if (last != null && hasOtherWaits) {
            elapsed += lastReal - last;
        } else if (last != null && readings > STILL_READINGS) {
            elapsed += Math.min(lastReal - last, LONGEST_STEP);
        } else {
            elapsed += TICK;
            return elapsed - TICK;
        }
        return elapsed;
    }

    private static synchronized long soFar() {
        return elapsed;
    }

    /** Sleeps that overlap in several threads do not add up. */
    private static synchronized void noteSleepUntil(long end) {
        elapsed = Math.max(elapsed, end);
        readings = 0;
        if (lastReal != null) lastReal = System.nanoTime();
    }

    public static long currentTimeMillis() {
        return (START + read()) / MILLI;
    }

    public static long nanoTime() {
        return START % LONGEST_UPTIME + read();
    }

    /** How java.time reads the clock: in nanoseconds from a given second. */
    public static long getNanoTimeAdjustment(long second) {
        return START + read() - second * SECOND;
    }

    public static void sleep(long millis) throws InterruptedException {
        sleep(millis, 0);
    }

    public static void sleep(Duration length) throws InterruptedException {
        if (length.isNegative()) return;
        sleep(length.toMillis(), (int) (length.getNano() % MILLI));
    }

    public static void sleep(long millis, int nanos)
            throws InterruptedException {
        long end = soFar() + millis * MILLI + nanos;
        Thread.sleep(millis, nanos);
        noteSleepUntil(end);
    }

    /** SplitMix64, since Random draws much the same from similar seeds. */
    public static synchronized long seedUniquifier() {
        long bits = SEED + ++seedsGiven * 0x9e3779b97f4a7c15L;
        bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
        return bits ^ (bits >>> 31);
    }

    /** In place of the time that the library mixes into its seeds. */
    public static long seed() {
        return SEED;
    }

    public static long zero() {
        return 0;
    }

    private static synchronized Random shared() {
        if (shared == null) shared = new Random(seedUniquifier());
        return shared;
    }

    public static double random() {
        return shared().nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, shared());
    }

    /** It refuses a seed, and keeps its state in the thread. */
    public static ThreadLocalRandom current()
            throws ReflectiveOperationException {
        ThreadLocalRandom generator = ThreadLocalRandom.current();
        if (isSeeded.get() == null) {
            isSeeded.set(true);
            Field seed = Thread.class.getDeclaredField("threadLocalRandomSeed");
            seed.setAccessible(true);
            seed.setLong(Thread.currentThread(), seedUniquifier());
        }
        return generator;
    }
}
