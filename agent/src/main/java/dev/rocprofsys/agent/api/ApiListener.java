package dev.rocprofsys.agent.api;

import dev.rocprofsys.agent.thread.Annotator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an agent does for the calls of the API. {@link ApiCalls} keeps its faults from the application, and leaves out
 * calls that have no name.
 */
public abstract class ApiListener {
    /** Returns a token for {@link #end}, or 0. */
    protected abstract long begin(@Nullable String category, String name);

    protected abstract void end(long token);

    protected abstract void push(String name);

    protected abstract void pop(String name);

    protected abstract void progress(String name, @Nullable Map<String, ?> annotations);

    protected abstract void failed(Throwable fault);

    protected Annotator annotations(long token) {
        return Annotator.IGNORING;
    }

    protected void mark(String name) {}

    protected void counter(String name, double value) {}

    protected long handOff() {
        return 0;
    }

    protected void takeOver(long link) {}

    protected void traceProcess(boolean on) {}

    protected void traceThread(boolean on) {}
}
