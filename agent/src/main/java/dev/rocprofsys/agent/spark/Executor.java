package dev.rocprofsys.agent.spark;

import static dev.rocprofsys.agent.spark.Spark.get;
import static dev.rocprofsys.agent.spark.Spark.number;

import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;

/** Tasks, from before their deserialization until their result has been sent. */
public final class Executor {
    private record Running(Recorder recorder, int slice) {}

    private final Threads threads;
    private final Names names;
    private final Name category;

    @SuppressWarnings("ThreadLocalUsage") // It belongs to one recording.
    private final ThreadLocal<Running> running = new ThreadLocal<>();

    Executor(Threads threads) {
        this.threads = threads;
        this.names = threads.buffers().names();
        this.category = names.of(Categories.SPARK);
    }

    public void begin(Object runner) {
        ThreadState thread = threads.current();
        if (thread == null || !thread.recorder.records(category)) {
            return;
        }
        Object task = get(runner, "taskDescription");
        StageAttempt stage = StageAttempt.ofTask(task);
        int attempt = number(task, "attemptNumber");
        int partition = number(task, "partitionId");
        long id = (Long) get(task, "taskId");
        String executor = (String) get(task, "executorId");
        long arrow = stage.arrowTo(Spark.application(task), number(task, "index"), attempt);
        // A stream has new stages without end, so their names are not interned.
        int slice = thread.recorder
                .begin(category, Name.uninterned("task " + stage.id()))
                .arg(names.of("stage"), stage.id())
                .arg(names.of("stage_attempt"), stage.attempt())
                .arg(names.of("partition"), partition)
                .arg(names.of("attempt"), attempt)
                .arg(names.of("task_id"), id)
                .arg(names.of("executor"), names.of(executor))
                .arrowIn(arrow)
                .open();
        running.set(new Running(thread.recorder, slice));
    }

    /** The runner catches what the task throws, and reports it to the driver. */
    public void failed(Throwable thrown) {
        Running task = running.get();
        if (task != null) {
            Name type = names.of(thrown.getClass().getName());
            task.recorder().amend(task.slice()).arg(names.of("exception"), type).commit();
        }
    }

    public void end() {
        Running task = running.get();
        if (task != null) {
            running.remove();
            task.recorder().end(task.slice());
        }
    }
}
