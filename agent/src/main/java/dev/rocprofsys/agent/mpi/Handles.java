package dev.rocprofsys.agent.mpi;

import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.buffer.Names;
import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.event.SharedArrows;
import java.util.HexFormat;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** What is known of a rank's communicators, datatypes and operations. None of their classes overrides {@code equals}. */
@SuppressWarnings("ReferenceEquality")
final class Handles {
    record Type(Name name, long bytes) {}

    /** A program that makes communicators by the thousand must not use up the table of names. */
    private static final int MAX_INTERNED_NAMES = 256;

    private final Binding binding;
    private final Names names;
    private final MemoryBudget budget;
    private final Map<Object, Communicator> communicators = new WeakHashMap<>();
    private final Map<Object, Type> types = new WeakHashMap<>();
    private final Map<Object, Name> operations = new WeakHashMap<>();
    private int created;

    // Most calls name these, and are spared the tables.
    private @Nullable Object world;
    private @Nullable Communicator ofWorld;
    private @Nullable Object lastDatatype;
    private @Nullable Type lastType;

    Handles(Binding binding, Names names, MemoryBudget budget) {
        this.binding = binding;
        this.names = names;
        this.budget = budget;
    }

    /** Learns the predefined communicators, and returns the rank in the world. */
    int initialize() throws ReflectiveOperationException {
        long job = SharedArrows.hash(binding.job());
        world = binding.constant("COMM_WORLD");
        Object self = binding.constant("COMM_SELF");
        Membership place = binding.membership(world);
        ofWorld = new Communicator(names.of("MPI_COMM_WORLD"), job, place, budget);
        communicators.put(world, ofWorld);
        communicators.put(self, new Communicator(names.of("MPI_COMM_SELF"), ~job, binding.membership(self), budget));
        return place == null ? 0 : place.rank();
    }

    Communicator communicator(Object handle) throws ReflectiveOperationException {
        if (handle == world && ofWorld != null) {
            return ofWorld;
        }
        Communicator known = communicators.get(handle);
        if (known == null) {
            known = new Communicator(names.of(binding.nameOf(handle, "unknown")), 0, null, budget);
            communicators.put(handle, known);
        }
        return known;
    }

    /** Learns the communicator that a routine of that kind has returned, and returns it unless it is a null one. */
    @Nullable
    Communicator create(Kind kind, Communicator parent, Object handle) throws ReflectiveOperationException {
        Communicator origin = kind == Kind.JOIN ? communicator(binding.constant("COMM_WORLD")) : parent;
        if (origin.membership == null) {
            return null;
        }
        // A duplicate may still be in the making, and must not be asked.
        Membership place = kind == Kind.DUPLICATE ? origin.membership : binding.membership(handle);
        if (place == null || !place.isWithinWorld()) {
            return null;
        }
        long id = origin.idOfChild(place);
        String name = "comm " + HexFormat.of().toHexDigits((int) id);
        Communicator child = new Communicator(
                created++ < MAX_INTERNED_NAMES ? names.of(name) : Name.uninterned(name), id, place, budget);
        communicators.put(handle, child);
        return child;
    }

    void free(Object handle) {
        Communicator freed = communicators.remove(handle);
        if (freed != null) {
            freed.free();
        }
    }

    void loseCount() {
        communicators.values().forEach(Communicator::loseCount);
    }

    @Nullable
    Type type(@Nullable Object handle) throws ReflectiveOperationException {
        if (handle == lastDatatype) {
            return lastType;
        }
        Type type = types.get(handle);
        if (type == null && handle != null) {
            type = new Type(names.of(binding.nameOf(handle, "derived")), binding.sizeOf(handle));
            types.put(handle, type);
        }
        lastDatatype = handle;
        lastType = type;
        return type;
    }

    @Nullable
    Name operation(@Nullable Object handle) throws ReflectiveOperationException {
        Name name = operations.get(handle);
        if (name == null && handle != null) {
            name = names.of(binding.nameOf(handle, "user"));
            operations.put(handle, name);
        }
        return name;
    }
}
