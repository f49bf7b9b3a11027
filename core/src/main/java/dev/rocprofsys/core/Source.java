package dev.rocprofsys.core;

/** Something that produces events, and needs the drain thread's time or a word before the recording ends. */
public interface Source {
    /** Called on the drain thread before each pass. */
    default void poll() {}

    /** Called on the drain thread before the last pass. */
    default void stop() {}
}
