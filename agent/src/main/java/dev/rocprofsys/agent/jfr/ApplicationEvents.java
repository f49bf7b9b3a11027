package dev.rocprofsys.agent.jfr;

import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Categories;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import jdk.jfr.EventType;
import jdk.jfr.Recording;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;

/** The events that the application and its libraries define. */
final class ApplicationEvents implements EventFamily {
    /** The fields that every event has, and those named like an exception's message, which traces never hold. */
    private static final Pattern LEFT_OUT = Pattern.compile(
            "startTime|duration|eventThread|stackTrace|.*(exception|error|throwable|failure)_?(message|msg)",
            Pattern.CASE_INSENSITIVE);

    private final LateSlices slices;
    private final Map<EventType, List<String>> fieldsByType = new WeakHashMap<>();

    ApplicationEvents(LateSlices slices) {
        this.slices = slices;
    }

    @Override
    public void enable(Recording recording) {
        // They are on in any recording, unless their class says otherwise.
    }

    @Override
    public void listen(EventStream stream) {
        stream.onEvent(this::draw);
    }

    private void draw(RecordedEvent event) {
        EventType type = event.getEventType();
        if (type.getName().startsWith("jdk.")) {
            return;
        }
        Names names = slices.names();
        slices.draw(event, "JFR events", names.of(Categories.JVM), names.of(type.getName()), slice -> {
            for (String field : fieldsByType.computeIfAbsent(type, ApplicationEvents::fieldsOf)) {
                EventFields.add(slice, names.of(field), event.getValue(field));
            }
        });
    }

    private static List<String> fieldsOf(EventType type) {
        return type.getFields().stream()
                .map(ValueDescriptor::getName)
                .filter(field -> !LEFT_OUT.matcher(field).matches())
                .toList();
    }
}
