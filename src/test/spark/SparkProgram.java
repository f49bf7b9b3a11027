import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.TaskInfo;
import scala.Tuple2;

/** A job with a shuffle and one task that fails once, then a job that fails. It prints the tasks that Spark reports. */
public class SparkProgram {
    public static void main(String[] args) {
        try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
            spark.sc().addSparkListener(new SparkListener() {
                @Override
                public void onTaskEnd(SparkListenerTaskEnd end) {
                    TaskInfo task = end.taskInfo();
                    System.out.printf(
                            "task %d %d %d %s%n",
                            end.stageId(), task.partitionId(), task.attemptNumber(), task.executorId());
                }
            });
            spark.setJobDescription("Count by remainder");
            spark.parallelize(List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12), 6)
                    .mapToPair(number -> {
                        failIf(TaskContext.get().partitionId() == 2
                                && TaskContext.get().attemptNumber() == 0);
                        return new Tuple2<>(number % 4, 1);
                    })
                    .reduceByKey(Integer::sum, 3)
                    .collect();
            try {
                spark.parallelize(List.of(1), 1).foreach(number -> failIf(true));
            } catch (Exception expected) {
                // The trace is to show it.
            }
        }
    }

    private static void failIf(boolean condition) {
        if (condition) {
            throw new IllegalStateException();
        }
    }
}
