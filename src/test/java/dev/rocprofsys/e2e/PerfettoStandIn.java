package dev.rocprofsys.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Answers a page as Perfetto's UI does, and passes the trace that it is handed on to the test. */
final class PerfettoStandIn implements AutoCloseable {
    static final String HOST = "ui.perfetto.dev";

    private static final String PASSWORD = "stand-in";
    private static final byte[] PAGE = """
            <script>
            onmessage = ({ data, source }) => data === 'PING'
              ? source.postMessage('PONG', '*')
              : fetch('/', { method: 'POST', body: data.perfetto.buffer });
            </script>
            """.getBytes(UTF_8);

    private final BlockingQueue<byte[]> traces = new LinkedBlockingQueue<>();
    private final HttpsServer server;

    PerfettoStandIn(Path folder) throws Exception {
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(selfSigned(folder.resolve("keys.p12"))));
        server.createContext("/", exchange -> {
            try (exchange) {
                if (exchange.getRequestMethod().equals("POST")) {
                    traces.add(exchange.getRequestBody().readAllBytes());
                }
                exchange.getResponseHeaders().add("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, PAGE.length);
                exchange.getResponseBody().write(PAGE);
            }
        });
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    byte[] nextTrace() throws InterruptedException {
        byte[] trace = traces.poll(60, TimeUnit.SECONDS);
        assertThat(trace).as("the trace that the page handed over").isNotNull();
        return trace;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static SSLContext selfSigned(Path store) throws Exception {
        List<String> keytool = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
        keytool.addAll(List.of("-genkeypair", "-keyalg", "EC", "-groupname", "secp256r1", "-dname", "CN=stand-in"));
        keytool.addAll(List.of("-keystore", store.toString(), "-storepass", PASSWORD));
        FakeGpus.output(keytool);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }
}
