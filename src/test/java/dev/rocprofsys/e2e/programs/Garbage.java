package dev.rocprofsys.e2e.programs;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;

public final class Garbage {
    private Garbage() {}

    /** JDK 17 ignores {@code System.gc} while another thread is in a JNI critical section, as when it inflates a class. */
    public static void collect() {
        Reference<Object> canary = new WeakReference<>(new Object());
        while (!canary.refersTo(null)) {
            System.gc();
        }
    }
}
