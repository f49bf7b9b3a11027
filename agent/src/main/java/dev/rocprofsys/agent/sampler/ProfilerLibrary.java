package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.internals.NativeAccess;
import dev.rocprofsys.core.output.ProcFiles;
import dev.rocprofsys.core.output.ScratchFolder;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import one.profiler.AsyncProfiler;
import org.jspecify.annotations.Nullable;

/** async-profiler, loaded from the jar. */
record ProfilerLibrary(AsyncProfiler profiler, MethodIds methodIds) {
    /** Not the usual name, by which {@link OtherCopies} knows the others. */
    private static final String FILE_NAME = "sampler.so";

    /** It cannot be unloaded, so later recordings share it. */
    private static @Nullable ProfilerLibrary loaded;

    static synchronized ProfilerLibrary load(List<Path> folders, Instrumentation instrumentation) throws IOException {
        if (loaded == null) {
            try {
                NativeAccess.grant("dev.rocprofsys.asyncprofiler", Set.of("one.profiler"));
                resolveWhatItLooksUp();
            } catch (ClassNotFoundException | LinkageError e) {
                throw new IOException("cannot load async-profiler on this JDK: " + e, e);
            }
            loaded = unpack(folders, instrumentation);
        }
        return loaded;
    }

    /** Finds a variable that the library, once loaded from that file, does not export. */
    static long addressOf(String symbol, File library) throws IOException {
        String mappings = ProcFiles.read("/proc/self/maps");
        int name =
                mappings.indexOf(Objects.requireNonNull(library.getParentFile()).getName() + "/" + FILE_NAME);
        if (name < 0) {
            throw new IOException("async-profiler is not in /proc/self/maps");
        }
        int line = mappings.lastIndexOf('\n', name) + 1;
        long start = Long.parseUnsignedLong(mappings, line, mappings.indexOf('-', line), 16);
        return start + new ElfFile(content()).offsetOf(symbol);
    }

    /**
     * Has the profiler look for its JVM, without which it would sample no Java frames. From JDK 21 on it finds none until
     * all agents and Flight Recorder have started (JDK-8308341). Only a start looks, so this is one that it must refuse.
     */
    boolean findsJvm() {
        try {
            execute("start,alloc,proc=1");
            return true;
        } catch (IOException refusal) {
            return !String.valueOf(refusal.getMessage()).contains("non-Java");
        }
    }

    boolean isRunning() throws IOException {
        return execute("status").contains("running");
    }

    /** Unless told otherwise, it logs to the application's stdout. */
    String execute(String command) throws IOException {
        try {
            return profiler.execute(command + ",loglevel=none");
        } catch (IllegalStateException e) {
            throw new IOException("async-profiler failed: " + e.getMessage(), e);
        }
    }

    /**
     * Its native code crashes the JVM if it cannot find these. A first lookup calls our class loader, which fails when
     * the application has filled the heap. Later ones need no heap.
     */
    private static void resolveWhatItLooksUp() throws ClassNotFoundException {
        for (Class<?> type : List.of(Object.class, System.class, Thread.class)) {
            Class.forName(type.getName(), false, AsyncProfiler.class.getClassLoader());
        }
    }

    private static ProfilerLibrary unpack(List<Path> folders, Instrumentation instrumentation) throws IOException {
        byte[] content = content();
        // Within JNI_OnLoad every lookup needs the heap, from JDK 21 on. Without that function, the profiler sets
        // itself up at its first start.
        new ElfFile(content).hide("JNI_OnLoad");
        StringJoiner failures = new StringJoiner("; ", "cannot load async-profiler from ", "");
        for (Path folder : folders) {
            try (ScratchFolder scratch = new ScratchFolder(folder, FILE_NAME, content.length)) {
                MethodIds ids = new MethodIds(scratch.write(content), instrumentation);
                return new ProfilerLibrary(
                        AsyncProfiler.getInstance(scratch.file().getPath()), ids);
            } catch (IOException | UnsatisfiedLinkError e) {
                String reason = String.valueOf(e.getMessage());
                // The dynamic linker's own words follow the file's name.
                failures.add(folder + " ("
                        + reason.substring(reason.lastIndexOf(": ") + 1).strip() + ")");
            }
        }
        throw new IOException(failures.toString());
    }

    private static byte[] content() throws IOException {
        String system = System.getProperty("os.name") + " " + System.getProperty("os.arch");
        String platform = switch (system) {
            case "Linux amd64" -> "linux-x64";
            case "Linux aarch64" -> "linux-arm64";
            default -> throw new IOException("async-profiler is not included for " + system);
        };
        try (InputStream in =
                ProfilerLibrary.class.getClassLoader().getResourceAsStream(platform + "/libasyncProfiler.so")) {
            return Objects.requireNonNull(in).readAllBytes();
        }
    }
}
