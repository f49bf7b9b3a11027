package com.acme;

import dev.rocprofsys.api.Profiler;
import java.util.stream.IntStream;

/** The {@code app.jar} of the manual. Given {@code serve}, it works until it has been recorded for a while. */
public final class App {
    private App() {}

    public static void main(String[] args) throws InterruptedException {
        if (args.length > 0 && args[0].equals("serve")) {
            System.out.println("serving");
            while (Profiler.handOff() == 0) {
                Thread.sleep(10);
            }
            Thread.sleep(500);
        }
        Db db = new Db();
        System.out.println(IntStream.range(0, 20)
                .parallel()
                .mapToLong(row -> db.query(row))
                .sum());
    }
}
