package dev.rocprofsys.e2e.programs;

import static dev.rocprofsys.e2e.programs.Play.marked;
import static dev.rocprofsys.e2e.programs.Play.marking;
import static dev.rocprofsys.e2e.programs.Play.occupy;
import static dev.rocprofsys.e2e.programs.Play.start;
import static dev.rocprofsys.e2e.programs.Play.untilEnded;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.rocprofsys.api.Profiler;
import dev.rocprofsys.e2e.programs.Play.Step;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultEventExecutorGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutorGroup;
import java.io.InputStream;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.web.embedded.EmbeddedWebServerFactoryCustomizerAutoConfiguration;
import org.springframework.boot.autoconfigure.web.servlet.DispatcherServletAutoConfiguration;
import org.springframework.boot.autoconfigure.web.servlet.ServletWebServerFactoryAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Real servers on the loopback interface, each with more clients than threads. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Servers {
    public static final int CLIENTS = 8;
    public static final int REQUESTS_PER_CLIENT = 25;

    private static final String HOST = "127.0.0.1";

    private Servers() {}

    @RestController
    @ImportAutoConfiguration({
        ServletWebServerFactoryAutoConfiguration.class,
        EmbeddedWebServerFactoryCustomizerAutoConfiguration.class,
        DispatcherServletAutoConfiguration.class
    })
    static class Shop {
        @GetMapping("/")
        String front() {
            return marked("request");
        }
    }

    public static void tomcat() {
        try (ConfigurableApplicationContext context = SpringApplication.run(
                Shop.class,
                "--server.address=" + HOST,
                "--server.port=0",
                "--server.tomcat.basedir=tomcat",
                "--server.tomcat.threads.min-spare=1",
                "--server.tomcat.threads.max=4",
                "--logging.level.root=error")) {
            int port = context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
            load(() -> get(URI.create("http://" + HOST + ":" + port)));
        }
    }

    public static void jetty() throws Exception {
        QueuedThreadPool pool = new QueuedThreadPool(6, 2);
        pool.setName("jetty");
        Server server = new Server(pool);
        ServerConnector connector = new ServerConnector(server, 1, 1);
        connector.setHost(HOST);
        server.addConnector(connector);
        server.setHandler(new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                Profiler.mark("request");
                callback.succeeded();
                return true;
            }
        });
        server.start();
        load(() -> get(server.getURI()));
        server.stop();
    }

    static final class Echo extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            Profiler.mark("request");
            context.writeAndFlush(message);
        }
    }

    public static void netty() throws Exception {
        EventLoopGroup loops = new NioEventLoopGroup(1);
        EventExecutorGroup handlers = new DefaultEventExecutorGroup(1, new DefaultThreadFactory("handlers"));
        Channel server = new ServerBootstrap()
                .group(loops)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline().addLast(handlers, new Echo());
                    }
                })
                .bind(HOST, 0)
                .sync()
                .channel();
        load(() -> {
            try (Socket socket = new Socket(Proxy.NO_PROXY)) {
                socket.connect(server.localAddress());
                socket.getOutputStream().write(1);
                socket.getInputStream().read();
            }
        });
        loops.shutdownGracefully(200, 5000, MILLISECONDS).sync();
        handlers.shutdownGracefully(0, 5, SECONDS).sync();
    }

    public static void nettyTimer() throws Exception {
        EventLoopGroup loops = new NioEventLoopGroup(1);
        Semaphore gate = occupy(loops);
        loops.submit(marking("cancelled")).cancel(false);
        gate.release();
        loops.schedule(marking("timer"), 200, MILLISECONDS).sync();
        loops.shutdownGracefully(0, 5, SECONDS).sync();
    }

    private static void get(URI address) throws Exception {
        try (InputStream body = address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            body.readAllBytes();
        }
    }

    private static void load(Step request) {
        Thread[] clients = new Thread[CLIENTS];
        Arrays.setAll(
                clients,
                i -> start("client", () -> {
                    for (int n = 0; n < REQUESTS_PER_CLIENT; n++) {
                        request.run();
                    }
                }));
        untilEnded(clients);
    }
}
