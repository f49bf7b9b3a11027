package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.secrets.Secrets;
import dev.rocprofsys.perfetto.packet.Fields.Annotation;
import dev.rocprofsys.perfetto.packet.Fields.Event;
import dev.rocprofsys.perfetto.packet.Fields.Interned;
import dev.rocprofsys.perfetto.packet.Fields.Packet;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes what a track event says: its names, arguments and arrows, and the interned text that those refer to. */
final class EventEncoder {
    private static final Name MASK = Name.uninterned(Secrets.MASK);

    private final ProtoWriter out;
    private final boolean annotate;
    private final InternTable categories = new InternTable(Interned.CATEGORIES);
    private final InternTable names = new InternTable(Interned.EVENT_NAMES);
    private final InternTable keys = new InternTable(Interned.ANNOTATION_NAMES);
    private final InternTable values = new InternTable(Interned.ANNOTATION_STRINGS);

    private final BitSet harmlessKeys = new BitSet();

    EventEncoder(ProtoWriter out, boolean annotate) {
        this.out = out;
        this.annotate = annotate;
    }

    void forgetInternedText() {
        categories.clear();
        names.clear();
        keys.clear();
        values.clear();
    }

    boolean knows(Name category, Name name) {
        return categories.has(category) && names.has(name);
    }

    boolean isOneKnownText(Details details) {
        if (argumentsOf(details).size() != 1
                || !details.arrowsIn().isEmpty()
                || !details.arrowsOut().isEmpty()) {
            return false;
        }
        Details.Argument argument = details.arguments().get(0);
        return keys.has(argument.key()) && valueOf(argument) instanceof Name text && values.has(text);
    }

    @OutOfLine
    boolean needsInterning(Name category, Name name, @Nullable Details details) {
        return categories.lacks(category) || names.lacks(name) || (details != null && needsInterning(details));
    }

    private boolean needsInterning(Details details) {
        for (Details.Argument argument : argumentsOf(details)) {
            if (keys.lacks(argument.key()) || (valueOf(argument) instanceof Name text && values.lacks(text))) {
                return true;
            }
        }
        return false;
    }

    /** Writes the interned text that the event is the first to need. */
    @OutOfLine
    void intern(Name category, Name name, @Nullable Details details) {
        int interned = out.open(Packet.INTERNED_DATA);
        categories.define(category, out);
        names.define(name, out);
        if (details != null) {
            intern(details);
        }
        out.close(interned);
    }

    private void intern(Details details) {
        for (Details.Argument argument : argumentsOf(details)) {
            keys.define(argument.key(), out);
            if (valueOf(argument) instanceof Name text) {
                values.define(text, out);
            }
        }
    }

    @OutOfLine
    void write(Name category, Name name) {
        write(category, Event.CATEGORY_IID, Event.CATEGORY);
        write(name, Event.NAME_IID, Event.NAME);
    }

    @OutOfLine
    void write(Details details) {
        for (Details.Argument argument : argumentsOf(details)) {
            write(argument);
        }
        for (long arrow : details.arrowsIn()) {
            out.fixed64(Event.TERMINATING_FLOW_ID, arrow);
        }
        for (long arrow : details.arrowsOut()) {
            out.fixed64(Event.FLOW_ID, arrow);
        }
    }

    private void write(Name name, int iidField, int textField) {
        if (name.isInterned()) {
            out.varint(iidField, name.id());
        } else {
            out.text(textField, name.text());
        }
    }

    private List<Details.Argument> argumentsOf(Details details) {
        return annotate ? details.arguments() : List.of();
    }

    private Object valueOf(Details.Argument argument) {
        Object value = argument.value();
        boolean secret = !(value instanceof Boolean)
                && isSecret(argument.key())
                && (value instanceof Name
                        || Secrets.isKeyOfSecretNumber(argument.key().text()));
        return secret ? MASK : value;
    }

    @OutOfLine
    private boolean isSecret(Name key) {
        if (harmlessKeys.get(key.id())) {
            return false;
        }
        boolean secret = Secrets.isSecretKey(key.text());
        harmlessKeys.set(key.id(), key.isInterned() && !secret);
        return secret;
    }

    @OutOfLine
    private void write(Details.Argument argument) {
        int mark = out.open(Event.ANNOTATION);
        write(argument.key(), Annotation.NAME_IID, Annotation.NAME);
        Object value = valueOf(argument);
        if (value instanceof Long number) {
            out.varint(Annotation.INT, number);
        } else if (value instanceof Double number) {
            out.float64(Annotation.DOUBLE, number);
        } else if (value instanceof Boolean flag) {
            out.varint(Annotation.BOOL, flag ? 1 : 0);
        } else {
            write((Name) value, Annotation.STRING_IID, Annotation.STRING);
        }
        out.close(mark);
    }
}
