package dev.rocprofsys.agent.jfr;

import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Categories;
import dev.rocprofsys.core.event.Name;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import jdk.jfr.Recording;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;

/** Safepoints, compilation, class loading, I/O and monitor waits. Each has chosen fields, so no free text gets in. */
final class JvmActivity implements EventFamily {
    private static final String VM_OPERATION = "jdk.ExecuteVMOperation";
    private static final String WAIT = "jdk.JavaMonitorWait";

    private record Kind(String event, String row, Function<RecordedEvent, String> name, String fields) {}

    private static final List<Kind> KINDS = List.of(
            new Kind("jdk.SafepointBegin", "Safepoints", event -> "reach safepoint", "totalThreadCount"),
            new Kind(VM_OPERATION, "Safepoints", event -> "safepoint " + event.getString("operation"), "caller"),
            new Kind("jdk.Compilation", "Compilation", JvmActivity::compiled, "compiler compileLevel isOsr codeSize"),
            new Kind("jdk.ClassLoad", "Class loading", JvmActivity::loaded, "loadedClass"),
            new Kind("jdk.FileRead", "I/O", event -> "file read", "path bytesRead"),
            new Kind("jdk.FileWrite", "I/O", event -> "file write", "path bytesWritten"),
            new Kind("jdk.FileForce", "I/O", event -> "file force", "path"),
            new Kind("jdk.SocketRead", "I/O", event -> "socket read", "address port bytesRead"),
            new Kind("jdk.SocketWrite", "I/O", event -> "socket write", "address port bytesWritten"),
            new Kind(WAIT, "Monitors", event -> "Object.wait", "notifier timedOut"));

    private final LateSlices slices;
    private final AgentWork agentWork;

    JvmActivity(LateSlices slices, AgentWork agentWork) {
        this.slices = slices;
        this.agentWork = agentWork;
    }

    @Override
    public void enable(Recording recording) {
        for (Kind kind : KINDS) {
            // The stack tells the agent's work from the application's. JDK 25 would thin out I/O events unless told.
            recording
                    .enable(kind.event)
                    .withThreshold(Duration.ZERO)
                    .withStackTrace()
                    .with("throttle", "off");
        }
    }

    @Override
    public void listen(EventStream stream) {
        for (Kind kind : KINDS) {
            List<String> fields = List.of(kind.fields.split(" "));
            stream.onEvent(kind.event, event -> draw(kind, fields, event));
        }
    }

    private void draw(Kind kind, List<String> fields, RecordedEvent event) {
        if (agentWork.caused(event) || (kind.event.equals(VM_OPERATION) && !event.getBoolean("safepoint"))) {
            return;
        }
        Names names = slices.names();
        // There is a name for each method and class, which would crowd the application's out of the table.
        Name name = Name.uninterned(kind.name.apply(event));
        slices.draw(event, kind.row, names.of(Categories.JVM), name, slice -> {
            if (kind.event.equals(WAIT)) {
                slice.arg(names.of("lock"), lockOf(event));
            }
            fields.forEach(field -> EventFields.add(slice, names.of(field), event.getValue(field)));
        });
    }

    /** The address is that of the JVM's monitor, since the event has no hash code. */
    private static String lockOf(RecordedEvent event) {
        RecordedClass type = event.getClass("monitorClass");
        return (type == null ? "" : type.getName()) + "@" + Long.toHexString(event.getLong("address"));
    }

    private static String compiled(RecordedEvent event) {
        RecordedMethod method = event.getValue("method");
        return method == null ? "compile" : "compile " + withoutPackage(method.getType()) + "." + method.getName();
    }

    private static String loaded(RecordedEvent event) {
        RecordedClass type = event.getClass("loadedClass");
        return type == null ? "load" : "load " + withoutPackage(type);
    }

    private static String withoutPackage(RecordedClass type) {
        String name = type.getName();
        // The name of a lambda's class goes on with an address, which may have a dot of its own.
        int nested = name.indexOf('$');
        return name.substring(name.lastIndexOf('.', nested < 0 ? name.length() : nested) + 1);
    }
}
