package dev.rocprofsys.perfetto;

import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.perfetto.packet.Fields;
import java.util.BitSet;

/** Which names one of a sequence's tables holds. A name's id in the recording serves as its iid. */
final class InternTable {
    private final int field;
    private final BitSet defined = new BitSet();

    InternTable(int field) {
        this.field = field;
    }

    boolean has(Name name) {
        return defined.get(name.id());
    }

    boolean lacks(Name name) {
        return name.isInterned() && !defined.get(name.id());
    }

    /** Writes the name's entry into the open {@code InternedData}, if it has none yet. */
    void define(Name name, ProtoWriter out) {
        if (lacks(name)) {
            int entry = out.open(field);
            out.varint(Fields.Interned.IID, name.id());
            out.text(Fields.Interned.TEXT, name.text());
            out.close(entry);
            defined.set(name.id());
        }
    }

    void clear() {
        defined.clear();
    }
}
