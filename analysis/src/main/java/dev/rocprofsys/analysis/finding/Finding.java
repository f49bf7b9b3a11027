package dev.rocprofsys.analysis.finding;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One fault, in plain words.
 *
 * @param costNs what following the advice should gain
 * @param place frames of the program's code, the innermost first; or what stands in for them
 * @param confirm a command that would measure the gain, where code is the limit
 * @param operation the request or test whose latency the finding is about, if it is not about the whole run
 * @param extent where it is on the timeline, which the JSON leaves out
 */
public record Finding(
        Kind kind,
        long costNs,
        String title,
        String evidence,
        List<String> place,
        String advice,
        @Nullable String confirm,
        @Nullable String operation,
        Extent extent) {

    public enum Kind {
        SERIAL_PHASE,
        UNEVEN_SPLIT,
        TINY_TASKS,
        STARVED_POOL,
        BLOCKED_FORK_JOIN_POOL,
        HOT_LOCK,
        GC_PRESSURE,
        SLOW_CHILD,
        BLOCKED_PATH,
        CPU_THROTTLING,
        UNEVEN_RANKS,
        IDLE_GPU,
        SLOW_STAGE,
        LIMITED_RESOURCE,
        DEADLOCK,
        PINNED_VIRTUAL_THREADS,
        BLOCKED_EVENT_LOOP,
        CONTENDED_ATOMIC,
        JIT_WARM_UP
    }

    /** One whose cost is yet to be estimated. */
    public Finding(Kind kind, String title, String evidence, List<String> place, String advice, Extent extent) {
        this(kind, 0, title, evidence, place, advice, null, null, extent);
    }

    public Finding costing(long nanos) {
        return new Finding(kind, nanos, title, evidence, place, advice, confirm, operation, extent);
    }

    public Finding about(String name) {
        return new Finding(kind, costNs, title, evidence, place, advice, confirm, name, extent);
    }

    Finding confirmedBy(Optional<String> method) {
        String command = method.filter(name -> name.matches("[\\w.$<>]{1,200}"))
                .map(name -> "java -jar rocprof-sys.jar causal -e -s 0,50 -F '^" + name.replaceAll("[^\\w.]", ".")
                        + "$' -- java ...")
                .orElse(null);
        return new Finding(kind, costNs, title, evidence, place, advice, command, operation, extent);
    }
}
