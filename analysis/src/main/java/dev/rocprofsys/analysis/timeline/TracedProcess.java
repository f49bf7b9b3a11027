package dev.rocprofsys.analysis.timeline;

/** One traced process. Two may have the same pid. */
public final class TracedProcess {
    final long pid;
    String name = "";
    long lastTime = Long.MIN_VALUE;

    TracedProcess(long pid) {
        this.pid = pid;
    }

    public long pid() {
        return pid;
    }

    public String name() {
        return name.isEmpty() ? "process " + pid : name;
    }

    boolean isProgram(String sliceName) {
        return name.startsWith(sliceName)
                && (name.length() == sliceName.length() || name.startsWith(" rank ", sliceName.length()));
    }
}
