package dev.rocprofsys.agent.stack;

import dev.rocprofsys.core.event.Name;
import java.util.List;
import java.util.Set;

/** A Java method or a native function that was seen on a stack. */
public record Method(Name name, Role role) {
    /** What its presence says about the stack. */
    public enum Role {
        APPLICATION,
        JDK,
        /** Where a pool's worker waits for its next task. */
        IDLE,
        AGENT,
        /** Glue that the JVM generates for lambdas and method handles, and leaves out of exceptions' stacks too. */
        HIDDEN,
        NATIVE
    }

    private static final Set<String> IDLE = Set.of(
            "java.util.concurrent.ThreadPoolExecutor.getTask",
            "java.util.concurrent.ForkJoinPool.awaitWork",
            "org.apache.tomcat.util.threads.ThreadPoolExecutor.getTask",
            "org.eclipse.jetty.util.thread.QueuedThreadPool$Runner.idleJobPoll",
            "org.eclipse.jetty.util.thread.ReservedThreadExecutor$ReservedThread.reservedWait",
            "org.eclipse.jetty.util.thread.ReservedThreadExecutor$ReservedThread.waitForTask",
            "org.eclipse.jetty.io.ManagedSelector.nioSelect",
            "io.netty.util.concurrent.SingleThreadEventExecutor.takeTask",
            "io.netty.channel.nio.SelectedSelectionKeySetSelector.select",
            "io.netty.channel.epoll.Native.epollWait",
            "kotlinx.coroutines.scheduling.CoroutineScheduler$Worker.park");

    private static final List<String> AGENT =
            List.of("java.lang.RocprofsysHook", "dev.rocprofsys.agent.", "dev.rocprofsys.core.");
    private static final List<String> JDK = List.of("java.", "jdk.internal.", "sun.");

    static Method ofJava(Name qualifiedName) {
        return new Method(qualifiedName, roleOf(qualifiedName.text()));
    }

    private static Role roleOf(String name) {
        if (name.contains("$$Lambda") || name.startsWith("java.lang.invoke.LambdaForm$")) {
            return Role.HIDDEN;
        } else if (IDLE.contains(name)) {
            return Role.IDLE;
        } else if (AGENT.stream().anyMatch(name::startsWith)) {
            return Role.AGENT;
        }
        return JDK.stream().anyMatch(name::startsWith) ? Role.JDK : Role.APPLICATION;
    }
}
