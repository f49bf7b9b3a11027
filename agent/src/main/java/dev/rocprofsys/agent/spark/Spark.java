package dev.rocprofsys.agent.spark;

import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.event.SharedArrows;

/** The two parts that a JVM can play. In local mode it plays both. */
public final class Spark {
    public final Driver driver;
    public final Executor executor;

    public Spark(Threads threads) {
        driver = new Driver(threads.buffers());
        executor = new Executor(threads);
    }

    /** Calls an accessor. Scala makes them all public, and a task takes far longer than looking one up. */
    static Object get(Object target, String accessor) {
        try {
            return target.getClass().getMethod(accessor).invoke(target);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this version has no " + accessor + " in " + target.getClass(), e);
        }
    }

    static int number(Object target, String accessor) {
        return (Integer) get(target, accessor);
    }

    /** A hash of the id of the application that is running, given any object of Spark's. */
    static long application(Object ofSpark) {
        try {
            Class<?> type = Class.forName(
                    "org.apache.spark.SparkEnv", false, ofSpark.getClass().getClassLoader());
            Object environment = type.getMethod("get").invoke(null);
            if (environment == null) {
                // It is shutting down.
                return 0;
            }
            Object conf = get(environment, "conf");
            return SharedArrows.hash((String)
                    conf.getClass().getMethod("get", String.class, String.class).invoke(conf, "spark.app.id", ""));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("this version has another SparkEnv", e);
        }
    }
}
