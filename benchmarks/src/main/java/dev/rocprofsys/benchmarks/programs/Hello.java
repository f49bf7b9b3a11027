package dev.rocprofsys.benchmarks.programs;

import org.jspecify.annotations.Nullable;

/** The shortest program, and the agent that does least. */
public final class Hello {
    private Hello() {}

    public static void premain(@Nullable String arguments) {}

    public static void main(String[] args) {
        System.out.println("Hello");
    }
}
