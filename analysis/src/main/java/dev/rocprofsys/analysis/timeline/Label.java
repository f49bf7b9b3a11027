package dev.rocprofsys.analysis.timeline;

/**
 * What many slices share.
 *
 * @param detail the pool of a submission, the cause of a pause, the command of a spawn, or else the package of the code
 * @param ofJUnit whether it is a test, a fixture or a suite, which are code like any other in most respects
 */
public record Label(Role role, String name, String detail, boolean ofJUnit) {
    public Label(Role role, String name, String detail) {
        this(role, name, detail, false);
    }
}
