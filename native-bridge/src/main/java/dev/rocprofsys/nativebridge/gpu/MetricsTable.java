package dev.rocprofsys.nativebridge.gpu;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.rocprofsys.nativebridge.NativeException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The table of metrics that AMD's libraries fill for a card. It is fetched at most once a sample, which is most of a
 * sample's cost. A field has all bits set where its value is unknown.
 */
final class MetricsTable {
    private static final int GFX_ACTIVITY = 16;
    private static final int UMC_ACTIVITY = 18;
    private static final int MM_ACTIVITY = 20;
    private static final int AVERAGE_POWER = 22;
    private static final int PCIE_WIDTH = 74;
    private static final int PCIE_SPEED = 76;

    // These move by the layout's shift.
    private static final int CURRENT_POWER = 120;
    private static final int VCN_ACTIVITY = 122;
    private static final int XGMI_WIDTH = 136;
    private static final int XGMI_SPEED = 138;
    private static final int PCIE_BANDWIDTH_SUM = 144;
    private static final int PCIE_BANDWIDTH = 152;
    private static final int XGMI_READ = 184;
    private static final int XGMI_WRITTEN = 248;
    private static final int JPEG_ACTIVITY = 352;

    /** In a partition's entry. Its {@code vcn_busy} follows. */
    private static final int JPEG_BUSY = 32;

    private static final int VCN_ENGINES = 4;
    private static final int JPEG_ENGINES = 32;
    private static final int XGMI_LINKS = 8;

    private static final int ROOM_BYTES = 32 << 10;
    private static final long UNWRITTEN = 0xa5a5a5a5_a5a5a5a5L;

    private final SmiCalls calls;
    private final String symbol;
    private final long device;
    private final @Nullable TableLayout byVersion;
    private final Memory memory = new Memory(ROOM_BYTES);
    private final ByteBuffer table = memory.getByteBuffer(0, ROOM_BYTES).order(ByteOrder.nativeOrder());
    private boolean measured;
    private @Nullable TableLayout layout;
    private boolean fetched;
    private boolean filled;

    MetricsTable(SmiCalls calls, String symbol, long device, @Nullable TableLayout byVersion) {
        this.calls = calls;
        this.symbol = symbol;
        this.device = device;
        this.byVersion = byVersion;
        memory.setMemory(0, ROOM_BYTES, (byte) UNWRITTEN);
    }

    void beginSample() {
        fetched = false;
    }

    /** Records what the table has of a group. */
    void read(GpuMetric.Group group, GpuTracks tracks) throws NativeException {
        TableLayout form = fetch();
        if (form == null) {
            return;
        }
        int shift = form.shift();
        switch (group) {
            case BUSY -> {
                tracks.put(GpuMetric.GFX_BUSY, u16(GFX_ACTIVITY));
                tracks.put(GpuMetric.UMC_BUSY, u16(UMC_ACTIVITY));
                tracks.put(GpuMetric.MM_BUSY, u16(MM_ACTIVITY));
            }
            case POWER -> {
                double current = u16(CURRENT_POWER + shift);
                tracks.put(GpuMetric.POWER, Double.isNaN(current) ? u16(AVERAGE_POWER) : current);
            }
            case VCN_ACTIVITY -> {
                putEngines(GpuMetric.VCN_ACTIVITY, VCN_ACTIVITY + shift, VCN_ENGINES, tracks);
                if (tracks.lacks(GpuMetric.VCN_ACTIVITY)) {
                    int offset = JPEG_BUSY + form.jpegEngines() * Short.BYTES;
                    putPartitions(GpuMetric.VCN_BUSY, form, offset, VCN_ENGINES, tracks);
                }
            }
            case JPEG_ACTIVITY -> {
                putEngines(GpuMetric.JPEG_ACTIVITY, JPEG_ACTIVITY + shift, JPEG_ENGINES, tracks);
                if (tracks.lacks(GpuMetric.JPEG_ACTIVITY)) {
                    putPartitions(GpuMetric.JPEG_BUSY, form, JPEG_BUSY, form.jpegEngines(), tracks);
                }
            }
            case XGMI -> putXgmi(shift, tracks);
            case PCIE -> {
                tracks.put(GpuMetric.PCIE_WIDTH, positive(u16(PCIE_WIDTH)));
                tracks.put(GpuMetric.PCIE_SPEED, positive(u16(PCIE_SPEED)) * /* from 0.1 GT/s */ 100);
                tracks.put(GpuMetric.PCIE_BANDWIDTH_SUM, u64(PCIE_BANDWIDTH_SUM + shift));
                tracks.put(GpuMetric.PCIE_BANDWIDTH, u64(PCIE_BANDWIDTH + shift));
            }
            default -> {}
        }
    }

    private void putEngines(GpuMetric metric, int offset, int engines, GpuTracks tracks) {
        for (int engine = 0; engine < engines; engine++) {
            tracks.put(metric, engine, u16(offset + engine * Short.BYTES));
        }
    }

    /** From format 1.6 on, the driver reports the video engines by partition, and newer libraries fill only those. */
    private void putPartitions(GpuMetric metric, TableLayout form, int offset, int engines, GpuTracks tracks) {
        for (int partition = 0; partition < form.partitions(); partition++) {
            int start = form.partitionsAt() + partition * form.partitionBytes() + offset;
            for (int engine = 0; engine < engines; engine++) {
                tracks.put(metric, partition, engine, u16(start + engine * Short.BYTES));
            }
        }
    }

    private void putXgmi(int shift, GpuTracks tracks) {
        tracks.put(GpuMetric.XGMI_WIDTH, u16(XGMI_WIDTH + shift));
        tracks.put(GpuMetric.XGMI_SPEED, u16(XGMI_SPEED + shift));
        for (int link = 0; link < XGMI_LINKS; link++) {
            tracks.put(GpuMetric.XGMI_READ, link, u64(XGMI_READ + shift + link * Long.BYTES));
            tracks.put(GpuMetric.XGMI_WRITTEN, link, u64(XGMI_WRITTEN + shift + link * Long.BYTES));
        }
    }

    /** Returns null if the card has no table, if the library refuses its format, or if the layout is unknown. */
    private @Nullable TableLayout fetch() throws NativeException {
        if (!fetched && (layout != null || !measured)) {
            fetched = true;
            filled = false;
            filled = calls.update(symbol, device, Pointer.nativeValue(memory));
            if (filled && !measured) {
                measured = true;
                layout = TableLayout.of(writtenBytes(), byVersion);
            }
        }
        return filled ? layout : null;
    }

    /** The libraries write the whole struct, so the first call shows its size. */
    private int writtenBytes() {
        int end = ROOM_BYTES;
        while (end > 0 && table.getLong(end - Long.BYTES) == UNWRITTEN) {
            end -= Long.BYTES;
        }
        return end;
    }

    private double u16(int offset) {
        short value = table.getShort(offset);
        return value == -1 ? Double.NaN : Short.toUnsignedInt(value);
    }

    private double u64(int offset) {
        long value = table.getLong(offset);
        return value < 0 ? Double.NaN : (double) value;
    }

    /** A link cannot have no lanes, so 0 stands for a value that the firmware does not give. */
    private static double positive(double value) {
        return value > 0 ? value : Double.NaN;
    }
}
