package dev.rocprofsys.nativebridge.rocprofiler;

import dev.rocprofsys.nativebridge.NativeException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Adds up readings by counter. A GPU has an instance of a counter in each of its engines or channels. For one thread. */
final class CounterTotals {
    // rocprofiler_counter_record_t
    static final int RECORD_BYTES = 40;
    static final int INSTANCE = 0;
    static final int VALUE = 8;

    private final Sdk sdk;
    private final Map<Long, String> nameByInstance = new HashMap<>();
    private Map<String, Double> totals = new LinkedHashMap<>();

    CounterTotals(Sdk sdk) {
        this.sdk = sdk;
    }

    /** Takes the first two words of a record. */
    void add(long instance, long valueBits) throws NativeException {
        String name = nameByInstance.get(instance);
        if (name == null) {
            long[] counter = new long[1];
            sdk.require("query_record_counter_id", instance, counter);
            name = HardwareCounter.nameOf(sdk, counter[0]);
            nameByInstance.put(instance, name);
        }
        totals.merge(name, Double.longBitsToDouble(valueBits), Double::sum);
    }

    /** Returns the totals since the last call. */
    Map<String, Double> take() {
        Map<String, Double> taken = totals;
        totals = new LinkedHashMap<>();
        return taken;
    }
}
