package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.Before;

/** The end of a JVM that runs no shutdown hooks. */
public abstract class HaltEvents extends Hook {
    @Before("java/lang/Runtime.halt(")
    public abstract void halting();
}
