package dev.rocprofsys.agent.weave;

import dev.rocprofsys.agent.bridge.Hook;
import dev.rocprofsys.core.Losses;
import java.util.ArrayList;
import java.util.List;

/** Watches one thing through hooks in the JDK. A fault in any of them switches the whole probe off. */
public abstract class Probe {
    private final String feature;
    private final Losses losses;
    private final List<Site> sites = new ArrayList<>();
    private boolean wanted = true;

    /** The {@code feature} completes "Not recording ...". */
    protected Probe(String feature, Losses losses) {
        this.feature = feature;
        this.losses = losses;
    }

    public final Probe when(boolean condition) {
        wanted = condition;
        return this;
    }

    /** Calls the hook before a method, spelt {@code java/lang/Thread.exit(}. */
    protected final void before(String method, Operand first, Operand second, ProbeHook hook) {
        add(method, first, second, false, hook);
    }

    /** Calls the hook before a method, and after it returns or throws. */
    protected final void around(String method, Operand first, Operand second, ProbeHook hook) {
        add(method, first, second, true, hook);
    }

    /** Lets the hook see and replace all arguments. That boxes them, so it suits only methods that take a while. */
    protected final void intercept(String method, ProbeHook hook) {
        add(method, Operand.ALL_ARGUMENTS, Operand.NOTHING, true, hook);
    }

    /** Shows the hook each call of a class's public methods, with its receiver and its boxed arguments. */
    protected final void everyCall(String type, ProbeHook hook) {
        sites.add(new Site(type, "", Operand.WHOLE_CALL, Operand.NOTHING, true, hook));
    }

    /** Makes a method that runs out of heap return {@code Object.class}, unless the hook skips the error and thread. */
    protected final void bootLoaderIfHeapIsFull(String method, ProbeHook hook) {
        add(method, Operand.FULL_HEAP, Operand.NOTHING, true, hook);
    }

    /** Deals with what the probe's code threw. */
    protected final void handle(Throwable fault) {
        if (losses.noteFault(feature, fault)) {
            disable(fault);
        }
    }

    final void disable(Throwable fault) {
        for (int slot = 0; slot < Hook.INSTALLED.length; slot++) {
            for (Site site : sites) {
                if (Hook.INSTALLED[slot] == site.hook()) {
                    Hook.INSTALLED[slot] = null;
                }
            }
        }
        losses.disable(feature, fault.toString());
    }

    final void noteLateStart(String type) {
        losses.disable("the first " + feature, "another agent changes " + type + "; later runs are prepared for that");
    }

    final boolean isWanted() {
        return wanted;
    }

    final List<Site> sites() {
        return sites;
    }

    private void add(String method, Operand first, Operand second, boolean around, Hook hook) {
        int dot = method.indexOf('.');
        sites.add(new Site(method.substring(0, dot), method.substring(dot + 1), first, second, around, hook));
    }

    /** A hook of this probe. */
    protected abstract class ProbeHook extends Hook {
        @Override
        protected final void failed(Throwable fault) {
            handle(fault);
        }
    }
}
