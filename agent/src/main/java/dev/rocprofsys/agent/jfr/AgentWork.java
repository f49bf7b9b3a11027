package dev.rocprofsys.agent.jfr;

import dev.rocprofsys.core.AgentThread;
import java.util.Map;
import java.util.WeakHashMap;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedClassLoader;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/** Recognises the events that the agent caused. It wraps no task, so a frame of its own means that it was at work. */
final class AgentWork {
    private static final String LOADER =
            AgentWork.class.getClassLoader().getClass().getName();

    /** Events with the same stack share one object. */
    private final Map<RecordedStackTrace, Boolean> verdicts = new WeakHashMap<>();

    static boolean isAgentThread(@Nullable RecordedThread thread) {
        return thread != null
                && thread.getThreadGroup() != null
                && AgentThread.GROUP.getName().equals(thread.getThreadGroup().getName());
    }

    boolean caused(RecordedEvent event) {
        RecordedStackTrace stack = event.getStackTrace();
        return isAgentThread(event.getThread())
                || (event.hasField("monitorClass") && isAgentClass(event.getClass("monitorClass")))
                || (stack != null && verdicts.computeIfAbsent(stack, AgentWork::hasAgentFrame));
    }

    private static boolean hasAgentFrame(RecordedStackTrace stack) {
        for (RecordedFrame frame : stack.getFrames()) {
            if (frame.getMethod() != null && isAgentClass(frame.getMethod().getType())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isAgentClass(@Nullable RecordedClass type) {
        RecordedClassLoader loader = type == null ? null : type.getClassLoader();
        return isAgentLoader(type) || (loader != null && isAgentLoader(loader.getType()));
    }

    private static boolean isAgentLoader(@Nullable RecordedClass type) {
        return type != null && type.getName().equals(LOADER);
    }
}
