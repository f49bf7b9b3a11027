package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.api.Region;
import java.util.List;

/** Prints its arguments inside a region named "greet". */
public final class Hello {
    private Hello() {}

    public static void main(String[] args) {
        try (Region region = Profiler.region("greet")) {
            region.annotate("words", args.length);
            System.out.println("hello " + List.of(args));
        }
    }
}
