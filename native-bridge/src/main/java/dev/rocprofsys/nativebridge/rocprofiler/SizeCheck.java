package dev.rocprofsys.nativebridge.rocprofiler;

import dev.rocprofsys.core.Losses;
import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.machine.NativeRoutine;
import dev.rocprofsys.nativebridge.machine.Value;
import dev.rocprofsys.nativebridge.merge.MergingSink;
import dev.rocprofsys.nativebridge.merge.RecordReader;
import dev.rocprofsys.nativebridge.ring.NativeRecord;
import dev.rocprofsys.nativebridge.ring.RecordWriter;
import dev.rocprofsys.nativebridge.runtime.Tracer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Reports records that are too small to hold what we read. Later releases may make a record larger. */
final class SizeCheck implements RecordReader {
    private final Losses losses;
    private final RecordWriter writer;
    private final int type;
    private final List<String> subjects = new CopyOnWriteArrayList<>();

    SizeCheck(Tracer tracer, MergingSink sink) throws NativeException {
        this.losses = sink.recording().losses();
        this.writer = sink.writer();
        this.type = sink.addReader(tracer, this);
    }

    /** Makes a callback return unless a struct that starts with its size has that many bytes. */
    void require(NativeRoutine f, Value struct, int bytes, String subject) {
        Value index = f.constant(subjects.size());
        subjects.add(subject);
        Value size = struct.wordAt(0);
        f.when(size.isBelow(f.constant(bytes)), () -> {
            writer.append(f, type, index, size, f.constant(bytes));
            f.returns(0);
        });
    }

    @Override
    public void read(NativeRecord record) {
        losses.disable(
                subjects.get((int) record.word(0)),
                "rocprofiler-sdk gave a record of " + record.word(1) + " bytes, where " + record.word(2)
                        + " are needed");
    }
}
