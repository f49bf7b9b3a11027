package dev.rocprofsys.applications;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Puts a server of this process under load, and prints a checksum of its answers. */
public final class Clients {
    public static final String HOST = "127.0.0.1";

    private static final int CLIENTS = 8;
    private static final int REQUESTS_PER_CLIENT = 50;

    private Clients() {}

    public static void load(int port) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(CLIENTS);
        try {
            Callable<Long> client = () -> browse(port);
            long checksum = 0;
            for (Future<Long> result : pool.invokeAll(Collections.nCopies(CLIENTS, client))) {
                checksum += result.get();
            }
            System.out.println(CLIENTS * REQUESTS_PER_CLIENT + " answers, checksum " + checksum);
        } finally {
            pool.shutdown();
        }
    }

    private static long browse(int port) throws IOException {
        long checksum = 0;
        for (int page = 0; page < REQUESTS_PER_CLIENT; page++) {
            URI address = URI.create("http://" + HOST + ":" + port + "/items?page=" + page);
            try (InputStream body =
                    address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
                checksum += Arrays.hashCode(body.readAllBytes());
            }
        }
        return checksum;
    }
}
