package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.FileEvents;
import dev.rocprofsys.agent.wait.Waits;
import dev.rocprofsys.core.event.EventNames;
import dev.rocprofsys.core.event.WaitKind;
import java.io.FileDescriptor;
import org.jspecify.annotations.Nullable;

/** Reads, writes and syncs of files that take long. */
public final class FileProbe extends FileEvents {
    private final Waits waits;
    private final String agentJar;

    public FileProbe(Waits waits, String agentJar) {
        this.agentJar = agentJar;
        this.waits = waits;
    }

    @Override
    public boolean reading(@Nullable String path, FileDescriptor file) {
        // The agent loads its classes from its jar, so nothing that could need one may come before this test.
        boolean ours = path != null && (path.equals(agentJar) || path.startsWith("/proc/"));
        return !ours
                && waits.enterFile(WaitKind.FILE_READ, file == FileDescriptor.in ? EventNames.STANDARD_INPUT : path);
    }

    @Override
    public void read() {
        waits.leave(false);
    }

    @Override
    public boolean writing(@Nullable String path) {
        return waits.enterFile(WaitKind.FILE_WRITE, path);
    }

    @Override
    public boolean forcing(@Nullable String path) {
        return waits.enterFile(WaitKind.FILE_FORCE, path);
    }

    @Override
    public void written() {
        waits.leave(false);
    }
}
