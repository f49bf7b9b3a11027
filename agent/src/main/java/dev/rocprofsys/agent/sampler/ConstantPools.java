package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.stack.SampledThread;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The threads, stacks and names that a chunk's events refer to by number. An entry is decoded when it is asked for. */
final class ConstantPools {
    // The numbers of the types, from async-profiler's jfrMetadata.h.
    private static final int CLASS = 21;
    private static final int THREAD = 22;
    private static final int STACK_TRACE = 26;
    private static final int METHOD = 28;
    private static final int PACKAGE = 30;
    private static final int SYMBOL = 31;

    /** A frame is its method, line, bytecode index and kind. */
    static final int NUMBERS_PER_FRAME = 4;

    private final JfrInput in;
    private final Map<Long, SampledThread> threads = new HashMap<>();
    private final Map<Long, Integer> stacks = new HashMap<>();
    private final Map<Long, Integer> methods = new HashMap<>();
    private final Map<Long, Integer> classes = new HashMap<>();
    private final Map<Long, Integer> symbols = new HashMap<>();

    ConstantPools(byte[] chunk, int start) {
        in = new JfrInput(chunk).at(start);
        // The size, type, time, duration, link to other pools and flags.
        in.skipNumbers(6);
        // No pool after that of the symbols is needed.
        for (long pools = in.number(); pools > 0 && symbols.isEmpty(); pools--) {
            int type = (int) in.number();
            for (long entries = in.number(); entries > 0; entries--) {
                index(type, in.number());
            }
        }
    }

    SampledThread thread(long tid) {
        SampledThread thread = threads.get(tid);
        return thread != null ? thread : new SampledThread(tid, 0, "");
    }

    /** The numbers of the frames, the innermost first. */
    long[] stack(long id) {
        Integer start = stacks.get(id);
        long[] frames = new long[start == null ? 0 : (int) in.at(start).number() * NUMBERS_PER_FRAME];
        for (int i = 0; i < frames.length; i++) {
            frames[i] = in.number();
        }
        return frames;
    }

    String classOfMethod(long id) {
        return className(in.at(Objects.requireNonNull(methods.get(id))).number());
    }

    String methodName(long id) {
        in.at(Objects.requireNonNull(methods.get(id))).number();
        return symbol(in.number());
    }

    String className(long id) {
        Integer start = classes.get(id);
        return start == null ? "" : symbol(in.at(start).number());
    }

    private String symbol(long id) {
        return in.at(Objects.requireNonNull(symbols.get(id))).text();
    }

    private void index(int type, long id) {
        switch (type) {
            case THREAD -> {
                String name = in.text();
                in.number();
                in.skipText();
                threads.put(id, new SampledThread(id, in.number(), name));
            }
            case STACK_TRACE -> {
                in.number();
                stacks.put(id, in.position);
                in.skipNumbers(in.number() * NUMBERS_PER_FRAME);
            }
            case METHOD -> {
                // The class, name, signature, modifiers and whether it is hidden.
                methods.put(id, in.position);
                in.skipNumbers(5);
            }
            case CLASS -> {
                // The loader, and then the name, package and modifiers.
                in.number();
                classes.put(id, in.position);
                in.skipNumbers(3);
            }
            case PACKAGE -> in.number();
            case SYMBOL -> {
                symbols.put(id, in.position);
                in.skipText();
            }
            default -> in.skipText();
        }
    }
}
