package dev.rocprofsys.e2e.programs;

import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;

/** Code whose shape makes it hard to weave. It prints what it computes, and the exceptions that it meets. */
public final class Shapes extends ArrayList<String> {
    private static final long serialVersionUID = 1;

    private int count;

    private Shapes(boolean large) {
        super(new ArrayList<>(large ? 100 : 1));
        for (int i = 0; i < 3; i++) {
            add("item " + i);
        }
    }

    /** Its subclass is serializable only by inheritance. */
    static class Base implements Serializable {}

    static final class Stored extends Base {
        synchronized void touch() {}
    }

    public static void main(String[] args) throws Exception {
        Shapes shapes = new Shapes(args.length > 0);
        new Stored().touch();
        System.out.println(ObjectStreamClass.lookup(Stored.class).getSerialVersionUID());
        System.out.println(shapes.nested(5L, 0.5) + " " + wide(-1) + " " + wide(3) + " " + shapes.waits());
        for (Runnable failing : Arrays.<Runnable>asList(shapes::fails, () -> lock(null), () -> shapes.nested(-1, 0))) {
            try {
                failing.run();
            } catch (RuntimeException e) {
                System.out.println(e.getClass() + " " + Arrays.toString(e.getStackTrace()) + Thread.holdsLock(shapes));
            }
        }
    }

    private synchronized double nested(long times, double step) {
        double sum = 0;
        synchronized (this) {
            while (times-- > 0) {
                synchronized (Shapes.class) {
                    sum += step;
                }
            }
        }
        try {
            long parts = 10 / (times + 2);
            return sum / (double) parts;
        } finally {
            count++;
        }
    }

    static synchronized long wide(long value) {
        new StringBuilder(value > 0 ? "positive" : "negative").reverse();
        if (value < 0) {
            return Long.MIN_VALUE;
        }
        do {
            value *= 7;
        } while (value < 1000);
        return value;
    }

    @SuppressWarnings("WaitNotInLoop") // Any way of returning will do.
    synchronized int waits() throws InterruptedException {
        wait(1);
        wait(0, 1);
        Thread.currentThread().interrupt();
        try {
            wait();
            return -1;
        } catch (InterruptedException e) {
            return count;
        }
    }

    synchronized void fails() {
        throw new IllegalStateException();
    }

    private static void lock(Object monitor) {
        synchronized (monitor) {
            throw new AssertionError();
        }
    }
}
