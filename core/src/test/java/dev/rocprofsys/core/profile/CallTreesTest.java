package dev.rocprofsys.core.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Configuration;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Feeds events with exact times to the trees, and reads what the reports say. */
class CallTreesTest {
    private static final int BUDGET = 1 << 18;
    private static final String NESTED = "main@0 work@10 io@20 )@25 )@30 work@40 )@80 io@90 )@95 )@100";

    private Configuration configuration;
    private MemoryBudget budget;
    private CallTrees trees;

    CallTreesTest() {
        configure("");
    }

    @Test
    void theTableHasTheNativeLayout() throws IOException {
        configure("timing_units=nsec,timing_precision=1");
        play(thread(7), NESTED);

        assertThat(text(Set.of())).isEqualTo("""
                |-------------------------------------------------------------------------------------------------------------|
                |                                  REAL-CLOCK TIMER (I.E. WALL-CLOCK TIMER)                                   |
                |-------------------------------------------------------------------------------------------------------------|
                | LABEL        | COUNT | DEPTH |     METRIC | UNITS |   SUM |  MEAN |   MIN |   MAX |   VAR | STDDEV | % SELF |
                |--------------|-------|-------|------------|-------|-------|-------|-------|-------|-------|--------|--------|
                | |0>>> main   |     1 |     0 | wall_clock |  nsec | 100.0 | 100.0 | 100.0 | 100.0 |   0.0 |    0.0 |   35.0 |
                | |0>>> |_work |     2 |     1 | wall_clock |  nsec |  60.0 |  30.0 |  20.0 |  40.0 | 200.0 |   14.1 |   91.7 |
                | |0>>>   |_io |     1 |     2 | wall_clock |  nsec |   5.0 |   5.0 |   5.0 |   5.0 |   0.0 |    0.0 |  100.0 |
                | |0>>> |_io   |     1 |     1 | wall_clock |  nsec |   5.0 |   5.0 |   5.0 |   5.0 |   0.0 |    0.0 |  100.0 |
                |-------------------------------------------------------------------------------------------------------------|
                Thread 0: thread 7
                """);
    }

    @Test
    void theJsonTreeHasTimesWithAndWithoutChildren() throws IOException {
        configure("timing_units=nsec");
        play(thread(7), NESTED);

        JsonObject root = json(Set.of())
                .getAsJsonArray("mpi")
                .get(0)
                .getAsJsonArray()
                .get(0)
                .getAsJsonObject();
        JsonObject main = child(root, 0);
        JsonObject work = child(main, 0).getAsJsonObject("node");
        assertThat(root.getAsJsonObject("node").get("hash").getAsLong()).isZero();
        assertThat(main.getAsJsonArray("children")).hasSize(2);
        assertThat(work.get("prefix").getAsString()).isEqualTo("work");
        assertThat(work.getAsJsonObject("inclusive").get("stats"))
                .isEqualTo(JsonParser.parseString(
                        "{sum: 60, count: 2, min: 20, max: 40, sqr: 2000, mean: 30, stddev: " + Math.sqrt(200) + "}"));
        assertThat(work.getAsJsonObject("exclusive")
                        .getAsJsonObject("stats")
                        .get("sum")
                        .getAsDouble())
                .isEqualTo(55);
    }

    @Test
    void aFlatProfileHasOneRowForEachName() {
        configure("flat_profile=on");
        play(thread(7), NESTED);

        assertThat(rows()).containsExactly("|0>>> main 1 100 35", "|0>>> work 2 60 55", "|0>>> io 2 10 10");
    }

    @Test
    void collapsedThreadsShareATree() {
        configure("collapse_threads=on");
        play(thread(7), "run@0 work@1 )@3 )@10");
        play(thread(8), "run@0 work@1 )@5 )@20");

        assertThat(rows()).containsExactly(">>> run 2 30 24", ">>> |_work 2 6 6");
        assertThat(trees.foldedThreads()).isZero();
    }

    @Test
    void whatIsTooDeepCountsAsItsCallersOwnTime() {
        configure("max_depth=1");
        play(thread(7), NESTED);

        assertThat(rows()).containsExactly("|0>>> main 1 100 35", "|0>>> |_work 2 60 60", "|0>>> |_io 1 5 5");
    }

    @Test
    void drawnSamplesAndTracksBesideAThreadStayOut() {
        play(Track.beside(7, "thread 7", "Monitors"), NESTED);
        SliceAdder stack = new SliceAdder(trees, Track.named("Samples"));
        stack.begin(0, Name.uninterned("timer_sampling"), Name.uninterned("Main.main"), null);
        stack.end(10);

        assertThat(rows()).isEmpty();
    }

    @Test
    void cpuTimeHasRowsOnlyWhereItWasRead() {
        play(thread(7), "run@0 cpu@4 work@10 cpu@7 )@50 cpu@9 )@100");
        play(Track.named("Virtual threads"), NESTED);

        assertThat(rows(Component.THREAD_CPU_CLOCK)).containsExactly("|0>>> run 1 9 6", "|0>>> |_work 1 3 3");
    }

    @Test
    void aMillionNamesAreFoldedAndNoTimeIsLost() {
        SliceAdder stack = play(thread(7), "main@0");
        for (int i = 0; i < 1_000_000; i++) {
            stack.begin(2L * i, Name.uninterned("user"), Name.uninterned("request " + i), null);
            stack.end(2L * i + 1);
        }
        stack.end(2_000_000);

        List<String> rows = rows();
        long folded = 1_000_000L - (rows.size() - 2);
        assertThat(rows.size()).isBetween(100, BUDGET / 2 / Row.BYTES);
        assertThat(trees.foldedCalls()).isEqualTo(folded);
        assertThat(budget.tryReserve(BUDGET * 6 / 10))
                .as("the rows are charged")
                .isFalse();
        assertThat(budget.tryReserve(BUDGET * 4 / 10)).as("up to their part").isTrue();
        assertThat(rows)
                .startsWith("|0>>> main 1 2000000 1000000")
                .endsWith("|0>>> |_[other] " + folded + " " + folded + " " + folded);
    }

