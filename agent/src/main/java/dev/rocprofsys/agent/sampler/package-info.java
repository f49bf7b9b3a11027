/** Takes stack samples with async-profiler, or at safepoints where async-profiler cannot run. */
@NullMarked
package dev.rocprofsys.agent.sampler;

import org.jspecify.annotations.NullMarked;
