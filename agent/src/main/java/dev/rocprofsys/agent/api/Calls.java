package dev.rocprofsys.agent.api;

import dev.rocprofsys.agent.thread.ThreadState;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.buffer.Buffers;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import org.jspecify.annotations.Nullable;

/** What the API's calls share. Each catches everything, since the API promises not to throw. */
abstract class Calls {
    final Threads threads;
    final Buffers buffers;
    final Names names;
    final Name user;

    Calls(Threads threads) {
        this.threads = threads;
        this.buffers = threads.buffers();
        this.names = buffers.names();
        this.user = names.of(Categories.USER);
    }

    /** The calling thread's state, or null if a call with this name is not to be recorded. */
    final @Nullable ThreadState stateFor(String name) {
        return buffers.isRecording() && isGiven(name) ? threads.current() : null;
    }

    final void handle(Throwable fault) {
        buffers.losses().noteFault("some calls of the API", fault);
    }

    static boolean isGiven(@Nullable String name) {
        return name != null && !name.isEmpty();
    }
}
