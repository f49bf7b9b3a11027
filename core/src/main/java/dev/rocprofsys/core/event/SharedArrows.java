package dev.rocprofsys.core.event;

/** Ids for arrows between processes. Each end hashes what both know, so nothing has to travel with the work. */
public final class SharedArrows {
    private SharedArrows() {}

    /** The last step. The id is positive, and outside the range in which a process counts its own. */
    public static long of(long hash, long value) {
        return mix(hash, value) >>> 3 | 1L << 61;
    }

    public static long mix(long hash, long value) {
        long mixed = hash * 0x9E3779B97F4A7C15L + value;
        mixed = (mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L;
        mixed = (mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L;
        return mixed ^ mixed >>> 32;
    }

    public static long hash(String text) {
        long hash = 1;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash, text.charAt(i));
        }
        return hash;
    }
}
