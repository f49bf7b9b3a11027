package dev.rocprofsys.agent.spark;

import dev.rocprofsys.core.event.SharedArrows;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One submission of a stage. Spark submits it again when it has lost some of its output. */
record StageAttempt(int id, int attempt) {
    private static final Pattern IN_TASK_NAME = Pattern.compile(" in stage (\\d+)\\.(\\d+)");

    static StageAttempt ofInfo(Object stageInfo) {
        return new StageAttempt(Spark.number(stageInfo, "stageId"), Spark.number(stageInfo, "attemptNumber"));
    }

    /** Until the task has been deserialized, only its name tells its stage. */
    static StageAttempt ofTask(Object description) {
        String name = (String) Spark.get(description, "name");
        Matcher matcher = IN_TASK_NAME.matcher(name);
        if (!matcher.find()) {
            throw new IllegalStateException("this version names no stage in \"" + name + "\"");
        }
        return new StageAttempt(Integer.parseInt(matcher.group(1)), Integer.parseInt(matcher.group(2)));
    }

    /** The arrow to one attempt at one of its tasks, as both the driver and the executor work it out. */
    long arrowTo(long application, int index, int taskAttempt) {
        long stage = SharedArrows.mix(application, (long) id << Integer.SIZE | attempt);
        return SharedArrows.of(stage, (long) index << Integer.SIZE | taskAttempt);
    }
}
