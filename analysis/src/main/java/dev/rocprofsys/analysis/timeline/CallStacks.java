package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.analysis.numbers.Numbering;
import dev.rocprofsys.core.event.Keys;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes equal stacks one object, and hides the agent's frames in them. */
final class CallStacks {
    private static final Pattern AGENT = Pattern.compile("java\\.lang\\.Rocprofsys|dev\\.rocprofsys\\.(agent|core)\\.");
    private static final Pattern WITH_LINE = Pattern.compile("(.*):(\\d{1,9})");

    private final Numbering<CallStack> stacks = new Numbering<>();
    private final Map<List<Frame>, Integer> byFrames = new HashMap<>();
    private final Map<String, CallStack> byText = new HashMap<>();
    private final Map<String, Frame> frames = new HashMap<>();
    private final Map<String, Boolean> inAgent = new HashMap<>();
    private final Map<String, CallStack.Origin> origins = new ConcurrentHashMap<>();

    CallStack get(int number) {
        return stacks.get(number);
    }

    int numberOf(List<Frame> outermostFirst) {
        return byFrames.computeIfAbsent(
                outermostFirst,
                all -> stacks.numberOf(new CallStack(
                        withoutAgent(all), function -> origins.computeIfAbsent(function, CallStack::originOf))));
    }

    /** Reads the argument {@link Keys#STACK}. */
    @Nullable
    CallStack parse(String text) {
        return text.isBlank()
                ? null
                : byText.computeIfAbsent(text, unused -> {
                    List<Frame> parsed = new ArrayList<>();
                    text.lines().forEach(line -> parsed.add(frames.computeIfAbsent(line.strip(), CallStacks::frameOf)));
                    Collections.reverse(parsed);
                    return get(numberOf(parsed));
                });
    }

    private List<Frame> withoutAgent(List<Frame> all) {
        for (int depth = 0; depth < all.size(); depth++) {
            if (inAgent.computeIfAbsent(
                    all.get(depth).function(), name -> AGENT.matcher(name).lookingAt())) {
                return Stream.concat(all.stream().limit(depth), Stream.of(CallStack.TRACING))
                        .toList();
            }
        }
        return all;
    }

    private static Frame frameOf(String line) {
        Matcher parts = WITH_LINE.matcher(line);
        return parts.matches() ? new Frame(parts.group(1), Integer.parseInt(parts.group(2))) : new Frame(line, 0);
    }
}
