package dev.rocprofsys.agent.causal.weave;

import static dev.rocprofsys.agent.causal.CausalHook.AFTER_WAIT;
import static dev.rocprofsys.agent.causal.CausalHook.BEFORE_PARK;
import static dev.rocprofsys.agent.causal.CausalHook.JOIN;
import static dev.rocprofsys.agent.causal.CausalHook.SETTLE;
import static dev.rocprofsys.agent.causal.CausalHook.SILENCE;
import static dev.rocprofsys.agent.causal.CausalHook.START;
import static dev.rocprofsys.agent.causal.CausalHook.THREAD_ENDED;
import static dev.rocprofsys.agent.causal.CausalHook.WAKE;
import static dev.rocprofsys.agent.causal.weave.Code.OBJECT;
import static dev.rocprofsys.agent.causal.weave.Code.hook;
import static dev.rocprofsys.agent.causal.weave.Code.list;
import static dev.rocprofsys.agent.causal.weave.Code.signal;

import dev.rocprofsys.agent.causal.weave.Code.Edit;
import dev.rocprofsys.core.Messages;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Hooks the places in the JDK where threads wait for, wake and observe each other. One table serves all JDKs. */
public final class JdkWeaving implements ClassFileTransformer, Opcodes {
    private static final String CONCURRENT = "java.util.concurrent.";

    private record Rule(Pattern methods, Edit edit) {}

    private final Map<Class<?>, List<Rule>> rules = new HashMap<>();

    private JdkWeaving() {
        on("java.lang.Thread", "start", operation(START));
        on("java.lang.Thread", "join", operation(JOIN));
        on("java.lang.Thread", "interrupt", operation(WAKE));
        on("java.lang.Thread", "exit", code -> code.beforeReturns(() -> signal(THREAD_ENDED)));
        on("java.lang.Runtime", "exit", code -> code.atStart(signal(SETTLE)));

        // The scheduler runs inside these, and must not be entered again by a pause.
        on("java.lang.VirtualThread", "start", operation(START));
        on("java.lang.VirtualThread", "interrupt", operation(WAKE));
        on("java.lang.VirtualThread", "park|parkNanos|sleepNanos|unpark|tryYield", operation(SILENCE));
        on("java.lang.VirtualThread", "run", JdkWeaving::hookVirtualLife);
        on("jdk.internal.misc.Blocker", "begin|end", operation(SILENCE));
        // Here a virtual thread parks for I/O, which is work and not waiting.
        on("sun.nio.ch.Poller", "poll|pollSelector|polled", operation(SILENCE));

        on(CONCURRENT + "locks.LockSupport", "unpark", operation(WAKE));
        on(CONCURRENT + "locks.LockSupport", "park.*", code -> {
            code.atStart(signal(BEFORE_PARK));
            code.beforeReturns(() -> signal(AFTER_WAIT));
        });
        on(CONCURRENT + "ForkJoinPool", ".*", JdkWeaving::hookDirectParking);
        for (String type : List.of(CONCURRENT + "TimeUnit", "java.util.Timer", "java.util.TimerThread")) {
            on(type, ".*", Monitors::hookInstructions);
        }

        // A hand-off that finds nobody waiting wakes nobody, and is observed all the same.
        String synchronizing = "acquire.*|tryAcquire(Shared)?Nanos|release(Shared)?";
        settleBefore("locks.AbstractQueuedSynchronizer", synchronizing);
        settleBefore("locks.AbstractQueuedLongSynchronizer", synchronizing);
        settleBefore("locks.ReentrantLock", "lock.*|tryLock");
        settleBefore("locks.ReentrantReadWriteLock$ReadLock", "tryLock");
        settleBefore("locks.ReentrantReadWriteLock$WriteLock", "tryLock");
        settleBefore("locks.StampedLock", "(read|write)Lock.*|try(Read|Write)Lock|unlock.*|unstamped.*|tryConvert.*");
        settleBefore("Semaphore", "tryAcquire");
        settleBefore("Phaser", "doArrive|arriveAndAwaitAdvance");
        settleBefore("Exchanger", "exchange");
        settleBefore("SynchronousQueue", "put|offer|take|poll");
        settleBefore("LinkedTransferQueue", "xfer");
        settleBefore("ConcurrentLinkedQueue", "offer|poll");
        settleBefore("ConcurrentLinkedDeque", "link(First|Last)|poll(First|Last)");
        settleBefore("FutureTask", "set|setException|cancel");
        settleBefore("CompletableFuture", "internalComplete|complete(Null|Value|Throwable|Relay)");
        settleBefore("ForkJoinPool", "execute|submit|invoke.*|externalSubmit|lazySubmit");
        settleBefore("ForkJoinTask", "fork|doExec|setDone|trySetThrown");
        settleBefore("CountedCompleter", "tryComplete|propagateCompletion|firstComplete");
    }

