package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.UsersCode;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds where in the program's code some stacks are. */
public final class Places {
    private static final double MAJORITY = 0.6;
    private static final int MAX_FRAMES = 4;
    private static final int MAX_LIBRARY_FRAMES = 3;
    private static final int MAX_HELPERS = 2;
    private static final int MAX_PARTS = 3;
    private static final double LEAST_PART = 0.1;
    private static final Pattern PACKAGE = Pattern.compile("^[a-z_][a-z0-9_.]*\\.(?=[A-Z])");
    private static final Pattern ENTRY = Pattern.compile(".*\\.(lambda\\$)?(main|run|call)(\\$\\d+)?");

    private final UsersCode usersCode;
    /** The functions that several others call. */
    private final Set<String> helpers = new HashSet<>();

    public Places(Timeline timeline, Waits waits) {
        usersCode = new UsersCode(timeline);
        Map<String, String> callers = new HashMap<>();
        Stream.concat(
                        Waits.stacksOf(waits.at(site -> true)).keys().stream(),
                        timeline.samples(Samples.Source.CPU).map(Samples.Sample::stack))
                .distinct()
                .map(Places::functionsOf)
                .forEach(functions -> {
                    for (int depth = Math.max(1, functions.size() - MAX_HELPERS); depth < functions.size(); depth++) {
                        String caller = functions.get(depth - 1);
                        String callee = functions.get(depth);
                        if (!caller.equals(callee)
                                && !caller.equals(callers.computeIfAbsent(callee, unused -> caller))) {
                            helpers.add(callee);
                        }
                    }
                });
    }

    /**
     * The innermost few of the calls that most of the stacks share, as in {@code com.acme.Db.query:42}. However deep a
     * library's frames go, the user's own come after them.
     */
    public List<String> of(Tally<CallStack> stacks) {
        List<String> trunk = trunkOf(stacks);
        int helping = helpersIn(trunk);
        int user = 0;
        while (user < trunk.size() && !usersCode.has(trunk.get(user))) {
            user++;
        }
        Stream<String> frames = user == trunk.size()
                ? trunk.stream().limit(MAX_FRAMES)
                : Stream.concat(
                        trunk.stream().limit(Math.min(user, MAX_LIBRARY_FRAMES)),
                        trunk.stream()
                                .filter(usersCode::has)
                                .limit(user == 0 ? Math.max(MAX_FRAMES, helping + MAX_FRAMES - 1) : MAX_FRAMES - 1));
        return frames.map(function -> withLine(function, stacks)).toList();
    }

    public UsersCode usersCode() {
        return usersCode;
    }

    /** For a sentence: the user's innermost two methods, without the helpers that much else calls too. */
    public String brief(Tally<CallStack> stacks) {
        List<String> trunk = trunkOf(stacks);
        List<String> users =
                trunk.stream().skip(helpersIn(trunk)).filter(usersCode::has).toList();
        List<String> shown = users.isEmpty() ? trunk : users;
        return IntStream.range(0, Math.min(2, shown.size()))
                .filter(depth -> depth == 0 || !shown.get(depth).contains("lambda$"))
                .mapToObj(depth -> withoutPackage(shown.get(depth)))
                .collect(Collectors.joining(" < "));
    }

    /** The user's method that would best be made faster, if there is one. */
    public Optional<String> usersMethod(Tally<CallStack> stacks) {
        List<String> trunk = trunkOf(stacks);
        List<String> users =
                trunk.stream().skip(helpersIn(trunk)).filter(usersCode::has).toList();
        boolean hasCaller = users.size() > 1 && !ENTRY.matcher(users.get(1)).matches();
        return users.stream().skip(hasCaller ? 1 : 0).findFirst();
    }

