package dev.rocprofsys.perfetto.export.rocpd;

import dev.rocprofsys.perfetto.read.Recent;
import dev.rocprofsys.perfetto.read.TrackEvent;
import java.util.Map;

/** The rows that slices, instants and counter values all have: an event, its arguments, and their strings. */
final class EventRows {
    private static final int MAX_REMEMBERED_STRINGS = 10_000;

    private final Database database;
    private final Database.Table events;
    private final Database.Table arguments;
    private final Map<String, Long> strings = new Recent<>(MAX_REMEMBERED_STRINGS);

    EventRows(Database database) {
        this.database = database;
        this.events = database.table("event", "category_id, stack_id");
        this.arguments = database.table("arg", "event_id, position, type, name, value");
    }

    /** Returns the id of the text's one row. */
    long string(String text) {
        return strings.computeIfAbsent(text, unused -> {
            database.run("INSERT OR IGNORE INTO {string} (string) VALUES (?)", text);
            return ((Number) database.run("SELECT id FROM {string} WHERE string = ?", text)
                            .get(0))
                    .longValue();
        });
    }

    /** Returns the id of a new event. */
    long add(String category) {
        return events.add(string(category), events.nextId());
    }

    /** Adds arguments after an event's first {@code count}, and returns how many it then has. Arrows become arguments. */
    int addArguments(long eventId, int count, TrackEvent event) {
        int position = count;
        for (TrackEvent.Argument argument : event.arguments()) {
            arguments.add(
                    eventId,
                    position++,
                    typeOf(argument.value()),
                    argument.key(),
                    argument.value().toString());
        }
        for (long arrow : event.terminatingFlows()) {
            arguments.add(eventId, position++, "arrow", "arrow_in", arrow);
        }
        for (long arrow : event.flows()) {
            arguments.add(eventId, position++, "arrow", "arrow_out", arrow);
        }
        return position;
    }

    void markCutShort(long eventId, int position) {
        arguments.add(eventId, position, "bool", "cut_short", "true");
    }

    private static String typeOf(Object value) {
        return value instanceof Long
                ? "int64_t"
                : value instanceof Double ? "double" : value instanceof Boolean ? "bool" : "string";
    }
}
