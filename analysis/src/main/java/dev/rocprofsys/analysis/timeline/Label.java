package dev.rocprofsys.analysis.timeline;

/**
 * What many slices share.
 *
 * @param detail the pool of a submission, the cause of a pause, the command of a spawn, or else the package of the code
 */
public record Label(Role role, String name, String detail) {}
