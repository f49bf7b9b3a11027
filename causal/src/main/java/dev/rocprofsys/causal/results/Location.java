package dev.rocprofsys.causal.results;

/**
 * A place in the code that experiments can speed up.
 *
 * @param function such as {@code com.acme.Db.query}
 * @param file such as {@code com/acme/Db.java}
 * @param line 0 for the whole function
 */
public record Location(String function, String file, int line) {
    /** What results call it. Overloads share a name, and so do a line's method and its lambdas. */
    public String name() {
        return line == 0 ? function : file + ":" + line;
    }
}
