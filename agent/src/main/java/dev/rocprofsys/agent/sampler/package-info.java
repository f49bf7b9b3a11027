/** Takes stack samples with async-profiler, and falls back on Flight Recorder. */
@NullMarked
package dev.rocprofsys.agent.sampler;

import org.jspecify.annotations.NullMarked;
