package dev.rocprofsys.benchmarks.programs;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Serves on loopback until its input ends. {@code /orders} blocks for {@code -Dmicros} give or take a half, and
 * {@code /stock} for 5 ms. A background task takes another length of time in each run.
 */
public final class BlockingService {
    private static final int THREADS = 8;

    private BlockingService() {}

    public static void main(String[] args) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        long nanos = 1000L * Integer.getInteger("micros", 10_000);
        ExecutorService handlers = Executors.newFixedThreadPool(THREADS);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        server.setExecutor(handlers);
        server.createContext(
                "/orders",
                exchange -> answer(exchange, ThreadLocalRandom.current().nextLong(nanos / 2, 3 * nanos / 2)));
        server.createContext("/stock", exchange -> answer(exchange, 5_000_000));
        server.start();
        ExecutorService background = Executors.newSingleThreadExecutor();
        background.execute(
                () -> LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(100_000_000, 900_000_000)));
        System.out.println(server.getAddress().getPort());
        System.in.readAllBytes();
        server.stop(0);
        handlers.shutdown();
        background.shutdown();
    }

    private static void answer(HttpExchange exchange, long nanos) throws IOException {
        try (exchange) {
            TimeUnit.NANOSECONDS.sleep(nanos);
            exchange.sendResponseHeaders(200, -1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
