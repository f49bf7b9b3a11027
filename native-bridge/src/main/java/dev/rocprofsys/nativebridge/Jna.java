package dev.rocprofsys.nativebridge;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Starts JNA. That takes a tenth of a second or more, so the main thread should leave it to one of ours. */
public final class Jna {
    private static final String DISPATCH = "libjnidispatch.so";

    private static boolean started;
    private static @Nullable String failure;

    private Jna() {}

    /** Must come before any use of JNA. {@link SharedLibrary#open} calls it. */
    public static synchronized void start() throws NativeException {
        if (!started) {
            started = true;
            try {
                unpackAndLoad();
            } catch (NativeException e) {
                failure = String.valueOf(e.getMessage());
            }
        }
        if (failure != null) {
            throw new NativeException(failure);
        }
    }

    private static void unpackAndLoad() throws NativeException {
        // Whoever has a noexec /tmp and uses JNA has already named a better folder.
        String parent = System.getProperty("jna.tmpdir", System.getProperty("java.io.tmpdir"));
        String advice = "; name another folder in -Djna.tmpdir";
        try (InputStream in = Jna.class
                .getClassLoader()
                .getResourceAsStream("com/sun/jna/" + Platform.RESOURCE_PREFIX + "/" + DISPATCH)) {
            if (in == null) {
                throw new NativeException("native calls are not supported on " + Platform.RESOURCE_PREFIX);
            }
            File folder =
                    Files.createTempDirectory(Path.of(parent), "rocprof-sys").toFile();
            File library = new File(folder, DISPATCH);
            try {
                // A short program may end in the middle of this.
                folder.deleteOnExit();
                library.deleteOnExit();
                try (OutputStream out = new FileOutputStream(library)) {
                    in.transferTo(out);
                }
                loadFrom(folder);
            } finally {
                library.delete();
                folder.delete();
            }
        } catch (IOException e) {
            throw new NativeException("cannot unpack JNA into " + parent + advice, e);
        } catch (IllegalStateException e) {
            throw new NativeException("the JVM is exiting", e);
        } catch (LinkageError e) {
            throw new NativeException("cannot load JNA from " + parent + ", which may be mounted noexec" + advice, e);
        }
    }

    private static void loadFrom(File folder) {
        JnaProperties.setProperty("jna.boot.library.path", folder.getPath());
        JnaProperties.setProperty("jna.nounpack", "true");
        JnaProperties.setProperty("jna.noclasspath", "true");
        // Unless this is set, JNA runs ldconfig in a child process. The dynamic linker knows those folders anyway.
        JnaProperties.setProperty("jna.platform.library.path", "");
        // Any call makes JNA load its library.
        Native.getDefaultStringEncoding();
    }
}
