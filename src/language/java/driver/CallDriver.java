// Runs the statements of each request on a fresh copy of the solution. The
// arguments are its folder, its jars, and its data classes.
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;

final class CallDriver {
    public static void main(String[] arguments)
            throws IOException, ReflectiveOperationException {
        Classes classes = new Classes(arguments[0], arguments[1]);
        Shown shown = new Shown(arguments[2]);
        while (true) {
            Requests request = Requests.next();
            classes.startAfresh();
            restartClockAndSeed();
            Keyboard keyboard = new Keyboard(request.keyboard);
            System.setIn(keyboard);
            System.setOut(Requests.screen());
            Class<?> probe = request.probes.isEmpty() ? null
                : classes.load("gridjudge.Probe");
            if (probe != null) Overloads.call(probe, "begin", request.probes);
            Evaluator evaluator = new Evaluator(classes, shown);
            for (String statement : request.statements) {
                Requests.say(">");
                boolean hasValue = answer(statement, evaluator, classes);
                keyboard.report();
                Requests.say(".");
                if (!hasValue && !statement.startsWith("\t")) break;
            }
            if (probe != null) Overloads.call(probe, "report");
        }
    }

    private static void restartClockAndSeed()
            throws ReflectiveOperationException {
        try {
            Class<?> pinned = Class.forName("gridjudge.Pinned");
            pinned.getMethod("startAgain").invoke(null);
        } catch (ClassNotFoundException absent) {
            // The test has no clock or seed of its own.
        }
    }

    private static boolean answer(
            String statement, Evaluator evaluator, Classes classes)
            throws IOException {
        try {
            evaluator.run(statement);
            return true;
        } catch (Evaluator.Unfit unfit) {
            Requests.say(unfit.record());
        } catch (InvocationTargetException thrown) {
            Requests.sayRaised(thrown.getCause(), classes);
        } catch (ReflectiveOperationException | RuntimeException
                | LinkageError thrown) {
            Requests.sayRaised(thrown, classes);
        }
        return false;
    }
}
