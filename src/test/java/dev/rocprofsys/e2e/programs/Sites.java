package dev.rocprofsys.e2e.programs;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollEventLoopGroup;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.web.servlet.DispatcherServletAutoConfiguration;
import org.springframework.boot.autoconfigure.web.servlet.ServletWebServerFactoryAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * One site on each kind of server. {@code /orders/N} answers at once, {@code /later} from a pool's thread after a sleep,
 * and {@code /blocking} after a sleep on the server's own thread. Any other path is not found.
 */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Sites {
    public static final int ROUNDS = 20;
    public static final int SLEEP_MILLIS = 20;

    private static final String HOST = "127.0.0.1";
    private static final ExecutorService BACKEND = Executors.newFixedThreadPool(2);

    private Sites() {}

    /** Takes the server's name, and after that the paths that a client asks for in each round. */
    public static void main(String[] args) throws Exception {
        List<String> paths = List.of(args).subList(1, args.length);
        switch (args[0]) {
            case "spring" -> spring(paths);
            case "jetty" -> jetty(paths);
            case "jdk" -> jdk(paths);
            default -> netty(paths);
        }
        BACKEND.shutdown();
    }

    @RestController
    @ImportAutoConfiguration({ServletWebServerFactoryAutoConfiguration.class, DispatcherServletAutoConfiguration.class})
    static class Shop {
        @GetMapping("/orders/{id}")
        void order(HttpServletResponse response) {
            response.setContentLength(0);
        }

        @GetMapping("/later")
        CompletableFuture<String> later() {
            return CompletableFuture.runAsync(Sites::lookUp, BACKEND).thenApply(done -> "");
        }
    }

    private static void spring(List<String> paths) throws IOException {
        try (ConfigurableApplicationContext context = SpringApplication.run(
                Shop.class,
                "--server.address=" + HOST,
                "--server.port=0",
                "--server.tomcat.basedir=tomcat",
                "--logging.level.root=error")) {
            ask(context.getEnvironment().getRequiredProperty("local.server.port", Integer.class), paths);
        }
    }

    static final class Servlet extends HttpServlet {
        /** As Jersey's servlet does, it never calls the inherited method. */
        @Override
        public void service(ServletRequest request, ServletResponse response) {
            doGet((HttpServletRequest) request, (HttpServletResponse) response);
        }

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) {
            String path = request.getRequestURI();
            response.setStatus(statusOf(path));
            AsyncContext later = path.equals("/later") ? request.startAsync() : null;
            answer(path, later == null ? () -> {} : later::complete);
        }
    }

    private static void jetty(List<String> paths) throws Exception {
        Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        ServletContextHandler context = new ServletContextHandler();
        context.addServlet(new Servlet(), "/*").setAsyncSupported(true);
        server.setHandler(context);
        server.start();
        ask(server.getURI().getPort(), paths);
        server.stop();
    }

    private static void jdk(List<String> paths) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        ExecutorService handlers = Executors.newFixedThreadPool(2);
        server.setExecutor(handlers);
        server.createContext("/", exchange -> answer(exchange.getRequestURI().getPath(), () -> send(exchange)));
        server.start();
        ask(server.getAddress().getPort(), paths);
        server.stop(0);
        handlers.shutdown();
    }

    private static void send(HttpExchange exchange) {
        try (exchange) {
            exchange.sendResponseHeaders(statusOf(exchange.getRequestURI().getPath()), -1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static final class Handler extends SimpleChannelInboundHandler<HttpRequest> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, HttpRequest request) {
            var status = HttpResponseStatus.valueOf(statusOf(request.uri()));
            var response = new DefaultFullHttpResponse(request.protocolVersion(), status);
            HttpUtil.setContentLength(response, 0);
            answer(request.uri(), () -> context.writeAndFlush(response));
        }
    }

    private static void netty(List<String> paths) throws Exception {
        EventLoopGroup loop = Epoll.isAvailable() ? new EpollEventLoopGroup(1) : new NioEventLoopGroup(1);
        Channel server = new ServerBootstrap()
                .group(loop)
                .channel(Epoll.isAvailable() ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline().addLast(new HttpServerCodec(), new Handler());
                    }
                })
                .bind(HOST, 0)
                .sync()
                .channel();
        ask(((InetSocketAddress) server.localAddress()).getPort(), paths);
        loop.shutdownGracefully(0, 5, TimeUnit.SECONDS).sync();
    }

    private static int statusOf(String path) {
        return path.startsWith("/missing") ? 404 : 200;
    }

    private static void answer(String path, Runnable send) {
        if (path.equals("/later")) {
            CompletableFuture.runAsync(Sites::lookUp, BACKEND).thenRun(send);
            return;
        } else if (path.equals("/blocking")) {
            lookUp();
        }
        send.run();
    }

    private static void lookUp() {
        try {
            Thread.sleep(Integer.getInteger("sleep", SLEEP_MILLIS));
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** With the property {@code stay}, the main thread only waits for a signal, as that of a real server does. */
    private static void ask(int port, List<String> paths) throws IOException {
        if (!Boolean.getBoolean("stay")) {
            askInRounds(port, paths);
            return;
        }
        Executors.newSingleThreadExecutor().submit(() -> {
            askInRounds(port, paths);
            return null;
        });
        while (true) {
            LockSupport.park();
        }
    }

    /** Puts a new number in place of each {@code N}. No answer has a body that matters. */
    private static void askInRounds(int port, List<String> paths) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            BufferedReader answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
            for (int round = 0; round < Integer.getInteger("rounds", ROUNDS); round++) {
                for (String path : paths) {
                    String request = "GET " + path.replace("N", "" + round) + " HTTP/1.1\r\nHost: site\r\n\r\n";
                    socket.getOutputStream().write(request.getBytes(US_ASCII));
                    skipAnswer(answers);
                }
            }
        }
        System.out.println("answered");
    }

    private static void skipAnswer(BufferedReader answers) throws IOException {
        long length = 0;
        for (String line = answers.readLine(); !line.isEmpty(); line = answers.readLine()) {
            length = line.startsWith("Content-Length: ") ? Long.parseLong(line.replaceAll("\\D", "")) : length;
        }
        while (length > 0) {
            length -= answers.skip(length);
        }
    }
}
