package dev.rocprofsys.agent.operation;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Requests of the Servlet API, under {@code jakarta} or {@code javax}. */
public final class Servlets {
    private static final int SERVER_ERROR = 500;
    private static final Object[] SPRING_ROUTE = {"org.springframework.web.servlet.HandlerMapping.bestMatchingPattern"};

    private static final Getter DISPATCHER_TYPE = new Getter("getDispatcherType");
    private static final Getter METHOD = new Getter("getMethod");
    private static final Getter TARGET = new Getter("getRequestURI");
    private static final Getter CONTEXT_PATH = new Getter("getContextPath");
    private static final Getter ATTRIBUTE = new Getter("getAttribute", String.class);
    private static final Getter IS_ASYNCHRONOUS = new Getter("isAsyncStarted");
    private static final Getter ASYNC_CONTEXT = new Getter("getAsyncContext");
    private static final Getter STATUS = new Getter("getStatus");

    private final Exchanges exchanges;

    /** Each filter and each forward passes a site again. */
    @SuppressWarnings("ThreadLocalUsage") // It belongs to one recording.
    private final ThreadLocal<@Nullable Exchange> outermost = new ThreadLocal<>();

    Servlets(Exchanges exchanges) {
        this.exchanges = exchanges;
    }

    /** Tells whether {@link #leave} must follow. An error page, or an asynchronous dispatch, is no new request. */
    public boolean enter(Object request) {
        boolean isNew = outermost.get() == null
                && exchanges.areRecorded()
                && DISPATCHER_TYPE.of(request) instanceof Enum<?> type
                && type.name().equals("REQUEST");
        if (isNew) {
            outermost.set(exchanges.begin(true));
        }
        return isNew;
    }

    @SuppressWarnings("ThreadLocalSetNull") // Removing the entry would make each request allocate another.
    public void leave(Object request, Object response, boolean failed) {
        Exchange exchange = Objects.requireNonNull(outermost.get());
        outermost.set(null);
        exchange.method = METHOD.textOf(request);
        exchange.target = TARGET.textOf(request);
        // The catch-all pattern is that of static files, and of paths that do not exist.
        if (ATTRIBUTE.with(request, SPRING_ROUTE) instanceof String route && !route.equals("/**")) {
            exchange.route = CONTEXT_PATH.textOf(request).concat(route.isEmpty() ? "/" : route);
        }
        boolean goesOn = Boolean.TRUE.equals(IS_ASYNCHRONOUS.of(request))
                && new Completion(exchange, response).listenTo(ASYNC_CONTEXT.of(request));
        if (!goesOn) {
            exchange.status = failed ? SERVER_ERROR : STATUS.numberOf(response);
            exchanges.end(exchange);
        }
        exchanges.leave(exchange);
    }

    /** An {@code AsyncListener}. The container tells it nothing before the call that added it has returned. */
    private final class Completion implements InvocationHandler {
        private final Exchange exchange;
        private final Object response;

        Completion(Exchange exchange, Object response) {
            this.exchange = exchange;
            this.response = response;
        }

        boolean listenTo(@Nullable Object context) {
            Method add = context == null
                    ? null
                    : AddListener.IN.get(context.getClass()).orElse(null);
            if (add == null) {
                return false;
            }
            Class<?>[] listener = add.getParameterTypes();
            try {
                add.invoke(context, Proxy.newProxyInstance(listener[0].getClassLoader(), listener, this));
                return true;
            } catch (ReflectiveOperationException completeAlready) {
                return false;
            }
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
                throws ReflectiveOperationException {
            if (method.getDeclaringClass() == Object.class) {
                return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(this);
            } else if (method.getName().equals("onStartAsync")) {
                // Each new asynchronous cycle drops the listeners.
                listenTo(ASYNC_CONTEXT.of(arguments[0]));
            } else if (method.getName().equals("onComplete")) {
                exchange.status = STATUS.numberOf(response);
                exchanges.end(exchange);
            }
            return null;
        }
    }

    /** Finds {@code AsyncContext.addListener}, whose parameter's type belongs to the container. */
    private static final class AddListener extends ClassValue<Optional<Method>> {
        static final AddListener IN = new AddListener();
        /** A method that only the interface {@code AsyncContext} declares. */
        private static final Getter ASYNC_CONTEXT_API = new Getter("hasOriginalRequestAndResponse");

        @Override
        protected Optional<Method> computeValue(Class<?> type) {
            Class<?> api =
                    ASYNC_CONTEXT_API.get(type).map(Method::getDeclaringClass).orElse(null);
            return Stream.ofNullable(api)
                    .flatMap(context -> Arrays.stream(context.getMethods()))
                    .filter(method -> method.getName().equals("addListener") && method.getParameterCount() == 1)
                    .findFirst();
        }
    }
}
