package dev.rocprofsys.nativebridge.rocprofiler;

import com.sun.jna.Callback;
import com.sun.jna.Pointer;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.rocm.RocmDomain;
import dev.rocprofsys.nativebridge.runtime.Libc;
import dev.rocprofsys.nativebridge.runtime.RawMemory;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.Set;

/** Makes the agent a tool of rocprofiler-sdk, which must happen before the program's first call into ROCm. */
public final class SdkTracer extends Tracer {
    /** The SDK parses its definitions of all counters, and reads the topology of every GPU. */
    private static final long ATTACH_SECONDS = 30;

    private static final long CONFIGURE_RESULT_BYTES = 32;

    /** rocprofiler_tool_initialize_t, which the SDK calls from within force_configure, and so on our own thread. */
    public interface Initialize extends Callback {
        int invoke(long finalizer, long data);
    }

    private final MergingSink sink;
    private final Set<RocmDomain> domains;
    private volatile boolean missing;
    private boolean initialized;

    public SdkTracer(MergingSink sink, Set<RocmDomain> domains) {
        super("HIP and ROCm", sink.recording(), ATTACH_SECONDS);
        this.sink = sink;
        this.domains = domains;
    }

    /** Whether {@link #start} found no SDK of version 1, of which it says nothing. */
    public boolean isMissing() {
        return missing;
    }

    @Override
    protected void attach() throws NativeException {
        Sdk sdk = Sdk.find();
        if (sdk == null) {
            missing = true;
            return;
        }
        describe("rocprofiler_sdk", sdk.version, Pointer.nativeValue(sdk.function("force_configure")));
        Initialize initialize = (finalizer, data) -> initialize(sdk);
        // A rocprofiler_tool_configure_result_t. The SDK would call a finalizer when there is no JVM left.
        NativeRoutine configure = NativeRoutine.ofWords();
        configure.returns(RawMemory.copyOf(CONFIGURE_RESULT_BYTES, Libc.functionPointer(initialize), 0, 0));

        int status = sdk.call("force_configure", configure.install());
        if (status == Sdk.CONFIGURATION_LOCKED) {
            throw new NativeException("rocprofiler-sdk has started already, for another tool");
        } else if (status != Sdk.SUCCESS) {
            throw sdk.failure("force_configure", status);
        } else if (!initialized) {
            throw new NativeException("rocprofiler-sdk did not take the agent as its tool");
        }
    }

    private int initialize(Sdk sdk) {
        initialized = true;
        try {
            new SdkServices(this, sink, sdk).configure(domains);
        } catch (NativeException e) {
            disable(String.valueOf(e.getMessage()));
        } catch (RuntimeException | Error e) {
            disable(e.toString());
        }
        return 0;
    }
}
