package dev.rocprofsys.agent.jfr;

import jdk.jfr.Recording;
import jdk.jfr.consumer.EventStream;

/** Some of Flight Recorder's events, and how they are drawn. */
interface EventFamily {
    void enable(Recording recording);

    void listen(EventStream stream);
}
