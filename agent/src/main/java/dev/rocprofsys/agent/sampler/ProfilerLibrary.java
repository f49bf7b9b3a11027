package dev.rocprofsys.agent.sampler;

import dev.rocprofsys.agent.jna.NativeAccess;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import one.profiler.AsyncProfiler;
import org.jspecify.annotations.Nullable;

/** async-profiler, loaded from the jar, and the folder that let it be. */
record ProfilerLibrary(AsyncProfiler profiler, Path folder) {
    private static final Map<String, String> PLATFORMS =
            Map.of("Linux amd64", "linux-x64", "Linux aarch64", "linux-arm64");

    /** It cannot be unloaded, so later recordings share it. */
    private static @Nullable ProfilerLibrary loaded;

    static {
        NativeAccess.grant("dev.rocprofsys.asyncprofiler", Set.of("one.profiler"));
    }

    static synchronized ProfilerLibrary load(List<Path> folders) throws IOException {
        if (loaded == null) {
            resolveWhatItLooksUp();
            loaded = unpack(folders);
        }
        return loaded;
    }

    /**
     * Its native code crashes the JVM if it cannot find these. A first lookup calls our class loader, which fails when
     * the application has filled the heap. Later ones need no heap.
     */
    private static void resolveWhatItLooksUp() {
        for (Class<?> type : List.of(Object.class, System.class, Thread.class)) {
            try {
                Class.forName(type.getName(), false, AsyncProfiler.class.getClassLoader());
            } catch (ClassNotFoundException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** Unpacks it into the first of the folders that is neither read-only nor mounted noexec. */
    private static ProfilerLibrary unpack(List<Path> folders) throws IOException {
        String system = System.getProperty("os.name") + " " + System.getProperty("os.arch");
        String platform = PLATFORMS.get(system);
        if (platform == null) {
            throw new IOException("async-profiler is not included for " + system);
        }
        Throwable failure = null;
        for (Path folder : folders) {
            try {
                return new ProfilerLibrary(unpackAndLoad(platform + "/libasyncProfiler.so", folder), folder);
            } catch (IOException | UnsatisfiedLinkError e) {
                failure = e;
            }
        }
        throw new IOException("cannot load async-profiler: " + failure, failure);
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

    private static AsyncProfiler unpackAndLoad(String resource, Path folder) throws IOException {
        File library = ScratchFile.create(folder, ".so").toFile();
        try {
            try (InputStream in = ProfilerLibrary.class.getClassLoader().getResourceAsStream(resource);
                    OutputStream out = new FileOutputStream(library)) {
                in.transferTo(out);
            }
            return AsyncProfiler.getInstance(library.getAbsolutePath());
        } finally {
            library.delete();
        }
    }
}
