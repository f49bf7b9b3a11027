package dev.rocprofsys.core.buffer;

import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.event.Details;
import dev.rocprofsys.core.event.Name;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Interns text without a lock. Once the table or its share of memory is full, new text stays uninterned. */
public final class Names {
    /** The ids from here up are left to stack samples. */
    public static final int SAMPLING_ID = 1 << 14;

    private static final int SLOTS = 2 * SAMPLING_ID;
    private static final int RECENT = 1 << 12;
    private static final int MAX_PROBES = 8;
    private static final int OVERHEAD_BYTES = 64;

    private final MemoryBudget budget;
    private final AtomicReferenceArray<@Nullable Name> byText = new AtomicReferenceArray<>(SLOTS);
    // Plain arrays, which are several times quicker until the optimizing compiler has run. A name is immutable, and the
    // drain learns of an id only through a buffer that was published later.
    private final @Nullable Name[] recent = new Name[RECENT];
    private final @Nullable Name[] byId = new Name[SLOTS / 2];
    private final @Nullable Details[] impliedById = new Details[SLOTS / 2];
    private final AtomicInteger lastId = new AtomicInteger();

    Names(MemoryBudget budget) {
        this.budget = budget;
    }

    @SuppressWarnings("ReferenceEquality") // Most names are literals, and are found by this first comparison.
    public Name of(String text) {
        Name name = recent[text.hashCode() & (RECENT - 1)];
        return name != null && name.text() == text ? name : remember(search(text));
    }

    private Name remember(Name name) {
        int slot = name.text().hashCode() & (RECENT - 1);
        // Never replaced, or two hot names would pass its cache line between their threads.
        if (recent[slot] == null && name.isInterned()) {
            recent[slot] = name;
        }
        return name;
    }

    /**
     * Makes a name whose every slice has this argument, at no cost in the buffer. Each call makes a new one. If the result
     * is not interned, it has no argument either.
     */
    public Name withArgument(String text, Name key, Name value) {
        Name name = create(text);
        if (name.isInterned()) {
            impliedById[name.id()] = new Details().put(key, value);
        }
        return name;
    }

    /** Shared by all the name's slices, so nobody may change it. */
    @Nullable
    Details impliedBy(Name name) {
        return impliedById[name.id()];
    }

    Name byId(int id) {
        return Objects.requireNonNull(byId[id]);
    }

    @OutOfLine
    private Name search(String text) {
        Name created = null;
        for (int probe = 0; probe < MAX_PROBES; probe++) {
            int slot = (firstSlot(text) + probe) & (SLOTS - 1);
            Name name = byText.get(slot);
            if (name == null) {
                created = created == null ? create(text) : created;
                if (!created.isInterned() || byText.compareAndSet(slot, null, created)) {
                    return created;
                }
                name = Objects.requireNonNull(byText.get(slot));
            }
            if (name.text().equals(text)) {
                return name;
            }
        }
        return Name.uninterned(text);
    }

    private Name create(String text) {
        return create(text, budget);
    }

    /** Makes a name that {@link #of} will not find, on another budget. It is for long text that the caller remembers. */
    public Name create(String text, MemoryBudget payer) {
        if (text.length() > Name.MAX_LENGTH
                || lastId.get() >= byId.length - 1
                || !payer.tryReserve(OVERHEAD_BYTES + (long) text.length() * Character.BYTES)) {
            return Name.uninterned(text);
        }
        int id = lastId.incrementAndGet();
        if (id >= byId.length) {
            return Name.uninterned(text);
        }
        Name name = new Name(text, id);
        byId[id] = name;
        return name;
    }

    private static int firstSlot(String text) {
        return (text.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(SLOTS - 1);
    }
}
