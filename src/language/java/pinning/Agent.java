// Sends the calls that read the clock or take a seed to Pinned, in each class
// as it is loaded. Like the drivers, it has no lambda, for a quick start.
package gridjudge;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;

public final class Agent implements ClassFileTransformer {
    private static final String PINNED = "gridjudge/Pinned";
    private static final String MILLIS =
        "java/lang/System.currentTimeMillis()J";
    private static final String NANOS = "java/lang/System.nanoTime()J";

    /** Pinned has a method with the name and the type of each. */
    private static final Set<String> REPLACED = Set.of(
        MILLIS,
        NANOS,
        "jdk/internal/misc/VM.getNanoTimeAdjustment(J)J",
        "java/lang/Thread.sleep(J)V",
        "java/lang/Thread.sleep(JI)V",
        "java/lang/Thread.sleep(Ljava/time/Duration;)V",
        "java/lang/Math.random()D",
        "java/lang/StrictMath.random()D",
        "java/util/Random.seedUniquifier()J",
        "java/util/Collections.shuffle(Ljava/util/List;)V",
        "java/util/concurrent/ThreadLocalRandom.current()"
            + "Ljava/util/concurrent/ThreadLocalRandom;");

    /** The library's other classes, with its timed waits, keep real time. */
    private static final Set<String> OF_TIME = Set.of(
        "java/time/Clock",
        "java/time/Clock$SystemClock",
        "java/time/Clock$SystemInstantSource",
        "java/util/Calendar",
        "java/util/Date",
        "java/util/GregorianCalendar",
        "java/util/concurrent/TimeUnit",
        "sun/util/locale/provider/CalendarProviderImpl");
    private static final Set<String> OF_CHANCE = Set.of(
        "java/util/Random",
        "java/util/SplittableRandom",
        "jdk/internal/util/random/RandomSupport");

    private static final Set<String> WAITS = Set.of(
        "sleep", "wait", "join", "await", "awaitNanos", "parkNanos", "schedule",
        "scheduleAtFixedRate");

    public static void premain(String options, Instrumentation machine) {
        Pinned.startAgain();
        // For the state of ThreadLocalRandom. The program is in another module.
        Map<String, Set<Module>> opened =
            Map.of("java.lang", Set.of(Pinned.class.getModule()));
        machine.redefineModule(Thread.class.getModule(), Set.of(), Map.of(),
            opened, Set.of(), Map.of());
        machine.addTransformer(new Agent());
    }

    @Override
    public byte[] transform(Module module, ClassLoader loader, String name,
            Class<?> earlier, ProtectionDomain domain, byte[] bytes) {
        if (name == null) return null;
        boolean isOwn = loader != null && !module.isNamed();
        boolean isOfChance = OF_CHANCE.contains(name);
        if (!isOwn && !isOfChance && !OF_TIME.contains(name)) return null;
        try {
            ConstantPool pool = new ConstantPool(bytes);
            for (ConstantPool.Method method : pool.methods()) {
                String replacement = replacement(method, isOfChance);
                if (replacement != null) {
                    pool.redirect(method, PINNED, replacement);
                } else if (isOwn && isTimedWait(method)) {
                    Pinned.hasOtherWaits = true;
                }
            }
            return pool.classFile();
        } catch (IOException unknownFormat) {
            return null;
        }
    }

    /** The name of the method in Pinned, or null. */
    private static String replacement(
            ConstantPool.Method method, boolean isOfChance) {
        String whole = method.owner + "." + method.name + method.type;
        if (isOfChance && whole.equals(NANOS)) return "zero";
        if (isOfChance && whole.equals(MILLIS)) return "seed";
        return REPLACED.contains(whole) ? method.name : null;
    }

    private static boolean isTimedWait(ConstantPool.Method method) {
        if (method.owner.equals("java/util/concurrent/TimeUnit")) {
            return method.name.startsWith("timed");
        }
        return method.type.contains("JLjava/util/concurrent/TimeUnit;")
            || WAITS.contains(method.name) && method.type.matches(".*[(;]J.*");
    }
}
