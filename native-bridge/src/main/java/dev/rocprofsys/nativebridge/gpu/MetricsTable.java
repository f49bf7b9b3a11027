package dev.rocprofsys.nativebridge.gpu;

import dev.rocprofsys.nativebridge.NativeException;

/** The start of the {@code gpu_metrics_t} of AMD's libraries, whose 16-bit fields have all bits set where unknown. */
final class MetricsTable {
    private static final int VCN_ENGINES = 4;
    private static final int JPEG_ENGINES = 32;

    private final short[] fields;

    private MetricsTable(short[] fields) {
        this.fields = fields;
    }

    /** A card without a table gets an empty one. */
    static MetricsTable query(Calls calls, String symbol, Object device) throws NativeException {
        int length = calls.query(symbol, device, calls.out) ? Calls.RESULT_BYTES / Short.BYTES : 0;
        return new MetricsTable(calls.out.getShortArray(0, length));
    }

    double field(int offset) {
        int index = offset / Short.BYTES;
        return index >= fields.length || fields[index] == -1 ? Double.NaN : Short.toUnsignedInt(fields[index]);
    }

    /** The offset is that of {@code vcn_activity} or {@code jpeg_activity}. */
    void putEngines(int offset, Metric metric, Tracks tracks) {
        int engines = metric == Metric.VCN_ACTIVITY ? VCN_ENGINES : JPEG_ENGINES;
        for (int engine = 0; engine < engines; engine++) {
            tracks.put(metric, engine, field(offset + engine * Short.BYTES));
        }
    }
}
