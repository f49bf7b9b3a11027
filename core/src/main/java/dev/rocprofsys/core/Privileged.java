package dev.rocprofsys.core;

import java.security.AccessController;
import java.security.PrivilegedAction;

/**
 * Work that runs with the agent's own permissions, whoever calls it. Under a security manager, the application's frames
 * would otherwise limit the work, and every thread that the work starts.
 */
public abstract class Privileged<T> implements PrivilegedAction<T> {
    /** JEP 486 disabled the security manager, and a later JDK may remove its classes. */
    private static final int FIRST_JDK_WITHOUT_MANAGER = 24;

    @SuppressWarnings("removal")
    public final T call() {
        return Runtime.version().feature() < FIRST_JDK_WITHOUT_MANAGER ? AccessController.doPrivileged(this) : run();
    }
}
