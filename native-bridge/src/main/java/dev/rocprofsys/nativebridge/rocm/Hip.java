package dev.rocprofsys.nativebridge.rocm;

import com.sun.jna.Function;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.SharedLibrary;
import dev.rocprofsys.nativebridge.runtime.Timeline;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The HIP runtime, which reports both its calls and the work that the GPU has done. */
public final class Hip extends HookedTracer {
    // activity_domain_t
    private static final int DEVICE_WORK = 2;
    private static final int CALL = 3;

    /** The size of hip_api_data_t. We write behind that structure, so a guess would corrupt the caller's stack. */
    private static final Map<String, Integer> CALL_DATA_BYTES =
            Map.of("5.7", 840, "6.0", 1520, "6.1", 1520, "6.3", 1520, "6.4", 1520);

    private final List<String> domains;
    private @Nullable HipCalls calls;
    private @Nullable HipRecords records;

    /** Takes the value of {@code ROCM_DOMAINS}. */
    public Hip(Timeline timeline, List<String> domains) {
        super("HIP", timeline);
        this.domains = domains;
    }

    @Override
    Function prepare() throws NativeException {
        SharedLibrary library = SharedLibrary.open(
                List.of("libamdhip64.so", "libamdhip64.so.6", "libamdhip64.so.5", "libamdhip64.so.7"));
        String version = versionOf(library);
        Integer dataBytes = CALL_DATA_BYTES.get(version);
        if (dataBytes == null) {
            throw unchecked(library, version, String.join(", ", new TreeSet<>(CALL_DATA_BYTES.keySet())));
        }
        Launches launches = new Launches();
        calls = new HipCalls(this, timeline, library, dataBytes, launches, domains.contains("hip_runtime_api"));
        records = new HipRecords(timeline, library, launches, domains);
        return describe("hip", version, library.function("hipRegisterTracerCallback"));
    }

    @Override
    int report(int domain, int operation, long data) {
        if (domain == CALL) {
            Objects.requireNonNull(calls).enter(operation, data);
            return WANTED;
        }
        HipRecords work = Objects.requireNonNull(records);
        if (domain != DEVICE_WORK || !isActive() || !work.wants(operation)) {
            return UNWANTED;
        }
        // Without a record, the runtime only asks whether to time a command.
        if (data != 0) {
            work.write(operation, data);
        }
        return WANTED;
    }

    private static String versionOf(SharedLibrary library) throws NativeException {
        int[] version = new int[1];
        int status = library.function("hipRuntimeGetVersion").invokeInt(new Object[] {version});
        if (status != 0) {
            throw new NativeException("hipRuntimeGetVersion of " + library.name() + " returned " + status);
        }
        return version[0] / 10_000_000 + "." + version[0] / 100_000 % 100;
    }
}
