/** Events that only the JDK's Flight Recorder knows of, streamed into the trace while the program runs. */
@NullMarked
package dev.rocprofsys.agent.jfr;

import org.jspecify.annotations.NullMarked;
