package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** HTTP requests and tests. No wait or task tells where one begins, or what it is called. */
public abstract class OperationEvents extends Hook {
    private static final String JETTY_CHAIN = "servlet/ServletHandler$Chain.doFilter(";
    /** Without a filter Jetty has no chain, and a servlet such as Jersey's passes by {@code HttpServlet.service}. */
    private static final String JETTY_HOLDER = "servlet/ServletHolder.handle(";

    private static final String NETTY = "io/netty/handler/codec/";
    private static final String LAUNCHER = "org/junit/platform/launcher/core/ExecutionListenerAdapter.";
    /** Jupiter always registers this extension, and calls each fixture through it. */
    private static final String JUPITER = "org/junit/jupiter/engine/extension/TimeoutExtension.intercept";

    /** The containers' filter chains add the time of the filters. Any other container is seen at its servlets. */
    @Before(
            optional = {
                "jakarta/servlet/http/HttpServlet.service(Ljakarta/servlet/ServletRequest;",
                "javax/servlet/http/HttpServlet.service(Ljavax/servlet/ServletRequest;",
                "org/apache/catalina/core/ApplicationFilterChain.doFilter(",
                "io/undertow/servlet/handlers/FilterHandler$FilterChainImpl.doFilter(",
                "org/eclipse/jetty/" + JETTY_CHAIN,
                "org/eclipse/jetty/ee8/" + JETTY_CHAIN,
                "org/eclipse/jetty/ee9/" + JETTY_CHAIN,
                "org/eclipse/jetty/ee10/" + JETTY_CHAIN,
                "org/eclipse/jetty/ee11/" + JETTY_CHAIN,
                "org/eclipse/jetty/ee10/" + JETTY_HOLDER,
                "org/eclipse/jetty/ee11/" + JETTY_HOLDER
            })
    public abstract boolean servicing(@Advice.Argument(0) @Nullable Object request);

    @After(of = "servicing")
    public abstract void serviced(
            @Advice.Argument(0) Object request,
            @Advice.Argument(1) Object response,
            @Advice.Thrown @Nullable Throwable failure);

    /** Older holders take Jetty's own request first. */
    @Before(
            optional = {
                "org/eclipse/jetty/" + JETTY_HOLDER,
                "org/eclipse/jetty/ee8/" + JETTY_HOLDER,
                "org/eclipse/jetty/ee9/" + JETTY_HOLDER
            })
    public abstract boolean holderServicing(@Advice.Argument(1) @Nullable Object request);

    @After(of = "holderServicing")
    public abstract void holderServiced(
            @Advice.Argument(1) Object request,
            @Advice.Argument(2) Object response,
            @Advice.Thrown @Nullable Throwable failure);

    @Before("com/sun/net/httpserver/Filter$Chain.doFilter(")
    public abstract boolean handling(@Advice.Argument(0) @Nullable Object exchange);

    @After(of = "handling")
    public abstract void handled(@Advice.Argument(0) Object exchange, @Advice.Thrown @Nullable Throwable failure);

    @After("sun/net/httpserver/ExchangeImpl.sendResponseHeaders(")
    public abstract void headersSent(@Advice.This Object exchange, @Advice.Argument(0) int status);

    @After(NETTY + "http/HttpObjectDecoder.decode(")
    public abstract void decoded(
            @Advice.This Object decoder, @Advice.Argument(0) Object context, @Advice.Argument(2) List<?> messages);

    /** A decoder has passed its messages on, and their handlers have returned. */
    @After(NETTY + "ByteToMessageDecoder.channelRead(")
    public abstract void delivered(@Advice.This Object decoder);

    @Before(NETTY + "http/HttpObjectEncoder.encode(")
    public abstract void encoding(@Advice.Argument(0) Object context, @Advice.Argument(1) Object message);

    @After(LAUNCHER + "executionStarted(")
    public abstract void testStarted(@Advice.Argument(0) Object descriptor);

    @Before(LAUNCHER + "executionFinished(")
    public abstract void testFinished(@Advice.Argument(0) Object descriptor, @Advice.Argument(1) Object result);

    @Before(
            optional = {
                JUPITER + "BeforeAllMethod(",
                JUPITER + "BeforeEachMethod(",
                JUPITER + "AfterEachMethod(",
                JUPITER + "AfterAllMethod("
            })
    public abstract long fixtureStarting(@Advice.Argument(1) Object invocation);

    @After(of = "fixtureStarting")
    public abstract void fixtureEnded(@Advice.Enter long slice);
}
