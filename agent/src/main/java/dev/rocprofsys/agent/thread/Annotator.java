package dev.rocprofsys.agent.thread;

import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.buffer.Recorder;
import dev.rocprofsys.core.event.Name;
import java.math.BigDecimal;
import java.util.function.BiConsumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Adds the application's keys and values to a slice of one thread. The API knows it by its JDK interfaces. */
public final class Annotator
        implements ObjLongConsumer<@Nullable String>,
                ObjDoubleConsumer<@Nullable String>,
                BiConsumer<@Nullable String, @Nullable Object> {
    /** Stands in where there is nothing to annotate. */
    public static final Annotator IGNORING = new Annotator(null, null);

    private final @Nullable Recorder recorder;
    private final @Nullable Names names;
    private int slice;

    Annotator(@Nullable Recorder recorder, @Nullable Names names) {
        this.recorder = recorder;
        this.names = names;
    }

    /** Turns a value into one that {@link #add} takes, without running any of the application's code. */
    public static Object plain(@Nullable Object value) {
        if (value instanceof String || value instanceof Boolean || value instanceof Long || value instanceof Double) {
            return value;
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value == null || value instanceof Character) {
            return String.valueOf(value);
        }
        if (value instanceof Number number && value.getClass().getClassLoader() == null) {
            double real = number.doubleValue();
            boolean whole =
                    !(value instanceof Float || value instanceof BigDecimal) && real == (double) number.longValue();
            return whole ? (Object) number.longValue() : (Object) real;
        }
        return value.getClass().getName();
    }

    public static Recorder add(Recorder event, Name key, Object plainValue) {
        if (plainValue instanceof Long number) {
            return event.arg(key, number.longValue());
        }
        if (plainValue instanceof Double number) {
            return event.arg(key, number.doubleValue());
        }
        if (plainValue instanceof Boolean flag) {
            return event.arg(key, flag.booleanValue());
        }
        return event.arg(key, (String) plainValue);
    }

    public Annotator of(int target) {
        slice = target;
        return this;
    }

    @Override
    public void accept(@Nullable String key, long value) {
        if (recorder != null && names != null && key != null && !key.isEmpty()) {
            recorder.amend(slice).arg(names.of(key), value).commit();
        }
    }

    @Override
    public void accept(@Nullable String key, double value) {
        if (recorder != null && names != null && key != null && !key.isEmpty()) {
            recorder.amend(slice).arg(names.of(key), value).commit();
        }
    }

    @Override
    public void accept(@Nullable String key, @Nullable Object value) {
        if (recorder != null && names != null && key != null && !key.isEmpty()) {
            add(recorder.amend(slice), names.of(key), plain(value)).commit();
        }
    }
}
