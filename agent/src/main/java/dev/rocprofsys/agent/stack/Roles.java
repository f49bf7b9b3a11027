package dev.rocprofsys.agent.stack;

import dev.rocprofsys.agent.stack.Method.Role;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Tells from a Java method's name whose it is. */
final class Roles {
    private final Set<String> idle = Set.of(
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

    private final String[] agent = {"java.lang.Rocprofsys", "dev.rocprofsys.agent.", "dev.rocprofsys.core."};

    /** By the first part of the package's name, or the first two. A wrong guess changes only which frames are drawn. */
    private final Map<String, Role> owners = new HashMap<>();

    Roles() {
        for (String root : "java jdk.internal sun".split(" ", -1)) {
            owners.put(root, Role.JDK);
        }
        String libraries = "akka ch.qos clojure com.fasterxml com.google com.lmax com.mysql com.sun com.zaxxer groovy"
                + " io.grpc io.micronaut io.netty io.quarkus io.reactivex io.undertow io.vertx jakarta javax jdk kotlin"
                + " kotlinx okhttp3 org.apache org.codehaus org.eclipse org.glassfish org.gradle org.h2 org.hibernate"
                + " org.jboss org.junit org.openjdk org.postgresql org.slf4j org.springframework reactor scala";
        for (String root : libraries.split(" ", -1)) {
            owners.put(root, Role.LIBRARY);
        }
    }

    Role of(String name) {
        if (name.contains("$$Lambda") || name.startsWith("java.lang.invoke.LambdaForm$")) {
            return Role.HIDDEN;
        } else if (idle.contains(name)) {
            return Role.IDLE;
        }
        for (String prefix : agent) {
            if (name.startsWith(prefix)) {
                return Role.AGENT;
            }
        }
        int first = name.indexOf('.');
        int second = Math.max(first, name.indexOf('.', first + 1));
        Role role = owners.get(name.substring(0, second));
        return role != null ? role : owners.getOrDefault(name.substring(0, first), Role.APPLICATION);
    }
}
