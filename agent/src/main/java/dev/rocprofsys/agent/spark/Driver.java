package dev.rocprofsys.agent.spark;

import static dev.rocprofsys.agent.spark.Spark.get;
import static dev.rocprofsys.agent.spark.Spark.number;

import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.Track;
import dev.rocprofsys.core.secrets.Secrets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Jobs and stages. They overlap, so each has a track of its own, and Perfetto draws those of a kind as one row. */
public final class Driver {
    /** The tasks whose arrows start on the stage's begin. Others, and second attempts, start as they are launched. */
    private static final int TASKS_AT_BEGIN = 4096;

    private record Job(Recorder recorder, int slice, List<String> stages) {}

    private record Stage(Recorder recorder, int slice, long application) {}

    private final Buffers buffers;
    private final Names names;
    private final Name category;
    private final Map<Integer, Job> jobs = new TreeMap<>();
    private final Map<StageAttempt, Stage> stages = new HashMap<>();

    Driver(Buffers buffers) {
        this.buffers = buffers;
        this.names = buffers.names();
        this.category = names.of(Categories.SPARK);
    }

    /** Takes an event for Spark's listeners, on the scheduler's thread and before it acts on it. */
    public void posted(Object event) {
        switch (event.getClass().getName()) {
            case "org.apache.spark.scheduler.SparkListenerJobStart" -> beginJob(event);
            case "org.apache.spark.scheduler.SparkListenerJobEnd" -> endJob(event);
            case "org.apache.spark.scheduler.SparkListenerStageSubmitted" -> beginStage(get(event, "stageInfo"));
            case "org.apache.spark.scheduler.SparkListenerStageCompleted" -> endStage(get(event, "stageInfo"));
            default -> {}
        }
    }

    /** Takes the description of a task that is about to be sent to its executor. */
    public synchronized void launching(Object task) {
        int index = number(task, "index");
        int attempt = number(task, "attemptNumber");
        if (index >= TASKS_AT_BEGIN || attempt > 0) {
            StageAttempt key = StageAttempt.ofTask(task);
            Stage stage = stages.get(key);
            if (stage != null) {
                stage.recorder().fork(stage.slice(), key.arrowTo(stage.application(), index, attempt));
            }
        }
    }

    private synchronized void beginJob(Object event) {
        int id = number(event, "jobId");
        String stageIds = get(event, "stageIds").toString();
        String description = get(event, "properties") instanceof Properties given
                ? given.getProperty("spark.job.description")
                : null;
        Recorder recorder = newRecorder("Spark jobs");
        if (recorder != null) {
            recorder.begin(category, Name.uninterned("job " + id));
            if (description != null) {
                // Spark's SQL shells put the statement here, with any options that it has.
                recorder.arg(names.of("description"), Secrets.maskStatement(description));
            }
            jobs.put(id, new Job(recorder, recorder.open(), List.of(stageIds.split("\\D+"))));
        }
    }

    private synchronized void endJob(Object event) {
        Job job = jobs.remove(number(event, "jobId"));
        if (job != null) {
            end(
                    job.recorder(),
                    job.slice(),
                    get(event, "jobResult").getClass().getName().endsWith(".JobFailed"));
        }
    }

    private synchronized void beginStage(Object info) {
        StageAttempt key = StageAttempt.ofInfo(info);
        long application = Spark.application(info);
        int tasks = number(info, "numTasks");
        String name = (String) get(info, "name");
        Integer job = jobOf(key);
        Recorder recorder = newRecorder("Spark stages");
        if (recorder == null) {
            return;
        }
        recorder.begin(category, Name.uninterned("stage " + key.id()))
                .arg(names.of("call_site"), name)
                .arg(names.of("attempt"), key.attempt())
                .arg(names.of("tasks"), tasks);
        if (job != null) {
            recorder.arg(names.of("job"), job.longValue());
        }
        int slice = recorder.forking().open();
        for (int index = 0; index < Math.min(tasks, TASKS_AT_BEGIN); index++) {
            recorder.fork(slice, key.arrowTo(application, index, 0));
        }
        stages.put(key, new Stage(recorder, slice, application));
    }

    private synchronized void endStage(Object info) {
        Stage stage = stages.remove(StageAttempt.ofInfo(info));
        if (stage != null) {
            end(stage.recorder(), stage.slice(), (Boolean) get(get(info, "failureReason"), "isDefined"));
        }
    }

    /** Jobs may share a stage, and Spark runs it for the oldest. */
    private @Nullable Integer jobOf(StageAttempt stage) {
        for (Map.Entry<Integer, Job> job : jobs.entrySet()) {
            if (job.getValue().stages().contains(Integer.toString(stage.id()))) {
                return job.getKey();
            }
        }
        return null;
    }

    private @Nullable Recorder newRecorder(String track) {
        return buffers.records(category) ? buffers.newRecorder(Track.named(track)) : null;
    }

    private void end(Recorder recorder, int slice, boolean failed) {
        if (failed) {
            recorder.amend(slice).arg(names.of("failed"), true).commit();
        }
        recorder.end(slice);
        recorder.finish();
    }
}
