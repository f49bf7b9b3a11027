package dev.rocprofsys.nativebridge;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import dev.rocprofsys.core.output.ScratchFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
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
            try {
                unpackAndLoad();
            } catch (NativeException e) {
                failure = String.valueOf(e.getMessage());
            }
            started = true;
        }
        if (failure != null) {
            throw new NativeException(failure);
        }
    }

    private static void unpackAndLoad() throws NativeException {
        // Whoever has a noexec /tmp and uses JNA has already named a better folder.
        Path parent = Path.of(System.getProperty("jna.tmpdir", System.getProperty("java.io.tmpdir")));
        String advice = "; name another folder in -Djna.tmpdir";
        try {
            byte[] library = dispatchLibrary();
            try (ScratchFolder folder = new ScratchFolder(parent, DISPATCH, library.length)) {
                loadFrom(Objects.requireNonNull(folder.write(library).getParent()));
            }
        } catch (IOException e) {
            throw new NativeException("cannot unpack JNA into " + parent + " (" + e.getMessage() + ")" + advice, e);
        } catch (UnsatisfiedLinkError e) {
            throw new NativeException("cannot load JNA from " + parent + ", which may be mounted noexec" + advice, e);
        } catch (LinkageError e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new NativeException("cannot load JNA on this JDK: " + cause, e);
        }
    }

    private static byte[] dispatchLibrary() throws IOException, NativeException {
        try (InputStream in = Jna.class
                .getClassLoader()
                .getResourceAsStream("com/sun/jna/" + Platform.RESOURCE_PREFIX + "/" + DISPATCH)) {
            if (in == null) {
                throw new NativeException("native calls are not supported on " + Platform.RESOURCE_PREFIX);
            }
            return in.readAllBytes();
        }
    }

    private static void loadFrom(String folder) {
        JnaProperties.setProperty("jna.boot.library.path", folder);
        JnaProperties.setProperty("jna.nounpack", "true");
        JnaProperties.setProperty("jna.noclasspath", "true");
        // Unless this is set, JNA runs ldconfig in a child process. The dynamic linker knows those folders anyway.
        JnaProperties.setProperty("jna.platform.library.path", "");
        // Any call makes JNA load its library.
        Native.getDefaultStringEncoding();
    }
}
