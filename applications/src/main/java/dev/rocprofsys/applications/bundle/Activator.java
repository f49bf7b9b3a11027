package dev.rocprofsys.applications.bundle;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Calls another bundle from a pool and from a parallel stream. */
public final class Activator implements BundleActivator {
    private final ExecutorService pool = Executors.newSingleThreadExecutor();

    @Override
    public void start(BundleContext context) throws Exception {
        System.out.println(pool.submit(Activator::greeting).get());
        System.out.println(
                IntStream.range(0, 100).parallel().map(Activator::width).sum());
    }

    @Override
    public void stop(BundleContext context) {
        pool.shutdown();
    }

    private static String greeting() {
        return StringUtils.capitalize("started by ")
                + Activator.class.getClassLoader().getClass().getName();
    }

    private static int width(int count) {
        return StringUtils.repeat("ab", count).length();
    }
}
