package dev.rocprofsys.nativebridge.ompt;

import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.nativebridge.merge.ArrowIds;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.merge.NativeThread;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import dev.rocprofsys.nativebridge.runtime.Libc;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Draws the constructs of OpenMP. An end is matched by name, since code from GCC leaves some out. */
final class OmptSlices {
    private static final String PARALLEL = "ompt_parallel";
    private static final String TASK = "ompt_implicit_task";
    private static final int MAX_ARROWS_PER_REGION = 4096;
    private static final int MAX_REMEMBERED_FUNCTIONS = 4096;

    /** By ompt_work_t. From 10 on, the values tell a loop's schedule. */
    private static final List<String> WORK = names(
            "ompt_work_",
            "other loop sections single_executor single_other workshare distribute taskloop scope other loop loop loop loop");

    /** By ompt_sync_region_t. */
    private static final List<String> SYNC = names(
            "ompt_sync_region_",
            "other barrier barrier_implicit barrier_explicit barrier_implementation taskwait taskgroup reduction"
                    + " barrier_implicit barrier_implicit barrier_teams");

    private final MergingSink sink;
    private final Name category;
    private final ArrowIds arrows = new ArrowIds();
    private final Map<Long, Name> functions = new HashMap<>();

    OmptSlices(MergingSink sink) {
        this.sink = sink;
        this.category = sink.name(Categories.OMPT);
    }

    void draw(NativeRecord record, NativeThread thread) throws IOException {
        switch ((int) record.word(0)) {
            case OmptCallbacks.PARALLEL_BEGIN -> beginParallel(record, thread);
            case OmptCallbacks.PARALLEL_END -> thread.end(PARALLEL, record.time());
            case OmptCallbacks.IMPLICIT_TASK -> task(record, thread);
            case OmptCallbacks.WORK -> work(record, thread);
            default -> sync(record, thread);
        }
    }

    private void beginParallel(NativeRecord record, NativeThread thread) throws IOException {
        int parallelism = (int) record.word(2);
        Details details = new Details()
                .put(sink.name("parallelism"), (long) parallelism)
                .put(sink.name("function"), functionAt(record.word(3)));
        for (int index = 1; index < Math.min(parallelism, MAX_ARROWS_PER_REGION); index++) {
            details.arrowsOut().add(arrowTo(record.word(1), index));
        }
        begin(PARALLEL, record, thread, details);
    }

    private void task(NativeRecord record, NativeThread thread) throws IOException {
        if (record.word(2) != OmptCallbacks.SCOPE_BEGIN) {
            thread.end(TASK, record.time());
            return;
        }
        int index = (int) record.word(4);
        Details details = new Details()
                .put(sink.name("team_size"), (long) (int) record.word(3))
                .put(sink.name("thread_num"), (long) index);
        if (index > 0 && index < MAX_ARROWS_PER_REGION) {
            details.arrowsIn().add(arrowTo(record.word(1), index));
        }
        begin(TASK, record, thread, details);
    }

    private void work(NativeRecord record, NativeThread thread) throws IOException {
        String name = nameOf(WORK, (int) record.word(1));
        int endpoint = (int) record.word(2);
        if (endpoint == OmptCallbacks.SCOPE_END) {
            endInsideTask(name, record, thread);
        } else if (endpoint == OmptCallbacks.SCOPE_BEGIN) {
            if (!name.equals("ompt_work_taskloop")) {
                endUnreportedSingle(record, thread);
            }
            begin(name, record, thread, new Details().put(sink.name("count"), record.word(3)));
        }
    }

    private void sync(NativeRecord record, NativeThread thread) throws IOException {
        String name = nameOf(SYNC, (int) record.word(1));
        int endpoint = (int) record.word(2);
        // The barrier that closes a region names no region at its end. That barrier ends with the implicit task.
        if (endpoint == OmptCallbacks.SCOPE_END && record.word(3) != 0) {
            endInsideTask(name, record, thread);
        } else if (endpoint == OmptCallbacks.SCOPE_BEGIN) {
            if (name.startsWith("ompt_sync_region_barrier")) {
                endUnreportedSingle(record, thread);
            }
            begin(name, record, thread, null);
        }
    }

    /** A single construct can hold neither a barrier nor more work-sharing, so either proves that it is over. */
    private static void endUnreportedSingle(NativeRecord record, NativeThread thread) throws IOException {
        endInsideTask("ompt_work_single_executor", record, thread);
    }

    private static void endInsideTask(String name, NativeRecord record, NativeThread thread) throws IOException {
        if (thread.levelOf(name) > thread.levelOf(TASK)) {
            thread.end(name, record.time());
        }
    }

    private void begin(String name, NativeRecord record, NativeThread thread, @Nullable Details details)
            throws IOException {
        thread.begin(name, record.time(), category, sink.name(name), details);
    }

    private long arrowTo(long region, int index) {
        return arrows.of(region * MAX_ARROWS_PER_REGION + index);
    }

    private Name functionAt(long code) {
        if (functions.size() == MAX_REMEMBERED_FUNCTIONS) {
            functions.clear();
        }
        return functions.computeIfAbsent(code, address -> sink.name(Libc.symbolAt(address)));
    }

    private static String nameOf(List<String> names, int kind) {
        return names.get(kind > 0 && kind < names.size() ? kind : 0);
    }

    private static List<String> names(String prefix, String kinds) {
        return Arrays.stream(kinds.split(" ")).map(prefix::concat).toList();
    }
}
