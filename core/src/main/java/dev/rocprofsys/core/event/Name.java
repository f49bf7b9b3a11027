package dev.rocprofsys.core.event;

/**
 * Text that events refer to: a name, a category, a key or a value.
 *
 * @param id unique within the recording, or 0 if the text is not interned and travels with each event
 */
public record Name(String text, int id) {
    public static final int MAX_LENGTH = 4096;

    public static Name uninterned(String text) {
        return new Name(text, 0);
    }

    public boolean isInterned() {
        return id != 0;
    }
}
