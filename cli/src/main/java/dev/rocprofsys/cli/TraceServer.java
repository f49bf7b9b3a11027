package dev.rocprofsys.cli;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_NO_CONTENT;
import static java.net.HttpURLConnection.HTTP_OK;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves one file on loopback, to the viewer's page alone, and answers 404 to all else. */
final class TraceServer implements AutoCloseable {
    static final String VIEWER = "https://ui.perfetto.dev";

    private static final String HOST = "127.0.0.1";
    private static final int NO_BODY = -1;

    private final FileChannel trace;
    private final String path;
    private final HttpServer server;
    private final CountDownLatch downloaded = new CountDownLatch(1);

    /** A connection that stalls must not keep the viewer's waiting. */
    private final ExecutorService threads = Executors.newCachedThreadPool();

    TraceServer(Path file, int port) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException(file + " is not a regular file");
        }
        // Opened now, so that a trace which a running JVM replaces stays the one that was asked for.
        trace = FileChannel.open(file);
        path = "/" + file.toFile().getName().replaceAll("[^\\w.-]", "_");
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (BindException e) {
            trace.close();
            throw new IOException(
                    "Port " + port
                            + " is in use, perhaps by another 'open' or a trace_processor, and the viewer reads no other",
                    e);
        }
        server.createContext("/", this::answer);
        server.setExecutor(threads);
        server.start();
    }

    String address() {
        return "http://" + HOST + ":" + server.getAddress().getPort() + path;
    }

    void awaitDownload() throws InterruptedException {
        downloaded.await();
    }

    @Override
    public void close() throws IOException {
        server.stop(0);
        threads.shutdown();
        trace.close();
    }

    private void answer(HttpExchange exchange) throws IOException {
        boolean isForTrace = isForTrace(exchange);
        String method = exchange.getRequestMethod();
        try (exchange) {
            Headers headers = exchange.getResponseHeaders();
            headers.set("Access-Control-Allow-Origin", VIEWER);
            headers.set("Cache-Control", "no-store");
            if (isForTrace && method.equals("OPTIONS")) {
                // Chrome asks before a public page may read from loopback.
                headers.set("Access-Control-Allow-Private-Network", "true");
                exchange.sendResponseHeaders(HTTP_NO_CONTENT, NO_BODY);
            } else if (isForTrace && method.equals("GET")) {
                headers.set("Content-Type", "application/octet-stream");
                send(exchange);
                downloaded.countDown();
            } else {
                exchange.sendResponseHeaders(HTTP_NOT_FOUND, NO_BODY);
            }
        }
    }

    /** Any page can have its own host name resolve to loopback, and so get past the browser's check of origins. */
    private boolean isForTrace(HttpExchange exchange) {
        Headers headers = exchange.getRequestHeaders();
        String host = String.valueOf(headers.getFirst("Host")).replaceFirst(":\\d+$", "");
        String origin = headers.getFirst("Origin");
        return path.equals(exchange.getRequestURI().getRawPath())
                && Set.of(HOST, "localhost").contains(host)
                && (origin == null || origin.equals(VIEWER));
    }

    private void send(HttpExchange exchange) throws IOException {
        long size = trace.size();
        exchange.sendResponseHeaders(HTTP_OK, size);
        try (OutputStream body = exchange.getResponseBody()) {
            WritableByteChannel out = Channels.newChannel(body);
            for (long sent = 0; sent < Math.min(size, trace.size()); ) {
                sent += trace.transferTo(sent, size - sent, out);
            }
        }
    }
}
