package dev.rocprofsys.nativebridge.ompt;

import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.merge.NativeThread;
import dev.rocprofsys.nativebridge.merge.RecordReader;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Offers itself as the OpenMP tool. A runtime looks for one just once, when the program first uses it. */
public final class Ompt extends Tracer implements RecordReader {
    private static final long ATTACH_SECONDS = 5;

    private final MergingSink sink;
    private final Teams teams;
    private final OmptSlices slices;
    private @Nullable String version;

    public Ompt(MergingSink sink) {
        super("native OpenMP", sink.recording(), ATTACH_SECONDS);
        this.sink = sink;
        this.teams = new Teams(sink);
        this.slices = new OmptSlices(sink);
    }

    @Override
    protected void attach() throws NativeException {
        OmptCallbacks callbacks = new OmptCallbacks(sink.writer(), sink.addReader(this, this));
        OneSymbolLibrary.publish("ompt_start_tool", callbacks.startTool());
    }

    @Override
    public void read(NativeRecord record) {
        switch ((int) record.word(0)) {
            case OmptCallbacks.START_TOOL -> version = record.textAfter(1, "an OpenMP runtime");
            case OmptCallbacks.INITIALIZE -> initialized(record.word(1));
            default -> teams.route(record);
        }
    }

    @Override
    public void draw(NativeRecord record, NativeThread thread) throws IOException {
        slices.draw(record, thread);
    }

    @Override
    public void endAll(long time) {
        teams.forget();
    }

    @Override
    public void close() {
        if (isActive() && version == null) {
            disable("no OpenMP runtime asked for a tool. GCC's libgomp never does; name libomp.so.5 in LD_PRELOAD");
        }
    }

    private void initialized(long setCallback) {
        if (setCallback == 0) {
            disable(version + " has no ompt_set_callback");
        } else {
            describe("openmp", String.valueOf(version), setCallback);
        }
    }
}
