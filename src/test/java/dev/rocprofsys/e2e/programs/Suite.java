package dev.rocprofsys.e2e.programs;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** A program that runs its own tests, one of which fails. */
@EnabledIfSystemProperty(named = "suite", matches = "on")
public final class Suite {
    public static final int FIXTURE_MILLIS = 30;

    public static void main(String[] args) {
        System.setProperty("suite", "on");
        LauncherFactory.create()
                .execute(LauncherDiscoveryRequestBuilder.request()
                        .selectors(DiscoverySelectors.selectClass(Suite.class))
                        .build());
    }

    @BeforeEach
    void setUp() throws InterruptedException {
        Thread.sleep(FIXTURE_MILLIS);
    }

    @RepeatedTest(3)
    void passes() {}

    @Test
    void fails() {
        throw new AssertionError("as it should");
    }
}
