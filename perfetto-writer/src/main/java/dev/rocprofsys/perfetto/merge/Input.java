package dev.rocprofsys.perfetto.merge;

import java.nio.file.Path;

/**
 * A trace to merge.
 *
 * @param spawnArrow the flow that ends on this trace's program and starts in another input, or 0. Several inputs may
 *     name the same one, as the JVMs of one shell script do, and each then gets an arrow of its own.
 */
public record Input(Path file, long spawnArrow) {
    public Input(Path file) {
        this(file, 0);
    }
}