    @Test
    void aMillionThreadsAreFoldedAndLeaveRoomForRows() {
        for (int tid = 1; tid <= 1_000_000; tid++) {
            SliceAdder stack = new SliceAdder(trees, thread(tid));
            stack.begin(0, Name.uninterned("pthread"), Name.uninterned("run"), null);
            stack.end(1);
        }
        play(thread(1), "late@0 )@5");

        long folded = 1_000_000L - (trees.all().size() - 1);
        assertThat(trees.all().size()).isBetween(11, 30);
        assertThat(trees.foldedThreads()).isEqualTo(folded);
        assertThat(rows())
                .contains("|00>>> late 1 5 5")
                .last()
                .asString()
                .endsWith("run " + folded + " " + folded + " " + folded);
    }

    @Test
    void namesStayTextAndSecretsAreMasked() throws IOException {
        play(thread(7), "a\n\"b\"\u001b@0 )@1 /a?b=hunter2@2 )@3 " + "x".repeat(500) + "@4 )@5");

        assertThat(text(Set.of()))
                .contains("| |0>>> a?\"b\"? ", "/a?b=***", "| |0>>> " + "x".repeat(111) + "... |")
                .doesNotContain("hunter2");
        assertThat(json(Set.of()).toString())
                .contains("\"a\\n\\\"b\\\"\\u001b\"")
                .doesNotContain("hunter2");
    }

    @Test
    void throttledRowsAreMarked() throws IOException {
        play(thread(7), NESTED);

        assertThat(text(Set.of("work")))
                .containsOnlyOnce("|_work [throttled] |")
                .contains("lower bounds")
                .doesNotContain("io [");
        assertThat(json(Set.of("work")).get("ranks").toString())
                .containsOnlyOnce("throttled")
                .contains("|_work\",\"depth\":1,\"throttled\":true");
    }

    @Test
    void aSampleCountsOnceForEachRowOnItsStack() {
        sample(30, "main", "work");
        sample(10, "main");

        assertThat(rows(Component.SAMPLING_CPU_CLOCK)).containsExactly("|0>>> main 2 40 10", "|0>>> |_work 1 30 30");
        assertThat(report(Component.SAMPLING_PERCENT, Set.of()).lines)
                .map(line -> line.times().total().sum() * line.scale())
                .containsExactly(100.0, 75.0);
    }

    @Test
    void aFlatProfileCountsASampledRecursionOnce() {
        configure("flat_profile=on");
        sample(10, "main", "fib", "fib", "fib");

        assertThat(rows(Component.SAMPLING_CPU_CLOCK)).containsExactly("|0>>> main 1 10 0", "|0>>> fib 1 10 10");
    }

    private void configure(String arguments) {
        configuration = new Configuration(Assignment.collect(Map.of(), new Properties(), arguments));
        budget = new MemoryBudget(BUDGET);
        trees = new CallTrees(configuration, budget, 2, false);
    }

    private static Track thread(long tid) {
        Track track = Track.ofThread("thread " + tid);
        track.identify(tid);
        return track;
    }

    /** Each word is a name to begin, {@code )} to end or {@code cpu} to read the CPU clock, and then a time. */
    private SliceAdder play(Track track, String script) {
        SliceAdder stack = new SliceAdder(trees, track);
        for (String word : script.split(" ", -1)) {
            String name = word.substring(0, word.indexOf('@'));
            long time = Long.parseLong(word.substring(name.length() + 1));
            switch (name) {
                case ")" -> stack.end(time);
                case "cpu" -> stack.cpuTime(time);
                default -> stack.begin(time, Name.uninterned("user"), Name.uninterned(name), null);
            }
        }
        return stack;
    }

    private void sample(long weight, String... stack) {
        List<StackSample.Frame> frames = Stream.of(stack)
                .map(name -> new StackSample.Frame(Name.uninterned(name), 0))
                .toList();
        SampleAdder.add(new StackSample(StackSample.Kind.CPU, 0, 7, "main", frames, weight), trees);
    }

    private List<String> rows() {
        return rows(Component.WALL_CLOCK);
    }

    /** The label, count, total time and own time of each. */
    private List<String> rows(Component component) {
        ComponentReport report = report(component, Set.of());
        return report.lines.stream()
                .map(line -> report.label(line, 100) + " "
                        + line.times().total().count() + " "
                        + line.times().total().sum() + " " + line.times().self().sum())
                .toList();
    }

    private ComponentReport report(Component component, Set<String> throttled) {
        return new ComponentReport(component, trees, configuration, null, throttled);
    }

    private String text(Set<String> throttled) throws IOException {
        StringWriter out = new StringWriter();
        new TextTable(report(Component.WALL_CLOCK, throttled), configuration).write(out);
        return out.toString();
    }

    private JsonObject json(Set<String> throttled) throws IOException {
        StringWriter out = new StringWriter();
        new JsonProfile(report(Component.WALL_CLOCK, throttled), configuration, 4242, out).write();
        return JsonParser.parseString(out.toString())
                .getAsJsonObject()
                .getAsJsonObject("timemory")
                .getAsJsonObject("wall_clock");
    }

    private static JsonObject child(JsonObject item, int index) {
        return item.getAsJsonArray("children").get(index).getAsJsonObject();
    }
}
