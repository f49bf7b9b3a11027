package dev.rocprofsys.agent.jfr;

import dev.rocprofsys.agent.thread.Annotator;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/** Turns an event's fields into arguments. The trace writer masks the secrets among them. */
final class EventFields {
    private EventFields() {}

    static void add(Recorder slice, Name key, @Nullable Object value) {
        if (value instanceof RecordedThread thread) {
            slice.arg(key, LateSlices.nameOf(thread));
        } else if (value instanceof RecordedClass type) {
            slice.arg(key, type.getName());
        } else if (value != null) {
            Annotator.add(slice, key, Annotator.plain(value));
        }
    }
}
