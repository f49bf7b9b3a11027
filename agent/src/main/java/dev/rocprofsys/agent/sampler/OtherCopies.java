package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.core.counter.KernelFile;
import dev.rocprofsys.core.output.ProcFiles;
import java.io.IOException;

/** Looks for an async-profiler that is not ours. Two would take each other's signals, and can crash the JVM. */
final class OtherCopies {
    private final KernelFile status = new KernelFile();
    private double librariesAtLastLook = Double.NaN;

    /** The application may load that one at any time. */
    static void requireNoneOnClassPath() throws IOException {
        // Asking for a resource would search the JDK's modules too, and load the classes that read them.
        if (Class.forName(ClassLoader.getSystemClassLoader().getUnnamedModule(), "one.profiler.AsyncProfiler")
                != null) {
            throw new IOException("the class path has another copy of async-profiler");
        }
    }

    /** Ours has another name. The second name is that of Datadog's fork. */
    void requireNoneLoaded() throws IOException {
        // The list of mappings has two lines for each thread, so it is read only once a library has been loaded.
        double libraries = status.read("/proc/self/status").numberAfter("VmLib:");
        if (libraries == librariesAtLastLook) {
            return;
        }
        String mappedFiles = ProcFiles.read("/proc/self/maps");
        if (mappedFiles.contains("libasyncProfiler") || mappedFiles.contains("libjavaProfiler")) {
            throw new IOException("another copy of async-profiler is in this JVM");
        }
        librariesAtLastLook = libraries;
    }
}
