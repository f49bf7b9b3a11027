package dev.rocprofsys.nativebridge.rocm;

import com.sun.jna.Callback;
import com.sun.jna.Function;
import com.sun.jna.Pointer;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import dev.rocprofsys.nativebridge.runtime.Libc;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes the one slot that a ROCm library has for a tracer's function. */
abstract class HookedTracer extends Tracer {
    static final int WANTED = 0;
    static final int UNWANTED = -1;
    static final String THREAD_NAME = "ROCm thread";

    /** The tracer's function. */
    public interface Report extends Callback {
        int invoke(int domain, int operation, long data);
    }

    private volatile @Nullable Function register;

    HookedTracer(String feature, Timeline timeline) {
        super(feature, timeline);
    }

    /** Loads the library, checks its version and returns the function that fills the slot. */
    abstract Function prepare() throws NativeException;

    /** Also called once the tracer is no longer active. */
    abstract int report(int domain, int operation, long data);

    @Override
    protected final void attach() throws NativeException {
        Function function = prepare();
        register = function;
        function.invokeVoid(new Object[] {Libc.functionPointer((Report) this::guardedReport, THREAD_NAME)});
    }

    @Override
    public final void detach() {
        Function function = register;
        if (function != null) {
            function.invokeVoid(new Object[] {0L});
        }
    }

    /** Notes in the metadata which file a function came from, and returns the function. */
    final Function describe(String key, String version, Function function) {
        String path = Libc.libraryAt(Pointer.nativeValue(function));
        timeline.recording().describe(key, Map.of("library", path, "version", version));
        return function;
    }

    static NativeException unchecked(SharedLibrary library, String version, String checked) {
        return new NativeException(library.name() + " is version " + version
                + ", and the layout of its records is known only for " + checked);
    }

    private int guardedReport(int domain, int operation, long data) {
        try {
            return report(domain, operation, data);
        } catch (Throwable fault) {
            handle(fault);
            return UNWANTED;
        }
    }
}