    /** How many of the innermost frames are mere helpers of the user's next. */
    private int helpersIn(List<String> trunk) {
        for (int count = Math.min(MAX_HELPERS, trunk.size() - 1); count > 0; count--) {
            String next = trunk.get(count);
            if (helpers.contains(trunk.get(count - 1))
                    && usersCode.has(next)
                    && !ENTRY.matcher(next).matches()) {
                return count;
            }
        }
        return 0;
    }

    /** A sentence that names the largest calls from the stacks' place, with a space before it; or nothing. */
    public static String parts(Tally<CallStack> stacks) {
        List<String> trunk = trunkOf(stacks);
        Tally<String> callees = new Tally<>();
        for (CallStack stack : trunk.isEmpty() ? List.<CallStack>of() : stacks.keys()) {
            List<String> functions = functionsOf(stack);
            int depth = functions.lastIndexOf(trunk.get(0));
            if (depth >= 0 && depth + 1 < functions.size()) {
                callees.add(functions.get(depth + 1), stacks.get(stack));
            }
        }
        List<String> large = callees.ranked().stream()
                .filter(function -> callees.get(function) >= LEAST_PART * stacks.total())
                .limit(MAX_PARTS)
                .map(function ->
                        withoutPackage(function) + " (" + Units.percent(callees.get(function), stacks.total()) + ")")
                .toList();
        return large.isEmpty() ? "" : " Its largest parts: " + String.join(", ", large) + ".";
    }

    /**
     * For waits whose place is the call that blocks. Threads may get there by many ways, and share only an outer frame. The
     * commonest stack then stands for all.
     */
    public static Tally<CallStack> downToTheCall(Tally<CallStack> stacks) {
        List<String> trunk = trunkOf(stacks);
        if (trunk.isEmpty()) {
            return stacks;
        }
        CallStack commonest = stacks.ranked().get(0);
        List<String> functions = functionsOf(commonest);
        if (functions.lastIndexOf(trunk.get(0)) == functions.size() - 1) {
            return stacks;
        }
        Tally<CallStack> one = new Tally<>();
        one.add(commonest, stacks.total());
        return one;
    }

    public static String withoutPackage(String frame) {
        return PACKAGE.matcher(frame).replaceFirst("");
    }

    public static String describe(Frame frame) {
        return frame.line() > 0 ? frame.function() + ":" + frame.line() : frame.function();
    }

    /** The innermost first. Deep stacks lack their outermost frames, so this cannot go from the root. */
    private static List<String> trunkOf(Tally<CallStack> stacks) {
        Tally<String> inclusive = new Tally<>();
        List<CallStack> ranked = stacks.ranked();
        ranked.forEach(stack ->
                functionsOf(stack).stream().distinct().forEach(function -> inclusive.add(function, stacks.get(stack))));
        double enough = MAJORITY * inclusive.get(inclusive.largestOr(""));
        List<String> best = List.of();
        for (CallStack stack : ranked) {
            List<String> shared = functionsOf(stack).stream()
                    .dropWhile(function -> inclusive.get(function) < enough)
                    .takeWhile(function -> inclusive.get(function) >= enough)
                    .distinct()
                    .toList();
            best = shared.size() > best.size() ? shared : best;
        }
        List<String> innermostFirst = new ArrayList<>(best);
        Collections.reverse(innermostFirst);
        return innermostFirst;
    }

    /** The JVM's own classes for lambdas are in no source file. */
    private static List<String> functionsOf(CallStack stack) {
        return stack.ownFrames().stream()
                .map(Frame::function)
                .filter(function -> !function.contains("$$Lambda"))
                .toList();
    }

    private static String withLine(String function, Tally<CallStack> stacks) {
        Tally<Frame> lines = new Tally<>();
        stacks.keys()
                .forEach(stack -> stack.frames().stream()
                        .filter(frame -> frame.function().equals(function))
                        .reduce((outer, inner) -> inner)
                        .ifPresent(frame -> lines.add(frame, stacks.get(stack))));
        Frame line = lines.ranked().get(0);
        return lines.share(line) >= MAJORITY ? describe(line) : function;
    }
}
