package dev.rocprofsys.nativebridge.rocprofiler;

import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.machine.Value;

/** Builds a rocprofiler_callback_tracing_cb_t, and names the parts of the record that the SDK passes to it by value. */
final class TracingCallback {
    // rocprofiler_callback_phase_t
    static final int ENTER = 1;
    static final int EXIT = 2;

    // rocprofiler_callback_tracing_record_t
    private static final int CORRELATION_ID = 16;
    private static final int OPERATION = 44;
    private static final int PHASE = 48;
    private static final int PAYLOAD = 56;

    final NativeRoutine f = NativeRoutine.ofStructAndWords();
    final Value correlationId = f.argument(0).wordAt(CORRELATION_ID);
    final Value operation = f.argument(0).intAt(OPERATION);
    final Value phase = f.argument(0).intAt(PHASE);

    /** Every payload starts with its own size. */
    final Value payload = f.argument(0).wordAt(PAYLOAD);

    /** Makes the callback return unless a value is the wanted one. */
    void require(Value value, int wanted) {
        f.when(value.isNot(wanted), () -> f.returns(0));
    }
}
