package dev.rocprofsys.nativebridge.gpu;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One form of the {@code gpu_metrics_t} of AMD's libraries. That struct grows at its end, inside each partition's
 * entry, and once in the middle.
 *
 * @param shift how far the fields after the two sums of activity have moved, since those grew to 64 bits
 * @param partitionsAt the offset of {@code xcp_stats}
 * @param partitions how many of its entries can be found
 * @param partitionBytes the size of an entry
 * @param jpegEngines the length of an entry's {@code jpeg_busy}
 */
record TableLayout(int shift, int partitionsAt, int partitions, int partitionBytes, int jpegEngines) {
    /** What all versions from AMD SMI 24.5 to 26 and ROCm SMI 7.2 to 7.8 share. */
    static final TableLayout NARROW = new TableLayout(0, 0, 0, 0, 0);

    /** What all of AMD SMI 27 shares. The first partition's entry does not depend on the size of an entry. */
    static final TableLayout WIDE = new TableLayout(8, 496, 1, 0, 40);

    private static final int ROCM_7_BYTES = 4544;

    /** By the size of the whole struct. */
    private static final Map<Integer, TableLayout> BY_SIZE = Map.of(
            /* ROCm 6.1 and 6.2 */ 424,
            NARROW,
            /* ROCm 6.3 */ 1832,
            new TableLayout(0, 480, 8, 168, 32),
            /* ROCm 6.4 */ 2368,
            new TableLayout(0, 480, 8, 232, 32),
            ROCM_7_BYTES,
            new TableLayout(0, 480, 8, 504, 40),
            /* ROCm 10 */ 4736,
            new TableLayout(8, 496, 8, 520, 40));

    /**
     * The size that a library writes says more than its version, which some builds leave at 1.0. A size that no known
     * release has leaves what the version promises.
     */
    static @Nullable TableLayout of(int bytes, @Nullable TableLayout byVersion) {
        TableLayout bySize = BY_SIZE.get(bytes);
        if (bySize != null && (byVersion == null || byVersion.shift == bySize.shift)) {
            return bySize;
        }
        return NARROW.equals(byVersion) && bytes > ROCM_7_BYTES ? new TableLayout(0, 480, 1, 0, 40) : byVersion;
    }
}