    public static void install(Instrumentation instrumentation) throws UnmodifiableClassException {
        JdkWeaving weaving = new JdkWeaving();
        instrumentation.addTransformer(weaving, true);
        instrumentation.retransformClasses(weaving.rules.keySet().toArray(new Class<?>[0]));
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> loaded,
            ProtectionDomain domain,
            byte[] original) {
        List<Rule> ofClass = loaded == null ? null : rules.get(loaded);
        if (ofClass == null) {
            return null;
        }
        try {
            return Code.edit(
                    original,
                    code -> ofClass.stream()
                            .filter(rule ->
                                    rule.methods.matcher(code.method.name).matches())
                            .forEach(rule -> rule.edit.apply(code)));
        } catch (RuntimeException e) {
            Messages.warn("Predictions will be wrong where threads meet in " + name + ": " + e);
            return null;
        }
    }

    /** Loads the class, if this JDK has it, so that no hook or transformer will ever be the first to need it. */
    private void on(String className, String methods, Edit edit) {
        Class<?> type = Class.forName(Object.class.getModule(), className);
        if (type != null) {
            rules.computeIfAbsent(type, any -> new ArrayList<>()).add(new Rule(Pattern.compile(methods), edit));
        }
    }

    private void settleBefore(String className, String methods) {
        on(CONCURRENT + className, methods, code -> code.atStart(signal(SETTLE)));
    }

    /** The thread that it is done to is the receiver, or else the first argument. */
    private static Edit operation(int operation) {
        return code -> {
            InsnList entry = list(operation == SILENCE ? new InsnNode(ACONST_NULL) : new VarInsnNode(ALOAD, 0));
            entry.add(begin(operation));
            entry.add(new VarInsnNode(ASTORE, code.nextSlot()));
            code.surround(null, entry, (token, throwing) -> list(token, end()));
        };
    }

    /** Not at the method's ends, where early updates of JDK 21 are still, or again, on the carrier. */
    private static void hookVirtualLife(Code code) {
        for (AbstractInsnNode node : code.nodes()) {
            if (node instanceof MethodInsnNode call && call.name.equals("runWith")) {
                code.before(call, signal(AFTER_WAIT));
            } else if (node instanceof MethodInsnNode call && call.name.equals("popAll")) {
                code.after(call, signal(THREAD_ENDED));
            }
        }
    }

    /** Later JDKs bypass {@code LockSupport} here. */
    private static void hookDirectParking(Code code) {
        for (AbstractInsnNode node : code.nodes()) {
            if (node instanceof MethodInsnNode call && call.owner.equals("jdk/internal/misc/Unsafe")) {
                if (call.name.equals("park")) {
                    code.before(call, signal(BEFORE_PARK));
                    code.after(call, signal(AFTER_WAIT));
                } else if (call.name.equals("unpark")) {
                    InsnList wake = list(new InsnNode(DUP));
                    wake.add(begin(WAKE));
                    // The token waits under the call's two operands.
                    wake.add(list(new InsnNode(DUP_X2), new InsnNode(POP)));
                    code.before(call, wake);
                    code.after(call, list(end()));
                }
            }
        }
    }

    private static InsnList begin(int operation) {
        return list(new LdcInsnNode(operation), hook("begin", "(" + OBJECT + "I)" + OBJECT));
    }

    private static AbstractInsnNode end() {
        return hook("end", "(" + OBJECT + ")V");
    }
}
