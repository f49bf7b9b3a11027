package dev.rocprofsys.core.event;

import java.util.List;

/** The categories of the agent's own events. Applications may use any other name for theirs. */
public final class Categories {
    public static final String CAUSAL = "causal";
    public static final String FORK = "fork";
    public static final String HOST = "host";
    public static final String JVM = "jvm";
    public static final String OMPT = "ompt";
    public static final String PTHREAD = "pthread";
    public static final String ROCPROFSYS = "rocprofsys";
    public static final String TASK = "task";
    public static final String USER = "user";

    public static final List<String> ALL = List.of(CAUSAL, FORK, HOST, JVM, OMPT, PTHREAD, ROCPROFSYS, TASK, USER);

    private Categories() {}
}
